//! What differs in a crate that was written for rust-gpu, which is one that depends on `shader-spirv-std`.

use super::{CrateId, Definition, DefinitionId, Namespace, Target};
use crate::api::Export;
use crate::outline::directory::PORTED_MODULE;
use crate::session::Session;
use crate::source::Source;
use crate::symbol::Symbol;

/// The crates besides `spirv_std` that the library mirrors for them.
const MIRRORED_CRATES: [&str; 2] = ["libm", "num_traits"];

impl Session {
    /// Whether a crate was written for rust-gpu.
    pub fn is_ported(&self, owner: CrateId) -> bool {
        !owner.is_library()
            && self
                .crate_of(owner)
                .export
                .as_ref()
                .map_or(self.environment.is_ported(), |(export, _)| {
                    !export.spirv_std_names.is_empty()
                })
    }

    /// Makes the library's traits for such crates known, if the local crate or this `export` can name them.
    pub(super) fn prepare_ported_library(&self, export: Option<&Export>) {
        let (spirv_std_names, dependencies) = match export {
            Some(export) => (&export.spirv_std_names, &export.extern_crates),
            None => (&self.environment.spirv_std_names, &self.environment.extern_crates),
        };
        let is_needed = !spirv_std_names.is_empty()
            || dependencies.iter().any(|name| MIRRORED_CRATES.contains(&name.as_str()));
        if is_needed {
            self.ported_item(&[]).inspect(|module| _ = self.scope(*module));
        }
    }

    /// The library's mirror of the crate that `owner` calls `name`.
    ///
    /// A ported crate may depend on a mirrored one for the GPU's target alone, which rustc's arguments do not show.
    pub(super) fn ported_crate(&self, owner: CrateId, name: Symbol) -> Option<DefinitionId> {
        let text = name.as_str();
        if MIRRORED_CRATES.contains(&text) {
            let is_dependency = self.is_ported(owner) || self.is_extern_crate(owner, name);
            return self.ported_item(&[text]).filter(|_| is_dependency);
        }
        let this = self.crate_of(owner);
        let names = match &this.export {
            Some((export, _)) => &export.spirv_std_names,
            None => &self.environment.spirv_std_names,
        };
        names.iter().find(|known| *known == text).and_then(|_| self.ported_item(&["spirv_std"]))
    }

    /// Notes the file of a local module if it may be one that only the GPU's target has.
    pub(super) fn note_if_unseen(&self, module: &Definition, source: &Source) {
        let is_conditional = |id| {
            let outer = self.definition(id);
            outer.source.text[outer.item.attributes.clone()].contains("target_")
        };
        if module.owner == CrateId::LOCAL
            && self.environment.is_ported()
            && self.ancestors(module.id).any(is_conditional)
        {
            self.facts
                .borrow_mut()
                .unseen_files
                .extend(source.file().and_then(|file| file.canonicalize().ok()));
        }
    }

    /// Whether a module called `name` beside `function` would clash with something, or hide it.
    pub fn names_a_type(&self, function: DefinitionId, name: Symbol) -> bool {
        self.is_extern_crate(CrateId::LOCAL, name)
            || matches!(self.lexical(function, name, Namespace::Type), Ok(Some(_)))
    }

    /// `num_traits::Float`, if `wanted` is the trait that holds most of its methods for it.
    pub(super) fn borrower_of_methods(&self, wanted: DefinitionId) -> Option<DefinitionId> {
        let is_lender =
            self.is_library(wanted) && self.definition(wanted).name().as_str() == "FloatMath";
        is_lender.then(|| self.ported_item(&["num_traits", "float", "Float"]))?
    }

    fn ported_item(&self, path: &[&str]) -> Option<DefinitionId> {
        [PORTED_MODULE].iter().chain(path).try_fold(self.library_root(), |module, name| {
            self.own_item(module, Symbol::new(name), Namespace::Type).and_then(Target::definition)
        })
    }
}
