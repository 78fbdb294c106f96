//! Converts patterns, and tells a new variable from the name of a constant.

use super::locals::Rib;
use super::{
    Converter, ExpressionKind, LocalId, Mutability, Path, PathRoot, Pattern, PatternId,
    PatternKind, Segment, TypeSyntax, member_name,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::source::Span;
use crate::symbol::Symbol;

/// What one whole pattern binds.
pub(super) struct Bindings {
    /// Whether the pattern may fail to match. Only then can a bare name be a constant that matters.
    refutable: bool,
    variables: Vec<(Symbol, LocalId)>,
}

impl Converter<'_> {
    /// Adds a pattern to the body.
    pub(super) fn add_pattern(&mut self, kind: PatternKind, span: Span) -> PatternId {
        self.body.patterns.push(Pattern { kind, span });
        PatternId(self.body.patterns.len() - 1)
    }

    /// A variable that no name finds, and the pattern that binds it.
    pub(super) fn temporary(
        &mut self,
        name: Symbol,
        mutability: Mutability,
        span: &Span,
    ) -> (LocalId, PatternId) {
        let local = self.new_local(name, mutability);
        (
            local,
            self.add_pattern(
                PatternKind::Binding { local, by_reference: None, inner: None },
                span.clone(),
            ),
        )
    }

    /// Splits `pattern: Type`.
    pub(super) fn annotated<'a>(
        &mut self,
        written: &'a syn::Pat,
    ) -> Result<(&'a syn::Pat, Option<TypeSyntax>)> {
        match written {
            syn::Pat::Type(typed) => Ok((&typed.pat, Some(self.type_syntax(&typed.ty)?))),
            pattern => Ok((pattern, None)),
        }
    }

    /// Converts a pattern that always matches, and brings its variables into scope.
    pub(super) fn irrefutable(&mut self, written: &syn::Pat) -> Result<PatternId> {
        self.whole_pattern(written, !matches!(written, syn::Pat::Ident(_)))
    }

    /// Converts a pattern that may fail to match, and brings its variables into scope.
    pub(super) fn refutable(&mut self, written: &syn::Pat) -> Result<PatternId> {
        self.whole_pattern(written, true)
    }

    fn whole_pattern(&mut self, written: &syn::Pat, refutable: bool) -> Result<PatternId> {
        let mut bindings = Bindings { refutable, variables: Vec::new() };
        let pattern = self.pattern(written, &mut bindings)?;
        for (name, local) in bindings.variables {
            self.names.ribs.push(Rib::Variable(name, local));
        }
        Ok(pattern)
    }

    /// Converts a part of a pattern.
    pub(super) fn pattern(
        &mut self,
        written: &syn::Pat,
        bindings: &mut Bindings,
    ) -> Result<PatternId> {
        let _level = limits::descend()?;
        use syn::Pat;
        let (kind, token) = match written {
            Pat::Ident(name) => (self.name_pattern(name, bindings)?, name.ident.span()),
            Pat::Wild(wildcard) => (PatternKind::Wildcard, wildcard.underscore_token.spans[0]),
            Pat::Rest(rest) => (PatternKind::Wildcard, rest.dot2_token.spans[0]),
            Pat::Paren(inner) => return self.pattern(&inner.pat, bindings),
            Pat::Macro(call) => return self.pattern_macro(&call.mac, bindings),
            Pat::Lit(literal) => {
                let value = ExpressionKind::Literal(self.literal(&literal.lit)?);
                (
                    PatternKind::Constant(self.add(value, self.span(literal.lit.span()))),
                    literal.lit.span(),
                )
            }
            Pat::Path(path) => {
                let value = self.path_expression(path.qself.as_ref(), &path.path)?;
                return Ok(
                    self.add_pattern(PatternKind::Constant(value), self.body[value].span.clone())
                );
            }
            Pat::Range(range) => {
                let (start, end) =
                    (self.optional(range.start.as_deref())?, self.optional(range.end.as_deref())?);
                let inclusive = matches!(range.limits, syn::RangeLimits::Closed(_));
                return Ok(self.add_pattern(
                    PatternKind::Range { start, end, inclusive },
                    self.span_of(&range.limits),
                ));
            }
            Pat::Reference(inner) => (
                PatternKind::Reference(self.pattern(&inner.pat, bindings)?),
                inner.and_token.spans[0],
            ),
            Pat::Tuple(tuple) => {
                (self.tuple_pattern(None, &tuple.elems, bindings)?, tuple.paren_token.span.join())
            }
            Pat::TupleStruct(tuple) => {
                let path = self.path(tuple.qself.as_ref(), &tuple.path)?;
                (
                    self.tuple_pattern(Some(path), &tuple.elems, bindings)?,
                    tuple.paren_token.span.join(),
                )
            }
            Pat::Struct(record) => {
                (self.struct_pattern(record, bindings)?, record.brace_token.span.join())
            }
            Pat::Slice(slice) => {
                (self.slice_pattern(slice, bindings)?, slice.bracket_token.span.join())
            }
            Pat::Or(choice) => {
                let cases = choice
                    .cases
                    .iter()
                    .map(|case| self.pattern(case, bindings))
                    .collect::<Result<Vec<_>>>()?;
                let span = self.body[cases[0]].span.clone();
                return Ok(self.add_pattern(PatternKind::Or(cases), span));
            }
            _ => {
                return Err(self.unsupported(
                    written,
                    "this kind of pattern",
                    "test the value with `if`",
                ));
            }
        };
        Ok(self.add_pattern(kind, self.span(token)))
    }

    fn name_pattern(
        &mut self,
        written: &syn::PatIdent,
        bindings: &mut Bindings,
    ) -> Result<PatternKind> {
        let name = Symbol::marked(&written.ident);
        let is_bare =
            written.by_ref.is_none() && written.mutability.is_none() && written.subpat.is_none();
        if is_bare && bindings.refutable {
            let span = self.span(written.ident.span());
            if self.names_constant(name.unmarked(), &span)? {
                let segments = vec![Segment::plain(name.unmarked(), span.clone())];
                let path = Path { scope: self.scope, root: PathRoot::Relative, segments };
                return Ok(PatternKind::Constant(self.add(ExpressionKind::Path(path), span)));
            }
        }
        let by_reference = written.by_ref.map(|_| Mutability::of(&written.mutability));
        let mutability = if by_reference.is_some() {
            Mutability::Shared
        } else {
            Mutability::of(&written.mutability)
        };
        // The alternatives of an or-pattern bind the same variables.
        let local = match bindings.variables.iter().find(|(bound, _)| *bound == name) {
            Some((_, local)) => *local,
            None => {
                let local = self.new_local(name, mutability);
                bindings.variables.push((name, local));
                local
            }
        };
        let inner =
            written.subpat.as_ref().map(|(_, inner)| self.pattern(inner, bindings)).transpose()?;
        Ok(PatternKind::Binding { local, by_reference, inner })
    }

    /// A capitalized name that is not found could come from an import that cannot be read. Taking it for a new
    /// variable would make the pattern match everything, so it is refused.
    fn names_constant(&self, name: Symbol, span: &Span) -> Result<bool> {
        let capitalized = name.as_str().starts_with(char::is_uppercase);
        if !capitalized && self.session.is_library(self.scope) {
            return Ok(false);
        }
        match self.session.is_constant_name(self.scope, name) {
            Ok(Some(is_constant)) => Ok(is_constant),
            Ok(None) if capitalized => {
                Err(Error::new(span, format!("cannot find the constant `{name}`"))
                    .help("import it by name, or give a new variable a lower-case name")
                    .if_rustc_accepts())
            }
            Err(error) if capitalized => Err(error.or_at(span)),
            _ => Ok(false),
        }
    }

    fn tuple_pattern<'a>(
        &mut self,
        path: Option<Path>,
        written: impl IntoIterator<Item = &'a syn::Pat>,
        bindings: &mut Bindings,
    ) -> Result<PatternKind> {
        let (mut elements, mut rest) = (Vec::new(), None);
        for element in written {
            match element {
                syn::Pat::Rest(_) => rest = Some(elements.len()),
                element => elements.push(self.pattern(element, bindings)?),
            }
        }
        Ok(PatternKind::Tuple { path, elements, rest })
    }

    fn struct_pattern(
        &mut self,
        written: &syn::PatStruct,
        bindings: &mut Bindings,
    ) -> Result<PatternKind> {
        let mut fields = Vec::new();
        for field in &written.fields {
            if self.enabled(&field.attrs) {
                fields.push((member_name(&field.member), self.pattern(&field.pat, bindings)?));
            }
        }
        Ok(PatternKind::Struct { path: self.path(written.qself.as_ref(), &written.path)?, fields })
    }

    fn slice_pattern(
        &mut self,
        written: &syn::PatSlice,
        bindings: &mut Bindings,
    ) -> Result<PatternKind> {
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        for element in &written.elems {
            let pattern = self.pattern(element, bindings)?;
            let unnamed = match element {
                syn::Pat::Ident(syn::PatIdent { subpat: Some((_, inner)), .. }) => inner,
                element => element,
            };
            match (unnamed, rest) {
                (syn::Pat::Rest(_), _) => rest = Some(pattern),
                (_, None) => before.push(pattern),
                (_, Some(_)) => after.push(pattern),
            }
        }
        Ok(PatternKind::Slice { before, rest, after })
    }
}
