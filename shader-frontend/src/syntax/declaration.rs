//! What an item declares, apart from its body. Each item is parsed when it is first needed.

use std::rc::Rc;

use super::{Body, Converter, Implementers, Mutability, Path, TypeSyntax, implementer_name};
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::resolve::{Definition, DefinitionId, Visibility};
use crate::session::Session;
use crate::shortcut;
use crate::source::Span;
use crate::symbol::Symbol;

/// An item's header.
pub(crate) struct Declaration {
    /// Its own generic parameters, without lifetimes. A trait's first is `Self`.
    pub parameters: Vec<GenericParameter>,
    /// Its bounds, from the parameters and from `where`.
    pub bounds: Vec<(TypeSyntax, Path)>,
    /// The rest.
    pub kind: DeclarationKind,
    /// Places the tokens that it was parsed from.
    pub origin: Span,
}

/// A type parameter or a const parameter.
pub(crate) struct GenericParameter {
    /// Its name.
    pub name: Symbol,
    /// For a const parameter, its type.
    pub constant_type: Option<TypeSyntax>,
    /// What it is when no argument is given.
    pub default: Option<TypeSyntax>,
    /// Whether its argument has to be sized, for lack of `?Sized`.
    pub is_sized: bool,
}

/// The part of a [`Declaration`] that depends on the kind of item.
pub(crate) enum DeclarationKind {
    Function(FunctionSyntax),
    /// An enum, or a struct as its only variant.
    Data(Vec<VariantSyntax>),
    Trait,
    Impl {
        implemented: Option<Path>,
        self_type: TypeSyntax,
    },
    Alias {
        aliased: Option<TypeSyntax>,
        bounds: Vec<Path>,
    },
    /// A constant or a static. One without a name has no written type.
    Constant {
        written_type: Option<TypeSyntax>,
        value: Option<Box<syn::Expr>>,
    },
}

/// A function's signature.
pub(crate) struct FunctionSyntax {
    /// Its parameters' types, with that of `self` first.
    pub parameters: Vec<TypeSyntax>,
    /// Its result type.
    pub result: TypeSyntax,
    /// The bounds of each `impl Trait` in the result type.
    pub opaques: Vec<Vec<Path>>,
    /// The signature as parsed, for its patterns and attributes.
    pub written: Box<syn::Signature>,
}

/// A struct's contents, or one variant of an enum.
pub(crate) struct VariantSyntax {
    /// Its name.
    pub name: Symbol,
    /// How it is built.
    pub style: VariantStyle,
    /// Its fields.
    pub fields: Vec<FieldSyntax>,
    /// What follows its `=`.
    pub discriminant: Option<TypeSyntax>,
    /// Whether it is marked `#[default]`.
    pub is_default: bool,
}

/// How a struct or a variant is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariantStyle {
    Named,
    Tuple,
    Unit,
}

/// A field of a struct or a variant.
pub(crate) struct FieldSyntax {
    /// Its name, or its number.
    pub name: Symbol,
    /// Its type.
    pub written_type: TypeSyntax,
    /// Who may name it.
    pub visibility: Visibility,
    /// Its attributes, for structs that are a shader's inputs or outputs.
    pub attributes: Vec<syn::Attribute>,
    /// Its name, or the start of its type.
    pub span: Span,
}

impl Declaration {
    /// The declaration of a constant without a name.
    pub fn anonymous_constant(origin: Span) -> Self {
        let kind = DeclarationKind::Constant { written_type: None, value: None };
        Self { parameters: Vec::new(), bounds: Vec::new(), kind, origin }
    }

    /// The variants of an enum, the one of a struct, or none.
    pub fn variants(&self) -> &[VariantSyntax] {
        if let DeclarationKind::Data(variants) = &self.kind { variants } else { &[] }
    }

    /// The signature, if this is a function.
    pub fn function(&self) -> Option<&FunctionSyntax> {
        if let DeclarationKind::Function(function) = &self.kind { Some(function) } else { None }
    }
}

impl Session {
    /// An item's parsed header.
    pub fn declaration(&self, id: DefinitionId) -> Result<Rc<Declaration>> {
        let definition = self.definition(id);
        definition.caches().declaration.get(|| self.parse_declaration(&definition))
    }

    /// The desugared code of a function or a constant.
    pub fn body(&self, id: DefinitionId) -> Result<Rc<Body>> {
        let definition = self.definition(id);
        definition.caches().body.get(|| {
            let declaration = self.declaration(id)?;
            match (&declaration.kind, definition.block()) {
                (DeclarationKind::Function(function), Some(block)) => {
                    let (block, origin) = block.read(&shortcut::BODY)?;
                    Converter::new(self, id, declaration.origin.clone()).function_body(
                        &function.written,
                        &block,
                        origin,
                    )
                }
                (DeclarationKind::Constant { value: Some(value), .. }, _) => {
                    Converter::new(self, id, declaration.origin.clone()).constant_body(value)
                }
                _ => Err(Error::new(
                    &definition.span(),
                    format!("`{}` has no body to compile", definition.name()),
                )),
            }
        })
    }

