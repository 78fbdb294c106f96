//! The macros that panic, assert and print.
//!
//! Only a `debug` session reads their messages. Any other keeps what the program does apart from the text: the
//! condition of an assertion, and the effects of the arguments that are printed.

mod spelling;
mod template;

use proc_macro2::TokenStream;
use quote::ToTokens;
use shader_interface::{Channel, Notation, Piece, Style};
use syn::Expr;
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;

use super::{
    BinaryOperator, Converter, ExpressionId, ExpressionKind, Literal, LocalId, Mutability,
    Statement,
};
use crate::api::Edition;
use crate::error::{Error, Result};
use crate::source::Span;
use crate::symbol::Symbol;
use spelling::spell;

const DEBUG: Style = Style { notation: Notation::Debug, ..Style::PLAIN };

/// A text with values in it, for the host.
pub(crate) struct Message {
    /// What becomes of it.
    pub purpose: Purpose,
    /// Its text.
    pub pieces: Vec<Piece>,
    /// Its values.
    pub arguments: Vec<MessageArgument>,
}

/// What becomes of a [`Message`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It is written to this channel. A panic never goes on.
    Write(Channel),
    /// It is the panic of a check that only `debug` makes, so the code after it is safe to run.
    FailCheck,
}

/// A value in a [`Message`].
pub(crate) struct MessageArgument {
    /// A reference to it, unless a shader cannot compute it.
    pub reference: Option<ExpressionId>,
    /// Whether it is computed without `debug` too. Any other is left out if need be, so that `debug` refuses nothing new.
    pub is_needed: bool,
    /// How it is written.
    pub spelling: String,
}

const PANIC: Purpose = Purpose::Write(Channel::Panic);

impl Message {
    fn new(purpose: Purpose) -> Self {
        Self { purpose, pieces: Vec::new(), arguments: Vec::new() }
    }

    fn text(mut self, text: impl Into<String>) -> Self {
        self.pieces.push(Piece::Text(text.into().leak()));
        self
    }

    fn value(mut self, reference: Option<ExpressionId>, spelling: String, style: Style) -> Self {
        self.pieces.push(Piece::Placeholder(self.arguments.len(), style));
        self.arguments.push(MessageArgument { reference, is_needed: false, spelling });
        self
    }
}

