//! Integers that are narrow or change their width, in forms that NVIDIA's driver compiles rightly.
//!
//! Driver 580 has two faults here. It negates a narrow integer in 32 bits and forgets to wrap, so that
//! `i16::MIN.wrapping_neg()` compares as positive. And it shifts an `i32` that was widened to 64 bits by 31 by multiplying
//! with a constant that it takes for negative. Its optimizer finds both shapes behind other spellings, across variables
//! and calls, so whatever may begin one is written in a form that it does not look through.
//!
//! `OpBitFieldSExtract` is no such form: unsigned divisions and conversions of its result come out wrong.

use super::encode::Operand::{IdRef, LiteralBit32};
use super::function::Body;
use super::ids;
use crate::spirv::{Op as Code, Word};
use crate::{Op, Operation, Scalar, TypeId, Value};

const WORD_BITS: u32 = 32;

impl Body<'_, '_> {
    /// The result of an operation, hidden from the driver if it is a narrow integer that may be a negation.
    pub(super) fn wrapped(&mut self, result: Word, operation: &Operation, ty: TypeId) -> Word {
        match ty.lane() {
            Some(lane) if is_narrow(lane) && self.may_negate(operation) => {
                self.cut_down(result, lane, lane, ty.lanes())
            }
            _ => result,
        }
    }

    /// A conversion between integers, if it is one that needs care.
    pub(super) fn resized(
        &mut self,
        value: Word,
        from: Scalar,
        to: Scalar,
        lanes: u32,
    ) -> Option<Word> {
        if from.is_integer() && is_narrow(to) && to.bits() < from.bits() {
            return Some(self.cut_down(value, from, to, lanes));
        }
        let extends_sign = from.is_signed_integer() && to.is_integer() && from.bits() < to.bits();
        (extends_sign && to.bits() > WORD_BITS).then(|| self.widen(value, from, to, lanes))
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

    /// Takes the low bits, by way of a bit field in 32 bits.
    fn cut_down(&mut self, value: Word, from: Scalar, to: Scalar, lanes: u32) -> Word {
        let words = TypeId::vector(Scalar::U32, lanes);
        let word = match from {
            Scalar::U32 => value,
            Scalar::I32 => self.emit(Code::Bitcast, words, ids(&[value])),
            _ => self.emit(Code::UConvert, words, ids(&[value])),
        };
        let operands = [self.splat(0, lanes), word, self.writer.u32(0), self.writer.u32(to.bits())];
        let field = self.emit(Code::BitFieldInsert, words, ids(&operands));
        let code = if to.is_signed_integer() { Code::SConvert } else { Code::UConvert };
        self.emit(code, TypeId::vector(to, lanes), ids(&[field]))
    }

    /// Extends the sign to 64 bits, by putting each number together from its halves.
    fn widen(&mut self, value: Word, from: Scalar, to: Scalar, lanes: u32) -> Word {
        let words = TypeId::vector(Scalar::I32, lanes);
        let low = match from {
            Scalar::I32 => value,
            _ => self.emit(Code::SConvert, words, ids(&[value])),
        };
        let distance = self.splat(WORD_BITS - 1, lanes);
        let high = self.emit(Code::ShiftRightArithmetic, words, ids(&[low, distance]));
        let (pair, wide) = (TypeId::vector(Scalar::I32, 2), TypeId::vector(to, 1));
        if lanes == 1 {
            let halves = self.emit(Code::CompositeConstruct, pair, ids(&[low, high]));
            return self.emit(Code::Bitcast, wide, ids(&[halves]));
        }
        let join = |lane| {
            let operands =
                vec![IdRef(low), IdRef(high), LiteralBit32(lane), LiteralBit32(lanes + lane)];
            let halves = self.emit(Code::VectorShuffle, pair, operands);
            IdRef(self.emit(Code::Bitcast, wide, ids(&[halves])))
        };
        let numbers = (0..lanes).map(join).collect();
        self.emit(Code::CompositeConstruct, TypeId::vector(to, lanes), numbers)
    }

    fn splat(&mut self, number: u32, lanes: u32) -> Word {
        let scalar = self.writer.u32(number);
        if lanes == 1 {
            return scalar;
        }
        let ty = self.writer.ty(TypeId::vector(Scalar::U32, lanes));
        self.writer.declare(Code::ConstantComposite, Some(ty), ids(&[scalar; 4][..lanes as usize]))
    }
}

fn is_narrow(scalar: Scalar) -> bool {
    scalar.is_integer() && scalar.bits() < WORD_BITS
}
