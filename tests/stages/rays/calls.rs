//! Payloads, callable shaders and records.

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;
use shader::ray_tracing::*;
use shader::runtime::Records;

use super::scene::{self, shoot};

#[derive(Clone, Copy, Default)]
enum End {
    #[default]
    Open,
    Sky {
        brightness: f32,
    },
    Absorbed(u32),
}

/// A payload with no layout that a host could share.
#[derive(Clone, Copy, Default)]
struct Path {
    passed: [Option<u32>; 3],
    length: usize,
    is_tinted: bool,
    end: End,
}

impl Path {
    fn summary(&self) -> [f32; 3] {
        let walls = self.passed.iter().flatten().fold(0, |digits, wall| digits * 10 + wall);
        let end = match self.end {
            End::Open => 0.0,
            End::Sky { brightness } => brightness,
            End::Absorbed(wall) => -(wall as f32),
        };
        [walls as f32, f32::from(self.is_tinted), end]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Wall {
    number: u32,
    tint: Vec3,
}

#[derive(Default)]
struct Pair {
    first: Path,
    second: Path,
}

#[shader(ray_generation)]
fn walk(
    scene: &AccelerationStructure,
    #[shader(shader_record_buffer)] depths: &[f32; 4],
    #[shader(ray_payload)] whole: &mut Path,
    #[shader(ray_payload)] pair: &mut Pair,
    #[shader(storage_buffer)] summaries: &mut [[f32; 3]; 5],
) {
    let mut locals = [Path::default(); 2];
    shoot(scene, RayFlags::NONE, depths[0], whole);
    shoot(scene, RayFlags::NONE, depths[1], &mut pair.second);
    shoot(scene, RayFlags::NONE, depths[2], &mut locals[whole.length % 2]);
    shoot(
        scene,
        RayFlags::NONE,
        depths[3],
        if whole.is_tinted { &mut locals[0] } else { &mut pair.first },
    );
    *summaries = [*whole, pair.second, locals[1], locals[0], pair.first].map(|path| path.summary());
}

#[shader(closest_hit)]
fn pass_on(
    scene: &AccelerationStructure,
    #[shader(shader_record_buffer)] wall: &Wall,
    #[shader(world_ray_origin)] origin: Vec3,
    #[shader(ray_tmax)] distance: f32,
    #[shader(incoming_ray_payload)] path: &mut Path,
) {
    let Some(free) = path.passed.get_mut(path.length) else {
        path.end = End::Absorbed(wall.number);
        return;
    };
    *free = Some(wall.number);
    path.length += 1;
    path.is_tinted |= wall.tint != Vec3::ONE;
    shoot(scene, RayFlags::NONE, origin.z + distance, path);
}

#[shader(miss)]
fn sky(
    #[shader(spec_constant(id = 0))] factor: f32,
    #[shader(shader_record_buffer)] brightness: &f32,
    #[shader(incoming_ray_payload)] path: &mut Path,
) {
    path.end = End::Sky { brightness: brightness * factor };
}

#[test]
fn any_plain_value_in_any_place_is_a_payload_and_each_record_has_its_data() {
    let gpu = gpu!(walk, pass_on, sky);
    let mut pipeline = gpu
        .ray_pipeline((walk::Shader, pass_on::Shader, sky::Specialization { factor: 3.0 }))
        .unwrap();
    let wall = |number, tint| Wall { number, tint };
    let records = Records::new().generation(&[0.0_f32, 1.5, 2.5, 9.0]).miss(0, &0.25_f32);
    let walls = [wall(5, Vec3::ONE), wall(6, Vec3::X), wall(7, Vec3::ONE), wall(8, Vec3::ONE)];
    pipeline
        .set_records(&walls.iter().fold(records, |records, wall| records.hit(0, wall)))
        .unwrap();
    let scene = scene::walls(&gpu, &[(1.0, 3), (2.0, 1), (3.0, 0), (4.0, 2)]);
    let mut summaries = gpu.zeroed_buffer::<[f32; 3]>(5).unwrap();
    let walk = walk::Bindings { scene: &scene, summaries: &mut summaries };
    pipeline
        .trace_rays([1; 3], (walk, pass_on::Bindings { scene: &scene }, sky::Bindings {}))
        .unwrap();
    let expected =
        [[865.0, 1.0, -7.0], [657.0, 1.0, 0.75], [57.0, 0.0, 0.75], [0.0, 0.0, 0.75], [0.0; 3]];
    assert_eq!(summaries.read().unwrap(), expected);
}

#[shader(ray_generation)]
fn call(
    #[shader(launch_id)] id: UVec3,
    #[shader(callable_data)] shared: &mut u32,
    #[shader(storage_buffer)] values: &mut [[u32; 3]],
) {
    let [by_number, by_index, copied] = &mut values[id.x as usize];
    *shared = *by_number;
    // SAFETY: the pipeline has two callable shaders, which take a `u32` and nest two deep.
    unsafe {
        execute_callable::<u32, 1>(shared);
        execute_callable_at(id.x % 2, by_index);
        execute_callable::<u32, 0>(copied);
    }
    *by_number = *shared;
}

#[shader(callable)]
fn add(
    #[shader(shader_record_buffer)] amount: &u32,
    #[shader(incoming_callable_data)] value: &mut u32,
) {
    *value += amount;
}

#[shader(callable)]
fn add_and_scale(
    #[shader(push_constant)] factor: &u32,
    #[shader(incoming_callable_data)] value: &mut u32,
) {
    // SAFETY: that shader takes a `u32`, and calls no other.
    unsafe { execute_callable_at(0, value) };
    *value *= factor;
}

#[test]
fn callable_shaders_are_chosen_by_number_and_call_each_other() {
    let gpu = gpu!(call, add, add_and_scale);
    let mut pipeline =
        gpu.ray_pipeline((call::Shader, (add::Shader, add_and_scale::Shader))).unwrap();
    let mut values = gpu.buffer(&[[1_u32, 2, 3], [4, 5, 6]]).unwrap();
    let mut commands = gpu.commands().unwrap();
    for amount in [10_u32, 0] {
        pipeline.set_records(&Records::new().callable(0, &amount)).unwrap();
        let callables = (add::Bindings {}, add_and_scale::Bindings { factor: 3 });
        commands
            .trace_rays(&pipeline, [2, 1, 1], (call::Bindings { values: &mut values }, callables))
            .unwrap();
    }
    drop(pipeline);
    commands.run().unwrap();
    assert_eq!(values.read().unwrap(), [[99, 12, 3], [126, 135, 6]]);
}
