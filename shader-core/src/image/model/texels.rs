//! The contents of an image, and access to them by position.

use alloc::vec::Vec;

use glam::{I64Vec3, UVec3};
use shader_interface::Dimension;

use super::Channels;
use super::encoding::Encoding;
use crate::Shared;

/// The contents of an image.
pub struct Texels {
    pub dimension: Dimension,
    pub is_arrayed: bool,
    /// The number of positions along each lane of the first mip level. A layer or a cube's face is the last lane.
    pub extent: UVec3,
    pub samples: u32,
    pub encoding: Encoding,
    /// For each mip level, the samples of each texel, row by row and layer by layer.
    pub levels: Vec<Vec<Shared<Channels>>>,
}

/// One sample of one texel, which may be outside the image.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub position: I64Vec3,
    pub level: i64,
    pub sample: i64,
}

impl Place {
    /// The first sample at a position of the first mip level.
    pub fn at(position: Channels) -> Self {
        Self { position: I64Vec3::from_slice(&position.0), level: 0, sample: 0 }
    }
}

impl Texels {
    /// The number of lanes of a position that are not its layer or face.
    pub fn axes(&self) -> usize {
        match self.dimension {
            Dimension::OneD | Dimension::Buffer => 1,
            Dimension::TwoD | Dimension::Cube | Dimension::Subpass => 2,
            Dimension::ThreeD => 3,
        }
    }

    pub fn extent_of(&self, level: usize) -> UVec3 {
        let mut extent = self.extent;
        (0..self.axes()).for_each(|axis| extent[axis] = (extent[axis] >> level).max(1));
        extent
    }

    /// The size of the nearest mip level as a shader asks for it, which counts cubes and not their faces.
    pub fn size(&self, level: u32) -> Channels {
        let mut size = self.extent_of(self.nearest_level(level.into()));
        if self.dimension == Dimension::Cube {
            size.z /= 6;
        }
        Channels::of(size)
    }

    fn nearest_level(&self, level: i64) -> usize {
        level.clamp(0, self.levels.len() as i64 - 1) as usize
    }

    /// The texel that is nearest to `place`.
    pub fn load(&self, place: Place) -> Channels {
        self.nearest(place).0.get()
    }

    /// Changes a texel in one step, and gives what it was. Outside the image, that is zero and nothing changes.
    pub fn update(&self, place: Place, change: &dyn Fn(Channels) -> Channels) -> Channels {
        let (texel, true) = self.nearest(place) else { return Channels::default() };
        texel.locked(|texel| core::mem::replace(texel, self.encoding.round(change(*texel))))
    }

    /// The nearest texel, and whether it is at that very place.
    fn nearest(&self, place: Place) -> (&Shared<Channels>, bool) {
        let level = self.nearest_level(place.level);
        let (extent, samples) = (self.extent_of(level).as_i64vec3(), i64::from(self.samples));
        let position = place.position.clamp(I64Vec3::ZERO, extent - 1);
        let sample = place.sample.clamp(0, samples - 1);
        let index =
            ((position.z * extent.y + position.y) * extent.x + position.x) * samples + sample;
        (&self.levels[level][index as usize], position == place.position && sample == place.sample)
    }
}
