//! A path, both on disk and within an export.

use std::ops::Deref;
use std::path::{Path, PathBuf};

/// A file or a folder of a crate, or a piece of the path to one. It dereferences to the path on disk.
///
/// No `..` is ever resolved, because a symbolic link may stand before it.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct FilePath {
    on_disk: PathBuf,
    exported: String,
}

impl FilePath {
    /// The root file of the crate called `crate_name`.
    pub fn root(crate_name: &str, file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Self { on_disk: file.to_owned(), exported: format!("{crate_name}/{name}") }
    }

    /// What `env!(name)` stands for in a path.
    pub fn variable(name: &str) -> Self {
        let on_disk = crate::disk::variable(name).unwrap_or_default().into();
        Self { on_disk, exported: format!("${{{name}}}") }
    }

    /// The name under which `export!` hands it on. That starts with the crate's name and leaves variables as they are
    /// written, so another crate arrives at the same name, wherever it is built and whatever its own `OUT_DIR` is.
    pub fn exported(&self) -> &str {
        &self.exported
    }

    /// Adds a piece to its text, as `concat!` does.
    pub fn append(&mut self, piece: &Self) {
        self.on_disk.as_mut_os_string().push(&piece.on_disk);
        self.exported.push_str(&piece.exported);
    }

    /// What `path` names in this folder.
    pub fn resolve(&self, path: &Self) -> Self {
        let exported = format!("{}/{}", self.exported, path.exported);
        Self { on_disk: self.on_disk.join(&path.on_disk), exported }
    }

    /// Like [`Self::resolve`], for plain text.
    pub fn join(&self, path: &str) -> Self {
        self.resolve(&path.into())
    }

    /// The folder of this file.
    pub fn folder(&self) -> Self {
        let exported = match self.exported.rsplit_once(['/', '\\']) {
            // A variable may hold further folders.
            Some((folder, name)) if !name.contains('$') => folder.to_owned(),
            _ => format!("{}/..", self.exported),
        };
        Self { on_disk: self.on_disk.parent().unwrap_or(&self.on_disk).to_owned(), exported }
    }
}

impl From<&str> for FilePath {
    fn from(text: &str) -> Self {
        Self { on_disk: text.into(), exported: text.to_owned() }
    }
}

impl Deref for FilePath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.on_disk
    }
}
