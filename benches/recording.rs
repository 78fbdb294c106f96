//! What it costs the CPU to record a dispatch through `Bindings`, beside the same calls written by hand in ash.
//!
//! One dispatch writes three buffers to a descriptor set, binds the pipeline and the set, pushes its constants, and
//! dispatches. Run it with `cargo bench --bench recording`.

use std::hint::black_box;
use std::time::Instant;

use shader::ash::{self, vk};
use shader::prelude::*;
use shader::runtime::Device;
use shader::runtime::raw::{LayoutDescription, PipelineLayout, RawBuffer, StageModule};

#[shader(compute(threads(64)))]
fn blend(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] weights: &Vec2,
    #[shader(storage_buffer)] first: &[f32],
    #[shader(storage_buffer)] second: &[f32],
    #[shader(storage_buffer)] out: &mut [f32],
) {
    let index = id.x as usize;
    out[index] = weights.x * first[index] + weights.y * second[index];
}

const DISPATCHES: usize = 500;
const ROUNDS: usize = 401;

struct Frame {
    layout: PipelineLayout<blend::Shader>,
    pipeline: vk::Pipeline,
    buffers: [RawBuffer<f32>; 3],
}

type Recorder = unsafe fn(&Frame, &ash::Device, vk::CommandBuffer, vk::DescriptorSet, Vec2);

impl Frame {
    #[inline(never)]
    unsafe fn with_bindings(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        set: vk::DescriptorSet,
        weights: Vec2,
    ) {
        let [first, second, out] = self.buffers;
        let bindings = blend::Bindings { weights, first, second, out };
        // SAFETY: the buffer is recording, and nothing else uses the set.
        unsafe {
            self.layout.write(device, &[set], &bindings);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, self.pipeline);
            self.layout.bind(device, commands, 0, &[set], &[]);
            self.layout.push(device, commands, &bindings);
            device.cmd_dispatch(commands, 1, 1, 1);
        }
    }

    #[inline(never)]
    unsafe fn by_hand(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        set: vk::DescriptorSet,
        weights: Vec2,
    ) {
        let infos = self.buffers.map(|buffer| [buffer.info()]);
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .descriptor_type(vk::DescriptorType::STORAGE_BUFFER);
        let writes = [0, 1, 2]
            .map(|binding| write.dst_binding(binding).buffer_info(&infos[binding as usize]));
        let (point, layout) = (vk::PipelineBindPoint::COMPUTE, self.layout.handle());
        // SAFETY: the buffer is recording, and nothing else uses the set.
        unsafe {
            device.update_descriptor_sets(&writes, &[]);
            device.cmd_bind_pipeline(commands, point, self.pipeline);
            device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[set], &[]);
            device.cmd_push_constants(
                commands,
                layout,
                vk::ShaderStageFlags::COMPUTE,
                0,
                bytemuck::bytes_of(&weights),
            );
            device.cmd_dispatch(commands, 1, 1, 1);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let device = Device::new()?;
    let buffers =
        [device.buffer(&[1.0; 64])?, device.buffer(&[2.0; 64])?, device.zeroed_buffer::<f32>(64)?];
    let (raw, description) = (device.ash_device(), LayoutDescription::new());
    // SAFETY: the device has the shader's requirements, and the pool has room for the sets.
    let (frame, pool, sets) = unsafe {
        let (layout, stage) = (description.create(raw)?, StageModule::new(raw, blend::Shader)?);
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.create_info())
            .layout(layout.handle());
        let pipeline = raw
            .create_compute_pipelines(Default::default(), &[info], None)
            .map_err(|failed| failed.1)?[0];
        stage.destroy(raw);
        let (sizes, layouts) =
            (description.pool_sizes(DISPATCHES as u32), layout.set_layouts().repeat(DISPATCHES));
        let info =
            vk::DescriptorPoolCreateInfo::default().max_sets(DISPATCHES as u32).pool_sizes(&sizes);
        let pool = raw.create_descriptor_pool(&info, None)?;
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let frame =
            Frame { layout, pipeline, buffers: buffers.each_ref().map(|buffer| buffer.raw()) };
        (frame, pool, raw.allocate_descriptor_sets(&info)?)
    };

    let recorders: [Recorder; 2] = [Frame::with_bindings, Frame::by_hand];
    for (recorder, weight) in recorders.into_iter().zip([3.0, 5.0]) {
        let mut commands = device.commands()?;
        // SAFETY: everything outlives the commands.
        unsafe {
            commands.record_raw(|raw, commands| {
                recorder(&frame, raw, commands, sets[0], vec2(weight, 10.0))
            })
        };
        commands.run()?;
        assert_eq!(buffers[2].read()?, [weight + 20.0; 64]);
    }

    let mut times = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        for which in [round % 2, 1 - round % 2] {
            let record_all = |raw: &ash::Device, commands| {
                let start = Instant::now();
                for &set in &sets {
                    // SAFETY: the commands that last used the set are gone.
                    unsafe {
                        recorders[which](
                            black_box(&frame),
                            raw,
                            commands,
                            set,
                            black_box(Vec2::ONE),
                        )
                    };
                }
                start.elapsed().as_secs_f64() * 1e9 / DISPATCHES as f64
            };
            // SAFETY: these commands are dropped without running.
            times[which].push(unsafe { device.commands()?.record_raw(record_all) });
        }
    }
    let [with_bindings, by_hand] =
        times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    println!(
        "{}: the median of {ROUNDS} interleaved rounds of {DISPATCHES} dispatches",
        device.name()
    );
    println!(
        "bindings {with_bindings:.1} ns, by hand {by_hand:.1} ns, ratio {:.3}",
        with_bindings / by_hand
    );

    // SAFETY: no commands are left.
    unsafe {
        raw.destroy_descriptor_pool(pool, None);
        raw.destroy_pipeline(frame.pipeline, None);
        frame.layout.destroy(raw);
    }
    Ok(())
}
