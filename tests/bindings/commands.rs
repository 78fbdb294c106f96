//! Safe code cannot race with the device, miss a barrier or leak.

use shader::ash::vk;
use shader::prelude::*;
use shader::runtime::{Device, Error, SamplerOptions, format::R32f, shape::D2};

use crate::support::Gpu;
use crate::{accumulate, refused};

#[test]
fn chained_dispatches_see_each_other() {
    let gpu = gpu!(accumulate);
    let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
    let mut expected = [Vec::from_iter(0..1000u32), vec![1; 1000]];
    let mut buffers = expected.each_ref().map(|values| gpu.buffer(values).unwrap());
    let mut commands = gpu.commands().unwrap();
    for factor in 0..300 {
        let [from, to] = &mut buffers;
        commands
            .dispatch(&pipeline, [125, 1, 1], accumulate::Bindings { factor, from: &*from, to })
            .unwrap();
        commands.timestamp().unwrap();
        let [from, to] = &mut expected;
        (0..1000).for_each(|index| accumulate(uvec3(index, 0, 0), &factor, from, to));
        buffers.reverse();
        expected.reverse();
    }
    let timings = commands.run().unwrap();
    assert_eq!(buffers.map(|buffer| buffer.read().unwrap()), expected);
    assert_eq!(timings.intervals().len(), 299);
}

/// The other tests would pass in silence if the layer did not look for races.
#[test]
fn the_validation_layer_reports_a_missing_barrier() {
    let Some(gpu) = Gpu::of_its_own(Device::builder()) else { return };
    let buffer = gpu.zeroed_buffer::<u32>(4).unwrap();
    let mut commands = gpu.commands().unwrap();
    // SAFETY: the buffer outlives the commands, which are never submitted.
    unsafe {
        commands.record_raw(|device, commands| {
            (0..2).for_each(|word| {
                device.cmd_fill_buffer(commands, buffer.raw().info().buffer, 0, 16, word)
            });
        });
    }
    assert!(gpu.take_messages().concat().contains("SYNC-HAZARD-WRITE-AFTER-WRITE"));
}

#[test]
fn commands_keep_what_they_use_and_reads_wait_for_them() {
    let gpu = gpu!(accumulate);
    let mut to = gpu.zeroed_buffer::<u32>(4096).unwrap();
    let mut commands = gpu.commands().unwrap();
    {
        let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
        let mut from = gpu.zeroed_buffer::<u32>(4096).unwrap();
        commands.fill(&mut from, 6).unwrap();
        commands
            .dispatch(&pipeline, [512, 1, 1], accumulate::Bindings { factor: 7, from, to: &mut to })
            .unwrap();
    }
    let submission = commands.submit().unwrap();
    assert_eq!(to.read().unwrap(), [42; 4096]);
    assert!(submission.is_finished().unwrap());
}

#[test]
fn writes_and_copies_happen_in_order_and_only_when_submitted() {
    let gpu = gpu!();
    let [mut first, mut second] = [0; 2].map(|_| gpu.zeroed_buffer::<u32>(2).unwrap());
    let mut commands = gpu.commands().unwrap();
    commands.write(&mut first, &[1, 2]).unwrap();
    commands.copy(&first, &mut second).unwrap();
    refused(commands.copy(&first.clone(), &mut first), "shares its memory");
    refused(commands.copy(&first.slice(1..).unwrap(), &mut second), "`slice` them to one size");
    commands.write(&mut first, &[3, 4]).unwrap();
    assert_eq!(first.read().unwrap(), [0, 0]);
    commands.run().unwrap();

    let mut dropped = gpu.commands().unwrap();
    dropped.fill(&mut first, 9).unwrap();
    drop(dropped);
    assert_eq!([first.read().unwrap(), second.read().unwrap()], [[3, 4], [1, 2]]);
}

#[shader(compute(threads(1)))]
fn plan(#[shader(push_constant)] length: &u32, #[shader(storage_buffer)] groups: &mut [u32; 3]) {
    *groups = [*length / 8, 1, 1];
}

