//! The formats of images on the host: those that shaders name, and those that only a host can.

use ash::vk;
use bytemuck::Pod;
pub use shader_core::image::format::*;

/// The format of an image in memory.
///
/// # Safety
///
/// [`Stored`](Self::Stored) has the size of one texel of [`VK`](Self::VK), and a shader sees the
/// channels of that format as [`Channel`](Self::Channel).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a format that an image can be stored in",
    note = "use one of `shader::runtime::format`, such as `Rgba8`, `Rgba32f` or `Depth32f`"
)]
pub unsafe trait StoredFormat: 'static {
    /// The bytes of one texel. Floats of 16 bits are `u16`s, and packed formats are one `u32`.
    type Stored: Pod;
    /// The scalar that a shader sees in each channel.
    type Channel: Texel;
    /// The Vulkan format.
    const VK: vk::Format;
    /// Whether the texels are colors or depths.
    const ASPECT: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
}

/// A format whose texels are colors.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a color format")]
pub trait ColorFormat: StoredFormat {}

/// A format whose texels are depths.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a depth format",
    note = "use `Depth32f` or `Depth16`"
)]
pub trait DepthBufferFormat: StoredFormat {}

/// An image of this format can be bound where a shader names the format `F`.
#[diagnostic::on_unimplemented(
    message = "an image of format `{Self}` cannot be bound where the shader takes `{F}`",
    label = "wrong format",
    note = "`format=..` takes exactly that format, and `type=..` any format whose channels are of that type"
)]
pub trait FormatOf<F> {}

#[diagnostic::do_not_recommend]
impl<F: StoredFormat, T: Texel> FormatOf<Unknown<T>> for F where F::Channel: ChannelOf<T::Channel> {}

/// Says that two channel types are the same, without naming projections in the error when not.
#[doc(hidden)]
pub trait ChannelOf<C> {}

impl<C> ChannelOf<C> for C {}

macro_rules! named_by_shaders {
    ($($stored:ty: $($name:ident),*;)*) => {$($(
        // SAFETY: the size is asserted below, and the rest comes from the format's own description.
        #[diagnostic::do_not_recommend]
        unsafe impl StoredFormat for $name {
            type Stored = $stored;
            type Channel = <<Self as Format>::Texel as Texel>::Channel;
            const VK: vk::Format = vk::Format::from_raw(Self::FORMAT.vk_format());
        }

        const _: () = assert!(size_of::<$stored>() == $name::FORMAT.texel_size() as usize);

        #[diagnostic::do_not_recommend]
        impl ColorFormat for $name {}

        #[diagnostic::do_not_recommend]
        impl FormatOf<$name> for $name {}
    )*)*};
}

named_by_shaders! {
    [f32; 4]: Rgba32f;
    [f32; 2]: Rg32f;
    f32: R32f;
    [u32; 4]: Rgba32ui;
    [u32; 2]: Rg32ui;
    u32: R32ui, Rgb10A2, Rgb10A2ui, R11fG11fB10f;
    [i32; 4]: Rgba32i;
    [i32; 2]: Rg32i;
    i32: R32i;
    [u16; 4]: Rgba16, Rgba16ui, Rgba16f;
    [u16; 2]: Rg16, Rg16ui, Rg16f;
    u16: R16, R16ui, R16f;
    [i16; 4]: Rgba16Snorm, Rgba16i;
    [i16; 2]: Rg16Snorm, Rg16i;
    i16: R16Snorm, R16i;
    [u8; 4]: Rgba8, Rgba8ui;
    [u8; 2]: Rg8, Rg8ui;
    u8: R8, R8ui;
    [i8; 4]: Rgba8Snorm, Rgba8i;
    [i8; 2]: Rg8Snorm, Rg8i;
    i8: R8Snorm, R8i;
    u64: R64ui;
    i64: R64i;
}

macro_rules! host_only {
    ($($(#[$doc:meta])* $name:ident: $stored:ty, $vk:ident, $aspect:ident, $class:ident;)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        // SAFETY: the table pairs each format with its size, and shaders see floats in all of them.
        #[diagnostic::do_not_recommend]
        unsafe impl StoredFormat for $name {
            type Stored = $stored;
            type Channel = f32;
            const VK: vk::Format = vk::Format::$vk;
            const ASPECT: vk::ImageAspectFlags = vk::ImageAspectFlags::$aspect;
        }

        #[diagnostic::do_not_recommend]
        impl $class for $name {}
    )*};
}

host_only! {
    /// Red, green, blue and alpha in a byte each, the colors encoded as sRGB.
    Rgba8Srgb: [u8; 4], R8G8B8A8_SRGB, COLOR, ColorFormat;
    /// Blue, green, red and alpha in a byte each.
    Bgra8: [u8; 4], B8G8R8A8_UNORM, COLOR, ColorFormat;
    /// Blue, green, red and alpha in a byte each, the colors encoded as sRGB.
    Bgra8Srgb: [u8; 4], B8G8R8A8_SRGB, COLOR, ColorFormat;
    /// Depth as a fraction of 16 bits.
    Depth16: u16, D16_UNORM, DEPTH, DepthBufferFormat;
    /// Depth as an `f32`.
    Depth32f: f32, D32_SFLOAT, DEPTH, DepthBufferFormat;
}
