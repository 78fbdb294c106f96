//! Vertex input from the host's structs.

use shader::ash::vk;
use shader::prelude::*;
use shader::runtime::raw::VertexInputState;
use shader::runtime::vertex::PerInstance;
use shader::runtime::{DrawState, Geometry, Topology, format::Rgba32f, shape::D2, vertex_fields};

use crate::{refused, support};

#[derive(Clone, Copy)]
#[repr(C)]
struct Packed {
    unsigned: [u8; 4],
    signed: [i16; 2],
    halves: [u16; 2],
    tens: u32,
    pixel: u16,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Row {
    unread: f32,
    row: i32,
    turn: Mat2,
}

vertex_fields!(Packed {
    unsigned: Normalized,
    signed: Normalized,
    halves: Half,
    tens: Packed10,
    pixel
});
vertex_fields!(Row { unread, row, turn });

struct Fractions {
    signed: Vec2,
    unsigned: Vec4,
}

/// Puts a point on one pixel of a target of 2 × 2.
#[shader(vertex)]
fn unpack(
    turn: Mat2,
    pixel: u32,
    fractions: Fractions,
    tens: Vec4,
    halves: Vec2,
    row: i32,
    #[shader(position)] clip: &mut Vec4,
    #[shader(point_size)] size: &mut f32,
    value: &mut Vec4,
) {
    *clip = vec4(pixel as f32 - 0.5, row as f32 * 0.5, 0.0, 1.0);
    *size = 1.0;
    *value = vec4(fractions.unsigned.y, fractions.signed.y, tens.z + tens.w, (turn * halves).x);
}

#[shader(fragment)]
fn show(value: Vec4, out: &mut Vec4) {
    *out = value;
}

const POINTS: [Packed; 2] = [
    Packed {
        unsigned: [0, 51, 0, 0],
        signed: [0, -32767],
        halves: [0x3c00, 0x4000],
        tens: 1023 << 20,
        pixel: 0,
    },
    Packed {
        unsigned: [0, 255, 0, 0],
        signed: [0, 32767],
        halves: [0xb800, 0],
        tens: 1 << 30,
        pixel: 1,
    },
];

const ROWS: [Row; 2] = [
    Row { unread: 0.0, row: -1, turn: Mat2::IDENTITY },
    Row { unread: 0.0, row: 1, turn: Mat2::from_cols(vec2(10.0, 0.0), vec2(100.0, 0.0)) },
];

#[test]
fn inputs_find_their_fields_by_name() {
    let state = VertexInputState::new::<unpack::Shader, (Packed, PerInstance<Row>)>();
    let bindings: Vec<_> =
        state.bindings().iter().map(|binding| (binding.stride, binding.input_rate)).collect();
    assert_eq!(
        bindings,
        [
            (20, vk::VertexInputRate::VERTEX),
            (size_of::<Row>() as u32, vk::VertexInputRate::INSTANCE)
        ]
    );
    let turn = std::mem::offset_of!(Row, turn) as u32;
    let expected = [
        (0, 1, turn, vk::Format::R32G32_SFLOAT),
        (1, 1, turn + 8, vk::Format::R32G32_SFLOAT),
        (2, 0, 16, vk::Format::R16_UINT),
        (3, 0, 4, vk::Format::R16G16_SNORM),
        (4, 0, 0, vk::Format::R8G8B8A8_UNORM),
        (5, 0, 12, vk::Format::A2B10G10R10_UNORM_PACK32),
        (6, 0, 8, vk::Format::R16G16_SFLOAT),
        (7, 1, 4, vk::Format::R32_SINT),
    ];
    let found = state
        .attributes()
        .iter()
        .map(|found| (found.location, found.binding, found.offset, found.format));
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn packed_formats_instances_and_indices() {
    let gpu = gpu!(unpack, show);
    let points = DrawState::default().topology(Topology::Points);
    let pipeline = gpu.graphics_pipeline_with((unpack::Shader, show::Shader), points).unwrap();
    let (points, rows) = (gpu.buffer(&POINTS).unwrap(), gpu.buffer(&ROWS).unwrap());
    let all = || Geometry::new((&points, PerInstance(&rows)));
    let draw = |geometry| {
        let mut target = gpu.texture::<D2, Rgba32f>([2, 2])?;
        pipeline.draw(&mut target, &geometry, (unpack::Bindings {}, show::Bindings {}))?;
        target.read()
    };
    let third = 1.0 / 3.0;
    let full = [
        [0.2, -1.0, 1.0, 1.0],
        [1.0, 1.0, third, -0.5],
        [0.2, -1.0, 1.0, 210.0],
        [1.0, 1.0, third, -5.0],
    ];
    let (none, second) = ([0.0; 4], gpu.index_buffer(&[1u8]).unwrap());
    support::assert_all_close(&draw(all()).unwrap(), &full, 1e-6);
    support::assert_all_close(
        &draw(all().vertices(1)).unwrap(),
        &[full[0], none, full[2], none],
        1e-6,
    );
    support::assert_all_close(
        &draw(all().indices(&second).instances(1)).unwrap(),
        &[none, full[1], none, none],
        1e-6,
    );

    refused(draw(all().vertices(3)), "3 vertices are to be drawn, and the buffers hold 2");
    refused(draw(all().instances(3)), "3 instances are to be drawn, and the buffers hold 2");
    refused(
        draw(all().indices(&gpu.index_buffer(&[0, 70_000u32]).unwrap())),
        "the index 70000 is past the 2 vertices",
    );
}
