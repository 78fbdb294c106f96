//! Infers paths: functions, constants, constructors, and the members of types and traits.

use super::method::{Candidate, Candidates};
use super::{Inferrer, Meaning};
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::resolve::{DefinitionId, Namespace, Target};
use crate::symbol::Symbol;
use crate::syntax::{ExpressionId, Path, PathRoot, Segment, VariantStyle};
use crate::types::{Head, Instance, Predicate, TraitReference, Type};

/// What a path in an expression or a pattern names.
enum Named {
    /// A function, a constant or a static.
    Item(Instance),
    /// A struct, or a variant of an enum.
    Variant(Type, usize),
    /// A const parameter, and its type.
    Number(Type, Type),
}

impl Inferrer<'_> {
    pub(super) fn value_path(&mut self, id: ExpressionId, path: &Path) -> Result<Type> {
        let (ty, meaning) = match self.named(path, Namespace::Value)? {
            Named::Item(instance)
                if matches!(self.session.kind(instance.definition), ItemKind::Function) =>
            {
                (Type::new(Head::Function(instance.definition), instance.arguments), Meaning::Plain)
            }
            Named::Item(instance) => {
                let declared = self
                    .session
                    .type_of(instance.definition)
                    .map_err(|error| self.solver.blame(error))?;
                (
                    self.solver.normalize(&declared.substitute(&instance.arguments))?,
                    Meaning::Item(instance),
                )
            }
            Named::Number(number, ty) => (ty, Meaning::Number(number)),
            Named::Variant(ty, variant) => match ty.head() {
                Head::Data(data)
                    if self.session.declaration(data)?.variants()[variant].style
                        == VariantStyle::Tuple =>
                {
                    (
                        Type::new(Head::Constructor(data, variant), ty.arguments().to_vec()),
                        Meaning::Plain,
                    )
                }
                _ => (ty, Meaning::Variant(variant, Vec::new())),
            },
        };
        self.facts(id).meaning = meaning;
        Ok(ty)
    }

    /// The type and the variant that a struct literal or a pattern names.
    pub(super) fn variant_path(&mut self, path: &Path) -> Result<(Type, usize)> {
        match self.named(path, Namespace::Type)? {
            Named::Variant(ty, variant) if matches!(ty.head(), Head::Data(_) | Head::Vector) => {
                Ok((ty, variant))
            }
            _ => Err(Error::new(
                &path.last().span,
                format!("`{}` is not a struct or a variant", path.last().name),
            )),
        }
    }

    fn named(&mut self, path: &Path, namespace: Namespace) -> Result<Named> {
        let (last, count) = (path.last(), path.segments.len());
        (self.solver.cause, self.scope) = (Some(last.span.clone()), path.scope);
        let (target, index) = match &path.root {
            PathRoot::Qualified(subject, Some(bound))
                if count == 1 && namespace == Namespace::Value =>
            {
                let reference =
                    self.reader().trait_reference(bound, self.reader().read(subject)?)?;
                return self.trait_member(reference, last);
            }
            PathRoot::Qualified(..) => return self.type_member(path, namespace),
            _ => self.session.resolve_path(path, namespace)?,
        };
        let reader = self.reader().in_expression();
        let kind = target.definition().map(|id| self.session.kind(id));
        match (target, kind) {
            (Target::Definition(definition), Some(ItemKind::Trait)) if index + 2 == count => {
                let arguments = reader.generic_arguments(
                    definition,
                    &path.segments[index],
                    vec![self.fresh()],
                )?;
                self.trait_member(TraitReference { definition, arguments }, last)
            }
            _ if index + 1 < count => self.type_member(path, namespace),
            (
                Target::Definition(id),
                Some(ItemKind::Function | ItemKind::Constant | ItemKind::Static),
            ) => self.instantiate(id, Vec::new(), last).map(Named::Item),
            (Target::Parameter(owner, number), _) if namespace == Namespace::Value => {
                self.const_parameter(owner, number)
            }
            (Target::Variant(_, variant), _) => {
                let with_arguments = if last.arguments.is_empty() && count > 1 {
                    &path.segments[count - 2]
                } else {
                    last
                };
                self.variant(reader.named(target, with_arguments)?, variant)
            }
            _ => self.variant(reader.named(target, last)?, 0),
        }
    }

    fn const_parameter(&self, owner: DefinitionId, number: usize) -> Result<Named> {
        let declaration = self.session.declaration(owner)?;
        let written = declaration.parameters[number].constant_type.as_ref();
        let ty =
            self.reader().read(written.ok_or_else(|| Error::internal("a type as a value"))?)?;
        Ok(Named::Number(self.reader().parameter(owner, number)?, ty))
    }

    fn variant(&mut self, ty: Type, variant: usize) -> Result<Named> {
        let ty = self.solver.normalize(&ty)?;
        if let Head::Data(id) = ty.head() {
            self.solver.require_all(&self.session.predicates(id)?, ty.arguments());
        }
        Ok(Named::Variant(self.solver.table.shallow(&ty), variant))
    }

    /// `Trait::name`, where the member may be a supertrait's.
    fn trait_member(&mut self, reference: TraitReference, segment: &Segment) -> Result<Named> {
        let members = self.candidates(segment.name).of_traits;
        let find = |reference: &TraitReference| {
            Some((
                members.iter().find(|known| known.container == reference.definition)?.member,
                reference.clone(),
            ))
        };
        let (member, reference) = match find(&reference) {
            Some(found) => found,
            None => {
                let implied = self
                    .session
                    .with_supertraits(vec![Predicate::Implements(reference.clone())])?;
                let found = implied.iter().filter_map(Predicate::as_trait).find_map(find);
                found.ok_or_else(|| self.no_such_member(&reference.arguments[0], segment.name))?
            }
        };
        self.instantiate_trait_member(member, reference, segment).map(Named::Item)
    }

    /// `Type::name`: a variant, then an inherent member, then a trait's.
    fn type_member(&mut self, path: &Path, namespace: Namespace) -> Result<Named> {
        let (segment, count) = (path.last(), path.segments.len());
        let is_whole_type = matches!(path.root, PathRoot::Qualified(_, Some(_))) && count == 1;
        let subject =
            self.reader().in_expression().path(path, count - usize::from(!is_whole_type))?;
        let subject = self.solver.normalize(&subject)?;
        let subject = self.solver.table.resolve(&subject);
        if let Some(id) = self.session.as_enum(&subject)
            && let Some(variant) = self
                .session
                .declaration(id)?
                .variants()
                .iter()
                .position(|variant| variant.name == segment.name)
        {
            return self.variant(subject, variant);
        }
        if namespace == Namespace::Type {
            return self.variant(self.reader().in_expression().path(path, count)?, 0);
        }
        let candidate = self.pick_member(&subject, segment.name)?;
        self.instantiate_member(candidate, &subject, segment).map(Named::Item)
    }

    fn pick_member(&mut self, subject: &Type, name: Symbol) -> Result<Candidate> {
        let (mut candidates, searched) = (self.candidates(name), std::slice::from_ref(subject));
        let Some(found) = self.first_member(&candidates, subject)? else {
            self.check_not_lacking(name, searched)?;
            return Err(self.no_such_member(subject, name));
        };
        self.check_nothing_hidden(found, name, searched)?;
        if let Some(bound) = self.unread_bound(found, subject)? {
            candidates.inherent.retain(|other| other.member != found.member);
            candidates.of_traits.retain(|other| other.member != found.member);
            if self.first_member(&candidates, subject)?.is_some() {
                return Err(self.undecided(name, subject, bound));
            }
        }
        Ok(found)
    }

    fn first_member(
        &mut self,
        candidates: &Candidates,
        subject: &Type,
    ) -> Result<Option<Candidate>> {
        for candidate in &candidates.inherent {
            if self.has_inherent(subject, *candidate)? {
                return Ok(Some(*candidate));
            }
        }
        let fitting = candidates.of_traits.iter().map(|candidate| (*candidate, subject.clone()));
        Ok(self.pick_trait(fitting.collect())?.map(|(candidate, _)| candidate))
    }
}
