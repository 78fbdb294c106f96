//! Turns types as they are written into [`Type`]s.

use super::{Head, Instance, Predicate, ScalarType, TraitReference, Type};
use crate::error::{Error, Result, Via};
use crate::limits;
use crate::outline::ItemKind;
use crate::resolve::{DefinitionId, Namespace, Target};
use crate::session::Session;
use crate::symbol::Symbol;
use crate::syntax::{Binding, GenericParameter, Path, PathRoot, Segment, TypeSyntax};
use crate::traits::{Table, VariableKind};

/// Reads the types of a declaration or of a body. Associated types are left for the solver.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    session: &'a Session,
    /// Where `_` gets its variable. There is none in a declaration.
    table: Option<&'a Table>,
    /// What the generic parameters in scope stand for, in the body of a library function.
    arguments: &'a [Type],
    /// Whether arguments that are left out are inferred, as in an expression, and not defaulted.
    infers_omitted: bool,
}

impl<'a> Reader<'a> {
    /// A reader for declarations.
    pub fn new(session: &'a Session) -> Self {
        Self { session, table: None, arguments: &[], infers_omitted: false }
    }

    /// A reader for a body.
    pub fn in_body(session: &'a Session, table: &'a Table, arguments: &'a [Type]) -> Self {
        Self { session, table: Some(table), arguments, infers_omitted: false }
    }

    /// This reader, for the segments of a path in an expression or a pattern.
    pub fn in_expression(self) -> Self {
        Self { infers_omitted: true, ..self }
    }

    /// Reads a type.
    pub fn read(&self, written: &TypeSyntax) -> Result<Type> {
        let _level = limits::descend()?;
        Ok(match written {
            TypeSyntax::Path(path) => {
                Self { infers_omitted: false, ..*self }.path(path, path.segments.len())?
            }
            TypeSyntax::Reference(mutability, referent) => {
                self.read(referent)?.reference(*mutability)
            }
            TypeSyntax::Tuple(elements) => Type::new(
                Head::Tuple,
                elements.iter().map(|element| self.read(element)).collect::<Result<_>>()?,
            ),
            TypeSyntax::Array(element, length) => {
                Type::new(Head::Array, vec![self.read(element)?, self.length(length)?])
            }
            TypeSyntax::Slice(element) => Type::new(Head::Slice, vec![self.read(element)?]),
            TypeSyntax::Never => Type::plain(Head::Never),
            TypeSyntax::Inferred(span) => {
                self.fresh().ok_or_else(|| Error::new(span, "a type must be written out here"))?
            }
            TypeSyntax::Opaque(function, index) => Type::new(
                Head::Opaque(*function, *index),
                self.session.identity_arguments(*function)?,
            ),
            TypeSyntax::Number(_) | TypeSyntax::Constant(_) => self.length(written)?,
        })
    }

    fn fresh(&self) -> Option<Type> {
        self.table.map(|table| table.fresh(VariableKind::General))
    }

    /// Reads and evaluates the length of an array.
    pub fn length(&self, written: &TypeSyntax) -> Result<Type> {
        self.constant(written, &Type::scalar(ScalarType::Usize))
    }

    /// Reads and evaluates a constant of the type `expected`.
    pub fn constant(&self, written: &TypeSyntax, expected: &Type) -> Result<Type> {
        let (constant, span) = match written {
            TypeSyntax::Number(number) => return Ok(Type::plain(Head::Number(*number))),
            TypeSyntax::Constant(constant) => {
                self.session.expect_type(*constant, expected.clone());
                (*constant, self.session.definition(*constant).span())
            }
            TypeSyntax::Path(path) => match self.session.resolve_path(path, Namespace::Value)? {
                (Target::Parameter(owner, index), _) => return self.parameter(owner, index),
                (Target::Definition(id), _) if self.session.kind(id) == ItemKind::Constant => {
                    (id, path.last().span.clone())
                }
                _ => return Err(Error::new(&path.last().span, "a constant is expected here")),
            },
            TypeSyntax::Inferred(_) => return self.read(written),
            _ => return Err(Error::unplaced("a constant is expected, not a type")),
        };
        let evaluate =
            |arguments| self.session.evaluate_number(&Instance { definition: constant, arguments });
        let number = if self.arguments.is_empty() || matches!(written, TypeSyntax::Path(_)) {
            let definition = self.session.definition(constant);
            *definition
                .caches()
                .types
                .number
                .get(|| evaluate(self.session.identity_arguments(constant)?))
                .via(&span)?
        } else {
            evaluate(self.arguments.to_vec())?
        };
        Ok(Type::plain(Head::Number(number)))
    }

    /// The generic parameter with this number among those that `owner` declares.
    pub fn parameter(&self, owner: DefinitionId, index: usize) -> Result<Type> {
        Ok(Type::plain(Head::Parameter(self.session.inherited_count(owner)? + index))
            .substitute(self.arguments))
    }

