//! Reads attributes from text, and answers `cfg` predicates.

use std::ops::Range;

use super::scanner::{Scanner, TokenKind};
use crate::limits;

/// An attribute that applies, after `cfg_attr`.
#[derive(Clone)]
pub(crate) struct Attribute {
    /// Its path, without spaces.
    pub path: String,
    /// What is inside its parentheses, or after its `=`.
    pub arguments: String,
}

/// Answers one `cfg` option, given its name and its value.
pub(crate) type Options<'a> = &'a dyn Fn(&str, Option<&str>) -> bool;

/// The attributes of one item, field or statement.
#[derive(Clone, Default)]
pub(crate) struct Attributes(Vec<Attribute>);

impl Attributes {
    /// Reads the outer attributes that fill `range` of `text`.
    pub fn outer(text: &str, range: Range<usize>, options: Options<'_>) -> Self {
        let mut attributes = Self::default();
        let mut scanner = Scanner::new(text, range);
        while scanner.take().is(b'#') {
            attributes.add(&text[scanner.take().inside()], options);
        }
        attributes
    }

    /// Adds the inner attributes at the start of `range` of `text`.
    pub fn add_inner(&mut self, text: &str, range: Range<usize>, options: Options<'_>) {
        let mut scanner = Scanner::new(text, range);
        while scanner.take().is(b'#') && scanner.take().is(b'!') {
            self.add(&text[scanner.take().inside()], options);
        }
    }

    /// Adds the attribute that has `contents` between its brackets.
    pub fn add(&mut self, contents: &str, options: Options<'_>) {
        if let Err((limit, _)) = limits::check_text(contents, 0..contents.len()) {
            limit.pass();
            return;
        }
        let attribute = split(contents);
        if attribute.path != "cfg_attr" {
            return self.0.push(attribute);
        }
        if let [predicate, conditional @ ..] = list(&attribute.arguments).as_slice()
            && holds(predicate, options)
        {
            conditional.iter().for_each(|contents| self.add(contents, options));
        }
    }

    /// Whether `cfg` keeps the thing that has these attributes.
    pub fn enabled(&self, options: Options<'_>) -> bool {
        self.0.iter().all(|attribute| match attribute.path.as_str() {
            "cfg" => holds(&attribute.arguments, options),
            "test" => options("test", None),
            _ => true,
        })
    }

    /// All of them.
    pub fn all(&self) -> &[Attribute] {
        &self.0
    }

    /// The arguments of the first attribute called `path`.
    pub fn get(&self, path: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|attribute| attribute.path == path)
            .map(|attribute| attribute.arguments.as_str())
    }

    /// The text of the string in `#[path = "text"]`.
    pub fn string(&self, path: &str) -> Option<String> {
        string_value(self.get(path)?)
    }

    /// The comma-separated entries of all attributes called `path`.
    pub fn entries(&self, path: &str) -> Vec<Attribute> {
        let lists = self.0.iter().filter(|attribute| attribute.path == path);
        lists.flat_map(|attribute| list(&attribute.arguments)).map(split).collect()
    }
}

/// Evaluates a `cfg` predicate.
pub(crate) fn holds(predicate: &str, options: Options<'_>) -> bool {
    let Attribute { path, arguments } = split(predicate);
    match path.as_str() {
        "all" => list(&arguments).iter().all(|part| holds(part, options)),
        "any" => list(&arguments).iter().any(|part| holds(part, options)),
        "not" => !holds(&arguments, options),
        "true" => true,
        "false" => false,
        name => options(name, string_value(&arguments).as_deref()),
    }
}

/// The parts of `text` between its outermost commas.
pub(crate) fn list(text: &str) -> Vec<&str> {
    let mut scanner = Scanner::new(text, 0..text.len());
    let (mut parts, mut start) = (Vec::new(), 0);
    loop {
        let token = scanner.take();
        if token.is(b',') || token.kind == TokenKind::End {
            parts.extend(Some(text[start..token.start].trim()).filter(|part| !part.is_empty()));
            start = token.end;
        }
        if token.kind == TokenKind::End {
            return parts;
        }
    }
}

/// The value of a string literal.
pub(crate) fn string_value(literal: &str) -> Option<String> {
    if literal.is_empty() {
        None
    } else {
        syn::parse_str::<syn::LitStr>(literal).ok().map(|text| text.value())
    }
}

/// Splits `path(arguments)` or `path = arguments`.
pub(crate) fn split(text: &str) -> Attribute {
    let mut scanner = Scanner::new(text, 0..text.len());
    let mut path = String::new();
    loop {
        let token = scanner.take();
        let arguments = match token.kind {
            TokenKind::Word | TokenKind::Punctuation(b':' | b'!') => {
                path.push_str(&text[super::plain_name(text, token.range())]);
                continue;
            }
            TokenKind::Group(_) => &text[token.inside()],
            TokenKind::Punctuation(b'=') => &text[token.end..],
            _ => "",
        };
        return Attribute { path, arguments: arguments.trim().to_owned() };
    }
}
