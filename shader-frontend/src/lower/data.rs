//! Values of structs and enums, and the zero of any type.

use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::limits;
use crate::resolve::DefinitionId;
use crate::types::{Head, ScalarType, Type};

/// The IR type of a scalar or a vector.
pub(crate) fn primitive_type(ty: &Type) -> Option<TypeId> {
    Some(TypeId::vector(ty.lane()?.on_gpu(), ty.length().unwrap_or(1).clamp(1, 4)))
}

impl Lowerer<'_> {
    /// The value of a type whose numbers are all zero and whose references lead nowhere.
    pub fn zero(&mut self, ty: &Type) -> Result<Value> {
        self.nested_zero(ty, 0)
    }

    fn nested_zero(&mut self, ty: &Type, depth: usize) -> Result<Value> {
        if let Some(primitive) = primitive_type(ty) {
            return Ok(Value::Plain(self.module.zero(primitive)));
        }
        if let Some(known) = self.zeros.get(ty) {
            return Ok(known.clone());
        }
        limits::TYPE_DEPTH.check(depth).map_err(Error::if_rustc_accepts)?;
        let zero = match ty.head() {
            Head::Reference(_) => Value::reference(Place::Nowhere),
            Head::Data(_) if self.session.is_marked(ty, "handle") => {
                Value::reference(Place::Nowhere)
            }
            Head::Data(_) if self.session.known_data(ty) == Some(Known::CooperativeMatrix) => {
                let matrix = self.matrix_type(ty)?;
                Value::Plain(self.module.zero(matrix))
            }
            Head::Never | Head::Function(_) | Head::Constructor(..) => Value::unit(),
            Head::Tuple => self.zero_fields(ty, 0, depth)?,
            Head::Data(id) => self.zero_data(ty, id, depth)?,
            Head::Closure(..) => self.zero_closure(ty)?,
            Head::Array => {
                let length = ty.length().ok_or_else(|| limits::ARRAY_ELEMENTS.error())?;
                let element = self.nested_zero(ty.inner(), depth + 1)?;
                self.blank_array(&element, length)?
            }
            _ => {
                return Err(Error::unplaced(format!(
                    "`{}` cannot be a value in a shader",
                    self.session.display(ty)
                ))
                .help("pass it by reference")
                .if_rustc_accepts());
            }
        };
        limits::TYPE_PARTS.check(zero.size())?;
        self.zeros.insert(ty.clone(), zero.clone());
        Ok(zero)
    }

    fn zero_data(&mut self, ty: &Type, id: DefinitionId, depth: usize) -> Result<Value> {
        if !self.session.is_library(id)
            && !self.session.derives(id, Known::Copy)
            && self.session.implements(ty, Known::Drop)?
        {
            return Err(Error::unplaced(format!(
                "`{}` implements `Drop`, which a shader does not run",
                self.session.display(ty)
            ))
            .help("call a method where the value ends instead"));
        }
        if self.session.as_enum(ty).is_none() {
            return self.zero_fields(ty, 0, depth);
        }
        let mut parts = vec![Value::Plain(self.module.i32(0))];
        for variant in 0..self.session.declaration(id)?.variants().len() {
            parts.push(self.zero_fields(ty, variant, depth)?);
        }
        Ok(Value::fields(parts))
    }

    fn zero_fields(&mut self, ty: &Type, variant: usize, depth: usize) -> Result<Value> {
        let fields = self.field_types(ty, variant)?;
        fields
            .iter()
            .map(|field| self.nested_zero(field, depth + 1))
            .collect::<Result<_>>()
            .map(Value::fields)
    }

    /// The fully known types of the fields of a struct, a tuple or a variant.
    pub fn field_types(&self, ty: &Type, variant: usize) -> Result<Vec<Type>> {
        self.session
            .field_types(ty, variant)?
            .iter()
            .map(|field| self.session.concrete(field))
            .collect()
    }

    /// A struct, a vector or a variant of an enum, from all of its fields.
    pub fn construct(&mut self, ty: &Type, variant: usize, fields: Vec<Value>) -> Result<Value> {
        let fields = Value::fields(fields);
        if let Some(vector) = primitive_type(ty) {
            return Ok(Value::Plain(self.operation(Op::Construct, &fields.leaves(), vector)));
        }
        let is_plain_struct = matches!(ty.head(), Head::Data(id) if self.session.is_library(id))
            && self.session.as_enum(ty).is_none();
        // Making the zero also checks that the type can be used.
        let mut parts = if is_plain_struct { Vec::new() } else { self.zero(ty)?.parts().to_vec() };
        let Some(id) = self.session.as_enum(ty) else { return Ok(fields) };
        (parts[0], parts[variant + 1]) = (Value::Plain(self.tag(id, variant)?), fields);
        Ok(Value::fields(parts))
    }

    /// The discriminant of a variant, as it is kept in a value.
    pub(super) fn tag(&mut self, id: DefinitionId, variant: usize) -> Result<ir::Value> {
        let discriminant = self.session.discriminant(id, variant)?;
        let is_unsigned =
            self.session.tag_type(id).is_some_and(|tag| tag.on_gpu().is_unsigned_integer());
        if !(i32::try_from(discriminant).is_ok()
            || (is_unsigned && u32::try_from(discriminant).is_ok()))
        {
            return Err(Error::new(
                &self.session.definition(id).span(),
                "a discriminant of this enum does not fit into 32 bits",
            )
            .help("number the variants from 0, and give the values with a `match`"));
        }
        Ok(self.module.i32(discriminant as i32))
    }

    /// Whether the enum at `place` holds this variant.
    pub(super) fn is_variant(
        &mut self,
        place: &Place,
        id: DefinitionId,
        variant: usize,
    ) -> Flow<ir::Value> {
        let (found, wanted) = (self.load_tag(place)?, self.tag(id, variant)?);
        Ok(self.compare(Op::Equal, found, wanted))
    }

    pub(super) fn load_tag(&mut self, place: &Place) -> Flow<ir::Value> {
        let tag = self.field(place, 0)?;
        Ok(self.load(&tag)?.plain()?)
    }

    /// The discriminant of the enum at `place`, with the sign that its `repr` gives it.
    pub(super) fn discriminant(&mut self, place: &Place, id: DefinitionId) -> Flow<ir::Value> {
        let tag = self.load_tag(place)?;
        let is_unsigned =
            self.session.tag_type(id).unwrap_or(ScalarType::Isize).on_gpu().is_unsigned_integer();
        Ok(if is_unsigned { self.operation(Op::Convert, &[tag], TypeId::U32) } else { tag })
    }

    /// The place that holds the fields of a variant, or those of a struct.
    pub(super) fn variant_place(
        &mut self,
        place: &Place,
        ty: &Type,
        variant: usize,
    ) -> Flow<Place> {
        if self.session.as_enum(ty).is_some() {
            self.field(place, variant + 1)
        } else {
            Ok(place.clone())
        }
    }

    /// The number of the variant of a library enum that is called `name`.
    pub(super) fn variant_named(&self, ty: &Type, name: &str) -> Result<usize> {
        let declaration =
            self.session.as_enum(ty).map(|id| self.session.declaration(id)).transpose()?;
        let number = declaration.and_then(|declaration| {
            declaration.variants().iter().position(|variant| variant.name.as_str() == name)
        });
        number.ok_or_else(|| Error::internal("a library enum without a known variant"))
    }
}