#[test]
fn one_dispatch_sizes_the_next() {
    let gpu = gpu!(plan, accumulate);
    let mut groups = gpu.zeroed_buffer::<[u32; 3]>(1).unwrap();
    let (from, mut to) = (gpu.buffer(&[1u32; 40]).unwrap(), gpu.zeroed_buffer::<u32>(40).unwrap());
    let mut commands = gpu.commands().unwrap();
    let bindings = plan::Bindings { length: 24, groups: &mut groups };
    commands.dispatch(&gpu.compute_pipeline(plan::Shader).unwrap(), [1; 3], bindings).unwrap();
    let bindings = accumulate::Bindings { factor: 1, from: &from, to: &mut to };
    // SAFETY: three groups are within every device's limit.
    unsafe {
        commands.dispatch_indirect(
            &gpu.compute_pipeline(accumulate::Shader).unwrap(),
            &groups,
            bindings,
        )
    }
    .unwrap();
    commands.run().unwrap();
    assert_eq!(to.read().unwrap(), [&[1; 24][..], &[0; 16]].concat());
}

#[test]
fn threads_share_a_device_a_pipeline_and_a_buffer() {
    let gpu = gpu!(accumulate);
    let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
    let total = gpu.zeroed_buffer::<u32>(8).unwrap();
    std::thread::scope(|scope| {
        for factor in 1..=4 {
            let (device, pipeline, mut to) = (gpu.clone(), &pipeline, total.clone());
            scope.spawn(move || {
                for round in 0..25 {
                    let from = device.buffer(&[round; 8]).unwrap();
                    pipeline
                        .dispatch([1; 3], accumulate::Bindings { factor, from, to: &mut to })
                        .unwrap();
                }
            });
        }
    });
    assert_eq!(total.read().unwrap(), [10 * 300; 8]);
}

#[test]
fn nothing_leaks_over_ten_thousand_rounds() {
    let Some(gpu) = Gpu::of_its_own(Device::builder().exactly_for(&[accumulate::ENTRY])) else {
        return;
    };
    let empty = gpu.usage();
    let (from, pipeline) =
        (gpu.buffer(&[1u32; 8]).unwrap(), gpu.compute_pipeline(accumulate::Shader).unwrap());
    let before = gpu.usage();
    assert!(before.bytes > empty.bytes && before.objects > empty.objects);
    for round in 0..10_000 {
        let to = gpu.zeroed_buffer::<u32>(8 + round % 100).unwrap();
        match round % 100 {
            0 => drop(gpu.compute_pipeline(accumulate::Shader).unwrap()),
            1..10 => drop((
                gpu.texture::<D2, R32f>([8, 8]).unwrap(),
                gpu.sampler(SamplerOptions::NEAREST).unwrap(),
            )),
            10..20 => pipeline
                .dispatch([1; 3], accumulate::Bindings { factor: 1, from: &from, to })
                .unwrap(),
            _ => {}
        }
    }
    assert_eq!(gpu.usage(), before);
    drop((from, pipeline));
    assert_eq!(gpu.usage(), empty);
}

#[test]
fn resources_stay_with_their_device_and_keep_it_alive() {
    let gpu = gpu!(accumulate);
    let Some(other) = Gpu::of_its_own(Device::builder()) else { return };
    let (from, mut to) = (other.buffer(&[5u32]).unwrap(), gpu.buffer(&[1u32]).unwrap());
    drop(other);
    let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
    let bindings = accumulate::Bindings { factor: 1, from: &from, to: &mut to };
    refused(pipeline.dispatch([1; 3], bindings), "`from` belongs to another `Device`");
    assert_eq!(from.read().unwrap(), [5]);
}

#[test]
fn too_many_workgroups_are_an_error_and_none_are_not() {
    let gpu = gpu!(accumulate);
    let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
    let (from, mut to) = (gpu.buffer(&[5u32]).unwrap(), gpu.buffer(&[1u32]).unwrap());
    let mut dispatch = |groups| {
        pipeline.dispatch(groups, accumulate::Bindings { factor: 1, from: &from, to: &mut to })
    };
    assert!(matches!(
        refused(dispatch([1, u32::MAX, 1]), "the workgroups along y"),
        Error::PastLimit { .. }
    ));
    dispatch([0, 1, 1]).unwrap();
    assert_eq!(to.read().unwrap(), [1]);
}

#[test]
fn the_drivers_failures_have_types() {
    assert_eq!(Error::from(vk::Result::ERROR_DEVICE_LOST), Error::DeviceLost);
    assert_eq!(Error::from(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY), Error::OutOfMemory);
    assert_eq!(Error::from(vk::Result::ERROR_UNKNOWN), Error::Vulkan(vk::Result::ERROR_UNKNOWN));
}
