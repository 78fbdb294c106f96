//! Follows a recipe with the sources as they are now.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use shader_frontend::api::{
    Cfg, Compiled, CrateEnvironment, Diagnostic, Edition, EntrySource, Export, ExportAnswer,
    Outcome, Purpose, Request,
};
use shader_frontend::{Compiler, collect_export, unbalanced_text};
use shader_interface::{CrateRecipe, Entry, LibraryRecipe, Recipe};

use crate::compare;
use crate::render::{Level, Renderer};
use crate::sources::{Changes, CrateView, Sources};

/// An entry point that compiled and fits the program.
pub(crate) struct Accepted {
    pub compiled: Box<Compiled>,
    /// Its warnings, ready to print.
    pub warnings: Vec<String>,
}

/// What some entry points were compiled from.
#[derive(Default)]
pub(crate) struct Inputs {
    pub files: BTreeSet<PathBuf>,
    /// The file and the line of each one's name.
    pub places: Vec<(PathBuf, usize)>,
}

/// Compiles entry points, and keeps what it has read until that changes.
pub(crate) struct Builder {
    sources: Rc<RefCell<Sources>>,
    /// Each crate with entry points, and the compiler that has read it.
    homes: Vec<(&'static CrateRecipe, Rc<CrateView>, Compiler)>,
    libraries: Vec<(Rc<CrateView>, Arc<Export>)>,
}

impl Builder {
    pub fn new(sources: Rc<RefCell<Sources>>) -> Self {
        Self { sources, homes: Vec::new(), libraries: Vec::new() }
    }

    /// Drops what is out of date now that these files have changed.
    pub fn forget(&mut self, changes: &Changes) {
        self.homes.clear();
        self.libraries
            .retain(|(view, _)| !changes.keys().any(|file| view.files.borrow().contains(file)));
        shader_frontend::forget_texts();
    }

    /// Compiles the entry point that was built as `built`, or gives the errors to print. Adds to `inputs`.
    pub fn compile(
        &mut self,
        built: &Entry,
        recipe: &'static Recipe,
        Inputs { files, places }: &mut Inputs,
    ) -> Result<Accepted, Vec<String>> {
        let known = self.homes.iter().position(|(home, ..)| **home == recipe.home);
        let (home, view, mut compiler) = known.map_or_else(
            || (&recipe.home, CrateView::new(&self.sources, &recipe.home), Compiler::new()),
            |index| self.homes.swap_remove(index),
        );
        let mut request = Request {
            purpose: Purpose::Reload,
            wants_debug: recipe.is_debug_build,
            ..Request::new(environment(home), EntrySource::new(""))
        };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            for library in recipe.libraries {
                let export = self.library(library, files);
                request.exports.insert(strings(library.way), ExportAnswer::Exported(export));
            }
            view.enter();
            let outcome = settle(&mut compiler, &mut request, recipe);
            self.homes.push((home, view.clone(), compiler));
            outcome
        }));
        files.extend(view.files.borrow().iter().cloned());
        let place = request.entry.location.iter();
        places.extend(place.map(|place| (Path::new(home.folder).join(&place.file), place.line)));
        view.enter();
        let renderer = Renderer { recipe, entry: &request.entry };
        match outcome.unwrap_or_else(|_| Outcome::Failed(vec![Diagnostic::internal("it panicked")]))
        {
            Outcome::Compiled(compiled) => match compare::change(built, recipe, &compiled) {
                Some(change) => Err(vec![renderer.rebuild_needed(&change)]),
                None => Ok(Accepted {
                    warnings: renderer.all(Level::Warning, &compiled.warnings),
                    compiled,
                }),
            },
            Outcome::NeedsCrate(way) => Err(vec![
                renderer.rebuild_needed(&format!("it now uses the crate `{}`", way.join("::"))),
            ]),
            Outcome::Failed(errors) => Err(renderer.all(
                Level::Error,
                &self.unbalanced_file(files).map_or(errors, |error| vec![error]),
            )),
        }
    }

    /// What a library would export now.
    fn library(
        &mut self,
        recipe: &'static LibraryRecipe,
        files: &mut BTreeSet<PathBuf>,
    ) -> Arc<Export> {
        let known = self.libraries.iter().find(|(_, export)| export.identity == recipe.identity);
        let (view, export) = known.cloned().unwrap_or_else(|| {
            let view = CrateView::new(&self.sources, &recipe.built);
            view.enter();
            let export = Arc::new(export(recipe));
            self.libraries.push((view.clone(), export.clone()));
            (view, export)
        });
        files.extend(view.files.borrow().iter().cloned());
        export
    }

    /// The error for an edited file that does not lex. Whatever else went wrong most likely follows from that.
    fn unbalanced_file(&self, files: &BTreeSet<PathBuf>) -> Option<Diagnostic> {
        let edited = self.sources.borrow().edited.clone();
        let suspects = files.iter().filter(|file| edited.is_empty() || edited.contains(*file));
        let mut suspects =
            suspects.filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
        suspects.find_map(|file| unbalanced_text(file))
    }
}

/// Compiles until the front end asks for nothing more, or for the source of a crate that the build did not read.
fn settle(compiler: &mut Compiler, request: &mut Request, recipe: &Recipe) -> Outcome {
    let path = strings(recipe.path);
    loop {
        match compiler.compile_from_disk(request, &path) {
            Outcome::NeedsCrate(way)
                if !exports(recipe, &way) && !request.exports.contains_key(&way) =>
            {
                request.exports.insert(way, ExportAnswer::NotExported);
            }
            outcome => return outcome,
        }
    }
}

/// Whether the crate at the end of `way` is known to export its source.
fn exports(recipe: &Recipe, way: &[String]) -> bool {
    way.split_last().is_some_and(|(name, before)| {
        let user = recipe.libraries.iter().find(|library| library.way == before);
        user.map_or(&recipe.home, |library| &library.built)
            .exporting_crates
            .contains(&name.as_str())
    })
}

fn export(recipe: &LibraryRecipe) -> Export {
    let environment = environment(&recipe.built);
    Export {
        files: collect_export(&environment).files,
        identity: recipe.identity.to_owned(),
        name: environment.name,
        edition: environment.edition,
        cfg: environment.cfg,
        extern_crates: environment.extern_crates,
        shader_names: environment.shader_names,
        spirv_std_names: environment.spirv_std_names,
        exporting_crates: environment.exporting_crates,
    }
}

fn environment(recipe: &CrateRecipe) -> CrateEnvironment {
    CrateEnvironment {
        name: recipe.name.to_owned(),
        root_file: Some(recipe.root_file.into()),
        edition: Edition::from_year(recipe.edition),
        cfg: recipe.cfg.iter().map(|(name, value)| Cfg::new(name, *value)).collect(),
        extern_crates: strings(recipe.extern_crates),
        shader_names: strings(recipe.shader_names),
        spirv_std_names: strings(recipe.spirv_std_names),
        exporting_crates: strings(recipe.exporting_crates),
    }
}

fn strings(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}
