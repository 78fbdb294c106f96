//! The faces of a cube.

use glam::{I64Vec2, Vec2, Vec3};

/// One of +X, -X, +Y, -Y, +Z and -Z, in that order.
#[derive(Clone, Copy)]
pub struct Face(pub usize);

impl Face {
    /// The face that a direction points at. On an edge, `z` goes before `y`, and `y` before `x`.
    pub fn towards(direction: Vec3) -> Self {
        let size = direction.abs();
        let axis = if size.z >= size.x.max(size.y) { 2 } else { usize::from(size.y >= size.x) };
        Self(2 * axis + usize::from(direction[axis] < 0.0))
    }

    /// The directions of its rows and of its columns, and its normal.
    fn axes(self) -> [Vec3; 3] {
        [
            [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X],
            [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X],
            [Vec3::X, Vec3::Z, Vec3::Y],
            [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
            [Vec3::X, Vec3::NEG_Y, Vec3::Z],
            [Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z],
        ][self.0]
    }

    fn local(self, direction: Vec3) -> Vec3 {
        self.axes().map(|axis| axis.dot(direction)).into()
    }

    /// Where a direction meets it, from 0 to 1.
    pub fn coordinate(self, direction: Vec3) -> Vec2 {
        let local = self.local(direction);
        local.truncate() / local.z * 0.5 + 0.5
    }

    /// The derivative of [`Self::coordinate`], given that of the direction.
    pub fn slope(self, direction: Vec3, slope: Vec3) -> Vec2 {
        let (local, slope) = (self.local(direction), self.local(slope));
        (slope.truncate() * local.z - local.truncate() * slope.z) / (2.0 * local.z * local.z)
    }

    /// The texel of the next face that a position just beyond one edge stands for.
    pub fn across_edge(self, position: I64Vec2, size: i64) -> (Self, I64Vec2) {
        let [row, column, normal] = self.axes();
        // In half texels from the cube's centre. Folding over the edge moves half a texel inwards on both faces.
        let place = (2 * position + 1 - size)
            .as_vec2()
            .clamp(Vec2::splat(-size as f32), Vec2::splat(size as f32));
        let folded = row * place.x + column * place.y + normal * (size - 1) as f32;
        let next = Self::towards(folded);
        (next, (next.local(folded).truncate().as_i64vec2() + size - 1) / 2)
    }
}
