//! The shapes of images, which decide the types of their coordinates and which operations they have.

use glam::{IVec2, IVec3, UVec2, UVec3, Vec2, Vec3, Vec3A, Vec4};
use shader_interface::Dimension;

use super::model::Numbers;
use crate::sealed::Sealed;

/// The shape of an image.
pub trait Shape: Sealed {
    /// The integer address of a texel. A layer comes last; a cube's is `6 * layer + face`.
    type Position;
    /// The size in texels, and then the number of layers or cubes.
    type Size: Numbers;
    /// The place to sample, and then the layer. A cube takes a direction.
    type Coordinate;
    /// A coordinate or its derivative, without the layer.
    type Gradient;
    /// A coordinate, and then its divisor.
    type Projected;
    /// A distance in texels.
    type Offset: Numbers;
    /// The shape of one layer.
    const DIMENSION: Dimension;
    /// Whether there are layers.
    const ARRAYED: bool;
    /// Whether a texel holds several samples.
    const MULTISAMPLED: bool;
}

macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $name:ident: $dimension:ident, $arrayed:literal, $multisampled:literal,
        $position:ty, $size:ty, $coordinate:ty, $gradient:ty, $projected:ty, $offset:ty;
    )*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Sealed for $name {}

        impl Shape for $name {
            type Position = $position;
            type Size = $size;
            type Coordinate = $coordinate;
            type Gradient = $gradient;
            type Projected = $projected;
            type Offset = $offset;
            const DIMENSION: Dimension = Dimension::$dimension;
            const ARRAYED: bool = $arrayed;
            const MULTISAMPLED: bool = $multisampled;
        }
    )*};
}

// A shape that lacks an operation still has a fitting type for it, so that rustc reports one error and not two.
// Name: dimension, arrayed, multisampled, position, size, coordinate, gradient, projected, offset.
shapes! {
    /// `1D`.
    D1: OneD, false, false, i32, u32, f32, f32, Vec2, i32;
    /// `1D, arrayed`.
    D1Array: OneD, true, false, IVec2, UVec2, Vec2, f32, Vec3, i32;
    /// `2D`.
    D2: TwoD, false, false, IVec2, UVec2, Vec2, Vec2, Vec3, IVec2;
    /// `2D, arrayed`.
    D2Array: TwoD, true, false, IVec3, UVec3, Vec3, Vec2, Vec4, IVec2;
    /// `2D, multisampled`.
    D2Multisampled: TwoD, false, true, IVec2, UVec2, Vec2, Vec2, Vec3, IVec2;
    /// `2D, multisampled, arrayed`.
    D2MultisampledArray: TwoD, true, true, IVec3, UVec3, Vec3, Vec2, Vec4, IVec2;
    /// `3D`.
    D3: ThreeD, false, false, IVec3, UVec3, Vec3, Vec3, Vec4, IVec3;
    /// `cube`.
    Cube: Cube, false, false, IVec3, UVec2, Vec3, Vec3, Vec4, IVec2;
    /// `cube, arrayed`.
    CubeArray: Cube, true, false, IVec3, UVec3, Vec4, Vec3, Vec4, IVec2;
    /// `buffer`: a texel buffer.
    Buffer: Buffer, false, false, i32, u32, f32, f32, Vec2, i32;
    /// `subpass`: an input attachment.
    Subpass: Subpass, false, false, IVec2, UVec2, Vec2, Vec2, Vec3, IVec2;
    /// `subpass, multisampled`.
    SubpassMultisampled: Subpass, false, true, IVec2, UVec2, Vec2, Vec2, Vec3, IVec2;
}

macro_rules! classes {
    ($(
        $(#[$doc:meta])*
        $name:ident($base:ident): $($shape:ident),*;
        $message:literal, $note:literal;
    )*) => {$(
        $(#[$doc])*
        #[diagnostic::on_unimplemented(message = $message, note = $note)]
        pub trait $name: $base {}

        $(
            #[diagnostic::do_not_recommend]
            impl $name for $shape {}
        )*
    )*};
}

classes! {
    /// The shapes that have mip levels and can be sampled.
    Filtered(Addressed): D1, D1Array, D2, D2Array, D3, Cube, CubeArray;
    "a `{Self}` image has no mip levels and cannot be sampled",
    "read one texel with `fetch`, `fetch_with` or `read_subpass`, and its size with `query_size`";

    /// The shapes that can be sampled with a depth comparison.
    Compared(Filtered): D1, D1Array, D2, D2Array, Cube, CubeArray;
    "a `{Self}` image cannot be sampled with a depth comparison",
    "use a 1D, 2D or cube image that is not multisampled";

    /// The shapes that can be sampled at a projective coordinate.
    Projective(Filtered): D1, D2, D3;
    "a `{Self}` image cannot be sampled at a projective coordinate",
    "divide the coordinate yourself";

    /// The shapes from which four texels can be gathered.
    Gathered(Filtered): D2, D2Array, Cube, CubeArray;
    "texels cannot be gathered from a `{Self}` image",
    "use a 2D or cube image that is not multisampled";

    /// The shapes that take a texel offset.
    Shifted(Addressed): D1, D1Array, D2, D2Array, D2Multisampled, D2MultisampledArray, D3;
    "a `{Self}` image takes no texel offset",
    "change the coordinate instead";

    /// The shapes whose texels can be fetched.
    Fetched(Addressed): D1, D1Array, D2, D2Array, D2Multisampled, D2MultisampledArray, D3, Buffer;
    "texels cannot be fetched from a `{Self}` image",
    "sample a cube or bind it as a 2D array; read an input attachment with `read_subpass`";

    /// The shapes that have a size and positions, which is all but input attachments.
    Addressed(Shape): D1, D1Array, D2, D2Array, D2Multisampled, D2MultisampledArray, D3, Cube, CubeArray, Buffer;
    "a `{Self}` image is an input attachment, which has no size and no positions",
    "read the fragment's own texel with `read_subpass`";

    /// The shapes of input attachments.
    Attachment(Shape): Subpass, SubpassMultisampled;
    "a `{Self}` image is not an input attachment",
    "declare it with `Image!(subpass, ..)`, or use `read` or `fetch`";

    /// The shapes with one sample in each texel.
    SingleSampled(Shape): D1, D1Array, D2, D2Array, D3, Cube, CubeArray, Buffer, Subpass;
    "an access to a `{Self}` image has to name a sample",
    "use the method that ends in `_sample`, or `fetch_with` and `sample_with::sample_index`";

    /// The shapes with several samples in each texel.
    Multisampled(Shape): D2Multisampled, D2MultisampledArray, SubpassMultisampled;
    "a `{Self}` image has only one sample in each texel",
    "declare it with `multisampled`, or leave the sample out";
}

/// A value that can stand for the coordinate `Expected`: the same type, its unsigned twin, or `Vec3A` for `Vec3`.
#[diagnostic::on_unimplemented(
    message = "this image takes a `{Expected}` here, not a `{Self}`",
    label = "expected `{Expected}`",
    note = "sampling takes floats, and texel positions are integers of either sign; a layer is one more lane"
)]
pub trait Coordinate<Expected>: Copy + Sealed + Numbers {}

macro_rules! coordinates {
    ($($expected:ty: $($given:ty),*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Coordinate<$expected> for $given {}
    )*)*};
}

coordinates! {
    f32: f32;
    Vec2: Vec2;
    Vec3: Vec3, Vec3A;
    Vec4: Vec4;
    i32: i32, u32;
    IVec2: IVec2, UVec2;
    IVec3: IVec3, UVec3;
}
