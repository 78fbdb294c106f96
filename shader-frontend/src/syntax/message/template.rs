//! Reads a format string, by the grammar of `core::fmt`.

use shader_interface::{Alignment, Count, Notation, Piece, Style};

/// The ends of a `{:..}`, each before those that it starts with.
const NOTATIONS: [(&str, Notation); 10] = [
    ("?", Notation::Debug),
    ("x?", Notation::LowerHexDebug),
    ("X?", Notation::UpperHexDebug),
    ("x", Notation::LowerHex),
    ("X", Notation::UpperHex),
    ("o", Notation::Octal),
    ("b", Notation::Binary),
    ("e", Notation::LowerExp),
    ("E", Notation::UpperExp),
    ("p", Notation::Pointer),
];

/// The pieces of a format string, or `None` if rustc refuses it.
///
/// `names` has the name of each argument that is given, if it has one. Each variable that the string captures is added.
pub(super) fn pieces(format: &str, names: &mut Vec<Option<String>>) -> Option<Vec<Piece>> {
    let mut reader = Reader { rest: format, names, next_position: 0 };
    let (mut pieces, mut text) = (Vec::new(), String::new());
    while let Some(letter) = reader.rest.chars().next() {
        reader.rest = &reader.rest[letter.len_utf8()..];
        match letter {
            '{' if !reader.eat("{") => {
                pieces.extend(text_piece(std::mem::take(&mut text)));
                pieces.push(reader.placeholder()?);
            }
            '}' if !reader.eat("}") => return None,
            _ => text.push(letter),
        }
    }
    pieces.extend(text_piece(text));
    Some(pieces)
}

fn text_piece(text: String) -> Option<Piece> {
    (!text.is_empty()).then(|| Piece::Text(text.leak()))
}

struct Reader<'a> {
    rest: &'a str,
    names: &'a mut Vec<Option<String>>,
    /// The argument that the next `{}` takes.
    next_position: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    /// Splits the rest after its first letters that pass a test.
    fn split(&self, passes: fn(char) -> bool) -> (&'a str, &'a str) {
        self.rest.split_at(self.rest.find(|letter| !passes(letter)).unwrap_or(self.rest.len()))
    }

    fn word(&self) -> (&'a str, &'a str) {
        self.split(|letter| letter.is_alphanumeric() || letter == '_')
    }

    fn next_argument(&mut self) -> usize {
        self.next_position += 1;
        self.next_position - 1
    }

    /// The argument that a number or a name stands for.
    fn argument(&mut self, word: &str) -> usize {
        let named = || self.names.iter().position(|name| name.as_deref() == Some(word));
        word.parse().ok().or_else(named).unwrap_or_else(|| {
            self.names.push(Some(word.to_owned()));
            self.names.len() - 1
        })
    }

    /// Reads what follows a `{`.
    fn placeholder(&mut self) -> Option<Piece> {
        let (word, rest) = self.word();
        self.rest = rest.trim_start();
        let explicit = (!word.is_empty()).then(|| self.argument(word));
        let style = if self.eat(":") { self.style()? } else { Style::PLAIN };
        self.rest = self.rest.trim_start();
        // A precision of `.*` takes its argument before the value does.
        let argument = explicit.unwrap_or_else(|| self.next_argument());
        self.eat("}").then_some(Piece::Placeholder(argument, style))
    }

    fn style(&mut self) -> Option<Style> {
        let mut style = Style::PLAIN;
        let mut letters = self.rest.chars();
        if let (Some(fill), Some('<' | '^' | '>')) = (letters.next(), letters.next()) {
            (style.fill, self.rest) = (fill, &self.rest[fill.len_utf8()..]);
        }
        let alignments =
            [("<", Alignment::Left), ("^", Alignment::Center), (">", Alignment::Right)];
        style.alignment = self.one_of(&alignments);
        style.has_sign = self.one_of(&[("+", true), ("-", false)]).unwrap_or(false);
        style.is_alternate = self.eat("#");
        style.pads_with_zeros = !self.rest.starts_with("0$") && self.eat("0");
        style.width = self.count();
        if self.eat(".") {
            let is_next = self.eat("*");
            style.precision = Some(if is_next {
                Count::FromArgument(self.next_argument())
            } else {
                self.count()?
            });
        }
        style.notation = self.one_of(&NOTATIONS).unwrap_or(Notation::Display);
        Some(style)
    }

    fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(text, _)| self.eat(text)).map(|(_, choice)| *choice)
    }

    fn count(&mut self) -> Option<Count> {
        let (word, after) = self.word();
        if let Some(rest) = after.strip_prefix('$') {
            self.rest = rest;
            return Some(Count::FromArgument(self.argument(word)));
        }
        let (digits, rest) = self.split(|letter| letter.is_ascii_digit());
        self.rest = rest;
        digits.parse().ok().map(Count::Fixed)
    }
}
