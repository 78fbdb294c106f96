//! The layer for a program that has its own device.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use shader::ash::{self, vk};
use shader::prelude::*;
use shader::runtime::raw::{
    Elsewhere, LayoutDescription, PipelineLayout, RawBuffer, SetLayout, StageModule,
};
use shader::runtime::set::{DescriptorSet, Storage};
use shader::runtime::{Device, Shader, descriptor_set};

use crate::sets::{Object, Scene, look_up};
use crate::support::Gpu;
use crate::{accumulate, flat_color};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[shader(vertex)]
fn merged_vs(
    #[shader(push_constant)] offset: &Vec2,
    #[shader(uniform, binding = 3)] camera: &Mat4,
    #[shader(storage_buffer, descriptor_set = 2)] points: &[Vec4],
    #[shader(position)] clip: &mut Vec4,
) {
    *clip = *camera * points[0] + offset.extend(0.0).extend(0.0);
}

#[shader(fragment)]
fn merged_fs(
    #[shader(uniform, binding = 3)] camera: &Mat4,
    #[shader(binding = 1)] _unused: &[SampledImage<Image2d>; 4],
    #[shader(push_constant, offset = 12)] alpha: &f32,
    out: &mut Vec4,
) {
    *out = camera.x_axis * *alpha;
}

#[test]
fn stages_merge_into_one_layout() {
    use vk::{DescriptorType as Type, ShaderStageFlags as Stages};
    let mut description = LayoutDescription::<(merged_vs::Shader, merged_fs::Shader)>::new();
    description.set_mut(2).binding_mut(0).make_dynamic();
    let rows = |set: &SetLayout| {
        Vec::from_iter(
            set.bindings()
                .iter()
                .map(|row| (row.binding, row.descriptor_type, row.count, row.stages)),
        )
    };
    let both = Stages::VERTEX | Stages::FRAGMENT;
    let expected = [
        vec![
            (1, Type::COMBINED_IMAGE_SAMPLER, 4, Stages::FRAGMENT),
            (3, Type::UNIFORM_BUFFER, 1, both),
        ],
        vec![],
        vec![(0, Type::STORAGE_BUFFER_DYNAMIC, 1, Stages::VERTEX)],
    ];
    assert_eq!(Vec::from_iter(description.sets().iter().map(rows)), expected);
    let sizes = Vec::from_iter(
        description.pool_sizes(3).iter().map(|size| (size.ty, size.descriptor_count)),
    );
    assert_eq!(
        sizes,
        [
            (Type::COMBINED_IMAGE_SAMPLER, 12),
            (Type::UNIFORM_BUFFER, 3),
            (Type::STORAGE_BUFFER_DYNAMIC, 3)
        ]
    );

    let ranges = |ranges: Vec<vk::PushConstantRange>| {
        Vec::from_iter(ranges.iter().map(|range| (range.stage_flags, range.offset, range.size)))
    };
    assert_eq!(
        ranges(description.push_constant_ranges()),
        [(Stages::VERTEX, 0, 8), (Stages::FRAGMENT, 12, 4)]
    );
    let other = LayoutDescription::<(crate::cover::Shader, flat_color::Shader)>::new();
    assert_eq!(ranges(other.push_constant_ranges()), [(Stages::FRAGMENT, 16, 16)]);
}

/// What an engine would own for one compute shader.
struct Owned<S> {
    layout: PipelineLayout<S>,
    pipeline: vk::Pipeline,
    pool: vk::DescriptorPool,
    sets: Vec<vk::DescriptorSet>,
}

