//! Gathers what `export!` hands to other crates.

use std::path::{Path, PathBuf};

use super::CrateId;
use super::files::portable;
use crate::api::{Cfg, CrateEnvironment, ExportSources, SourceFile};
use crate::outline::attributes::{self, Attribute};
use crate::outline::scanner::{Scanner, TokenKind};
use crate::session::Session;
use crate::source::SourceKind;

/// Reads the module tree of a library crate, and notes which `cfg` options its text asks about.
pub fn collect_export(environment: &CrateEnvironment) -> ExportSources {
    let session = Session::new(environment.clone());
    session.visit_crate(CrateId::LOCAL);
    let folder = environment
        .root_file
        .as_deref()
        .and_then(Path::parent)
        .map_or_else(PathBuf::new, Path::to_owned);
    let mut sources = ExportSources::default();
    for (source, _) in &session.crate_of(CrateId::LOCAL).index.borrow().files {
        if let SourceKind::File(path) = &source.kind {
            let path = portable(
                &Path::new(&environment.name).join(path.strip_prefix(&folder).unwrap_or(path)),
            );
            sources.files.push(SourceFile { path, text: source.text.to_string() });
            find_predicates(&source.text, &mut sources.mentioned_cfgs);
        }
    }
    sources.mentioned_cfgs.sort();
    sources.mentioned_cfgs.dedup();
    sources
}

fn find_predicates(text: &str, options: &mut Vec<Cfg>) {
    let mut scanner = Scanner::new(text, 0..text.len());
    let mut follows_cfg = false;
    loop {
        let token = scanner.take();
        match token.kind {
            TokenKind::End => return,
            TokenKind::Punctuation(b'!') => continue,
            TokenKind::Group(_) => {
                let inside = &text[token.inside()];
                if follows_cfg && let Some(predicate) = attributes::list(inside).first() {
                    add_options(predicate, options);
                }
                find_predicates(inside, options);
            }
            _ => {}
        }
        follows_cfg = matches!(scanner.bytes(token), b"cfg" | b"cfg_attr");
    }
}

fn add_options(predicate: &str, options: &mut Vec<Cfg>) {
    let Attribute { path, arguments } = attributes::split(predicate);
    match path.as_str() {
        "all" | "any" | "not" => {
            attributes::list(&arguments).into_iter().for_each(|part| add_options(part, options))
        }
        name if syn::parse_str::<syn::Ident>(name).is_ok() => {
            options.push(Cfg::new(name, attributes::string_value(&arguments).as_deref()));
        }
        _ => {}
    }
}
