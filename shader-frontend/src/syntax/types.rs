//! Types and paths as they are written.

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;

use super::{Converter, Mutability};
use crate::error::Result;
use crate::limits;
use crate::resolve::DefinitionId;
use crate::source::Span;
use crate::symbol::Symbol;

/// A type, or a constant where a generic argument or an array length stands.
#[derive(Clone)]
pub(crate) enum TypeSyntax {
    Path(Path),
    Reference(Mutability, Box<TypeSyntax>),
    Tuple(Vec<TypeSyntax>),
    Array(Box<TypeSyntax>, Box<TypeSyntax>),
    Slice(Box<TypeSyntax>),
    Never,
    /// `_`.
    Inferred(Span),
    /// The function's `impl Trait` result with this number.
    Opaque(DefinitionId, usize),
    /// A literal integer or `bool`.
    Number(i128),
    /// Any other constant expression, as a constant without a name.
    Constant(DefinitionId),
}

impl TypeSyntax {
    /// Its name, if it is nothing but one.
    pub fn single_name(&self) -> Option<Symbol> {
        if let Self::Path(path) = self { path.single_name() } else { None }
    }
}

/// A path. It has at least one segment.
#[derive(Clone)]
pub(crate) struct Path {
    /// The item or block in which its first name is looked up.
    pub scope: DefinitionId,
    /// What comes before the first segment.
    pub root: PathRoot,
    /// Its names.
    pub segments: Vec<Segment>,
}

/// How a [`Path`] starts.
#[derive(Clone)]
pub(crate) enum PathRoot {
    /// With a name.
    Relative,
    /// With `::`.
    Global,
    /// With `<Type>::` or `<Type as Trait>::`.
    Qualified(Box<TypeSyntax>, Option<Box<Path>>),
}

/// One name of a [`Path`], or the name of a method.
#[derive(Clone)]
pub(crate) struct Segment {
    /// The name.
    pub name: Symbol,
    /// Where it stands.
    pub span: Span,
    /// Its generic arguments, without lifetimes.
    pub arguments: Vec<TypeSyntax>,
    /// Its arguments that name an associated type.
    pub bindings: Vec<(Symbol, Binding)>,
}

/// What a bound says about one of its trait's associated types.
#[derive(Clone)]
pub(crate) enum Binding {
    /// `Name = Type`.
    Equals(TypeSyntax),
    /// `Name: Trait + ..`.
    Bounded(Vec<Path>),
}

impl Segment {
    /// A segment without arguments.
    pub fn plain(name: Symbol, span: Span) -> Self {
        Self { name, span, arguments: Vec::new(), bindings: Vec::new() }
    }
}

impl Path {
    /// Its last segment.
    pub fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }

    /// Its name, if it is nothing but one.
    pub fn single_name(&self) -> Option<Symbol> {
        match (&self.root, self.segments.as_slice()) {
            (PathRoot::Relative, [only]) => Some(only.name),
            _ => None,
        }
    }
}

/// What `impl Trait` means at the current position, with the bounds of each one met there so far.
#[derive(Default)]
pub(super) enum Implementers {
    #[default]
    Refused,
    Arguments(Vec<Vec<Path>>),
    Results(Vec<Vec<Path>>),
}

impl Implementers {
    /// The bounds of each `impl Trait`, after which no more are allowed.
    pub fn finish(&mut self) -> Vec<Vec<Path>> {
        match std::mem::take(self) {
            Self::Refused => Vec::new(),
            Self::Arguments(all) | Self::Results(all) => all,
        }
    }
}

/// The name of the generic parameter that the `impl Trait` argument with this number stands for.
pub(super) fn implementer_name(index: usize) -> Symbol {
    Symbol::new(&format!("impl Trait {index}"))
}

