//! Packages as a user would write them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use crate::cost::Cost;
use crate::{ROOT, Result};

/// The folder of all packages, and of the `target` that they share.
pub const WORKSPACE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/build_time");

/// A module at a crate's root.
pub struct Module {
    pub name: String,
    pub text: String,
}

impl Module {
    /// A module in one of this repository's folders.
    pub fn read(folder: &str, name: &str) -> Result<Self> {
        let text = fs::read_to_string(format!("{ROOT}/{folder}/{name}.rs"))?;
        Ok(Self { name: name.to_owned(), text })
    }

    fn without_attributes(&self) -> Self {
        let mut parts = self.text.split("#[shader(");
        let first = parts.next();
        let text = first.into_iter().chain(parts.filter_map(|part| Some(part.split_once(")]")?.1)));
        Self { name: self.name.clone(), text: text.collect() }
    }
}

/// A library, with the versions of this repository's lock file.
pub struct Package {
    folder: PathBuf,
}

impl Package {
    /// Writes a package that depends on `shader` alone.
    pub fn create(name: &str, modules: &[Module]) -> Result<Self> {
        Self::with_features(name, modules, &[])
    }

    /// Writes a package that depends on `shader` alone, with further features.
    pub fn with_features(name: &str, modules: &[Module], features: &[&str]) -> Result<Self> {
        let shader = format!("shader = {{ path = {ROOT:?}, features = {features:?} }}");
        Self::with_dependencies(name, modules, &format!("[dependencies]\n{shader}\n"))
    }

    /// Writes a package whose manifest ends in `tables`.
    pub fn with_dependencies(name: &str, modules: &[Module], tables: &str) -> Result<Self> {
        let package = Self { folder: Path::new(WORKSPACE).join(name) };
        fs::create_dir_all(package.folder.join("src"))?;
        let manifest =
            format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n\n{tables}");
        package.write("Cargo.toml", &manifest)?;
        fs::copy(format!("{ROOT}/Cargo.lock"), package.folder.join("Cargo.lock"))?;
        let mut root = String::new();
        for Module { name, text } in modules {
            root += &format!("pub mod {name};\n");
            package.write(&format!("src/{name}.rs"), text)?;
        }
        package.write("src/lib.rs", &root)?;
        Ok(package)
    }

    /// Writes one of its files.
    pub fn write(&self, path: &str, text: &str) -> io::Result<()> {
        fs::write(self.folder.join(path), text)
    }

    /// A Cargo command in this package.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([subcommand, "--quiet", "--offline"]).current_dir(&self.folder);
        cargo.env("CARGO_TARGET_DIR", Path::new(WORKSPACE).join("target"));
        // The figures are for the default profile.
        cargo.env_remove("CARGO_PROFILE_DEV_DEBUG").env_remove("CARGO_INCREMENTAL");
        cargo
    }

    /// `cargo check` after the kind of edit that leaves the rest of rustc's incremental state in place.
    pub fn check_edited(&self) -> Result<Cost> {
        let root = self.folder.join("src/lib.rs");
        fs::write(&root, fs::read_to_string(&root)? + "// An edit.\n")?;
        Cost::of(&mut self.cargo("check"))
    }

    /// `cargo check` with the dependencies built, and no incremental state.
    pub fn check_afresh(&self) -> Result<Cost> {
        remove_folder(&Path::new(WORKSPACE).join("target/debug/incremental"))?;
        self.check_edited()
    }
}

/// The same source without and with its `#[shader]` attributes.
pub struct Pair {
    pub plain: Package,
    pub with: Package,
    pub lines: usize,
}

impl Pair {
    /// Writes both packages.
    pub fn create(name: &str, modules: &[Module]) -> Result<Self> {
        let plain: Vec<_> = modules.iter().map(Module::without_attributes).collect();
        Ok(Self {
            plain: Package::create(&format!("{name}_plain"), &plain)?,
            with: Package::create(name, modules)?,
            lines: modules.iter().map(|module| module.text.lines().count()).sum(),
        })
    }
}

/// Removes a folder, if it is there.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
