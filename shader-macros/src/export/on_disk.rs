//! Reads a dependency of a ported crate from disk, since libraries for rust-gpu do not call `export!`.
//!
//! Cargo's list of the library's inputs names its root file, and the manifest above that has its edition and its
//! dependencies. Neither says which options it was built with, so a library that asks about any is not read.

use std::path::{Path, PathBuf};

use shader_frontend::api::{Cfg, CrateEnvironment, Edition};

use super::manifest::Manifest;
use super::message::Message;
use crate::environment::{Dependency, HOST};

/// The crates that the compiler's library mirrors, or knows to be of no use to a shader.
const KNOWN_CRATES: [&str; 6] = ["bytemuck", "glam", "half", "libm", "num_traits", "spirv_std"];

/// Whether a dependency looks like shader code, whose traits an import may bring into scope.
pub fn holds_shader_code(dependency: &Dependency) -> bool {
    let is_for_shaders = |manifest: Manifest| {
        manifest.dependencies().any(|(name, _)| matches!(name.as_str(), "spirv_std" | "glam"))
    };
    !KNOWN_CRATES.contains(&dependency.name.as_str())
        && dependency
            .root_file()
            .and_then(|root| Manifest::above(&root).next())
            .is_some_and(is_for_shaders)
}

/// What `export!` would have said in a dependency, if that is beyond doubt.
pub fn read(dependency: &Dependency) -> Option<Message> {
    let root = dependency.root_file().filter(|_| !dependency.reads_variables())?;
    let manifests: Vec<_> = Manifest::above(&root).collect();
    let own = manifests.first()?;
    let year = match own.inherits_edition() {
        true => manifests.iter().find_map(|manifest| manifest.edition("workspace.package"))?,
        false => own.edition("package")?,
    };
    let folder = dependency.library.as_deref()?.parent()?;
    let dependencies = dependencies_of(&manifests, folder);
    let names = |dependencies: &mut dyn Iterator<Item = &Dependency>| {
        dependencies.map(|dependency| dependency.name.clone()).collect()
    };
    let environment = CrateEnvironment {
        edition: Edition::from_year(year),
        extern_crates: names(&mut dependencies.iter()),
        shader_names: Vec::new(),
        spirv_std_names: vec!["spirv_std".to_owned()],
        exporting_crates: names(&mut dependencies.iter().filter(|other| holds_shader_code(other))),
        ..CrateEnvironment::new(&dependency.crate_name, Some(root))
    };
    let sources = super::collect(&environment).ok()?;
    let is_known = |option: &Cfg| match option.name.as_str() {
        "feature" => !own.has_features(),
        name => {
            option.is_assumed() || matches!(name, "test" | "doc" | "doctest" | "docsrs" | "clippy")
        }
    };
    // Nothing would rebuild the shader after a change to a file that rustc has not read.
    let is_certain = sources.mentioned_cfgs.iter().all(is_known) && sources.unseen_files.is_empty();
    let is_set = |option: &&Cfg| option.is_assumed() && HOST.is_set(option);
    let cfg = sources.mentioned_cfgs.iter().filter(is_set).cloned().collect();
    is_certain.then(|| super::message_of(environment, cfg, sources, dependencies))
}

/// The dependencies in the first of `manifests`. One that is renamed there or in a workspace has no library.
fn dependencies_of(manifests: &[Manifest], folder: &Path) -> Vec<Dependency> {
    let is_renamed = |name: &str| {
        manifests
            .iter()
            .flat_map(Manifest::dependencies)
            .any(|(other, is_renamed)| is_renamed && other == name)
    };
    let mut names: Vec<_> =
        manifests.iter().take(1).flat_map(Manifest::dependencies).map(|(name, _)| name).collect();
    names.dedup();
    let dependency = |name: String| {
        let is_wanted = !KNOWN_CRATES.contains(&name.as_str()) && !is_renamed(&name);
        Dependency {
            library: is_wanted.then(|| only_library(folder, &name)).flatten(),
            crate_name: name.clone(),
            name,
        }
    };
    names.into_iter().map(dependency).collect()
}

/// A library in `folder` for the crate `name`, if all of them were built from one root file.
fn only_library(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "rmeta"));
    let builds = files.map(|file| Dependency::parse(&format!("{name}={}", file.display())));
    let mut builds: Vec<_> = builds.filter(|build| build.crate_name == name).collect();
    builds.dedup_by_key(|build| build.root_file());
    <[Dependency; 1]>::try_from(builds).ok().and_then(|[only]| only.library)
}
