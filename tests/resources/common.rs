//! What several topics share.

use shader::prelude::*;

/// Runs a compute entry point over one workgroup, or over as many as are given in brackets.
macro_rules! dispatch {
    ($gpu:expr, $entry:ident $([$groups:expr])? { $($fields:tt)* }) => {
        $gpu.compute_pipeline($entry::Shader)
            .unwrap()
            .dispatch([1 $(* $groups)?, 1, 1], $entry::Bindings { $($fields)* })
            .unwrap()
    };
}

/// Draws a fragment entry point over the whole of a target.
macro_rules! fill {
    ($gpu:expr, $target:expr, $entry:ident { $($fields:tt)* }) => {{
        use $crate::common::cover;
        let bindings = (cover::Bindings {}, $entry::Bindings { $($fields)* });
        $gpu.graphics_pipeline(cover::Shader, $entry::Shader)
            .unwrap()
            .draw($target, &shader::runtime::Geometry::generated(3), bindings)
            .unwrap()
    }};
}

/// The disassembly of an entry point, or a return from the test if there is no disassembler.
macro_rules! disassembly {
    ($entry:ident) => {
        match $crate::support::disassemble($entry::SPIRV) {
            Some(text) => text,
            None => return,
        }
    };
}

/// One triangle that covers the target.
#[shader(vertex)]
pub fn cover(#[shader(vertex_index)] index: u32, #[shader(position)] position: &mut Vec4) {
    *position = vec4((index & 1) as f32 * 4.0 - 1.0, (index & 2) as f32 * 2.0 - 1.0, 0.0, 1.0);
}

/// A scalar or a vector in the first lanes of four, with zeros after it.
pub trait Padded<Wide> {
    fn padded(self) -> Wide;
}

/// The first lanes of four.
pub trait Narrowed<Wide> {
    fn narrowed(wide: Wide) -> Self;
}

macro_rules! lanes {
    ($($scalar:ty, $two:ty, $three:ty, $four:ty;)*) => {$(
        lanes!($scalar, $four, |value| <$four>::X * value, |wide| wide.x);
        lanes!($two, $four, |value| value.extend(0 as $scalar).padded(), |wide| wide.xy());
        lanes!($three, $four, |value| value.extend(0 as $scalar), |wide| wide.xyz());
        lanes!($four, $four, |value| value, |wide| wide);
    )*};
    ($narrow:ty, $four:ty, |$value:ident| $padded:expr, |$wide:ident| $narrowed:expr) => {
        impl Padded<$four> for $narrow {
            fn padded(self) -> $four {
                let $value = self;
                $padded
            }
        }

        impl Narrowed<$four> for $narrow {
            fn narrowed($wide: $four) -> Self {
                $narrowed
            }
        }
    };
}

lanes! {
    f32, Vec2, Vec3, Vec4;
    i32, IVec2, IVec3, IVec4;
    u32, UVec2, UVec3, UVec4;
}

/// Every position in a box, with `x` changing fastest.
pub fn positions(extent: IVec4) -> Vec<IVec4> {
    let strides = ivec4(1, extent.x, extent.x * extent.y, extent.xyz().element_product());
    (0..extent.element_product()).map(|index| index / strides % extent).collect()
}
