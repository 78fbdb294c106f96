//! The crates of a session: the library, the user's own, and those that exported their source.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::index::Index;
use super::{DefinitionId, Namespace, Target};
use crate::api::{Cfg, CratePath, Edition, Export, ExportAnswer};
use crate::error::{Error, Result};
use crate::outline::{Item, ItemKind, attributes};
use crate::session::Session;
use crate::source::{Snippet, SourceKind};
use crate::symbol::Symbol;

/// A crate of a [`Session`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CrateId(pub(super) usize);

impl CrateId {
    /// The built-in library.
    pub const LIBRARY: Self = Self(0);
    /// The crate that holds the entry points.
    pub const LOCAL: Self = Self(1);

    /// Whether this is the built-in library.
    pub fn is_library(self) -> bool {
        self.0 == Self::LIBRARY.0
    }
}

/// One crate.
pub(crate) struct Crate {
    /// Its root module.
    pub root: DefinitionId,
    /// For another user's crate, its source and the way to it.
    pub(super) export: Option<(Arc<Export>, CratePath)>,
    pub(super) index: RefCell<Index>,
}

/// Crates that are known to hold nothing for a GPU, so that they are never asked for their source.
const HOST_CRATES: [&str; 4] = ["alloc", "ash", "bytemuck", "proc_macro"];

impl Session {
    /// Adds the library and the local crate.
    pub fn add_first_crates(&self) {
        self.add_crate(None);
        self.add_crate(None);
        self.prepare_ported_library(None);
    }

    fn add_crate(&self, export: Option<(Arc<Export>, CratePath)>) -> DefinitionId {
        let id = CrateId(self.crates.borrow().len());
        let nothing = Snippet::whole("", SourceKind::Library);
        let root =
            self.define_in(id, None, &nothing.source, Item::anonymous(ItemKind::Module, 0..0), 0);
        self.crates.borrow_mut().push(Rc::new(Crate { root, export, index: RefCell::default() }));
        root
    }

    /// The crate behind a handle.
    pub fn crate_of(&self, id: CrateId) -> Rc<Crate> {
        self.crates.borrow()[id.0].clone()
    }

    /// The root of the library.
    pub fn library_root(&self) -> DefinitionId {
        DefinitionId(0)
    }

    /// The file that a crate starts from.
    pub(super) fn root_file(&self, id: CrateId) -> Option<PathBuf> {
        match &self.crate_of(id).export {
            Some((export, _)) => export.files.first().map(|file| PathBuf::from(&file.path)),
            None if id.is_library() => Some(PathBuf::from("lib.rs")),
            None => self.environment.root_file.clone(),
        }
    }

    /// The edition of the crate that holds `scope`.
    pub fn edition(&self, scope: DefinitionId) -> Edition {
        let owner = self.definition(scope).owner;
        match &self.crate_of(owner).export {
            Some((export, _)) => export.edition,
            None if owner.is_library() => Edition::E2024,
            None => self.environment.edition,
        }
    }

    /// Whether a `cfg` option is set in a crate.
    pub(super) fn option_is_set(&self, owner: CrateId, name: &str, value: Option<&str>) -> bool {
        let option = Cfg::new(name, value);
        if let Some(is_set) = option.on_spirv_target().filter(|_| self.is_ported(owner)) {
            return is_set;
        }
        if let Some((export, _)) = &self.crate_of(owner).export {
            return export.cfg.contains(&option);
        }
        let answer = (option.clone(), self.environment.cfg.contains(&option));
        let assumed = &mut self.facts.borrow_mut().assumed_cfgs;
        if option.is_assumed() && !assumed.contains(&answer) {
            assumed.push(answer.clone());
        }
        answer.1
    }

    /// Evaluates a `cfg` predicate in the crate that holds `scope`.
    pub fn cfg_holds(&self, scope: DefinitionId, predicate: &str) -> bool {
        let owner = self.definition(scope).owner;
        attributes::holds(predicate, &|name, value| self.option_is_set(owner, name, value))
    }

