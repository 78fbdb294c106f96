//! The type of an image, as a shader declares it.

use crate::{Format, Scalar};

/// Everything that `Image!(..)` says about an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    /// The shape of one layer.
    pub dimension: Dimension,
    /// Whether the image is an array of layers.
    pub arrayed: bool,
    /// Whether each texel holds several samples.
    pub multisampled: bool,
    /// Whether the shader says that the image holds depth.
    pub depth: bool,
    /// True for a sampled image or a uniform texel buffer; false for storage and input attachments.
    pub sampled: bool,
    /// The scalar in each channel of a texel: `f32`, or an integer of 32 or 64 bits.
    pub texel: Scalar,
    /// The format, if the shader names one.
    pub format: Format,
    /// What the type lets a shader do with the texels.
    pub access: Access,
}

/// The shape of an image. The discriminant is SPIR-V's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Dimension {
    /// A row of texels.
    OneD = 0,
    /// A rectangle of texels.
    TwoD = 1,
    /// A volume of texels.
    ThreeD = 2,
    /// Six square faces.
    Cube = 3,
    /// A buffer seen as a row of texels.
    Buffer = 5,
    /// An input attachment.
    Subpass = 6,
}

impl Dimension {
    /// Every dimension.
    pub const ALL: &[Self] =
        &[Self::OneD, Self::TwoD, Self::ThreeD, Self::Cube, Self::Buffer, Self::Subpass];

    /// The dimension as `Image!` spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OneD => "1D",
            Self::TwoD => "2D",
            Self::ThreeD => "3D",
            Self::Cube => "cube",
            Self::Buffer => "buffer",
            Self::Subpass => "subpass",
        }
    }
}

/// What a shader may do with the texels of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Access {
    /// Read and write them.
    ReadWrite = 0,
    /// Only read them.
    ReadOnly = 1,
    /// Only write them.
    WriteOnly = 2,
}
