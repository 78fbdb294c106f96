//! Specialization constants.

use shader_interface::{Descriptor, SpecConstant};
use shader_ir as ir;

use super::{Declarer, Parameter};
use crate::attribute;
use crate::error::Error;
use crate::lower::{Flow, Value};
use crate::types::{Head, ScalarType};

impl Declarer<'_> {
    pub(super) fn specialization(
        &mut self,
        parameter: &Parameter,
        written: &attribute::SpecConstant,
    ) -> Flow<Value> {
        let Head::Scalar(
            scalar @ (ScalarType::U32 | ScalarType::I32 | ScalarType::F32 | ScalarType::Bool),
        ) = parameter.ty.head()
        else {
            let message = format!(
                "a specialization constant cannot be `{}`",
                self.session.display(&parameter.ty)
            );
            return Err(Error::unplaced(message).help("use `u32`, `i32`, `f32` or `bool`").into());
        };
        let id = self.number(&written.id, self.function, &parameter.span)?;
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
        let default = match &written.default {
            Some(default) => self.lowerer.constant(&self.attribute_constant(
                default,
                self.function,
                &parameter.span,
                &parameter.ty,
            )?)?,
            None => self.lowerer.zero(&parameter.ty)?,
        };
        let (default, module) = (default.plain()?, &mut self.lowerer.module);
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
