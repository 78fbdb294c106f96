//! Storage images without a format, as arguments, and shared within a workgroup.

use shader::image::format::{Format, R32f, Rgba32f};
use shader::image::usage::{Readable, Writable};
use shader::image::{self, shape::D2};
use shader::prelude::*;
use shader::runtime::format::{R32ui, Rgba8ui};

#[shader(compute(threads(2, 2)), capabilities(StorageImageWriteWithoutFormat))]
fn paint(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(descriptor_set = 0, binding = 0)] target: &Image!(2D, type=f32, sampled=false),
) {
    target.write(UVec2::new(id.x, id.y), Vec4::splat((id.x + 2 * id.y) as f32));
}

#[test]
fn an_image_that_is_only_written_does_not_ask_to_be_read() {
    let gpu = gpu!(paint);
    let mut target = gpu.texture::<D2, Rgba32f>([2, 2]).unwrap();
    dispatch!(gpu, paint { target: &mut target });
    assert_eq!(target.read().unwrap(), [[0.0; 4], [1.0; 4], [2.0; 4], [3.0; 4]]);
    let text = disassembly!(paint);
    assert!(text.has("StorageImageWriteWithoutFormat") && text.has("NonReadable"), "{text}");
    assert!(!text.has("StorageImageReadWithoutFormat"), "{text}");
}

#[shader(compute(threads(2)), capabilities(StorageImageReadWithoutFormat))]
fn inspect(
    #[shader(local_invocation_id)] id: UVec3,
    source: &Image!(2D, type=u32, read_only),
    #[shader(storage_buffer)] texels: &mut [UVec4],
) {
    texels[id.x as usize] = source.read(id.xy());
}

#[test]
fn one_shader_reads_images_of_different_formats() {
    let gpu = gpu!(inspect);
    let mut texels = gpu.zeroed_buffer::<UVec4>(2).unwrap();
    let source = &gpu.texture_from::<D2, Rgba8ui>([2, 1], &[[1, 2, 3, 4], [5, 6, 7, 8]]).unwrap();
    dispatch!(gpu, inspect { source, texels: &mut texels });
    assert_eq!(texels.read().unwrap(), [uvec4(1, 2, 3, 4), uvec4(5, 6, 7, 8)]);
    let source = &gpu.texture_from::<D2, R32ui>([2, 1], &[70_000, 9]).unwrap();
    dispatch!(gpu, inspect { source, texels: &mut texels });
    assert_eq!(texels.read().unwrap(), [uvec4(70_000, 0, 0, 1), uvec4(9, 0, 0, 1)]);
    let text = disassembly!(inspect);
    assert!(text.has("NonWritable") && !text.has("StorageImageWriteWithoutFormat"), "{text}");
}

#[shader(compute(threads(1)), capabilities(ImageQuery))]
fn corner(
    #[shader(descriptor_set = 0, binding = 0)] source: &Image!(2D, format = r32f, sampled = false),
    #[shader(storage_buffer, descriptor_set = 0, binding = 1)] out: &mut TypedBuffer<[f32]>,
) {
    let size: UVec2 = source.query_size();
    out[0] = source.read(UVec2::new(size.x - 1, size.y - 1)) + (size.x * size.y) as f32;
}

#[test]
fn the_size_of_a_storage_image_is_asked_for_without_a_level() {
    let gpu = gpu!(corner);
    let mut texels = [0.0; 15];
    texels[14] = 0.5;
    let mut source = gpu.texture_from::<D2, R32f>([5, 3], &texels).unwrap();
    let mut out = gpu.zeroed_buffer::<f32>(1).unwrap();
    dispatch!(gpu, corner { source: &mut source, out: &mut out });
    assert_eq!(out.read().unwrap(), [15.5]);
    let text = disassembly!(corner);
    assert!(text.has("OpImageQuerySize") && !text.has("OpImageQuerySizeLod"), "{text}");
    assert!(text.has("OpImageRead %v4float"), "{text}");
}

type Heights = Image!(2D, format = r32f, sampled = false);

fn copy_texel<F: Format>(
    from: &image::Image<D2, F, impl Readable>,
    to: image::Image<D2, F, impl Writable>,
    at: IVec2,
) {
    to.write(at, from.read(at));
}

struct Cursor<'a> {
    image: &'a Heights,
    at: IVec2,
}

trait Raise {
    fn raise(&self, at: IVec2, by: f32);
}

impl Raise for Heights {
    fn raise(&self, at: IVec2, by: f32) {
        self.write(at, self.read(at) + by);
    }
}

#[shader(compute(threads(2)))]
fn through_helpers(
    #[shader(local_invocation_id)] id: UVec3,
    source: &Image!(2D, format = r32f, read_only),
    left: &Heights,
    right: &Heights,
) {
    let at = id.xy().as_ivec2();
    copy_texel(source, *left, at);
    copy_texel(left, *right, at);
    let cursor = Cursor { image: right, at };
    cursor.image.raise(cursor.at, 10.0);
    let chosen = if id.x == 0 { left } else { right };
    chosen.raise(at, 100.0);
}

#[test]
fn images_are_passed_to_helpers() {
    let gpu = gpu!(through_helpers);
    let source = &gpu.texture_from::<D2, R32f>([2, 1], &[1.0, 2.0]).unwrap();
    let [mut left, mut right] = [(); 2].map(|()| gpu.texture::<D2, R32f>([2, 1]).unwrap());
    dispatch!(gpu, through_helpers { source, left: &mut left, right: &mut right });
    assert_eq!(left.read().unwrap(), [101.0, 2.0]);
    assert_eq!(right.read().unwrap(), [11.0, 112.0]);
}

#[shader(compute(threads(128)))]
fn mirror(#[shader(local_invocation_index)] index: u32, image: &Heights) {
    image.write(uvec2(index, 0), index as f32);
    device_memory_barrier_with_group_sync();
    image.write(uvec2(index, 1), image.read(uvec2(127 - index, 0)));
}

#[test]
fn a_barrier_shares_an_image_within_a_workgroup() {
    let gpu = gpu!(mirror);
    let mut image = gpu.texture::<D2, R32f>([128, 2]).unwrap();
    dispatch!(gpu, mirror { image: &mut image });
    let expected: Vec<_> = (0..128).chain((0..128).rev()).map(|n| n as f32).collect();
    assert_eq!(image.read().unwrap(), expected);
    assert!(disassembly!(mirror).has("Coherent"));
}
