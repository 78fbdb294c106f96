//! Bindings for an entry point that is known only at run time.

use bytemuck::NoUninit;

use super::Resource;
use crate::binding::{Bindings, PushBytes};

/// Stands for the shader of a pipeline that has no `name::Shader`.
pub enum Untyped {}

/// Resources by the position of their parameter. Their kinds and sizes are checked at the
/// dispatch, and their element types are not.
#[derive(Clone, Default)]
#[must_use]
pub struct UntypedBindings {
    resources: Vec<(u32, Resource)>,
    push_constants: Vec<u8>,
}

impl UntypedBindings {
    /// Binds a resource to the descriptor whose `parameter` is `position`. For an array, call this
    /// once for each element.
    pub fn bind(mut self, position: u32, resource: impl Into<Resource>) -> Self {
        self.resources.push((position, resource.into()));
        self
    }

    /// Sets the push constants.
    pub fn push_constants(mut self, value: &impl NoUninit) -> Self {
        self.push_constants = bytemuck::bytes_of(value).to_vec();
        self
    }
}

impl Bindings<Untyped, Resource> for &UntypedBindings {
    fn resource(&self, _: usize, position: u32, element: usize) -> Option<Resource> {
        let mut bound = self.resources.iter().filter(|(bound, _)| *bound == position);
        bound.nth(element).map(|(_, resource)| resource.clone())
    }

    fn push_constants(&self, _: usize) -> Option<PushBytes<'_>> {
        Some(PushBytes::of(self.push_constants.as_slice()))
    }
}
