//! Tokens as rustc's matcher sees them: in one flat list, with `<<=` or `'a` as a single token.

use proc_macro2::{Delimiter, Punct, Spacing, Span, TokenStream, TokenTree};

use super::fragment::FragmentKind;
use super::marker::{kind_of_group, restore_groups, without_marks};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub text: String,
    pub span: Span,
    /// What to hand to syn: the whole group for an opening delimiter, and the name for a lifetime.
    tree: Option<TokenTree>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Lifetime,
    Literal,
    Punctuation,
    Open(Bracket),
    Close(Bracket),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Visible(Delimiter),
    /// The invisible group around a fragment that an earlier macro matched, with its kind if that is known.
    Fragment(Option<FragmentKind>),
}

const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
];

/// Whether `word` is reserved, so that it cannot name anything.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 52] = [
        "Self", "_", "abstract", "as", "async", "await", "become", "box", "break", "const",
        "continue", "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for",
        "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override",
        "priv", "pub", "ref", "return", "self", "static", "struct", "super", "trait", "true",
        "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
    ];
    KEYWORDS.binary_search(&word).is_ok()
}

impl Token {
    pub fn punctuation(text: &str, span: Span) -> Self {
        Self { kind: TokenKind::Punctuation, text: text.to_owned(), span, tree: None }
    }

    /// Whether this is the keyword, operator or visible delimiter `text`.
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// Whether a pattern's literal token accepts `other`. Hygiene plays no part in that.
    pub fn accepts(&self, other: &Self) -> bool {
        self.kind == other.kind
            && match self.kind {
                TokenKind::Word | TokenKind::Lifetime => {
                    without_marks(&self.text) == without_marks(&other.text)
                }
                TokenKind::Open(Bracket::Fragment(_)) => false,
                _ => self.text == other.text,
            }
    }

    /// How many proc_macro2 trees the tree that starts with this token is.
    pub fn tree_count(&self) -> usize {
        match self.kind {
            TokenKind::Punctuation => self.text.len(),
            TokenKind::Lifetime => 2,
            _ => 1,
        }
    }

    /// Appends the tree that starts with this token.
    pub fn append_tree(&self, trees: &mut Vec<TokenTree>) {
        let punctuation = match self.kind {
            TokenKind::Punctuation => self.text.as_str(),
            TokenKind::Lifetime => "'",
            _ => "",
        };
        for (index, character) in punctuation.char_indices() {
            let spacing = if index + 1 < self.text.len() { Spacing::Joint } else { Spacing::Alone };
            let mut punct = Punct::new(character, spacing);
            punct.set_span(self.span);
            trees.push(punct.into());
        }
        trees.extend(self.tree.clone());
    }
}

/// How many tokens the first tree of `tokens` has, with its delimiters.
pub(super) fn tree_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Open(_) => depth += 1,
            TokenKind::Close(_) => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index + 1;
        }
    }
    tokens.len()
}

pub(super) fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    append(restore_groups(stream), &mut tokens);
    tokens
}

fn append(stream: TokenStream, tokens: &mut Vec<Token>) {
    let mut joint = false;
    for tree in stream {
        let follows_joint = std::mem::take(&mut joint);
        let previous = tokens.last_mut().filter(|_| follows_joint);
        let span = tree.span();
        match (&tree, previous) {
            (TokenTree::Ident(name), Some(quote)) if quote.is("'") => {
                *quote = Token {
                    kind: TokenKind::Lifetime,
                    text: format!("'{name}"),
                    span,
                    tree: Some(tree),
                };
            }
            (TokenTree::Ident(_), _) => {
                tokens.push(Token {
                    kind: TokenKind::Word,
                    text: tree.to_string(),
                    span,
                    tree: Some(tree),
                });
            }
            (TokenTree::Literal(_), _) => {
                tokens.push(Token {
                    kind: TokenKind::Literal,
                    text: tree.to_string(),
                    span,
                    tree: Some(tree),
                });
            }
            (TokenTree::Punct(punct), previous) => {
                joint = punct.spacing() == Spacing::Joint;
                match previous {
                    Some(start) if forms_operator(&start.text, punct.as_char()) => {
                        start.text.push(punct.as_char())
                    }
                    _ => tokens
                        .push(Token::punctuation(punct.as_char().encode_utf8(&mut [0; 4]), span)),
                }
            }
            (TokenTree::Group(group), _) => append_group(group, tokens),
        }
    }
}

fn forms_operator(start: &str, next: char) -> bool {
    OPERATORS.iter().any(|operator| operator.strip_suffix(next) == Some(start))
}

fn append_group(group: &proc_macro2::Group, tokens: &mut Vec<Token>) {
    let (bracket, open, close) = match group.delimiter() {
        delimiter @ Delimiter::Parenthesis => (Bracket::Visible(delimiter), "(", ")"),
        delimiter @ Delimiter::Bracket => (Bracket::Visible(delimiter), "[", "]"),
        delimiter @ Delimiter::Brace => (Bracket::Visible(delimiter), "{", "}"),
        Delimiter::None => (Bracket::Fragment(kind_of_group(group)), "", ""),
    };
    let tree = Some(group.clone().into());
    tokens.push(Token {
        kind: TokenKind::Open(bracket),
        text: open.to_owned(),
        span: group.span_open(),
        tree,
    });
    append(group.stream(), tokens);
    let span = group.span_close();
    tokens.push(Token {
        kind: TokenKind::Close(bracket),
        text: close.to_owned(),
        span,
        tree: None,
    });
}
