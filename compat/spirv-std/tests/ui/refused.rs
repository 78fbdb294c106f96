use shader_spirv_std::arch::{emit_stream_vertex, read_clock_khr};
use shader_spirv_std::macros::gpu_only;
use shader_spirv_std::{ByteAddressableBuffer, ScalarComposite, debug_printf, spirv};

#[gpu_only]
fn nothing() {
    unsafe { core::arch::asm!("OpNop") }
}

#[spirv(fragment)]
fn assembly() {
    nothing();
}

#[spirv(geometry(input_points, output_points, output_vertices = 1))]
fn streams() {
    unsafe { emit_stream_vertex::<1>() }
}

#[spirv(mesh_nv(threads(1)))]
fn old_mesh() {}

#[spirv(compute(threads(1)))]
fn workgroup_clock() {
    read_clock_khr::<2>();
}

#[spirv(compute(threads(1)))]
fn narrow(#[spirv(storage_buffer)] words: &mut [u32]) {
    unsafe { ByteAddressableBuffer::from_mut_slice(words).store(0, 1_u16) }
}

struct Reordered {
    small: f32,
    large: [f32; 4],
}

#[spirv(fragment)]
fn unconfirmed(#[spirv(push_constant)] pair: &[Reordered; 2], out: &mut f32) {
    *out = pair[0].small + pair[1].large[0];
}

#[spirv(fragment)]
fn library_with_features() {
    let _ = spirv_tools::TargetEnv::Vulkan_1_2;
}

#[derive(Clone, Copy, ScalarComposite)]
enum Unnumbered {
    Only,
}

fn main() {
    unsafe {
        debug_printf!("%s", 1);
        debug_printf!("%d and %d", 1);
    }
}
