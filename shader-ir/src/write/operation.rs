//! Operations: those in the table, and those whose instruction depends on their types.

use std::mem::take;

use shader_interface::Target;

use super::encode::Operand::{self, IdRef, LiteralBit32};
use super::function::Body;
use super::ids;
use crate::op::Encoding;
use crate::spirv::{Decoration, GlslStd450Op, Op as Code, Word};
use crate::{Op, Register, Scalar, TypeId, Value};

impl Body<'_, '_> {
    pub(super) fn operation(&mut self, result: Register) {
        let (operation, ty) = (self.function.operation(result), self.type_of(result.into()));
        let scalar = operation.operands.first().and_then(|&first| self.type_of(first).lane());
        let id = match scalar.map_or(Encoding::Custom, |scalar| operation.op.encoding(scalar)) {
            Encoding::Core(code) => {
                let operands = self.values(&operation.operands);
                self.emit(code, ty, operands)
            }
            Encoding::Glsl(instruction) => {
                let operands = self.values(&operation.operands);
                self.glsl(instruction, ty, operands)
            }
            Encoding::Custom | Encoding::Absent => {
                let id = self.custom(operation.op, &operation.operands, ty);
                return self.define(result, id);
            }
        };
        let is_kept_apart = operation.no_contraction
            || self.writer.module.floats.forbids_contraction && operation.op.is_arithmetic();
        if is_kept_apart && ty.lane().is_some_and(Scalar::is_float) {
            self.writer.decorate(id, Decoration::NoContraction, None);
        }
        let id = self.wrapped(id, operation, ty);
        self.define(result, id);
    }

    fn glsl(&mut self, instruction: GlslStd450Op, ty: TypeId, mut arguments: Vec<Operand>) -> Word {
        let mut operands =
            vec![IdRef(self.writer.glsl()), Operand::LiteralBit32(instruction as u32)];
        operands.append(&mut arguments);
        self.emit(Code::ExtInst, ty, operands)
    }

    fn custom(&mut self, op: Op, values: &[Value], ty: TypeId) -> Word {
        let (code, operands) = match (op, values) {
            (Op::Select, &[Value::TRUE, chosen, _]) => return self.value(chosen),
            (Op::Select, &[condition, a, b]) => {
                (Code::Select, ids(&[self.condition(condition, ty), self.value(a), self.value(b)]))
            }
            (Op::Convert, &[value]) => return self.convert(value, ty),
            (Op::ClampIndex, &[index, length]) => return self.clamp_index(index, length),
            (Op::MultiplyHigh, _) => {
                let is_signed = ty.lane().is_some_and(Scalar::is_signed_integer);
                let (halves, operands) = (self.writer.tuple(&[ty; 2]), self.values(values));
                let product = self.emit_as(
                    if is_signed { Code::SMulExtended } else { Code::UMulExtended },
                    halves,
                    operands,
                );
                (Code::CompositeExtract, vec![IdRef(product), LiteralBit32(1)])
            }
            (Op::Extract, &[composite, index]) => match self.position(composite, index) {
                Some(position) => {
                    (Code::CompositeExtract, vec![IdRef(self.value(composite)), position])
                }
                None => (Code::VectorExtractDynamic, self.values(values)),
            },
            (Op::Insert, &[composite, index, part]) => match self.position(composite, index) {
                Some(at) => (
                    Code::CompositeInsert,
                    vec![IdRef(self.value(part)), IdRef(self.value(composite)), at],
                ),
                None => (Code::VectorInsertDynamic, self.values(&[composite, part, index])),
            },
            (Op::Shuffle, &[vector, ref lanes @ ..]) => {
                let mut operands = self.values(&[vector; 2]);
                operands.extend(
                    lanes
                        .iter()
                        .map(|&lane| self.position(vector, lane).unwrap_or(LiteralBit32(0))),
                );
                (Code::VectorShuffle, operands)
            }
            (Op::Bitcast, _) => (Code::Bitcast, self.values(values)),
            (Op::Construct, _) => (Code::CompositeConstruct, self.values(values)),
            _ => unreachable!("the verifier has checked the operands of {op:?}"),
        };
        self.emit(code, ty, operands)
    }

    /// A constant index. One that folding has put out of range is in code that never runs, and must still be valid.
    fn position(&self, composite: Value, index: Value) -> Option<Operand> {
        let count = self.writer.module.part_count(self.type_of(composite))?;
        Some(LiteralBit32((self.writer.module.bits(index)? as u32).min(count - 1)))
    }

    /// SPIR-V 1.3 wants a condition for each lane.
    fn condition(&mut self, condition: Value, ty: TypeId) -> Word {
        let id = self.value(condition);
        if self.writer.target > Target::Vulkan1_1 || self.type_of(condition).lanes() == ty.lanes() {
            return id;
        }
        let mask = TypeId::vector(Scalar::Bool, ty.lanes());
        self.emit(Code::CompositeConstruct, mask, ids(&[id; 4][..ty.lanes() as usize]))
    }

    fn convert(&mut self, value: Value, ty: TypeId) -> Word {
        let (Some(from), Some(to)) = (self.type_of(value).lane(), ty.lane()) else {
            unreachable!(
                "the verifier has checked that a conversion is between scalars or vectors"
            );
        };
        let value = self.value(value);
        if let Some(resized) = self.resized(value, from, to, ty.lanes()) {
            return resized;
        }
        let mut operands = ids(&[value]);
        let code = conversion(from, to).unwrap_or_else(|| {
            let unsigned = TypeId::vector(to.unsigned(), ty.lanes());
            operands = ids(&[self.emit(Code::UConvert, unsigned, take(&mut operands))]);
            Code::Bitcast
        });
        self.emit(code, ty, operands)
    }

    fn clamp_index(&mut self, index: Value, length: Value) -> Word {
        let last = match self.writer.module.bits(length) {
            Some(length) => self.writer.u32((length as u32).saturating_sub(1)),
            None => {
                let (length, one) = (self.value(length), self.writer.u32(1));
                let length = self.glsl(GlslStd450Op::UMax, TypeId::U32, ids(&[length, one]));
                self.emit(Code::ISub, TypeId::U32, ids(&[length, one]))
            }
        };
        let index = self.value(index);
        self.glsl(GlslStd450Op::UMin, TypeId::U32, ids(&[index, last]))
    }
}

/// The instruction for a conversion. There is none that fills a signed integer with zeros: that takes `OpUConvert`,
/// which gives only unsigned types.
pub(super) fn conversion(from: Scalar, to: Scalar) -> Option<Code> {
    Some(match (from.is_float(), to.is_float()) {
        (true, true) => Code::FConvert,
        (true, false) if to.is_signed_integer() => Code::ConvertFToS,
        (true, false) => Code::ConvertFToU,
        (false, true) if from.is_signed_integer() => Code::ConvertSToF,
        (false, true) => Code::ConvertUToF,
        _ if from.bits() == to.bits() => Code::Bitcast,
        _ if from.is_unsigned_integer() && to.is_unsigned_integer() => Code::UConvert,
        // Narrowing drops the upper bits whatever the sign.
        _ if from.is_signed_integer() || from.bits() > to.bits() => Code::SConvert,
        _ => return None,
    })
}
