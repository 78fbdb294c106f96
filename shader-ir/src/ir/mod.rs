//! The data of the IR. Its rules are written on its types, and `verify` checks them.

mod command;
mod constant;
mod floats;
mod function;
mod global;
mod instruction;
mod matrix;
mod module;
mod resource;
mod source;
mod types;
mod visit;

pub use command::{Command, CommandOp};
pub use constant::{Constant, ConstantId, ConstantKind, Value};
pub use floats::{FloatControl, FloatRules};
pub use function::{
    Function, FunctionId, Label, Parameter, Register, RegisterData, Unrolling, Variable,
    VariableData,
};
pub use global::{
    Decorations, Global, GlobalId, Interpolation, Sampling, Specialization, SpecializationId,
};
pub use instruction::{
    Address, Argument, Block, Instruction, Kind, Operation, Origin, Pointer, Root, Step,
};
pub use matrix::MatrixOp;
pub use module::Module;
pub use resource::{Atomic, AtomicOp, Barrier, ImageAccess, ImageOp, Ordering, Subgroup, Texel};
pub use shader_interface::Scalar;
pub use source::{Position, Site, SourceFile, SourceFunction, SourceMap};
pub use types::{Member, Type, TypeId};

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// Its position in the table that it refers to.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
use handle;
