//! Vertex input, described by the host's own structs.

use ash::vk;
use shader_interface::Scalar;

/// Makes a struct usable as the element of a vertex buffer, by listing its fields.
///
/// A field feeds the vertex shader's input of the same name. Its type gives the format, and an
/// encoding after a colon ([`Normalized`], [`Half`], [`Packed10`]) says that its integers stand
/// for floats.
///
/// ```
/// #[derive(Clone, Copy)]
/// #[repr(C)]
/// struct Corner {
///     position: [f32; 3],
///     color: [u8; 4],
/// }
///
/// shader_runtime::vertex_fields!(Corner { position, color: Normalized });
/// ```
#[macro_export]
macro_rules! vertex_fields {
    ($vertex:ty { $($field:ident $(: $encoding:ident)?),* $(,)? }) => {
        // SAFETY: each attribute has the offset of its field, and a format of the field's size.
        unsafe impl $crate::vertex::Vertex for $vertex {
            const NAME: &'static str = ::core::stringify!($vertex);
            const ATTRIBUTES: &'static [$crate::vertex::Attribute] = &[$(
                $crate::vertex::Attribute::of_field::<Self, _, $crate::vertex_fields!(@ $($encoding)?)>(
                    ::core::stringify!($field),
                    ::core::mem::offset_of!(Self, $field),
                    |vertex| &vertex.$field,
                )
            ),*];
        }
    };
    (@) => { $crate::vertex::Plain };
    (@ $encoding:ident) => { $crate::vertex::$encoding };
}

/// The element of a vertex buffer. [`vertex_fields!`] implements this.
///
/// # Safety
///
/// Every attribute lies inside `Self`.
#[diagnostic::on_unimplemented(
    message = "the fields of `{Self}` have not been listed as vertex attributes",
    note = "write `vertex_fields!({Self} {{ position, color }});` with the names of its fields"
)]
pub unsafe trait Vertex: Sized {
    /// The type's name, for messages.
    const NAME: &'static str;
    /// The fields that a shader can read.
    const ATTRIBUTES: &'static [Attribute];
}

/// One field of a [`Vertex`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub(crate) name: &'static str,
    pub(crate) offset: u32,
    pub(crate) format: AttributeFormat,
}

impl Attribute {
    /// Describes the field of `V` that `_field` selects, in the encoding `E`.
    pub const fn of_field<V, T: Encoded<E>, E>(
        name: &'static str,
        offset: usize,
        _field: fn(&V) -> &T,
    ) -> Self {
        Self { name, offset: offset as u32, format: T::FORMAT }
    }
}

/// How the bytes of a field become the inputs of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttributeFormat {
    pub(crate) vk: vk::Format,
    pub(crate) scalar: Scalar,
    pub(crate) components: u32,
    pub(crate) columns: u32,
    pub(crate) column_stride: u32,
}

/// The shader sees the numbers that the field holds.
pub enum Plain {}
/// The shader sees integers of 8 or 16 bits as floats from 0 to 1, or from -1 to 1 if they are signed.
pub enum Normalized {}
/// The shader sees `u16`s as the floats of 16 bits that have those bits.
pub enum Half {}
/// The shader sees a `u32` as four floats from 0 to 1, of 10, 10, 10 and 2 bits, red in the lowest.
pub enum Packed10 {}

/// A type that a vertex attribute can have in the encoding `E`.
///
/// # Safety
///
/// The format is valid for vertex input, and covers no more bytes than `Self` has.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be a vertex attribute in the encoding `{E}`",
    note = "an attribute is a number, up to four of them in an array or a glam vector, or a glam matrix",
    note = "`Normalized` is for integers of 8 or 16 bits, `Half` for `u16`, and `Packed10` for one `u32`"
)]
pub unsafe trait Encoded<E> {
    /// The format.
    const FORMAT: AttributeFormat;
}

macro_rules! encoded {
    ($encoding:ident, $scalar:ident, $format:ident, $components:literal, $columns:literal: $($field:ty),*) => {$(
        // SAFETY: the tables below pair each type with the format of its size.
        #[diagnostic::do_not_recommend]
        unsafe impl Encoded<$encoding> for $field {
            const FORMAT: AttributeFormat = AttributeFormat {
                vk: vk::Format::$format,
                scalar: Scalar::$scalar,
                components: $components,
                columns: $columns,
                column_stride: size_of::<Self>() as u32 / $columns,
            };
        }
    )*};
}

macro_rules! vectors {
    ($(
        $encoding:ident $lane:ty as $scalar:ident: $one:ident $two:ident $three:ident $four:ident
        $(, $vector2:ident $vector3:ident $vector4:ident)?;
    )*) => {$(
        encoded!($encoding, $scalar, $one, 1, 1: $lane, [$lane; 1]);
        encoded!($encoding, $scalar, $two, 2, 1: [$lane; 2] $(, glam::$vector2)?);
        encoded!($encoding, $scalar, $three, 3, 1: [$lane; 3] $(, glam::$vector3)?);
        encoded!($encoding, $scalar, $four, 4, 1: [$lane; 4] $(, glam::$vector4)?);
    )*};
}

