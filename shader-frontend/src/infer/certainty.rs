//! Makes sure that the member which was found is the one that rustc finds, where rustc may know of more.

use super::Inferrer;
use super::method::Candidate;
use crate::api::AbsentMember;
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::types::{Head, Predicate, ScalarType, Type};

/// The types of `core` that have inherent members, by their name in the library, and one real instance of each.
const CORE_TYPES: &[(&str, &str)] = &[
    ("Bound", "::core::ops::Bound<()>"),
    ("ChunksExact", "::core::slice::ChunksExact<'static, ()>"),
    ("ChunksExactMut", "::core::slice::ChunksExactMut<'static, ()>"),
    ("ControlFlow", "::core::ops::ControlFlow<(), ()>"),
    ("IntoIter", "::core::array::IntoIter<(), 1>"),
    ("Iter", "::core::slice::Iter<'static, ()>"),
    ("IterMut", "::core::slice::IterMut<'static, ()>"),
    ("MaybeUninit", "::core::mem::MaybeUninit<()>"),
    ("Option", "::core::option::Option<()>"),
    ("Ordering", "::core::cmp::Ordering"),
    ("Peekable", "::core::iter::Peekable<::core::ops::Range<u32>>"),
    ("Range", "::core::ops::Range<u32>"),
    ("RangeInclusive", "::core::ops::RangeInclusive<u32>"),
    ("Result", "::core::result::Result<(), ()>"),
    ("Wrapping", "::core::num::Wrapping<u32>"),
];

impl Inferrer<'_> {
    /// Refuses a member if one of the types that were searched for it, in order, may have another that comes first.
    pub(super) fn check_nothing_hidden(
        &mut self,
        found: Candidate,
        name: Symbol,
        searched: &[Type],
    ) -> Result<()> {
        let session = self.session;
        if session.is_library(self.owner) {
            return Ok(());
        }
        let is_of_trait = session.kind(found.container) == ItemKind::Trait;
        let owner = searched.last().filter(|_| !is_of_trait).map(Type::peeled);
        for ty in searched.iter().map(Type::peeled).filter(|ty| Some(*ty) != owner) {
            if let Head::Data(data) = ty.head() {
                session
                    .check_no_hidden_member(data, name)
                    .map_err(|error| self.solver.blame(error))?;
            }
        }
        if is_of_trait && !session.is_library(found.member) {
            self.check_not_lacking(name, searched)?;
            searched.iter().try_for_each(|ty| self.note_absent(ty.peeled(), name))?;
        }
        match owner {
            Some(owner) if session.environment.is_ported() => {
                self.note_preferred(owner, found, name)
            }
            _ => Ok(()),
        }
    }

    /// Has rustc confirm a member of glam that has a rival, since a ported crate may bring an older glam.
    fn note_preferred(&self, owner: &Type, found: Candidate, name: Symbol) -> Result<()> {
        let session = self.session;
        let has_rival =
            self.candidates(name).of_traits.iter().any(|rival| !session.is_library(rival.member));
        // rustc cannot name a generic function without its arguments.
        if has_rival && session.declaration(found.member)?.parameters.is_empty() {
            let member = session.glam_name(owner).map(|ty| (ty, name.to_string()));
            session.facts.borrow_mut().preferred_glam_members.extend(member);
        }
        Ok(())
    }

    /// Refuses a name that one of these types has in Rust and lacks in the library.
    pub(super) fn check_not_lacking(&mut self, name: Symbol, types: &[Type]) -> Result<()> {
        for container in self.session.containers_lacking(name) {
            for ty in types.iter().filter(|ty| !matches!(ty.head(), Head::Variable(_))) {
                let applies = match self.session.kind(container) {
                    ItemKind::Trait => {
                        self.solver.may_hold(self.open_reference(container, ty)?)?
                            && self.session.is_trait_in_scope(container, self.scope)
                    }
                    _ => self
                        .solver
                        .probe(|solver| Ok(solver.apply_inherent_impl(container, ty)?.is_some()))?,
                };
                if applies {
                    let ty = self.solver.display(ty);
                    let error =
                        Error::unplaced(format!("`{ty}::{name}` is not available in a shader"));
                    return Err(error.help(
                        "write it out with the methods that are: \
                         the manual's library page lists what is left out",
                    ));
                }
            }
        }
        Ok(())
    }

    /// Has rustc confirm that a type of `core` lacks a member, since each release of Rust adds some.
    fn note_absent(&mut self, ty: &Type, name: Symbol) -> Result<()> {
        let session = self.session;
        let Some(host_type) = host_type(session, ty) else { return Ok(()) };
        // A member that the library knows has lost already, as it does in rustc.
        for member in session.members_named(name, false) {
            if let Some(container) = session.container(member)
                && (session.kind(container) == ItemKind::Trait
                    || self.has_inherent(ty, Candidate { member, container })?)
            {
                return Ok(());
            }
        }
        let absent = AbsentMember { host_type, name: name.to_string() };
        let noted = &mut session.facts.borrow_mut().absent_members;
        if !noted.contains(&absent) {
            noted.push(absent);
        }
        Ok(())
    }

    /// glam has no `Vec3::as_vec3`, which the library's one `impl` for all lane types cannot leave out.
    pub(super) fn is_cast_to_own_lanes(&self, subject: &Type, candidate: Candidate) -> bool {
        let session = self.session;
        subject.head() == Head::Vector
            && !session.is_library(self.owner)
            && session.attributes(candidate.container).get("changes_lanes").is_some()
            && session
                .signature(candidate.member)
                .is_ok_and(|signature| signature.result.lane() == subject.lane())
    }

    /// A trait that cannot be read, such as `Pod`, and without which `subject` would not have this member.
    pub(super) fn unread_bound(
        &mut self,
        found: Candidate,
        subject: &Type,
    ) -> Result<Option<Symbol>> {
        if self.session.is_library(found.member) {
            return Ok(None);
        }
        if self.session.kind(found.container) != ItemKind::Trait {
            return Ok(self.solver.trace_unread_bound(|solver| {
                _ = solver.apply_inherent_impl(found.container, subject)
            }));
        }
        let bound = Predicate::Implements(self.open_reference(found.container, subject)?);
        Ok(self.solver.trace_unread_bound(|solver| solver.require(bound)))
    }

    /// The error for a choice between two members that rests on an [unread bound](Self::unread_bound).
    pub(super) fn undecided(&self, name: Symbol, subject: &Type, bound: Symbol) -> Error {
        let subject = self.solver.display(subject);
        Error::unplaced(format!(
            "which `{name}` this is depends on whether `{subject}` implements `{bound}`, which a shader cannot see"
        ))
        .help(format!("say which one is meant: `<Type as Trait>::{name}(..)`"))
    }
}

/// A real type that has the inherent members of `ty`, if that is from `core`.
fn host_type(session: &Session, ty: &Type) -> Option<String> {
    match ty.head() {
        Head::Scalar(ScalarType::F16) => None,
        Head::Scalar(_) => Some(format!("::core::primitive::{}", session.display(ty))),
        Head::Array => Some("[(); 1]".to_owned()),
        Head::Slice => Some("[()]".to_owned()),
        Head::Data(id) if session.is_library(id) => {
            let name = session.definition(id).name();
            let row = CORE_TYPES.iter().find(|(known, _)| *known == name.as_str());
            row.map(|(_, host_type)| (*host_type).to_owned())
        }
        _ => None,
    }
}