    /// The type that the root and the first `count` segments of a path name.
    pub fn path(&self, path: &Path, count: usize) -> Result<Type> {
        let (mut ty, mut next, mut target) = match &path.root {
            PathRoot::Qualified(subject, None) => (self.read(subject)?, 0, None),
            PathRoot::Qualified(subject, Some(bound)) => {
                let reference = self.trait_reference(bound, self.read(subject)?)?;
                (
                    self.projection_in(&[reference], &path.segments[0])?
                        .ok_or_else(|| no_such_type(&path.segments[0]))?,
                    1,
                    None,
                )
            }
            _ => {
                let namespace =
                    if count < path.segments.len() { Namespace::Value } else { Namespace::Type };
                let (target, index) = self.session.resolve_path(path, namespace)?;
                (self.named(target, &path.segments[index])?, index + 1, Some(target))
            }
        };
        while next < count {
            ty = self.associated(&ty, target.take(), path.scope, &path.segments[next])?;
            next += 1;
        }
        Ok(ty)
    }

    /// The type that a resolved name stands for, with the arguments of its segment.
    pub fn named(&self, target: Target, segment: &Segment) -> Result<Type> {
        let id = match target {
            Target::Primitive(head) => return Ok(Type::plain(head)),
            Target::Parameter(owner, index) => return self.parameter(owner, index),
            Target::SelfType(owner) => {
                return Ok(self.session.type_of(owner)?.substitute(self.arguments));
            }
            Target::Definition(id) | Target::Variant(id, _) => id,
        };
        match self.session.kind(id) {
            ItemKind::Struct | ItemKind::Enum | ItemKind::Union => {
                Ok(self.session.data_type(id, self.generic_arguments(id, segment, Vec::new())?))
            }
            ItemKind::Alias => {
                let aliased = self.session.type_of(id).via(&segment.span)?;
                Ok(aliased.substitute(&self.generic_arguments(id, segment, Vec::new())?))
            }
            _ => Err(Error::new(&segment.span, format!("`{}` is not a type", segment.name))),
        }
    }

    /// Appends the arguments for the item's own parameters to those that it inherits.
    pub fn generic_arguments(
        &self,
        id: DefinitionId,
        segment: &Segment,
        mut arguments: Vec<Type>,
    ) -> Result<Vec<Type>> {
        let declaration = self.session.declaration(id).via(&segment.span)?;
        let parameters = &declaration.parameters
            [usize::from(matches!(self.session.kind(id), ItemKind::Trait))..];
        for (index, parameter) in parameters.iter().enumerate() {
            let is_inferred = self.infers_omitted
                && (segment.arguments.is_empty() || parameter.default.is_none());
            let argument = match (segment.arguments.get(index), &parameter.default) {
                (Some(written), _) => {
                    self.argument(parameter, written).map_err(|error| error.or_at(&segment.span))?
                }
                (None, Some(default)) if !is_inferred => {
                    Reader::new(self.session).argument(parameter, default)?.substitute(&arguments)
                }
                _ => self.fresh().ok_or_else(|| {
                    Error::new(&segment.span, format!("`{}` lacks generic arguments", segment.name))
                })?,
            };
            arguments.push(argument);
        }
        Ok(arguments)
    }

    fn argument(&self, parameter: &GenericParameter, written: &TypeSyntax) -> Result<Type> {
        match (&parameter.constant_type, written) {
            (None, _) | (_, TypeSyntax::Number(_)) => self.read(written),
            (Some(expected), _) => {
                self.constant(written, &Reader::new(self.session).read(expected)?)
            }
        }
    }

    /// The trait that a path names, as implemented by `subject`.
    pub fn trait_reference(&self, path: &Path, subject: Type) -> Result<TraitReference> {
        let definition = self.trait_named(path)?;
        Ok(TraitReference {
            definition,
            arguments: self.generic_arguments(definition, path.last(), vec![subject])?,
        })
    }

    fn trait_named(&self, path: &Path) -> Result<DefinitionId> {
        let (target, _) = self.session.resolve_path(path, Namespace::Type)?;
        let found = target.definition().filter(|id| self.session.kind(*id) == ItemKind::Trait);
        found.ok_or_else(|| {
            Error::new(&path.last().span, format!("`{}` is not a trait", path.last().name))
        })
    }

    /// Adds what `subject: bound` states, as far as it can be read.
    pub fn add_bound(&self, subject: Type, bound: &Path, predicates: &mut Vec<Predicate>) {
        let Ok(reference) = self.trait_reference(bound, subject) else { return };
        predicates.push(Predicate::Implements(reference.clone()));
        for (name, value) in &bound.last().bindings {
            let segment = Segment::plain(*name, bound.last().span.clone());
            let Ok(Some(projection)) =
                self.projection_in(std::slice::from_ref(&reference), &segment)
            else {
                continue;
            };
            match value {
                Binding::Equals(value) => predicates
                    .extend(self.read(value).map(|value| Predicate::Equals(projection, value))),
                Binding::Bounded(bounds) => bounds
                    .iter()
                    .for_each(|bound| self.add_bound(projection.clone(), bound, predicates)),
            }
        }
    }

