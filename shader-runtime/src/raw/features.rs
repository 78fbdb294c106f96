//! From the requirements of shaders to the feature structs that create a device.

use std::ffi::{CStr, CString, c_char, c_void};

use ash::vk;
use shader_interface::{Extension, Feature, Requirements, Target};

use super::feature_table::{Forerunners, is_core};

/// The features and extensions to create a device with.
///
/// A feature may appear only once in a create-info, so set the host's own in these structs rather
/// than chaining a second one. On Vulkan 1.1 the features that shaders need are passed in the
/// structs of their extensions.
pub struct DeviceFeatures {
    /// The features of Vulkan 1.0.
    pub vulkan10: vk::PhysicalDeviceFeatures,
    /// The features of Vulkan 1.1.
    pub vulkan11: vk::PhysicalDeviceVulkan11Features<'static>,
    /// The features of Vulkan 1.2.
    pub vulkan12: vk::PhysicalDeviceVulkan12Features<'static>,
    /// The features of Vulkan 1.3.
    pub vulkan13: vk::PhysicalDeviceVulkan13Features<'static>,
    pub(super) atomic_float: vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT<'static>,
    pub(super) atomic_float2: vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT<'static>,
    pub(super) image_int64: vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT<'static>,
    pub(super) acceleration: vk::PhysicalDeviceAccelerationStructureFeaturesKHR<'static>,
    pub(super) ray_query: vk::PhysicalDeviceRayQueryFeaturesKHR<'static>,
    pub(super) ray_pipeline: vk::PhysicalDeviceRayTracingPipelineFeaturesKHR<'static>,
    pub(super) position_fetch: vk::PhysicalDeviceRayTracingPositionFetchFeaturesKHR<'static>,
    pub(super) mesh: vk::PhysicalDeviceMeshShaderFeaturesEXT<'static>,
    pub(super) clock: vk::PhysicalDeviceShaderClockFeaturesKHR<'static>,
    pub(super) density_map: vk::PhysicalDeviceFragmentDensityMapFeaturesEXT<'static>,
    pub(super) barycentric: vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR<'static>,
    pub(super) matrices: vk::PhysicalDeviceCooperativeMatrixFeaturesKHR<'static>,
    pub(super) forerunners: Forerunners,
    pub(super) version: Target,
    extensions: Vec<CString>,
    extension_pointers: Vec<*const c_char>,
}

impl DeviceFeatures {
    /// Exactly what `requirements` asks for. `version` is the `apiVersion` of the instance, and is
    /// raised to that of the requirements if it is lower.
    pub fn new(requirements: &Requirements, version: Target) -> Self {
        let version = version.max(requirements.target());
        let extensions =
            requirements.extensions().filter(|&extension| !is_core(extension, version));
        let mut features = Self {
            vulkan10: Default::default(),
            vulkan11: Default::default(),
            vulkan12: Default::default(),
            vulkan13: Default::default(),
            atomic_float: Default::default(),
            atomic_float2: Default::default(),
            image_int64: Default::default(),
            acceleration: Default::default(),
            ray_query: Default::default(),
            ray_pipeline: Default::default(),
            position_fetch: Default::default(),
            mesh: Default::default(),
            clock: Default::default(),
            density_map: Default::default(),
            barycentric: Default::default(),
            matrices: Default::default(),
            forerunners: Forerunners::default(),
            version,
            extensions: extensions
                .filter_map(|extension| CString::new(extension.name()).ok())
                .collect(),
            extension_pointers: Vec::new(),
        };
        for feature in requirements.features() {
            if let Some(member) = features.member(feature) {
                *member = vk::TRUE;
            }
        }
        // Vulkan 1.2 insists on the two features that took this extension's place.
        if features.has_extension(Extension::ExtShaderViewportIndexLayer) {
            features.vulkan12.shader_output_layer = vk::TRUE;
            features.vulkan12.shader_output_viewport_index = vk::TRUE;
        }
        features
    }

