//! Finds and reads the files of a crate.

use std::path::{Component, Path, PathBuf};

use super::{CrateId, Definition};
use crate::error::{Error, Result};
use crate::outline::LIBRARY_OUTLINES;
use crate::outline::attributes::{self, Attribute};
use crate::session::Session;
use crate::source::{Snippet, SourceKind};

#[path = "../../library/files.rs"]
mod library;

/// Where the modules that a scope declares have their files.
#[derive(Clone, Default)]
pub(super) struct Folders {
    /// For `mod name;`.
    pub by_name: PathBuf,
    /// For `#[path = ".."] mod name;`.
    pub by_path: PathBuf,
}

impl Folders {
    /// The folders of a file that owns its directory, as `lib.rs` and `mod.rs` do.
    pub fn beside(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file).to_owned();
        Self { by_name: folder.clone(), by_path: folder }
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
        let Some(parent) = module.parent else {
            let Some(file) = self.root_file(module.owner) else {
                return Ok((
                    detached_root(self.environment.shader_names.first()),
                    Folders::default(),
                ));
            };
            return Ok((self.read_file(module.owner, &file)?, Folders::beside(&file)));
        };
        let mut outer = self.scope(parent)?.folders.clone();
        if let (SourceKind::File(file), false) =
            (&module.source.kind, module.position == module.item.attributes.start)
        {
            outer = Folders::beside(file);
        }
        let (name, path) = (module.name().as_str(), self.attributes(module.id).string("path"));
        if let Some(body) = &module.item.body {
            let folder =
                path.map_or_else(|| outer.by_name.join(name), |path| outer.by_path.join(path));
            return Ok((
                module.snippet(body.clone()),
                Folders { by_name: folder.clone(), by_path: folder },
            ));
        }
        let own_folder = outer.by_name.join(name);
        if path.is_none()
            && let Ok(text) = self.read_file(module.owner, &own_folder.with_extension("rs"))
        {
            return Ok((text, Folders { by_name: own_folder, by_path: outer.by_name }));
        }
        let file = path.map_or_else(|| own_folder.join("mod.rs"), |path| outer.by_path.join(path));
        Ok((
            self.read_file(module.owner, &file).map_err(|error| error.via(&module.span()))?,
            Folders::beside(&file),
        ))
    }

    /// The file that an `include!` among items names.
    pub(super) fn included_text(&self, call: &Definition, argument: &str) -> Option<Snippet> {
        let SourceKind::File(includer) = &call.span().written().source.kind else { return None };
        let file = Folders::beside(includer).by_path.join(literal_text(argument)?);
        self.read_file(call.owner, &file).ok()
    }

    fn read_file(&self, owner: CrateId, file: &Path) -> Result<Snippet> {
        let missing =
            |cause: &str| Error::unplaced(format!("cannot read `{}`: {cause}", file.display()));
        if owner.is_library() {
            let wanted = file.to_string_lossy().replace('\\', "/");
            let index = library::FILES.iter().position(|(path, _)| *path == wanted);
            let index = index.ok_or_else(|| missing("no such file"))?;
            let (text, outlines) = (library::FILES[index].1, LIBRARY_OUTLINES[index]);
            return Ok(Snippet::outlined(text.into(), SourceKind::Library, outlines));
        }
        let text = match &self.crate_of(owner).export {
            Some((export, _)) => {
                let wanted = portable(file);
                let found = export.files.iter().find(|known| known.path == wanted);
                found
                    .map(|known| known.text.clone())
                    .ok_or_else(|| missing("its crate did not export it"))?
            }
            None => std::fs::read_to_string(file).map_err(|error| missing(&error.to_string()))?,
        };
        Ok(Snippet::whole(without_preamble(text), SourceKind::File(file.to_owned())))
    }
}

/// `path` with `/` between its parts, and without the `.` and `..` that can be dropped.
pub(super) fn portable(path: &Path) -> String {
    let mut parts: Vec<String> = Vec::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::RootDir => parts.push(String::new()),
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => {
                _ = parts.pop()
            }
            other => parts.push(other.as_os_str().to_string_lossy().into_owned()),
        }
    }
    parts.join("/")
}

/// Drops a byte-order mark and a `#!` line, as rustc does.
fn without_preamble(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.replace_range(..2, "//");
    }
    text
}

/// The value of a string literal, or of the `concat!` and `env!` calls that stand for one.
fn literal_text(written: &str) -> Option<String> {
    let Attribute { path, arguments } = attributes::split(written);
    let parts = attributes::list(&arguments);
    match path.rsplit("::").next() {
        Some("concat!") => parts.into_iter().map(literal_text).collect(),
        Some("env!") => std::env::var(literal_text(parts.first()?)?).ok(),
        _ => attributes::string_value(written.trim().trim_end_matches(',')),
    }
}
