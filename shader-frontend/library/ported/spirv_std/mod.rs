//! `shader-spirv-std` as a shader sees it. `unsafe` makes no difference here, so most of it is `shader` itself.

pub mod arch;
pub mod byte_addressable_buffer;
mod classes;
pub mod indirect_command;

pub use self::byte_addressable_buffer::ByteAddressableBuffer;
pub use self::classes::*;
pub use super::num_traits;
pub use crate::shader::{
    RuntimeArray, Sampler, TypedBuffer, cooperative_matrix, float, memory, ray_tracing,
};
pub use crate::{glam, shader};

/// The compiler knows the macros by their names.
pub mod macros {}

pub mod matrix {
    pub use crate::shader::ray_tracing::Matrix4x3;
}

pub mod image {
    pub use crate::shader::image::*;

    pub type StorageImage<S, F, U = ReadWrite> = Image<S, F, U>;

    pub trait ImageWithMethods {}
}

pub mod debug_printf {
    pub fn assert_is_type<T>(value: T) -> T {
        value
    }

    pub fn assert_is_vector<T, V: super::Vector<T, N>, const N: usize>(vector: V) -> V {
        vector
    }

    #[intrinsic(debug_print)]
    pub fn print_message<Values>(format: &str, values: Values);
}
