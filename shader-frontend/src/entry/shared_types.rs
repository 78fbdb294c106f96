//! Sums up the types whose bytes the host or another stage shares, so that hot reload notices a change in one.
//!
//! Sizes and offsets would not do: two fields of one type may trade places, and two variants their numbers.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Declarer, Parameter};
use crate::api::Purpose;
use crate::attribute::{Direction, Role, Storage};
use crate::error::Result;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::types::{Head, Type};

/// A generic type that points to a larger one of its kind leads to no end of types.
const MAXIMUM_TYPES: usize = 1024;

impl Declarer<'_> {
    /// Notes the digest of what each parameter shares, of each other type behind a device pointer, and of the builtins.
    pub(super) fn note_shared_types(&self, parameters: &[Parameter]) {
        let session = self.session;
        if session.purpose.get() == Purpose::Build {
            return;
        }
        let (mut digests, mut reached) = (Vec::new(), Vec::new());
        for parameter in parameters {
            if let Some(Role::Storage(storage)) = parameter.attributes.role.as_deref()
                && *storage != Storage::Workgroup
            {
                digests.push((
                    format!("the type or the layout of `{}`", parameter.name),
                    digest(session, &parameter.ty, &mut reached),
                ));
            }
        }
        for pointee in &self.lowerer.pointees {
            if !reached.contains(pointee) {
                let name = format!("the layout of `{}`", session.display(pointee));
                digests.push((name, digest(session, pointee, &mut Vec::new())));
            }
        }
        digests.push(("the set of its builtin outputs".to_owned(), self.builtin_outputs()));
        session.facts.borrow_mut().shared_types = digests;
    }

    /// Points need a size, for one, and multiview rules out a layer.
    fn builtin_outputs(&self) -> u64 {
        let outputs = self.builtins.iter().filter(|(_, direction)| *direction == Direction::Output);
        let names: BTreeSet<_> = outputs.map(|(builtin, _)| format!("{builtin:?}")).collect();
        let mut hasher = DefaultHasher::new();
        names.iter().for_each(|name| name.hash(&mut hasher));
        hasher.finish()
    }
}

/// The digest of a type. Each type in it is added to `reached`.
fn digest(session: &Session, ty: &Type, reached: &mut Vec<Type>) -> u64 {
    let mut walk = Walk { session, hasher: DefaultHasher::new(), types: vec![ty.clone()] };
    let mut next = 0;
    while let Some(ty) = walk.types.get(next).filter(|_| next < MAXIMUM_TYPES).cloned() {
        // A type that the shader never reaches may be one that the compiler cannot read.
        walk.describe(&ty).is_ok().hash(&mut walk.hasher);
        next += 1;
    }
    reached.extend(walk.types);
    walk.hasher.finish()
}

struct Walk<'a> {
    session: &'a Session,
    hasher: DefaultHasher,
    /// The types that have been met, which are known by their places here and not by their names.
    types: Vec<Type>,
}

impl Walk<'_> {
    fn describe(&mut self, ty: &Type) -> Result<()> {
        match ty.head() {
            Head::Data(id) if !self.session.is_library(id) => return self.describe_data(ty, id),
            Head::Data(id) => self.add(self.session.definition(id).name().as_str()),
            Head::Array | Head::Slice | Head::Tuple | Head::Reference(_) => self.add("[]"),
            _ => self.add(&self.session.display(ty)),
        }
        ty.arguments().iter().for_each(|argument| self.refer_to(argument));
        Ok(())
    }

    fn describe_data(&mut self, ty: &Type, id: DefinitionId) -> Result<()> {
        let session = self.session;
        for hint in session.attributes(id).entries("repr") {
            self.add(&format!("{}({})", hint.path, hint.arguments));
        }
        for (number, variant) in session.declaration(id)?.variants().iter().enumerate() {
            if session.as_enum(ty).is_some() {
                self.add(&format!(
                    "{} = {}",
                    variant.name.unmarked(),
                    session.discriminant(id, number)?
                ));
            }
            for (field, field_type) in variant.fields.iter().zip(session.field_types(ty, number)?) {
                self.add(field.name.unmarked().as_str());
                self.refer_to(&session.concrete(&field_type)?);
            }
        }
        Ok(())
    }

    fn refer_to(&mut self, ty: &Type) {
        let place = self.types.iter().position(|known| known == ty).unwrap_or_else(|| {
            self.types.push(ty.clone());
            self.types.len() - 1
        });
        self.add(&place.to_string());
    }

    /// Everything is hashed as text, which reads alike where the crate is built and where it runs.
    fn add(&mut self, text: &str) {
        text.hash(&mut self.hasher);
    }
}
