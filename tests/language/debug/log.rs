//! The log: when it is full, when submissions share it, and when the program has its own device.

use shader::ash::vk;
use shader::interface::log;
use shader::prelude::*;
use shader::runtime::debug::{Invocation, Output};
use shader::runtime::raw::{LayoutDescription, StageModule};
use shader::runtime::{Device, Error};

use super::run;
use crate::support::{Gpu, validate};

#[shader(compute(threads(4)), debug)]
fn announce(#[shader(global_invocation_id)] id: UVec3, #[shader(push_constant)] limit: &u32) {
    println!("I am {}", id.x);
    assert!(id.x < *limit);
}

#[test]
fn a_full_log_counts_what_it_drops_and_keeps_the_panic() {
    validate(&announce::ENTRY);
    let record = 4 * (log::RECORD_HEADER as u64 + 1);
    let builder = Device::builder().exactly_for(&[announce::ENTRY]).log_size(10 * record + 8);
    let Some(gpu) = Gpu::of_its_own(builder) else { return };
    let (pipeline, mut commands) =
        (gpu.compute_pipeline(announce::Shader).unwrap(), gpu.commands().unwrap());
    commands.dispatch(&pipeline, [250, 1, 1], announce::Bindings { limit: 999 }).unwrap();
    let Output { prints, dropped, panic, .. } = commands.output().unwrap();
    assert_eq!((prints.len(), dropped), (10, 990));
    for print in prints {
        let Invocation::Global([x, 0, 0]) = print.invocation else { panic!("{print:?}") };
        assert_eq!(print.text, format!("I am {x}\n"));
    }
    assert_eq!(panic.unwrap().invocation, Invocation::Global([999, 0, 0]));
}

#[test]
fn a_long_slice_is_cut_off() {
    #[shader(compute(threads(1)), debug)]
    fn show(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] values: &[u32],
        #[shader(storage_buffer)] _results: &mut [u32],
    ) {
        if id.x == 0 {
            println!("{:?} {}", values, id.y);
            println!("after");
        }
    }
    let gpu = gpu!(show);
    let text = run(&gpu, &show::ENTRY, &[1_u32; 5000]).0.stdout();
    let kept = log::LONGEST_RECORD - log::RECORD_HEADER - 1;
    assert_eq!(text, format!("[{}..] ..\nafter\n", "1, ".repeat(kept)));
}

#[test]
fn each_submission_has_the_prints_of_its_own_commands() {
    #[shader(compute(threads(1)), debug)]
    fn greet(#[shader(push_constant)] number: &u32) {
        print!("{number},");
    }
    #[shader(compute(threads(1)), debug)]
    fn part() {
        print!("bye,");
    }
    let gpu = gpu!(greet, part);
    let first = gpu.compute_pipeline(greet::Shader).unwrap();
    let last = gpu.compute_pipeline(part::Shader).unwrap();
    let submissions = [1, 2, 3].map(|number| {
        let mut commands = gpu.commands().unwrap();
        commands.dispatch(&first, [1; 3], greet::Bindings { number }).unwrap();
        commands.dispatch(&last, [1; 3], part::Bindings {}).unwrap();
        commands.submit().unwrap()
    });
    drop((first, last));
    let texts = submissions.map(|submission| submission.output().unwrap().stdout());
    assert_eq!(texts, ["1,bye,", "2,bye,", "3,bye,"]);
}

/// Dispatches [`announce`] through the raw layer, with the log at this address and of this size.
fn announce_by_hand(gpu: &Device, log: Option<(vk::DeviceAddress, u64)>) {
    let (device, mut commands) = (gpu.ash_device(), gpu.commands().unwrap());
    // SAFETY: the device has the shader's requirements, and everything outlives the commands.
    unsafe {
        let layout = LayoutDescription::<announce::Shader>::new().create(device).unwrap();
        let mut stage = StageModule::new(device, announce::Shader).unwrap();
        if let Some((address, size)) = log {
            stage = stage.with_log(address, size);
        }
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.create_info())
            .layout(layout.handle());
        let pipeline =
            device.create_compute_pipelines(Default::default(), &[info], None).unwrap()[0];
        commands.record_raw(|device, commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            layout.push(device, commands, &announce::Bindings { limit: 3 });
            device.cmd_dispatch(commands, 1, 1, 1);
        });
        commands.run().unwrap();
        device.destroy_pipeline(pipeline, None);
        stage.destroy(device);
        layout.destroy(device);
    }
}

#[test]
fn a_program_with_its_own_device_reads_the_log_itself() {
    let gpu = gpu!(announce);
    let buffer = gpu.zeroed_buffer::<u32>(log::FIRST_PRINT + 100).unwrap();
    let address = buffer.address().unwrap();
    announce_by_hand(&gpu, None);
    announce_by_hand(&gpu, Some((address, log::LEAST_SIZE - 4)));
    assert!(buffer.read().unwrap().iter().all(|word| *word == 0));

    announce_by_hand(&gpu, Some((address, buffer.size())));
    let words = buffer.read().unwrap();
    let output = Output::read(&words, &[announce::ENTRY]).unwrap();
    assert_eq!(output.prints.len(), 4);
    assert_eq!(output.panic.unwrap().message, "assertion failed: id.x < *limit");
    assert!(matches!(Output::read(&words, &[]), Err(Error::Mismatch(_))));
    assert!(matches!(Output::read(&words[..9], &[announce::ENTRY]), Err(Error::Mismatch(_))));
}
