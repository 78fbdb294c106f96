//! The headers of items.

use syn::punctuated::Punctuated;
use syn::{FnArg, GenericParam, Token, TypeParamBound, Visibility, token};

use super::lexer::Kind;
use super::reader::Reader;

type Bounds = Punctuated<TypeParamBound, Token![+]>;
/// The name and the colon of a field, if it has them.
type FieldLabel = (Option<syn::Ident>, Option<Token![:]>);

impl Reader<'_> {
    pub(super) fn signature(&mut self) -> Option<syn::Signature> {
        let constness = self.eat(b"const").map(Token![const]);
        let safety = self.unsafety().map_or(syn::Safety::Default, syn::Safety::Unsafe);
        let (fn_token, ident) = (Token![fn](self.eat(b"fn")?), self.name()?);
        let generics = self.generics()?;
        let (span, inputs) = self.enclosed(b"()", Self::parameter)?;
        if inputs.iter().skip(1).any(|input| matches!(input, FnArg::Receiver(_))) {
            return None;
        }
        Some(syn::Signature {
            constness,
            asyncness: None,
            safety,
            abi: None,
            fn_token,
            ident,
            paren_token: token::Paren(span),
            inputs,
            variadic: None,
            output: self.result_type()?,
            generics: self.with_where_clause(generics)?,
        })
    }

    fn unsafety(&mut self) -> Option<Token![unsafe]> {
        self.eat(b"unsafe").map(Token![unsafe])
    }

    fn parameter(&mut self) -> Option<FnArg> {
        let attrs = self.attributes()?;
        let mut ahead = self.next;
        while matches!(ahead.bytes, b"&" | b"mut") || matches!(ahead.kind, Kind::Lifetime) {
            ahead = self.after(ahead);
        }
        if !matches!(ahead.bytes, b"self") {
            let pattern = self.single_pattern()?;
            return Some(FnArg::Typed(syn::PatType { attrs, ..self.with_type(pattern)? }));
        }
        let (kind, mutability) = match self.eat(b"&").map(Token![&]) {
            Some(and) => {
                (syn::ReceiverKind::Reference(and, self.lifetime(), self.mutability()), None)
            }
            None => (syn::ReceiverKind::Value, self.mutability()),
        };
        let self_token = Token![self](self.eat(b"self")?);
        Some(FnArg::Receiver(syn::Receiver { attrs, mutability, self_token, kind }))
    }

    /// `<..>`, or nothing.
    fn generics(&mut self) -> Option<syn::Generics> {
        let Some(opening) = self.eat(b"<") else { return Some(syn::Generics::default()) };
        Some(syn::Generics {
            lt_token: Some(Token![<](opening)),
            params: self.list(b'>', Self::generic_parameter)?,
            gt_token: Some(Token![>](self.eat_first(b'>')?)),
            where_clause: None,
        })
    }

    fn generic_parameter(&mut self) -> Option<GenericParam> {
        let attrs = Vec::new();
        if let Some(lifetime) = self.lifetime() {
            return Some(GenericParam::Lifetime(syn::LifetimeParam::new(lifetime)));
        }
        if let Some(keyword) = self.eat(b"const") {
            return Some(GenericParam::Const(syn::ConstParam {
                attrs,
                const_token: Token![const](keyword),
                ident: self.name()?,
                colon_token: Token![:](self.eat(b":")?),
                ty: self.ty()?,
                default: self.after_equals(|this| this.literal().map(syn::Expr::Lit))?,
            }));
        }
        let (ident, (colon_token, bounds)) = (self.name()?, self.optional_bounds()?);
        let default = self.after_equals(Self::ty)?;
        Some(GenericParam::Type(syn::TypeParam { attrs, ident, colon_token, bounds, default }))
    }

    fn optional_bounds(&mut self) -> Option<(Option<Token![:]>, Bounds)> {
        Some(match self.eat(b":") {
            Some(colon) => (Some(Token![:](colon)), self.bounds()?),
            None => (None, Punctuated::new()),
        })
    }

    /// `= value`, or nothing.
    fn after_equals<Value>(
        &mut self,
        value: fn(&mut Self) -> Option<Value>,
    ) -> Option<Option<(Token![=], Value)>> {
        let Some(equals) = self.eat(b"=") else { return Some(None) };
        Some(Some((Token![=](equals), value(self)?)))
    }

    fn with_where_clause(&mut self, mut generics: syn::Generics) -> Option<syn::Generics> {
        let Some(keyword) = self.eat(b"where") else { return Some(generics) };
        let mut predicates = Punctuated::new();
        while !self.is_at_end() && !self.is_at(b"{") {
            predicates.push_value(syn::WherePredicate::Type(syn::PredicateType {
                attrs: Vec::new(),
                lifetimes: None,
                bounded_ty: self.ty()?,
                colon_token: Token![:](self.eat(b":")?),
                bounds: self.bounds()?,
            }));
            let Some(comma) = self.eat(b",") else { break };
            predicates.push_punct(Token![,](comma));
        }
        let where_token = Token![where](keyword);
        generics.where_clause = Some(syn::WhereClause { where_token, predicates });
        Some(generics)
    }

    fn empty_braces(&mut self) -> Option<token::Brace> {
        let start = self.open(b"{")?;
        self.close(start, b"}").map(token::Brace)
    }

    pub(super) fn impl_header(&mut self) -> Option<syn::ItemImpl> {
        let (unsafety, impl_token) = (self.unsafety(), Token![impl](self.eat(b"impl")?));
        let generics = self.generics()?;
        let (trait_, self_type) = match (self.ty()?, self.eat(b"for")) {
            (syn::Type::Path(syn::TypePath { qself: None, path, .. }), Some(keyword)) => {
                (Some((path, Token![for](keyword))), self.ty()?)
            }
            (_, Some(_)) => return None,
            (self_type, None) => (None, self_type),
        };
        Some(syn::ItemImpl {
            attrs: Vec::new(),
            modifiers: Default::default(),
            unsafety,
            impl_token,
            trait_,
            self_ty: Box::new(self_type),
            generics: self.with_where_clause(generics)?,
            brace_token: self.empty_braces()?,
            items: Vec::new(),
        })
    }

    pub(super) fn trait_header(&mut self) -> Option<syn::ItemTrait> {
        let (unsafety, trait_token) = (self.unsafety(), Token![trait](self.eat(b"trait")?));
        let (ident, generics) = (self.name()?, self.generics()?);
        let (colon_token, supertraits) = self.optional_bounds()?;
        Some(syn::ItemTrait {
            attrs: Vec::new(),
            vis: Visibility::Inherited,
            modifiers: Default::default(),
            unsafety,
            trait_token,
            ident,
            colon_token,
            supertraits,
            generics: self.with_where_clause(generics)?,
            brace_token: self.empty_braces()?,
            items: Vec::new(),
        })
    }

    pub(super) fn alias(&mut self) -> Option<syn::TraitItemType> {
        let type_token = Token![type](self.eat(b"type")?);
        let (ident, generics) = (self.name()?, self.generics()?);
        let (colon_token, bounds) = self.optional_bounds()?;
        Some(syn::TraitItemType {
            attrs: Vec::new(),
            modifiers: Default::default(),
            type_token,
            ident,
            generics,
            colon_token,
            bounds,
            default: self.after_equals(Self::ty)?,
            semi_token: Token![;](self.eat(b";")?),
        })
    }

    pub(super) fn constant(&mut self) -> Option<syn::TraitItemConst> {
        Some(syn::TraitItemConst {
            attrs: Vec::new(),
            modifiers: Default::default(),
            const_token: Token![const](self.eat(b"const")?),
            ident: self.name()?,
            generics: syn::Generics::default(),
            colon_token: Token![:](self.eat(b":")?),
            ty: self.ty()?,
            default: self.after_equals(Self::expression)?,
            semi_token: Token![;](self.eat(b";")?),
        })
    }

    pub(super) fn data(&mut self) -> Option<syn::DeriveInput> {
        let is_enum = self.is_at(b"enum");
        let keyword = if is_enum { self.take()? } else { self.eat(b"struct")? };
        let (ident, generics) = (self.name()?, self.generics()?);
        let data = if is_enum {
            let (span, variants) = self.enclosed(b"{}", Self::variant)?;
            let (enum_token, brace_token) = (Token![enum](keyword), token::Brace(span));
            syn::Data::Enum(syn::DataEnum { enum_token, brace_token, variants })
        } else {
            let fields = self.fields()?;
            let semi_token = match fields {
                syn::Fields::Named(_) => None,
                _ => Some(Token![;](self.eat(b";")?)),
            };
            let struct_token = Token![struct](keyword);
            syn::Data::Struct(syn::DataStruct { struct_token, fields, semi_token })
        };
        Some(syn::DeriveInput {
            attrs: Vec::new(),
            vis: Visibility::Inherited,
            ident,
            generics,
            data,
        })
    }

    fn variant(&mut self) -> Option<syn::Variant> {
        Some(syn::Variant {
            attrs: self.attributes()?,
            ident: self.name()?,
            fields: self.fields()?,
            discriminant: self.after_equals(Self::expression)?,
        })
    }

    fn fields(&mut self) -> Option<syn::Fields> {
        Some(match self.next.bytes {
            b"{" => {
                let (span, named) = self.enclosed(b"{}", |this| {
                    this.field(|this| Some((Some(this.name()?), Some(Token![:](this.eat(b":")?)))))
                })?;
                syn::Fields::Named(syn::FieldsNamed { brace_token: token::Brace(span), named })
            }
            b"(" => {
                let (span, unnamed) =
                    self.enclosed(b"()", |this| this.field(|_| Some((None, None))))?;
                syn::Fields::Unnamed(syn::FieldsUnnamed {
                    paren_token: token::Paren(span),
                    unnamed,
                })
            }
            _ => syn::Fields::Unit,
        })
    }

    fn field(&mut self, label: fn(&mut Self) -> Option<FieldLabel>) -> Option<syn::Field> {
        let (attrs, vis) = (self.attributes()?, self.visibility()?);
        let ((ident, colon_token), ty) = (label(self)?, self.ty()?);
        let modifiers = Default::default();
        Some(syn::Field { attrs, vis, modifiers, ident, colon_token, ty, default: None })
    }

    fn visibility(&mut self) -> Option<Visibility> {
        let Some(keyword) = self.eat(b"pub") else { return Some(Visibility::Inherited) };
        let pub_token = Token![pub](keyword);
        let Some(start) = self.open(b"(") else { return Some(Visibility::Public(pub_token)) };
        let (b"crate" | b"super") = self.next.bytes else { return None };
        Some(Visibility::Restricted(syn::VisRestricted {
            pub_token,
            in_token: None,
            path: Box::new(self.word()?.into()),
            paren_token: token::Paren(self.close(start, b")")?),
        }))
    }
}
