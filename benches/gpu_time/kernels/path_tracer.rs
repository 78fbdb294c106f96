//! The shader of the `path_tracer` example.

use path_tracer_math::bvh::{Bvh, Node};
use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::output::{Agreement, Output};
use crate::side::Variants;
use crate::trace::{Ball, Frame, pixel, render};

#[shader(compute(threads(8, 8)), fast_math, unchecked)]
fn fast(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] frame: &Frame,
    #[shader(storage_buffer)] nodes: &[Node],
    #[shader(storage_buffer)] balls: &[Ball],
    #[shader(storage_buffer)] pixels: &mut [u32],
) {
    render(id, frame, nodes, balls, pixels);
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let size = bench.choose(uvec2(1920, 1080), uvec2(64, 40));
    let frame = Frame { size, samples: 8 };
    let (device, (nodes, balls)) = (&bench.device, crate::balls::build());
    let pixels = device.zeroed_buffer(size.element_product() as usize)?;
    let buffers =
        [(&device.buffer(&nodes)?).into(), (&device.buffer(&balls)?).into(), (&pixels).into()];
    let variants = Variants { name: "path_tracer", default: render::ENTRY, fast: fast::ENTRY };
    let dispatch = Dispatch::new(variants, (size / 8).extend(1).into(), buffers);
    Ok(Contest {
        size: format!("{} × {}, {} paths a pixel", size.x, size.y, frame.samples),
        work: dispatch.push_constants(&frame).into(),
        output: Output::Zeroed(pixels),
        expected: Box::new(move |index| {
            pixel(super::position(index, size), &frame, &Bvh { nodes: &nodes, items: &balls })
        }),
        agreement: Agreement::Pixels,
    })
}
