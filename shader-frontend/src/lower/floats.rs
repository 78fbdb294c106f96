//! The float instructions under `strict_floats`.
//!
//! Vulkan keeps NaN, the infinities and the sign of zero only in plain arithmetic, comparisons and selects. Every other
//! instruction is replaced by a function of the library that answers for those operands itself.

use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Lowerer, Value};
use crate::attribute::{Floats, Semantics};
use crate::types::{ScalarType, Type};

/// The function that stands in for one lane of an operation. glam's vectors treat a NaN otherwise than `f32` does.
fn stand_in(op: Op, is_vector: bool) -> Option<&'static str> {
    Some(match op {
        Op::Min if is_vector => "strict_lane_min",
        Op::Max if is_vector => "strict_lane_max",
        Op::Clamp if is_vector => "strict_lane_clamp",
        Op::Min => "strict_min",
        Op::Max => "strict_max",
        Op::Clamp => "strict_clamp",
        Op::Abs => "strict_abs",
        Op::Sign => "strict_sign",
        Op::Floor => "strict_floor",
        Op::Ceil => "strict_ceil",
        Op::Trunc => "strict_trunc",
        Op::RoundEven => "strict_round_even",
        Op::FractGl => "strict_fract_gl",
        Op::Fma => "strict_fma",
        Op::Sqrt => "strict_sqrt",
        Op::InverseSqrt => "strict_inverse_sqrt",
        Op::Exp => "strict_exp",
        Op::Exp2 => "strict_exp2",
        Op::Ln => "strict_ln",
        Op::Log2 => "strict_log2",
        Op::Pow => "strict_power",
        Op::Sin => "strict_sin",
        Op::Cos => "strict_cos",
        Op::Tan => "strict_tan",
        Op::Asin => "strict_asin",
        Op::Acos => "strict_acos",
        Op::Atan => "strict_atan",
        Op::Atan2 => "strict_atan2",
        Op::Sinh => "strict_sinh",
        Op::Cosh => "strict_cosh",
        Op::Tanh => "strict_tanh",
        Op::Asinh => "strict_asinh",
        Op::Acosh => "strict_acosh",
        Op::Atanh => "strict_atanh",
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// Runs `lower` with other semantics than the entry point's.
    pub(super) fn with_semantics<T>(
        &mut self,
        semantics: Semantics,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.semantics, semantics);
        let result = lower(self);
        self.semantics = outer;
        result
    }

    /// Applies an operation on behalf of the source, with what its floats promise.
    pub(super) fn promised_operation(
        &mut self,
        op: Op,
        operands: &[ir::Value],
        ty: TypeId,
    ) -> Flow<ir::Value> {
        let lane = match (self.semantics.floats, ty.lane()) {
            (Floats::Strict, Some(ir::Scalar::F16)) => ScalarType::F16,
            (Floats::Strict, Some(ir::Scalar::F32)) => ScalarType::F32,
            (Floats::Strict, Some(ir::Scalar::F64)) => ScalarType::F64,
            _ => return Ok(self.operation(op, operands, ty)),
        };
        match (op, operands, stand_in(op, ty.lanes() > 1)) {
            (Op::Dot, &[a, b], _) => Ok(self.unfused_dot(a, b, ty)),
            (Op::Cross, &[a, b], _) => Ok(self.unfused_cross(a, b)),
            (_, _, Some(function)) => {
                // A stand-in is built around the very instruction that it replaces.
                let plain = Semantics { floats: Floats::Finite, ..self.semantics };
                self.with_semantics(plain, |this| {
                    this.call_for_each_lane(function, operands, ty, lane)
                })
            }
            _ => Ok(self.operation(op, operands, ty)),
        }
    }

    /// Sums in glam's order on x86-64, where four lanes of `f32` are added as two halves.
    fn unfused_dot(&mut self, a: ir::Value, b: ir::Value, ty: TypeId) -> ir::Value {
        let products = self.combine(Op::Multiply, a, b);
        let mut terms = self.parts_of(products);
        if let (&[x, y, z, w], TypeId::F32) = (&terms[..], ty) {
            terms = vec![self.combine(Op::Add, x, z), self.combine(Op::Add, y, w)];
        }
        terms.into_iter().reduce(|sum, term| self.combine(Op::Add, sum, term)).unwrap_or(products)
    }

    fn unfused_cross(&mut self, a: ir::Value, b: ir::Value) -> ir::Value {
        let [x, y, z] = [0, 1, 2].map(|lane| self.module.u32(lane));
        let ty = self.ir_type(a);
        let [forward, backward] = [(a, b), (b, a)].map(|(first, second)| {
            let first = self.operation(Op::Shuffle, &[first, y, z, x], ty);
            let second = self.operation(Op::Shuffle, &[second, z, x, y], ty);
            self.combine(Op::Multiply, first, second)
        });
        self.combine(Op::Subtract, forward, backward)
    }

    /// Applies a function of the library that is generic over one scalar. A scalar operand stands for every lane.
    pub(super) fn call_for_each_lane(
        &mut self,
        function: &str,
        operands: &[ir::Value],
        result: TypeId,
        lane: ScalarType,
    ) -> Flow<ir::Value> {
        let mut lanes = Vec::new();
        for index in 0..result.lanes() {
            let argument = |&value: &ir::Value| {
                Value::Plain(match self.ir_type(value).lanes() {
                    1 => value,
                    _ => self.builder.extract(&mut self.module, value, index),
                })
            };
            let arguments = operands.iter().map(argument).collect();
            lanes.push(self.call_library(function, vec![Type::scalar(lane)], arguments)?.plain()?);
        }
        Ok(self.operation(Op::Construct, &lanes, result))
    }
}
