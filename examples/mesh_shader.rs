//! Draws discs without a vertex buffer. A task shader picks those that show, and a mesh shader builds each one.

mod common;

use std::f32::consts::TAU;

use shader::prelude::*;
use shader::runtime::{Device, DrawState, format::Rgba8, shape::D2};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Disc {
    color: Vec4,
    center: Vec2,
    radius: f32,
    /// The number of its sides, up to [`SIDES`].
    sides: u32,
}

impl Disc {
    fn is_on_screen(&self) -> bool {
        self.center.abs().max_element() - self.radius < 1.0
    }

    fn corner(&self, number: u32) -> Vec2 {
        self.center + self.radius * Vec2::from_angle(number as f32 / self.sides as f32 * TAU)
    }

    /// Every second slice is darker.
    fn slice_color(&self, slice: u32) -> Vec4 {
        (self.color.xyz() * if slice.is_multiple_of(2) { 1.0 } else { 0.75 }).extend(1.0)
    }
}

/// The discs that one task workgroup looks at.
const BATCH: usize = 32;
const SIDES: usize = 32;

#[shader(task_ext(threads(BATCH)))]
fn pick(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(local_invocation_index)] lane: u32,
    #[shader(storage_buffer)] discs: &[Disc],
    #[shader(workgroup)] count: &AtomicU32,
    #[shader(task_payload_workgroup_ext)] picked: &mut [u32; BATCH],
) {
    if lane == 0 {
        count.store(0, Ordering::Relaxed);
    }
    workgroup_memory_barrier_with_group_sync();
    if discs.get(id.x as usize).is_some_and(Disc::is_on_screen) {
        picked[count.fetch_add(1, Ordering::Relaxed) as usize] = id.x;
    }
    workgroup_memory_barrier_with_group_sync();
    emit_mesh_tasks_ext(count.load(Ordering::Relaxed), 1, 1)
}

#[shader(mesh_ext(threads(SIDES), output_vertices = SIDES + 1, output_primitives_ext = SIDES, output_triangles_ext))]
fn build(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(local_invocation_index)] slice: u32,
    #[shader(storage_buffer)] discs: &[Disc],
    #[shader(task_payload_workgroup_ext)] picked: &[u32; BATCH],
    #[shader(position)] positions: &mut [Vec4; SIDES + 1],
    #[shader(primitive_triangle_indices_ext)] triangles: &mut [UVec3; SIDES],
    #[shader(per_primitive_ext)] colors: &mut [Vec4; SIDES],
) {
    let disc = discs[picked[group.x as usize] as usize];
    set_mesh_outputs_ext(disc.sides + 1, disc.sides);
    if slice == 0 {
        positions[disc.sides as usize] = disc.center.extend(0.0).extend(1.0);
    }
    if slice < disc.sides {
        positions[slice as usize] = disc.corner(slice).extend(0.0).extend(1.0);
        triangles[slice as usize] = uvec3(disc.sides, slice, (slice + 1) % disc.sides);
        colors[slice as usize] = disc.slice_color(slice);
    }
}

#[shader(fragment, capabilities(MeshShadingEXT))]
fn paint(#[shader(per_primitive_ext)] color: Vec4) -> Vec4 {
    color
}

const SIZE: u32 = 384;

/// The seeds of a sunflower, whose rim lies outside the picture.
fn disc(number: u32) -> Disc {
    let (angle, distance) = (number as f32 * 2.399_963, 0.1 * (number as f32 + 0.5).sqrt());
    let color = (vec3(0.0, 2.0, 4.0) + 4.0 * distance).map(f32::cos) * 0.4 + 0.6;
    let center = distance * Vec2::from_angle(angle);
    Disc {
        color: color.extend(1.0),
        center,
        radius: 0.075,
        sides: (4 + number / 16 * 2).min(SIDES as u32),
    }
}

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let device = Device::new()?;
    let all: Vec<_> = (0..500).map(disc).collect();
    let discs = device.buffer(&all)?;
    let mut picture = device.texture::<D2, Rgba8>([SIZE, SIZE])?;
    let stages = (pick::Shader, build::Shader, paint::Shader);
    device.graphics_pipeline_with(stages, DrawState::default())?.draw_meshes(
        &mut picture,
        [all.len().div_ceil(BATCH) as u32, 1, 1],
        (pick::Bindings { discs: &discs }, build::Bindings { discs: &discs }, paint::Bindings {}),
    )?;

    let pixels = picture.read()?;
    arguments.save([SIZE, SIZE], &pixels)?;
    println!("{}: {} slices are as worked out on the CPU", device.name(), check(&all, &pixels));
    Ok(())
}

/// Looks at a pixel well inside each slice that is in the picture.
fn check(discs: &[Disc], pixels: &[[u8; 4]]) -> usize {
    let slices = discs.iter().flat_map(|disc| (0..disc.sides).map(move |slice| (disc, slice)));
    let mut checked = 0;
    for (disc, slice) in slices {
        let inside = 0.2 * disc.center + 0.4 * (disc.corner(slice) + disc.corner(slice + 1));
        if inside.abs().max_element() < 1.0 {
            let pixel = ((inside + 1.0) * 0.5 * SIZE as f32).as_uvec2();
            let found = U8Vec4::from(pixels[(pixel.y * SIZE + pixel.x) as usize]).as_vec4();
            assert!(found.abs_diff_eq(disc.slice_color(slice) * 255.0, 1.0), "{pixel} is {found}");
            checked += 1;
        }
    }
    checked
}
