//! Takes the values of a message apart into the words that their [`Shape`]s describe.

use shader_interface::{Fields, Scalar, Shape, log};
use shader_ir::{self as ir, Op, TypeId};

use super::Shown;
use crate::error::Error;
use crate::lower::{Flow, Lowerer, Place, Value};
use crate::symbol::Symbol;
use crate::types::{Head, Type};

/// Where words go.
pub(super) struct Sink {
    /// The strings that have been met, which the words refer to by index.
    pub texts: Vec<&'static str>,
    /// The variable that counts them, if they are not written to the log.
    counter: Option<ir::Variable>,
}

impl Sink {
    /// The record that has been begun.
    pub fn log() -> Self {
        Self { texts: Vec::new(), counter: None }
    }
}

/// The most words that a value has, unless it holds a list.
fn most_words(shape: &Shape) -> Option<u32> {
    let of_fields = |fields: &Fields| -> Option<u32> {
        fields.fields.iter().map(|(_, field)| most_words(field)).sum()
    };
    match shape {
        Shape::Scalar(scalar) => Some(scalar.bits().div_ceil(32)),
        Shape::Text => Some(1),
        Shape::List(_) => None,
        Shape::Struct(fields) => of_fields(fields),
        Shape::Enum(variants) => {
            variants.iter().try_fold(1, |most, (_, fields)| Some(most.max(1 + of_fields(fields)?)))
        }
        Shape::Unknown(_) => Some(0),
    }
}

impl Lowerer<'_> {
    /// How many words a record needs for these values.
    pub(super) fn word_count(&mut self, arguments: &[Shown], shapes: &[Shape]) -> Flow<ir::Value> {
        if let Some(count) = shapes.iter().map(most_words).sum() {
            return Ok(self.module.u32(count));
        }
        let (counter, zero) = (self.builder.variable(TypeId::U32), self.module.u32(0));
        self.builder.store(counter, zero);
        self.send_all(arguments, shapes, &mut Sink { counter: Some(counter), ..Sink::log() })?;
        Ok(self.builder.load(&self.module, counter))
    }

    pub(super) fn send_all(
        &mut self,
        arguments: &[Shown],
        shapes: &[Shape],
        sink: &mut Sink,
    ) -> Flow<()> {
        arguments.iter().zip(shapes).try_for_each(|(argument, shape)| match argument {
            Shown::At(ty, place) => self.send_value(ty, shape, place, sink),
            Shown::Unknown(_) => Ok(()),
        })
    }

    fn send_value(&mut self, ty: &Type, shape: &Shape, place: &Place, sink: &mut Sink) -> Flow<()> {
        match *shape {
            Shape::Unknown(_) => Ok(()),
            _ if matches!(ty.head(), Head::Reference(_)) => {
                let reference = self.load(place)?;
                let referent = self.referent_of(&reference, ty.inner())?;
                self.send_value(ty.inner(), shape, &referent, sink)
            }
            Shape::Scalar(scalar) => {
                let number = self.load(place)?.plain()?;
                self.record_words(number, scalar)
                    .into_iter()
                    .try_for_each(|word| self.send_word(word, sink))
            }
            Shape::Text => {
                let index =
                    self.for_each_option(place, &mut |this, option| this.text_index(option, sink))?;
                self.send_word(index.plain()?, sink)
            }
            Shape::List(element) => self.send_list(ty.inner(), element, place, sink),
            Shape::Struct(fields) => self.send_fields((ty, 0), &fields, place, sink),
            Shape::Enum(variants) => {
                let tag = self.load_tag(place)?;
                let word = self.operation(Op::Convert, &[tag], TypeId::U32);
                self.send_word(word, sink)?;
                for (number, (wanted, fields)) in variants.iter().enumerate() {
                    let wanted = self.module.i32(*wanted);
                    let is_active = self.compare(Op::Equal, tag, wanted);
                    self.when(is_active, |this| {
                        this.send_fields((ty, number), fields, place, sink)
                    })?;
                }
                Ok(())
            }
        }
    }

    fn send_fields(
        &mut self,
        (ty, variant): (&Type, usize),
        fields: &Fields,
        place: &Place,
        sink: &mut Sink,
    ) -> Flow<()> {
        let (whole, types) =
            (self.variant_place(place, ty, variant)?, self.field_types(ty, variant)?);
        for (number, ((_, shape), ty)) in fields.fields.iter().zip(&types).enumerate() {
            let field = self.field(&whole, number)?;
            self.send_value(ty, shape, &field, sink)?;
        }
        Ok(())
    }

    fn send_list(&mut self, ty: &Type, shape: &Shape, list: &Place, sink: &mut Sink) -> Flow<()> {
        let (length, longest) = (self.length(list)?, self.module.u32(log::LONGEST_RECORD as u32));
        self.send_word(length, sink)?;
        if self.module.bits(length) == Some(0) || most_words(shape) == Some(0) {
            return Ok(());
        }
        let end = self.combine(Op::Min, length, longest);
        self.count_up_to(end, &mut |this, index| {
            let element = this.element_unchecked(list, index)?;
            this.send_value(ty, shape, &element, sink)
        })
    }

    fn text_index(&mut self, place: &Place, sink: &mut Sink) -> Flow<Value> {
        let Place::Text(text) = place else {
            return Err(Error::internal("a string that is no literal").into());
        };
        let index = sink.texts.iter().position(|known| **known == **text).unwrap_or_else(|| {
            sink.texts.push(Symbol::new(text).as_str());
            sink.texts.len() - 1
        });
        Ok(Value::Plain(self.module.u32(index as u32)))
    }

    fn record_words(&mut self, number: ir::Value, scalar: Scalar) -> Vec<ir::Value> {
        let single = match scalar {
            Scalar::I64 | Scalar::U64 | Scalar::F64 => {
                let halves = self.operation(Op::Bitcast, &[number], TypeId::vector(Scalar::U32, 2));
                return self.parts_of(halves);
            }
            Scalar::F16 | Scalar::F32 => {
                let single = self.operation(Op::Convert, &[number], TypeId::F32);
                self.operation(Op::Bitcast, &[single], TypeId::U32)
            }
            _ => self.operation(Op::Convert, &[number], TypeId::U32),
        };
        vec![single]
    }

    fn send_word(&mut self, word: ir::Value, sink: &Sink) -> Flow<()> {
        let Some(counter) = sink.counter else {
            return self.call_library("log_word", Vec::new(), vec![Value::Plain(word)]).map(drop);
        };
        let (count, one) = (self.builder.load(&self.module, counter), self.module.u32(1));
        let count = self.combine(Op::Add, count, one);
        self.builder.store(counter, count);
        Ok(())
    }
}
