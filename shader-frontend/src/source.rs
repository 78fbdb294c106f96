//! Source text, and positions in it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::parse::Parser;

use crate::api::{Edition, Excerpt, SourceLocation};
use crate::error::{Error, Result};
use crate::file::FilePath;
use crate::limits;
use crate::macro_rules;
use crate::outline::{self, Item, Outlines};
use crate::shortcut::Form;

/// A text that items and bodies are read from.
pub(crate) struct Source {
    /// The whole text.
    pub text: Cow<'static, str>,
    /// Where the text came from.
    pub kind: SourceKind,
    /// Its items, where they were found ahead of time.
    outlines: Outlines,
    /// The offset of each line break. A file may hold hundreds of entry points, each of which is found by its line.
    line_breaks: OnceCell<Vec<usize>>,
}

/// Where a [`Source`] came from.
pub(crate) enum SourceKind {
    /// The tokens that the macro was given.
    Entry,
    /// A file of a user's crate.
    File(FilePath),
    /// The built-in library, which a message never points into.
    Library,
    /// What a macro expanded to.
    Expansion {
        /// The macro's name where it was called.
        call: Span,
        /// For each token that came from the call's arguments, its offset here and its position there.
        arguments: Vec<(usize, Option<Span>)>,
        /// How many tokens have come of the outermost call so far.
        spent: Rc<Cell<usize>>,
        /// The edition of the other tokens.
        edition: Edition,
        /// The hygiene mark of the names among those, unless the compiler wrote them.
        mark: Option<u32>,
    },
}

impl Source {
    /// The offset of the character at a line and a column, both from 1.
    pub fn offset_of(&self, line: usize, column: usize) -> Option<usize> {
        let start = match line.checked_sub(2) {
            Some(index) => self.line_breaks().get(index)? + 1,
            None => 0,
        };
        Some(start + self.text[start..].char_indices().nth(column.saturating_sub(1))?.0)
    }

