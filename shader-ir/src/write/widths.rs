//! Integers that change their width or are narrower than 32 bits, in forms that NVIDIA's driver compiles rightly.
//!
//! Driver 580 has two faults here. It negates a narrow integer in 32 bits and forgets to wrap, so that
//! `i16::MIN.wrapping_neg()` compares as positive. And it shifts a sign-extended number by 15 or 31 by multiplying with
//! a constant that it takes for negative. Its optimizer finds both shapes behind other spellings, across variables and
//! calls, but does not look through `OpBitFieldSExtract`. So that instruction stands between the halves of each shape.

use super::function::Body;
use super::ids;
use crate::spirv::{Op as Code, Word};
use crate::{Op, Operation, Scalar, TypeId, Value};

const WORD_BITS: u32 = 32;

/// Whether a conversion is one for [`Body::resize`].
pub(super) fn needs_care(from: Scalar, to: Scalar) -> bool {
    let narrows = to.bits() < from.bits().min(WORD_BITS);
    let extends_sign =
        from.is_signed_integer() && to.bits() > from.bits() && to.bits() >= WORD_BITS;
    from.is_integer() && to.is_integer() && (narrows || extends_sign)
}

impl Body<'_, '_> {
    /// The result of an operation, hidden from the driver if it is a narrow integer that may be a negation.
    pub(super) fn wrapped(&mut self, result: Word, operation: &Operation, ty: TypeId) -> Word {
        match ty.lane() {
            Some(lane)
                if lane.is_integer() && lane.bits() < WORD_BITS && self.may_negate(operation) =>
            {
                self.resize(result, lane, ty)
            }
            _ => result,
        }
    }

    fn may_negate(&self, operation: &Operation) -> bool {
        let inverts = |&value: &Value| {
            self.function
                .definition(value)
                .is_some_and(|inner| matches!(inner.op, Op::Not | Op::Xor))
        };
        match (operation.op, &operation.operands[..]) {
            (Op::Negate | Op::Multiply, _) => true,
            (Op::Subtract, [_, right]) => !right.is_constant(),
            (Op::Add, operands) => operands.iter().any(inverts),
            _ => false,
        }
    }

    /// Cuts integers down to the lanes of `ty`, or extends their sign to fill those.
    pub(super) fn resize(&mut self, value: Word, from: Scalar, ty: TypeId) -> Word {
        let Some(to) = ty.lane() else { unreachable!("integers are scalars or vectors") };
        let words = TypeId::vector(Scalar::U32, ty.lanes());
        let mut low = self.change_type(value, from, words);
        let kept = from.bits().min(to.bits());
        if kept < WORD_BITS {
            low = self.signed_field(low, words, 0, kept);
        }
        if to.bits() <= WORD_BITS {
            return self.change_type(low, Scalar::U32, ty);
        }
        let high = self.signed_field(low, words, WORD_BITS - 1, 1);
        self.join(low, high, ty)
    }

    fn signed_field(&mut self, base: Word, ty: TypeId, offset: u32, count: u32) -> Word {
        let operands = ids(&[base, self.writer.u32(offset), self.writer.u32(count)]);
        self.emit(Code::BitFieldSExtract, ty, operands)
    }

    /// The 64-bit integers that have these halves.
    fn join(&mut self, low: Word, high: Word, ty: TypeId) -> Word {
        let wide = TypeId::vector(Scalar::U64, ty.lanes());
        let [low, high] = [low, high].map(|half| self.change_type(half, Scalar::U32, wide));
        let mut distance = self.writer.u32(WORD_BITS);
        if ty.lanes() > 1 {
            let lanes = ids(&[distance; 4][..ty.lanes() as usize]);
            distance =
                self.emit(Code::CompositeConstruct, TypeId::vector(Scalar::U32, ty.lanes()), lanes);
        }
        let high = self.emit(Code::ShiftLeftLogical, wide, ids(&[high, distance]));
        self.emit(Code::BitwiseOr, ty, ids(&[high, low]))
    }

    /// Keeps the low bits. A wider `ty` must be unsigned, and is filled with zeros.
    fn change_type(&mut self, value: Word, from: Scalar, ty: TypeId) -> Word {
        let code = match ty.lane() {
            Some(to) if to == from => return value,
            Some(to) if to.bits() == from.bits() => Code::Bitcast,
            Some(to) if to.is_signed_integer() => Code::SConvert,
            _ => Code::UConvert,
        };
        self.emit(code, ty, ids(&[value]))
    }
}
