//! Values of any plain type in a slice of words, with the host's layout.

use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::Call;
use crate::error::Error;
use crate::layout::{HostKind, HostType};
use crate::lower::{Flow, Lowerer, Place, Value};
use crate::types::{ScalarType, Type};

/// A position in a slice of words.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    words: &'a Place,
    /// The word at which the whole value starts.
    first: ir::Value,
    /// The distance from there, in bytes.
    offset: u32,
}

impl Cursor<'_> {
    fn after(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

impl Lowerer<'_> {
    pub(super) fn words_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let ([words, first, value @ ..], [ty]) = (call.arguments, &call.instance.arguments[..])
        else {
            return Err(call.unknown().into());
        };
        let host = self.session.host_type(ty, true)?;
        self.session.check_offsets_are_known(&host, None)?;
        let start = Cursor { words: words.referent()?, first: first.plain()?, offset: 0 };
        match value {
            [value] => self.store_words(start, &host, value).map(|()| Value::unit()),
            _ => self.load_words(start, &host),
        }
    }

    fn load_words(&mut self, at: Cursor<'_>, host: &HostType) -> Flow<Value> {
        match &host.kind {
            HostKind::Lanes(scalar, 1) => {
                let words = self.words_of(at, *scalar)?;
                let load = |place: Place| Ok(self.load(&place)?.plain()?);
                let words = words.into_iter().map(load).collect::<Flow<Vec<_>>>()?;
                let bits = self.gathered(&words, Scalar::U32);
                Ok(Value::Plain(self.reinterpreted(bits, (*scalar).into())))
            }
            HostKind::Lanes(scalar, count) => {
                let lane = HostType::scalar(*scalar);
                let load =
                    |index| Ok(self.load_words(at.after(index * lane.size), &lane)?.plain()?);
                let lanes = (0..*count).map(load).collect::<Flow<Vec<_>>>()?;
                Ok(Value::Plain(self.gathered(&lanes, *scalar)))
            }
            HostKind::Struct(fields, _) => {
                let fields =
                    fields.iter().map(|field| self.load_words(at.after(field.offset), &field.ty));
                Ok(Value::fields(fields.collect::<Flow<_>>()?))
            }
            HostKind::Array(element, length) => {
                let load = |index| self.load_words(at.after(index * element.size), element);
                let elements = (0..length.unwrap_or(0)).map(load).collect::<Flow<_>>()?;
                self.array(elements)
            }
            HostKind::Enum(..) => Err(not_in_words("an enum").into()),
        }
    }

    fn store_words(&mut self, at: Cursor<'_>, host: &HostType, value: &Value) -> Flow<()> {
        match &host.kind {
            HostKind::Lanes(scalar, 1) => {
                let places = self.words_of(at, *scalar)?;
                let bits = self.reinterpreted(
                    value.plain()?,
                    TypeId::vector(Scalar::U32, places.len() as u32),
                );
                let words = if places.len() == 1 { vec![bits] } else { self.parts_of(bits) };
                places
                    .iter()
                    .zip(words)
                    .try_for_each(|(place, word)| self.store(place, &Value::Plain(word)))
            }
            HostKind::Lanes(scalar, _) => {
                let lane = HostType::scalar(*scalar);
                (0..).zip(self.parts_of(value.plain()?)).try_for_each(|(index, part)| {
                    self.store_words(at.after(index * lane.size), &lane, &Value::Plain(part))
                })
            }
            HostKind::Struct(fields, _) => {
                (fields.iter().zip(value.parts())).try_for_each(|(field, part)| {
                    self.store_words(at.after(field.offset), &field.ty, part)
                })
            }
            HostKind::Array(element, length) => {
                let array = self.freeze(value.clone())?;
                (0..length.unwrap_or(0)).try_for_each(|index| {
                    let position = self.module.u32(index);
                    let part = self
                        .element_unchecked(&array, position)
                        .and_then(|part| self.load(&part))?;
                    self.store_words(at.after(index * element.size), element, &part)
                })
            }
            HostKind::Enum(..) => Err(not_in_words("an enum").into()),
        }
    }

    /// The words that hold a number.
    fn words_of(&mut self, at: Cursor<'_>, scalar: Scalar) -> Flow<Vec<Place>> {
        if scalar.bits() < 32 {
            return Err(not_in_words(&format!("`{}`", scalar.name())).into());
        }
        let word = |index| {
            let distance = self.module.u32(at.offset / 4 + index);
            let position = self.combine(Op::Add, at.first, distance);
            self.element(at.words, position, &Type::scalar(ScalarType::U32))
        };
        (0..scalar.bits() / 32).map(word).collect()
    }

    /// The vector of `lanes`, or the only one.
    pub(super) fn gathered(&mut self, lanes: &[ir::Value], scalar: Scalar) -> ir::Value {
        match lanes {
            [only] => *only,
            _ => self.operation(Op::Construct, lanes, TypeId::vector(scalar, lanes.len() as u32)),
        }
    }

    pub(super) fn reinterpreted(&mut self, value: ir::Value, ty: TypeId) -> ir::Value {
        if self.ir_type(value) == ty { value } else { self.operation(Op::Bitcast, &[value], ty) }
    }
}

fn not_in_words(what: &str) -> Error {
    Error::unplaced(format!("{what} cannot be in a `ByteAddressableBuffer`"))
        .help("use numbers of 32 or 64 bits, and convert them")
}
