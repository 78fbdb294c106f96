//! The universal limits of SPIR-V, which every implementation supports and `spirv-val` enforces.

/// The most of something that a module may have.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    /// The most that is allowed.
    pub value: usize,
    /// What is counted, in a user's terms.
    pub what: &'static str,
}

const fn limit(value: usize, what: &'static str) -> Limit {
    Limit { value, what }
}

/// An instruction has 65,535 words, with its opcode, its type and its id.
pub(crate) const OPERANDS: Limit = limit(65_532, "elements in an array that is built in one piece");
pub(crate) const IDS: Limit = limit(4_194_303, "values in a shader");
pub(crate) const CONTROL_NESTING: Limit = limit(1023, "levels of nested control flow");
pub(crate) const INDICES: Limit = limit(255, "levels of nested types");
pub(crate) const PARAMETERS: Limit =
    limit(255, "scalars, vectors and arrays in the parameters of a function");
pub(crate) const RESULTS: Limit =
    limit(MEMBERS.value, "scalars and vectors in the result of a function");
pub(crate) const MEMBERS: Limit = limit(16_383, "members in a struct");
pub(crate) const VARIABLES: Limit = limit(524_287, "variables in a function");
pub(crate) const NAME_BYTES: Limit = limit(65_535, "bytes in the name of an entry point");
/// The entry point lists them in one instruction, beside its name.
pub(crate) const GLOBALS: Limit =
    limit(OPERANDS.value - NAME_BYTES.value / 4 - 2, "tables and resources in a shader");
