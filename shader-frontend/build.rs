//! Skims the built-in library and lists its names once, so that no compiler process has to.

#![allow(dead_code, reason = "this uses a part of the modules that it shares with the crate")]

#[path = "src/outline/directory.rs"]
mod directory;
#[path = "library/files.rs"]
mod library;
#[path = "src/outline/scanner.rs"]
mod scanner;
#[path = "src/outline/skimmer.rs"]
mod skimmer;

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use directory::{Address, BUCKET_COUNT, Listing, PORTED_MODULE, Relation, path_digest};
use skimmer::{Item, ItemKind, digest, skim};

fn main() -> std::io::Result<()> {
    // The library is compiled into this script, so a change to it rebuilds and reruns this.
    println!("cargo::rerun-if-changed=build.rs");
    let files: Vec<_> = library::FILES.iter().map(|(_, text)| outlines(text)).collect();
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("library_outlines.rs"), format!("&[{}]", files.join(",\n")))?;
    let paths: Vec<_> = library::FILES.iter().map(|(path, _)| module_digest(path)).collect();
    fs::write(folder.join("library_paths.rs"), format!("&{paths:?}"))?;

    let mut directory = Directory { modules: Vec::new(), buckets: vec![Vec::new(); BUCKET_COUNT] };
    let root = file("lib.rs").expect("the library has a root");
    directory.add_module("", root, 0..root.len());
    let buckets: Vec<_> = directory.buckets.iter().map(|bucket| format!("&{bucket:?}")).collect();
    fs::write(folder.join("library_modules.rs"), format!("&{:?}", directory.modules))?;
    fs::write(folder.join("library_directory.rs"), format!("[{}]", buckets.join(",\n")))
}

/// The [`path_digest`] of the module in a file.
fn module_digest(path: &str) -> u64 {
    let names =
        path.trim_end_matches(".rs").split('/').filter(|name| !["lib", "mod"].contains(name));
    names.fold(0, |parent, name| path_digest(parent, digest(name.as_bytes())))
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

/// The names of the library.
struct Directory {
    /// The address of each module after the root.
    modules: Vec<Address>,
    buckets: Vec<Vec<Listing>>,
}

impl Directory {
    /// Lists the newest module, whose items are `range` of `text` and whose files are in `folder`.
    fn add_module(&mut self, folder: &str, text: &str, range: Range<usize>) {
        let (module, items) = (self.modules.len() as u16, skim(text, range));
        let address = |position: usize| Address { module, position: position as u16 };
        for (position, item) in items.iter().enumerate() {
            for listing in listings(text, item, address(position)) {
                self.buckets[listing.digest as usize % BUCKET_COUNT].push(listing);
            }
        }
        // Where two modules offer a name, the one that is declared later comes first.
        for (position, item) in items.iter().enumerate().rev() {
            let name = &text[item.name.clone()];
            if item.kind != ItemKind::Module || name == PORTED_MODULE {
                continue;
            }
            self.modules.push(address(position));
            let path = format!("{folder}{name}");
            let (text, range) = item.body.clone().map(|body| (text, body)).unwrap_or_else(|| {
                let text = file(&format!("{path}.rs")).or_else(|| file(&format!("{path}/mod.rs")));
                let text = text.unwrap_or_else(|| panic!("`files.rs` lacks the module `{path}`"));
                (text, 0..text.len())
            });
            self.add_module(&format!("{path}/"), text, range);
        }
    }
}

fn file(path: &str) -> Option<&'static str> {
    library::FILES.iter().find(|(known, _)| *known == path).map(|(_, text)| *text)
}

/// The lines for an item and its members.
fn listings(text: &str, item: &Item, address: Address) -> Vec<Listing> {
    let mut listings = Vec::new();
    let mut add = |relation, name: &str, member| {
        listings.push(Listing { digest: digest(name.as_bytes()), relation, address, member })
    };
    if !item.visibility.is_empty() && !item.name.is_empty() {
        add(Relation::Public, &text[item.name.clone()], None);
    }
    if let Some(name) = &item.trait_name {
        add(Relation::Implements, &text[name.clone()], None);
    } else if matches!(item.kind, ItemKind::Impl | ItemKind::Trait) {
        for (position, member) in (0..).zip(skim(text, item.body.clone().unwrap_or_default())) {
            add(Relation::Member, &text[member.name], Some(position));
        }
        if let Some((_, list)) = text[item.attributes.clone()].split_once("unsupported_members") {
            words(list).for_each(|word| add(Relation::Lacks, word, None));
        }
    } else if item.kind == ItemKind::Use {
        let header = &text[item.header.clone()];
        let pairs = words(header).zip(words(header).skip(1));
        pairs
            .filter(|(word, _)| *word == "as")
            .for_each(|(_, name)| add(Relation::Renames, name, None));
    }
    listings
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}
