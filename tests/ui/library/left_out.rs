use shader::prelude::*;

#[shader(compute(threads(1)), capabilities(Float64))]
fn double_sine(#[shader(storage_buffer)] angle: &mut f64) {
    *angle = angle.sqrt() + angle.sin();
}

#[shader(compute(threads(1)), capabilities(Float64))]
fn double_rotation(#[shader(storage_buffer)] angle: &mut f64) {
    *angle = DQuat::from_rotation_x(*angle).w;
}

#[shader(compute(threads(1)))]
fn missing_method(#[shader(storage_buffer)] data: &mut [u32]) {
    data[0] = data.rchunks(2).count() as u32;
}

#[shader(compute(threads(1)))]
fn collected(#[shader(storage_buffer)] data: &mut [u32]) {
    let () = data.iter_mut().map(|value| *value += 1).collect();
}

#[shader(compute(threads(1)))]
fn hinted(#[shader(storage_buffer)] data: &mut [u32]) {
    data[0] = data.iter().size_hint().0 as u32;
}

#[shader(compute(threads(1)))]
fn transmuted(#[shader(storage_buffer)] vector: &mut Vec2) {
    *vector = unsafe { core::mem::transmute::<[u64; 4096], [Vec2; 4096]>([0; 4096]) }[0];
}

#[shader(compute(threads(1)))]
fn vector_as_array(#[shader(storage_buffer)] vector: &mut Vec4) {
    vector.as_mut()[0] = 1.0;
}

#[shader(compute(threads(1)))]
fn matrix_as_array(#[shader(storage_buffer)] matrix: &mut Mat4) {
    let numbers: &mut [f32; 16] = matrix.as_mut();
    numbers[0] = 1.0;
}

#[shader(compute(threads(1)))]
fn affine_column(#[shader(storage_buffer)] affine: &mut Affine3A) {
    affine.w_axis = affine.x_axis;
}

fn main() {}
