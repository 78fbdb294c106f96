//! Runs a compute shader with nothing but ash and the generated bindings, as an engine would that
//! has its own device, memory, pools and queue.

use shader::ash::{self, khr, vk};
use shader::interface::Target;
use shader::prelude::*;
use shader::runtime::raw::{
    DeviceFeatures, DeviceSupport, LayoutDescription, RawBuffer, StageModule,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[shader(compute(threads(64)), capabilities(Int64))]
fn powers(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(spec_constant(id = 0, default = 2))] exponent: u32,
    #[shader(push_constant)] first: &u32,
    #[shader(storage_buffer, descriptor_set = 0, binding = 0)] results: &mut [u64],
) {
    if let Some(result) = results.get_mut(id.x as usize) {
        *result = u64::from(*first + id.x).pow(exponent);
    }
}

const VERSION: Target = Target::Vulkan1_2;
const LENGTH: usize = 256;
const BYTES: u64 = (LENGTH * size_of::<u64>()) as u64;

fn main() -> Result {
    // SAFETY: every handle is used with the device that made it, and destroyed after its last use.
    let results = unsafe {
        let loader = ash::Entry::load()?;
        let instance = create_instance(&loader)?;
        let (physical, family, device) = create_device(&instance)?;
        let (buffer, memory) = create_buffer(&instance, physical, &device)?;
        dispatch(&device, family, RawBuffer::new(buffer, 0, BYTES))?;
        let results =
            device.map_memory(memory, 0, BYTES, Default::default())?.cast::<[u64; LENGTH]>().read();
        device.destroy_buffer(buffer, None);
        device.free_memory(memory, None);
        device.destroy_device(None);
        instance.destroy_instance(None);
        results
    };
    assert!(
        results.into_iter().eq((1000..).map(|base: u64| base.pow(5)).take(LENGTH)),
        "{results:?}"
    );
    println!("all {LENGTH} results equal those of the CPU");
    Ok(())
}

/// The layouts, the stage, the descriptor writes and the push constants all come from the shader.
unsafe fn dispatch(device: &ash::Device, family: u32, results: RawBuffer<u64>) -> Result {
    // SAFETY: the buffer belongs to the device, and the queue is idle before anything is destroyed.
    unsafe {
        let description = LayoutDescription::<powers::Shader>::new();
        let layout = description.create(device)?;
        let stage = StageModule::new(device, powers::Specialization { exponent: 5 })?;
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.create_info())
            .layout(layout.handle());
        let pipeline = device
            .create_compute_pipelines(Default::default(), &[info], None)
            .map_err(|failed| failed.1)?[0];
        stage.destroy(device);

        let sizes = description.pool_sizes(1);
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&info, None)?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(layout.set_layouts());
        let sets = device.allocate_descriptor_sets(&info)?;

        let bindings = powers::Bindings { first: 1000, results };
        layout.write(device, &sets, &bindings);
        submit(device, family, |commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            layout.bind(device, commands, 0, &sets, &[]);
            layout.push(device, commands, &bindings);
            device.cmd_dispatch(commands, LENGTH as u32 / 64, 1, 1);
        })?;

        device.destroy_descriptor_pool(pool, None);
        device.destroy_pipeline(pipeline, None);
        layout.destroy(device);
    }
    Ok(())
}

unsafe fn create_instance(loader: &ash::Entry) -> Result<ash::Instance> {
    let application = vk::ApplicationInfo::default().api_version(VERSION.vk_api_version());
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    let portability = [khr::portability_enumeration::NAME.as_ptr()];
    if cfg!(target_vendor = "apple") {
        info = info
            .enabled_extension_names(&portability)
            .flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
    }
    // SAFETY: all that the create-info points to outlives the call.
    Ok(unsafe { loader.create_instance(&info, None) }?)
}

/// Opens the first device that can run the shader, with the features that it needs and no others.
unsafe fn create_device(
    instance: &ash::Instance,
) -> Result<(vk::PhysicalDevice, u32, ash::Device)> {
    // SAFETY: the instance lists each device, which has the queue family and the features asked of it.
    unsafe {
        for physical in instance.enumerate_physical_devices()? {
            let properties = instance.get_physical_device_properties(physical);
            let name = properties.device_name_as_c_str()?.to_string_lossy();
            if let Some(lack) =
                DeviceSupport::query(instance, physical, VERSION)?.lacks(&[powers::ENTRY]).first()
            {
                println!("passing over {name}: {lack}");
                continue;
            }
            let families = instance.get_physical_device_queue_family_properties(physical);
            let family = families
                .iter()
                .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
            let family = family.ok_or("the device cannot compute")? as u32;
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0])];
            let mut features = DeviceFeatures::new(&powers::REQUIREMENTS, VERSION);
            let device = instance.create_device(
                physical,
                &features.create_info().queue_create_infos(&queues),
                None,
            )?;
            println!("device: {name}");
            return Ok((physical, family, device));
        }
    }
    Err("no device can run the shader".into())
}

unsafe fn create_buffer(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    device: &ash::Device,
) -> Result<(vk::Buffer, vk::DeviceMemory)> {
    let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
    let info =
        vk::BufferCreateInfo::default().size(BYTES).usage(vk::BufferUsageFlags::STORAGE_BUFFER);
    // SAFETY: the memory is allocated for the buffer's requirements.
    unsafe {
        let buffer = device.create_buffer(&info, None)?;
        let needed = device.get_buffer_memory_requirements(buffer);
        let types = instance.get_physical_device_memory_properties(physical).memory_types;
        let fits = |&index: &u32| {
            needed.memory_type_bits >> index & 1 == 1
                && types[index as usize].property_flags.contains(mappable)
        };
        let index = (0..32).find(fits).ok_or("no memory can be mapped")?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needed.size).memory_type_index(index);
        let memory = device.allocate_memory(&info, None)?;
        device.bind_buffer_memory(buffer, memory, 0)?;
        Ok((buffer, memory))
    }
}

/// Runs what `record` records, and waits until the host can read what it wrote.
unsafe fn submit(
    device: &ash::Device,
    family: u32,
    record: impl FnOnce(vk::CommandBuffer),
) -> Result {
    let written = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::SHADER_WRITE);
    let barriers = [written.dst_access_mask(vk::AccessFlags::HOST_READ)];
    let (compute, host) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
    // SAFETY: the device has a queue of this family, which is idle before the pool is destroyed.
    unsafe {
        let pool = device.create_command_pool(
            &vk::CommandPoolCreateInfo::default().queue_family_index(family),
            None,
        )?;
        let info =
            vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let buffers = device.allocate_command_buffers(&info)?;
        device.begin_command_buffer(buffers[0], &Default::default())?;
        record(buffers[0]);
        device.cmd_pipeline_barrier(
            buffers[0],
            compute,
            host,
            Default::default(),
            &barriers,
            &[],
            &[],
        );
        device.end_command_buffer(buffers[0])?;
        let queue = device.get_device_queue(family, 0);
        device.queue_submit(
            queue,
            &[vk::SubmitInfo::default().command_buffers(&buffers)],
            vk::Fence::null(),
        )?;
        device.queue_wait_idle(queue)?;
        device.destroy_command_pool(pool, None);
    }
    Ok(())
}
