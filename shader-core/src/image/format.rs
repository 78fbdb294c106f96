//! The formats of images, which decide the type of a texel.

use core::marker::PhantomData;

use glam::{I64Vec4, IVec2, IVec3, IVec4, U64Vec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
use shader_interface::{self as interface, Scalar};

use super::model::Numbers;
use crate::arch::operator::Lanes;
use crate::sealed::Sealed;

/// What a shader reads from or writes to one place of an image: one to four channels.
pub trait Texel: Copy + Sealed + Numbers + Lanes {
    /// The type of one channel.
    type Channel;
    /// One channel of four texels, as a gather returns it.
    type Gathered: Numbers;
    /// The description of [`Self::Channel`].
    const CHANNEL: Scalar;
}

macro_rules! texels {
    ($($description:ident, $channel:ty, $gathered:ty: $($texel:ty),*;)*) => {$($(
        impl Texel for $texel {
            type Channel = $channel;
            type Gathered = $gathered;
            const CHANNEL: Scalar = Scalar::$description;
        }
    )*)*};
}

texels! {
    F32, f32, Vec4: f32, Vec2, Vec3, Vec4;
    I32, i32, IVec4: i32, IVec2, IVec3, IVec4;
    U32, u32, UVec4: u32, UVec2, UVec3, UVec4;
    I64, i64, I64Vec4: i64;
    U64, u64, U64Vec4: u64;
}

/// The format of an image.
pub trait Format: Sealed {
    /// The type of one texel.
    type Texel: Texel;
    /// The description of the format.
    const FORMAT: interface::Format;
}

/// The host chooses the format, and the shader sees texels of type `T`.
pub struct Unknown<T>(PhantomData<T>);

impl<T> Sealed for Unknown<T> {}

impl<T: Texel> Format for Unknown<T> {
    type Texel = T;
    const FORMAT: interface::Format = interface::Format::Unknown;
}

macro_rules! formats {
    ($($texel:ty: $($name:ident),*;)*) => {$($(
        #[doc = concat!("The format of this name in SPIR-V. Its texels are `", stringify!($texel), "`.")]
        pub enum $name {}

        impl Sealed for $name {}

        impl Format for $name {
            type Texel = $texel;
            const FORMAT: interface::Format = interface::Format::$name;
        }
    )*)*};
}

formats! {
    Vec4: Rgba32f, Rgba16f, Rgba8, Rgba8Snorm, Rgba16, Rgb10A2, Rgba16Snorm;
    f32: R32f, R16f, R16, R8, R16Snorm, R8Snorm;
    Vec2: Rg32f, Rg16f, Rg16, Rg8, Rg16Snorm, Rg8Snorm;
    Vec3: R11fG11fB10f;
    IVec4: Rgba32i, Rgba16i, Rgba8i;
    i32: R32i, R16i, R8i;
    IVec2: Rg32i, Rg16i, Rg8i;
    UVec4: Rgba32ui, Rgba16ui, Rgba8ui, Rgb10A2ui;
    u32: R32ui, R16ui, R8ui;
    UVec2: Rg32ui, Rg16ui, Rg8ui;
    u64: R64ui;
    i64: R64i;
}

/// A format whose texels can be changed atomically.
#[diagnostic::on_unimplemented(
    message = "an image of format `{Self}` has no atomic operations",
    note = "declare it with `format=r32ui`, `r32i`, `r32f`, `r64ui` or `r64i`"
)]
pub trait AtomicFormat: Format {}

impl AtomicFormat for R32ui {}
impl AtomicFormat for R32i {}
impl AtomicFormat for R32f {}
impl AtomicFormat for R64ui {}
impl AtomicFormat for R64i {}

/// A format whose texels can be compared with a depth.
#[diagnostic::on_unimplemented(
    message = "texels of format `{Self}` cannot be compared with a depth",
    note = "declare the image with `type=f32`"
)]
pub trait DepthFormat: Format {}

#[diagnostic::do_not_recommend]
impl<F: Format<Texel: Texel<Channel = f32>>> DepthFormat for F {}
