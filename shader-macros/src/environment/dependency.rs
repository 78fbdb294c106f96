//! A dependency, and what the files beside its library tell about it.

use std::path::{Path, PathBuf};

/// A variable that `export!` reads only so that rustc notes it in the crate's list of inputs.
pub const EXPORT_TRACE: &str = "SHADER_EXPORTS_SOURCE";

/// One `--extern`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The name that the depending crate uses.
    pub name: String,
    /// The name that the dependency gives itself.
    pub crate_name: String,
    /// The compiled library, if it is a dependency of the crate being built.
    pub library: Option<PathBuf>,
}

impl Dependency {
    /// Reads `options:name=folder/libcrate_name-hash.rlib`, of which only `name` must be there.
    pub fn parse(text: &str) -> Self {
        let (name, path) = text.split_once('=').unwrap_or((text, ""));
        let name = name.rsplit(':').next().unwrap_or(name);
        let stem = library_stem(Path::new(path));
        let crate_name = stem.and_then(|stem| stem.split('-').next()).unwrap_or(name);
        Self {
            name: name.to_owned(),
            crate_name: crate_name.to_owned(),
            library: stem.map(|_| path.into()),
        }
    }

    /// The names under which `shader-spirv-std` is among `dependencies`.
    pub fn spirv_std_names(dependencies: &[Self]) -> Vec<String> {
        let found =
            dependencies.iter().filter(|dependency| dependency.crate_name == "shader_spirv_std");
        found.map(|dependency| dependency.name.clone()).collect()
    }

    /// Whether it is known to call `export!`. Asking the crate itself is surer, but takes a round of expansion.
    pub fn exports(&self) -> bool {
        let inputs = self.inputs();
        inputs
            .lines()
            .rev()
            .take_while(|line| !line.ends_with(':'))
            .any(|line| line.contains(EXPORT_TRACE))
    }

    /// Its root file, as a canonical path.
    pub fn root_file(&self) -> Option<PathBuf> {
        self.sources().into_iter().next()?.canonicalize().ok()
    }

    /// Whether it reads environment variables as it is built, which `env!` does.
    pub fn reads_variables(&self) -> bool {
        self.inputs().contains("# env-dep:")
    }

    /// Whether `file`, a canonical path, is one of its sources.
    pub fn has_source(&self, file: &Path) -> bool {
        self.sources().iter().any(|source| {
            source.file_name() == file.file_name()
                && source.canonicalize().is_ok_and(|source| source == file)
        })
    }

    /// Its files, the root first.
    fn sources(&self) -> Vec<PathBuf> {
        let inputs = self.inputs();
        let sources = inputs.lines().filter_map(|line| line.strip_suffix(':'));
        sources.map(|source| source.replace("\\ ", " ").into()).collect()
    }

    /// The makefile that Cargo has rustc write beside each library: its files, then the variables that it read.
    fn inputs(&self) -> String {
        let read = |library: &PathBuf| {
            std::fs::read_to_string(
                library.with_file_name(library_stem(library)?).with_extension("d"),
            )
            .ok()
        };
        self.library.as_ref().and_then(read).unwrap_or_default()
    }
}

fn library_stem(library: &Path) -> Option<&str> {
    library.file_stem()?.to_str()?.strip_prefix("lib")
}
