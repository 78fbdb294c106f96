//! The create-infos of a ray-tracing pipeline that follow from its shaders.

use ash::prelude::VkResult;
use ash::vk;
use shader_interface::{Entry, Stage};

use super::{SpecializationData, StageModule};
use crate::ray::StageList;
use crate::{RayStages, Rays, Stages};

/// The shader modules of a ray-tracing pipeline, and its groups.
#[must_use = "the modules leak unless `destroy` is called"]
pub struct RayModules {
    modules: Vec<StageModule>,
    list: &'static StageList,
}

impl RayModules {
    /// Creates a module for each stage. It does not compile if they do not fit together.
    ///
    /// # Safety
    ///
    /// `device` is alive, and was created with the entry points' requirements.
    pub unsafe fn new<S: RayStages>(device: &ash::Device, stages: S) -> VkResult<Self> {
        let mut all = Self { modules: Vec::new(), list: S::LIST };
        for (entry, data) in with_constants(Rays::<S>::ENTRIES, &stages) {
            // SAFETY: the caller's contract, and that of `Shader`.
            match unsafe { StageModule::of_entry(device, &entry, data) } {
                Ok(module) => all.modules.push(module),
                Err(error) => {
                    // SAFETY: the modules have just been created on this device.
                    unsafe { all.destroy(device) };
                    return Err(error);
                }
            }
        }
        Ok(all)
    }

    /// The stages, in the order in which they are listed.
    pub fn stage_infos(&self) -> Vec<vk::PipelineShaderStageCreateInfo<'_>> {
        self.modules.iter().map(StageModule::create_info).collect()
    }

    /// The groups, in the order in which they are listed. They refer to [`stage_infos`](Self::stage_infos).
    pub fn group_infos(&self) -> Vec<vk::RayTracingShaderGroupCreateInfoKHR<'static>> {
        group_infos(self.list)
    }

    /// Destroys the modules. Pipelines that were created from them stay valid.
    ///
    /// # Safety
    ///
    /// They belong to `device`.
    pub unsafe fn destroy(self, device: &ash::Device) {
        for module in self.modules {
            // SAFETY: the caller's contract.
            unsafe { module.destroy(device) }
        }
    }
}

/// The caller names the `entries`, since rustc shows the line that calls the function whose constant fails.
pub(crate) fn with_constants(
    entries: &[Entry],
    stages: &impl RayStages,
) -> Vec<(Entry, SpecializationData)> {
    let mut constants = Vec::new();
    stages.append_constants(&mut constants);
    entries.iter().copied().zip(constants).collect()
}

pub(crate) fn group_infos(
    list: &StageList,
) -> Vec<vk::RayTracingShaderGroupCreateInfoKHR<'static>> {
    use vk::RayTracingShaderGroupTypeKHR as Kind;
    let info = |(start, group): (usize, &[Entry])| {
        let find = |stage| {
            let position = group.iter().position(|entry| entry.interface.stage == stage);
            position.map_or(vk::SHADER_UNUSED_KHR, |position| (start + position) as u32)
        };
        let (kind, general) =
            match (group[0].interface.stage.is_in_hit_group(), find(Stage::Intersection)) {
                (false, _) => (Kind::GENERAL, start as u32),
                (true, vk::SHADER_UNUSED_KHR) => (Kind::TRIANGLES_HIT_GROUP, vk::SHADER_UNUSED_KHR),
                (true, _) => (Kind::PROCEDURAL_HIT_GROUP, vk::SHADER_UNUSED_KHR),
            };
        vk::RayTracingShaderGroupCreateInfoKHR::default()
            .ty(kind)
            .general_shader(general)
            .intersection_shader(find(Stage::Intersection))
            .any_hit_shader(find(Stage::AnyHit))
            .closest_hit_shader(find(Stage::ClosestHit))
    };
    list.groups().map(info).collect()
}
