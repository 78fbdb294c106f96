//! The derived `Clone` and `Default`, and those of the built-in types.

use super::{Flow, Lowerer, Place, Stop, Value};
use crate::error::Error;
use crate::known::Known;
use crate::types::{Head, Type};

impl Lowerer<'_> {
    /// Runs `build` on the number of the variant that the enum at `place` holds, or on 0 for any other type.
    pub(super) fn for_each_variant(
        &mut self,
        ty: &Type,
        place: &Place,
        build: &mut dyn FnMut(&mut Self, usize) -> Flow<Value>,
    ) -> Flow<Value> {
        let Some(id) = self.session.as_enum(ty) else { return build(self, 0) };
        let declaration = self.session.declaration(id)?;
        let (mut with_fields, without): (Vec<_>, Vec<_>) = (0..declaration.variants().len())
            .partition(|variant| !declaration.variants()[*variant].fields.is_empty());
        // The variants without fields are all alike here, so one of them stands for the rest.
        let last = without.first().copied().or_else(|| with_fields.pop()).ok_or(Stop::Diverged)?;
        self.joined(None, |this, join| {
            for variant in with_fields {
                let is_active = this.is_variant(place, id, variant)?;
                this.when(is_active, |this| {
                    build(this, variant).and_then(|value| this.deliver(join, &value))
                })?;
            }
            build(this, last)
        })
    }

    pub(super) fn derived_clone(&mut self, ty: &Type, place: &Place) -> Flow<Value> {
        if let Head::Closure(..) = ty.head() {
            return self.cloned_closure(ty, place);
        }
        if !matches!(ty.head(), Head::Data(_) | Head::Tuple | Head::Array)
            || self.session.implements(ty, Known::Copy)?
        {
            return self.load(place);
        }
        if ty.head() == Head::Array {
            let array = self.borrow(place.clone())?;
            return self.call_library("clone_of_array", ty.arguments().to_vec(), vec![array]);
        }
        self.for_each_variant(ty, place, &mut |this, variant| {
            let (source, mut fields) = (this.variant_place(place, ty, variant)?, Vec::new());
            for (number, field) in this.field_types(ty, variant)?.into_iter().enumerate() {
                let original =
                    this.field(&source, number).and_then(|original| this.borrow(original))?;
                fields.push(this.call_trait(Known::Clone, "clone", vec![field], vec![original])?);
            }
            if fields.is_empty() {
                this.load(place)
            } else {
                Ok(this.construct(ty, variant, fields)?)
            }
        })
    }

    pub(super) fn derived_default(&mut self, ty: &Type) -> Flow<Value> {
        let variant = match (ty.head(), self.session.as_enum(ty)) {
            (Head::Array, _) if ty.inner().lane().is_none() => {
                return self.call_library("default_array", ty.arguments().to_vec(), Vec::new());
            }
            (_, Some(id)) => {
                let marked = self
                    .session
                    .declaration(id)?
                    .variants()
                    .iter()
                    .position(|variant| variant.is_default);
                marked.ok_or_else(|| Error::unplaced("no variant is marked `#[default]`"))?
            }
            (Head::Data(_) | Head::Tuple, _) => 0,
            _ => return Ok(self.zero(ty)?),
        };
        let types = self.field_types(ty, variant)?;
        let default = |field| self.call_trait(Known::Default, "default", vec![field], Vec::new());
        let fields = types.into_iter().map(default).collect::<Flow<_>>()?;
        Ok(self.construct(ty, variant, fields)?)
    }
}
