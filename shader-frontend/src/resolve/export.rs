//! Gathers what `export!` hands to other crates.

use proc_macro2::TokenStream;
use syn::parse::Parse;

use super::{CrateId, DefinitionId, Inclusion};
use crate::api::{Cfg, CrateEnvironment, ExportSources, Facts, SourceFile};
use crate::outline::attributes::{self, Attribute};
use crate::outline::scanner::{Scanner, TokenKind};
use crate::session::Session;
use crate::source::Snippet;

/// Reads the files of a library crate, and notes which `cfg` options their text asks about.
pub fn collect_export(environment: &CrateEnvironment) -> ExportSources {
    let session = Session::new(environment.clone());
    session.visit_crate(CrateId::LOCAL);
    let mut collector = Collector { session: &session, sources: ExportSources::default() };
    let modules = session.crate_of(CrateId::LOCAL).index.borrow().files.clone();
    for (source, scope) in modules {
        collector.add_file(&Snippet { range: 0..source.text.len(), source }, scope);
    }
    let Facts { unseen_files, variables, .. } = session.facts.take();
    let mut sources = ExportSources { unseen_files, variables, ..collector.sources };
    sources.mentioned_cfgs.sort();
    sources.mentioned_cfgs.dedup();
    sources
}

struct Collector<'a> {
    session: &'a Session,
    sources: ExportSources,
}

impl Collector<'_> {
    fn add_file(&mut self, text: &Snippet, scope: DefinitionId) {
        let Some(path) = text.source.file().map(|file| file.exported().to_owned()) else { return };
        if self.sources.files.iter().all(|known| known.path != path) {
            self.sources.files.push(SourceFile { path, text: text.text().to_owned() });
            self.search(text, scope);
        }
    }

    /// Looks for `cfg` and `include!` at any depth, since no body is parsed until a shader reaches it.
    fn search(&mut self, text: &Snippet, scope: DefinitionId) {
        let mut scanner = Scanner::new(&text.source.text, text.range.clone());
        let mut before: &[u8] = b"";
        loop {
            let token = scanner.take();
            match token.kind {
                TokenKind::End => return,
                TokenKind::Punctuation(b'!') => continue,
                TokenKind::Group(_) => self.add_group(before, &text.at(token.inside()), scope),
                _ => {}
            }
            before = scanner.bytes(token);
        }
    }

    fn add_group(&mut self, before: &[u8], inside: &Snippet, scope: DefinitionId) {
        match before {
            b"cfg" | b"cfg_attr" => {
                if let Some(predicate) = attributes::list(inside.text()).first() {
                    add_options(predicate, &mut self.sources.mentioned_cfgs);
                }
            }
            b"include" => {
                let included = inside.parse(TokenStream::parse).and_then(|(arguments, span)| {
                    self.session.included_text(&Inclusion {
                        scope,
                        position: None,
                        span,
                        arguments,
                    })
                });
                // A file that is missing here is reported if a shader reaches its `include!`.
                included.iter().for_each(|text| self.add_file(text, scope));
            }
            _ => {}
        }
        self.search(inside, scope);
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
