//! The kinds of fragment: which tokens may begin one, and how far it then reaches.

use proc_macro2::{Delimiter, TokenStream};
use syn::parse::{ParseStream, Parser};

use super::token::{Bracket, Token, TokenKind, is_keyword, tree_length};
use crate::api::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FragmentKind {
    Block,
    Expression,
    Expression2021,
    Identifier,
    Item,
    Lifetime,
    Literal,
    Meta,
    Path,
    Pattern,
    PatternParameter,
    Statement,
    Tree,
    Type,
    Visibility,
}

/// How far a fragment reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub tokens: usize,
    /// How many characters of the next operator it takes as well, as `Foo<u32>` does from `>>`.
    pub characters: usize,
}

const PATH_KEYWORDS: [&str; 4] = ["crate", "self", "Self", "super"];
const EXPRESSION_STARTS: [&str; 35] = [
    "async", "box", "break", "continue", "do", "false", "for", "if", "loop", "match", "move",
    "return", "static", "true", "try", "unsafe", "while", "yield", "(", "[", "{", "!", "-", "*",
    "|", "||", "&", "&&", "..", "...", "..=", "<", "<<", "::", "#",
];
const TYPE_STARTS: [&str; 18] = [
    "_", "dyn", "extern", "fn", "for", "impl", "typeof", "unsafe", "(", "[", "!", "*", "&", "&&",
    "?", "<", "<<", "::",
];
const PATTERN_STARTS: [&str; 11] = ["(", "[", "&", "&&", "-", "..", "...", "..=", "::", "<", "<<"];

impl FragmentKind {
    pub fn from_specifier(specifier: &str) -> Option<Self> {
        Some(match specifier {
            "block" => Self::Block,
            "expr" => Self::Expression,
            "expr_2021" => Self::Expression2021,
            "ident" => Self::Identifier,
            "item" => Self::Item,
            "lifetime" => Self::Lifetime,
            "literal" => Self::Literal,
            "meta" => Self::Meta,
            "path" => Self::Path,
            "pat" => Self::Pattern,
            "pat_param" => Self::PatternParameter,
            "stmt" => Self::Statement,
            "tt" => Self::Tree,
            "ty" => Self::Type,
            "vis" => Self::Visibility,
            _ => return None,
        })
    }

    /// What this specifier means in a macro of `edition`.
    pub fn in_edition(self, edition: Edition) -> Self {
        match self {
            Self::Expression if edition < Edition::E2024 => Self::Expression2021,
            Self::Pattern if edition < Edition::E2021 => Self::PatternParameter,
            _ => self,
        }
    }

    /// The kind of the invisible group that this fragment is pasted in, if it is not pasted bare.
    pub fn group_kind(self) -> Option<Self> {
        match self {
            Self::Expression | Self::Expression2021 => Some(Self::Expression),
            Self::Pattern | Self::PatternParameter => Some(Self::Pattern),
            Self::Literal | Self::Path | Self::Type => Some(self),
            _ => None,
        }
    }

    /// Whether rustc commits to this fragment on seeing the first token of `input`.
    pub fn may_begin(self, input: &[Token]) -> bool {
        let Some(token) = input.first() else { return false };
        let text = token.text.as_str();
        let is_word = token.kind == TokenKind::Word;
        let is_literal = token.kind == TokenKind::Literal;
        let is_lifetime = token.kind == TokenKind::Lifetime;
        let is_path = || is_word && (!is_keyword(text) || PATH_KEYWORDS.contains(&text));
        match (token.kind, self) {
            (TokenKind::Close(_), _) => false,
            (_, Self::Tree | Self::Item | Self::Statement) => true,
            (TokenKind::Open(Bracket::Fragment(kind)), _) => self.may_begin_with_group(kind, input),
            (_, Self::Block) => text == "{",
            (_, Self::Expression) => {
                matches!(text, "_" | "const") || Self::Expression2021.may_begin(input)
            }
            (_, Self::Expression2021) => {
                is_literal || is_lifetime || is_path() || EXPRESSION_STARTS.contains(&text)
            }
            (_, Self::Identifier) => is_word && text != "_",
            (_, Self::Lifetime) => is_lifetime,
            (_, Self::Literal) => is_literal || matches!(text, "-" | "true" | "false"),
            (_, Self::Meta | Self::Path) => is_word || text == "::",
            (_, Self::Pattern) => text == "|" || Self::PatternParameter.may_begin(input),
            (_, Self::PatternParameter) => is_word || is_literal || PATTERN_STARTS.contains(&text),
            (_, Self::Type) => is_lifetime || is_path() || TYPE_STARTS.contains(&text),
            (_, Self::Visibility) => is_word || text == "," || Self::Type.may_begin(input),
        }
    }

    fn may_begin_with_group(self, kind: Option<Self>, input: &[Token]) -> bool {
        let contents = &input[1..tree_length(input) - 1];
        match (self, kind) {
            (Self::Identifier | Self::Lifetime, _) => false,
            (Self::Literal, Some(Self::Literal | Self::Expression) | None) => {
                Self::Literal.may_begin(contents)
                    && literal_length(contents) == Some(contents.len())
            }
            (Self::Block | Self::Literal, Some(_)) => false,
            (Self::Expression | Self::Expression2021, Some(kind)) => {
                !matches!(kind, Self::Type | Self::Pattern)
            }
            (Self::Type, Some(kind)) => matches!(kind, Self::Type | Self::Path),
            (Self::Visibility, _) | (_, Some(_)) => true,
            (_, None) => self.may_begin(contents),
        }
    }

