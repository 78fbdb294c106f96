//! The structs that Vulkan's indirect commands read from a buffer.

pub type DeviceSize = u64;
pub type DeviceAddress = u64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct DrawIndirectCommand {
    pub vertex_count: u32,
    pub instance_count: u32,
    pub first_vertex: u32,
    pub first_instance: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct DrawIndexedIndirectCommand {
    pub index_count: u32,
    pub instance_count: u32,
    pub first_index: u32,
    pub vertex_offset: i32,
    pub first_instance: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct DispatchIndirectCommand {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

impl From<UVec3> for DispatchIndirectCommand {
    fn from(size: UVec3) -> Self {
        Self { x: size.x, y: size.y, z: size.z }
    }
}

impl From<DispatchIndirectCommand> for UVec3 {
    fn from(command: DispatchIndirectCommand) -> Self {
        uvec3(command.x, command.y, command.z)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct DrawMeshTasksIndirectCommandEXT {
    pub group_count_x: u32,
    pub group_count_y: u32,
    pub group_count_z: u32,
}

impl From<UVec3> for DrawMeshTasksIndirectCommandEXT {
    fn from(size: UVec3) -> Self {
        Self { group_count_x: size.x, group_count_y: size.y, group_count_z: size.z }
    }
}

impl From<DrawMeshTasksIndirectCommandEXT> for UVec3 {
    fn from(command: DrawMeshTasksIndirectCommandEXT) -> Self {
        uvec3(command.group_count_x, command.group_count_y, command.group_count_z)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TraceRaysIndirectCommandKHR {
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}

impl From<UVec3> for TraceRaysIndirectCommandKHR {
    fn from(size: UVec3) -> Self {
        Self { width: size.x, height: size.y, depth: size.z }
    }
}

impl From<TraceRaysIndirectCommandKHR> for UVec3 {
    fn from(command: TraceRaysIndirectCommandKHR) -> Self {
        uvec3(command.width, command.height, command.depth)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TraceRaysIndirectCommand2KHR {
    pub raygen_shader_record_address: DeviceAddress,
    pub raygen_shader_record_size: DeviceSize,
    pub miss_shader_binding_table_address: DeviceAddress,
    pub miss_shader_binding_table_size: DeviceSize,
    pub miss_shader_binding_table_stride: DeviceSize,
    pub hit_shader_binding_table_address: DeviceAddress,
    pub hit_shader_binding_table_size: DeviceSize,
    pub hit_shader_binding_table_stride: DeviceSize,
    pub callable_shader_binding_table_address: DeviceAddress,
    pub callable_shader_binding_table_size: DeviceSize,
    pub callable_shader_binding_table_stride: DeviceSize,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}
