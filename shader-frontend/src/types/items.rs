//! The generic parameters, bounds and types that items declare.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Head, Predicate, Reader, TraitReference, Type};
use crate::error::{Error, Result};
use crate::limits;
use crate::memo::Memo;
use crate::outline::ItemKind;
use crate::resolve::{Definition, DefinitionId, Namespace};
use crate::session::Session;
use crate::symbol::Symbol;
use crate::syntax::{DeclarationKind, Path, TypeSyntax};

/// The types that have been worked out for one item. They are in terms of its own generic parameters.
#[derive(Default)]
pub(crate) struct ItemTypes {
    own: Memo<Type>,
    signature: Memo<Signature>,
    predicates: Memo<Vec<Predicate>>,
    unread_bounds: Memo<Vec<UnreadBound>>,
    supertraits: Memo<Vec<Predicate>>,
    implemented: Memo<Option<TraitReference>>,
    written_head: OnceCell<Option<Head>>,
    pub(super) fields: Memo<Vec<Vec<Type>>>,
    pub(super) number: Memo<i128>,
}

/// The type of a bound where that can be read, and the trait's name.
type UnreadBound = (Option<Type>, Symbol);

/// What a function takes and gives.
pub(crate) struct Signature {
    /// The parameters' types.
    pub parameters: Vec<Type>,
    /// The result type.
    pub result: Type,
    /// Whether the first parameter is `self`.
    pub has_receiver: bool,
}

impl Session {
    /// The item whose generic parameters are in scope in `scope`.
    pub fn generic_owner(&self, scope: DefinitionId) -> DefinitionId {
        let has_generics = |id: &DefinitionId| {
            let definition = self.definition(*id);
            let is_anonymous =
                definition.item.kind == ItemKind::Constant && definition.item.name.is_empty();
            !is_anonymous && definition.item.kind != ItemKind::Block
        };
        self.ancestors(scope).find(has_generics).unwrap_or(scope)
    }

    /// How many generic parameters an item has from its `impl` or trait.
    pub fn inherited_count(&self, id: DefinitionId) -> Result<usize> {
        self.container(id)
            .map_or(Ok(0), |container| Ok(self.declaration(container)?.parameters.len()))
    }

    /// The generic parameters in scope in an item, as arguments for itself.
    pub fn identity_arguments(&self, id: DefinitionId) -> Result<Vec<Type>> {
        let owner = self.generic_owner(id);
        if self.kind(owner) == ItemKind::Module {
            return Ok(Vec::new());
        }
        let count = self.inherited_count(owner)? + self.declaration(owner)?.parameters.len();
        Ok((0..count).map(|index| Type::plain(Head::Parameter(index))).collect())
    }

    /// The type of a constant or a static, what an alias stands for, or the type that an `impl` is for.
    pub fn type_of(&self, id: DefinitionId) -> Result<Rc<Type>> {
        self.definition(id).caches().types.own.get(|| match &self.declaration(id)?.kind {
            DeclarationKind::Impl { self_type: written, .. }
            | DeclarationKind::Alias { aliased: Some(written), .. }
            | DeclarationKind::Constant { written_type: Some(written), .. } => {
                Reader::new(self).read(written)
            }
            DeclarationKind::Data(_) => Ok(self.data_type(id, self.identity_arguments(id)?)),
            _ => Err(Error::internal("an item without a type")),
        })
    }

    /// Gives a constant without a name the type that its position asks for.
    pub fn expect_type(&self, constant: DefinitionId, ty: Type) {
        self.definition(constant).caches().types.own.set(Ok(ty));
    }

    /// A function's signature.
    pub fn signature(&self, id: DefinitionId) -> Result<Rc<Signature>> {
        self.definition(id).caches().types.signature.get(|| {
            let declaration = self.declaration(id)?;
            let function = declaration
                .function()
                .ok_or_else(|| Error::internal("a call of what is no function"))?;
            let reader = Reader::new(self);
            Ok(Signature {
                parameters: function
                    .parameters
                    .iter()
                    .map(|parameter| reader.read(parameter))
                    .collect::<Result<_>>()?,
                result: reader.read(&function.result)?,
                has_receiver: function.written.receiver().is_some(),
            })
        })
    }

    /// The trait that an `impl` is of.
    pub fn implemented(&self, id: DefinitionId) -> Result<Rc<Option<TraitReference>>> {
        self.definition(id).caches().types.implemented.get(|| match &self.declaration(id)?.kind {
            DeclarationKind::Impl { implemented: Some(path), .. } => {
                Reader::new(self).trait_reference(path, Type::clone(&*self.type_of(id)?)).map(Some)
            }
            _ => Ok(None),
        })
    }

    /// The trait that an `impl` is of, if that can be read.
    pub fn implemented_trait(&self, id: DefinitionId) -> Option<DefinitionId> {
        Some(self.implemented(id).ok()?.as_ref().as_ref()?.definition)
    }

    /// Whether an `impl` may be for `ty` or for a reference to it. That mostly needs no parsing.
    pub fn may_be_impl_for(&self, id: DefinitionId, mut ty: &Type) -> bool {
        let definition = self.definition(id);
        let read = || self.written_head(&definition);
        while matches!(ty.head(), Head::Reference(_)) {
            ty = ty.inner();
        }
        let written = definition.caches().types.written_head.get_or_init(read);
        written.is_none_or(|head| head == ty.head() || matches!(ty.head(), Head::Variable(_)))
    }

