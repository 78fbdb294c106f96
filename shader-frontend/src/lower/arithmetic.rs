//! Operators and casts on scalars and vectors, with the guards that give them Rust's meaning.

use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::{Flow, Lowerer, Place, Value, primitive_type};
use crate::attribute::Floats;
use crate::error::Error;
use crate::syntax::BinaryOperator;
use crate::types::{Head, ScalarType, Type};

impl Lowerer<'_> {
    /// Applies an arithmetic, bit or shift operator. `ty` is the type of the result.
    pub(super) fn arithmetic(
        &mut self,
        operator: BinaryOperator,
        left: ir::Value,
        right: ir::Value,
        ty: &Type,
    ) -> Flow<ir::Value> {
        let (Some(result), Some(lane)) = (primitive_type(ty), ty.lane()) else {
            return Err(Error::internal("arithmetic on what is no number").into());
        };
        if self.is_checked() && lane.is_integer() {
            self.check_arithmetic(operator, [left, right], result)?;
        }
        let is_scalar = |value| self.ir_type(value).lanes() == 1;
        let (op, operands) = match operator {
            BinaryOperator::Add => (Op::Add, [left, right]),
            BinaryOperator::Subtract => (Op::Subtract, [left, right]),
            BinaryOperator::Multiply => match (is_scalar(left), is_scalar(right)) {
                (false, true) => (Op::Scale, [left, right]),
                (true, false) => (Op::Scale, [right, left]),
                _ => (Op::Multiply, [left, right]),
            },
            BinaryOperator::Divide if !lane.is_integer() => (Op::Divide, [left, right]),
            BinaryOperator::Remainder if !lane.is_integer() => {
                return self.float_remainder(left, right, ty, lane);
            }
            BinaryOperator::Divide | BinaryOperator::Remainder
                if lane.on_gpu().bits() == 64 && !(left.is_constant() && right.is_constant()) =>
            {
                let divides = operator == BinaryOperator::Divide;
                let function = if divides { "wide_quotient" } else { "wide_remainder" };
                return self.call_for_each_lane(function, &[left, right], result, lane);
            }
            BinaryOperator::Divide | BinaryOperator::Remainder => {
                return Ok(self.integer_division(operator, left, right, result));
            }
            BinaryOperator::And => (Op::And, [left, right]),
            BinaryOperator::Or => (Op::Or, [left, right]),
            BinaryOperator::Xor => (Op::Xor, [left, right]),
            _ => {
                let mask =
                    self.module.splat(self.ir_type(right), (lane.on_gpu().bits() - 1).into());
                let op = if operator == BinaryOperator::ShiftLeft {
                    Op::ShiftLeft
                } else {
                    Op::ShiftRight
                };
                (op, [left, self.combine(Op::And, right, mask)])
            }
        };
        Ok(self.operation(op, &operands, result))
    }

    /// Dividing by zero and `MIN / -1` are undefined behaviour in SPIR-V, so those divide by one instead.
    fn integer_division(
        &mut self,
        operator: BinaryOperator,
        left: ir::Value,
        right: ir::Value,
        ty: TypeId,
    ) -> ir::Value {
        let (left, right) = (self.widened(left, ty), self.widened(right, ty));
        let (scalar, one) = (ty.lane().unwrap_or(Scalar::U32), self.module.splat(ty, 1));
        if scalar.is_unsigned_integer() {
            let divisor = self.combine(Op::Max, right, one);
            return self.combine(
                if operator == BinaryOperator::Divide { Op::Divide } else { Op::Remainder },
                left,
                divisor,
            );
        }
        let mut equals = |value, bits| {
            let constant = self.module.splat(ty, bits);
            self.compare(Op::Equal, value, constant)
        };
        let (by_zero, by_minus_one, of_least) =
            (equals(right, 0), equals(right, u64::MAX), equals(left, 1 << (scalar.bits() - 1)));
        let overflows = self.combine(Op::And, of_least, by_minus_one);
        let is_undefined = self.combine(Op::Or, by_zero, overflows);
        let divisor = self.select(is_undefined, one, right);
        let quotient = self.combine(Op::Divide, left, divisor);
        if operator == BinaryOperator::Divide {
            return quotient;
        }
        // Vulkan leaves both of SPIR-V's signed remainders undefined for negative operands.
        let whole = self.combine(Op::Multiply, quotient, divisor);
        self.combine(Op::Subtract, left, whole)
    }

    /// A scalar in each lane of `ty`. A vector is returned as it is.
    pub(super) fn widened(&mut self, value: ir::Value, ty: TypeId) -> ir::Value {
        if self.ir_type(value) == ty {
            value
        } else {
            self.operation(Op::Construct, &vec![value; ty.lanes() as usize], ty)
        }
    }

    fn float_remainder(
        &mut self,
        left: ir::Value,
        right: ir::Value,
        ty: &Type,
        lane: ScalarType,
    ) -> Flow<ir::Value> {
        if ty.head() == Head::Vector && ty.arguments()[2].number() == Some(1) {
            let ty = self.session.display(ty);
            let error = Error::unplaced(format!(
                "`%` on `{ty}` has no single meaning: \
                 glam rounds its quotient differently on different CPUs"
            ));
            return Err(error.help("use `rem_euclid`, or apply `%` to each component").into());
        }
        let result = primitive_type(ty).unwrap_or(TypeId::F32);
        match self.semantics.floats {
            Floats::Fast => Ok(self.operation(Op::Remainder, &[left, right], result)),
            _ => self.call_for_each_lane("float_remainder", &[left, right], result, lane),
        }
    }

    /// `value as to`, lane by lane for vectors.
    pub(super) fn cast(&mut self, value: Value, from: &Type, to: &Type) -> Flow<Value> {
        let Some(target) = primitive_type(to) else {
            let is_coercion = from == to || matches!(to.head(), Head::Reference(_));
            return if is_coercion { Ok(value) } else { Err(self.unknown_cast(from, to).into()) };
        };
        let source = match (self.session.as_enum(from), &value) {
            (Some(id), _) => self.discriminant(&Place::Frozen(value), id)?,
            (None, Value::Plain(source)) => *source,
            _ => return Err(self.unknown_cast(from, to).into()),
        };
        Ok(Value::Plain(match (self.ir_type(source).lane(), target.lane()) {
            (Some(float), Some(integer)) if float.is_float() && integer.is_integer() => {
                self.saturate(source, float, integer, target)?
            }
            _ => self.operation(Op::Convert, &[source], target),
        }))
    }

    fn unknown_cast(&self, from: &Type, to: &Type) -> Error {
        Error::unplaced(format!(
            "`{}` cannot be cast to `{}` in a shader",
            self.session.display(from),
            self.session.display(to)
        ))
        .help("write out the type after `as`")
        .if_rustc_accepts()
    }

    /// Converting a float that is out of range is undefined behaviour in SPIR-V, where Rust saturates.
    fn saturate(
        &mut self,
        value: ir::Value,
        float: Scalar,
        integer: Scalar,
        target: TypeId,
    ) -> Flow<ir::Value> {
        if float == Scalar::F16 {
            let wider =
                self.operation(Op::Convert, &[value], TypeId::vector(Scalar::F32, target.lanes()));
            return self.saturate(wider, Scalar::F32, integer, target);
        }
        let (ty, is_signed) = (self.ir_type(value), integer.is_signed_integer());
        let bits = integer.bits() - u32::from(is_signed);
        let inexact_bits = bits.saturating_sub(if float == Scalar::F32 {
            f32::MANTISSA_DIGITS
        } else {
            f64::MANTISSA_DIGITS
        });
        let limit = 2_f64.powi(bits as i32);
        let [zero, least, greatest, limit] = [
            0.0,
            if is_signed { -limit } else { 0.0 },
            limit - 2_f64.powi(inexact_bits as i32),
            limit,
        ]
        .map(|number| {
            let constant = self.module.float(float, number);
            self.widened(constant, ty)
        });
        // The clamp turns a NaN into its lower bound, which is right only where that is zero.
        let mut number = value;
        if is_signed || self.semantics.floats == Floats::Strict {
            let is_nan =
                self.operation(Op::IsNan, &[value], TypeId::vector(Scalar::Bool, ty.lanes()));
            number = self.select(is_nan, zero, value);
        }
        let clamped = self.promised_operation(Op::Clamp, &[number, least, greatest], ty)?;
        let converted = self.operation(Op::Convert, &[clamped], target);
        if inexact_bits == 0 {
            return Ok(converted);
        }
        let (is_above, maximum) = (
            self.compare(Op::GreaterEqual, value, limit),
            self.module.splat(target, u64::MAX >> (64 - bits)),
        );
        Ok(self.select(is_above, maximum, converted))
    }
}
