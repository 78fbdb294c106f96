//! The cooperative matrices that a physical device has.

use ash::prelude::VkResult;
use ash::{khr, vk};
use shader_interface::{Entry, Feature, MatrixProduct, Scalar};

use super::{DeviceSupport, Lack, Need};

/// The shapes in which a physical device multiplies cooperative matrices, and the subgroups that hold them.
#[derive(Clone, Debug, Default)]
pub struct MatrixSupport {
    products: Vec<MatrixProduct>,
    subgroup_size: u32,
}

impl MatrixSupport {
    /// Asks the driver. This is apart from [`DeviceSupport`] because it takes the loader, for an extension's function.
    ///
    /// # Safety
    ///
    /// `instance` is alive and comes from `loader`, and `support` was queried from it for `physical`.
    pub unsafe fn query(
        loader: &ash::Entry,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        support: &DeviceSupport,
    ) -> VkResult<Self> {
        if !support
            .offered()
            .is_some_and(|offered| offered.needs_feature(Feature::CooperativeMatrix))
        {
            return Ok(Self::default());
        }
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
        // SAFETY: the caller's contract, and a device with the feature has the extension and Vulkan 1.2.
        let products = unsafe {
            instance.get_physical_device_properties2(physical, &mut query);
            khr::cooperative_matrix::Instance::new(loader, instance)
                .get_physical_device_cooperative_matrix_properties(physical)?
                .iter()
                .filter_map(product)
                .collect()
        };
        Ok(Self { products, subgroup_size: subgroups.subgroup_size })
    }

    /// Every product that `mul_add` can be; none if the device has no cooperative matrices.
    pub fn products(&self) -> &[MatrixProduct] {
        &self.products
    }

    /// The invocations that hold one matrix, if the device has any. Only a shader with the target Vulkan 1.3 may get
    /// another number.
    pub fn subgroup_size(&self) -> Option<u32> {
        Some(self.subgroup_size).filter(|size| *size > 0)
    }

    /// What the device lacks for the cooperative matrices of these entry points. Running one that lacks anything is
    /// undefined behaviour.
    pub fn lacks(&self, entries: &[Entry]) -> Vec<Lack> {
        let of_entry = |entry: &Entry| {
            let name = entry.name;
            self.unmet(entry).into_iter().map(move |need| Lack { entry: name, need })
        };
        entries.iter().flat_map(of_entry).collect()
    }

    fn unmet(&self, entry: &Entry) -> Vec<Need> {
        let shapes = entry.interface.matrices.iter().copied();
        let shapes = shapes.filter(|need| !self.products.iter().any(|product| product.meets(need)));
        let subgroups = match (entry.interface.workgroup_size, self.subgroup_size()) {
            (Some([threads, ..]), Some(subgroup_size))
                if entry.requirements.needs_feature(Feature::ComputeFullSubgroups)
                    && !threads.is_multiple_of(subgroup_size) =>
            {
                Some(Need::FullSubgroups { threads, subgroup_size })
            }
            _ => None,
        };
        shapes.map(Need::Matrix).chain(subgroups).collect()
    }
}

/// A product that the driver lists, unless it is of a kind that shaders cannot ask for.
fn product(listed: &vk::CooperativeMatrixPropertiesKHR<'_>) -> Option<MatrixProduct> {
    let is_usable = listed.scope == vk::ScopeKHR::SUBGROUP
        && listed.saturating_accumulation == vk::FALSE
        && listed.c_type == listed.result_type;
    let [a, b, c] = [listed.a_type, listed.b_type, listed.c_type].map(scalar);
    is_usable.then_some(MatrixProduct {
        m: listed.m_size,
        n: listed.n_size,
        k: listed.k_size,
        a: a?,
        b: b?,
        c: c?,
    })
}

fn scalar(component: vk::ComponentTypeKHR) -> Option<Scalar> {
    use vk::ComponentTypeKHR as Component;
    Some(match component {
        Component::FLOAT16 => Scalar::F16,
        Component::FLOAT32 => Scalar::F32,
        Component::FLOAT64 => Scalar::F64,
        Component::SINT8 => Scalar::I8,
        Component::SINT16 => Scalar::I16,
        Component::SINT32 => Scalar::I32,
        Component::SINT64 => Scalar::I64,
        Component::UINT8 => Scalar::U8,
        Component::UINT16 => Scalar::U16,
        Component::UINT32 => Scalar::U32,
        Component::UINT64 => Scalar::U64,
        _ => return None,
    })
}
