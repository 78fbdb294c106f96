//! The limits that keep time, memory and stack bounded for any program. `docs/limits.md` states them for users.
//!
//! Those that SPIR-V itself sets are in `shader_ir`.

mod meter;
mod text;

use std::fmt;

pub(crate) use meter::{Level, descend, is_passed, overrule, reset};
pub(crate) use text::check_text;

use crate::error::{Error, Result};

/// The most of something that a program may have, and what to tell a user who has more.
pub(crate) struct Limit {
    /// The most that is allowed.
    pub value: usize,
    /// The message, with `{}` for the value.
    cause: &'static str,
    help: &'static str,
}

impl Limit {
    /// The refusal of a program that is past this limit.
    pub fn error(&self) -> Error {
        Error::unplaced(self.cause.replace("{}", &self.value.to_string()))
            .help(self.help)
            .at_limit()
    }

    /// Refuses a `count` that is past this limit.
    pub fn check(&self, count: usize) -> Result<()> {
        if count > self.value { Err(self.error()) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\nhelp: {}", self.error().details().message, self.help)
    }
}

/// Brackets of any kind inside each other.
pub(crate) const BRACKETS: Limit = Limit {
    value: 512,
    cause: "these brackets nest more than {} levels deep",
    help: "move the inner part to a variable, a function or a type alias",
};

/// Operators, dots and `else if` in one expression, type or pattern.
pub(crate) const OPERATORS: Limit = Limit {
    value: 4096,
    cause: "this is a chain of more than {} operators",
    help: "split it with `let`, or use a loop",
};

/// Tokens in one function or constant.
pub(crate) const TOKENS: Limit = Limit {
    value: 2_000_000,
    cause: "this item has more than {} tokens",
    help: "move large data to a storage buffer, and split large functions",
};

/// Everything that the compiler is inside at once: expressions, calls, aliases and imports. It bounds the stack.
pub(crate) const DEPTH: Limit = Limit {
    value: 4096,
    cause: "expressions, and the definitions that they lead to, nest more than {} levels deep",
    help: "shorten the chain of calls, aliases or imports, or split the expression with `let`",
};

/// Modules inside each other.
pub(crate) const MODULES: Limit = Limit {
    value: 128,
    cause: "modules nest more than {} levels deep",
    help: "check for a `#[path]` or a macro that puts a module inside itself",
};

/// Calls and constants that wait for each other, counting those of the library.
pub(crate) const CALLS: Limit = Limit {
    value: 512,
    cause: "calls and constants nest more than {} levels deep",
    help: "a GPU cannot recurse, even through generic arguments: use a loop",
};

/// Functions, counting each list of generic arguments.
pub(crate) const INSTANCES: Limit = Limit {
    value: 10_000,
    cause: "this shader calls more than {} functions, counting each list of generic arguments",
    help: "check for generic functions that call each other with ever more types",
};

/// Expressions that are lowered for one entry point, counting each inlined copy, beyond [`COPIES_PER_EXPRESSION`].
pub(crate) const INLINED_EXPRESSIONS: Limit = Limit {
    value: 400_000,
    cause: "inlining adds more than {} expressions to this shader",
    help: "closures, and functions that return references, are always inlined: call them in fewer places",
};

/// What each expression that a user wrote may be lowered to, on average, before it counts as inlining.
pub(crate) const COPIES_PER_EXPRESSION: usize = 32;

/// Types inside each other, as arguments or as fields. SPIR-V allows 255.
pub(crate) const TYPE_DEPTH: Limit = Limit {
    value: 200,
    cause: "this type nests more than {} levels deep",
    help: "check for a type or a generic function that holds itself; link by indices into an array",
};

/// The parts of a type when it is written out, or the fields of a value, however deep.
pub(crate) const TYPE_PARTS: Limit = Limit {
    value: 32_768,
    cause: "this type has more than {} parts",
    help: "use an array, or check for a generic function that calls itself with ever larger types",
};

/// The scalars and vectors in an array that is a value, and so not in a buffer.
pub(crate) const ARRAY_ELEMENTS: Limit = Limit {
    value: 1 << 20,
    cause: "this array has more than {} numbers or vectors, too many for a value",
    help: "keep it in a storage buffer, and use it by reference",
};

/// The length of an array whose elements hold references, since each of those is tracked on its own.
pub(crate) const REFERENCE_ELEMENTS: Limit = Limit {
    value: 1024,
    cause: "this array has more than {} references or empty values",
    help: "store indices instead",
};

/// Trait bounds and associated types that wait for each other. rustc's default is the same.
pub(crate) const BOUND_DEPTH: Limit = Limit {
    value: 128,
    cause: "trait bounds lead to further bounds more than {} levels deep",
    help: "make the types less deeply nested",
};

/// Bounds that follow from those at one place, through supertraits or from deeper than [`SHALLOW_BOUND_DEPTH`].
pub(crate) const BOUNDS: Limit = Limit {
    value: 1024,
    cause: "trait bounds lead to more than {} further bounds",
    help: "check for an `impl` whose bounds ask for the same trait of larger types",
};

/// Bounds up to this depth are few for each that is written, and a long function can have many of them open.
pub(crate) const SHALLOW_BOUND_DEPTH: usize = 8;

/// Macro calls inside each other: twice rustc's default.
pub(crate) const MACRO_DEPTH: Limit = Limit {
    value: 256,
    cause: "this macro calls macros more than {} levels deep",
    help: "check that its recursion ends, or move the work to a function",
};

/// The tokens that one written macro call expands to, with those of every call on the way.
pub(crate) const MACRO_TOKENS: Limit = Limit {
    value: 400_000,
    cause: "this macro expands to more than {} tokens",
    help: "check that its recursion ends, or move the work to a function",
};

/// What a macro call costs, in tokens, however little it expands to.
pub(crate) const TOKENS_PER_MACRO_CALL: usize = 32;

/// The instructions that the evaluation of one constant runs.
pub(crate) const CONSTANT_STEPS: Limit = Limit {
    value: 20_000_000,
    cause: "this constant takes more than {} steps to evaluate",
    help: "check that its loops end, or compute it on the host and pass it in a buffer",
};

/// Array lengths and const arguments that wait for each other.
pub(crate) const LENGTH_DEPTH: Limit = Limit {
    value: 64,
    cause: "array lengths and const arguments depend on each other more than {} levels deep",
    help: "check for a constant that depends on itself, or write one of them as a number",
};
