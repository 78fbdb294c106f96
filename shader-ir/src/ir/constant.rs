//! Constants, and the values that instructions take.

use std::hash::{Hash, Hasher};

use super::{Register, TypeId, handle};

handle! {
    /// An interned [`Constant`]: two handles are equal exactly when the types and the bits are.
    ConstantId
}

/// A value known at compile time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Its type.
    pub ty: TypeId,
    /// Its contents.
    pub kind: ConstantKind,
}

/// The contents of a [`Constant`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConstantKind {
    /// The bits of a scalar, zero-extended whatever its sign.
    Scalar(u64),
    /// The lanes of a vector, or the parts of an array or a struct that is not all zero.
    Composite(Vec<ConstantId>),
    /// An array or a struct that is all zero.
    Zero,
}

impl Hash for ConstantKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        const PRIME: u64 = 1_048_573;
        match self {
            // A table finds its slot by the low bits, which are zero in every round float.
            Self::Scalar(bits) => state.write_u64(bits % PRIME),
            Self::Composite(parts) => parts.hash(state),
            Self::Zero => {}
        }
    }
}

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A constant, valid anywhere in its module.
    Constant(ConstantId),
    /// A result, valid after its instruction in the same block and in the blocks nested there.
    Register(Register),
}

impl Value {
    /// `false`, in every module.
    pub const FALSE: Self = Self::Constant(ConstantId(0));
    /// `true`, in every module.
    pub const TRUE: Self = Self::Constant(ConstantId(1));

    /// The constant `true` or `false`.
    pub const fn bool(value: bool) -> Self {
        Self::Constant(ConstantId(value as u32))
    }

    /// The truth of a constant `bool`.
    pub const fn as_bool(self) -> Option<bool> {
        match self {
            Self::FALSE => Some(false),
            Self::TRUE => Some(true),
            _ => None,
        }
    }

    /// Whether this is known at compile time.
    pub const fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_))
    }
}

impl From<Register> for Value {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}
