//! Descriptor sets that are declared once and shared.

use shader::prelude::*;
use shader::runtime::format::{R32f, Rgba32f};
use shader::runtime::set::{Dynamic, Storage, StorageMut, Uniform};
use shader::runtime::{Error, Geometry, SamplerOptions, descriptor_set, shape::D2};

use crate::{cover, refused};

#[derive(Clone, Copy)]
#[repr(C, align(256))]
pub struct Object {
    pub weight: u32,
}

descriptor_set! {
    /// The bindings are out of order, and have gaps.
    pub struct Scene: 1 {
        7 => object: Dynamic<Uniform<Object>>,
        0 => scale: Uniform<u32>,
        2 => tables: RuntimeArray<Storage<[u32]>>,
        3 => log: StorageMut<[u32]>,
        4 => unused: Dynamic<Storage<u32>>,
        5 => picture: SampledImage<Image2d>,
    }
}

#[shader(compute(threads(1)), capabilities(auto))]
pub fn look_up(
    #[shader(push_constant)] slot: &u32,
    #[shader(uniform, descriptor_set = 1, binding = 0)] scale: &u32,
    #[shader(storage_buffer, descriptor_set = 1, binding = 2)] tables: &RuntimeArray<
        TypedBuffer<[u32]>,
    >,
    #[shader(uniform, descriptor_set = 1, binding = 7)] object: &TypedBuffer<Object>,
    #[shader(storage_buffer, descriptor_set = 0)] out: &mut u32,
) {
    *out = tables[*slot as usize][0] * *scale + object.weight;
}

#[shader(compute(threads(1)))]
fn note(
    #[shader(uniform, descriptor_set = 1, binding = 0)] scale: &u32,
    #[shader(storage_buffer, descriptor_set = 1, binding = 3)] log: &mut [u32],
) {
    log[0] = *scale + 1;
}

#[shader(fragment)]
fn display(
    #[shader(storage_buffer, descriptor_set = 1, binding = 3)] log: &[u32],
    #[shader(descriptor_set = 1, binding = 5)] image: &Image2d,
    #[shader(descriptor_set = 1, binding = 5)] sampler: &Sampler,
    out: &mut Vec4,
) {
    *out = Vec4::splat(log[0] as f32 * image.sample(*sampler, Vec2::ZERO).x);
}

#[test]
fn one_set_serves_a_dispatch_and_a_draw() {
    let gpu = gpu!(note, cover, display);
    let mut scene: Scene = gpu.descriptor_set().unwrap();
    scene.scale.write(gpu.buffer(&[6]).unwrap()).unwrap();
    scene.log.write(gpu.buffer(&[0]).unwrap()).unwrap();
    let picture = gpu.texture_from::<D2, R32f>([1, 1], &[0.5]).unwrap();
    scene.picture.write((picture, gpu.sampler(SamplerOptions::NEAREST).unwrap())).unwrap();
    let mut target = gpu.texture::<D2, Rgba32f>([1, 1]).unwrap();

    let mut commands = gpu.commands().unwrap();
    let bindings = note::Bindings { scale: &scene.scale, log: &mut scene.log };
    commands.dispatch(&gpu.compute_pipeline(note::Shader).unwrap(), [1; 3], bindings).unwrap();
    let pipeline = gpu.graphics_pipeline(cover::Shader, display::Shader).unwrap();
    let bindings =
        display::Bindings { log: &scene.log, image: &scene.picture, sampler: &scene.picture };
    commands
        .draw(&pipeline, &mut target, &Geometry::generated(3), (cover::Bindings {}, bindings))
        .unwrap();
    drop(scene);
    commands.run().unwrap();
    assert_eq!(target.read().unwrap(), [[3.5; 4]]);
}

#[test]
fn each_command_sees_the_slots_and_offsets_as_they_were_when_it_was_recorded() {
    let gpu = gpu!(look_up);
    let mut scene: Scene = gpu.descriptor_set_with_capacity(100).unwrap();
    scene.scale.write(gpu.buffer(&[10]).unwrap()).unwrap();
    scene.object.write(gpu.buffer(&[1, 2, 3].map(|weight| Object { weight })).unwrap()).unwrap();
    let (pipeline, mut commands) =
        (gpu.compute_pipeline(look_up::Shader).unwrap(), gpu.commands().unwrap());
    // The slot that is written, its value, the slot that is read, and the object.
    let steps = [(5, 4, 5, 0), (5, 6, 5, 2), (99, 7, 99, 1), (0, 8, 5, 0), (0, 9, 42, 0)];
    let outputs = steps.map(|(written, value, slot, object)| {
        scene.tables.write_at(written, gpu.buffer(&[value]).unwrap()).unwrap();
        let (mut out, object) = (gpu.zeroed_buffer::<u32>(1).unwrap(), scene.object.at(object));
        let bindings = look_up::Bindings {
            slot,
            scale: &scene.scale,
            tables: &scene.tables,
            object,
            out: &mut out,
        };
        commands.dispatch(&pipeline, [1; 3], bindings).unwrap();
        out
    });
    commands.run().unwrap();
    // A slot that was never written holds the first resource that any was given.
    assert_eq!(outputs.map(|out| out.read().unwrap()[0]), [41, 63, 72, 61, 41]);
}

#[test]
fn misused_sets_are_errors() {
    let gpu = gpu!(note, look_up);
    let [mut scene, mut other] =
        [0; 2].map(|_| gpu.descriptor_set_with_capacity::<Scene>(4).unwrap());
    let (pipeline, mut buffer) =
        (gpu.compute_pipeline(note::Shader).unwrap(), gpu.buffer(&[1u32]).unwrap());
    scene.scale.write(&buffer).unwrap();
    let bindings = note::Bindings { scale: &scene.scale, log: &mut scene.log };
    refused(pipeline.dispatch([1; 3], bindings), "nothing has been written to `Scene::log`");
    let bindings = note::Bindings { scale: &scene.scale, log: &mut other.log };
    refused(pipeline.dispatch([1; 3], bindings), "`log` is a slot of a second set");
    let bindings = note::Bindings { scale: &scene.scale, log: &mut buffer };
    refused(pipeline.dispatch([1; 3], bindings), "`log` is in one set with slots of `Scene`");
    scene.log.write(&mut buffer).unwrap();
    let bindings = note::Bindings { scale: &scene.scale, log: &mut scene.log };
    refused(
        pipeline.dispatch([1; 3], bindings),
        "`log` is written, and shares its memory with `scale`",
    );

    refused(scene.tables.write_at(4, &buffer), "there is no slot 4 in `tables`, which has 4");
    scene.tables.write(&buffer).unwrap();
    scene.object.write(gpu.buffer(&[Object { weight: 0 }]).unwrap()).unwrap();
    let (object, out) = (scene.object.at(1), gpu.buffer(&[0]).unwrap());
    let bindings =
        look_up::Bindings { slot: 0, scale: &scene.scale, tables: &scene.tables, object, out };
    refused(
        gpu.compute_pipeline(look_up::Shader).unwrap().dispatch([1; 3], bindings),
        "there is no element 1",
    );

    assert!(matches!(gpu.descriptor_set_with_capacity::<Scene>(0), Err(Error::Empty(_))));
    assert!(matches!(
        gpu.descriptor_set_with_capacity::<Scene>(u32::MAX),
        Err(Error::PastLimit { .. })
    ));
}