    /// The associated type that `segment` names in one of these traits or in their supertraits.
    fn projection_in(&self, traits: &[TraitReference], segment: &Segment) -> Result<Option<Type>> {
        let own = |reference: &TraitReference| {
            Some((
                self.session.member_of(reference.definition, segment.name, Namespace::Type)?,
                reference.arguments.clone(),
            ))
        };
        let mut found = traits.iter().find_map(own);
        if found.is_none() {
            let implied = self
                .session
                .with_supertraits(traits.iter().cloned().map(Predicate::Implements).collect())?;
            found = implied.iter().filter_map(Predicate::as_trait).find_map(own);
        }
        let Some((alias, arguments)) = found else { return Ok(None) };
        Ok(Some(Type::new(
            Head::Projection(alias),
            self.generic_arguments(alias, segment, arguments)?,
        )))
    }

    /// `subject::Name`, where the trait is not written. `named` is what `subject` was called.
    fn associated(
        &self,
        subject: &Type,
        named: Option<Target>,
        scope: DefinitionId,
        segment: &Segment,
    ) -> Result<Type> {
        let mut traits = Vec::new();
        match named {
            Some(Target::SelfType(owner)) => {
                traits.extend(Option::clone(&*self.session.implemented(owner)?))
            }
            Some(Target::Parameter(owner, 0)) if self.session.kind(owner) == ItemKind::Trait => {
                traits.push(TraitReference {
                    definition: owner,
                    arguments: self.session.identity_arguments(owner)?,
                });
            }
            _ => {}
        }
        if let Some(Target::Parameter(owner, index)) = named {
            self.add_written_bounds(owner, index, scope, segment.name, &mut traits)?;
        }
        if let Some(projection) = self.projection_in(&traits, segment)? {
            return Ok(projection.substitute(self.arguments));
        }
        self.library_projection(subject, segment.name)
            .filter(|_| self.session.is_library(scope))
            .ok_or_else(|| no_such_type(segment))
    }

    /// Adds the bounds on a parameter that can lead to an associated type `name`. Reading the others could come back
    /// here, as `T: Mul<T::Scalar> + Space` would.
    fn add_written_bounds(
        &self,
        owner: DefinitionId,
        index: usize,
        scope: DefinitionId,
        name: Symbol,
        traits: &mut Vec<TraitReference>,
    ) -> Result<()> {
        let (reader, user) = (Reader::new(self.session), self.session.generic_owner(scope));
        let parameter = self.session.declaration(owner)?.parameters[index].name;
        for item in [owner, user] {
            for (subject, bound) in &self.session.declaration(item)?.bounds {
                let Some(definition) = subject
                    .single_name()
                    .filter(|name| *name == parameter)
                    .and_then(|_| self.trait_named(bound).ok())
                else {
                    continue;
                };
                let has_type = |id| self.session.member_of(id, name, Namespace::Type).is_some();
                let generic = TraitReference {
                    definition,
                    arguments: self.session.identity_arguments(definition)?,
                };
                if has_type(definition)
                    || self
                        .session
                        .with_supertraits(vec![Predicate::Implements(generic)])?
                        .iter()
                        .filter_map(Predicate::as_trait)
                        .any(|implied| has_type(implied.definition))
                {
                    traits.push(reader.trait_reference(bound, reader.parameter(owner, index)?)?);
                }
            }
        }
        Ok(())
    }

    /// The library leaves out the bounds that its callers do not need, so there the name alone finds the trait.
    fn library_projection(&self, subject: &Type, name: Symbol) -> Option<Type> {
        let mut aliases = self.session.members_named(name, false);
        aliases.retain(|alias| {
            self.session.kind(*alias) == ItemKind::Alias
                && self.session.inherited_count(*alias).is_ok_and(|count| count == 1)
        });
        let projections: Vec<_> = aliases
            .into_iter()
            .map(|alias| Type::new(Head::Projection(alias), vec![subject.clone()]))
            .collect();
        let is_defined = |projection: &&Type| {
            !subject.has_parameters()
                && !subject.has_variables()
                && self.session.concrete(projection).is_ok()
        };
        projections.iter().find(is_defined).or(projections.first()).cloned()
    }
}

fn no_such_type(segment: &Segment) -> Error {
    Error::new(&segment.span, format!("cannot find the associated type `{}`", segment.name))
        .help("name its trait: `<T as Trait>::Name`")
        .if_rustc_accepts()
}
