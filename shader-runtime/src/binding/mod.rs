//! The traits behind each entry point's `Bindings`, which decide what can be bound to what.
//!
//! `name::Bindings` is generic over its fields. It implements [`Bindings`] when each field's type
//! [`Binds`] the parameter that it is named after. The type `R` in these traits is what a field is
//! reduced to, which keeps the two layers apart: [`RawResource`](crate::raw::RawResource) for
//! handles that the caller owns, and [`Resource`](crate::Resource) for those of a
//! [`Device`](crate::Device).

mod argument;
mod container;
mod rules;

use shader_interface::{Descriptor, Entry};

pub use argument::{Argument, PushArgument, PushBytes, PushValue};
pub use container::ReadOnly;
pub use rules::{ArrayElement, BufferClass, ElementOf, NeverWritten, ShapeOf};

use crate::check::each;
use crate::stage::for_each_tuple;

/// The resources and push constants for the stages `P`: a `name::Bindings`, or a tuple with one
/// for each stage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the bindings of `{P}`",
    label = "the bindings of another shader",
    note = "pass the `Bindings` of the pipeline's own entry point, or a tuple with those of each stage in order"
)]
pub trait Bindings<P, R> {
    /// One element of what is bound to the parameter at `position` of a stage, or `None` past the last.
    fn resource(&self, stage: usize, position: u32, element: usize) -> Option<R>;

    /// The push constants of a stage.
    #[inline]
    fn push_constants(&self, _stage: usize) -> Option<PushBytes<'_>> {
        None
    }
}

macro_rules! tuple_of_bindings {
    ($($shader:ident $bindings:ident $stage:tt)*) => {
        impl<R, $($shader, $bindings: Bindings<$shader, R>),*> Bindings<($($shader,)*), R> for ($($bindings,)*) {
            #[inline]
            fn resource(&self, stage: usize, position: u32, element: usize) -> Option<R> {
                match stage {
                    $($stage => self.$stage.resource(0, position, element),)*
                    _ => None,
                }
            }

            #[inline]
            fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>> {
                match stage {
                    $($stage => self.$stage.push_constants(0),)*
                    _ => None,
                }
            }
        }
    };
}
for_each_tuple!(tuple_of_bindings);

/// What can be bound to a parameter of the [`class`] `C` that refers to a `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be bound to a parameter of type `{T}`",
    label = "the shader takes `{T}` here",
    note = "bind a buffer to a buffer, a texture to an `Image`, `(&texture, &sampler)` to a `SampledImage`, \
            and an array or a slice of those to an array",
    note = "the resources of a `Device` go to its own pipelines, and raw handles to a `raw::PipelineLayout`"
)]
pub trait Binds<C, T: ?Sized, R> {
    /// The set and binding, for something that is already bound in a shared set.
    const PLACE: Option<(u32, u32)> = None;

    /// The resource at this index of an array, or the only one at index 0; `None` past the last.
    fn resource(&self, element: usize) -> Option<R>;
}

/// The ways in which a parameter takes a resource.
pub mod class {
    /// `#[shader(uniform)]`.
    pub enum Uniform {}
    /// `#[shader(storage_buffer)]` on a shared reference.
    pub enum Storage {}
    /// `#[shader(storage_buffer)]` on a mutable reference.
    pub enum StorageMut {}
    /// Images and samplers, which take no attribute for their class.
    pub enum Handle {}
}

/// The descriptor that the parameter at `position` belongs to.
pub(crate) const fn descriptor_of(entry: &Entry, position: u32) -> Option<&'static Descriptor> {
    each!(descriptor in entry.interface.descriptors => {
        if descriptor.parameter == position
            || matches!(descriptor.sampler_parameter, Some(sampler) if sampler == position)
        {
            return Some(descriptor);
        }
    });
    None
}
