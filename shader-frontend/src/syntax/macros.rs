//! Expands the macro calls inside bodies and types: the user's `macro_rules!` and the standard ones.

use syn::parse::{Parse, ParseStream, Parser};

use super::locals::Rib;
use super::pattern::Bindings;
use super::statement::Statements;
use super::{Arm, Converter, ExpressionId, ExpressionKind, PatternId, PatternKind, TypeSyntax};
use crate::error::{Error, Result, Via};
use crate::image_macro;
use crate::limits;
use crate::printf_macro;
use crate::resolve::{DefinitionId, Inclusion};
use crate::session::Session;
use crate::source::{Snippet, SourceKind, Span};
use crate::symbol::Symbol;

/// What a macro call names.
enum Callee {
    Rules(DefinitionId),
    /// Not one of the user's; its last name.
    Foreign(Symbol),
}

impl Converter<'_> {
    /// Converts a macro call that stands for an expression.
    pub(super) fn expression_macro(&mut self, call: &syn::Macro) -> Result<ExpressionId> {
        let (callee, span) = self.callee(call)?;
        match callee {
            Callee::Foreign(name) => self.standard_macro(name, call, span),
            Callee::Rules(rules) => {
                self.expand(rules, call, &span, syn::Block::parse_within, |this, written| {
                    if let [syn::Stmt::Expr(only, None)] = written.as_slice() {
                        return this.expression(only);
                    }
                    let mut statements = Statements::default();
                    this.scoped(|this| this.statements(&written, None, &mut statements))?;
                    Ok(this.add(statements.finish(), span.clone()))
                })
            }
        }
    }

    /// Converts a macro call that stands for statements.
    pub(super) fn statement_macro(
        &mut self,
        call: &syn::Macro,
        into: &mut Statements,
    ) -> Result<()> {
        let (callee, span) = self.callee(call)?;
        match callee {
            Callee::Foreign(name) if name.as_str() == "ray_query" => {
                self.ray_query(call, &span, into)
            }
            Callee::Foreign(name) => {
                self.standard_macro(name, call, span).map(|expression| into.push(expression))
            }
            Callee::Rules(rules) => {
                self.expand(rules, call, &span, syn::Block::parse_within, |this, written| {
                    this.statements(&written, None, into)
                })
            }
        }
    }

    /// Converts `ray_query!(let mut name)` or `ray_query!(let name)`.
    fn ray_query(&mut self, call: &syn::Macro, span: &Span, into: &mut Statements) -> Result<()> {
        let declaration = |input: ParseStream| {
            input.parse::<syn::Token![let]>()?;
            let borrow =
                if input.parse::<Option<syn::Token![mut]>>()?.is_some() { "" } else { "&*" };
            let name = input.parse::<syn::Ident>()?;
            Ok(format!(
                "let {name} = {borrow}__library::shader::ray_tracing::RayQuery::__declare();"
            ))
        };
        let text =
            declaration.parse2(call.tokens.clone()).map_err(|error| span.syntax_error(error))?;
        let kind = SourceKind::written_by_compiler(span);
        self.convert_expansion(
            &Snippet::whole(text, kind),
            span,
            syn::Block::parse_within,
            |this, written| this.statements(&written, None, into),
        )
    }

    /// Converts a macro call that stands for a pattern.
    pub(super) fn pattern_macro(
        &mut self,
        call: &syn::Macro,
        bindings: &mut Bindings,
    ) -> Result<PatternId> {
        match self.callee(call)? {
            (Callee::Foreign(name), span) => Err(foreign_macro(name, &span)),
            (Callee::Rules(rules), span) => {
                let parser = syn::Pat::parse_multi_with_leading_vert;
                self.expand(rules, call, &span, parser, |this, written| {
                    this.pattern(&written, bindings)
                })
            }
        }
    }

    /// Converts a macro call that stands for a type.
    pub(super) fn type_macro(&mut self, call: &syn::Macro) -> Result<TypeSyntax> {
        let convert = |this: &mut Self, written| this.type_syntax(&written);
        match self.callee(call)? {
            (Callee::Rules(rules), span) => {
                self.expand(rules, call, &span, syn::Type::parse, convert)
            }
            (Callee::Foreign(name), span) if name.as_str() == "Image" => {
                let text = image_macro::expand(call.tokens.clone())
                    .map_err(|error| span.syntax_error(error))?;
                let kind = SourceKind::written_by_compiler(&span);
                self.convert_expansion(
                    &Snippet::whole(text, kind),
                    &span,
                    syn::Type::parse,
                    convert,
                )
            }
            (Callee::Foreign(name), span) => Err(foreign_macro(name, &span)),
        }
    }

    fn callee(&mut self, call: &syn::Macro) -> Result<(Callee, Span)> {
        let path = self.path(None, &call.path)?;
        let local = path.single_name().and_then(|name| {
            self.names.ribs.iter().rev().find_map(|rib| match rib {
                Rib::Macro(rules) if self.session.definition(*rules).name() == name => Some(*rules),
                _ => None,
            })
        });
        let found = match local {
            Some(rules) => Some(rules),
            None => self.session.find_macro(&path, None)?,
        };
        Ok((
            found.map_or(Callee::Foreign(path.last().name), Callee::Rules),
            path.last().span.clone(),
        ))
    }

    fn expand<Parsed, Converted>(
        &mut self,
        rules: DefinitionId,
        call: &syn::Macro,
        span: &Span,
        parser: impl Parser<Output = Parsed>,
        convert: impl FnOnce(&mut Self, Parsed) -> Result<Converted>,
    ) -> Result<Converted> {
        let (text, mark) = self.session.expand_macro(rules, call.tokens.clone(), span)?;
        let defined_at = self
            .names
            .ribs
            .iter()
            .rposition(|rib| matches!(rib, Rib::Macro(known) if *known == rules));
        self.names.marks.extend(defined_at.map(|depth| (mark, depth)));
        self.convert_expansion(&text, span, parser, convert)
    }

    fn convert_expansion<Parsed, Converted>(
        &mut self,
        text: &Snippet,
        call: &Span,
        parser: impl Parser<Output = Parsed>,
        convert: impl FnOnce(&mut Self, Parsed) -> Result<Converted>,
    ) -> Result<Converted> {
        limits::MACRO_DEPTH.check(self.expansion_depth + 1).via(call)?;
        let (parsed, origin) = text.parse(parser)?;
        let outer = std::mem::replace(&mut self.origin, origin);
        self.expansion_depth += 1;
        let converted = convert(self, parsed);
        self.expansion_depth -= 1;
        self.origin = outer;
        converted
    }

    fn standard_macro(
        &mut self,
        name: Symbol,
        call: &syn::Macro,
        span: Span,
    ) -> Result<ExpressionId> {
        if let Some(converted) = self.message_macro(name.as_str(), call, &span) {
            return converted;
        }
        match name.as_str() {
            "debug_printf" => self.printf(call, &span, ""),
            "debug_printfln" => self.printf(call, &span, "\n"),
            "matches" => self.matches(call, span),
            "include" => self.inclusion(Session::included_text, call, span),
            "include_bytes" => self.inclusion(Session::included_bytes, call, span),
            "cfg" => {
                Ok(self
                    .boolean(self.session.cfg_holds(self.scope, &call.tokens.to_string()), &span))
            }
            _ => Err(foreign_macro(name, &span)),
        }
    }

    fn inclusion(
        &mut self,
        read: fn(&Session, &Inclusion) -> Result<Snippet>,
        call: &syn::Macro,
        span: Span,
    ) -> Result<ExpressionId> {
        let arguments = call.tokens.clone();
        let call = Inclusion { scope: self.scope, position: None, span, arguments };
        let text = read(self.session, &call)?;
        let convert = |this: &mut Self, written| this.expression(&written);
        self.convert_expansion(&text, &call.span, syn::Expr::parse, convert)
            .map_err(|error| error.reaching(&call.span))
    }

    fn printf(&mut self, call: &syn::Macro, span: &Span, ending: &str) -> Result<ExpressionId> {
        let module = quote::quote!(__library::ported::spirv_std::debug_printf);
        let expansion =
            printf_macro::call(call.tokens.clone(), &module, ending).and_then(syn::parse2);
        self.expression(&expansion.map_err(|error| span.syntax_error(error))?)
    }

    fn matches(&mut self, call: &syn::Macro, span: Span) -> Result<ExpressionId> {
        let parts = call.parse_body_with(|input: ParseStream<'_>| {
            let scrutinee: syn::Expr = input.parse()?;
            input.parse::<syn::Token![,]>()?;
            let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
            let guard = input
                .parse::<Option<syn::Token![if]>>()?
                .map(|_| input.parse::<syn::Expr>())
                .transpose()?;
            input.parse::<Option<syn::Token![,]>>().map(|_| (scrutinee, pattern, guard))
        });
        let (scrutinee, pattern, guard) = parts.map_err(|error| span.syntax_error(error))?;
        let scrutinee = self.expression(&scrutinee)?;
        let (pattern, guard) =
            self.scoped(|this| Ok((this.refutable(&pattern)?, this.optional(guard.as_ref())?)))?;
        let anything = self.add_pattern(PatternKind::Wildcard, span.clone());
        let arms = vec![
            Arm { pattern, guard, body: self.boolean(true, &span) },
            Arm { pattern: anything, guard: None, body: self.boolean(false, &span) },
        ];
        Ok(self.add(ExpressionKind::Match { scrutinee, arms }, span))
    }
}

fn foreign_macro(name: Symbol, span: &Span) -> Error {
    let help = match name.as_str() {
        "asm" => {
            "call the function for that instruction, from `arch`, an image or glam, or write it out in Rust"
        }
        "vec" => "a GPU has no heap: use an array",
        "format" | "concat" | "stringify" | "write" | "writeln" => {
            "a shader has no strings: use numbers"
        }
        _ => {
            "only `macro_rules!` macros of this crate, or of a crate with `shader::export!()`, can be expanded"
        }
    };
    Error::new(span, format!("`{name}!` cannot be used in a shader")).help(help)
}