vectors! {
    Plain f32 as F32: R32_SFLOAT R32G32_SFLOAT R32G32B32_SFLOAT R32G32B32A32_SFLOAT, Vec2 Vec3 Vec4;
    Plain f64 as F64: R64_SFLOAT R64G64_SFLOAT R64G64B64_SFLOAT R64G64B64A64_SFLOAT, DVec2 DVec3 DVec4;
    Plain u32 as U32: R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT, UVec2 UVec3 UVec4;
    Plain i32 as I32: R32_SINT R32G32_SINT R32G32B32_SINT R32G32B32A32_SINT, IVec2 IVec3 IVec4;
    Plain u64 as U64: R64_UINT R64G64_UINT R64G64B64_UINT R64G64B64A64_UINT, U64Vec2 U64Vec3 U64Vec4;
    Plain i64 as I64: R64_SINT R64G64_SINT R64G64B64_SINT R64G64B64A64_SINT, I64Vec2 I64Vec3 I64Vec4;
    Plain u16 as U32: R16_UINT R16G16_UINT R16G16B16_UINT R16G16B16A16_UINT, U16Vec2 U16Vec3 U16Vec4;
    Plain i16 as I32: R16_SINT R16G16_SINT R16G16B16_SINT R16G16B16A16_SINT, I16Vec2 I16Vec3 I16Vec4;
    Plain u8 as U32: R8_UINT R8G8_UINT R8G8B8_UINT R8G8B8A8_UINT, U8Vec2 U8Vec3 U8Vec4;
    Plain i8 as I32: R8_SINT R8G8_SINT R8G8B8_SINT R8G8B8A8_SINT, I8Vec2 I8Vec3 I8Vec4;
    Normalized u16 as F32: R16_UNORM R16G16_UNORM R16G16B16_UNORM R16G16B16A16_UNORM, U16Vec2 U16Vec3 U16Vec4;
    Normalized i16 as F32: R16_SNORM R16G16_SNORM R16G16B16_SNORM R16G16B16A16_SNORM, I16Vec2 I16Vec3 I16Vec4;
    Normalized u8 as F32: R8_UNORM R8G8_UNORM R8G8B8_UNORM R8G8B8A8_UNORM, U8Vec2 U8Vec3 U8Vec4;
    Normalized i8 as F32: R8_SNORM R8G8_SNORM R8G8B8_SNORM R8G8B8A8_SNORM, I8Vec2 I8Vec3 I8Vec4;
    Half u16 as F32: R16_SFLOAT R16G16_SFLOAT R16G16B16_SFLOAT R16G16B16A16_SFLOAT;
}

encoded!(Packed10, F32, A2B10G10R10_UNORM_PACK32, 4, 1: u32);
encoded!(Plain, F32, R32G32B32_SFLOAT, 3, 1: glam::Vec3A);
encoded!(Plain, F32, R32G32B32A32_SFLOAT, 4, 1: glam::Quat);
encoded!(Plain, F32, R32G32_SFLOAT, 2, 2: glam::Mat2);
encoded!(Plain, F32, R32G32B32_SFLOAT, 3, 3: glam::Mat3, glam::Mat3A);
encoded!(Plain, F32, R32G32B32A32_SFLOAT, 4, 3: [glam::Vec4; 3], [[f32; 4]; 3]);
encoded!(Plain, F32, R32G32B32A32_SFLOAT, 4, 4: glam::Mat4, [glam::Vec4; 4], [[f32; 4]; 4]);

/// Marks a vertex buffer that advances once for each instance.
#[derive(Clone, Copy, Debug)]
pub struct PerInstance<B>(pub B);

/// The layout of one vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    pub(crate) name: &'static str,
    pub(crate) stride: u32,
    pub(crate) alignment: u32,
    pub(crate) per_instance: bool,
    pub(crate) attributes: &'static [Attribute],
}

impl Stream {
    const fn of<V: Vertex>(per_instance: bool) -> Self {
        let (stride, alignment) = (size_of::<V>() as u32, align_of::<V>() as u32);
        Self { name: V::NAME, stride, alignment, per_instance, attributes: V::ATTRIBUTES }
    }
}

/// What one vertex buffer holds: a [`Vertex`], or a [`PerInstance`] of one.
pub trait VertexStream {
    /// The buffer's layout.
    const STREAM: Stream;
}

impl<V: Vertex> VertexStream for V {
    const STREAM: Stream = Stream::of::<V>(false);
}

impl<V: Vertex> VertexStream for PerInstance<V> {
    const STREAM: Stream = Stream::of::<V>(true);
}

/// What the vertex buffers of a draw hold: one [`VertexStream`], or a tuple of up to four in the
/// order of their bindings.
pub trait VertexInput {
    /// The layout of each buffer.
    const STREAMS: &'static [Stream];
}

impl<S: VertexStream> VertexInput for S {
    const STREAMS: &'static [Stream] = &[S::STREAM];
}

macro_rules! tuples {
    ($(($($stream:ident),*))*) => {$(
        impl<$($stream: VertexStream),*> VertexInput for ($($stream,)*) {
            const STREAMS: &'static [Stream] = &[$($stream::STREAM),*];
        }
    )*};
}

tuples! { () (A, B) (A, B, C) (A, B, C, D) }
