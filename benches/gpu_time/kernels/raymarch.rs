//! The shader of the `raymarch` example.

use shader::prelude::*;

use crate::Result;
use crate::camera::Camera;
use crate::contest::{Bench, Contest, Dispatch};
use crate::frame::{Frame, render};
use crate::light::Sun;
use crate::output::{Agreement, Output};
use crate::side::Variants;

#[shader(compute(threads(8, 8)), fast_math, unchecked)]
fn fast(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] frame: &Frame,
    #[shader(storage_buffer)] pixels: &mut [u32],
) {
    render(id, frame, pixels);
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let size = bench.choose(uvec2(3840, 2160), uvec2(64, 40));
    let camera =
        Camera { eye: vec3(1.2, 2.1, 6.4), target: vec3(0.0, 0.8, 0.0), focal_length: 2.9 };
    let sun = Sun { direction: vec3(-0.7, 0.55, 0.3).normalize(), color: vec3(2.6, 2.1, 1.5) };
    let frame = Frame { size, rays: 2, camera, sun };
    // SAFETY: a `Frame` is `repr(C)` and consists of 32-bit numbers, without padding.
    let push_constants: [u32; 16] = unsafe { std::mem::transmute(frame) };
    let pixels = bench.device.zeroed_buffer(size.element_product() as usize)?;
    let variants = Variants { name: "raymarch", default: render::ENTRY, fast: fast::ENTRY };
    let dispatch = Dispatch::new(variants, (size / 8).extend(1).into(), [(&pixels).into()]);
    Ok(Contest {
        size: format!("{} × {}, 4 rays a pixel", size.x, size.y),
        work: dispatch.push_constants(&push_constants).into(),
        output: Output::Zeroed(pixels),
        expected: Box::new(move |index| frame.pixel(super::position(index, size))),
        agreement: Agreement::Pixels,
    })
}