impl<S: Shader> Owned<S> {
    unsafe fn new(device: &ash::Device, shader: S, description: &LayoutDescription<S>) -> Self {
        let flags = description
            .sets()
            .iter()
            .fold(Default::default(), |flags, set| set.pool_flags() | flags);
        let sizes = description.pool_sizes(1);
        // SAFETY: the device has the shader's requirements, and the features for the layout's flags.
        unsafe {
            let (layout, stage) =
                (description.create(device).unwrap(), StageModule::new(device, shader).unwrap());
            let info = vk::ComputePipelineCreateInfo::default()
                .stage(stage.create_info())
                .layout(layout.handle());
            let pipeline =
                device.create_compute_pipelines(Default::default(), &[info], None).unwrap()[0];
            stage.destroy(device);
            let info =
                vk::DescriptorPoolCreateInfo::default().flags(flags).max_sets(2).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None).unwrap();
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(pool)
                .set_layouts(layout.set_layouts());
            Self { sets: device.allocate_descriptor_sets(&info).unwrap(), layout, pipeline, pool }
        }
    }

    unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the commands have finished.
        unsafe {
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_pipeline(self.pipeline, None);
            self.layout.destroy(device);
        }
    }
}

#[test]
fn a_frame_with_ranges_and_a_dynamic_offset_does_not_touch_the_heap() {
    let gpu = gpu!(accumulate);
    let buffer = gpu.buffer(&Vec::from_iter(0..200u32)).unwrap();
    let (handle, device) = (buffer.raw().info().buffer, gpu.ash_device());
    let mut description = LayoutDescription::new();
    description.set_mut(0).binding_mut(1).make_dynamic();
    let (from, to) = (RawBuffer::<u32>::new(handle, 256, 8), RawBuffer::<u32>::new(handle, 0, 8));
    let mut commands = gpu.commands().unwrap();
    // SAFETY: the ranges lie in the buffer and are aligned, and everything outlives the commands.
    unsafe {
        let owned = Owned::new(device, accumulate::Shader, &description);
        commands.record_raw(|device, commands| {
            let before = ALLOCATIONS.get();
            let bindings = accumulate::Bindings { factor: 2, from, to };
            owned.layout.write(device, &owned.sets, &bindings);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, owned.pipeline);
            owned.layout.bind(device, commands, 0, &owned.sets, &[512]);
            owned.layout.push(device, commands, &bindings);
            device.cmd_dispatch(commands, 1, 1, 1);
            assert_eq!(ALLOCATIONS.get(), before);
        });
        commands.run().unwrap();
        owned.destroy(device);
    }
    assert_eq!(buffer.slice(127..131).unwrap().read().unwrap(), [127, 256, 259, 130]);
}

descriptor_set! {
    struct Tables: 0 {
        0 => tables: RuntimeArray<Storage<[u32]>>,
    }
}

#[shader(compute(threads(1)), capabilities(auto))]
fn pick(
    #[shader(push_constant)] slots: &UVec2,
    #[shader(storage_buffer)] tables: &RuntimeArray<TypedBuffer<[u32]>>,
    #[shader(storage_buffer, descriptor_set = 1)] out: &mut UVec2,
) {
    *out = uvec2(tables[slots.x as usize][0], tables[slots.y as usize][0]);
}

#[test]
fn a_bindless_set_is_partly_written_and_written_after_it_is_bound() {
    // SAFETY: this only turns features on, which every device with descriptor indexing has.
    let builder = unsafe {
        Device::builder().exactly_for(&[pick::ENTRY]).add_features(|features| {
            features.vulkan12.descriptor_binding_partially_bound = vk::TRUE;
            features.vulkan12.descriptor_binding_update_unused_while_pending = vk::TRUE;
            features.vulkan12.descriptor_binding_storage_buffer_update_after_bind = vk::TRUE;
        })
    };
    crate::support::validate(&pick::ENTRY);
    let Some(gpu) = Gpu::of_its_own(builder) else { return };
    let [early, late] = [11u32, 22].map(|value| gpu.buffer(&[value]).unwrap());
    let (out, device, mut commands) =
        (gpu.zeroed_buffer::<UVec2>(1).unwrap(), gpu.ash_device(), gpu.commands().unwrap());
    let mut set_layout = SetLayout::of::<Tables>();
    set_layout.binding_mut(0).make_bindless(1000);
    // SAFETY: the slots that the shader reads are written before the submission, and everything outlives it.
    unsafe {
        let owned = Owned::new(
            device,
            pick::Shader,
            &LayoutDescription::new().with_set::<Tables>(&set_layout),
        );
        let set = Tables::from_handle(owned.sets[0]);
        set.tables.write_at(device, 3, early.raw());
        let bindings = pick::Bindings { slots: uvec2(3, 999), tables: &set.tables, out: out.raw() };
        owned.layout.write(device, &owned.sets, &bindings);
        commands.record_raw(|device, commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, owned.pipeline);
            owned.layout.bind_set(device, commands, &set, &[]);
            owned.layout.bind(device, commands, 1, &owned.sets[1..], &[]);
            owned.layout.push(device, commands, &bindings);
            device.cmd_dispatch(commands, 1, 1, 1);
        });
        set.tables.write_at(device, 999, late.raw());
        commands.run().unwrap();
        owned.destroy(device);
    }
    assert_eq!(out.read().unwrap(), [uvec2(11, 22)]);
}