impl Converter<'_> {
    /// Converts a call of the standard macro `name`, if it is one that has a message.
    pub(super) fn message_macro(
        &mut self,
        name: &str,
        call: &syn::Macro,
        span: &Span,
    ) -> Option<Result<ExpressionId>> {
        let tokens = call.tokens.clone();
        Some(match name {
            "panic" | "unreachable" | "unimplemented" | "todo" => self.panic(name, tokens, span),
            "assert" => self.assertion(None, tokens, span),
            "assert_eq" => self.assertion(Some(BinaryOperator::Equal), tokens, span),
            "assert_ne" => self.assertion(Some(BinaryOperator::NotEqual), tokens, span),
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                let assertion = self.message_macro(&name["debug_".len()..], call, span)?;
                assertion.map(|assertion| self.debug_assertion(assertion, span))
            }
            "check" if self.session.is_library(self.scope) => self.library_check(tokens, span),
            "print" => self.print(Channel::Stdout, tokens, "", span),
            "println" => self.print(Channel::Stdout, tokens, "\n", span),
            "eprint" => self.print(Channel::Stderr, tokens, "", span),
            "eprintln" => self.print(Channel::Stderr, tokens, "\n", span),
            "dbg" => self.dbg(tokens, span),
            _ => return None,
        })
    }

    fn panic(&mut self, name: &str, tokens: TokenStream, span: &Span) -> Result<ExpressionId> {
        if !self.session.is_debug {
            return Ok(self.add(ExpressionKind::Panic, span.clone()));
        }
        let start = match (name, tokens.is_empty()) {
            ("panic", true) => "explicit panic",
            ("panic", false) => "",
            ("unreachable", _) => "internal error: entered unreachable code",
            ("unimplemented", _) => "not implemented",
            _ => "not yet implemented",
        };
        let separator = if start.is_empty() || tokens.is_empty() { "" } else { ": " };
        let message = Message::new(PANIC).text(format!("{start}{separator}"));
        let message = match name {
            "panic" | "unreachable" => self.panic_text(message, tokens, span)?,
            _ => self.formatted(message, tokens, span)?,
        };
        Ok(self.add_message(message, span))
    }

    /// Before the edition of 2021, a panic's only argument is its text and no format.
    fn panic_text(&mut self, start: Message, tokens: TokenStream, span: &Span) -> Result<Message> {
        let edition = span.macro_edition().unwrap_or_else(|| self.session.edition(self.scope));
        match &list(tokens.clone(), span)?[..] {
            [only] if edition < Edition::E2021 => Ok(self.with_value(start, only)),
            _ => self.formatted(start, tokens, span),
        }
    }

    fn assertion(
        &mut self,
        comparison: Option<BinaryOperator>,
        tokens: TokenStream,
        span: &Span,
    ) -> Result<ExpressionId> {
        let (first, rest) = first_operand(tokens, span)?;
        let Some(operator) = comparison else {
            let condition = self.expression(&first)?;
            let failure = if self.session.is_debug && rest.is_empty() {
                let text = format!("assertion failed: {}", spell(first.to_token_stream()));
                self.add_message(Message::new(PANIC).text(text), span)
            } else {
                self.panic("panic", rest, span)?
            };
            return Ok(self.unless(condition, failure, span));
        };
        let (second, rest) = first_operand(rest, span)?;
        if self.session.is_debug {
            return self.reported_comparison(operator, [&first, &second], rest, span);
        }
        let (left, right) = (self.expression(&first)?, self.expression(&second)?);
        let condition = self.add(ExpressionKind::Binary(operator, left, right), span.clone());
        let failure = self.add(ExpressionKind::Panic, span.clone());
        Ok(self.unless(condition, failure, span))
    }

    /// `{ let (left, right) = (&first, &second); if *left == *right {} else { panic!(..) } }`.
    fn reported_comparison(
        &mut self,
        operator: BinaryOperator,
        operands: [&Expr; 2],
        format: TokenStream,
        span: &Span,
    ) -> Result<ExpressionId> {
        let (mut statements, mut sides) = (Vec::new(), Vec::new());
        for operand in operands {
            let reference = self.borrowed(operand)?;
            sides.push(self.bind_hidden(reference, &mut statements, span));
        }
        let [left, right] = [0, 1].map(|side| {
            let reference = self.add(ExpressionKind::Local(sides[side]), span.clone());
            self.add(ExpressionKind::Dereference(reference), span.clone())
        });
        let condition = self.add(ExpressionKind::Binary(operator, left, right), span.clone());
        let sign = if operator == BinaryOperator::Equal { "==" } else { "!=" };
        let separator = if format.is_empty() { "" } else { ": " };
        let start = format!("assertion `left {sign} right` failed{separator}");
        let mut message = self.formatted(Message::new(PANIC).text(start), format, span)?;
        for (side, label) in ["\n  left: ", "\n right: "].into_iter().enumerate() {
            let reference = self.add(ExpressionKind::Local(sides[side]), span.clone());
            let spelling = spell(operands[side].to_token_stream());
            message = message.text(label).value(Some(reference), spelling, DEBUG);
        }
        let failure = self.add_message(message, span);
        let tail = Some(self.unless(condition, failure, span));
        Ok(self.add(ExpressionKind::Block { statements, tail }, span.clone()))
    }

    /// Without `debug` a shader means what a release build does, where these are checked for types and never run.
    fn debug_assertion(&mut self, then: ExpressionId, span: &Span) -> ExpressionId {
        let condition = self.boolean(self.session.is_debug, span);
        self.add(ExpressionKind::If { condition, then, otherwise: None }, span.clone())
    }

    /// The library's `check!(condition, format, ..)`, which only its preconditions hold.
    fn library_check(&mut self, tokens: TokenStream, span: &Span) -> Result<ExpressionId> {
        let (condition, format) = first_operand(tokens, span)?;
        let condition = self.expression(&condition)?;
        let message = self.formatted(Message::new(Purpose::FailCheck), format, span)?;
        let failure = self.add_message(message, span);
        Ok(self.unless(condition, failure, span))
    }

    fn print(
        &mut self,
        channel: Channel,
        tokens: TokenStream,
        ending: &str,
        span: &Span,
    ) -> Result<ExpressionId> {
        if self.session.is_debug {
            let message = self.formatted(Message::new(Purpose::Write(channel)), tokens, span)?;
            return Ok(self.add_message(message.text(ending), span));
        }
        let mut statements = Vec::new();
        for argument in list(tokens, span)?.iter().skip(1) {
            let (_, value) = named(argument);
            if may_have_effect(value) {
                statements.push(Statement::Expression(self.borrowed(value)?));
            }
        }
        Ok(self.add(ExpressionKind::Block { statements, tail: None }, span.clone()))
    }

    fn dbg(&mut self, tokens: TokenStream, span: &Span) -> Result<ExpressionId> {
        let start = || {
            let mut message = Message::new(Purpose::Write(Channel::Stderr)).text("[");
            message.pieces.push(Piece::Location);
            message.text("]")
        };
        let mut values = Vec::new();
        for written in list(tokens, span)? {
            let (mut statements, mut value) = (Vec::new(), self.expression(&written)?);
            if self.session.is_debug {
                let local = self.bind_hidden(value, &mut statements, span);
                let place = self.add(ExpressionKind::Local(local), span.clone());
                let reference =
                    self.add(ExpressionKind::Borrow(Mutability::Shared, place), span.clone());
                let (spelling, style) =
                    (spell(written.to_token_stream()), Style { is_alternate: true, ..DEBUG });
                let message = start().text(format!(" {spelling} = "));
                let message = message.value(Some(reference), spelling, style).text("\n");
                statements.push(Statement::Expression(self.add_message(message, span)));
                value = self.add(ExpressionKind::Local(local), span.clone());
            }
            let block = ExpressionKind::Block { statements, tail: Some(value) };
            values.push(self.add(block, span.clone()));
        }
        Ok(match values[..] {
            [] if self.session.is_debug => self.add_message(start().text("\n"), span),
            [only] => only,
            _ => self.add(ExpressionKind::Tuple(values), span.clone()),
        })
    }

    /// Appends what `format_args!(tokens)` says to a message that has no values yet.
    fn formatted(
        &mut self,
        mut message: Message,
        tokens: TokenStream,
        span: &Span,
    ) -> Result<Message> {
        let operands = list(tokens, span)?;
        let Some((format, given)) = operands.split_first() else { return Ok(message) };
        let (mut names, values): (Vec<_>, Vec<_>) = given.iter().map(named).unzip();
        for value in values {
            let is_needed = message.purpose != PANIC && may_have_effect(value);
            let reference = self.argument(value);
            let reference = if is_needed { Some(reference?) } else { reference.ok() };
            let spelling = spell(value.to_token_stream());
            message.arguments.push(MessageArgument { reference, is_needed, spelling });
        }
        let Some(text) = literal_text(format) else {
            return Ok(message.value(None, spell(format.to_token_stream()), Style::PLAIN));
        };
        let malformed = || Error::new(span, "this format string is malformed");
        message.pieces.extend(template::pieces(&text, &mut names).ok_or_else(malformed)?);
        for spelling in names.into_iter().skip(given.len()).flatten() {
            let reference = Some(self.captured(&spelling, &self.span_of(ungrouped(format))));
            message.arguments.push(MessageArgument { reference, is_needed: false, spelling });
        }
        Ok(message)
    }

    fn with_value(&mut self, message: Message, value: &Expr) -> Message {
        match literal_text(value) {
            Some(text) => message.text(text),
            None => {
                let reference = self.borrowed(value).ok();
                message.value(reference, spell(value.to_token_stream()), Style::PLAIN)
            }
        }
    }

    /// A reference to what `{name}` means, which has the hygiene of the string that it stands in.
    fn captured(&mut self, name: &str, string: &Span) -> ExpressionId {
        let marked = Symbol::new(&format!("{name}{}", string.hygiene_suffix()));
        let kind = match self.find_local(marked) {
            Some(local) => ExpressionKind::Local(local),
            None => {
                let mut path = self.library_path(&[name], string);
                path.scope = self.scope;
                ExpressionKind::Path(path)
            }
        };
        let place = self.add(kind, string.clone());
        self.add(ExpressionKind::Borrow(Mutability::Shared, place), string.clone())
    }

    /// A reference to a value that is printed. Only there may it be a call of `concat!` or `stringify!`.
    fn argument(&mut self, written: &Expr) -> Result<ExpressionId> {
        match literal_text(written).filter(|_| matches!(ungrouped(written), Expr::Macro(_))) {
            Some(text) => {
                Ok(self.add(ExpressionKind::Literal(Literal::Text(text)), self.span_of(written)))
            }
            None => self.borrowed(written),
        }
    }

    fn borrowed(&mut self, written: &Expr) -> Result<ExpressionId> {
        let place = self.expression(written)?;
        Ok(self
            .add(ExpressionKind::Borrow(Mutability::Shared, place), self.body[place].span.clone()))
    }

    /// Adds a `let` for a variable without a name.
    fn bind_hidden(
        &mut self,
        value: ExpressionId,
        into: &mut Vec<Statement>,
        span: &Span,
    ) -> LocalId {
        let (local, pattern) = self.temporary(Symbol::new(""), Mutability::Shared, span);
        into.push(Statement::Let {
            pattern,
            annotation: None,
            value: Some(value),
            otherwise: None,
        });
        local
    }

    fn unless(
        &mut self,
        condition: ExpressionId,
        failure: ExpressionId,
        span: &Span,
    ) -> ExpressionId {
        let then = self.add(ExpressionKind::Tuple(Vec::new()), span.clone());
        self.add(ExpressionKind::If { condition, then, otherwise: Some(failure) }, span.clone())
    }

    fn add_message(&mut self, message: Message, span: &Span) -> ExpressionId {
        self.add(ExpressionKind::Message(Box::new(message)), span.clone())
    }
}

