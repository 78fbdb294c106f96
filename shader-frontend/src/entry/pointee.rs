//! Finds ways from the parameters to the types behind device pointers, so that rustc can confirm their layouts.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Declarer, Parameter};
use crate::api::{PointeeFact, Projection};
use crate::attribute::Passing;
use crate::error::Result;
use crate::known::Known;
use crate::types::{Head, Type};

/// A generic type that points to a larger one of its kind leads to no end of types.
const MAXIMUM_TYPES: usize = 256;

/// A type, and how it is reached.
struct Visit {
    ty: Type,
    parameter: usize,
    way: Vec<Projection>,
    /// Whether it is part of a type that the shader reaches through a pointer.
    is_pointee: bool,
}

impl Declarer<'_> {
    /// Notes the size and the alignment of each pointee and of each type in it, from which the offsets follow.
    pub(super) fn note_pointee_layouts(&mut self, parameters: &[Parameter]) {
        if self.lowerer.pointees.is_empty() {
            return;
        }
        let start = |Parameter { ty, number, passing, .. }: &Parameter| {
            let visit =
                Visit { ty: ty.clone(), parameter: *number, way: Vec::new(), is_pointee: false };
            matches!(passing, Passing::Shared | Passing::Mutable).then_some(visit)
        };
        let mut pending: VecDeque<_> = parameters.iter().filter_map(start).collect();
        let mut seen = FxHashSet::default();
        while let Some(visit) = pending.pop_front().filter(|_| seen.len() < MAXIMUM_TYPES) {
            if seen.insert((visit.ty.clone(), visit.is_pointee)) {
                // A type that the shader never reaches may be one that the compiler cannot read.
                pending.extend(self.next_visits(&visit).unwrap_or_default());
                self.pointees.extend(self.pointee_fact(visit));
            }
        }
    }

    fn is_pointer(&self, ty: &Type) -> bool {
        matches!(self.session.known_data(ty), Some(Known::DevicePtr | Known::DeviceSlice))
    }

    fn pointee_fact(&self, Visit { ty, parameter, way, is_pointee }: Visit) -> Option<PointeeFact> {
        let is_in_doubt =
            matches!(ty.head(), Head::Data(_) | Head::Vector) && !self.is_pointer(&ty);
        let host = (is_pointee && is_in_doubt).then(|| self.session.host_type(&ty, true))?.ok()?;
        let name = self.session.display(&ty);
        Some(PointeeFact { parameter, way, name, size: host.size, alignment: host.alignment })
    }

    fn next_visits(&self, from: &Visit) -> Result<Vec<Visit>> {
        let session = self.session;
        let visit = |ty: Type, step| Visit {
            is_pointee: match self.is_pointer(&from.ty) {
                true => self.lowerer.pointees.contains(&ty),
                false => from.is_pointee,
            },
            ty,
            parameter: from.parameter,
            way: from.way.iter().cloned().chain([step]).collect(),
        };
        let is_wrapper = self.is_pointer(&from.ty)
            || matches!(from.ty.head(), Head::Array | Head::Slice)
            || matches!(
                session.known_data(&from.ty),
                Some(Known::TypedBuffer | Known::RuntimeArray)
            );
        let id = match from.ty.head() {
            _ if is_wrapper => return Ok(vec![visit(from.ty.inner().clone(), Projection::Inner)]),
            Head::Data(id) if !session.is_library(id) && session.as_enum(&from.ty).is_none() => id,
            _ => return Ok(Vec::new()),
        };
        // Rust makes no reference to a field of a packed struct.
        if session.attributes(id).entries("repr").iter().any(|hint| hint.path == "packed") {
            return Ok(Vec::new());
        }
        let declaration = session.declaration(id)?;
        let fields = declaration.variants()[0].fields.iter().zip(session.field_types(&from.ty, 0)?);
        fields
            .filter(|(field, _)| session.is_visible(field.visibility, self.function))
            .map(|(field, ty)| {
                Ok(visit(session.concrete(&ty)?, Projection::Field(field.name.to_string())))
            })
            .collect()
    }
}