    /// How `$crate` is spelled in the expansions of a crate's macros.
    pub(super) fn root_spelling(&self, id: CrateId) -> String {
        format!("__crate{}", id.0)
    }

    /// Whether `name` is a dependency of `owner`. Unlike [`Self::extern_crate`], this asks no crate for its source.
    pub(super) fn is_extern_crate(&self, owner: CrateId, name: Symbol) -> bool {
        let owner = self.crate_of(owner);
        let names = owner
            .export
            .as_ref()
            .map_or(&self.environment.extern_crates, |(export, _)| &export.extern_crates);
        matches!(name.as_str(), "core" | "std") || names.iter().any(|known| known == name.as_str())
    }

    /// The dependencies of a crate that are known to export their source.
    pub(super) fn exporting_crates<'a>(&'a self, owner: &'a Crate) -> &'a [String] {
        match &owner.export {
            Some((export, _)) => &export.exporting_crates,
            None if owner.root == self.library_root() => &[],
            None => &self.environment.exporting_crates,
        }
    }

    /// The root of the crate that `name` means anywhere in `owner`.
    pub(super) fn extern_crate(
        &self,
        owner: CrateId,
        name: Symbol,
    ) -> Result<Option<DefinitionId>> {
        let text = name.as_str();
        if let Some(number) =
            text.strip_prefix("__crate").and_then(|number| number.parse::<usize>().ok())
        {
            return Ok(self.crates.borrow().get(number).map(|found| found.root));
        }
        if let Some(mirror) = self.ported_crate(owner, name) {
            return Ok(Some(mirror));
        }
        let this = self.crate_of(owner);
        let shader_names = this
            .export
            .as_ref()
            .map_or(&self.environment.shader_names, |(export, _)| &export.shader_names);
        let built_in = match text {
            "__library" => return Ok(Some(self.library_root())),
            "core" | "std" => "core",
            _ if shader_names.iter().any(|known| known == text) => "shader",
            _ if !self.is_extern_crate(owner, name) && text != "alloc" => return Ok(None),
            "glam" | "half" => text,
            _ if HOST_CRATES.contains(&text) => {
                return Err(Error::unplaced(format!(
                    "the crate `{text}` cannot be used in a shader"
                ))
                .help("keep its use in host code"));
            }
            _ => return self.exported_crate(&this, text).map(Some),
        };
        if built_in == "glam" && owner == CrateId::LOCAL {
            self.facts.borrow_mut().glam_names = vec![text.to_owned()];
        }
        Ok(self
            .own_item(self.library_root(), Symbol::new(built_in), Namespace::Type)
            .and_then(Target::definition))
    }

    fn exported_crate(&self, user: &Crate, name: &str) -> Result<DefinitionId> {
        let mut path = user.export.as_ref().map_or_else(Vec::new, |(_, path)| path.clone());
        path.push(name.to_owned());
        let answer = self.exports.borrow().get(&path).cloned();
        match answer {
            Some(ExportAnswer::Exported(export)) => {
                self.prepare_ported_library(Some(&export));
                let is_same = |known: &Crate| {
                    known
                        .export
                        .as_ref()
                        .is_some_and(|(other, _)| other.identity == export.identity)
                };
                let loaded = self
                    .crates
                    .borrow()
                    .iter()
                    .find(|known| is_same(known))
                    .map(|known| known.root);
                return Ok(loaded.unwrap_or_else(|| self.add_crate(Some((export, path)))));
            }
            Some(ExportAnswer::NotExported) => {}
            None => _ = self.wanted_crate.borrow_mut().get_or_insert(path),
        }
        let provider = if self.environment.is_ported() { "spirv_std" } else { "shader" };
        Err(Error::unplaced(format!("the crate `{name}` does not export its code to shaders"))
            .help(format!("add the line `{provider}::export!();` to the root file of `{name}`, usually `src/lib.rs`")))
    }
}
