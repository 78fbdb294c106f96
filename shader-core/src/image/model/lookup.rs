//! From the operands of a sampling method to mip levels and a point in each.

use alloc::sync::Arc;

use glam::{I64Vec3, Vec2, Vec3, Vec4};
use shader_interface::Dimension;

use super::cube::Face;
use super::filter::Footprint;
use super::{Channels, Numbers, Texels};
use crate::arch::fragment::{Grain, slopes};
use crate::image::{Filter, SamplerOptions};

/// How the mip level is chosen.
#[derive(Clone, Copy)]
pub enum Level {
    /// By the derivatives in the quad, and then this bias.
    Implicit(f32),
    Explicit(f32),
    /// By these derivatives, towards the right and downwards.
    Gradient(Vec3, Vec3),
}

/// The operands of a sampling method.
#[derive(Clone, Copy)]
pub struct Lookup {
    coordinate: Vec4,
    /// The lane that divides the others and the depth.
    divisor: Option<usize>,
    level: Level,
    offset: I64Vec3,
    depth: Option<f32>,
}

impl Lookup {
    pub fn at<T: Numbers>(coordinate: T) -> Self {
        let (coordinate, level) = (Channels::of(coordinate).to(), Level::Implicit(0.0));
        Self { coordinate, divisor: None, level, offset: I64Vec3::ZERO, depth: None }
    }

    pub fn projected<T: Numbers>(coordinate: T) -> Self {
        Self { divisor: Some(T::CHANNEL_COUNT - 1), ..Self::at(coordinate) }
    }

    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn lod(self, lod: f32) -> Self {
        self.level(Level::Explicit(lod))
    }

    pub fn gradient<T: Numbers>(self, dx: T, dy: T) -> Self {
        self.level(Level::gradient(dx, dy))
    }

    pub fn offset(self, offset: I64Vec3) -> Self {
        Self { offset, ..self }
    }

    pub fn depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    fn divided(self) -> Self {
        let divisor = self.divisor.map_or(1.0, |lane| self.coordinate[lane]);
        let (coordinate, depth) =
            (self.coordinate / divisor, self.depth.map(|depth| depth / divisor));
        Self { coordinate, depth, divisor: None, ..self }
    }
}

impl Level {
    pub fn gradient<T: Numbers>(dx: T, dy: T) -> Self {
        Self::Gradient(Channels::of(dx).to(), Channels::of(dy).to())
    }
}

/// An image and a sampler, for the method `operation`.
pub struct Sampling {
    pub operation: &'static str,
    pub texels: Arc<Texels>,
    pub options: SamplerOptions,
}

impl Sampling {
    #[track_caller]
    pub fn sample(&self, lookup: Lookup) -> Channels {
        self.check_comparison(&lookup);
        assert!(
            !(self.texels.encoding.is_integer() && self.options.blends()),
            "`{}` cannot blend integers: use a sampler whose filters are `Nearest`",
            self.operation
        );
        let lookup = lookup.divided();
        // With one level, and one filter for both directions, the derivatives would change nothing.
        let level =
            if self.texels.levels.len() == 1 { 0.0 } else { self.accessed(self.detail(&lookup)) };
        let at = |level| self.footprint(&lookup, level).filter(self.options.filter);
        let (finer, weight) = (level as usize, level - libm::floorf(level));
        if weight == 0.0 {
            return at(finer);
        }
        Channels::of(at(finer).to::<Vec4>().lerp(at(finer + 1).to(), weight))
    }

    #[track_caller]
    pub fn gather(&self, lookup: Lookup, channel: u32) -> Channels {
        self.check_comparison(&lookup);
        assert!(channel < 4, "`{}` takes a component from 0 to 3, not {channel}", self.operation);
        self.footprint(&lookup, 0).gather(channel as usize)
    }

    #[track_caller]
    pub fn query_lod(&self, lookup: Lookup) -> Vec2 {
        let detail = self.detail(&lookup);
        Vec2::new(self.accessed(detail), detail)
    }

    #[track_caller]
    fn check_comparison(&self, lookup: &Lookup) {
        let needed = if lookup.depth.is_some() { "with" } else { "without" };
        assert!(
            lookup.depth.is_some() == self.options.compare.is_some(),
            "`{}` needs a sampler {needed} a comparison",
            self.operation
        );
    }

    /// The level of detail: the logarithm of how many texels one step between fragments covers.
    #[track_caller]
    fn detail(&self, lookup: &Lookup) -> f32 {
        let point = lookup.coordinate.truncate();
        let (dx, dy, bias) = match lookup.level {
            Level::Explicit(lod) => return lod,
            Level::Gradient(dx, dy) => (dx, dy, 0.0),
            Level::Implicit(bias) => {
                let slopes = slopes(self.operation, point, Grain::Coarse);
                (slopes.x, slopes.y, bias)
            }
        };
        let in_texels = |mut slope: Vec3| {
            if self.texels.dimension == Dimension::Cube {
                slope = Face::towards(point).slope(point, slope).extend(0.0);
            }
            (self.texels.axes()..3).for_each(|unused| slope[unused] = 0.0);
            (slope * self.texels.extent.as_vec3()).length()
        };
        libm::log2f(in_texels(dx).max(in_texels(dy))) + bias
    }

    /// The mip level that is read, with a fraction if two are blended.
    fn accessed(&self, detail: f32) -> f32 {
        let last = (self.texels.levels.len() - 1) as f32;
        let level = if detail > 0.0 { detail.min(last) } else { 0.0 };
        match self.options.mip_filter {
            Filter::Nearest => libm::ceilf(level + 0.5) - 1.0,
            Filter::Linear => level,
        }
    }

    fn footprint(&self, lookup: &Lookup, level: usize) -> Footprint<'_> {
        let (texels, mut coordinate) = (&*self.texels, lookup.coordinate.truncate());
        let nearest =
            |layer: f32, count: u32| (libm::rintf(layer) as i64).clamp(0, i64::from(count) - 1);
        let layer = if texels.dimension == Dimension::Cube {
            let face = Face::towards(coordinate);
            coordinate = face.coordinate(coordinate).extend(0.0);
            6 * nearest(lookup.coordinate.w, texels.extent.z / 6) + face.0 as i64
        } else if texels.is_arrayed {
            nearest(coordinate[texels.axes()], texels.extent[texels.axes()])
        } else {
            0
        };
        let (offset, address) = (lookup.offset, self.options.address);
        let comparison = self.options.compare.zip(lookup.depth);
        Footprint { texels, level, layer, coordinate, offset, address, comparison }
    }
}

#[cfg(feature = "std")]
impl Texels {
    /// The mip level after the last one, as a blit makes it. Integers are picked and not blended.
    pub fn next_level(&self) -> alloc::vec::Vec<crate::Shared<Channels>> {
        let (level, axes) = (self.levels.len() - 1, self.axes());
        let filter = if self.encoding.is_integer() { Filter::Nearest } else { Filter::Linear };
        let extent = self.extent_of(level + 1).as_i64vec3();
        let texel = |index: i64| {
            let position = index / I64Vec3::new(1, extent.x, extent.x * extent.y) % extent;
            let footprint = Footprint {
                texels: self,
                level,
                layer: if axes < 3 { position[axes] } else { 0 },
                coordinate: (position.as_vec3() + 0.5) / extent.as_vec3(),
                offset: I64Vec3::ZERO,
                address: crate::image::Address::ClampToEdge,
                comparison: None,
            };
            self.encoding.round(footprint.filter(filter)).into()
        };
        (0..extent.element_product()).map(texel).collect()
    }
}
