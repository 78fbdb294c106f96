//! What a running program needs in order to compile an entry point again. Only the feature `hot-reload` makes these.

/// How one entry point was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The names of the modules and other items around its function, outermost first, and then its own.
    pub path: &'static [&'static str],
    /// Whether the whole build was in `debug` mode.
    pub is_debug_build: bool,
    /// The digest of its words, as the front end wrote them.
    pub digest: u64,
    /// The digests of the types that it shares with the host, each after the words for it in a message.
    pub shared_types: &'static [(&'static str, u64)],
    /// Its crate.
    pub home: CrateRecipe,
    /// The crates that were asked for their source.
    pub libraries: &'static [LibraryRecipe],
}

/// A crate that exports its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryRecipe {
    /// The names of the dependencies that lead to it.
    pub way: &'static [&'static str],
    /// The same for two ways exactly when they lead to one crate.
    pub identity: &'static str,
    /// How it was built.
    pub built: CrateRecipe,
}

/// How rustc was asked to compile a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrateRecipe {
    /// Its name, with underscores.
    pub name: &'static str,
    /// The folder in which rustc ran.
    pub folder: &'static str,
    /// Its root file, absolute or from that folder.
    pub root_file: &'static str,
    /// The year of its edition.
    pub edition: u32,
    /// Each configuration option that was set, with its value.
    pub cfg: &'static [(&'static str, Option<&'static str>)],
    /// The environment variables in the paths that it includes, with their values.
    pub variables: &'static [(&'static str, &'static str)],
    /// The names of its dependencies.
    pub extern_crates: &'static [&'static str],
    /// Those that are the `shader` crate.
    pub shader_names: &'static [&'static str],
    /// Those that are `shader-spirv-std`.
    pub spirv_std_names: &'static [&'static str],
    /// Those that export their source.
    pub exporting_crates: &'static [&'static str],
}
