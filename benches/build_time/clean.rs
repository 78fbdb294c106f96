//! A new user's first `cargo build`, beside that of the other projects' crates in it.

use std::collections::BTreeSet;
use std::path::Path;

use crate::cost::Cost;
use crate::package::{Module, Package, WORKSPACE, remove_folder};
use crate::{Result, print_heading};

/// Builds each from nothing, once each.
pub fn compare() -> Result {
    let modules = [Module::read("benches/build_time/twins", "lighting")?];
    let user = Package::create("clean", &modules)?;
    let with_tools = Package::with_features("clean_tools", &modules, &["validate", "optimize"])?;
    // Cargo builds the dependencies of a build script as it does those of a macro.
    let tables = format!(
        "[dependencies]\n{}\n[build-dependencies]\n{}",
        dependencies(&user, "--edges=normal,no-proc-macro")?,
        dependencies(&user, "--package=shader-macros")?,
    );
    let others = Package::with_dependencies("dependencies", &[], &tables)?;
    others.write("build.rs", "fn main() {}\n")?;
    let (alone, whole, with_tools) = (build(&others)?, build(&user)?, build(&with_tools)?);
    print_heading(&[
        "Dependencies alone",
        "With `shader` and one entry point",
        "Ratio",
        "Ratio of CPU time",
        "With `validate` and `optimize`",
    ]);
    println!(
        "| {alone} | {whole} | {:.2} | {:.2} | {with_tools} |",
        whole.wall / alone.wall,
        whole.cpu / alone.cpu
    );
    Ok(())
}

fn build(package: &Package) -> Result<Cost> {
    let target = Path::new(WORKSPACE).join("clean_target");
    remove_folder(&target)?;
    let mut cargo = package.cargo("build");
    // Cargo builds a dependency from a path incrementally, but not one from a registry.
    Cost::of(cargo.arg("--timings").env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0"))
}

/// A manifest's line for each package from a registry in a part of the tree, with the features that it has there.
fn dependencies(package: &Package, part: &str) -> Result<String> {
    let mut cargo = package.cargo("tree");
    let tree = cargo.args([part, "--prefix=none", "--no-dedupe", "--format={p} {f}"]).output()?;
    let tree = String::from_utf8(tree.stdout)?;
    let line = |line: &str| {
        // A macro, which comes with the crate that uses it, and a package from a path have more words.
        let [name, version, features] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let version = version.trim_start_matches('v').split('+').next()?;
        let features: Vec<_> = features.split_terminator(',').collect();
        Some(format!(
            "{name} = {{ version = \"{version}\", default-features = false, features = {features:?} }}\n"
        ))
    };
    let lines: BTreeSet<_> = tree.lines().filter_map(line).collect();
    if lines.is_empty() {
        Err(format!("{cargo:?} failed").into())
    } else {
        Ok(lines.into_iter().collect())
    }
}