    fn parse_declaration(&self, definition: &Definition) -> Result<Declaration> {
        let header = definition.snippet(definition.item.header.clone());
        let converter = |origin| Converter::new(self, definition.id, origin);
        match definition.item.kind {
            ItemKind::Function => {
                let (signature, origin) = header.read(&shortcut::SIGNATURE)?;
                converter(origin).function(signature)
            }
            ItemKind::Struct | ItemKind::Enum | ItemKind::Union => {
                let whole = definition.snippet(definition.item.header.start..definition.item.end);
                let (data, origin) = whole.read(&shortcut::DATA)?;
                converter(origin).data(data)
            }
            ItemKind::Trait => {
                let (written, origin) = header.read(&shortcut::TRAIT)?;
                converter(origin).trait_header(&written)
            }
            ItemKind::Impl => {
                let (written, origin) = header.read(&shortcut::IMPL)?;
                converter(origin).impl_header(&written)
            }
            ItemKind::Alias => {
                let (written, origin) = header.read(&shortcut::ALIAS)?;
                converter(origin).alias(&written)
            }
            ItemKind::Constant => {
                let (written, origin) = header.read(&shortcut::CONSTANT)?;
                converter(origin)
                    .constant(&written.ty, written.default.map(|(_, value)| Box::new(value)))
            }
            ItemKind::Static => {
                let (written, origin) = header.read(&shortcut::STATIC)?;
                let converter = converter(origin);
                if matches!(written.mutability, syn::StaticMutability::Mut(_)) {
                    return Err(converter.unsupported(
                        &written.ident,
                        "a `static mut`",
                        "pass a buffer or a local",
                    ));
                }
                converter.constant(&written.ty, Some(written.expr))
            }
            _ => Err(Error::internal("an item without a declaration")),
        }
    }
}

