//! Reads the bytes of one value as another, with the host's layout and the least significant byte first.

use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::Call;
use crate::error::Error;
use crate::layout::{HostKind, HostType};
use crate::lower::{Flow, Lowerer, Value};

/// Every number is moved on its own, so the code grows with the size.
const MAXIMUM_BYTES: u32 = 16_384;

/// One number of a value.
#[derive(Clone, Copy)]
struct Piece {
    offset: u32,
    scalar: Scalar,
    value: ir::Value,
}

fn bytes_of(scalar: Scalar) -> u32 {
    scalar.bits().div_ceil(8)
}

fn unsigned_like(scalar: Scalar) -> Scalar {
    match bytes_of(scalar) {
        1 => Scalar::U8,
        2 => Scalar::U16,
        4 => Scalar::U32,
        _ => Scalar::U64,
    }
}

impl Lowerer<'_> {
    pub(super) fn transmute(&mut self, call: &Call<'_>) -> Flow<Value> {
        let ([value], [from, to]) = (call.arguments, &call.instance.arguments[..]) else {
            return Err(call.unknown().into());
        };
        if from == to {
            return Ok(value.clone());
        }
        let [source, target] = [from, to].map(|ty| {
            let host = self.session.host_type(ty, false)?;
            self.session.check_offsets_are_known(&host, None).map(|()| host)
        });
        let (source, target) = (source?, target?);
        if source.size > MAXIMUM_BYTES {
            let message = format!("`transmute` takes at most {MAXIMUM_BYTES} bytes in a shader");
            return Err(Error::unplaced(message).help("convert one element at a time").into());
        }
        let mut pieces = Vec::new();
        self.take_apart(&source, 0, value, &mut pieces)?;
        pieces.sort_by_key(|piece| piece.offset);
        let example = self.zero(to)?;
        self.put_together(&target, 0, &example, &pieces)
    }

    fn take_apart(
        &mut self,
        host: &HostType,
        offset: u32,
        value: &Value,
        pieces: &mut Vec<Piece>,
    ) -> Flow<()> {
        match host.kind {
            HostKind::Lanes(scalar, count) => {
                let lanes =
                    if count == 1 { vec![value.plain()?] } else { self.parts_of(value.plain()?) };
                let offsets = (offset..).step_by(bytes_of(scalar) as usize);
                pieces.extend(offsets.zip(lanes).map(|(offset, value)| Piece {
                    offset,
                    scalar,
                    value,
                }));
            }
            HostKind::Enum(scalar, _) => {
                let value = self.operation(Op::Convert, &value.leaves(), scalar.into());
                pieces.push(Piece { offset, scalar, value });
            }
            HostKind::Struct(ref fields, _) => {
                for (field, part) in fields.iter().zip(value.parts()) {
                    self.take_apart(&field.ty, offset + field.offset, part, pieces)?;
                }
            }
            HostKind::Array(ref element, length) => {
                for (index, part) in (0..).zip(self.elements_of(value, length)?) {
                    self.take_apart(element, offset + index * element.size, &part, pieces)?;
                }
            }
        }
        Ok(())
    }

    fn elements_of(&mut self, array: &Value, length: Option<u32>) -> Flow<Vec<Value>> {
        let array = self.freeze(array.clone())?;
        let element = |index| {
            let index = self.module.u32(index);
            self.element_unchecked(&array, index).and_then(|element| self.load(&element))
        };
        (0..length.unwrap_or(0)).map(element).collect()
    }

    /// The value like `example` that starts at `offset`.
    fn put_together(
        &mut self,
        host: &HostType,
        offset: u32,
        example: &Value,
        pieces: &[Piece],
    ) -> Flow<Value> {
        match host.kind {
            HostKind::Lanes(scalar, count) => {
                let lane =
                    |index| self.number_at(offset + index * bytes_of(scalar), scalar, pieces);
                let lanes: Vec<_> = (0..count).map(lane).collect();
                Ok(Value::Plain(self.gathered(&lanes, scalar)))
            }
            HostKind::Enum(scalar, _) => {
                let stored = self.number_at(offset, scalar, pieces);
                Ok(example.with_leaves([self.operation(Op::Convert, &[stored], TypeId::I32)]))
            }
            HostKind::Struct(ref fields, _) => {
                let parts = fields.iter().zip(example.parts());
                let parts = parts.map(|(field, part)| {
                    self.put_together(&field.ty, offset + field.offset, part, pieces)
                });
                parts.collect::<Flow<_>>().map(Value::fields)
            }
            HostKind::Array(ref element, length) => {
                let parts = (0..).zip(self.elements_of(example, length)?);
                let parts = parts.map(|(index, part)| {
                    self.put_together(element, offset + index * element.size, &part, pieces)
                });
                let elements = parts.collect::<Flow<_>>()?;
                self.array(elements)
            }
        }
    }

    /// The number that is made of the bytes from `offset` on. Padding reads as zero.
    fn number_at(&mut self, offset: u32, scalar: Scalar, pieces: &[Piece]) -> ir::Value {
        let first = pieces.partition_point(|piece| piece.offset + bytes_of(piece.scalar) <= offset);
        let overlapping =
            pieces[first..].iter().take_while(|piece| piece.offset < offset + bytes_of(scalar));
        let unsigned = TypeId::from(unsigned_like(scalar));
        let mut bits = self.module.zero(unsigned);
        for piece in overlapping {
            if (piece.offset, piece.scalar) == (offset, scalar) {
                return piece.value;
            }
            let own = self.with_type(piece.value, unsigned_like(piece.scalar));
            let own = self.shifted(Op::ShiftRight, own, offset.saturating_sub(piece.offset));
            let part = self.operation(Op::Convert, &[own], unsigned);
            let part = self.shifted(Op::ShiftLeft, part, piece.offset.saturating_sub(offset));
            bits = self.combine(Op::Or, bits, part);
        }
        self.with_type(bits, scalar)
    }

    fn shifted(&mut self, op: Op, value: ir::Value, bytes: u32) -> ir::Value {
        let count = self.module.splat(self.ir_type(value), (8 * bytes).into());
        self.combine(op, value, count)
    }

    /// The same byte or bytes as another type of their size.
    fn with_type(&mut self, value: ir::Value, scalar: Scalar) -> ir::Value {
        if scalar == Scalar::Bool {
            let zero = self.module.zero(self.ir_type(value));
            self.compare(Op::NotEqual, value, zero)
        } else if self.ir_type(value) == TypeId::BOOL {
            self.operation(Op::Convert, &[value], scalar.into())
        } else {
            self.reinterpreted(value, scalar.into())
        }
    }
}