    /// Finds the end of the fragment that `input` begins with.
    pub fn extent(self, input: &[Token]) -> syn::Result<Extent> {
        let whole = |tokens| Ok(Extent { tokens, characters: 0 });
        match self {
            Self::Block | Self::Identifier | Self::Lifetime | Self::Tree => {
                whole(tree_length(input))
            }
            Self::Literal => match literal_length(input) {
                Some(length) => whole(length),
                None => Err(syn::Error::new(input[0].span, "expected a literal")),
            },
            Self::Item => whole(item_length(input)?),
            Self::Statement if input[0].is(";") => whole(1),
            // A macro call is an item too, but as a statement it leaves the semicolon after it.
            Self::Statement => self.parse_extent(input).or_else(|_| whole(item_length(input)?)),
            _ => self.parse_extent(input),
        }
    }

    fn parse_extent(self, input: &[Token]) -> syn::Result<Extent> {
        let starts = candidate_trees(input);
        let is_simple =
            matches!(starts[..], [_]) && !is_keyword(&input[0].text) && self != Self::Visibility;
        if is_simple {
            return Ok(Extent { tokens: tree_length(input), characters: 0 });
        }
        let trees = trees_at(input, &starts);
        let total = trees.len();
        let parser = |stream: ParseStream| {
            self.parse(stream)?;
            Ok(stream.parse::<TokenStream>()?.into_iter().count())
        };
        let mut taken = total.saturating_sub(parser.parse2(trees.into_iter().collect())?);
        let mut tokens = 0;
        for start in starts {
            let Some(remaining) = taken.checked_sub(input[start].tree_count()) else { break };
            (taken, tokens) = (remaining, start + tree_length(&input[start..]));
        }
        Ok(Extent { tokens, characters: taken })
    }

    fn parse(self, stream: ParseStream) -> syn::Result<()> {
        match self {
            Self::Meta => stream.parse::<syn::Meta>().map(drop),
            Self::Path => stream.parse::<syn::Path>().map(drop),
            Self::Pattern => syn::Pat::parse_multi_with_leading_vert(stream).map(drop),
            Self::PatternParameter => syn::Pat::parse_single(stream).map(drop),
            Self::Statement => parse_statement(stream),
            Self::Type => stream.parse::<syn::Type>().map(drop),
            Self::Visibility => stream.parse::<syn::Visibility>().map(drop),
            _ => stream.parse::<syn::Expr>().map(drop),
        }
    }
}

fn literal_length(input: &[Token]) -> Option<usize> {
    let sign = usize::from(input.first()?.is("-"));
    let token = input.get(sign)?;
    let is_literal =
        matches!(token.kind, TokenKind::Literal | TokenKind::Open(Bracket::Fragment(_)));
    (is_literal || token.is("true") || token.is("false"))
        .then(|| sign + tree_length(&input[sign..]))
}

/// The starts of the trees up to the first separator that no fragment contains. Parsing no further than that keeps
/// a long list of fragments from taking quadratic time.
fn candidate_trees(input: &[Token]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut may_hold_commas = false;
    let mut position = 0;
    while let Some(token) = input.get(position) {
        match token.text.as_str() {
            _ if matches!(token.kind, TokenKind::Close(_)) => break,
            ";" | "=>" => break,
            "," if !may_hold_commas => break,
            "<" | "<<" | "<-" | "|" => may_hold_commas = true,
            _ => {}
        }
        starts.push(position);
        position += tree_length(&input[position..]);
    }
    starts
}

fn trees_at(input: &[Token], starts: &[usize]) -> Vec<proc_macro2::TokenTree> {
    let mut trees = Vec::new();
    starts.iter().for_each(|&start| input[start].append_tree(&mut trees));
    trees
}

/// An item ends with a semicolon or a brace: the first one up to which the tokens are an item.
fn item_length(input: &[Token]) -> syn::Result<usize> {
    let mut starts = Vec::new();
    let mut position = 0;
    while let Some(token) =
        input.get(position).filter(|token| !matches!(token.kind, TokenKind::Close(_)))
    {
        starts.push(position);
        position += tree_length(&input[position..]);
        let is_group = matches!(
            token.kind,
            TokenKind::Open(Bracket::Visible(Delimiter::Brace) | Bracket::Fragment(_))
        );
        if !is_group && !token.is(";") {
            continue;
        }
        match syn::parse2::<syn::Item>(trees_at(input, &starts).into_iter().collect()) {
            Ok(_) => return Ok(position),
            Err(error) if token.is(";") => return Err(error),
            Err(_) => {}
        }
    }
    Err(syn::Error::new(input[0].span, "expected an item"))
}

/// A `let` or an expression, without its semicolon.
fn parse_statement(stream: ParseStream) -> syn::Result<()> {
    stream.call(syn::Attribute::parse_outer)?;
    if stream.parse::<Option<syn::Token![let]>>()?.is_none() {
        return syn::Expr::parse_with_earlier_boundary_rule(stream).map(drop);
    }
    syn::Pat::parse_single(stream)?;
    if stream.parse::<Option<syn::Token![:]>>()?.is_some() {
        stream.parse::<syn::Type>()?;
    }
    if stream.parse::<Option<syn::Token![=]>>()?.is_some() {
        stream.parse::<syn::Expr>()?;
    }
    if stream.parse::<Option<syn::Token![else]>>()?.is_some() {
        stream.parse::<syn::Block>()?;
    }
    Ok(())
}
