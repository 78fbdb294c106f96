//! Reads the texels around a point of one mip level.

use glam::{I64Vec2, I64Vec3, Vec3, Vec4};
use shader_interface::Dimension;

use super::cube::Face;
use super::{Channels, Place, Texels};
use crate::image::{Address, Compare, Filter};

/// A point of one layer or face of one mip level.
pub struct Footprint<'a> {
    pub texels: &'a Texels,
    pub level: usize,
    /// The layer, or `6 * cube + face`.
    pub layer: i64,
    /// From 0 to 1 along each axis.
    pub coordinate: Vec3,
    pub offset: I64Vec3,
    pub address: Address,
    /// What each texel is compared with before it is blended.
    pub comparison: Option<(Compare, f32)>,
}

impl Footprint<'_> {
    pub fn filter(&self, filter: Filter) -> Channels {
        if filter == Filter::Nearest {
            let (mut position, _) = self.split(0.0);
            if self.texels.dimension == Dimension::Cube {
                position = position.clamp(I64Vec3::ZERO, self.extent() - 1);
            }
            return self.texel(position);
        }
        let (first, fraction) = self.split(0.5);
        let corners = (0..1 << self.texels.axes()).map(|corner| {
            let step = I64Vec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
            let weight = (1.0 - step.as_vec3() - fraction).abs().element_product();
            // A texel that has no weight must not spread its infinity.
            if weight == 0.0 { Vec4::ZERO } else { self.texel(first + step).to::<Vec4>() * weight }
        });
        Channels::of::<Vec4>(corners.sum())
    }

    /// One channel of the four texels that a linear filter blends.
    pub fn gather(&self, channel: usize) -> Channels {
        let (first, _) = self.split(0.5);
        let steps = [[0, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 0]];
        Channels(steps.map(|step| self.texel(first + I64Vec3::from(step)).0[channel]))
    }

    fn extent(&self) -> I64Vec3 {
        self.texels.extent_of(self.level).as_i64vec3()
    }

    /// The texel that holds the point `shift` texels earlier, and how far into it that lies.
    fn split(&self, shift: f32) -> (I64Vec3, Vec3) {
        let mut point = self.coordinate * self.extent().as_vec3() - shift;
        (self.texels.axes()..3).for_each(|unused| point[unused] = 0.0);
        // Going through 32 bits leaves room for the offset.
        (point.floor().as_ivec3().as_i64vec3() + self.offset, point - point.floor())
    }

    /// The texel at a position that may be outside the image.
    fn texel(&self, mut position: I64Vec3) -> Channels {
        if self.texels.dimension == Dimension::Cube {
            return self.cube_texel(position.truncate());
        }
        let extent = self.extent();
        for axis in 0..self.texels.axes() {
            match wrap(self.address, position[axis], extent[axis]) {
                Some(inside) => position[axis] = inside,
                None => return self.compared(self.texels.encoding.round(Channels::default())),
            }
        }
        self.load(position, self.layer)
    }

    /// A cube has no edges: a texel beyond one is on the next face, and one beyond a corner is the mean of three.
    fn cube_texel(&self, position: I64Vec2) -> Channels {
        let size = self.extent().x;
        let inside = position.clamp(I64Vec2::ZERO, I64Vec2::splat(size - 1));
        let is_corner = position.cmpne(inside).all();
        if position == inside || is_corner && self.texels.encoding.is_integer() {
            return self.load(inside.extend(0), self.layer);
        }
        if is_corner {
            let three = [inside, inside.with_x(position.x), inside.with_y(position.y)];
            let sum: Vec4 =
                three.iter().map(|position| self.cube_texel(*position).to::<Vec4>()).sum();
            return Channels::of(sum / 3.0);
        }
        let (face, position) = Face(self.layer as usize % 6).across_edge(position, size);
        self.load(position.extend(0), self.layer / 6 * 6 + face.0 as i64)
    }

    fn load(&self, mut position: I64Vec3, layer: i64) -> Channels {
        if self.texels.axes() < 3 {
            position[self.texels.axes()] = layer;
        }
        self.compared(self.texels.load(Place { position, level: self.level as i64, sample: 0 }))
    }

    fn compared(&self, texel: Channels) -> Channels {
        let Some((compare, reference)) = self.comparison else { return texel };
        let depth: f32 = texel.to();
        let passes = match compare {
            Compare::Never => false,
            Compare::Less => reference < depth,
            Compare::Equal => reference == depth,
            Compare::LessOrEqual => reference <= depth,
            Compare::Greater => reference > depth,
            Compare::NotEqual => reference != depth,
            Compare::GreaterOrEqual => reference >= depth,
            Compare::Always => true,
        };
        Channels::of(f32::from(passes))
    }
}

/// The index within `0..size` that an index stands for, or `None` for the border.
fn wrap(address: Address, index: i64, size: i64) -> Option<i64> {
    match address {
        Address::ClampToEdge => Some(index.clamp(0, size - 1)),
        Address::ClampToBorder => (0..size).contains(&index).then_some(index),
        Address::Repeat => Some(index.rem_euclid(size)),
        Address::MirroredRepeat => {
            let index = index.rem_euclid(2 * size);
            Some(index.min(2 * size - 1 - index))
        }
    }
}
