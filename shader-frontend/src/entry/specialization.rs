//! Specialization constants.

use shader_interface::{Descriptor, SpecConstant};
use shader_ir as ir;

use super::{Declarer, Parameter};
use crate::attribute;
use crate::error::Error;
use crate::lower::{Flow, Value};
use crate::types::{Head, ScalarType};

impl Declarer<'_> {
    /// Declares a constant, or one for each element of an array.
    pub(super) fn specialization(
        &mut self,
        parameter: &Parameter,
        written: &attribute::SpecConstant,
    ) -> Flow<Value> {
        let length = parameter.ty.length().filter(|_| parameter.ty.head() == Head::Array);
        let element = if length.is_some() { parameter.ty.inner() } else { &parameter.ty };
        let Head::Scalar(
            scalar @ (ScalarType::U32 | ScalarType::I32 | ScalarType::F32 | ScalarType::Bool),
        ) = element.head()
        else {
            let message = format!(
                "a specialization constant cannot be `{}`",
                self.session.display(&parameter.ty)
            );
            return Err(Error::unplaced(message).help("use `u32`, `i32`, `f32` or `bool`").into());
        };
        let first = self.number(&written.id, self.function, &parameter.span)?;
        // A literal is the default of every element, as in rust-gpu.
        let is_whole =
            written.default.as_deref().is_some_and(|default| !matches!(default, syn::Expr::Lit(_)));
        let ty = if is_whole { &parameter.ty } else { element };
        let default = match &written.default {
            Some(default) => self.lowerer.constant(&self.attribute_constant(
                default,
                self.function,
                &parameter.span,
                ty,
            )?)?,
            None => self.lowerer.zero(ty)?,
        };
        let Some(length) = length else {
            return self.spec_constant(parameter, first, scalar, default.plain()?);
        };
        let elements = (0..length).map(|index| {
            let default = match default {
                Value::Array(array, _) => {
                    self.lowerer.builder.extract(&mut self.lowerer.module, array, index)
                }
                _ => default.plain()?,
            };
            self.spec_constant(parameter, first.saturating_add(index), scalar, default)
        });
        let elements = elements.collect::<Flow<_>>()?;
        self.lowerer.array(elements)
    }

    fn spec_constant(
        &mut self,
        parameter: &Parameter,
        id: u32,
        scalar: ScalarType,
        default: ir::Value,
    ) -> Flow<Value> {
        if (Descriptor::FIRST_LENGTH_ID..=u16::MAX.into()).contains(&id) {
            let message = format!("the id {id} is kept for the length of a `RuntimeArray`");
            return Err(Error::unplaced(message)
                .help(format!("use one below {}", Descriptor::FIRST_LENGTH_ID))
                .into());
        }
        if let Some(other) = self.spec_constants.iter().find(|other| other.id == id) {
            let message =
                format!("`{}` and `{}` both have the id {id}", parameter.name, other.name);
            return Err(Error::unplaced(message)
                .help("give each specialization constant its own id")
                .into());
        }
        let module = &mut self.lowerer.module;
        let default_bits = module.bits(default).unwrap_or(0) as u32;
        self.spec_constants.push(SpecConstant {
            name: parameter.name,
            id,
            scalar: scalar.on_gpu(),
            default_bits,
        });
        let constant = module.add_specialization(ir::Specialization {
            name: parameter.name.to_owned(),
            id,
            default,
        });
        Ok(Value::Plain(self.lowerer.builder.specialization(module, constant)))
    }
}
