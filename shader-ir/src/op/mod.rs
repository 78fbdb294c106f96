//! The primitive operations: what each is called, what it takes, how it is encoded and what it computes.

mod evaluate;
pub(crate) mod number;
mod table;

use spirv::{Capability, GlslStd450Op};

pub(crate) use evaluate::{Primitive, evaluate, lane};
pub use table::Op;

use crate::Scalar;

/// How the types of an operation's operands and result belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Lane by lane, with this many operands of the result's type.
    Same(u8),
    /// Lane by lane, from this many operands of one type to `bool`.
    Test(u8),
    /// Lane by lane, with a count of any integer type.
    Shift,
    /// Lane by lane, from 32-bit integers to 32-bit integers of either sign.
    Count,
    /// From this many `f32` lanes to a `u32`.
    Pack(u8),
    /// From a `u32` to this many `f32` lanes.
    Unpack(u8),
    /// By a rule of its own, with this many operands.
    Special(u8),
    /// By a rule of its own, with any number of operands.
    Variadic,
}

/// The instruction that an operation becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// The operation does not take this kind of scalar.
    Absent,
    Core(spirv::Op),
    Glsl(GlslStd450Op),
    /// The writer chooses by the types.
    Custom,
}

/// Computes one lane. A function gives `None` where the instruction has no defined result.
#[derive(Clone, Copy)]
pub(crate) enum Fold {
    /// Operands arrive with their sign, and the result is cut to its width.
    Integer(fn(Scalar, i128, i128, i128) -> Option<i128>),
    /// The second serves `f64` and `f16`. A `bool` result is 0 or 1.
    Float(fn(f32, f32, f32) -> f32, fn(f64, f64, f64) -> f64),
}

/// A restriction on where or on what an operation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Restriction {
    None,
    /// Vulkan has it for `f16` and `f32` only.
    NoDouble,
    /// Vulkan has it for 32-bit integers only.
    Only32,
    /// It looks at the neighbouring fragments, takes `f32` only, and may need a capability.
    Derivative(Option<Capability>),
}

/// One row of the table.
pub(crate) struct Row {
    pub shape: Shape,
    /// For `bool`, signed, unsigned and float operands.
    pub encodings: [Encoding; 4],
    pub restriction: Restriction,
    /// For `bool` and integer operands, and for floats.
    pub folds: [Option<Fold>; 2],
}

impl Op {
    /// The number of operands, if that is fixed.
    pub fn arity(self) -> Option<usize> {
        match self.row().shape {
            Shape::Same(count) | Shape::Test(count) | Shape::Special(count) => Some(count as usize),
            Shape::Shift => Some(2),
            Shape::Count | Shape::Pack(_) | Shape::Unpack(_) => Some(1),
            Shape::Variadic => None,
        }
    }

    pub(crate) fn encoding(self, operand: Scalar) -> Encoding {
        let column = match operand {
            Scalar::Bool => 0,
            Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => 1,
            Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64 => 2,
            Scalar::F16 | Scalar::F32 | Scalar::F64 => 3,
        };
        self.row().encodings[column]
    }

    pub(crate) fn is_lane_wise(self) -> bool {
        matches!(self.row().shape, Shape::Same(_) | Shape::Test(_) | Shape::Shift | Shape::Count)
    }

    /// Whether a driver might fuse it with its neighbours, or rearrange them.
    pub(crate) fn is_arithmetic(self) -> bool {
        use Op::*;
        matches!(
            self,
            Add | Subtract | Multiply | Divide | Remainder | Negate | Scale | Dot | Cross | Fma
        )
    }

    pub(crate) fn is_derivative(self) -> bool {
        matches!(self.row().restriction, Restriction::Derivative(_))
    }
}
