//! The bounds policy for texels: a read is clamped into the image, and a write outside it is dropped.

use shader_interface::Dimension;
use shader_ir::{self as ir, ImageAccess, ImageOp, Op, Scalar, Texel, TypeId};

use super::image::Image;
use crate::lower::Lowerer;

const CUBE_FACES: u32 = 6;

impl Lowerer<'_> {
    /// The texel of the mip level `lod` that is nearest to `position`.
    pub(super) fn nearest_texel(
        &mut self,
        image: &Image,
        position: ir::Value,
        sample: Option<ir::Value>,
        lod: Option<ir::Value>,
    ) -> Texel {
        let sample = sample.map(|sample| self.nearest_below(image, ImageOp::QuerySamples, sample));
        let coordinate = self.clamped(position, |this| this.extent(image, lod));
        Texel { coordinate, sample }
    }

    /// The mip level or the sample that is nearest to `index`, among as many as `count` asks for.
    pub(super) fn nearest_below(
        &mut self,
        image: &Image,
        count: ImageOp,
        index: ir::Value,
    ) -> ir::Value {
        self.clamped(index, |this| this.guard_query(image.access(count), TypeId::U32))
    }

    /// Whether a texel is part of a storage image.
    pub(super) fn texel_exists(&mut self, image: &Image, texel: Texel) -> ir::Value {
        let is_inside = self.is_below(texel.coordinate, |this| this.extent(image, None));
        let exists = self.combine(Op::And, image.in_range, is_inside);
        let Some(sample) = texel.sample else { return exists };
        let has_sample = self.is_below(sample, |this| {
            this.guard_query(image.access(ImageOp::QuerySamples), TypeId::U32)
        });
        self.combine(Op::And, exists, has_sample)
    }

    /// No count is zero, so an index of zero needs no query.
    fn needs_no_guard(&mut self, index: ir::Value) -> bool {
        self.trusts_indices() || index == self.module.zero(self.ir_type(index))
    }

    fn clamped(
        &mut self,
        index: ir::Value,
        count: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        if self.needs_no_guard(index) {
            return index;
        }
        let (ty, count, one) = (self.ir_type(index), count(self), self.module.u32(1));
        let last = self.combine(Op::Subtract, count, one);
        if ty.lane() == Some(Scalar::U32) {
            return self.combine(Op::Min, index, last);
        }
        let (first, last) = (self.module.zero(ty), self.operation(Op::Convert, &[last], ty));
        self.operation(Op::Clamp, &[index, first, last], ty)
    }

    /// A negative index is a large one once it is unsigned.
    fn is_below(
        &mut self,
        index: ir::Value,
        count: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        if self.needs_no_guard(index) {
            return ir::Value::TRUE;
        }
        let count = count(self);
        let index = self.operation(Op::Convert, &[index], self.ir_type(count));
        let lanes = self.compare(Op::Less, index, count);
        self.operation(Op::All, &[lanes], TypeId::BOOL)
    }

    /// How many positions there are along each axis. Unlike the size, it counts the faces of cubes.
    fn extent(&mut self, image: &Image, lod: Option<ir::Value>) -> ir::Value {
        let is_cube = image.ty.dimension == Dimension::Cube;
        let lanes = position_lanes(image) - u32::from(is_cube && !image.ty.arrayed);
        let query = ImageAccess { lod, ..image.access(ImageOp::QuerySize) };
        let size = self.guard_query(query, TypeId::vector(Scalar::U32, lanes));
        if !is_cube {
            return size;
        }
        let mut faces = self.module.u32(CUBE_FACES);
        if image.ty.arrayed {
            let cubes = self.builder.extract(&mut self.module, size, 2);
            faces = self.combine(Op::Multiply, faces, cubes);
        }
        let face = self.with_lanes(size, 2);
        self.operation(Op::Construct, &[face, faces], TypeId::vector(Scalar::U32, 3))
    }

    fn guard_query(&mut self, query: ImageAccess, ty: TypeId) -> ir::Value {
        self.image_result(ImageAccess { is_guard: true, ..query }, ty)
    }
}

/// The number of lanes in the position of a texel.
pub(super) fn position_lanes(image: &Image) -> u32 {
    match image.ty.dimension {
        Dimension::OneD | Dimension::Buffer => 1 + u32::from(image.ty.arrayed),
        Dimension::TwoD | Dimension::Subpass => 2 + u32::from(image.ty.arrayed),
        Dimension::ThreeD | Dimension::Cube => 3,
    }
}
