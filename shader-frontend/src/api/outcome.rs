//! What compiling an entry point gives.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::path::PathBuf;

use shader_interface::{Interface, Requirements};

use super::{Cfg, CratePath, SourceLocation};
use crate::error::Error;

/// The result of one [`Request`](super::Request).
#[derive(Clone, Debug)]
pub enum Outcome {
    /// The entry point is now SPIR-V.
    Compiled(Box<Compiled>),
    /// The shader reaches this crate. Ask it for its source, and send the request again with the answer.
    NeedsCrate(CratePath),
    /// The shader is refused, for at least one reason.
    Failed(Vec<Diagnostic>),
}

/// A compiled entry point.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The entry point's name in the module.
    pub name: String,
    /// The SPIR-V module.
    pub words: Vec<u32>,
    /// What the entry point exchanges with the host and with the other stages.
    pub interface: Interface,
    /// What a device needs in order to run it.
    pub requirements: Requirements,
    /// The finished IR, if the request wanted it.
    pub ir_text: Option<String>,
    /// What is doubtful but allowed.
    pub warnings: Vec<Diagnostic>,
    /// What the compilation took for granted.
    pub facts: Facts,
}

impl Compiled {
    /// A number that tells its words from those of another compilation.
    pub fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.words)
    }
}

/// A complete message about a place in the entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The text, with its notes on further lines.
    pub message: String,
    /// The bytes of [`EntrySource::text`](super::EntrySource) to point at. If empty, the function's name.
    pub position: Range<usize>,
    /// The place at fault, if that lies outside the entry point. The message has a note about it too.
    pub cause: Option<Excerpt>,
    /// Whether to show it before rustc has checked the code.
    pub certainty: Certainty,
}

/// Some characters of one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The first of them. The file of another crate has the name under which that exports it.
    pub start: SourceLocation,
    /// How many there are.
    pub width: usize,
}

/// Whether a [`Diagnostic`] holds whatever rustc says about the same code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The code may well be valid Rust, and a shader cannot do it.
    Certain,
    /// The likeliest cause is an ordinary mistake, which rustc explains better. The message assumes that there is none.
    IfRustcAccepts,
}

impl Diagnostic {
    /// The message for an entry point inside an `impl` or a trait.
    pub const MEMBER: &str = "an entry point cannot be a member of an `impl` or a trait\n\
                              help: write a free function, which may call the member";

    /// The help in a message that only invalid Rust should lead to.
    pub const OUR_BUG: &str = "this is a bug in the `shader` crate, not in your code: please report it with this entry \
                               point and what it calls; until it is fixed, try type annotations or simpler expressions here";

    /// The message for a failure of the compiler itself, which `report` describes.
    pub fn internal(report: &str) -> Self {
        crate::report::diagnostic(&Error::unplaced(format!("the shader compiler failed: {report}")))
    }
}

/// What the front end worked out by itself and rustc can confirm, so that both compile one program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The modules from the crate root to the entry point, if it was placed in the module tree.
    pub module_path: Option<Vec<String>>,
    /// The names of those modules and of the other items around the entry point, and then its own.
    pub item_path: Vec<String>,
    /// How many modules it may stand in. There are several when a macro writes the same function into each, and
    /// only rustc can then say which one is meant.
    pub candidate_modules: usize,
    /// Each [assumed](Cfg::is_assumed) option that was asked about, with the answer given.
    pub assumed_cfgs: Vec<(Cfg, bool)>,
    /// The root crate's dependencies that were taken to be `shader::glam`.
    pub glam_names: Vec<String>,
    /// In a ported crate, the members of glam that were preferred to a trait's, each after its type's name.
    pub preferred_glam_members: BTreeSet<(String, String)>,
    /// The files of modules that exist for the GPU's target alone, which rustc has to be told to watch.
    pub unseen_files: Vec<PathBuf>,
    /// The environment variables in the paths of included files.
    pub variables: BTreeSet<String>,
    /// For hot reload, the digests of what the interface leaves out, each after the words for it in a message.
    pub shared_types: Vec<(String, u64)>,
    /// The layouts of the types that the host shares with the shader.
    pub layouts: Vec<LayoutFact>,
    /// The layouts of those that it reaches through device pointers.
    pub pointees: Vec<PointeeFact>,
    /// The members that types of `core` were taken to lack, so that a user's trait supplies them.
    pub absent_members: Vec<AbsentMember>,
}

/// A name that is no inherent member of a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbsentMember {
    /// The type, as any crate can write it.
    pub host_type: String,
    /// The name.
    pub name: String,
}

/// The layout of what one parameter's buffer or push constant holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutFact {
    /// The parameter's place in the signature as written, from 0.
    pub parameter: usize,
    /// The type that the numbers describe.
    pub subject: LayoutSubject,
    /// Its size in bytes.
    pub size: u32,
    /// Its alignment in bytes.
    pub alignment: u32,
    /// The offsets of those of its fields that the entry point's module can see.
    pub fields: Vec<FieldOffset>,
}

/// How a [`LayoutFact`]'s type is reached from the type behind the parameter's reference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayoutSubject {
    /// First take the element of a descriptor array: `RuntimeArray<T>` or `[T; N]`.
    pub in_descriptor_array: bool,
    /// Then take the contents of a `TypedBuffer<T>`.
    pub in_typed_buffer: bool,
    /// Then take the element of a slice.
    pub in_slice: bool,
}

/// The layout of a type behind a device pointer, which is known by the way to it since it may have no name here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointeeFact {
    /// The place in the signature of the parameter where the way starts, from 0.
    pub parameter: usize,
    /// The way from the type behind that parameter's reference.
    pub way: Vec<Projection>,
    /// The type's name, for messages.
    pub name: String,
    /// Its size in bytes.
    pub size: u32,
    /// Its alignment in bytes.
    pub alignment: u32,
}

/// One step from a type to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Projection {
    /// To the field with this name or number.
    Field(String),
    /// To the element of an array, the contents of a buffer, or what a pointer leads to.
    Inner,
}

/// Where a field lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldOffset {
    /// The field names or tuple indices that lead to it, as `offset_of!` takes them.
    pub path: Vec<String>,
    /// Its distance from the start of the subject, in bytes.
    pub offset: u32,
}
