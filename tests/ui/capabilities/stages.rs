use shader::prelude::*;

fn albedo(texture: &Image2d, sampler: &Sampler, uv: Vec2) -> Vec4 {
    texture.sample(*sampler, uv)
}

#[shader(vertex)]
fn implicit_level(
    uv: Vec2,
    texture: &Image2d,
    sampler: &Sampler,
    #[shader(position)] position: &mut Vec4,
) {
    *position = albedo(texture, sampler, uv);
}

#[shader(compute(threads(1)))]
fn fragment_only(#[shader(storage_buffer)] x: &mut f32) {
    *x = x.dfdx_fine();
    if *x < 0.0 {
        kill();
    }
}

#[shader(fragment)]
fn barrier_in_a_fragment() {
    workgroup_memory_barrier_with_group_sync();
}

fn wait() {
    workgroup_memory_barrier_with_group_sync();
}

#[shader(compute(threads(64)))]
fn early_return(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(storage_buffer)] data: &mut [u32],
) {
    if id.x as usize >= data.len() {
        return;
    }
    wait();
    data[id.x as usize] = 1;
}

#[shader(fragment)]
fn moving_offset(uv: Vec2, texture: &Image2d, sampler: &Sampler) -> Vec4 {
    texture.sample_with(*sampler, uv, sample_with::offset(uv.as_ivec2()))
}

#[shader(compute(threads(1)), capabilities(Float64))]
fn double_sine(#[shader(storage_buffer)] angle: &mut f64) {
    *angle = angle.sqrt() + angle.sin();
}

#[shader(vertex, capabilities(auto))]
fn fragment_queries(uv: Vec2, texture: &Image2d, sampler: &Sampler, #[shader(position)] position: &mut Vec4) {
    position.x = texture.query_lod(*sampler, uv).x + f32::from(is_helper_invocation());
}

#[shader(fragment)]
fn workgroup_scope() {
    workgroup_memory_barrier();
}

fn main() {}