    /// The inverse of [`Self::offset_of`].
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let earlier = self.line_breaks().partition_point(|end| *end < offset);
        let start = earlier.checked_sub(1).map_or(0, |index| self.line_breaks()[index] + 1);
        (earlier + 1, self.text[start..offset].chars().count() + 1)
    }

    fn line_breaks(&self) -> &[usize] {
        self.line_breaks
            .get_or_init(|| self.text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// The file that this is, or that holds the outermost macro call which led to it.
    pub fn file(&self) -> Option<&FilePath> {
        let mut source = self;
        loop {
            match &source.kind {
                SourceKind::File(file) => return Some(file),
                SourceKind::Expansion { call, .. } => source = &call.snippet.source,
                _ => return None,
            }
        }
    }
}

impl SourceKind {
    /// The expansion of a built-in macro, which holds none of the call's tokens.
    pub fn written_by_compiler(call: &Span) -> Self {
        Self::Expansion {
            call: call.clone(),
            arguments: Vec::new(),
            spent: call.macro_tokens(),
            edition: Edition::E2024,
            mark: None,
        }
    }
}

/// A part of a [`Source`].
#[derive(Clone)]
pub(crate) struct Snippet {
    /// The text that it is part of.
    pub source: Rc<Source>,
    /// Its bytes in that text.
    pub range: Range<usize>,
}

/// The position of a token. Finding its offset is slow, so that waits until a message needs it.
#[derive(Clone)]
pub(crate) struct Span {
    snippet: Rc<Snippet>,
    token: Option<proc_macro2::Span>,
}

impl Snippet {
    /// All of a new source.
    pub fn whole(text: impl Into<Cow<'static, str>>, kind: SourceKind) -> Self {
        Self::outlined(text.into(), kind, &[])
    }

    /// All of a new source whose items are known.
    pub fn outlined(text: Cow<'static, str>, kind: SourceKind, outlines: Outlines) -> Self {
        let source = Source { text, kind, outlines, line_breaks: OnceCell::new() };
        Self { range: 0..source.text.len(), source: Rc::new(source) }
    }

    /// The items in this part.
    pub fn items(&self) -> Cow<'static, [Item]> {
        match self.source.outlines.iter().find(|(start, _)| *start == self.range.start) {
            Some((_, items)) => Cow::Borrowed(items),
            None => Cow::Owned(outline::skim(&self.source.text, self.range.clone())),
        }
    }

    /// Another part of the same source.
    pub fn at(&self, range: Range<usize>) -> Self {
        Self { source: self.source.clone(), range }
    }

    /// The text of this part.
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The offset of the line in which this part starts.
    pub fn line_start(&self) -> usize {
        self.source.text[..self.range.start].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The text of that line, without its indentation.
    pub fn line(&self) -> &str {
        self.source.text[self.line_start()..].lines().next().unwrap_or_default().trim()
    }

    /// Where this part starts, if it is part of a file.
    pub fn location(&self) -> Option<SourceLocation> {
        let SourceKind::File(file) = &self.source.kind else { return None };
        let (line, column) = self.source.line_and_column(self.range.start);
        Some(SourceLocation { file: file.to_path_buf(), line, column })
    }

    /// Its first line, if it is part of a file.
    pub fn excerpt(&self) -> Option<Excerpt> {
        let width = self.text().lines().next().map_or(0, |line| line.chars().count());
        Some(Excerpt { start: self.location()?, width })
    }

    /// The position of this part as a whole.
    pub fn span(&self) -> Span {
        Span { snippet: Rc::new(self.clone()), token: None }
    }

    /// Where its first token stood among a macro call's arguments, if it came from there.
    fn argument(&self) -> Option<&Span> {
        let SourceKind::Expansion { arguments, .. } = &self.source.kind else { return None };
        let following = arguments.partition_point(|(offset, _)| *offset <= self.range.start);
        arguments[following.checked_sub(1)?].1.as_ref()
    }

    /// Lexes and parses this part. The span that comes with the result places its tokens: see [`Span::token`].
    pub fn parse<T>(&self, parser: impl Parser<Output = T>) -> Result<(T, Span)> {
        self.check_limits()?;
        self.parse_text(self.text(), parser)
    }

    /// Like [`Self::parse`], and much faster for common syntax.
    pub fn read<T>(&self, form: &Form<T>) -> Result<(T, Span)> {
        self.check_limits()?;
        let text = self.text().to_owned() + form.ending;
        match form.shortcut(&text) {
            Some(tree) => Ok((tree, self.span())),
            None => self.parse_text(&text, form.general),
        }
    }

    fn check_limits(&self) -> Result<()> {
        limits::check_text(&self.source.text, self.range.clone())
            .map_err(|(limit, token)| limit.error().via(&self.at(token.range()).span()))
    }

    /// Parses `text`, which starts with that of this part.
    fn parse_text<T>(&self, text: &str, parser: impl Parser<Output = T>) -> Result<(T, Span)> {
        let (span, lexed) = (self.span(), text.parse::<TokenStream>());
        let mut tokens = lexed.map_err(|error| span.syntax_error(syn::Error::from(error)))?;
        if matches!(self.source.kind, SourceKind::Expansion { .. } | SourceKind::Entry)
            && !self.text().is_ascii()
        {
            tokens = macro_rules::restore_groups(tokens);
        }
        let parsed = parser.parse2(tokens).map_err(|error| span.syntax_error(error))?;
        Ok((parsed, span))
    }
}

impl Span {
    /// The position of a token that was lexed from the same snippet as this one.
    pub fn token(&self, token: proc_macro2::Span) -> Self {
        Self { snippet: self.snippet.clone(), token: Some(token) }
    }

    /// Whether two positions were lexed together, as those of one body are.
    pub fn is_beside(&self, other: &Span) -> bool {
        Rc::ptr_eq(&self.snippet, &other.snippet)
    }

    /// The count of tokens that a macro call at this position adds to: that of the expansion around it, if any.
    pub fn macro_tokens(&self) -> Rc<Cell<usize>> {
        match &self.snippet.source.kind {
            SourceKind::Expansion { spent, .. } => spent.clone(),
            _ => Rc::default(),
        }
    }

    /// An error that syn found among the tokens of this snippet.
    pub fn syntax_error(&self, error: syn::Error) -> Error {
        Error::worded(&error.to_string()).via(&self.token(error.span()))
    }

    /// The text at this position.
    pub fn snippet(&self) -> Snippet {
        let whole = &self.snippet.range;
        let inner = self.token.map(|token| token.byte_range()).filter(|range| !range.is_empty());
        let range = inner.map(|range| whole.start + range.start..whole.start + range.end);
        self.snippet
            .at(range.filter(|range| range.end <= whole.end).unwrap_or_else(|| whole.clone()))
    }

    /// The text that a person wrote for this position: outside all macro expansions.
    pub fn written(&self) -> Snippet {
        let mut snippet = self.snippet();
        while let SourceKind::Expansion { call, .. } = &snippet.source.kind {
            snippet = snippet.argument().unwrap_or(call).snippet();
        }
        snippet
    }

    /// This token where it was first written: in a file, or in what a macro's definition expanded to.
    fn first_appearance(&self) -> Snippet {
        let mut snippet = self.snippet();
        while let Some(argument) = snippet.argument() {
            snippet = argument.snippet();
        }
        snippet
    }

    /// What hygiene would append to a name that was written in the place of this token.
    pub fn hygiene_suffix(&self) -> String {
        match self.first_appearance().source.kind {
            SourceKind::Expansion { mark: Some(mark), .. } => format!("{}{mark}", outline::MARK),
            _ => String::new(),
        }
    }

    /// The edition of the macro whose definition wrote this token, if one did.
    pub fn macro_edition(&self) -> Option<Edition> {
        let snippet = self.first_appearance();
        let SourceKind::Expansion { edition, .. } = snippet.source.kind else { return None };
        Some(edition)
    }
}