impl Converter<'_> {
    fn declare(&mut self, generics: &syn::Generics, kind: DeclarationKind) -> Result<Declaration> {
        let mut declaration = Declaration {
            parameters: Vec::new(),
            bounds: Vec::new(),
            kind,
            origin: self.origin.clone(),
        };
        for parameter in &generics.params {
            self.generic_parameter(parameter, &mut declaration)?;
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            if let syn::WherePredicate::Type(predicate) = predicate {
                let subject = self.type_syntax(&predicate.bounded_ty)?;
                if let Some(parameter) = declaration
                    .parameters
                    .iter_mut()
                    .find(|parameter| Some(parameter.name) == subject.single_name())
                {
                    parameter.is_sized &= !relaxes(&predicate.bounds);
                }
                declaration.add_bounds(&subject, self.bounds(&predicate.bounds)?);
            }
        }
        Ok(declaration)
    }

    fn generic_parameter(
        &mut self,
        written: &syn::GenericParam,
        declaration: &mut Declaration,
    ) -> Result<()> {
        let parameter = match written {
            syn::GenericParam::Lifetime(_) => return Ok(()),
            syn::GenericParam::Type(parameter) => {
                let name = Symbol::plain(&parameter.ident);
                declaration.add_bounds(
                    &self.named_type(name, parameter.ident.span()),
                    self.bounds(&parameter.bounds)?,
                );
                let default = parameter
                    .default
                    .as_ref()
                    .map(|(_, default)| self.type_syntax(default))
                    .transpose()?;
                GenericParameter {
                    name,
                    constant_type: None,
                    default,
                    is_sized: !relaxes(&parameter.bounds),
                }
            }
            syn::GenericParam::Const(parameter) => GenericParameter {
                name: Symbol::plain(&parameter.ident),
                constant_type: Some(self.type_syntax(&parameter.ty)?),
                is_sized: false,
                default: parameter
                    .default
                    .as_ref()
                    .map(|(_, default)| self.constant_argument(default))
                    .transpose()?,
            },
        };
        declaration.parameters.push(parameter);
        Ok(())
    }

    fn function(mut self, mut written: syn::Signature) -> Result<Declaration> {
        if let Some(keyword) = &written.asyncness {
            return Err(self.unsupported(
                keyword,
                "an `async` function",
                "make it a plain function",
            ));
        }
        let inputs = std::mem::take(&mut written.inputs).into_iter();
        written.inputs.extend(inputs.filter(
            |input| !matches!(input, syn::FnArg::Typed(input) if !self.enabled(&input.attrs)),
        ));
        self.implementers = Implementers::Arguments(Vec::new());
        let parameters =
            written.inputs.iter().map(|input| self.parameter_type(input)).collect::<Result<_>>()?;
        let implementers = self.implementers.finish();
        self.implementers = Implementers::Results(Vec::new());
        let result = self.result_type(&written.output)?;
        let opaques = self.implementers.finish();
        let (generics, token) = (std::mem::take(&mut written.generics), written.ident.span());
        let function = FunctionSyntax { parameters, result, opaques, written: Box::new(written) };
        let mut declaration = self.declare(&generics, DeclarationKind::Function(function))?;
        for (index, bounds) in implementers.into_iter().enumerate() {
            let name = implementer_name(index);
            declaration.parameters.push(GenericParameter {
                name,
                constant_type: None,
                default: None,
                is_sized: false,
            });
            declaration.add_bounds(&self.named_type(name, token), bounds);
        }
        Ok(declaration)
    }

    fn parameter_type(&mut self, input: &syn::FnArg) -> Result<TypeSyntax> {
        let receiver = match input {
            syn::FnArg::Typed(parameter) => return self.type_syntax(&parameter.ty),
            syn::FnArg::Receiver(receiver) => receiver,
        };
        let self_type = self.named_type(Symbol::new("Self"), receiver.self_token.span);
        match &receiver.kind {
            syn::ReceiverKind::Typed(_, written) => self.type_syntax(written),
            syn::ReceiverKind::Reference(_, _, mutability) => {
                Ok(TypeSyntax::Reference(Mutability::of(mutability), Box::new(self_type)))
            }
            _ => Ok(self_type),
        }
    }

    fn data(mut self, written: syn::DeriveInput) -> Result<Declaration> {
        let mut variants = Vec::new();
        match written.data {
            syn::Data::Struct(data) => {
                variants.push(self.variant(&written.ident, data.fields, None)?)
            }
            syn::Data::Enum(data) => {
                for variant in data.variants {
                    if self.enabled(&variant.attrs) {
                        let discriminant = variant.discriminant.as_ref().map(|(_, value)| value);
                        let is_default = variant
                            .attrs
                            .iter()
                            .any(|attribute| attribute.path().is_ident("default"));
                        variants.push(VariantSyntax {
                            is_default,
                            ..self.variant(&variant.ident, variant.fields, discriminant)?
                        });
                    }
                }
            }
            syn::Data::Union(_) => {
                return Err(self.unsupported(
                    &written.ident,
                    "a union",
                    "use an enum, or `to_bits` and `from_bits`",
                ));
            }
        }
        self.declare(&written.generics, DeclarationKind::Data(variants))
    }

    fn variant(
        &mut self,
        name: &syn::Ident,
        written: syn::Fields,
        value: Option<&syn::Expr>,
    ) -> Result<VariantSyntax> {
        let style = match written {
            syn::Fields::Named(_) => VariantStyle::Named,
            syn::Fields::Unnamed(_) => VariantStyle::Tuple,
            syn::Fields::Unit => VariantStyle::Unit,
        };
        let mut fields = Vec::new();
        for field in written {
            if self.enabled(&field.attrs) {
                fields.push(FieldSyntax {
                    name: field
                        .ident
                        .as_ref()
                        .map_or_else(|| Symbol::new(&fields.len().to_string()), Symbol::plain),
                    written_type: self.type_syntax(&field.ty)?,
                    visibility: self.session.field_visibility(self.scope, &field.vis),
                    span: self.span(field.ident.as_ref().unwrap_or(name).span()),
                    attributes: field.attrs,
                });
            }
        }
        let discriminant = value.map(|value| self.constant_argument(value)).transpose()?;
        Ok(VariantSyntax {
            name: Symbol::plain(name),
            style,
            fields,
            discriminant,
            is_default: false,
        })
    }

    fn trait_header(mut self, written: &syn::ItemTrait) -> Result<Declaration> {
        let mut declaration = self.declare(&written.generics, DeclarationKind::Trait)?;
        let name = Symbol::new("Self");
        declaration.parameters.insert(
            0,
            GenericParameter { name, constant_type: None, default: None, is_sized: false },
        );
        declaration.add_bounds(
            &self.named_type(name, written.ident.span()),
            self.bounds(&written.supertraits)?,
        );
        Ok(declaration)
    }

    fn impl_header(mut self, written: &syn::ItemImpl) -> Result<Declaration> {
        let implemented =
            written.trait_.as_ref().map(|(path, _)| self.path(None, path)).transpose()?;
        let self_type = self.type_syntax(&written.self_ty)?;
        self.declare(&written.generics, DeclarationKind::Impl { implemented, self_type })
    }

    fn alias(mut self, written: &syn::TraitItemType) -> Result<Declaration> {
        let aliased =
            written.default.as_ref().map(|(_, aliased)| self.type_syntax(aliased)).transpose()?;
        let bounds = self.bounds(&written.bounds)?;
        self.declare(&written.generics, DeclarationKind::Alias { aliased, bounds })
    }

    fn constant(
        mut self,
        written_type: &syn::Type,
        value: Option<Box<syn::Expr>>,
    ) -> Result<Declaration> {
        let written_type = Some(self.type_syntax(written_type)?);
        self.declare(&syn::Generics::default(), DeclarationKind::Constant { written_type, value })
    }
}

impl Declaration {
    fn add_bounds(&mut self, subject: &TypeSyntax, bounds: Vec<Path>) {
        self.bounds.extend(bounds.into_iter().map(|bound| (subject.clone(), bound)));
    }
}

/// Whether `?Sized` is among these bounds.
fn relaxes<'a>(bounds: impl IntoIterator<Item = &'a syn::TypeParamBound>) -> bool {
    bounds
        .into_iter()
        .any(|bound| matches!(bound, syn::TypeParamBound::Trait(bound) if bound.maybe.is_some()))
}