fn list(tokens: TokenStream, span: &Span) -> Result<Vec<Expr>> {
    let parsed = Punctuated::<Expr, syn::Token![,]>::parse_terminated.parse2(tokens);
    Ok(parsed.map_err(|error| span.syntax_error(error))?.into_iter().collect())
}

/// The first expression of a list, and the tokens after its comma.
fn first_operand(tokens: TokenStream, span: &Span) -> Result<(Expr, TokenStream)> {
    let parser = |input: syn::parse::ParseStream<'_>| {
        let first = Expr::parse(input)?;
        input.parse::<Option<syn::Token![,]>>()?;
        Ok((first, input.parse()?))
    };
    parser.parse2(tokens).map_err(|error| span.syntax_error(error))
}

/// The name and the value of `name = value`, or else the value alone.
fn named(argument: &Expr) -> (Option<String>, &Expr) {
    match argument {
        Expr::Assign(syn::ExprAssign { left, right, .. }) => {
            (Some(spell(left.to_token_stream()).trim_start_matches("r#").to_owned()), right)
        }
        value => (None, value),
    }
}

fn may_have_effect(value: &Expr) -> bool {
    match ungrouped(value) {
        Expr::Path(_) | Expr::Lit(_) => false,
        Expr::Field(field) => may_have_effect(&field.base),
        Expr::Macro(_) => literal_text(value).is_none(),
        Expr::Reference(borrow) => may_have_effect(&borrow.expr),
        _ => true,
    }
}

/// An expression without the invisible groups that `macro_rules!` puts around a fragment.
fn ungrouped(written: &Expr) -> &Expr {
    if let Expr::Group(group) = written { ungrouped(&group.expr) } else { written }
}

/// The text of a literal, or of `concat!` or `stringify!`.
fn literal_text(written: &Expr) -> Option<String> {
    match ungrouped(written) {
        Expr::Lit(literal) => Some(match &literal.lit {
            syn::Lit::Str(text) => text.value(),
            syn::Lit::Char(letter) => letter.value().to_string(),
            syn::Lit::Int(number) => number.base10_digits().to_owned(),
            other => other.to_token_stream().to_string(),
        }),
        Expr::Macro(syn::ExprMacro { mac, .. }) => {
            match Symbol::plain(&mac.path.segments.last()?.ident).as_str() {
                "stringify" => Some(spell(mac.tokens.clone())),
                "concat" => {
                    let parser = Punctuated::<Expr, syn::Token![,]>::parse_terminated;
                    mac.parse_body_with(parser).ok()?.iter().map(literal_text).collect()
                }
                _ => None,
            }
        }
        _ => None,
    }
}
