//! Draws instanced, textured cubes against a sky, with depth, mipmaps, and one camera set in two pipelines.

mod common;

use shader::glam::camera::rh::{proj::vulkan::perspective, view::look_at_mat4};
use shader::prelude::*;
use shader::runtime::format::{Depth32f, Rgba8};
use shader::runtime::{
    Address, Cull, Device, DrawState, Geometry, SamplerOptions, Targets, TextureOptions,
    descriptor_set, set::Uniform, shape::D2, vertex::PerInstance, vertex_fields,
};

#[derive(Clone, Copy)]
#[repr(C)]
struct Camera {
    to_clip: Mat4,
    from_clip: Mat4,
}

descriptor_set! {
    struct View: 0 {
        0 => camera: Uniform<Camera>,
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    position: Vec3,
    normal: [i8; 4],
    uv: Vec2,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Cube {
    model: Mat4,
    tint: [u8; 4],
}

vertex_fields!(Corner { position, normal: Normalized, uv });
vertex_fields!(Cube { model, tint: Normalized });

struct Surface {
    /// Lit, and not yet textured.
    color: Vec3,
    uv: Vec2,
}

#[shader(vertex)]
fn cube_vs(
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    model: Mat4,
    tint: Vec3,
    #[shader(uniform)] camera: &Camera,
    #[shader(position)] clip: &mut Vec4,
) -> Surface {
    *clip = camera.to_clip * (model * position.extend(1.0));
    let facing = model.transform_vector3(normal).dot(vec3(-0.48, 0.8, 0.36));
    Surface { color: tint * (0.7 + 0.3 * facing), uv }
}

#[shader(fragment)]
fn cube_fs(surface: Surface, #[shader(descriptor_set = 1)] paint: &SampledImage<Image2d>) -> Vec4 {
    (surface.color * paint.sample(surface.uv).xyz()).extend(1.0)
}

/// One triangle that covers the picture.
#[shader(vertex)]
fn sky_vs(#[shader(vertex_index)] vertex: u32, #[shader(position)] clip: &mut Vec4) -> Vec2 {
    let point = uvec2(vertex % 2, vertex / 2).as_vec2() * 4.0 - 1.0;
    *clip = point.extend(0.0).extend(1.0);
    point
}

#[shader(fragment)]
fn sky_fs(point: Vec2, #[shader(uniform)] camera: &Camera) -> Vec4 {
    let [near, far] = camera.ray_through(point);
    let height = (far - near).normalize().y;
    vec3(0.08, 0.09, 0.14).lerp(vec3(0.55, 0.68, 0.85), (height + 0.9).clamp(0.0, 1.0)).extend(1.0)
}

impl Camera {
    /// The nearest and the farthest point that is seen at a point of the picture.
    fn ray_through(&self, point: Vec2) -> [Vec3; 2] {
        [
            self.from_clip.project_point3(point.extend(0.0)),
            self.from_clip.project_point3(point.extend(1.0)),
        ]
    }
}

const SIZE: UVec2 = uvec2(640, 400);

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let to_clip = perspective(0.7, 1.6, 1.0, 100.0)
        * look_at_mat4(vec3(2.0, 8.0, 13.0), vec3(0.0, 0.0, -4.0), Vec3::Y);
    let (camera, cubes) =
        (Camera { to_clip, from_clip: to_clip.inverse() }, Vec::from_iter((0..30).map(cube)));

    let device = Device::new()?;
    let mut view: View = device.descriptor_set()?;
    view.camera.write(device.buffer(&[camera])?)?;
    let (corners, instances) =
        (device.buffer(&Vec::from_iter((0..24).map(corner)))?, device.buffer(&cubes)?);
    let indices: Vec<u16> =
        (0..6).flat_map(|face| [0, 1, 2, 2, 1, 3].map(|corner| face * 4 + corner)).collect();
    let mesh =
        Geometry::new((&corners, PerInstance(&instances))).indices(&device.index_buffer(&indices)?);
    let mut paint =
        device.texture_with::<D2, Rgba8>([256, 256], TextureOptions::default().mipmapped())?;
    let checker = |index: u32| {
        if (index / 32 + index / 256 / 32).is_multiple_of(2) { [255; 4] } else { [155; 4] }
    };
    paint.write(&Vec::from_iter((0..256 * 256).map(checker)))?;
    let sampler = device.sampler(SamplerOptions::LINEAR.address(Address::Repeat))?;
    let mut picture = device.texture::<D2, Rgba8>(SIZE.into())?;
    let mut depth = device.texture::<D2, Depth32f>(SIZE.into())?;
    let sky = device.graphics_pipeline(sky_vs::Shader, sky_fs::Shader)?;
    let solid = device.graphics_pipeline_with(
        (cube_vs::Shader, cube_fs::Shader),
        DrawState::default().cull(Cull::Back),
    )?;

    let mut commands = device.commands()?;
    commands.generate_mipmaps(&mut paint)?;
    let bindings = (sky_vs::Bindings {}, sky_fs::Bindings { camera: &view.camera });
    commands.draw(&sky, &mut picture, &Geometry::generated(3), bindings)?;
    let bindings = (
        cube_vs::Bindings { camera: &view.camera },
        cube_fs::Bindings { paint: (&paint, &sampler) },
    );
    commands.draw(&solid, Targets::from(&mut picture).depth(&mut depth), &mesh, bindings)?;
    commands.run()?;

    let pixels = picture.read()?;
    arguments.save(SIZE.into(), &pixels)?;
    assert!(
        paint.level(8)?.read()?[0][0].abs_diff(205) <= 2,
        "the last mip level is not the average"
    );
    println!(
        "{}: {} pixels show what a ray cast on the CPU meets",
        device.name(),
        check(&pixels, &camera, &cubes)
    );
    Ok(())
}

/// One of the four corners of each of six faces, which go counter-clockwise when seen from outside.
fn corner(index: u32) -> Corner {
    let (axis, sign) = ((index / 8) as usize, if index % 8 < 4 { 1.0 } else { -1.0 });
    let (normal, right) = (Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3]);
    let uv = uvec2(index % 2, index / 2 % 2).as_vec2();
    let position = normal + right * (uv.x * 2.0 - 1.0) + normal.cross(right) * (uv.y * 2.0 - 1.0);
    Corner { position, normal: (normal * 127.0).extend(0.0).as_i8vec4().into(), uv }
}

