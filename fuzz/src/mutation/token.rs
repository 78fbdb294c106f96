//! Source text as a flat list of tokens.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use shader_frontend::macro_rules::is_keyword;

/// A word, a literal, a whole operator, or one delimiter.
#[derive(Clone)]
pub struct Token {
    /// How it is written.
    pub text: String,
    /// What it is.
    pub kind: Kind,
}

/// The tokens of one kind can often stand for each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Keyword,
    /// The name of a scalar or a vector type.
    Primitive,
    /// Any other name that starts with a capital.
    UpperName,
    LowerName,
    Lifetime,
    Literal,
    /// A comma or a semicolon.
    Separator,
    Operator,
    Open,
    Close,
}

/// The scalar and vector types, apart from the rarer vectors.
pub const PRIMITIVES: &[&str] = &[
    "bool", "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "isize", "f16", "f32",
    "f64", "Vec2", "Vec3", "Vec3A", "Vec4", "IVec2", "IVec3", "IVec4", "UVec2", "UVec3", "UVec4",
    "BVec2", "BVec3", "DVec2", "U8Vec4", "I64Vec2",
];

impl Token {
    /// The token that is written like this.
    pub fn new(text: &str) -> Self {
        let kind = match text.chars().next().unwrap_or_default() {
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            ',' | ';' => Kind::Separator,
            first if first.is_ascii_digit() || text.ends_with(['"', '\'']) => Kind::Literal,
            '\'' => Kind::Lifetime,
            _ if is_keyword(text) => Kind::Keyword,
            _ if PRIMITIVES.contains(&text) => Kind::Primitive,
            first if first.is_uppercase() => Kind::UpperName,
            first if first.is_alphabetic() || first == '_' => Kind::LowerName,
            _ => Kind::Operator,
        };
        Self { text: text.to_owned(), kind }
    }
}

/// The tokens of a stream, with the delimiters of its groups.
pub fn flatten(stream: TokenStream) -> Vec<Token> {
    let (mut tokens, mut text) = (Vec::new(), String::new());
    for tree in stream {
        match tree {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                };
                tokens.push(Token::new(open));
                tokens.extend(flatten(group.stream()));
                tokens.push(Token::new(close));
            }
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => text.push(mark.as_char()),
            last => tokens.push(Token::new(&(std::mem::take(&mut text) + &last.to_string()))),
        }
    }
    tokens
}

/// The text of some tokens, with about a statement to a line.
pub fn print(tokens: &[Token]) -> String {
    let space = |token: &Token| if matches!(&*token.text, ";" | "{" | "}") { "\n" } else { " " };
    tokens.iter().flat_map(|token| [token.text.as_str(), space(token)]).collect()
}

/// The token at `start`, or the whole group if it opens one. It is empty at the end of a group.
pub fn tree(tokens: &[Token], start: usize) -> Range<usize> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(start) {
        match token.kind {
            Kind::Close if depth == 0 => break,
            Kind::Close => depth -= 1,
            Kind::Open => depth += 1,
            _ => {}
        }
        if depth == 0 {
            return start..index + 1;
        }
    }
    start..start
}

/// The trees from `start` up to the next separator, or to the end of their group.
pub fn phrase(tokens: &[Token], start: usize) -> Range<usize> {
    let mut end = start;
    while tokens.get(end).is_some_and(|token| !matches!(token.kind, Kind::Separator | Kind::Close))
    {
        end = tree(tokens, end).end;
    }
    start..end
}
