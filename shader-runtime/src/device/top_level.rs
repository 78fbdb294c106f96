//! Top-level acceleration structures, which place objects in a scene.

use std::sync::Arc;

use ash::vk;
use glam::{Affine3A, Mat4};

use super::acceleration::{Build, Structure};
use super::{BottomLevel, Device};
use crate::error::require;
use crate::raw::RawAccelerationStructure;
use crate::{Error, Result};

/// A scene, which is bound where a shader takes an `AccelerationStructure`. It keeps its objects alive, and clones
/// share it.
#[derive(Clone)]
pub struct TopLevel {
    pub(super) structure: Arc<Structure>,
}

/// One object in a scene. Start from [`Instance::of`], and set fields with struct update syntax.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    /// Its shape.
    pub object: &'a BottomLevel,
    /// From the object's space to the world's. It has an inverse.
    pub transform: Affine3A,
    /// What shaders get as `instance_custom_index`, in 24 bits.
    pub custom_index: u32,
    /// A ray sees it if this shares a bit with the ray's `cull_mask`.
    pub mask: u8,
    /// The first of its hit records, in 24 bits.
    pub hit_record: u32,
    /// Which way its triangles face, and whether it overrides the opacity of its geometry.
    pub flags: vk::GeometryInstanceFlagsKHR,
}

impl<'a> Instance<'a> {
    /// The object where it is, seen by every ray, with the custom index 0 and the hit record 0.
    pub fn of(object: &'a BottomLevel) -> Self {
        let flags = vk::GeometryInstanceFlagsKHR::empty();
        Self {
            object,
            transform: Affine3A::IDENTITY,
            custom_index: 0,
            mask: u8::MAX,
            hit_record: 0,
            flags,
        }
    }

    /// The words of a `VkAccelerationStructureInstanceKHR`, for the instance at this position.
    fn words(&self, index: usize) -> Result<[u32; 16]> {
        use vk::GeometryInstanceFlagsKHR as Flags;
        for (name, number) in [("custom_index", self.custom_index), ("hit_record", self.hit_record)]
        {
            require!(
                number < 1 << 24,
                "the `{name}` of instance {index} is {number}, which does not fit into 24 bits"
            );
        }
        require!(
            self.transform.is_finite() && self.transform.matrix3.determinant() != 0.0,
            "the transform of instance {index} has no inverse: hide an instance with a `mask` of 0"
        );
        require!(
            self.flags.as_raw() < 1 << 4
                && !self.flags.contains(Flags::FORCE_OPAQUE | Flags::FORCE_NO_OPAQUE),
            "the flags of instance {index} contradict each other or need another extension: {:?}",
            self.flags
        );
        let mut words = Mat4::from(self.transform).transpose().to_cols_array().map(f32::to_bits);
        words[12] = self.custom_index | u32::from(self.mask) << 24;
        words[13] = self.hit_record | self.flags.as_raw() << 24;
        [words[14], words[15]] = bytemuck::cast(self.object.address());
        Ok(words)
    }
}

impl Device {
    /// Builds a scene of these instances, and waits for it. A hit's `instance_id` is its position here.
    pub fn top_level(&self, instances: &[Instance<'_>]) -> Result<TopLevel> {
        let mut build = Build::new(&self.context)?;
        let most = build.limits.max_instance_count.min(u32::MAX.into());
        Error::check_limit("the instances of a scene", instances.len() as u64, most)?;
        let mut words = Vec::with_capacity(instances.len());
        for (index, instance) in instances.iter().enumerate() {
            self.context.require_own(instance.object.structure.context(), "object")?;
            words.push(instance.words(index)?);
        }
        let data = build.upload(bytemuck::cast_slice(&words))?;
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR {
                instances: vk::AccelerationStructureGeometryInstancesDataKHR::default().data(data),
            });
        build.add(geometry, instances.len() as u32);
        // SAFETY: each instance has been checked, and its object is borrowed until the build has finished.
        let mut structure = unsafe { build.run(vk::AccelerationStructureTypeKHR::TOP_LEVEL) }?;
        structure.parts =
            instances.iter().map(|instance| instance.object.structure.clone()).collect();
        structure.last_hit_record =
            instances.iter().map(|instance| instance.hit_record).max().unwrap_or(0);
        Ok(TopLevel { structure: Arc::new(structure) })
    }
}

impl TopLevel {
    /// Its device address, for `AccelerationStructure::from_u64`. It does not keep the scene alive.
    pub fn address(&self) -> vk::DeviceAddress {
        self.structure.address
    }

    /// The handle, for the [`raw`](crate::raw) layer. It does not keep the scene alive.
    pub fn raw(&self) -> RawAccelerationStructure {
        RawAccelerationStructure(self.structure.handle())
    }
}
