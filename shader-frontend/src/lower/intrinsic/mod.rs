//! The library functions that are marked `#[intrinsic(name)]`. The first word of a name picks its file.

mod atomic;
mod barrier;
mod basic;
mod debug;
mod fragment;
mod hint;
mod image;
mod image_bounds;
mod matrix;
mod matrix_memory;
mod pointer;
mod primitive;
pub(super) mod query;
pub(super) mod ray;
mod subgroup;
mod transmute;
mod words;

pub(crate) use primitive::Emission;

use super::{Flow, Lowerer, Value};
use crate::error::{Error, Result};
use crate::types::{Instance, Type};

/// A call of an intrinsic.
pub(super) struct Call<'a> {
    /// The name in its attribute.
    pub name: &'a str,
    /// The function, with fully known generic arguments: those of its `impl`, then its own.
    pub instance: &'a Instance,
    /// The arguments, with `self` first.
    pub arguments: &'a [Value],
    /// The result type.
    pub result: &'a Type,
}

impl Call<'_> {
    /// The error for a name that nothing implements.
    fn unknown(&self) -> Error {
        Error::internal(&format!("the unknown intrinsic `{}`", self.name))
    }
}

impl Lowerer<'_> {
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        instance: &Instance,
        arguments: &[Value],
        result: &Type,
    ) -> Flow<Value> {
        let call = Call { name, instance, arguments, result };
        match name.split_once('_') {
            Some(("atomic", _)) => self.atomic_intrinsic(&call),
            Some(("barrier", _)) => Ok(self.barrier_intrinsic(&call)?),
            Some(("debug", _)) => Ok(self.debug_intrinsic(&call)?),
            Some(("fragment", _)) => self.fragment_intrinsic(&call),
            Some(("hint", _)) => Ok(self.hint_intrinsic(&call)?),
            Some(("image", _)) => self.image_intrinsic(&call),
            Some(("matrix", _)) => self.matrix_intrinsic(&call),
            Some(("log", _)) => Ok(self.log_intrinsic(name)?),
            Some(("pointer", _)) => Ok(self.pointer_intrinsic(&call)?),
            Some(("primitive", _)) => self.primitive_intrinsic(&call),
            Some(("query", _)) => self.query_intrinsic(&call),
            Some(("ray", _)) => self.ray_intrinsic(&call),
            Some(("subgroup", _)) => Ok(self.subgroup_intrinsic(&call)?),
            Some(("words", _)) => self.words_intrinsic(&call),
            _ => self.basic_intrinsic(&call),
        }
    }

    /// The fully known type of one of a call's parameters.
    fn parameter_type(&self, call: &Call<'_>, index: usize) -> Result<Type> {
        let signature = self.session.signature(call.instance.definition)?;
        self.session.concrete(&signature.parameters[index].substitute(&call.instance.arguments))
    }
}