impl Converter<'_> {
    /// Converts a type.
    pub fn type_syntax(&mut self, written: &syn::Type) -> Result<TypeSyntax> {
        let _level = limits::descend()?;
        Ok(match written {
            syn::Type::Path(path) => TypeSyntax::Path(self.path(path.qself.as_ref(), &path.path)?),
            syn::Type::Reference(reference) => TypeSyntax::Reference(
                Mutability::of(&reference.mutability),
                self.boxed_type(&reference.elem)?,
            ),
            syn::Type::Tuple(tuple) => TypeSyntax::Tuple(
                tuple
                    .elems
                    .iter()
                    .map(|element| self.type_syntax(element))
                    .collect::<Result<_>>()?,
            ),
            syn::Type::Array(array) => TypeSyntax::Array(
                self.boxed_type(&array.elem)?,
                Box::new(self.constant_argument(&array.len)?),
            ),
            syn::Type::Slice(slice) => TypeSyntax::Slice(self.boxed_type(&slice.elem)?),
            syn::Type::Paren(inner) => self.type_syntax(&inner.elem)?,
            syn::Type::Group(inner) => self.type_syntax(&inner.elem)?,
            syn::Type::Never(_) => TypeSyntax::Never,
            syn::Type::Infer(hole) => TypeSyntax::Inferred(self.span(hole.span())),
            syn::Type::Macro(call) => self.type_macro(&call.mac)?,
            syn::Type::ImplTrait(implementer) => self.implementer(implementer)?,
            syn::Type::TraitObject(_) => {
                return Err(self.unsupported(
                    written,
                    "`dyn Trait`",
                    "use a generic parameter, or an enum",
                ));
            }
            syn::Type::FnPtr(_) => {
                return Err(self.unsupported(
                    written,
                    "a function pointer",
                    "take `impl Fn(..)`, or match on an enum",
                ));
            }
            syn::Type::Ptr(_) => {
                return Err(self.unsupported(
                    written,
                    "a raw pointer",
                    "use a reference or an index",
                ));
            }
            _ => {
                return Err(self.unsupported(
                    written,
                    "this kind of type",
                    "name a struct, an array or a tuple",
                ));
            }
        })
    }

    fn boxed_type(&mut self, written: &syn::Type) -> Result<Box<TypeSyntax>> {
        self.type_syntax(written).map(Box::new)
    }

    fn implementer(&mut self, written: &syn::TypeImplTrait) -> Result<TypeSyntax> {
        let bounds = self.bounds(&written.bounds)?;
        match &mut self.implementers {
            Implementers::Refused => Err(self
                .unsupported(written, "`impl Trait` outside a signature", "name the type")
                .if_rustc_accepts()),
            Implementers::Arguments(all) => {
                all.push(bounds);
                let name = implementer_name(all.len() - 1);
                Ok(self.named_type(name, written.impl_token.span))
            }
            Implementers::Results(all) => {
                all.push(bounds);
                Ok(TypeSyntax::Opaque(self.scope, all.len() - 1))
            }
        }
    }

    /// The type that `name` means in the current scope.
    pub(super) fn named_type(&self, name: Symbol, token: proc_macro2::Span) -> TypeSyntax {
        let segments = vec![Segment::plain(name, self.span(token))];
        TypeSyntax::Path(Path { scope: self.scope, root: PathRoot::Relative, segments })
    }

    /// Converts the trait bounds of a list, leaving out lifetimes and `?Sized`.
    pub(super) fn bounds(
        &mut self,
        bounds: &Punctuated<syn::TypeParamBound, syn::Token![+]>,
    ) -> Result<Vec<Path>> {
        let mut paths = Vec::new();
        for bound in bounds {
            if let syn::TypeParamBound::Trait(bound) = bound
                && bound.maybe.is_none()
            {
                paths.push(self.path(None, &bound.path)?);
            }
        }
        Ok(paths)
    }

    /// Converts an array length, a const argument, a discriminant or a number in an attribute.
    pub fn constant_argument(&mut self, written: &syn::Expr) -> Result<TypeSyntax> {
        match written {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => number
                .base10_parse()
                .map(TypeSyntax::Number)
                .map_err(|error| self.origin.syntax_error(error)),
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(flag), .. }) => {
                Ok(TypeSyntax::Number(flag.value.into()))
            }
            syn::Expr::Infer(_) => Ok(TypeSyntax::Inferred(self.span(written.span()))),
            syn::Expr::Group(inner) => self.constant_argument(&inner.expr),
            syn::Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                Ok(TypeSyntax::Path(self.path(None, &path.path)?))
            }
            syn::Expr::Block(block) => match block.block.stmts.as_slice() {
                [syn::Stmt::Expr(only, None)] => self.constant_argument(only),
                _ => self.anonymous_constant(written).map(TypeSyntax::Constant),
            },
            _ => self.anonymous_constant(written).map(TypeSyntax::Constant),
        }
    }

    /// Makes a constant without a name out of an expression.
    pub fn anonymous_constant(&mut self, written: &syn::Expr) -> Result<DefinitionId> {
        let span = self.span(written.span());
        let constant = self.session.define_anonymous_constant(self.scope, &span);
        let mut inner = Converter::new(self.session, constant, self.origin.clone());
        inner.expansion_depth = self.expansion_depth;
        self.session.definition(constant).caches().body.set(inner.constant_body(written));
        Ok(constant)
    }

    /// Converts a path.
    pub fn path(&mut self, qualifier: Option<&syn::QSelf>, written: &syn::Path) -> Result<Path> {
        let mut segments = Vec::with_capacity(written.segments.len());
        for segment in &written.segments {
            segments.push(self.segment(segment)?);
        }
        let start =
            if written.leading_colon.is_some() { PathRoot::Global } else { PathRoot::Relative };
        let Some(qualifier) = qualifier else {
            return Ok(Path { scope: self.scope, root: start, segments });
        };
        let members = segments.split_off(qualifier.position);
        let as_trait = (!segments.is_empty())
            .then(|| Box::new(Path { scope: self.scope, root: start, segments }));
        let root = PathRoot::Qualified(self.boxed_type(&qualifier.ty)?, as_trait);
        Ok(Path { scope: self.scope, root, segments: members })
    }

    fn segment(&mut self, written: &syn::PathSegment) -> Result<Segment> {
        let mut segment =
            Segment::plain(Symbol::plain(&written.ident), self.span(written.ident.span()));
        match &written.arguments {
            syn::PathArguments::None => {}
            syn::PathArguments::AngleBracketed(arguments) => {
                self.generic_arguments(arguments, &mut segment)?
            }
            syn::PathArguments::Parenthesized(call) => {
                let inputs = call
                    .inputs
                    .iter()
                    .map(|input| self.type_syntax(&input.ty))
                    .collect::<Result<_>>()?;
                segment.arguments.push(TypeSyntax::Tuple(inputs));
                segment.bindings.push((
                    Symbol::new("Output"),
                    Binding::Equals(self.result_type(&call.output)?),
                ));
            }
        }
        Ok(segment)
    }

    /// A pointer in `PhantomData` only sets the variance, so a tuple of the types that it names serves as well.
    fn phantom_type(&mut self, written: &syn::Type) -> Result<TypeSyntax> {
        Ok(TypeSyntax::Tuple(match written {
            syn::Type::Ptr(pointer) => vec![self.type_syntax(&pointer.elem)?],
            syn::Type::FnPtr(function) => {
                let mut types = vec![self.result_type(&function.output)?];
                for input in &function.inputs {
                    types.push(self.type_syntax(&input.ty)?);
                }
                types
            }
            _ => return self.type_syntax(written),
        }))
    }

    /// Adds `<..>` arguments to a segment.
    pub(super) fn generic_arguments(
        &mut self,
        written: &syn::AngleBracketedGenericArguments,
        segment: &mut Segment,
    ) -> Result<()> {
        for argument in &written.args {
            match argument {
                syn::GenericArgument::Lifetime(_) => {}
                syn::GenericArgument::Type(argument) if segment.name.as_str() == "PhantomData" => {
                    segment.arguments.push(self.phantom_type(argument)?)
                }
                syn::GenericArgument::Type(argument) => {
                    segment.arguments.push(self.type_syntax(argument)?)
                }
                syn::GenericArgument::Const(argument) => {
                    segment.arguments.push(self.constant_argument(argument)?)
                }
                syn::GenericArgument::AssocType(binding) => {
                    let value = Binding::Equals(self.type_syntax(&binding.ty)?);
                    segment.bindings.push((Symbol::plain(&binding.ident), value));
                }
                syn::GenericArgument::Constraint(constraint) => {
                    let bounds = Binding::Bounded(self.bounds(&constraint.bounds)?);
                    segment.bindings.push((Symbol::plain(&constraint.ident), bounds));
                }
                _ => {
                    return Err(self.unsupported(
                        argument,
                        "this kind of generic argument",
                        "give a type or a constant",
                    ));
                }
            }
        }
        Ok(())
    }

    /// Converts what follows `->`, if anything does.
    pub(super) fn result_type(&mut self, written: &syn::ReturnType) -> Result<TypeSyntax> {
        match written {
            syn::ReturnType::Default => Ok(TypeSyntax::Tuple(Vec::new())),
            syn::ReturnType::Type(_, result) => self.type_syntax(result),
        }
    }
}
