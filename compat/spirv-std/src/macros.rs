//! The macros, most of which the crate's root has too.

pub use shader_macros::{ScalarComposite, debug_printf, debug_printfln, gpu_only, spirv};

pub use crate::Image;

/// The type of an image, such as `Image!(2D, type=f32, sampled)`. It takes the arguments of [`shader::Image!`].
#[macro_export]
macro_rules! Image {
    ($($argument:tt)*) => {
        $crate::__generated::__image_type!($crate $($argument)*)
    };
}
