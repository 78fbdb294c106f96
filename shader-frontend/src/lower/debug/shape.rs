//! Describes a type for the host, which prints its values.

use shader_interface::{Fields, Look, Scalar, Shape};

use crate::error::Result;
use crate::lower::{Lowerer, handle};
use crate::resolve::DefinitionId;
use crate::symbol::Symbol;
use crate::syntax::VariantStyle;
use crate::types::{Head, Type};

/// What stands for a value that the shader cannot hand over.
pub(super) fn unknown(description: &str) -> Shape {
    Shape::Unknown(Symbol::new(description).as_str())
}

impl Lowerer<'_> {
    /// The shape of a fully known type. A reference has that of what it leads to.
    pub(super) fn shape(&mut self, ty: &Type) -> Result<Shape> {
        self.nested_shape(ty, &mut Vec::new())
    }

    /// `around` has the types that hold this one, which a reference may lead back to.
    fn nested_shape(&mut self, mut ty: &Type, around: &mut Vec<Type>) -> Result<Shape> {
        while let Head::Reference(_) = ty.head() {
            ty = ty.inner();
        }
        if around.contains(ty) || crate::limits::TYPE_DEPTH.check(around.len()).is_err() {
            return Ok(unknown(&self.session.display(ty)));
        }
        around.push(ty.clone());
        let shape = match ty.head() {
            Head::Scalar(scalar) => Some(Shape::Scalar(scalar.on_gpu())),
            Head::Text => Some(Shape::Text),
            Head::Array | Head::Slice => {
                Some(Shape::List(Box::leak(Box::new(self.nested_shape(ty.inner(), around)?))))
            }
            Head::Tuple | Head::Vector => Some(Shape::Struct(self.unnamed_fields(ty, around)?)),
            Head::Data(id) => self.data_shape(ty, id, around)?,
            _ => None,
        };
        around.pop();
        Ok(shape.unwrap_or_else(|| unknown(&self.session.display(ty))))
    }

    fn unnamed_fields(&mut self, ty: &Type, around: &mut Vec<Type>) -> Result<Fields> {
        let types = self.field_types(ty, 0)?;
        let fields = types.iter().map(|field| Ok(("", self.nested_shape(field, around)?)));
        let fields = fields.collect::<Result<Vec<_>>>()?.leak();
        let look = match ty.lane().map(|lane| lane.on_gpu()) {
            None => return Ok(Fields { name: "", look: Look::Derived, fields }),
            Some(Scalar::Bool) => Look::Mask,
            Some(_) => Look::Glam,
        };
        Ok(Fields { name: Symbol::new(&self.session.display(ty)).as_str(), look, fields })
    }

    fn data_shape(
        &mut self,
        ty: &Type,
        id: DefinitionId,
        around: &mut Vec<Type>,
    ) -> Result<Option<Shape>> {
        let Some((name, look)) = self.look(ty, id) else { return Ok(None) };
        let declaration = self.session.declaration(id)?;
        let is_enum = self.session.as_enum(ty).is_some();
        let is_quaternion = handle::name(self.session, ty) == "Quaternion";
        let mut variants = Vec::new();
        for (number, variant) in declaration.variants().iter().enumerate() {
            let has_names = variant.style == VariantStyle::Named && !is_quaternion;
            let mut fields = Vec::new();
            for (field, ty) in variant.fields.iter().zip(self.field_types(ty, number)?) {
                // The library aligns glam's types with an empty array at their end.
                if look != Look::Glam || ty.head() != Head::Array {
                    let name = if has_names { field.name.as_str() } else { "" };
                    fields.push((name, self.nested_shape(&ty, around)?));
                }
            }
            if !is_enum {
                return Ok(Some(Shape::Struct(Fields { name, look, fields: fields.leak() })));
            }
            let tag = self.session.discriminant(id, number)? as i32;
            variants
                .push((tag, Fields { name: variant.name.as_str(), look, fields: fields.leak() }));
        }
        Ok(Some(Shape::Enum(variants.leak())))
    }

    /// How Rust prints a struct or an enum, unless it is one of the library's that differs from the real one inside.
    fn look(&self, ty: &Type, id: DefinitionId) -> Option<(&'static str, Look)> {
        let name = self.session.definition(id).name().as_str();
        if !self.session.is_library(id) || self.session.derives_named(id, "Debug") {
            return Some((name, Look::Derived));
        }
        Some(match handle::name(self.session, ty) {
            "Atomic" | "NonZero" | "TypedBuffer" | "Wrapping" => (name, Look::Transparent),
            "Range" | "RangeFrom" | "RangeTo" | "RangeFull" => ("..", Look::Range),
            "RangeInclusive" | "RangeToInclusive" => ("..=", Look::Range),
            _ => (Symbol::new(&self.session.glam_name(ty)?).as_str(), Look::Glam),
        })
    }
}
