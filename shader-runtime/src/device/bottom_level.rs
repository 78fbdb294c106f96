//! Bottom-level acceleration structures, which hold triangles or boxes.

use std::sync::Arc;

use ash::vk;
use glam::Vec3;

use super::acceleration::{Build, Structure};
use super::{Buffer, Device};
use crate::error::require;
use crate::{Error, Result};

/// The shape of one object, which [`Instance`](crate::Instance)s place in a scene. Clones share it.
#[derive(Clone)]
pub struct BottomLevel {
    pub(super) structure: Arc<Structure>,
}

/// One geometry of a [`BottomLevel`]. It is opaque unless it is made [`translucent`](Self::translucent).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Primitives<'a> {
    source: Source<'a>,
    is_opaque: bool,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Triangles(&'a [[Vec3; 3]]),
    Indexed(&'a [Vec3], &'a [[u32; 3]]),
    OnDevice(&'a Buffer<[Vec3; 3]>),
    Boxes(&'a [[Vec3; 2]]),
}

impl<'a> Primitives<'a> {
    /// Triangles, each with its own corners.
    pub fn triangles(corners: &'a [[Vec3; 3]]) -> Self {
        Self { source: Source::Triangles(corners), is_opaque: true }
    }

    /// Triangles, each with three indices into `vertices`.
    pub fn indexed(vertices: &'a [Vec3], triangles: &'a [[u32; 3]]) -> Self {
        Self { source: Source::Indexed(vertices, triangles), is_opaque: true }
    }

    /// The triangles that a buffer holds after all that was submitted before.
    pub fn triangles_in(corners: &'a Buffer<[Vec3; 3]>) -> Self {
        Self { source: Source::OnDevice(corners), is_opaque: true }
    }

    /// Boxes, each from its least corner to its greatest. A shader decides what a ray hits inside one.
    pub fn boxes(corners: &'a [[Vec3; 2]]) -> Self {
        Self { source: Source::Boxes(corners), is_opaque: true }
    }

    /// Has each hit put before the any-hit shader, once, or before the ray query.
    pub fn translucent(self) -> Self {
        Self { is_opaque: false, ..self }
    }

    fn count(&self) -> usize {
        match self.source {
            Source::Triangles(corners) => corners.len(),
            Source::Indexed(_, triangles) => triangles.len(),
            Source::OnDevice(corners) => corners.len(),
            Source::Boxes(corners) => corners.len(),
        }
    }

    fn describe(
        &self,
        build: &mut Build<'_>,
    ) -> Result<vk::AccelerationStructureGeometryKHR<'static>> {
        let geometry = match self.source {
            Source::Triangles(corners) => {
                triangles(build.upload(bytemuck::cast_slice(corners))?, 3 * corners.len(), None)
            }
            Source::Indexed(vertices, indices) => {
                let (last, count) =
                    (indices.as_flattened().iter().copied().max().unwrap_or(0), vertices.len());
                require!(
                    (last as usize) < count,
                    "a triangle has the index {last}, and there are {count} vertices"
                );
                let indices = build.upload(bytemuck::cast_slice(indices))?;
                triangles(build.upload(bytemuck::cast_slice(vertices))?, count, Some(indices))
            }
            Source::OnDevice(corners) => {
                build.context.require_own(corners.range.context(), "corners")?;
                require!(
                    corners.range.offset.is_multiple_of(4),
                    "`corners` does not start at a multiple of 4 bytes"
                );
                triangles(build.read(corners.range.clone())?, 3 * corners.len(), None)
            }
            Source::Boxes(corners) => {
                for (index, [least, greatest]) in corners.iter().enumerate() {
                    require!(
                        least.cmple(*greatest).all(),
                        "box {index} goes from {least} to {greatest}: give its least corner first"
                    );
                }
                let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default()
                    .data(build.upload(bytemuck::cast_slice(corners))?)
                    .stride(size_of::<[Vec3; 2]>() as u64);
                vk::AccelerationStructureGeometryKHR::default()
                    .geometry_type(vk::GeometryTypeKHR::AABBS)
                    .geometry(vk::AccelerationStructureGeometryDataKHR { aabbs })
            }
        };
        Ok(geometry.flags(match self.is_opaque {
            true => vk::GeometryFlagsKHR::OPAQUE,
            false => vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION,
        }))
    }
}

fn triangles(
    vertices: vk::DeviceOrHostAddressConstKHR,
    vertex_count: usize,
    indices: Option<vk::DeviceOrHostAddressConstKHR>,
) -> vk::AccelerationStructureGeometryKHR<'static> {
    let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
        .vertex_format(vk::Format::R32G32B32_SFLOAT)
        .vertex_data(vertices)
        .vertex_stride(size_of::<Vec3>() as u64)
        .max_vertex(u32::try_from(vertex_count - 1).unwrap_or(u32::MAX))
        .index_type(indices.map_or(vk::IndexType::NONE_KHR, |_| vk::IndexType::UINT32))
        .index_data(indices.unwrap_or_default());
    vk::AccelerationStructureGeometryKHR::default()
        .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
        .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
}

impl Device {
    /// Builds a structure of these geometries, which are all triangles or all boxes, and waits for it. A hit's
    /// geometry index is its position here.
    pub fn bottom_level(&self, geometries: &[Primitives<'_>]) -> Result<BottomLevel> {
        let mut build = Build::new(&self.context)?;
        if geometries.is_empty() || geometries.iter().any(|geometry| geometry.count() == 0) {
            return Err(Error::Empty(
                "a bottom-level structure, or one of its geometries,".to_owned(),
            ));
        }
        let boxes = geometries
            .iter()
            .filter(|geometry| matches!(geometry.source, Source::Boxes(_)))
            .count();
        require!(
            boxes == 0 || boxes == geometries.len(),
            "one bottom-level structure cannot hold both triangles and boxes: build one for each"
        );
        let primitives: u64 = geometries.iter().map(|geometry| geometry.count() as u64).sum();
        let most_primitives = build.limits.max_primitive_count.min(u32::MAX.into());
        Error::check_limit(
            "the geometries of a structure",
            geometries.len() as u64,
            build.limits.max_geometry_count,
        )?;
        Error::check_limit("the primitives of a structure", primitives, most_primitives)?;
        for geometry in geometries {
            let described = geometry.describe(&mut build)?;
            build.add(described, geometry.count() as u32);
        }
        // SAFETY: the kinds, the counts, the indices and the boxes have been checked.
        let structure = unsafe { build.run(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL) }?;
        Ok(BottomLevel { structure: Arc::new(structure) })
    }
}

impl BottomLevel {
    /// Its device address, for instances that the caller builds. It does not keep the structure alive.
    pub fn address(&self) -> vk::DeviceAddress {
        self.structure.address
    }
}
