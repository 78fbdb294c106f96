//! Getting pointers from buffers, and keeping those alive.

use shader::prelude::*;

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses), target = "vulkan1.1")]
fn copy(#[shader(push_constant)] ends: &[DeviceSlice<u32>; 2]) {
    unsafe { ends[1].as_mut_slice().copy_from_slice(ends[0].as_slice()) }
}

#[test]
fn commands_keep_buffers_alive_and_in_order() {
    let gpu = gpu!(copy);
    let pipeline = gpu.compute_pipeline(copy::Shader).unwrap();
    let (mut commands, mut from) = (gpu.commands().unwrap(), gpu.buffer(&[1_u32, 2]).unwrap());
    for _ in 0..3 {
        let to = gpu.zeroed_buffer::<u32>(2).unwrap();
        let ends = [&from, &to].map(|buffer| buffer.device_slice().unwrap());
        commands.dispatch(&pipeline, [1; 3], copy::Bindings { ends }).unwrap();
        commands.keep_alive(&from).unwrap();
        from = to;
    }
    commands.run().unwrap();
    assert_eq!(from.read().unwrap(), [1, 2]);
}

#[test]
fn a_misaligned_pointer_is_refused() {
    let gpu = gpu!(copy);
    let shifted = gpu.zeroed_buffer::<u32>(5).unwrap().slice(1..).unwrap().cast::<Vec4>().unwrap();
    let error = shifted.device_ptr().unwrap_err().to_string();
    assert!(error.contains("a multiple of 16"), "{error}");
}

#[test]
fn a_pointer_needs_the_feature() {
    let gpu = gpu!(crate::common::cover);
    let error = gpu.buffer(&[0_u32]).unwrap().device_ptr().unwrap_err().to_string();
    assert!(error.contains("bufferDeviceAddress"), "{error}");
}
