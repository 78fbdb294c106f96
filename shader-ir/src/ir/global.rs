//! Global variables and specialization constants.

use spirv::{BuiltIn, StorageClass};

use shader_interface::Rate;

use super::{Origin, TypeId, Value, handle};

handle! {
    /// A [`Global`] of a module.
    GlobalId
}

handle! {
    /// A [`Specialization`] of a module.
    SpecializationId
}

/// Memory or a descriptor that every function of the module can reach.
#[derive(Clone, Debug)]
pub struct Global {
    /// The name for debuggers and diagnostics.
    pub name: String,
    /// Its storage class.
    pub class: StorageClass,
    /// The type of its contents.
    pub ty: TypeId,
    /// The constant that a `Private` variable starts with.
    pub initializer: Option<Value>,
    /// How it meets the pipeline.
    pub decorations: Decorations,
    /// Whether it stays in the module when nothing uses it, as inputs and outputs with a location must.
    pub keep: bool,
    /// Where it was declared.
    pub origin: Origin,
}

impl Global {
    /// A global without an initializer or decorations, which is dropped if nothing uses it.
    pub fn new(name: impl Into<String>, class: StorageClass, ty: TypeId, origin: Origin) -> Self {
        Self {
            name: name.into(),
            class,
            ty,
            initializer: None,
            decorations: Decorations::default(),
            keep: false,
            origin,
        }
    }

    pub(crate) fn is_descriptor(&self) -> bool {
        matches!(
            self.class,
            StorageClass::Uniform | StorageClass::UniformConstant | StorageClass::StorageBuffer
        )
    }
}

/// The decorations of a [`Global`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decorations {
    /// The descriptor set.
    pub set: Option<u32>,
    /// The binding within the set.
    pub binding: Option<u32>,
    /// The first location of an input or an output.
    pub location: Option<u32>,
    /// The source of dual-source blending.
    pub index: Option<u32>,
    /// The builtin that it stands for. Storing to `FragDepth` adds the `DepthReplacing` mode by itself.
    pub builtin: Option<BuiltIn>,
    /// How it is interpolated. Integer and 64-bit inputs of a fragment shader are flat whatever this says.
    pub interpolation: Interpolation,
    /// Where in the pixel it is interpolated.
    pub sampling: Sampling,
    /// What an input or an output has one value for.
    pub rate: Rate,
    /// Whether it is an array with an element for each vertex or primitive, which all have the same location.
    pub is_arrayed: bool,
    /// Whether equal expressions must give equal outputs in different shaders.
    pub invariant: bool,
    /// The shader does not write to this storage buffer or image.
    pub non_writable: bool,
    /// The shader does not read this storage buffer or image.
    pub non_readable: bool,
    /// Plain accesses are visible to other invocations, once a barrier orders them.
    pub coherent: bool,
    /// Which input attachment of the subpass it is.
    pub input_attachment_index: Option<u32>,
}

/// How an input of a fragment shader is interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// With perspective correction.
    #[default]
    Perspective,
    /// Linearly on the screen.
    NoPerspective,
    /// Not at all.
    Flat,
}

/// Where in a pixel an input is interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    /// At its center.
    #[default]
    Center,
    /// Inside the part that the primitive covers.
    Centroid,
    /// At each sample.
    Sample,
}

/// A scalar that the host may set when it creates a pipeline.
#[derive(Clone, Debug)]
pub struct Specialization {
    /// The name for debuggers.
    pub name: String,
    /// Its `constantID`.
    pub id: u32,
    /// The scalar constant that it has otherwise, which also gives its type.
    pub default: Value,
}
