//! One entry point to compile.

use std::path::PathBuf;

use super::{CrateEnvironment, Exports};

/// Everything that the compilation of one entry point depends on, besides the crate's files.
#[derive(Clone, Debug)]
pub struct Request {
    /// The crate that holds the entry point.
    pub environment: CrateEnvironment,
    /// The entry point.
    pub entry: EntrySource,
    /// What the words are for.
    pub purpose: Purpose,
    /// The answers to earlier [`Outcome::NeedsCrate`](super::Outcome)s.
    pub exports: Exports,
    /// Whether to fill in [`Compiled::ir_text`](super::Compiled).
    pub wants_ir_text: bool,
    /// Whether to compile the entry point as if it said `debug`.
    pub wants_debug: bool,
}

impl Request {
    /// A request that knows no other crate yet.
    pub fn new(environment: CrateEnvironment, entry: EntrySource) -> Self {
        Self {
            environment,
            entry,
            purpose: Purpose::Build,
            exports: Exports::new(),
            wants_ir_text: false,
            wants_debug: false,
        }
    }
}

/// Why an entry point is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// For a build, in which rustc checks the same code.
    #[default]
    Build,
    /// For the build of a program that reloads its shaders.
    ReloadableBuild,
    /// For a running program, after an edit that rustc has not seen.
    Reload,
}

/// An entry point's text and where it stands in its crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntrySource {
    /// The whole function, with its `#[shader(..)]` attributes. Its line breaks need not be those on disk.
    ///
    /// A fragment that a `macro_rules!` passed in is marked as `macro_rules::restore_groups` expects.
    pub text: String,
    /// Where rustc says that the function's name is. Some doctests give a wrong line.
    pub location: Option<SourceLocation>,
    /// The `#[shader] mod` around the function, which takes the place of that module's text on disk.
    pub enclosing_module: Option<EnclosingModule>,
    /// If a macro stamped the function out: an argument of the outermost call, or else a place in the macro.
    ///
    /// A name from another expansion than the function's body then ends in `ǁ0`, `ǁ00` and so on, one for each.
    pub stamped_out: Option<SourceLocation>,
    /// Which of the [`Facts::candidate_modules`](super::Facts) to compile it in, from 0.
    pub candidate: usize,
    /// The offsets in `text` at which tokens start, in order, each with its place on disk. A message that names
    /// several places in the entry point needs them, and so does `debug` mode.
    pub token_locations: Vec<(usize, SourceLocation)>,
}

impl EntrySource {
    /// A function that is known by its text alone.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            location: None,
            enclosing_module: None,
            stamped_out: None,
            candidate: 0,
            token_locations: Vec::new(),
        }
    }

    /// The place on disk of the token that holds the byte at `offset` of the text, if that is known.
    pub fn token_location(&self, offset: usize) -> Option<&SourceLocation> {
        let following = self.token_locations.partition_point(|(start, _)| *start <= offset);
        Some(&self.token_locations[following.checked_sub(1)?].1)
    }
}

/// A place in a file on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLocation {
    /// The file, absolute or from the current folder.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

/// An inline module that was handed over as tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnclosingModule {
    /// The whole item: `mod name { .. }`.
    pub text: String,
    /// The inline modules inside it that lead to the entry point, outermost first.
    pub path_to_entry: Vec<String>,
}
