//! The fields, variants and attributes of structs, enums, tuples and vectors.

use std::rc::Rc;

use super::{Head, Reader, ScalarType, Type, substitute_all};
use crate::error::Result;
use crate::known::Known;
use crate::outline::ItemKind;
use crate::resolve::{DefinitionId, Visibility};
use crate::session::Session;
use crate::symbol::Symbol;

/// The names of a vector's lanes.
pub(crate) const LANE_NAMES: [&str; 4] = ["x", "y", "z", "w"];

impl Session {
    /// The type that a struct or an enum names. Two structs of the library stand for built-in types.
    pub fn data_type(&self, id: DefinitionId, arguments: Vec<Type>) -> Type {
        let definition = self.definition(id);
        match definition.name().as_str() {
            "Vector" if definition.is_library() => Type::new(Head::Vector, arguments),
            "f16" if definition.is_library() => Type::scalar(ScalarType::F16),
            _ => Type::new(Head::Data(id), arguments),
        }
    }

    /// Which of the library types that the compiler refers to this is.
    pub fn known_data(&self, ty: &Type) -> Option<Known> {
        if let Head::Data(id) = ty.head() { self.definition(id).known() } else { None }
    }

    /// Whether this is a library type with a marker attribute, such as `handle` or `atomic`.
    pub fn is_marked(&self, ty: &Type, marker: &str) -> bool {
        matches!(ty.head(), Head::Data(id) if self.is_library(id) && self.attributes(id).get(marker).is_some())
    }

    /// Whether this is an atomic or a `Shared`, which is written through a `&`.
    pub fn is_cell(&self, ty: &Type) -> bool {
        self.is_marked(ty, "atomic") || self.is_marked(ty, "shared")
    }

    /// The enum that this type is, if it is one.
    pub fn as_enum(&self, ty: &Type) -> Option<DefinitionId> {
        if let Head::Data(id) = ty.head() {
            (self.kind(id) == ItemKind::Enum).then_some(id)
        } else {
            None
        }
    }

    /// The types of the fields of a variant, or with variant 0 of a struct, a tuple or a vector. They may hold aliases.
    pub fn field_types(&self, ty: &Type, variant: usize) -> Result<Vec<Type>> {
        match ty.head() {
            Head::Tuple => Ok(ty.arguments().to_vec()),
            Head::Vector => Ok(vec![ty.inner().clone(); ty.length().unwrap_or(4) as usize]),
            Head::Data(id) => {
                let declared = self.declared_fields(id)?;
                Ok(declared
                    .get(variant)
                    .map_or_else(Vec::new, |fields| substitute_all(fields, ty.arguments())))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The type of one of those fields.
    pub fn field_type(&self, ty: &Type, variant: usize, index: usize) -> Result<Type> {
        match ty.head() {
            Head::Data(id) => {
                Ok(self.declared_fields(id)?[variant][index].substitute(ty.arguments()))
            }
            Head::Tuple => Ok(ty.arguments()[index].clone()),
            _ => Ok(ty.inner().clone()),
        }
    }

    fn declared_fields(&self, id: DefinitionId) -> Result<Rc<Vec<Vec<Type>>>> {
        self.definition(id).caches().types.fields.get(|| {
            self.check_usable(id)?;
            let (declaration, reader) = (self.declaration(id)?, Reader::new(self));
            let variants = declaration.variants().iter();
            variants
                .map(|variant| {
                    variant.fields.iter().map(|field| reader.read(&field.written_type)).collect()
                })
                .collect()
        })
    }

    /// The number and the visibility of the field called `name`.
    pub fn find_field(
        &self,
        ty: &Type,
        variant: usize,
        name: Symbol,
    ) -> Result<Option<(usize, Visibility)>> {
        let (index, count) = match ty.head() {
            Head::Data(id) => {
                let declaration = self.declaration(id)?;
                let fields =
                    declaration.variants().get(variant).map_or(&[][..], |variant| &variant.fields);
                let index = fields.iter().position(|field| field.name == name);
                return Ok(index.map(|index| (index, fields[index].visibility)));
            }
            Head::Tuple => (name.as_str().parse().ok(), ty.arguments().len()),
            Head::Vector => (
                LANE_NAMES.iter().position(|lane| *lane == name.as_str()),
                ty.length().unwrap_or(4) as usize,
            ),
            _ => return Ok(None),
        };
        Ok(index.filter(|index| *index < count).map(|index| (index, Visibility::Public)))
    }

    /// Whether a struct or an enum derives a standard trait.
    pub fn derives(&self, id: DefinitionId, derived: Known) -> bool {
        self.derives_named(id, derived.name())
    }

    /// Like [`Self::derives`], for a trait that the library need not have.
    pub fn derives_named(&self, id: DefinitionId, derived: &str) -> bool {
        self.attributes(id).entries("derive").iter().any(|entry| {
            match entry.path.rsplit_once("::") {
                Some((module, name)) => {
                    name == derived
                        && matches!(
                            module.split("::").find(|name| !name.is_empty()),
                            Some("core" | "std")
                        )
                }
                None => entry.path == derived,
            }
        })
    }

    /// The integer type in an enum's `repr`.
    pub fn tag_type(&self, id: DefinitionId) -> Option<ScalarType> {
        self.attributes(id).entries("repr").iter().find_map(|entry| ScalarType::named(&entry.path))
    }

    /// The discriminant of one variant of an enum. The others are left alone, since they may be defined by this one.
    pub fn discriminant(&self, id: DefinitionId, variant: usize) -> Result<i128> {
        let declaration = self.declaration(id)?;
        for (distance, earlier) in declaration.variants()[..=variant].iter().rev().enumerate() {
            if let Some(written) = &earlier.discriminant {
                let expected = Type::scalar(self.tag_type(id).unwrap_or(ScalarType::Isize));
                let value = Reader::new(self).constant(written, &expected)?.number();
                return Ok(value.unwrap_or_default() + distance as i128);
            }
        }
        Ok(variant as i128)
    }
}
