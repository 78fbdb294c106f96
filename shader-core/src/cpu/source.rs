//! Where each argument of an entry point comes from. `#[shader]` writes this down, and nothing else needs to.
//!
//! The list names no parameter's type, which keeps the generated code small. Those types are inferred from the
//! function, in the one place that runs it.

use shader_interface::Entry;

/// The `Bindings` of an entry point of the stage `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the bindings of a `{S}` shader",
    note = "`cpu::dispatch` runs a compute shader and `cpu::draw` a fragment shader; call any other as a function"
)]
pub trait Bindings<S> {
    /// One source for each parameter, as `(first, (second, end))`. The end is `()` or [`Returned`].
    type Sources;

    /// The entry point, and its sources.
    fn into_sources(self) -> (Entry, Self::Sources);
}

/// The stage of a compute shader.
pub enum Compute {}

/// The stage of a fragment shader.
pub enum Fragment {}

/// The builtin input of this name, or with no name a struct of them.
pub struct Builtin(pub &'static str);

/// Gives the words of the builtin of a name.
pub type BuiltinValues<'a> = &'a dyn Fn(&str) -> glam::UVec4;

/// The type of a builtin input, or a `#[shader]` struct of those of a compute shader.
#[diagnostic::on_unimplemented(
    message = "the CPU cannot make a `{Self}` from builtins",
    note = "take each builtin as a parameter of its own, or in a struct that is not generic"
)]
pub trait FromBuiltins {
    /// The builtin `name`. A struct knows those of its fields by itself.
    fn from_builtins(name: &str, values: BuiltinValues<'_>) -> Self;
}

/// The next specialization constants.
pub struct Constant;

/// The value that is given for the push constants.
pub struct Pushed<G>(pub G);

/// What is given for a buffer, an image or a sampler.
pub struct Bound<G>(pub G);

/// Workgroup memory.
pub struct Workgroup;

/// The next input of a fragment.
pub struct Input;

/// An output that the function takes as `&mut`.
pub struct Output;

/// Ends the list of a function whose result is an output.
pub struct Returned;
