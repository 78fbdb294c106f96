//! Finds the crates that the options select, and has Cargo compile them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use pico_args::Arguments;
use serde_json::Value;

use crate::Result;
use crate::report::{self, Entry};

/// The options that choose what is compiled, and how.
pub struct Selection {
    packages: Vec<String>,
    is_whole_workspace: bool,
    /// The targets that were named.
    targets: Vec<Target>,
    is_release: bool,
    /// What every call of Cargo is given.
    general: Vec<OsString>,
    /// What only those that compile are given.
    for_builds: Vec<OsString>,
}

/// A crate of a package.
#[derive(Clone, PartialEq)]
enum Target {
    Library,
    /// A `bin`, an `example` or a `test`, and its name.
    Named(&'static str, String),
}

/// The selected crates.
pub struct Workspace {
    /// Where Cargo builds.
    pub target_folder: PathBuf,
    /// Each with the name of its package.
    crates: Vec<(String, Target)>,
    selection: Selection,
}

const KINDS: [(&str, &str); 3] = [("bin", "--bin"), ("example", "--example"), ("test", "--test")];

impl Selection {
    /// Takes its options out of the command line.
    pub fn parse(arguments: &mut Arguments) -> Result<Self> {
        let mut targets = Vec::from_iter(arguments.contains("--lib").then_some(Target::Library));
        for (kind, option) in KINDS {
            let names: Vec<String> = arguments.values_from_str(option)?;
            targets.extend(names.into_iter().map(|name| Target::Named(kind, name)));
        }
        Ok(Self {
            packages: arguments.values_from_str(["-p", "--package"])?,
            is_whole_workspace: arguments.contains("--workspace"),
            targets,
            is_release: arguments.contains("--release"),
            general: take(arguments, &["--locked", "--offline"], &["--manifest-path"])?,
            for_builds: take(
                arguments,
                &["--all-features", "--no-default-features"],
                &["-F", "--features", "--target"],
            )?,
        })
    }

    fn cargo(&self, command: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.arg(command).args(&self.general).stderr(Stdio::inherit());
        cargo
    }

    /// Asks Cargo what there is.
    pub fn workspace(self) -> Result<Workspace> {
        let printed = finish(self.cargo("metadata").args(["--no-deps", "--format-version", "1"]))?;
        let metadata: Value = serde_json::from_slice(&printed)?;
        let packages = list(&metadata["packages"]);
        if let Some(name) = self
            .packages
            .iter()
            .find(|name| packages.iter().all(|package| package["name"] != **name))
        {
            return Err(format!("the workspace has no package `{name}`").into());
        }
        let is_selected = |package: &&Value| match &self.packages[..] {
            [] => {
                self.is_whole_workspace
                    || list(&metadata["workspace_default_members"]).contains(&package["id"])
            }
            names => names.iter().any(|name| package["name"] == *name),
        };
        let mut crates = Vec::new();
        for package in packages.iter().filter(is_selected) {
            let targets =
                list(&package["targets"]).iter().filter_map(|target| self.selected(target));
            crates.extend(targets.map(|target| (text(&package["name"]), target)));
        }
        match self.targets.iter().find(|named| crates.iter().all(|(_, found)| found != *named)) {
            Some(Target::Library) => Err("the package has no library".into()),
            Some(Target::Named(kind, name)) => {
                Err(format!("the package has no {kind} `{name}`").into())
            }
            None => Ok(Workspace {
                target_folder: text(&metadata["target_directory"]).into(),
                crates,
                selection: self,
            }),
        }
    }

    /// The target that Cargo describes, if it is to be compiled.
    fn selected(&self, description: &Value) -> Option<Target> {
        let kind = text(&description["kind"][0]);
        let target = match KINDS.iter().find(|(known, _)| *known == kind) {
            Some((kind, _)) => Target::Named(kind, text(&description["name"])),
            None if kind.ends_with("lib") => Target::Library,
            None => return None,
        };
        let is_default = matches!(target, Target::Library | Target::Named("bin", _))
            && list(&description["required-features"]).is_empty();
        (self.targets.contains(&target) || self.targets.is_empty() && is_default).then_some(target)
    }
}

impl Workspace {
    /// Compiles each crate, and gives the entry points of all.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (package, target) in &self.crates {
            let choice = match target {
                Target::Library => "--lib".to_owned(),
                Target::Named(kind, name) => format!("--{kind}={name}"),
            };
            let folder =
                self.target_folder.join("shader-reports").join(format!("{package}{choice}"));
            report::prepare(&folder)?;
            let mut cargo = self.selection.cargo("rustc");
            cargo.args(["--package", package, &choice]).args(&self.selection.for_builds);
            // Cargo can stop short of code generation only in its default profile.
            cargo.arg(if self.selection.is_release { "--release" } else { "--profile=check" });
            finish(cargo.args(["--", "--cfg", report::OPTION]).env(report::VARIABLE, &folder))?;
            entries.extend(report::read(&folder)?);
        }
        Ok(entries)
    }
}

/// Takes these flags, and these options with their values, to hand them on.
fn take(
    arguments: &mut Arguments,
    flags: &[&'static str],
    options: &[&'static str],
) -> Result<Vec<OsString>> {
    let mut taken: Vec<_> =
        flags.iter().filter(|&&flag| arguments.contains(flag)).map(OsString::from).collect();
    for &option in options {
        let values: Vec<OsString> = arguments.values_from_str(option)?;
        taken.extend(values.into_iter().flat_map(|value| [option.into(), value]));
    }
    Ok(taken)
}

/// Runs Cargo, which prints its own errors, and gives its output.
fn finish(cargo: &mut Command) -> Result<Vec<u8>> {
    let output = cargo.output().map_err(|error| format!("cannot run Cargo: {error}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err("Cargo failed, for the reason above".into())
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
