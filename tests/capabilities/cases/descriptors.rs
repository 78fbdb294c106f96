//! Arrays of descriptors, by kind and by how their index varies.

use shader::prelude::*;

#[shader(compute(threads(4)))]
fn constant_index(#[shader(storage_buffer)] buffers: &mut [TypedBuffer<u32>; 2]) {
    *buffers[1] = *buffers[0];
}

#[shader(compute(threads(4)), capabilities(RuntimeDescriptorArray))]
fn runtime_array(
    #[shader(storage_buffer)] buffers: &RuntimeArray<TypedBuffer<u32>>,
    #[shader(storage_buffer)] out: &mut u32,
) {
    *out = *buffers[3];
}

#[shader(compute(threads(4)), capabilities(StorageBufferArrayDynamicIndexing))]
fn counter_after_a_guard(
    #[shader(storage_buffer)] buffers: &[TypedBuffer<u32>; 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut u32,
) {
    if id > 0 {
        return;
    }
    for buffer in buffers {
        *out += **buffer;
    }
}

#[shader(compute(threads(4)), capabilities(UniformBufferArrayDynamicIndexing))]
fn uniform_buffers(
    #[shader(uniform)] all: &[TypedBuffer<Vec4>; 4],
    #[shader(workgroup_id)] group: UVec3,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = *all[group.x as usize];
}

#[shader(compute(threads(4)))]
#[shader(capabilities(UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing))]
fn divergent_uniform_buffers(
    #[shader(uniform)] all: &[TypedBuffer<Vec4>; 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = *all[id as usize];
}

#[shader(compute(threads(4)))]
#[shader(capabilities(StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing))]
fn divergent_storage_buffers(
    #[shader(storage_buffer)] all: &[TypedBuffer<Vec4>; 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = *all[id as usize];
}

#[shader(compute(threads(4)), capabilities(SampledImageArrayDynamicIndexing))]
fn textures(
    all: &[Image2d; 4],
    #[shader(workgroup_id)] group: UVec3,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[group.x as usize].fetch(UVec2::ZERO);
}

#[shader(compute(threads(4)))]
#[shader(capabilities(SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing))]
fn divergent_textures(
    all: &[Image2d; 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[id as usize].fetch(UVec2::ZERO);
}

#[shader(compute(threads(4)), capabilities(StorageImageArrayDynamicIndexing))]
fn storage_images(
    all: &[Image!(2D, format = rgba8, read_only); 4],
    #[shader(workgroup_id)] group: UVec3,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[group.x as usize].read(UVec2::ZERO);
}

#[shader(compute(threads(4)))]
#[shader(capabilities(StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing))]
fn divergent_storage_images(
    all: &[Image!(2D, format = rgba8, read_only); 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[id as usize].read(UVec2::ZERO);
}

#[shader(compute(threads(4)), capabilities(UniformTexelBufferArrayDynamicIndexing))]
fn uniform_texels(
    all: &[Image!(buffer, type=f32, sampled); 4],
    #[shader(workgroup_id)] group: UVec3,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[group.x as usize].fetch(0u32);
}

#[shader(compute(threads(4)))]
#[shader(capabilities(
    UniformTexelBufferArrayDynamicIndexing,
    UniformTexelBufferArrayNonUniformIndexing
))]
fn divergent_uniform_texels(
    all: &[Image!(buffer, type=f32, sampled); 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[id as usize].fetch(0u32);
}

#[shader(compute(threads(4)), capabilities(StorageTexelBufferArrayDynamicIndexing))]
fn storage_texels(
    all: &[Image!(buffer, format = rgba8, read_only); 4],
    #[shader(workgroup_id)] group: UVec3,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[group.x as usize].read(0u32);
}

#[shader(compute(threads(4)))]
#[shader(capabilities(
    StorageTexelBufferArrayDynamicIndexing,
    StorageTexelBufferArrayNonUniformIndexing
))]
fn divergent_storage_texels(
    all: &[Image!(buffer, format = rgba8, read_only); 4],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = all[id as usize].read(0u32);
}

#[shader(fragment)]
#[shader(capabilities(
    InputAttachmentArrayDynamicIndexing,
    InputAttachmentArrayNonUniformIndexing
))]
fn divergent_attachments(
    #[shader(input_attachment_index = 0)] all: &[Image!(subpass, type=f32, sampled=false); 2],
    #[shader(flat)] which: u32,
    color: &mut Vec4,
) {
    *color = all[which as usize].read_subpass(IVec2::ZERO);
}
