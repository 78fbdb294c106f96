//! `Image!`, which hands `$crate` on so that it works whatever the dependency is called.

/// The type of an image: its shape, its texels and how the shader uses it.
///
/// ```
/// use shader::Image;
///
/// type Texture = Image!(2D, type=f32, sampled);
/// type Shadows = Image!(cube, type=f32, sampled, depth, arrayed);
/// type Target = Image!(2D, format=rgba16f, write_only);
/// type Counters = Image!(buffer, format=r32ui, sampled=false);
/// ```
///
/// | Argument | Meaning |
/// |---|---|
/// | `1D`, `2D`, `3D`, `cube`, `buffer`, `subpass` | the shape, which comes first |
/// | `arrayed`, `multisampled` | it has layers; it has several samples in each texel |
/// | `type=f32`, `i32` or `u32` | the host chooses the format; a texel has four lanes, or `components=N` |
/// | `format=rgba8`, ... | the format, spelled as in GLSL, which decides the type of a texel |
/// | `sampled`, `depth` | a texture; one that holds depth |
/// | `sampled=false`, `read_only`, `write_only` | a storage image |
#[macro_export]
macro_rules! Image {
    ($($argument:tt)*) => {
        $crate::__image_type!($crate $($argument)*)
    };
}
