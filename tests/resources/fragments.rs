//! Derivatives, discarding and input attachments.

use shader::prelude::*;
use shader::runtime::format::{R32f, R32i, R32ui, Rgba32f};
use shader::runtime::shape::{D2, D2Multisampled};
use shader::runtime::{Device, Targets, Texture};

use crate::common::cover;

fn quad(gpu: &Device) -> Texture<D2, Rgba32f> {
    gpu.texture([2, 2]).unwrap()
}

#[shader(fragment, capabilities(DerivativeControl))]
fn slopes(#[shader(frag_coord)] pixel: Vec4) -> (Vec4, Vec4, Vec4) {
    let (plane, saddle) = (3.0 * pixel.x - 5.0 * pixel.y, -pixel.x * pixel.y);
    let plain =
        vec4(plane.dfdx(), plane.dfdy(), plane.fwidth(), (pixel.xyx() * 2.0).dfdx().element_sum());
    let coarse = vec4(
        plane.dfdx_coarse(),
        plane.dfdy_coarse(),
        plane.fwidth_coarse(),
        pixel.dfdy_coarse().y,
    );
    (
        plain,
        coarse,
        vec4(
            saddle.dfdx_fine(),
            saddle.dfdy_fine(),
            saddle.fwidth_fine(),
            pixel.xy().fwidth_fine().x,
        ),
    )
}

#[test]
fn derivatives_are_differences_within_a_quad() {
    let gpu = gpu!(cover, slopes);
    let [mut plain, mut coarse, mut fine] = [(); 3].map(|()| quad(&gpu));
    fill!(gpu, Targets::default().color(&mut plain).color(&mut coarse).color(&mut fine), slopes {});
    assert_eq!(plain.read().unwrap(), [[3.0, -5.0, 8.0, 4.0]; 4]);
    assert_eq!(coarse.read().unwrap(), [[3.0, -5.0, 8.0, 1.0]; 4]);
    let pixels = [(0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)];
    assert_eq!(fine.read().unwrap(), pixels.map(|(x, y)| [-y, -x, x + y, 1.0]));
}

fn opaque(alpha: f32) -> f32 {
    if alpha < 1.0 { kill() } else { alpha }
}

#[shader(fragment)]
fn cut_out(
    #[shader(frag_coord)] pixel: Vec4,
    #[shader(storage_buffer)] survivors: &AtomicU32,
) -> Vec4 {
    let alpha = opaque(pixel.x);
    survivors.fetch_add(1, Ordering::Relaxed);
    Vec4::splat(alpha)
}

#[test]
fn a_killed_fragment_leaves_no_trace() {
    let gpu = gpu!(cover, cut_out);
    let (mut target, survivors) = (quad(&gpu), gpu.zeroed_buffer::<u32>(1).unwrap());
    fill!(gpu, &mut target, cut_out { survivors: &survivors });
    assert_eq!(target.read().unwrap(), [[0.0; 4], [1.5; 4], [0.0; 4], [1.5; 4]]);
    assert_eq!(survivors.read().unwrap(), [2]);
}

#[shader(fragment, capabilities(DemoteToHelperInvocation, DerivativeControl))]
fn demoted(#[shader(frag_coord)] pixel: Vec4) -> Vec4 {
    if pixel.x < 1.0 {
        demote_to_helper_invocation();
    }
    let is_helper = is_helper_invocation() as u32 as f32;
    vec4(1.0, is_helper.dfdx_fine(), is_helper, (pixel.x * 7.0).dfdx_fine())
}

#[test]
fn a_demoted_fragment_still_helps_its_neighbours() {
    let gpu = gpu!(cover, demoted);
    let mut target = quad(&gpu);
    fill!(gpu, &mut target, demoted {});
    let kept = [1.0, -1.0, 0.0, 7.0];
    assert_eq!(target.read().unwrap(), [[0.0; 4], kept, [0.0; 4], kept]);
}

#[shader(fragment, capabilities(InputAttachment))]
fn resolve_layers(
    #[shader(frag_coord)] pixel: Vec4,
    #[shader(input_attachment_index = 0)] heat: &Image!(subpass, type=f32, sampled=false),
    #[shader(input_attachment_index = 1)] debt: &Image!(subpass, type=i32, components=1),
    #[shader(input_attachment_index = 2)] count: &Image!(subpass, type=u32),
) -> Vec4 {
    let here = pixel.xy().as_ivec2();
    vec4(
        heat.read_subpass(here).x,
        debt.read_subpass(here) as f32,
        count.read_subpass(UVec2::ZERO).x as f32,
        0.0,
    )
}

#[test]
fn input_attachments_give_the_fragments_own_texel() {
    let gpu = gpu!(cover, resolve_layers);
    let heat = &gpu.texture_from::<D2, R32f>([2, 2], &[0.5, 1.0, 1.5, 2.0]).unwrap();
    let debt = &gpu.texture_from::<D2, R32i>([2, 2], &[-1, -2, -3, -4]).unwrap();
    let count = &gpu.texture_from::<D2, R32ui>([2, 2], &[10, 20, 30, 40]).unwrap();
    let mut target = quad(&gpu);
    fill!(gpu, &mut target, resolve_layers { heat, debt, count });
    assert_eq!(target.read().unwrap(), [1.0, 2.0, 3.0, 4.0].map(|n| [n * 0.5, -n, n * 10.0, 0.0]));
}

#[shader(fragment, capabilities(SampleRateShading))]
fn number_samples(#[shader(sample_id)] sample: u32) -> f32 {
    sample as f32 + 1.0
}

#[shader(fragment, capabilities(InputAttachment))]
fn spread_samples(
    #[shader(input_attachment_index = 0)] samples: &Image!(subpass, type=f32, multisampled),
) -> Vec4 {
    Vec4::from([3, 2, 1, 0].map(|sample| samples.read_subpass_sample(sample).x))
}

#[test]
fn a_multisampled_input_attachment_gives_each_sample() {
    let gpu = gpu!(cover, number_samples, spread_samples);
    let mut samples = gpu.texture::<D2Multisampled, R32f>([2, 2]).unwrap();
    fill!(gpu, &mut samples, number_samples {});
    let mut target = quad(&gpu);
    fill!(gpu, &mut target, spread_samples { samples: &samples });
    assert_eq!(target.read().unwrap(), [[4.0, 3.0, 2.0, 1.0]; 4]);
}
