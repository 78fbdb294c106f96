//! Skims the built-in library once, so that no compiler process has to.

#![allow(dead_code, reason = "this uses a part of the modules that it shares with the crate")]

#[path = "library/files.rs"]
mod library;
#[path = "src/outline/scanner.rs"]
mod scanner;
#[path = "src/outline/skimmer.rs"]
mod skimmer;

use std::path::PathBuf;

use skimmer::{ItemKind, skim};

fn main() -> std::io::Result<()> {
    // The library is compiled into this script, so a change to it rebuilds and reruns this.
    println!("cargo::rerun-if-changed=build.rs");
    let files: Vec<_> = library::FILES.iter().map(|(_, text)| outlines(text)).collect();
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(folder.join("library_outlines.rs"), format!("&[{}]", files.join(",\n")))
}

/// The items of a file and of each module, `impl` and trait in it, as a Rust expression.
fn outlines(text: &str) -> String {
    let (mut lists, mut pending) = (Vec::new(), Vec::new());
    pending.push(0..text.len());
    while let Some(range) = pending.pop() {
        let items = skim(text, range.clone());
        let containers = items.iter().filter(|item| {
            matches!(item.kind, ItemKind::Module | ItemKind::Impl | ItemKind::Trait)
        });
        pending.extend(containers.filter_map(|item| item.body.clone()));
        lists.push(format!("({}, &{items:?})", range.start));
    }
    format!("&[{}]", lists.join(",\n"))
}
