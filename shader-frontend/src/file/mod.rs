//! The name and the text of a source file, as rustc has them.

mod path;
mod text;

pub(crate) use path::FilePath;
pub(crate) use text::normalize;
