//! The resources that an entry point takes through descriptor sets.

use crate::{Dimension, ImageType};

/// One binding of one descriptor set. It is listed whether or not the shader uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descriptor {
    /// The parameter's name.
    pub name: &'static str,
    /// The parameter's position in the signature, counting every parameter from 0.
    pub parameter: u32,
    /// Where an image and a sampler share the binding, the sampler's position in the signature.
    /// The other fields then describe the image, as a [`DescriptorKind::CombinedImageSampler`].
    pub sampler_parameter: Option<u32>,
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// What is bound.
    pub kind: DescriptorKind,
    /// How many are bound.
    pub count: DescriptorCount,
    /// Whether the shader may write to the resource.
    pub writable: bool,
    /// The bytes of a buffer that come before its slice, or all of them if it has none; else 0.
    pub minimum_size: u32,
    /// The bytes from one element of a buffer's slice to the next, or 0 if there is no slice.
    pub element_stride: u32,
    /// One more than the greatest constant index into a `RuntimeArray`; else 0. Constant indices are not checked on the
    /// GPU, since that would make them dynamic ones, which need a device feature.
    pub minimum_count: u32,
}

impl Descriptor {
    /// The first id of the specialization constants that hold the lengths of `RuntimeArray`s. The one for a parameter
    /// has this id plus the parameter's position. While it is not set, indices into that array are not checked.
    pub const FIRST_LENGTH_ID: u32 = 0xf000;
}

/// What a descriptor binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DescriptorKind {
    /// A `uniform` buffer.
    UniformBuffer,
    /// A `storage_buffer`.
    StorageBuffer,
    /// A sampler on its own.
    Sampler,
    /// A sampled image, a storage image or a texel buffer, as its type says.
    Image(ImageType),
    /// A sampled image together with its sampler.
    CombinedImageSampler(ImageType),
    /// An input attachment, with its `input_attachment_index`.
    InputAttachment(ImageType, u32),
    /// A top-level acceleration structure.
    AccelerationStructure,
}

impl DescriptorKind {
    /// The type of the image or texel buffer, if this binds one.
    pub const fn image(self) -> Option<ImageType> {
        match self {
            Self::Image(image)
            | Self::CombinedImageSampler(image)
            | Self::InputAttachment(image, _) => Some(image),
            Self::UniformBuffer
            | Self::StorageBuffer
            | Self::Sampler
            | Self::AccelerationStructure => None,
        }
    }

    /// The `VkDescriptorType`.
    pub const fn vk_descriptor_type(self) -> i32 {
        match self {
            Self::Sampler => 0,
            Self::CombinedImageSampler(_) => 1,
            Self::Image(image) => match (image.dimension, image.sampled) {
                (Dimension::Buffer, true) => 4,
                (Dimension::Buffer, false) => 5,
                (_, true) => 2,
                (_, false) => 3,
            },
            Self::UniformBuffer => 6,
            Self::StorageBuffer => 7,
            Self::InputAttachment(..) => 10,
            Self::AccelerationStructure => 1_000_150_000,
        }
    }

    /// The kind in words, such as "storage buffer".
    pub const fn name(self) -> &'static str {
        match self.vk_descriptor_type() {
            0 => "sampler",
            1 => "combined image and sampler",
            2 => "sampled image",
            3 => "storage image",
            4 => "uniform texel buffer",
            5 => "storage texel buffer",
            6 => "uniform buffer",
            7 => "storage buffer",
            10 => "input attachment",
            _ => "top-level acceleration structure",
        }
    }
}

/// How many descriptors a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DescriptorCount {
    /// One, and not an array.
    One,
    /// An array of this length.
    Fixed(u32),
    /// A `RuntimeArray`, whose length the host chooses.
    Runtime,
}
