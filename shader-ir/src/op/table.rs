//! The one table of operations.

use spirv::{Capability, GlslStd450Op as Std, Op as Code};

use super::Encoding::{self, Absent, Core, Custom, Glsl};
use super::Restriction::{self, Only32};
use super::Shape::{self, Count, Pack, Same, Shift, Special, Test, Unpack, Variadic};
use super::{Fold, Row};
use crate::Scalar;

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident = $row:expr;)*) => {
        /// A primitive operation. It works on any type that it makes sense for, lane by lane on vectors.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        static ROWS: [Row; Op::ALL.len()] = [$($row),*];

        impl Op {
            /// Every operation, in order.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The operation whose variant has this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }

            #[inline(always)]
            pub(crate) fn row(self) -> &'static Row {
                &ROWS[self as usize]
            }
        }
    };
}

/// Compiles one closure for both of the host's float types.
macro_rules! float {
    ($closure:expr) => {
        Fold::Float($closure, $closure)
    };
}

operations! {
    /// Wraps.
    Add = row(Same(2))
        .integer(Core(Code::IAdd))
        .float(Core(Code::FAdd))
        .fold(|_, a, b, _| Some(a + b))
        .fold_float(float!(|a, b, _| a + b));
    /// Wraps.
    Subtract = row(Same(2))
        .integer(Core(Code::ISub))
        .float(Core(Code::FSub))
        .fold(|_, a, b, _| Some(a - b))
        .fold_float(float!(|a, b, _| a - b));
    /// Wraps.
    Multiply = row(Same(2))
        .integer(Core(Code::IMul))
        .float(Core(Code::FMul))
        .fold(|_, a, b, _| Some(a.wrapping_mul(b)))
        .fold_float(float!(|a, b, _| a * b));
    /// Undefined for an integer divisor of zero, and for `MIN / -1`.
    Divide = row(Same(2))
        .signed(Core(Code::SDiv))
        .unsigned(Core(Code::UDiv))
        .float(Core(Code::FDiv))
        .fold(divide)
        .fold_float(float!(|a, b, _| a / b));
    /// Of unsigned integers, or of floats, where a device computes `a - b * trunc(a / b)`. Undefined for a `b` of zero.
    Remainder = row(Same(2))
        .unsigned(Core(Code::UMod))
        .float(Core(Code::FRem))
        .fold(|_, a, b, _| a.checked_rem(b))
        .fold_float(float!(|a, b, _| a % b));
    /// The upper half of the full product of two integers.
    MultiplyHigh = row(Same(2)).integer(Custom).fold(|scalar, a, b, _| Some(a.wrapping_mul(b) >> scalar.bits()));
    /// Wraps.
    Negate = row(Same(1))
        .integer(Core(Code::SNegate))
        .float(Core(Code::FNegate))
        .fold(|_, a, _, _| Some(-a))
        .fold_float(float!(|a, _, _| -a));
    /// Of bits or of a `bool`.
    Not = row(Same(1)).bool(Core(Code::LogicalNot)).integer(Core(Code::Not)).fold(|_, a, _, _| Some(!a));
    /// Of bits or of `bool`s.
    And = row(Same(2)).bool(Core(Code::LogicalAnd)).integer(Core(Code::BitwiseAnd)).fold(|_, a, b, _| Some(a & b));
    /// Of bits or of `bool`s.
    Or = row(Same(2)).bool(Core(Code::LogicalOr)).integer(Core(Code::BitwiseOr)).fold(|_, a, b, _| Some(a | b));
    /// Of bits or of `bool`s.
    Xor = row(Same(2))
        .bool(Core(Code::LogicalNotEqual))
        .integer(Core(Code::BitwiseXor))
        .fold(|_, a, b, _| Some(a ^ b));
    /// By a count of any integer type; undefined unless it is below the width.
    ShiftLeft = row(Shift).integer(Core(Code::ShiftLeftLogical)).fold(|scalar, a, b, _| Some(a << count(scalar, b)?));
    /// Like `ShiftLeft`; it keeps the sign of a signed integer.
    ShiftRight = row(Shift)
        .signed(Core(Code::ShiftRightArithmetic))
        .unsigned(Core(Code::ShiftRightLogical))
        .fold(|scalar, a, b, _| Some(a >> count(scalar, b)?));
    /// False for NaN.
    Equal = row(Test(2))
        .bool(Core(Code::LogicalEqual))
        .integer(Core(Code::IEqual))
        .float(Core(Code::FOrdEqual))
        .fold(|_, a, b, _| Some((a == b).into()))
        .fold_float(float!(|a, b, _| (a == b).into()));
    /// True for NaN.
    NotEqual = row(Test(2))
        .bool(Core(Code::LogicalNotEqual))
        .integer(Core(Code::INotEqual))
        .float(Core(Code::FUnordNotEqual))
        .fold(|_, a, b, _| Some((a != b).into()))
        .fold_float(float!(|a, b, _| (a != b).into()));
    /// False for NaN.
    Less = row(Test(2))
        .signed(Core(Code::SLessThan))
        .unsigned(Core(Code::ULessThan))
        .float(Core(Code::FOrdLessThan))
        .fold(|_, a, b, _| Some((a < b).into()))
        .fold_float(float!(|a, b, _| (a < b).into()));
    /// False for NaN.
    LessEqual = row(Test(2))
        .signed(Core(Code::SLessThanEqual))
        .unsigned(Core(Code::ULessThanEqual))
        .float(Core(Code::FOrdLessThanEqual))
        .fold(|_, a, b, _| Some((a <= b).into()))
        .fold_float(float!(|a, b, _| (a <= b).into()));
    /// False for NaN.
    Greater = row(Test(2))
        .signed(Core(Code::SGreaterThan))
        .unsigned(Core(Code::UGreaterThan))
        .float(Core(Code::FOrdGreaterThan))
        .fold(|_, a, b, _| Some((a > b).into()))
        .fold_float(float!(|a, b, _| (a > b).into()));
    /// False for NaN.
    GreaterEqual = row(Test(2))
        .signed(Core(Code::SGreaterThanEqual))
        .unsigned(Core(Code::UGreaterThanEqual))
        .float(Core(Code::FOrdGreaterThanEqual))
        .fold(|_, a, b, _| Some((a >= b).into()))
        .fold_float(float!(|a, b, _| (a >= b).into()));
    /// `[condition, if true, if false]`, of scalars or vectors. The condition is one `bool` or one for each lane.
    Select = structural(Special(3));
    /// Rust's `as`, also from `bool`, except that a float must be in the range of the integer that it becomes.
    Convert = structural(Special(1));
    /// The same bits as another numeric scalar or vector, with the first lane lowest.
    Bitcast = structural(Special(1));
    /// An array or a struct from its parts, or a vector from scalars and vectors.
    Construct = structural(Variadic);
    /// `[composite, index]`. The index is a constant, except for a vector.
    Extract = structural(Special(2));
    /// `[composite, index, part]`. The index is a constant, except for a vector.
    Insert = structural(Special(3));
    /// `[vector, lane, lane, ..]`: a vector of constant lanes of another.
    Shuffle = structural(Variadic);
    /// `[vector, scalar]`: their product.
    Scale = row(Special(2)).float(Core(Code::VectorTimesScalar));
    /// Of two vectors.
    Dot = row(Special(2)).float(Core(Code::Dot));
    /// Of two float vectors of three lanes.
    Cross = row(Special(2)).float(Glsl(Std::Cross));
    /// Whether a lane is true.
    Any = row(Special(1)).bool(Core(Code::Any));
    /// Whether every lane is true.
    All = row(Special(1)).bool(Core(Code::All));
    /// Wraps.
    Abs = row(Same(1))
        .signed(Glsl(Std::SAbs))
        .float(Glsl(Std::FAbs))
        .fold(|_, a, _, _| Some(a.abs()))
        .fold_float(float!(|a, _, _| a.abs()));
    /// -1, 0 or 1, so unlike `signum` for a float zero.
    Sign = row(Same(1))
        .signed(Glsl(Std::SSign))
        .float(Glsl(Std::FSign))
        .fold(|_, a, _, _| Some(a.signum()))
        .fold_float(float!(|a, _, _| if a == 0.0 { a } else { a.signum() }));
    /// Skips a NaN.
    Min = row(Same(2))
        .signed(Glsl(Std::SMin))
        .unsigned(Glsl(Std::UMin))
        .float(Glsl(Std::NMin))
        .fold(|_, a, b, _| Some(a.min(b)))
        .fold_float(float!(|a, b, _| a.min(b)));
    /// Skips a NaN.
    Max = row(Same(2))
        .signed(Glsl(Std::SMax))
        .unsigned(Glsl(Std::UMax))
        .float(Glsl(Std::NMax))
        .fold(|_, a, b, _| Some(a.max(b)))
        .fold_float(float!(|a, b, _| a.max(b)));
    /// `[value, least, greatest]`: `Max` and then `Min`, with any value if the bounds are in the wrong order.
    Clamp = row(Same(3))
        .signed(Glsl(Std::SClamp))
        .unsigned(Glsl(Std::UClamp))
        .float(Glsl(Std::NClamp))
        .fold(|_, a, b, c| Some(a.max(b).min(c)))
        .fold_float(float!(|a, b, c| a.max(b).min(c)));
    /// `[index, length]`, of `u32`: the nearest index in range, or 0 if the length is 0.
    ClampIndex = row(Same(2)).unsigned(Custom).fold(|_, a, b, _| Some(a.min(b.max(1) - 1)));
    /// Towards negative infinity.
    Floor = row(Same(1)).float(Glsl(Std::Floor)).fold_float(float!(|a, _, _| a.floor()));
    /// Towards positive infinity.
    Ceil = row(Same(1)).float(Glsl(Std::Ceil)).fold_float(float!(|a, _, _| a.ceil()));
    /// Towards zero.
    Trunc = row(Same(1)).float(Glsl(Std::Trunc)).fold_float(float!(|a, _, _| a.trunc()));
    /// To the nearest integer, with ties to even.
    RoundEven = row(Same(1)).float(Glsl(Std::RoundEven)).fold_float(float!(|a, _, _| a.round_ties_even()));
    /// `x - floor(x)`
    FractGl = row(Same(1)).float(Glsl(Std::Fract)).fold_float(float!(|a, _, _| a - a.floor()));
    /// The square root.
    Sqrt = row(Same(1)).float(Glsl(Std::Sqrt)).fold_float(float!(|a, _, _| a.sqrt()));
    /// `1 / sqrt(x)`
    InverseSqrt = row(Same(1)).float(Glsl(Std::InverseSqrt)).fold_float(float!(|a, _, _| a.sqrt().recip()));
    /// `e` to a power.
    Exp = transcendental(1, Std::Exp).fold_float(float!(|a, _, _| a.exp()));
    /// 2 to a power.
    Exp2 = transcendental(1, Std::Exp2).fold_float(float!(|a, _, _| a.exp2()));
    /// The natural logarithm.
    Ln = transcendental(1, Std::Log).fold_float(float!(|a, _, _| a.ln()));
    /// The binary logarithm.
    Log2 = transcendental(1, Std::Log2).fold_float(float!(|a, _, _| a.log2()));
    /// The sine.
    Sin = transcendental(1, Std::Sin).fold_float(float!(|a, _, _| a.sin()));
    /// The cosine.
    Cos = transcendental(1, Std::Cos).fold_float(float!(|a, _, _| a.cos()));
    /// The tangent.
    Tan = transcendental(1, Std::Tan).fold_float(float!(|a, _, _| a.tan()));
    /// The inverse sine.
    Asin = transcendental(1, Std::Asin).fold_float(float!(|a, _, _| a.asin()));
    /// The inverse cosine.
    Acos = transcendental(1, Std::Acos).fold_float(float!(|a, _, _| a.acos()));
    /// The inverse tangent.
    Atan = transcendental(1, Std::Atan).fold_float(float!(|a, _, _| a.atan()));
    /// The hyperbolic sine.
    Sinh = transcendental(1, Std::Sinh).fold_float(float!(|a, _, _| a.sinh()));
    /// The hyperbolic cosine.
    Cosh = transcendental(1, Std::Cosh).fold_float(float!(|a, _, _| a.cosh()));
    /// The hyperbolic tangent.
    Tanh = transcendental(1, Std::Tanh).fold_float(float!(|a, _, _| a.tanh()));
    /// The inverse hyperbolic sine.
    Asinh = transcendental(1, Std::Asinh).fold_float(float!(|a, _, _| a.asinh()));
    /// The inverse hyperbolic cosine.
    Acosh = transcendental(1, Std::Acosh).fold_float(float!(|a, _, _| a.acosh()));
    /// The inverse hyperbolic tangent.
    Atanh = transcendental(1, Std::Atanh).fold_float(float!(|a, _, _| a.atanh()));
    /// `[base, exponent]`; any value for a negative base, or for zero to a power that is not positive.
    Pow = transcendental(2, Std::Pow).fold_float(float!(|a, b, _| a.powf(b)));
    /// `[y, x]`; any value if both are zero.
    Atan2 = transcendental(2, Std::Atan2).fold_float(float!(|a, b, _| a.atan2(b)));
    /// `a * b + c`, which a device may round twice.
    Fma = row(Same(3)).float(Glsl(Std::Fma)).fold_float(float!(|a, b, c| a.mul_add(b, c)));
    /// Whether a float is NaN.
    IsNan = row(Test(1)).float(Core(Code::IsNan)).fold_float(float!(|a, _, _| a.is_nan().into()));
    /// Whether a float is infinite.
    IsInfinite = row(Test(1)).float(Core(Code::IsInf)).fold_float(float!(|a, _, _| a.is_infinite().into()));
    /// The number of ones in a 32-bit integer.
    BitCount = row(Count)
        .integer(Core(Code::BitCount))
        .restrict(Only32)
        .fold(|_, a, _, _| Some((a as u32).count_ones().into()));
    /// Of a 32-bit integer.
    BitReverse = row(Same(1))
        .integer(Core(Code::BitReverse))
        .restrict(Only32)
        .fold(|_, a, _, _| Some((a as u32).reverse_bits().into()));
    /// The position of the lowest one in a 32-bit integer, or all ones if it has none.
    FindLsb = row(Count)
        .integer(Glsl(Std::FindILsb))
        .restrict(Only32)
        .fold(|_, a, _, _| Some(if a == 0 { -1 } else { a.trailing_zeros().into() }));
    /// The position of the highest one in a 32-bit integer of either sign, or all ones if it has none.
    FindMsb = row(Count)
        .integer(Glsl(Std::FindUMsb))
        .restrict(Only32)
        .fold(|_, a, _, _| Some(31 - (a as u32).leading_zeros() as i128));
    /// To a `u32` of two `f16`s.
    PackHalf2x16 = row(Pack(2)).float(Glsl(Std::PackHalf2x16));
    /// From a `u32` of two `f16`s.
    UnpackHalf2x16 = row(Unpack(2)).unsigned(Glsl(Std::UnpackHalf2x16));
    /// To a `u32` of four bytes from 0 to 1.
    PackUnorm4x8 = row(Pack(4)).float(Glsl(Std::PackUnorm4x8));
    /// From a `u32` of four bytes from 0 to 1.
    UnpackUnorm4x8 = row(Unpack(4)).unsigned(Glsl(Std::UnpackUnorm4x8));
    /// To a `u32` of four bytes from -1 to 1.
    PackSnorm4x8 = row(Pack(4)).float(Glsl(Std::PackSnorm4x8));
    /// From a `u32` of four bytes from -1 to 1.
    UnpackSnorm4x8 = row(Unpack(4)).unsigned(Glsl(Std::UnpackSnorm4x8));
    /// To a `u32` of two 16-bit numbers from 0 to 1.
    PackUnorm2x16 = row(Pack(2)).float(Glsl(Std::PackUnorm2x16));
    /// From a `u32` of two 16-bit numbers from 0 to 1.
    UnpackUnorm2x16 = row(Unpack(2)).unsigned(Glsl(Std::UnpackUnorm2x16));
    /// To a `u32` of two 16-bit numbers from -1 to 1.
    PackSnorm2x16 = row(Pack(2)).float(Glsl(Std::PackSnorm2x16));
    /// From a `u32` of two 16-bit numbers from -1 to 1.
    UnpackSnorm2x16 = row(Unpack(2)).unsigned(Glsl(Std::UnpackSnorm2x16));
    /// The change along the screen's x.
    DerivativeX = derivative(Code::DPdx, None);
    /// The change along the screen's x, for this fragment.
    DerivativeXFine = derivative(Code::DPdxFine, CONTROL);
    /// The change along the screen's x, for the whole quad.
    DerivativeXCoarse = derivative(Code::DPdxCoarse, CONTROL);
    /// The change along the screen's y.
    DerivativeY = derivative(Code::DPdy, None);
    /// The change along the screen's y, for this fragment.
    DerivativeYFine = derivative(Code::DPdyFine, CONTROL);
    /// The change along the screen's y, for the whole quad.
    DerivativeYCoarse = derivative(Code::DPdyCoarse, CONTROL);
    /// The sum of both changes' magnitudes.
    DerivativeWidth = derivative(Code::Fwidth, None);
    /// The sum of both changes' magnitudes, for this fragment.
    DerivativeWidthFine = derivative(Code::FwidthFine, CONTROL);
    /// The sum of both changes' magnitudes, for the whole quad.
    DerivativeWidthCoarse = derivative(Code::FwidthCoarse, CONTROL);
}

