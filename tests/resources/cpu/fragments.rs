//! Fragment shaders over an image, in quads.

use shader::cpu;
use shader::prelude::*;
use shader::runtime::{format::Rgba32f, shape::D2};

use super::assert_panics;

#[shader(fragment, capabilities(auto))]
fn slopes(#[shader(frag_coord)] pixel: Vec4, #[shader(push_constant)] scale: &f32) -> Vec4 {
    let height = pixel.x * pixel.x * pixel.y * scale;
    let slopes = vec4(
        height.dfdx_fine(),
        height.dfdy_fine(),
        (-pixel.xy() * height).fwidth_fine().y,
        pixel.w,
    );
    if ((pixel.x + pixel.y) as u32).is_multiple_of(5) {
        kill();
    }
    slopes
}

#[test]
fn derivatives_and_kill_agree_with_vulkan_up_to_an_odd_edge() {
    let gpu = gpu!(slopes);
    let mut target = gpu.texture::<D2, Rgba32f>([7, 5]).unwrap();
    fill!(gpu, &mut target, slopes { scale: 0.5 });
    let pixels = cpu::draw(slopes, [7, 5], slopes::Bindings { scale: 0.5 }, |_| ());
    assert_eq!(pixels.iter().flatten().count(), 28);
    let pixels: Vec<_> = pixels.iter().map(|pixel| pixel.unwrap_or_default().to_array()).collect();
    assert_eq!(pixels, target.read().unwrap());
}

#[shader(fragment, capabilities(auto))]
fn several(
    uv: Vec2,
    #[shader(front_facing)] is_front: bool,
    #[shader(flat)] cell: u32,
    color: &mut Vec2,
    #[shader(frag_depth)] depth: &mut f32,
) -> u32 {
    if uv.x < 1.0 && uv.y < 1.0 {
        demote_to_helper_invocation();
    }
    let helpers = f32::from(is_helper_invocation());
    *color = vec2(uv.element_product().dfdx_coarse(), helpers.dfdx_fine());
    *depth = uv.y / 4.0;
    cell + u32::from(is_front)
}

#[test]
fn inputs_and_outputs_are_tuples_and_a_demoted_fragment_serves_its_neighbours() {
    let pixels =
        cpu::draw(several, [2, 2], several::Bindings {}, |pixel| (pixel, pixel.x as u32 * 10));
    let expected = [
        None,
        Some((vec2(0.5, -1.0), 0.125, 11)),
        Some((vec2(0.5, 0.0), 0.375, 1)),
        Some((vec2(0.5, 0.0), 0.375, 11)),
    ];
    assert_eq!(pixels, expected);
}

#[shader(fragment, capabilities(auto))]
fn counted(level: f32, #[shader(storage_buffer)] counts: &[AtomicU32]) -> f32 {
    if level < 0.0 {
        demote_to_helper_invocation();
    }
    counts[level as usize].fetch_add(1, Ordering::Relaxed);
    level.dfdx()
}

#[test]
fn a_helper_invocation_never_writes() {
    let mut counts = [0; 2];
    let mut run = |size, sign: f32| {
        cpu::draw(counted, size, counted::Bindings { counts: &mut counts }, |pixel| pixel.x * sign)
    };
    assert_eq!(run([2, 4], 1.0), [Some(1.0); 8]);
    assert_panics(&["beyond its edge", "`counts`"], || run([1, 2], 1.0));
    assert_panics(&["a demoted fragment", "`counts`"], || run([2, 2], -1.0));
    assert_eq!(counts, [4, 4]);
}

#[shader(fragment)]
fn looked_up(#[shader(frag_coord)] pixel: Vec4, #[shader(storage_buffer)] heights: &[f32]) -> f32 {
    heights[pixel.x as usize].dfdx()
}

#[test]
fn a_panic_names_its_fragment() {
    let run = |width| {
        cpu::draw(looked_up, [width, 1], looked_up::Bindings { heights: &[0.0; 3] }, |_| ())
    };
    assert_panics(&["`looked_up` panicked in the fragment at [3, 0]: index out of bounds"], || {
        run(4)
    });
    assert_panics(&["the helper invocation at [3, 0]"], || run(3));
}
