//! The shader binding table of a ray-tracing pipeline, as plain data.

use std::collections::BTreeMap;

use ash::vk;
use bytemuck::NoUninit;
use shader_interface::{Entry, RayClass, Stage};

use crate::error::require;
use crate::ray::{StageList, data_of};
use crate::{Error, RayStages, Result};

/// What shaders find in their `shader_record_buffer`, and which hit group each hit record runs.
///
/// The generation shader and each miss and callable shader have one record. So has each hit group, until
/// [`hit`](Self::hit) lists the hit records one by one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Records {
    /// By their section, and their number in it.
    single: BTreeMap<(Section, usize), Vec<u8>>,
    hits: Vec<(usize, Vec<u8>)>,
}

impl Records {
    /// Records without data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the generation shader its data.
    pub fn generation(self, data: &impl NoUninit) -> Self {
        self.with(Section::Generation, 0, data)
    }

    /// Gives the miss shader of this number its data.
    pub fn miss(self, shader: usize, data: &impl NoUninit) -> Self {
        self.with(Section::Miss, shader, data)
    }

    /// Gives the callable shader of this number its data.
    pub fn callable(self, shader: usize, data: &impl NoUninit) -> Self {
        self.with(Section::Callable, shader, data)
    }

    /// Adds the next hit record, which runs the hit group of this number with `data`, or with none for `&()`.
    pub fn hit(mut self, group: usize, data: &impl NoUninit) -> Self {
        self.hits.push((group, bytemuck::bytes_of(data).to_vec()));
        self
    }

    fn with(mut self, section: Section, number: usize, data: &impl NoUninit) -> Self {
        self.single.insert((section, number), bytemuck::bytes_of(data).to_vec());
        self
    }

    /// The records of a section that has this many groups: the number of each one's group, and its data.
    fn of(&self, section: Section, groups: usize) -> Vec<(usize, &[u8])> {
        if section == Section::Hit && !self.hits.is_empty() {
            return self.hits.iter().map(|(group, data)| (*group, &data[..])).collect();
        }
        let mut records: BTreeMap<_, &[u8]> = (0..groups).map(|number| (number, &[][..])).collect();
        let given = self.single.iter().filter(|((own, _), _)| *own == section);
        records.extend(given.map(|((_, number), data)| (*number, &data[..])));
        records.into_iter().collect()
    }
}

/// The parts of a table, in the order in which `vkCmdTraceRaysKHR` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Generation,
    Miss,
    Hit,
    Callable,
}

impl Section {
    const ALL: [Self; 4] = [Self::Generation, Self::Miss, Self::Hit, Self::Callable];

    fn of(stage: Stage) -> Self {
        match stage {
            Stage::RayGeneration => Self::Generation,
            Stage::Miss => Self::Miss,
            Stage::Callable => Self::Callable,
            _ => Self::Hit,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Generation => "generation shader",
            Self::Miss => "miss shader",
            Self::Hit => "hit group",
            Self::Callable => "callable shader",
        }
    }
}

/// The contents of a shader binding table, apart from the handles that a created pipeline gives.
#[derive(Clone, Debug)]
pub struct BindingTable {
    bytes: Vec<u8>,
    /// The offset of each record, and the position of its group among all of the pipeline's.
    handles: Vec<(usize, usize)>,
    handle_size: usize,
    /// Their addresses are offsets into `bytes`.
    regions: [vk::StridedDeviceAddressRegionKHR; 4],
}

impl BindingTable {
    /// Lays out the records of the stages `S`. It fails if a record's data is not what its shaders take.
    pub fn new<S: RayStages>(
        records: &Records,
        properties: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_>,
    ) -> Result<Self> {
        Self::of_list(S::LIST, records, properties)
    }

