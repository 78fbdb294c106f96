//! How rustc was asked to compile the crate that holds an entry point.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

/// The crate that is being compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrateEnvironment {
    /// The crate's name, with underscores.
    pub name: String,
    /// The crate's root file. Without one, only the entry's own text is known.
    pub root_file: Option<PathBuf>,
    /// The crate's edition.
    pub edition: Edition,
    /// The configuration options that are set, among them the [assumed](Cfg::is_assumed) ones.
    pub cfg: CfgSet,
    /// The names of the crate's dependencies, as its code spells them.
    pub extern_crates: Vec<String>,
    /// Those of `extern_crates` that are the `shader` crate: more than one if it was also renamed.
    pub shader_names: Vec<String>,
    /// Those of `extern_crates` that are `shader-spirv-std`.
    pub spirv_std_names: Vec<String>,
    /// Those of `extern_crates` that are known to call `export!`. An import of one may bring a trait into scope.
    pub exporting_crates: Vec<String>,
}

impl CrateEnvironment {
    /// A crate of the newest edition that depends on `shader` alone and sets no option.
    pub fn new(name: &str, root_file: Option<PathBuf>) -> Self {
        Self {
            name: name.to_owned(),
            root_file,
            edition: Edition::E2024,
            cfg: CfgSet::default(),
            extern_crates: vec!["shader".to_owned()],
            shader_names: vec!["shader".to_owned()],
            spirv_std_names: Vec::new(),
            exporting_crates: Vec::new(),
        }
    }

    /// Whether the crate was written for rust-gpu, so that its shaders see that compiler's target.
    pub fn is_ported(&self) -> bool {
        !self.spirv_std_names.is_empty()
    }
}

/// A Rust edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Rust 2015.
    E2015 = 2015,
    /// Rust 2018.
    E2018 = 2018,
    /// Rust 2021.
    E2021 = 2021,
    /// Rust 2024.
    E2024 = 2024,
}

impl Edition {
    /// The edition in force in `year`.
    pub fn from_year(year: u32) -> Self {
        match year {
            ..2018 => Self::E2015,
            2018..2021 => Self::E2018,
            2021..2024 => Self::E2021,
            2024.. => Self::E2024,
        }
    }

    /// The year that names this edition.
    pub fn year(self) -> u32 {
        self as u32
    }
}

/// One configuration option: `test`, or `feature = "std"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cfg {
    /// The option's name.
    pub name: String,
    /// The text after `=`, without quotes.
    pub value: Option<String>,
}

impl Cfg {
    /// The option `name`, or `name = "value"`.
    pub fn new(name: &str, value: Option<&str>) -> Self {
        Self { name: name.to_owned(), value: value.map(str::to_owned) }
    }

    /// Whether rust-gpu's target sets this option, if it is one that describes a processor.
    pub fn on_spirv_target(&self) -> Option<bool> {
        let value = match self.name.as_str() {
            "target_arch" => Some("spirv"),
            "target_pointer_width" => Some("32"),
            "target_feature" => None,
            _ => return None,
        };
        Some(value.is_some() && self.value.as_deref() == value)
    }

    /// Whether rustc sets this option by itself, so that its arguments do not show it.
    ///
    /// An answer about such an option is a guess, which belongs in [`Facts::assumed_cfgs`](super::Facts).
    pub fn is_assumed(&self) -> bool {
        self.name.starts_with("target_")
            || matches!(
                self.name.as_str(),
                "debug_assertions" | "unix" | "windows" | "panic" | "proc_macro"
            )
    }
}

impl fmt::Display for Cfg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(formatter, "{} = {value:?}", self.name),
            None => formatter.write_str(&self.name),
        }
    }
}

/// The configuration options that are set. All others are unset.
pub type CfgSet = BTreeSet<Cfg>;
