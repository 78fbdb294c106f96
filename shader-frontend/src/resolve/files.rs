//! Finds and reads the files of a crate.

use std::path::Path;

use super::{CrateId, Definition};
use crate::disk;
use crate::error::{Error, Result};
use crate::file::FilePath;
use crate::outline::LIBRARY_OUTLINES;
use crate::outline::directory::path_digest;
use crate::session::Session;
use crate::source::{Snippet, SourceKind};

#[path = "../../library/files.rs"]
mod library;

/// The [`path_digest`] of the module in each of the library's files.
static FILE_DIGESTS: &[u64] = include!(concat!(env!("OUT_DIR"), "/library_paths.rs"));

/// Where the modules that a scope declares have their files.
#[derive(Clone, Default)]
pub(super) struct Folders {
    /// The file that holds the scope. One that it includes has folders of its own.
    file: FilePath,
    /// For `mod name;`.
    by_name: FilePath,
    /// For `#[path = ".."] mod name;`.
    by_path: FilePath,
}

impl Folders {
    /// The folders of a file that owns its directory, as `lib.rs` and `mod.rs` do.
    fn beside(file: &FilePath) -> Self {
        Self::within(file, file.folder())
    }

    fn within(file: &FilePath, folder: FilePath) -> Self {
        Self { file: file.clone(), by_name: folder.clone(), by_path: folder }
    }

    /// The folders of a block in this scope, which has no part in the folder that is named after its file.
    pub fn of_block(&self) -> Self {
        Self::within(&self.file, self.by_path.clone())
    }
}

/// What stands for the crate root when the entry point is known by its tokens alone.
fn detached_root(shader: Option<&String>) -> Snippet {
    let text = shader.map_or_else(String::new, |name| format!("pub use {name}::prelude::*;"));
    Snippet::whole(text, SourceKind::Library)
}

impl Session {
    /// The text of a module, and where its own modules are.
    pub(super) fn module_text(&self, module: &Definition) -> Result<(Snippet, Folders)> {
        if module.is_library() {
            return Ok((self.library_text(module)?, Folders::default()));
        }
        let Some(parent) = module.parent else { return self.root_text(module.owner) };
        let mut outer = self.scope(parent)?.folders.clone();
        if let Some(file) = module.source.file().filter(|file| **file != outer.file) {
            outer = Folders::beside(file);
        }
        let (name, path) = (module.name().as_str(), self.path_attribute(module));
        if let Some(body) = &module.item.body {
            let folder =
                path.map_or_else(|| outer.by_name.join(name), |path| outer.by_path.join(&path));
            return Ok((module.snippet(body.clone()), Folders::within(&outer.file, folder)));
        }
        let (file, own_folder) =
            (outer.by_name.join(&format!("{name}.rs")), outer.by_name.join(name));
        if path.is_none()
            && let Ok(text) = self.read_file(module.owner, &file)
        {
            return Ok((text, Folders { file, by_name: own_folder, by_path: outer.by_name }));
        }
        let file = path.map_or_else(|| own_folder.join("mod.rs"), |path| outer.by_path.join(&path));
        Ok((
            self.read_file(module.owner, &file).map_err(|error| error.via(&module.span()))?,
            Folders::beside(&file),
        ))
    }

    /// The library's files are named after their modules, so it needs no [`Folders`].
    fn library_text(&self, module: &Definition) -> Result<Snippet> {
        if let (Some(_), Some(body)) = (module.parent, &module.item.body) {
            return Ok(module.snippet(body.clone()));
        }
        let digest = self.path_digest(module);
        let index = FILE_DIGESTS.iter().position(|known| *known == digest);
        let index = index.ok_or_else(|| Error::internal("a library module without a file"))?;
        let (text, outlines) = (library::FILES[index].1, LIBRARY_OUTLINES[index]);
        Ok(Snippet::outlined(text.into(), SourceKind::Library, outlines))
    }

    fn path_digest(&self, module: &Definition) -> u64 {
        let Some(parent) = module.parent else { return 0 };
        path_digest(self.path_digest(&self.definition(parent)), module.item.digest)
    }

    fn root_text(&self, owner: CrateId) -> Result<(Snippet, Folders)> {
        let Some(path) = self.root_file(owner) else {
            return Ok((detached_root(self.environment.shader_names.first()), Folders::default()));
        };
        let file = match owner {
            CrateId::LOCAL => FilePath::root(&self.environment.name, &path),
            _ => FilePath::from(&*path.to_string_lossy()),
        };
        Ok((self.read_file(owner, &file)?, Folders::beside(&file)))
    }

    /// The module's `#[path]`, which an inline one may also have inside.
    fn path_attribute(&self, module: &Definition) -> Option<String> {
        let mut attributes = (*self.attributes(module.id)).clone();
        if let Some(body) = module.item.body.clone() {
            let options =
                |name: &str, value: Option<&str>| self.option_is_set(module.owner, name, value);
            attributes.add_inner(&module.source.text, body, &options);
        }
        attributes.string("path")
    }

    /// Reads a file of Rust source.
    pub(super) fn read_file(&self, owner: CrateId, file: &FilePath) -> Result<Snippet> {
        let Some((export, _)) = &self.crate_of(owner).export else {
            let text = disk::read_source(file).map_err(|cause| unreadable(file, cause))?;
            return Ok(Snippet::whole(text, SourceKind::File(file.clone())));
        };
        let file = FilePath::from(file.exported());
        let found = export.files.iter().find(|known| known.path == file.exported());
        let found = found.ok_or_else(|| unreadable(&file, "its crate did not export it"))?;
        Ok(Snippet::whole(found.text.clone(), SourceKind::File(file)))
    }
}

/// The error for a file that cannot be read.
pub(super) fn unreadable(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::unplaced(format!("cannot read `{}`: {cause}", file.display()))
}