/// The cubes go from near to far, so that without the depth test the far ones would cover the near.
fn cube(index: u32) -> Cube {
    let place = vec3((index % 5) as f32 * 4.4 - 8.8, 0.0, 1.0 - (index / 5) as f32 * 5.0);
    let turn = Quat::from_euler(EulerRot::YXZ, index as f32 * 0.7, index as f32 * 0.4, 0.0);
    let tints =
        [[250, 110, 80, 255], [250, 200, 80, 255], [90, 210, 160, 255], [110, 160, 250, 255]];
    Cube {
        model: Mat4::from_rotation_translation(turn, place),
        tint: tints[index as usize % tints.len()],
    }
}

/// Light and paint are gray, so that a pixel has the hue of the nearest cube, or else it is sky.
fn check(pixels: &[[u8; 4]], camera: &Camera, cubes: &[Cube]) -> usize {
    let to_cubes: Vec<_> = cubes
        .iter()
        .map(|cube| (cube.model.inverse(), U8Vec4::from(cube.tint).as_vec4()))
        .collect();
    let is_right = |index: &u32| {
        let point =
            (uvec2(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5) / SIZE.as_vec2() * 2.0 - 1.0;
        let hits = to_cubes.iter().filter_map(|(to_cube, tint)| {
            let [near, far] = camera.ray_through(point).map(|end| to_cube.transform_point3(end));
            let [low, high] = [-1.0, 1.0].map(|side| (side - near) / (far - near));
            let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
            (enters < leaves).then_some((enters, tint))
        });
        let found = U8Vec4::from(pixels[*index as usize]).as_vec4();
        match hits.min_by(|left, right| left.0.total_cmp(&right.0)) {
            Some((_, tint)) => found.xyz().normalize().abs_diff_eq(tint.xyz().normalize(), 0.02),
            None => found.abs_diff_eq(sky_fs(point, camera) * 255.0, 1.0),
        }
    };
    let samples = (0..SIZE.element_product()).step_by(101);
    let (total, right) = (samples.len(), samples.filter(is_right).count());
    // A pixel's center may lie on an edge.
    assert!(total - right <= 3, "only {right} of {total} pixels are right");
    right
}