#[test]
fn writes_are_handed_out_in_batches_and_skip_what_is_elsewhere() {
    let gpu = gpu!(look_up);
    let description =
        LayoutDescription::<look_up::Shader>::new().with_set::<Scene>(&SetLayout::of::<Scene>());
    // SAFETY: the device is alive, and the layout needs no feature.
    let layout = unsafe { description.create(gpu.ash_device()) }.unwrap();
    let tables: Vec<_> =
        (0..70).map(|offset| RawBuffer::<u32>::new(vk::Buffer::null(), offset, 4)).collect();
    let object = RawBuffer::<Object>::new(vk::Buffer::null(), 256, 256);
    let bindings =
        look_up::Bindings { slot: 0, scale: Elsewhere, tables: &tables, object, out: Elsewhere };
    let mut found = Vec::new();
    layout.descriptor_writes(&[vk::DescriptorSet::null(); 2], &bindings, |writes| {
        for write in writes {
            // SAFETY: these are all writes of one buffer.
            let offset = unsafe { *write.p_buffer_info }.offset;
            found.push((write.dst_binding, write.dst_array_element, write.descriptor_type, offset));
        }
    });
    // SAFETY: nothing has used the layout.
    unsafe { layout.destroy(gpu.ash_device()) };
    let tables =
        (0..70).map(|element| (2, element, vk::DescriptorType::STORAGE_BUFFER, u64::from(element)));
    assert_eq!(
        found,
        Vec::from_iter(tables.chain([(7, 0, vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC, 256)]))
    );
}

macro_rules! many_buffers {
    ($($name:ident)*) => {
        #[shader(compute(threads(1)))]
        fn many($(#[shader(storage_buffer)] $name: &u32),*) {
            $(let _ = $name;)*
        }

        #[test]
        fn every_descriptor_of_a_long_signature_is_written() {
            let gpu = gpu!(many);
            let mut description = LayoutDescription::<many::Shader>::new();
            description.set_mut(0).binding_mut(17).make_dynamic();
            // SAFETY: the device has the shader's requirements.
            let layout = unsafe { description.create(gpu.ash_device()) }.unwrap();
            let (buffer, mut found) = (RawBuffer::<u32>::whole(vk::Buffer::null()), Vec::new());
            layout.descriptor_writes(&[vk::DescriptorSet::null()], &many::Bindings { $($name: buffer),* }, |writes| {
                let is_dynamic = |found| found == vk::DescriptorType::STORAGE_BUFFER_DYNAMIC;
                found.extend(writes.iter().map(|write| (write.dst_binding, is_dynamic(write.descriptor_type))));
            });
            // SAFETY: nothing has used the layout.
            unsafe { layout.destroy(gpu.ash_device()) };
            assert_eq!(found, Vec::from_iter((0..18).map(|binding| (binding, binding == 17))));
        }
    };
}

many_buffers!(a b c d e f g h i j k l m n o p q r);