const CONTROL: Option<Capability> = Some(Capability::DerivativeControl);

const fn row(shape: Shape) -> Row {
    Row { shape, encodings: [Absent; 4], restriction: Restriction::None, folds: [None; 2] }
}

const fn structural(shape: Shape) -> Row {
    row(shape).bool(Custom).integer(Custom).float(Custom)
}

const fn transcendental(arity: u8, instruction: Std) -> Row {
    row(Same(arity)).float(Glsl(instruction)).restrict(Restriction::NoDouble)
}

const fn derivative(opcode: Code, capability: Option<Capability>) -> Row {
    row(Same(1)).float(Core(opcode)).restrict(Restriction::Derivative(capability))
}

impl Row {
    const fn encode(mut self, column: usize, encoding: Encoding) -> Self {
        self.encodings[column] = encoding;
        self
    }

    const fn bool(self, encoding: Encoding) -> Self {
        self.encode(0, encoding)
    }

    const fn signed(self, encoding: Encoding) -> Self {
        self.encode(1, encoding)
    }

    const fn unsigned(self, encoding: Encoding) -> Self {
        self.encode(2, encoding)
    }

    const fn integer(self, encoding: Encoding) -> Self {
        self.signed(encoding).unsigned(encoding)
    }

    const fn float(self, encoding: Encoding) -> Self {
        self.encode(3, encoding)
    }

    const fn restrict(self, restriction: Restriction) -> Self {
        Self { restriction, ..self }
    }

    const fn fold(mut self, fold: fn(Scalar, i128, i128, i128) -> Option<i128>) -> Self {
        self.folds[0] = Some(Fold::Integer(fold));
        self
    }

    const fn fold_float(mut self, fold: Fold) -> Self {
        self.folds[1] = Some(fold);
        self
    }
}

fn divide(scalar: Scalar, dividend: i128, divisor: i128, _: i128) -> Option<i128> {
    let quotient = dividend.checked_div(divisor)?;
    (!scalar.is_signed_integer() || quotient < 1 << (scalar.bits() - 1)).then_some(quotient)
}

fn count(scalar: Scalar, count: i128) -> Option<u32> {
    u32::try_from(count).ok().filter(|&count| count < scalar.bits())
}
