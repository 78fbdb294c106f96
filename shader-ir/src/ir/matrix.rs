//! The commands on cooperative matrices.

use shader_interface::MatrixType;

use super::{Module, Type, TypeId};
use crate::Op;

/// What a subgroup does together with cooperative matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixOp {
    /// `[layout, stride]`: reads one that starts at the element of an array in `memory`. The layout is a constant.
    Load,
    /// `[matrix, layout, stride]`: writes one likewise.
    Store,
    /// `[a, b, c]`: `a × b + c`.
    MultiplyAdd,
    /// `[matrix]`: how many of its components this invocation holds.
    Length,
    /// `[scalar]`: one that has it everywhere.
    Splat,
    /// `[matrix, scalar]`: their product.
    Scale,
    /// `[matrix]`: the same numbers in another type, which is unsigned if it widens an unsigned integer.
    Convert,
    /// `Add`, `Subtract`, `Multiply`, `Divide` or `Negate`, component by component.
    Each(Op),
}

impl Module {
    /// The cooperative matrix that a type is, if it is one.
    pub fn matrix(&self, ty: TypeId) -> Option<MatrixType> {
        if let Type::CooperativeMatrix(matrix) = *self.ty(ty) { Some(matrix) } else { None }
    }

    /// Whether a type is a cooperative matrix, or has one among its parts.
    pub fn holds_matrices(&self, ty: TypeId) -> bool {
        match self.ty(ty) {
            Type::CooperativeMatrix(_) => true,
            Type::Array { element, .. } => self.holds_matrices(*element),
            Type::Struct { members, .. } => {
                members.iter().any(|member| self.holds_matrices(member.ty))
            }
            _ => false,
        }
    }
}
