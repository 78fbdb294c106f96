//! Small programs, cut from the repository's tests and examples.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Item, Stmt};

use super::test_macros::entries_of;
use super::token::{Kind, Token, flatten};
use crate::Result;

const FOLDERS: [&str; 3] = ["tests", "examples", "benches"];

/// The files whose items the others in their folder import.
const SHARED_FILES: [&str; 2] = ["tests/resources/common.rs", "tests/library/tables/imports.rs"];

/// A longer program takes longer to compile, and each of its tokens is mutated less often.
const MAXIMUM_TOKENS: usize = 1200;

/// An entry point, and the items that it may need.
#[derive(Clone)]
pub struct Program {
    /// The rest of the crate.
    pub items: Vec<Token>,
    /// The entry point.
    pub entry: Vec<Token>,
}

/// The programs of each file that has any.
pub fn read() -> Result<Vec<Vec<Program>>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");

    let mut files = Vec::new();
    for folder in FOLDERS {
        list_sources(&root.join(folder), &mut files)?;
    }
    files.sort();
    let mut corpus = Vec::new();
    for file in files {
        let mut shared = SHARED_FILES.iter().map(|shared| root.join(shared));
        let shared = shared.find(|shared| shared.parent() == file.parent());
        let shared = shared.map_or(Ok(Vec::new()), |shared| items_in(&shared))?;
        let mut programs = Vec::new();
        // Some files are meant not to parse, or to be included as an expression.
        find_programs(&items_in(&file).unwrap_or_default(), &candidates(&shared), &mut programs);
        programs.retain(|program| program.items.len() + program.entry.len() <= MAXIMUM_TOKENS);
        corpus.extend(Some(programs).filter(|programs| !programs.is_empty()));
    }
    Ok(corpus)
}

fn list_sources(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() && entry.file_name() != "target" {
            list_sources(&entry.path(), files)?;
        } else if entry.path().extension().is_some_and(|extension| extension == "rs") {
            files.push(entry.path());
        }
    }
    Ok(())
}

fn items_in(file: &Path) -> Result<Vec<Item>> {
    Ok(syn::parse_file(&fs::read_to_string(file)?).map_err(|error| error.to_string())?.items)
}

/// An item, and the names that make a program need it. Without any, each program does.
#[derive(Clone)]
struct Candidate {
    names: Vec<String>,
    tokens: Vec<Token>,
}

fn candidates(items: &[Item]) -> Vec<Candidate> {
    let capitalized = |tokens: TokenStream| {
        let names = flatten(tokens).into_iter().filter(|token| token.kind == Kind::UpperName);
        names.map(|token| token.text).collect()
    };
    let candidate = |item: &Item| {
        let tokens = flatten(item.to_token_stream());
        let names = match item {
            Item::Fn(function) if is_entry(function) => return None,
            Item::Use(_) if tokens.iter().any(|token| token.text == "super") => return None,
            Item::Use(import) if tokens.iter().all(|token| !token.text.contains('*')) => {
                let words = flatten(import.tree.to_token_stream()).into_iter().skip(1);
                words
                    .filter(|word| {
                        matches!(word.kind, Kind::UpperName | Kind::LowerName | Kind::Primitive)
                    })
                    .map(|word| word.text)
                    .collect()
            }
            Item::Macro(call) if call.mac.path.is_ident("compare") => return None,
            Item::Impl(block) => capitalized(block.self_ty.to_token_stream()),
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => vec![ident.to_string()],
            _ => Vec::new(),
        };
        Some(Candidate { names, tokens })
    };
    items.iter().filter_map(candidate).collect()
}

fn is_entry(function: &syn::ItemFn) -> bool {
    function.attrs.iter().any(|attribute| {
        let text = attribute.meta.to_token_stream().to_string();
        text.starts_with("shader") && !text.contains("needs_capability")
    })
}

/// Looks among `items`, and inside their modules and functions. `outer` is what is in scope around them.
fn find_programs(items: &[Item], outer: &[Candidate], programs: &mut Vec<Program>) {
    let scope = [candidates(items), outer.to_vec()].concat();
    for item in items {
        let entries = match item {
            Item::Fn(function) if is_entry(function) => vec![function.to_token_stream()],
            Item::Macro(call) => entries_of(&call.mac),
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                find_programs(inner, outer, programs);
                continue;
            }
            Item::Fn(function) => {
                let inner: Vec<_> = function.block.stmts.iter().filter_map(as_item).collect();
                find_programs(&inner, &scope, programs);
                continue;
            }
            _ => continue,
        };
        programs.extend(entries.into_iter().map(|entry| cut(flatten(entry), &scope)));
    }
}

/// An item of a block, or a macro call that stands for an entry point.
fn as_item(statement: &Stmt) -> Option<Item> {
    match statement {
        Stmt::Item(item) => Some(item.clone()),
        Stmt::Macro(call) if !entries_of(&call.mac).is_empty() => {
            syn::parse2(call.to_token_stream()).ok()
        }
        _ => None,
    }
}

/// The program of `entry` and of the items that it mentions, directly or not.
fn cut(entry: Vec<Token>, scope: &[Candidate]) -> Program {
    let mut mentioned: HashSet<&str> = entry.iter().map(|token| token.text.as_str()).collect();
    let mut is_kept = vec![false; scope.len()];
    while let Some(index) = (0..scope.len()).find(|&index| {
        let names = &scope[index].names;
        !is_kept[index]
            && (names.is_empty() || names.iter().any(|name| mentioned.contains(&**name)))
    }) {
        is_kept[index] = true;
        mentioned.extend(scope[index].tokens.iter().map(|token| token.text.as_str()));
    }
    let kept = scope.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept);
    Program { items: kept.flat_map(|(item, _)| item.tokens.clone()).collect(), entry }
}
