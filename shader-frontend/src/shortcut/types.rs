//! Types, paths and bounds.

use syn::punctuated::Punctuated;
use syn::{GenericArgument, PathArguments, Token, Type, TypeParamBound, token};

use super::lexer::Kind;
use super::reader::{Reader, lone};

/// Where a path stands, which decides what `<` after a name means.
#[derive(Clone, Copy)]
pub(super) enum PathStyle {
    Type,
    Value,
}

impl Reader<'_> {
    pub(super) fn ty(&mut self) -> Option<Type> {
        let attrs = Vec::new();
        Some(match self.next.bytes {
            b"&" | b"&&" => Type::Reference(syn::TypeReference {
                attrs,
                and_token: Token![&](self.take_bytes(1)?),
                lifetime: self.lifetime(),
                mutability: self.mutability(),
                elem: Box::new(self.ty()?),
            }),
            b"(" => {
                let (span, elements) = self.enclosed(b"()", Self::ty)?;
                let elems = lone(elements).err()?;
                Type::Tuple(syn::TypeTuple { attrs, paren_token: token::Paren(span), elems })
            }
            b"[" => self.array_type()?,
            b"!" => Type::Never(syn::TypeNever { attrs, bang_token: Token![!](self.take()?) }),
            b"_" => {
                Type::Infer(syn::TypeInfer { attrs, underscore_token: Token![_](self.take()?) })
            }
            b"impl" => Type::ImplTrait(syn::TypeImplTrait {
                attrs,
                impl_token: Token![impl](self.take()?),
                bounds: self.bounds()?,
            }),
            _ => match self.qualified_path(PathStyle::Type)? {
                path if self.is_at(b"!") => {
                    Type::Macro(syn::TypeMacro { attrs, mac: self.macro_call(path)? })
                }
                syn::ExprPath { qself, path, .. } => {
                    Type::Path(syn::TypePath { attrs, qself, path })
                }
            },
        })
    }

    fn array_type(&mut self) -> Option<Type> {
        let (attrs, start) = (Vec::new(), self.open(b"[")?);
        let elem = Box::new(self.ty()?);
        let Some(semicolon) = self.eat(b";") else {
            let bracket_token = token::Bracket(self.close(start, b"]")?);
            return Some(Type::Slice(syn::TypeSlice { attrs, bracket_token, elem }));
        };
        Some(Type::Array(syn::TypeArray {
            attrs,
            elem,
            semi_token: Token![;](semicolon),
            len: self.expression()?,
            bracket_token: token::Bracket(self.close(start, b"]")?),
        }))
    }

    pub(super) fn mutability(&mut self) -> Option<Token![mut]> {
        self.eat(b"mut").map(Token![mut])
    }

    /// `-> Type`, or nothing.
    pub(super) fn result_type(&mut self) -> Option<syn::ReturnType> {
        Some(match self.eat_pair(b"->") {
            Some(arrow) => syn::ReturnType::Type(Token![->](arrow), Box::new(self.ty()?)),
            None => syn::ReturnType::Default,
        })
    }

    /// A path that may start with `<Type>::` or `<Type as Trait>::`.
    pub(super) fn qualified_path(&mut self, style: PathStyle) -> Option<syn::ExprPath> {
        let attrs = Vec::new();
        let Some(opening) = self.eat_first(b'<') else {
            return Some(syn::ExprPath { attrs, qself: None, path: self.path(style)? });
        };
        let ty = Box::new(self.ty()?);
        let as_token = self.eat(b"as").map(Token![as]);
        let mut path = match as_token {
            Some(_) => self.path(PathStyle::Type)?,
            None => syn::Path { leading_colon: None, segments: Punctuated::new() },
        };
        let (lt_token, gt_token) = (Token![<](opening), Token![>](self.eat_first(b'>')?));
        let (position, separator) = (path.segments.len(), Token![::](self.eat_pair(b"::")?));
        match as_token {
            Some(_) => path.segments.push_punct(separator),
            None => path.leading_colon = Some(separator),
        }
        self.add_segments(&mut path, style)?;
        let qself = Some(syn::QSelf { lt_token, ty, position, as_token, gt_token });
        Some(syn::ExprPath { attrs, qself, path })
    }

    pub(super) fn path(&mut self, style: PathStyle) -> Option<syn::Path> {
        let leading_colon = self.eat_pair(b"::").map(Token![::]);
        let mut path = syn::Path { leading_colon, segments: Punctuated::new() };
        self.add_segments(&mut path, style)?;
        Some(path)
    }

    fn add_segments(&mut self, path: &mut syn::Path, style: PathStyle) -> Option<()> {
        loop {
            let word = self.next.bytes;
            let ident = match word {
                b"Self" | b"self" => self.word()?,
                b"super" | b"crate" if matches!(self.after(self.next).bytes, b"::") => {
                    self.word()?
                }
                _ => self.name()?,
            };
            let has_arguments = match self.next.bytes {
                b"<" | b"<<" => matches!(style, PathStyle::Type),
                b"::" => matches!(self.after(self.next).bytes, b"<" | b"<<"),
                _ => false,
            };
            let arguments = match (has_arguments, word) {
                (false, _) => PathArguments::None,
                (true, b"self" | b"super" | b"crate") => return None,
                (true, _) => PathArguments::AngleBracketed(self.generic_arguments()?),
            };
            path.segments.push_value(syn::PathSegment { ident, arguments });
            let Some(separator) = self.eat_pair(b"::") else { return Some(()) };
            path.segments.push_punct(Token![::](separator));
        }
    }

    pub(super) fn generic_arguments(&mut self) -> Option<syn::AngleBracketedGenericArguments> {
        Some(syn::AngleBracketedGenericArguments {
            colon2_token: self.eat_pair(b"::").map(Token![::]),
            lt_token: Token![<](self.eat_first(b'<')?),
            args: self.list(b'>', Self::generic_argument)?,
            gt_token: Token![>](self.eat_first(b'>')?),
        })
    }

    fn generic_argument(&mut self) -> Option<GenericArgument> {
        Some(match (self.next.kind, self.next.bytes) {
            (Kind::Lifetime, _) => GenericArgument::Lifetime(self.lifetime()?),
            (Kind::Literal, _) | (_, b"true" | b"false") => {
                GenericArgument::Const(syn::Expr::Lit(self.literal()?))
            }
            (_, b"{") => GenericArgument::Const(self.block_expression(None)?),
            (Kind::Name, _) => match self.after(self.next).bytes {
                b"=" => GenericArgument::AssocType(syn::AssocType {
                    ident: self.name()?,
                    generics: None,
                    eq_token: Token![=](self.take()?),
                    ty: self.ty()?,
                }),
                b":" => GenericArgument::Constraint(syn::Constraint {
                    ident: self.name()?,
                    generics: None,
                    colon_token: Token![:](self.take()?),
                    bounds: self.bounds()?,
                }),
                _ => GenericArgument::Type(self.ty()?),
            },
            _ => GenericArgument::Type(self.ty()?),
        })
    }

    /// One or more bounds.
    pub(super) fn bounds(&mut self) -> Option<Punctuated<TypeParamBound, Token![+]>> {
        let mut bounds = Punctuated::new();
        loop {
            bounds.push_value(match self.lifetime() {
                Some(lifetime) => TypeParamBound::Lifetime(lifetime),
                None => TypeParamBound::Trait(self.trait_bound()?),
            });
            let Some(plus) = self.eat(b"+") else { return Some(bounds) };
            bounds.push_punct(Token![+](plus));
        }
    }

    fn trait_bound(&mut self) -> Option<syn::TraitBound> {
        let maybe = self.eat(b"?").map(Token![?]);
        let mut path = self.path(PathStyle::Type)?;
        if self.is_at(b"(") {
            let last = path.segments.last_mut().filter(|last| last.arguments.is_none())?;
            let (span, inputs) = self.enclosed(b"()", |this| {
                Some(syn::NamedArg { attrs: Vec::new(), name: None, ty: this.ty()? })
            })?;
            last.arguments = PathArguments::Parenthesized(syn::ParenthesizedGenericArguments {
                paren_token: token::Paren(span),
                inputs,
                output: self.result_type()?,
            });
        }
        let modifiers = Default::default();
        Some(syn::TraitBound { paren_token: None, lifetimes: None, modifiers, maybe, path })
    }
}