    pub(crate) fn of_list(
        list: &StageList,
        records: &Records,
        properties: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_>,
    ) -> Result<Self> {
        let handle_size = properties.shader_group_handle_size as usize;
        let mut table = Self {
            bytes: Vec::new(),
            handles: Vec::new(),
            handle_size,
            regions: Default::default(),
        };
        for section in Section::ALL {
            let all = list.groups().map(|(_, stages)| stages).enumerate();
            let groups: Vec<_> = all
                .filter(|(_, stages)| Section::of(stages[0].interface.stage) == section)
                .collect();
            let mut placed = Vec::new();
            for (number, data) in records.of(section, groups.len()) {
                let (noun, count) = (section.noun(), groups.len());
                require!(
                    number < count,
                    "a record is for {noun} {number}, and the pipeline has only {count}"
                );
                let (position, stages) = groups[number];
                check_data(stages, data)?;
                placed.push((position, data));
            }
            table.regions[section as usize] = match section {
                Section::Miss | Section::Hit if placed.is_empty() => table.append_blank(properties),
                _ => table.append(&placed, properties)?,
            };
        }
        Ok(table)
    }

    /// One record without shaders, which every index selects. A ray that finds no record at all hangs NVIDIA's driver.
    fn append_blank(
        &mut self,
        properties: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_>,
    ) -> vk::StridedDeviceAddressRegionKHR {
        let start =
            self.bytes.len().next_multiple_of(properties.shader_group_base_alignment as usize);
        self.bytes.resize(start + self.handle_size, 0);
        vk::StridedDeviceAddressRegionKHR {
            device_address: start as u64,
            stride: 0,
            size: self.handle_size as u64,
        }
    }

    fn append(
        &mut self,
        records: &[(usize, &[u8])],
        properties: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_>,
    ) -> Result<vk::StridedDeviceAddressRegionKHR> {
        let Some(longest) = records.iter().map(|(_, data)| data.len()).max() else {
            return Ok(Default::default());
        };
        let stride = (self.handle_size + longest)
            .next_multiple_of(properties.shader_group_handle_alignment as usize);
        Error::check_limit(
            "the bytes of a shader record",
            stride as u64,
            properties.max_shader_group_stride,
        )?;
        let start =
            self.bytes.len().next_multiple_of(properties.shader_group_base_alignment as usize);
        self.bytes.resize(start + stride * records.len(), 0);
        for (offset, (group, data)) in (start..).step_by(stride).zip(records) {
            self.handles.push((offset, *group));
            self.bytes[offset + self.handle_size..][..data.len()].copy_from_slice(data);
        }
        let size = (self.bytes.len() - start) as u64;
        Ok(vk::StridedDeviceAddressRegionKHR {
            device_address: start as u64,
            stride: stride as u64,
            size,
        })
    }

    /// The table for the pipeline whose groups have `handles`, as `vkGetRayTracingShaderGroupHandlesKHR` gives them.
    ///
    /// # Panics
    ///
    /// If `handles` lacks one of the groups.
    pub fn bytes(&self, handles: &[u8]) -> Vec<u8> {
        let (mut bytes, size) = (self.bytes.clone(), self.handle_size);
        for &(offset, group) in &self.handles {
            bytes[offset..][..size].copy_from_slice(&handles[group * size..][..size]);
        }
        bytes
    }

    /// The generation, miss, hit and callable regions, once the bytes are at `address`. That is a multiple of
    /// `shaderGroupBaseAlignment`.
    pub fn regions(&self, address: vk::DeviceAddress) -> [vk::StridedDeviceAddressRegionKHR; 4] {
        self.regions.map(|region| match region.size {
            0 => region,
            _ => region.device_address(address + region.device_address),
        })
    }

    /// How many hit records there are.
    pub fn hit_count(&self) -> u64 {
        let region = self.regions[Section::Hit as usize];
        region.size.checked_div(region.stride).unwrap_or(0)
    }
}

fn check_data(stages: &[Entry], data: &[u8]) -> Result<()> {
    let taken = stages.iter().find_map(|entry| Some((entry, data_of(entry, RayClass::Record)?)));
    let (name, given) =
        (taken.map_or(&stages[0], |(entry, _)| entry).name.to_string_lossy(), data.len());
    if let Some((_, record)) = taken {
        let (type_name, size) = (record.type_name, record.size as usize);
        require!(
            given == size,
            "`{name}` takes a record of `{type_name}`, which has {size} bytes, and was given {given}: \
             put one into the pipeline's `Records`"
        );
    } else {
        require!(
            given == 0,
            "`{name}` takes no record, and was given {given} bytes: give it `&()`"
        );
    }
    Ok(())
}
