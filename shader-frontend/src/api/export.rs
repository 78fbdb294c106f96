//! The source of other crates, as `shader::export!()` hands it over.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Cfg, CfgSet, Edition};

/// The way from the root crate to another: a dependency's name, then one of its dependencies, and so on.
///
/// Each name is spelled as the crate before it spells it.
pub type CratePath = Vec<String>;

/// The other crates that have been asked for their source so far.
pub type Exports = BTreeMap<CratePath, ExportAnswer>;

/// What a crate said when it was asked for its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExportAnswer {
    /// The crate calls `shader::export!()`.
    Exported(Arc<Export>),
    /// The crate does not.
    NotExported,
}

/// A library crate whose code shaders may call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The crate's own name, with underscores.
    pub name: String,
    /// The same for two paths exactly when they lead to one crate, which must then be loaded once.
    pub identity: String,
    /// The crate's edition.
    pub edition: Edition,
    /// Which of the options that the files mention were set. Exact: none is assumed.
    pub cfg: CfgSet,
    /// The files of the module tree, the root first.
    pub files: Vec<SourceFile>,
    /// The names of the crate's dependencies, as its code spells them.
    pub extern_crates: Vec<String>,
    /// Those of `extern_crates` that are the `shader` crate.
    pub shader_names: Vec<String>,
    /// Those of `extern_crates` that are `shader-spirv-std`.
    pub spirv_std_names: Vec<String>,
    /// Those of `extern_crates` that are known to call `export!`.
    pub exporting_crates: Vec<String>,
}

/// One file of an exported crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The crate's name, then the path from the root file's folder, with `/` between the parts.
    pub path: String,
    /// The contents.
    pub text: String,
}

/// What `export!` gathers from disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportSources {
    /// The files of the module tree, the root first.
    pub files: Vec<SourceFile>,
    /// Every option that a `cfg`, `cfg_attr` or `cfg!` in those files asks about.
    pub mentioned_cfgs: Vec<Cfg>,
    /// Those of the files that rustc may not read: see [`Facts::unseen_files`](super::Facts).
    pub unseen_files: Vec<PathBuf>,
    /// The environment variables in the paths that it includes.
    pub variables: BTreeSet<String>,
}