    /// Also enables an extension of the host's own, such as `VK_KHR_swapchain`.
    pub fn add_extension(&mut self, name: &CStr) {
        if !self.extensions().any(|present| present == name) {
            self.extensions.push(name.to_owned());
        }
    }

    /// The device extensions to enable.
    pub fn extensions(&self) -> impl Iterator<Item = &CStr> {
        self.extensions.iter().map(CString::as_c_str)
    }

    /// A create-info with these features and extensions. Add the queues, and any other structs.
    pub fn create_info(&mut self) -> vk::DeviceCreateInfo<'_> {
        self.extension_pointers = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let p_next = self.link().cast_const();
        vk::DeviceCreateInfo { p_next, ..Default::default() }
            .enabled_features(&self.vulkan10)
            .enabled_extension_names(&self.extension_pointers)
    }

    /// The features of `physical` among those that shaders can need.
    ///
    /// # Safety
    ///
    /// `physical` belongs to `instance`, and both have the version and the extensions of `offered`.
    pub(super) unsafe fn supported(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        offered: &Requirements,
    ) -> Vec<Feature> {
        let mut features = Self::new(offered, offered.target());
        let mut query =
            vk::PhysicalDeviceFeatures2 { p_next: features.link(), ..Default::default() };
        // SAFETY: the caller's contract, and the chain stays in place during the call.
        unsafe { instance.get_physical_device_features2(physical, &mut query) };
        features.vulkan10 = query.features;
        features.read_forerunners();
        // Alone, the memory model would forbid the scope `Device` to every shader.
        features.vulkan12.vulkan_memory_model &= features.vulkan12.vulkan_memory_model_device_scope;
        let all = Feature::ALL.iter().copied();
        all.filter(|feature| feature.least_target() <= offered.target())
            .filter(|&feature| features.member(feature).is_some_and(|member| *member == vk::TRUE))
            .collect()
    }

    pub(super) fn has_extension(&self, extension: Extension) -> bool {
        self.extensions().any(|name| name.to_bytes() == extension.name().as_bytes())
    }

    /// Chains the structs that apply, and returns the first.
    fn link(&mut self) -> *mut c_void {
        let mut next = std::ptr::null_mut();
        self.link_forerunners(&mut next);
        macro_rules! link {
            ($($group:ident if $applies:expr;)*) => {$(
                if $applies {
                    self.$group.p_next = next;
                    next = (&raw mut self.$group).cast();
                }
            )*};
        }
        link! {
            vulkan11 if self.version >= Target::Vulkan1_2;
            vulkan12 if self.version >= Target::Vulkan1_2;
            vulkan13 if self.version >= Target::Vulkan1_3;
            atomic_float if self.has_extension(Extension::ExtShaderAtomicFloat);
            atomic_float2 if self.has_extension(Extension::ExtShaderAtomicFloat2);
            image_int64 if self.has_extension(Extension::ExtShaderImageAtomicInt64);
            acceleration if self.has_extension(Extension::KhrAccelerationStructure);
            ray_query if self.has_extension(Extension::KhrRayQuery);
            ray_pipeline if self.has_extension(Extension::KhrRayTracingPipeline);
            position_fetch if self.has_extension(Extension::KhrRayTracingPositionFetch);
            mesh if self.has_extension(Extension::ExtMeshShader);
            clock if self.has_extension(Extension::KhrShaderClock);
            density_map if self.has_extension(Extension::ExtFragmentDensityMap);
            barycentric if self.has_extension(Extension::KhrFragmentShaderBarycentric);
            matrices if self.has_extension(Extension::KhrCooperativeMatrix);
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_has_a_member_of_its_own() {
        let mut features = DeviceFeatures::new(&Requirements::default(), Target::Vulkan1_3);
        for &feature in Feature::ALL {
            let member =
                features.member(feature).unwrap_or_else(|| panic!("`{feature}` has no member"));
            assert_eq!(
                std::mem::replace(member, vk::TRUE),
                vk::FALSE,
                "`{feature}` shares its member"
            );
        }
    }
}