    /// The head of the type that an `impl` is for, if its name alone tells.
    fn written_head(&self, block: &Definition) -> Option<Head> {
        let name = block.name();
        let item = if block.is_library() {
            if let Some(primitive) = Head::primitive(name.as_str()) {
                return Some(primitive);
            }
            self.library_item(name, Namespace::Type)?
        } else {
            let (text, item) = (&block.source.text, &block.item);
            let (before, after) =
                (text.get(item.header.start..item.name.start)?, &text[item.name.end..]);
            // Otherwise the name may be that of a generic parameter, of a macro, or of something in another module.
            let is_plain = !before.contains(name.as_str())
                && !before.trim_end().ends_with(':')
                && !after.trim_start().starts_with('!');
            let module =
                block.parent.filter(|parent| is_plain && self.kind(*parent) == ItemKind::Module)?;
            self.member(module, name, Namespace::Type).ok()??.target.definition()?
        };
        matches!(self.kind(item), ItemKind::Struct | ItemKind::Enum)
            .then(|| self.data_type(item, Vec::new()).head())
    }

    /// What an item's own bounds state. A bound that cannot be read, such as `Pod`, is left out: rustc has checked it.
    pub fn predicates(&self, id: DefinitionId) -> Result<Rc<Vec<Predicate>>> {
        self.definition(id).caches().types.predicates.get(|| self.read_bounds(id, |_| true))
    }

    /// The bounds that [`Self::predicates`] leaves out: the type where that can be read, and the trait's name.
    pub fn unread_bounds(&self, id: DefinitionId) -> Result<Rc<Vec<UnreadBound>>> {
        self.definition(id).caches().types.unread_bounds.get(|| {
            let (reader, declaration) = (Reader::new(self), self.declaration(id)?);
            let unread = declaration.bounds.iter().filter_map(|(subject, bound)| {
                let subject = reader.read(subject).ok();
                let read = subject.clone().and_then(|ty| reader.trait_reference(bound, ty).ok());
                read.is_none().then(|| (subject, bound.last().name))
            });
            Ok(unread.collect())
        })
    }

    /// What a trait's bounds state about `Self`.
    pub fn supertraits(&self, id: DefinitionId) -> Result<Rc<Vec<Predicate>>> {
        let is_self = |subject: &TypeSyntax| {
            subject.single_name().is_some_and(|name| name.as_str() == "Self")
        };
        self.definition(id).caches().types.supertraits.get(|| self.read_bounds(id, is_self))
    }

    fn read_bounds(
        &self,
        id: DefinitionId,
        is_wanted: impl Fn(&TypeSyntax) -> bool,
    ) -> Result<Vec<Predicate>> {
        let (reader, mut predicates) = (Reader::new(self), Vec::new());
        for (subject, bound) in
            self.declaration(id)?.bounds.iter().filter(|(subject, _)| is_wanted(subject))
        {
            if let Ok(subject) = reader.read(subject) {
                reader.add_bound(subject, bound, &mut predicates);
            }
        }
        Ok(predicates)
    }

    /// What the code of an item may take for granted about its generic parameters.
    pub fn assumptions(&self, id: DefinitionId) -> Result<Vec<Predicate>> {
        let owner = self.generic_owner(id);
        let mut assumed = Vec::new();
        if self.kind(owner) == ItemKind::Module {
            return Ok(assumed);
        }
        for item in [Some(owner), self.container(owner)].into_iter().flatten() {
            assumed.extend(self.predicates(item)?.iter().cloned());
            if self.kind(item) == ItemKind::Trait {
                assumed.push(Predicate::Implements(TraitReference {
                    definition: item,
                    arguments: self.identity_arguments(item)?,
                }));
            }
        }
        assumed.retain(|predicate| predicate.arguments().iter().any(Type::has_parameters));
        self.with_supertraits(assumed)
    }

    /// What is declared about an associated type or an `impl Trait` result whose definition is not known.
    pub fn alias_bounds(&self, alias: &Type) -> Result<Vec<Predicate>> {
        let (Head::Projection(id) | Head::Opaque(id, _)) = alias.head() else {
            return Ok(Vec::new());
        };
        let declaration = self.declaration(id)?;
        let bounds: &[Path] = match (&declaration.kind, alias.head()) {
            (DeclarationKind::Alias { bounds, .. }, _) => bounds,
            (DeclarationKind::Function(function), Head::Opaque(_, index)) => {
                &function.opaques[index]
            }
            _ => &[],
        };
        let (generic, mut predicates) =
            (Type::new(alias.head(), self.identity_arguments(id)?), Vec::new());
        bounds
            .iter()
            .for_each(|bound| Reader::new(self).add_bound(generic.clone(), bound, &mut predicates));
        self.with_supertraits(
            predicates.iter().map(|predicate| predicate.substitute(alias.arguments())).collect(),
        )
    }

    /// `predicates`, and all that follow from them through supertraits.
    pub fn with_supertraits(&self, mut predicates: Vec<Predicate>) -> Result<Vec<Predicate>> {
        let (mut next, written) = (0, predicates.len());
        while let Some(predicate) = predicates.get(next).cloned() {
            next += 1;
            if predicates.len() - written > limits::BOUNDS.value {
                return Err(limits::BOUNDS.pass());
            }
            let Predicate::Implements(reference) = predicate else { continue };
            for implied in self.supertraits(reference.definition)?.iter() {
                let implied = implied.substitute(&reference.arguments);
                if !predicates.contains(&implied) {
                    predicates.push(implied);
                }
            }
        }
        Ok(predicates)
    }
}
