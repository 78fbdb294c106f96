//! The structs that Vulkan's indirect commands read from a buffer.

use crate::glam::UVec3;

/// A size in bytes.
pub type DeviceSize = u64;
/// The address of a buffer.
pub type DeviceAddress = u64;

macro_rules! commands {
    ($($name:ident for $command:literal { $($field:ident: $type:ty,)* })*) => {$(
        #[doc = concat!("The arguments of `", $command, "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(C)]
        pub struct $name {
            $(
                #[doc = concat!("The member of this name in `Vk", stringify!($name), "`.")]
                pub $field: $type,
            )*
        }

        // SAFETY: every field is an integer.
        unsafe impl shader::bytemuck::Zeroable for $name {}
    )*};
}

commands! {
    DrawIndirectCommand for "vkCmdDrawIndirect" {
        vertex_count: u32,
        instance_count: u32,
        first_vertex: u32,
        first_instance: u32,
    }
    DrawIndexedIndirectCommand for "vkCmdDrawIndexedIndirect" {
        index_count: u32,
        instance_count: u32,
        first_index: u32,
        vertex_offset: i32,
        first_instance: u32,
    }
    DispatchIndirectCommand for "vkCmdDispatchIndirect" {
        x: u32,
        y: u32,
        z: u32,
    }
    DrawMeshTasksIndirectCommandEXT for "vkCmdDrawMeshTasksIndirectEXT" {
        group_count_x: u32,
        group_count_y: u32,
        group_count_z: u32,
    }
    TraceRaysIndirectCommandKHR for "vkCmdTraceRaysIndirectKHR" {
        width: u32,
        height: u32,
        depth: u32,
    }
    TraceRaysIndirectCommand2KHR for "vkCmdTraceRaysIndirect2KHR" {
        raygen_shader_record_address: DeviceAddress,
        raygen_shader_record_size: DeviceSize,
        miss_shader_binding_table_address: DeviceAddress,
        miss_shader_binding_table_size: DeviceSize,
        miss_shader_binding_table_stride: DeviceSize,
        hit_shader_binding_table_address: DeviceAddress,
        hit_shader_binding_table_size: DeviceSize,
        hit_shader_binding_table_stride: DeviceSize,
        callable_shader_binding_table_address: DeviceAddress,
        callable_shader_binding_table_size: DeviceSize,
        callable_shader_binding_table_stride: DeviceSize,
        width: u32,
        height: u32,
        depth: u32,
    }
}

// SAFETY: its fields are integers of 32 bits, so it has no padding.
unsafe impl shader::bytemuck::Pod for DrawIndirectCommand {}
// SAFETY: as above.
unsafe impl shader::bytemuck::Pod for DrawIndexedIndirectCommand {}

macro_rules! three_sizes {
    ($($name:ident),*) => {$(
        // SAFETY: it is three integers of 32 bits.
        unsafe impl shader::bytemuck::Pod for $name {}

        impl From<UVec3> for $name {
            fn from(size: UVec3) -> Self {
                shader::bytemuck::cast(size)
            }
        }

        impl From<$name> for UVec3 {
            fn from(command: $name) -> Self {
                shader::bytemuck::cast(command)
            }
        }
    )*};
}

three_sizes!(DispatchIndirectCommand, DrawMeshTasksIndirectCommandEXT, TraceRaysIndirectCommandKHR);
