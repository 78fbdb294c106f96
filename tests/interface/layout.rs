//! The GPU reads and writes exactly the host's bytes.

use bytemuck::{AnyBitPattern, Pod, Zeroable};
use shader::interface::{Entry, Feature};
use shader::prelude::*;

use crate::support::disassemble;

/// Four values in which every word is a different small float.
fn counting<T: AnyBitPattern>() -> [T; 4] {
    let words: Vec<f32> = (1..=size_of::<T>()).map(|word| word as f32).collect();
    let bytes: &[u8] = bytemuck::cast_slice(&words);
    std::array::from_fn(|index| {
        bytemuck::pod_read_unaligned(&bytes[index * size_of::<T>()..][..size_of::<T>()])
    })
}

fn layout_features(entry: &Entry) -> Vec<Feature> {
    let features = [Feature::ScalarBlockLayout, Feature::UniformBufferStandardLayout];
    features.into_iter().filter(|feature| entry.requirements.needs_feature(*feature)).collect()
}

/// Reads a type as a uniform, as push constants and as a slice's second element, and writes it as one.
///
/// `sample` must depend on where the fields are. Its argument is a run-time 1, to index with.
macro_rules! check_layout {
    ($name:ident: $ty:ty, $sample:path) => {
        #[shader(compute(threads(1)), capabilities(auto))]
        fn $name(
            #[shader(num_workgroups)] one: UVec3,
            #[shader(uniform)] uniform: &$ty,
            #[shader(push_constant)] pushed: &$ty,
            #[shader(storage_buffer)] stored: &mut [$ty],
            #[shader(storage_buffer)] samples: &mut [Vec4; 3],
        ) {
            let one = one.x as usize;
            *samples = [$sample(uniform, one), $sample(pushed, one), $sample(&stored[one], one)];
            stored[one + 1] = *uniform;
        }

        impl $name::Shader {
            fn check() {
                let gpu = gpu!($name);
                let [first, second, third, fourth]: [$ty; 4] = counting();
                let (uniform, mut stored) =
                    (gpu.buffer(&[first]).unwrap(), gpu.buffer(&[fourth, third, fourth]).unwrap());
                let mut samples = gpu.zeroed_buffer::<Vec4>(3).unwrap();
                let bindings = $name::Bindings {
                    uniform: &uniform,
                    pushed: second,
                    stored: &mut stored,
                    samples: &mut samples,
                };
                gpu.compute_pipeline($name::Shader).unwrap().dispatch([1, 1, 1], bindings).unwrap();
                assert_eq!(
                    samples.read().unwrap(),
                    [first, second, third].map(|value| $sample(&value, 1))
                );
                assert_eq!(stored.read().unwrap(), [fourth, third, first]);
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Segment {
    from: Vec3,
    to: Vec3,
}

fn sample_segment(segment: &Segment, one: usize) -> Vec4 {
    segment.to.extend(segment.from[one])
}

check_layout!(segments: Segment, sample_segment);

#[test]
fn two_vectors_of_three_need_no_padding_and_no_feature() {
    segments::Shader::check();
    assert_eq!(layout_features(&segments::ENTRY), []);
}

fn sample_vector(vector: &Vec3, one: usize) -> Vec4 {
    vector.extend(vector[one + 1])
}

check_layout!(vectors: Vec3, sample_vector);

fn sample_matrix(matrix: &Mat3, one: usize) -> Vec4 {
    (*matrix * vec3(1.0, 100.0, 10000.0)).extend(matrix.col(one).z)
}

check_layout!(matrices: Mat3, sample_matrix);

#[test]
fn vectors_and_matrices_of_three_are_packed() {
    vectors::Shader::check();
    matrices::Shader::check();
    assert_eq!([layout_features(&vectors::ENTRY), layout_features(&matrices::ENTRY)], [[], []]);
}

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Triangle {
    corners: [Vec3; 3],
    id: u32,
}

fn sample_triangle(triangle: &Triangle, one: usize) -> Vec4 {
    triangle.corners[one + 1].extend(f32::from_bits(triangle.id))
}

check_layout!(triangles: Triangle, sample_triangle);

#[shader(compute(threads(1)))]
fn stored_triangle(
    #[shader(storage_buffer)] triangle: &TypedBuffer<Triangle>,
    #[shader(storage_buffer)] sum: &mut f32,
) {
    *sum = triangle.corners[2].y + triangle.id as f32;
}

#[test]
fn arrays_of_three_vectors_are_twelve_bytes_apart() {
    triangles::Shader::check();
    assert_eq!(layout_features(&stored_triangle::ENTRY), []);
    let gpu = gpu!(stored_triangle);
    let corners = [vec3(1.0, 2.0, 3.0), vec3(4.0, 5.0, 6.0), vec3(7.0, 8.0, 9.0)];
    let (triangle, mut sum) =
        (gpu.buffer(&[Triangle { corners, id: 100 }]).unwrap(), gpu.buffer(&[0f32]).unwrap());
    let bindings = stored_triangle::Bindings { triangle: &triangle, sum: &mut sum };
    gpu.compute_pipeline(stored_triangle::Shader).unwrap().dispatch([1, 1, 1], bindings).unwrap();
    assert_eq!(sum.read().unwrap(), [108.0]);
}

/// Vectors at offsets that std140 and std430 would move, with padding in the middle and at the end.
#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Awkward {
    weight: f32,
    uv: Vec2,
    cell: UVec4,
    aligned: Vec3A,
    inner: Inner,
    weights: [f32; 3],
    rotation: Quat,
    last: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C, align(8))]
struct Inner(f32, Vec2);

fn sample_awkward(value: &Awkward, one: usize) -> Vec4 {
    let low = vec4(value.uv.y, f32::from_bits(value.cell.w), value.aligned.z, value.inner.1.x);
    low + 256.0 * vec4(value.weight, value.weights[one], value.rotation.y, value.last)
}

check_layout!(awkward: Awkward, sample_awkward);

#[test]
fn padding_is_where_the_host_has_it() {
    awkward::Shader::check();
}

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Transforms {
    turns: [Mat2; 2],
    padded: Mat3A,
    flat: Affine2,
}

fn sample_transforms(value: &Transforms, one: usize) -> Vec4 {
    vec4(
        value.turns[one].y_axis.x,
        value.padded.z_axis.y,
        value.flat.translation.y,
        value.flat.matrix2.x_axis.y,
    )
}

check_layout!(transforms: Transforms, sample_transforms);

fn sample_camera(camera: &[Mat4; 2], one: usize) -> Vec4 {
    camera[one] * vec4(1.0, 0.0, 256.0, 2.0)
}

check_layout!(cameras: [Mat4; 2], sample_camera);

#[test]
fn aligned_matrices_keep_glams_layout() {
    transforms::Shader::check();
    cameras::Shader::check();
    assert_eq!(layout_features(&cameras::ENTRY), []);
}

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Widths {
    bytes: [u8; 3],
    short: i16,
    long: u64,
    pair: U16Vec2,
    double: DVec2,
}

fn sample_widths(value: &Widths, one: usize) -> Vec4 {
    let bits = value.double.y.to_bits() >> 44;
    vec4(
        value.bytes[one + 1] as f32,
        value.short as f32 + bits as f32,
        (value.long >> 44) as f32,
        value.pair.y as f32,
    )
}

check_layout!(widths: Widths, sample_widths);

#[test]
fn narrow_and_wide_numbers_keep_their_places() {
    widths::Shader::check();
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
struct Meters(f32);

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    radius: Meters,
}

#[shader(compute(threads(2)))]
fn advance(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] particles: &mut [Particle],
) {
    let particle = &mut particles[2 * index as usize];
    particle.position += particle.velocity;
    particle.velocity.y = particle.radius.0;
}

#[test]
fn a_write_leaves_its_neighbours_alone() {
    assert!(disassemble(advance::SPIRV).is_none_or(|module| module.has("ArrayStride 28")));
    let gpu = gpu!(advance);
    let mut expected: [Particle; 4] = counting();
    let mut particles = gpu.buffer(&expected).unwrap();
    let pipeline = gpu.compute_pipeline(advance::Shader).unwrap();
    pipeline.dispatch([1, 1, 1], advance::Bindings { particles: &mut particles }).unwrap();
    (0..2).for_each(|index| advance(index, &mut expected));
    assert_eq!(particles.read().unwrap(), expected);
}
