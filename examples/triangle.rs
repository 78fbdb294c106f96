//! Draws a triangle with a color at each corner, and checks every pixel that is not on an edge.

mod common;

use shader::prelude::*;
use shader::runtime::{Device, Geometry, format::Rgba8, shape::D2, vertex_fields};

#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    position: Vec2,
    color: Vec3,
}

// Each field feeds the vertex shader's input of the same name.
vertex_fields!(Corner { position, color });

#[shader(vertex)]
fn place(position: Vec2, color: Vec3, #[shader(position)] clip: &mut Vec4, tint: &mut Vec3) {
    *clip = vec4(position.x, position.y, 0.0, 1.0);
    *tint = color;
}

#[shader(fragment)]
fn paint(tint: Vec3, color: &mut Vec4) {
    *color = tint.extend(1.0);
}

const SIZE: u32 = 256;
const CORNERS: [Corner; 3] = [
    Corner { position: vec2(0.0, -0.75), color: Vec3::X },
    Corner { position: vec2(-0.875, 0.75), color: Vec3::Y },
    Corner { position: vec2(0.875, 0.75), color: Vec3::Z },
];

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let device = Device::new()?;
    let corners = device.buffer(&CORNERS)?;
    let mut picture = device.texture::<D2, Rgba8>([SIZE, SIZE])?;
    let pipeline = device.graphics_pipeline(place::Shader, paint::Shader)?;
    pipeline.draw(
        &mut picture,
        &Geometry::new(&corners),
        (place::Bindings {}, paint::Bindings {}),
    )?;

    let pixels = picture.read()?;
    arguments.save([SIZE, SIZE], &pixels)?;
    println!("{}: {} pixels are as worked out on the CPU", device.name(), check(&pixels));
    Ok(())
}

/// With a pure color at each corner, a pixel's color is its barycentric coordinates.
fn check(pixels: &[[u8; 4]]) -> usize {
    let corners = CORNERS.map(|corner| corner.position.extend(1.0));
    let to_weights = Mat3::from_cols(corners[0], corners[1], corners[2]).inverse();
    let mut checked = 0;
    for (index, &pixel) in (0..).zip(pixels) {
        let center = (uvec2(index % SIZE, index / SIZE).as_vec2() + 0.5) / SIZE as f32 * 2.0 - 1.0;
        let weights = to_weights * center.extend(1.0);
        if weights.min_element().abs() > 0.01 {
            let expected =
                if weights.min_element() > 0.0 { weights.extend(1.0) } else { Vec4::ZERO };
            let found = U8Vec4::from(pixel).as_vec4();
            assert!(found.abs_diff_eq(expected * 255.0, 1.0), "the pixel at {center} is {found}");
            checked += 1;
        }
    }
    checked
}
