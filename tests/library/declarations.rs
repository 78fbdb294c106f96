//! Reads what a folder of rustfmt-formatted source declares, line by line.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// An `impl`, a trait, or the top level of a file.
#[derive(Debug, Default)]
pub struct Block {
    /// Up to the opening brace, on one line. It is empty for the top level.
    pub header: String,
    pub members: Vec<Member>,
    /// The names in `#[unsupported_members]` and under `#[unsupported]`.
    pub refused: Vec<String>,
}

/// A public function or constant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    pub name: String,
    /// For each parameter, whether it is `self` and whether it is a reference.
    pub parameters: Vec<(bool, bool)>,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a file, or of each file below a folder.
pub fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.expect("the folder is readable").path()))
            .collect(),
        Err(_) => vec![
            fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())),
        ],
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

pub fn blocks(source: &str) -> Vec<Block> {
    let mut blocks = vec![Block::default()];
    let (mut current, mut listed, mut is_refused) = (0, Vec::new(), false);
    let mut rest = source;
    while let Some((line, after)) = rest.split_once('\n') {
        let text = line.trim_start();
        if let Some(names) = rest.strip_prefix("#[unsupported_members") {
            listed.extend(bracketed(names, '(').0.into_iter().map(str::to_owned));
        } else if text.starts_with("#[unsupported ") {
            is_refused = true;
        } else if line.starts_with("impl") || line.starts_with("pub trait") {
            let header =
                Vec::from_iter(rest[..rest.find('{').unwrap_or(0)].split_whitespace()).join(" ");
            blocks.push(Block {
                header,
                members: Vec::new(),
                refused: std::mem::take(&mut listed),
            });
            current = if line.ends_with('}') { 0 } else { blocks.len() - 1 };
        } else if line == "}" {
            current = 0;
        } else if let Some(member) =
            member(rest.trim_start(), blocks[current].header.starts_with("pub trait"))
        {
            if std::mem::take(&mut is_refused) {
                blocks[current].refused.push(member.name)
            } else {
                blocks[current].members.push(member)
            }
        } else if std::mem::take(&mut is_refused) {
            blocks[current].refused.extend(words(text).last().map(str::to_owned));
        }
        rest = after;
    }
    blocks
}

/// The member that `text` starts with.
fn member(text: &str, in_trait: bool) -> Option<Member> {
    let text = text.strip_prefix("pub ").or(in_trait.then_some(text))?;
    let function =
        ["fn ", "const fn ", "unsafe fn "].iter().find_map(|keyword| text.strip_prefix(keyword));
    let name = words(function.or_else(|| text.strip_prefix("const "))?).next()?.to_owned();
    Some(Member {
        parameters: function.map_or(Vec::new(), |text| parameters(&text[name.len()..])),
        name,
    })
}

fn parameters(signature: &str) -> Vec<(bool, bool)> {
    let signature =
        signature[..signature.find(['{', '}']).unwrap_or(signature.len())].replace("->", "");
    let (_, after_generics) = bracketed(&signature, '<');
    let describe = |parameter: &&str| {
        let kind = parameter.split_once(": ").map_or(*parameter, |(_, kind)| kind);
        (parameter.ends_with("self"), kind.starts_with('&'))
    };
    bracketed(after_generics, '(').0.iter().map(describe).collect()
}

/// The items of the list that `text` starts with, if it starts with `opening`, and what follows.
pub fn bracketed(text: &str, opening: char) -> (Vec<&str>, &str) {
    if !text.starts_with(opening) {
        return (Vec::new(), text);
    }
    let (mut items, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from("<([".contains(letter)) - i32::from(">)]".contains(letter));
        if depth == 0 || (depth == 1 && letter == ',') {
            items.extend(Some(text[start..at].trim()).filter(|item| !item.is_empty()));
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    (items, &text[start..])
}

/// The names of the public members that these files or folders of the library define.
pub fn library_names(paths: &[&str]) -> BTreeSet<String> {
    let members = library_blocks(paths).into_iter().flat_map(|block| block.members);
    members.map(|member| member.name).collect()
}

pub fn library_blocks(paths: &[&str]) -> Vec<Block> {
    let library = repository("shader-frontend/library");
    paths
        .iter()
        .flat_map(|path| sources(&library.join(path)))
        .flat_map(|source| blocks(&source))
        .collect()
}
