//! Reads the arguments of a record.

use shader_interface::{Fields, Message, Scalar, Shape};

/// An argument, or a part of one.
pub(super) enum Value {
    /// The bits of a number or a `bool`. An `f16` has those of an `f32`.
    Scalar(Scalar, u64),
    Text(&'static str),
    List(Vec<Value>),
    /// A struct or a variant, with the value of each field.
    Fields(Fields, Vec<Value>),
    /// What the shader could not hand over, as it is described.
    Unknown(&'static str),
    /// What did not fit into the record.
    CutOff,
}

/// A list of values without words can be of any length, which the record's own does not limit.
const LONGEST_LIST: u32 = shader_interface::log::LONGEST_RECORD as u32;

/// The arguments that these words hold.
pub(super) fn read_all(message: &Message, words: &[u32]) -> Vec<Value> {
    let mut reader = Reader { words, texts: message.texts };
    message.arguments.iter().map(|shape| reader.value(shape)).collect()
}

struct Reader<'a> {
    words: &'a [u32],
    texts: &'static [&'static str],
}

impl Reader<'_> {
    fn word(&mut self) -> Option<u32> {
        self.words.split_off_first().copied()
    }

    fn value(&mut self, shape: &Shape) -> Value {
        self.whole_value(shape).unwrap_or(Value::CutOff)
    }

    fn whole_value(&mut self, shape: &Shape) -> Option<Value> {
        Some(match *shape {
            Shape::Scalar(scalar) => {
                let lower = self.word()?;
                let upper = if scalar.bits() == 64 { self.word()? } else { 0 };
                Value::Scalar(scalar, u64::from(upper) << 32 | u64::from(lower))
            }
            Shape::Text => Value::Text(self.texts.get(self.word()? as usize)?),
            Shape::List(element) => Value::List(self.elements(element)?),
            Shape::Struct(fields) => self.fields(fields)?,
            Shape::Enum(variants) => {
                let tag = self.word()?.cast_signed();
                match variants.iter().find(|(known, _)| *known == tag) {
                    Some((_, fields)) => self.fields(*fields)?,
                    None => Value::Unknown("invalid discriminant"),
                }
            }
            Shape::Unknown(description) => Value::Unknown(description),
        })
    }

    fn fields(&mut self, fields: Fields) -> Option<Value> {
        let values: Vec<_> = fields.fields.iter().map(|(_, shape)| self.value(shape)).collect();
        (!matches!(values[..], [Value::CutOff, ..])).then_some(Value::Fields(fields, values))
    }

    fn elements(&mut self, shape: &Shape) -> Option<Vec<Value>> {
        let length = self.word()?;
        let mut elements: Vec<_> =
            (0..length.min(LONGEST_LIST)).map_while(|_| self.whole_value(shape)).collect();
        if elements.len() < length as usize {
            elements.push(Value::CutOff);
        }
        Some(elements)
    }
}
