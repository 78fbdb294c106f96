//! The source behind a module, for GPU debuggers.

use super::{FunctionId, Origin};

/// What the origins of a module stand for.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// The files. The first holds the entry point.
    pub files: Vec<SourceFile>,
    /// The functions as they were written. The first is the entry point.
    pub functions: Vec<SourceFunction>,
    /// Each function of the module that is one of `functions`, with its index there.
    pub definitions: Vec<(FunctionId, usize)>,
    /// The place of each origin, from origin 1.
    pub sites: Vec<Site>,
}

/// A file of source.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Its path.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// A function as it was written.
#[derive(Clone, Debug)]
pub struct SourceFunction {
    /// Its name.
    pub name: String,
    /// Where that stands.
    pub position: Position,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// An index into [`SourceMap::files`].
    pub file: usize,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

/// What an [`Origin`] stands for.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Where the code stands.
    pub position: Position,
    /// The function around it, as an index into [`SourceMap::functions`].
    pub function: usize,
    /// The call that this function is inlined into, or else origin 0.
    pub call: Origin,
}

impl SourceMap {
    /// Origin 0 is no place.
    pub(crate) fn site(&self, origin: Origin) -> Option<Site> {
        self.sites.get((origin.0 as usize).checked_sub(1)?).copied()
    }
}
