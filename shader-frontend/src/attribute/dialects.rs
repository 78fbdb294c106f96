//! The words that GLSL, HLSL and WGSL have for what an attribute says, and what to write here.

use syn::Error;

use super::argument::Argument;

/// Words, and the fix for each of them.
type Dictionary = &'static [(&'static str, &'static str)];

/// What other languages write on inputs, outputs and resources.
pub(super) const OF_PARAMETERS: Dictionary = &[
    ("layout builtin", "write what it holds straight into `#[shader(..)]`"),
    ("in attribute varying", "remove it: a parameter that is taken by value is an input"),
    ("out", "remove it: a `&mut` parameter is an output, and so is the result"),
    ("inout", "take the input by value, and the output as another parameter, by `&mut`"),
    (
        "std140 std430 scalar row_major column_major",
        "remove it: data has the host's `#[repr(C)]` layout",
    ),
    (
        "readonly writeonly read write read_write",
        "remove it: `&T` is only read, and `&mut T` may be written",
    ),
    (
        "coherent volatile restrict",
        "remove it: share data between invocations through atomics and barriers",
    ),
    ("highp mediump lowp", "remove it: the type gives the precision"),
    ("constant_id override", "write `spec_constant(id = 0, default = 64)`"),
    ("interpolate nointerpolation", "write `flat`, `noperspective`, `centroid` or `sample`"),
    ("cbuffer", "write `uniform`"),
    ("groupshared", "write `workgroup`"),
];

/// What other languages write on an entry point.
pub(super) const OF_FUNCTIONS: Dictionary = &[
    ("vert vs", "write `vertex`"),
    ("frag pixel fs ps", "write `fragment`"),
    (
        "comp kernel cs workgroup_size numthreads",
        "write `compute(threads(64))`, with one to three dimensions",
    ),
    ("layout", "write what it holds straight into `#[shader(..)]`"),
];

/// The error for an argument that is in `dictionary`.
pub(super) fn translate(dictionary: Dictionary, argument: &Argument) -> Option<Error> {
    let (_, fix) =
        dictionary.iter().find(|(words, _)| words.split(' ').any(|word| word == argument.name))?;
    Some(argument.refuse(format!("`{}` belongs to another shading language", argument.name), fix))
}
