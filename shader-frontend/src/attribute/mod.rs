//! What `#[shader(..)]` says on functions, parameters and fields, with every check that needs no types.
//!
//! The macro reads these from rustc's tokens and the front end from text. A number is kept as an expression,
//! since it may name constants.

mod argument;
mod builtin;
mod dialects;
mod function;
mod mode;
mod parameter;
mod placement;
mod ray;
mod semantics;
mod spanned;
#[cfg(test)]
mod tests;

pub use argument::{is_ported, is_shader_attribute};
pub use builtin::{BUILTINS, Builtin, BuiltinType, Direction};
pub use function::{Allowed, Capabilities, EntryAttributes, FunctionAttributes, HelperAttributes};
pub use mode::Modes;
pub use parameter::{ParameterAttributes, Role, SpecConstant, Storage};
pub use placement::Passing;
pub use semantics::{Floats, SemanticAttributes, Semantics};
pub use spanned::Spanned;
