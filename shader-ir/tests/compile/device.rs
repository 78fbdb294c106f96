//! Random programs do on a Vulkan device what they do in the interpreter.

use shader_interface::{Descriptor, DescriptorCount, DescriptorKind, Interface, Stage, Target};
use shader_runtime::{Device, Error, UntypedBindings};

use crate::program::{self, WORDS};
use crate::random::{inputs, run, seeds};
use crate::support::{skip, validate};

const INTERFACE: Interface = Interface {
    primitives: shader_interface::Primitives::NONE,
    messages: shader_interface::Messages::NONE,
    stage: Stage::Compute,
    workgroup_size: Some([1; 3]),
    descriptors: &[Descriptor {
        name: "memory",
        parameter: 0,
        sampler_parameter: None,
        set: 0,
        binding: 0,
        kind: DescriptorKind::StorageBuffer,
        count: DescriptorCount::One,
        writable: true,
        minimum_size: WORDS * 4,
        element_stride: 0,
        minimum_count: 0,
    }],
    push_constants: None,
    inputs: &[],
    outputs: &[],
    ray_data: &[],
    spec_constants: &[],
    matrices: &[],
};

#[test]
fn the_writer_keeps_the_meaning() {
    let (sender, messages) = std::sync::mpsc::channel();
    let device =
        match Device::builder().validate(move |message| _ = sender.send(message.to_owned())).open()
        {
            Err(error @ (Error::NoDriver(_) | Error::NoValidationLayer)) => return skip(error),
            device => device.unwrap(),
        };
    for seed in seeds().step_by(15) {
        let (mut before, entry, buffer) = program::generate(seed);
        let entry = shader_ir::Entry { workgroup_size: INTERFACE.workgroup_size, ..entry };
        let output =
            shader_ir::compile(&mut before.clone(), &entry, Target::Vulkan1_2, None).unwrap();
        validate(&output, &format!("seed {seed}"));
        let (spirv, requirements) = (output.words.leak(), output.requirements);
        let compiled =
            shader_interface::Entry { name: c"main", spirv, interface: INTERFACE, requirements };
        // SAFETY: the module is valid, and touches only the words of its one buffer.
        let pipeline = unsafe { device.untyped_compute_pipeline(&compiled) }.unwrap();
        for input in inputs(seed) {
            let memory = device.buffer(&input).unwrap();
            pipeline.dispatch([1; 3], &UntypedBindings::default().bind(0, &memory)).unwrap();
            let (expected, _) = run(&mut before, entry.function, buffer, &input);
            assert_eq!(memory.read().unwrap(), expected, "seed {seed}, input {input:?}");
        }
    }
    assert_eq!(messages.try_iter().collect::<Vec<_>>(), [""; 0]);
}
