//! The operands of atomic and image instructions.

use super::{Checked, Verifier, require};
use crate::spirv::StorageClass;
use crate::{Atomic, AtomicOp, ImageAccess, ImageOp, Type, TypeId, Value};

impl Verifier<'_> {
    pub(super) fn atomic(&self, atomic: &Atomic) -> Checked {
        use StorageClass::{PhysicalStorageBuffer, StorageBuffer, Workgroup};
        let target = self.address(&atomic.address)?;
        let scalar =
            match (self.module.ty(target), self.module.class(atomic.address.root), atomic.texel) {
                (Type::Image(image), _, Some(texel))
                    if image.multisampled == texel.sample.is_some() =>
                {
                    image.texel
                }
                (Type::Scalar(scalar), StorageBuffer | PhysicalStorageBuffer | Workgroup, None) => {
                    *scalar
                }
                _ => return Err("an atomic is a texel, or a scalar in shared memory"),
            };
        let is_bitwise = matches!(
            atomic.op,
            AtomicOp::CompareExchange | AtomicOp::And | AtomicOp::Or | AtomicOp::Xor
        );
        require(
            scalar.bits() >= 32 && !(is_bitwise && scalar.is_float()),
            "there is no such atomic for this type",
        )?;
        let expected = [
            (atomic.result.map(Value::from), atomic.op != AtomicOp::Store),
            (atomic.value, atomic.op != AtomicOp::Load),
            (atomic.comparator, atomic.op == AtomicOp::CompareExchange),
        ];
        let fits = |(value, is_wanted): (Option<Value>, bool)| {
            value.map(|value| self.type_of(value)) == is_wanted.then_some(TypeId::scalar(scalar))
        };
        require(
            expected.into_iter().all(fits),
            "an operand or the result is missing or of the wrong type",
        )
    }

    pub(super) fn image(&self, access: &ImageAccess) -> Checked {
        let (image, is_combined) = match self.module.ty(self.address(&access.image)?) {
            Type::Image(image) => (image, false),
            Type::SampledImage(image) => (image, true),
            _ => return Err("it takes an image"),
        };
        if let Some(sampler) = &access.sampler {
            require(
                *self.module.ty(self.address(sampler)?) == Type::Sampler,
                "it takes a sampler",
            )?;
        }
        require(
            !access.op.uses_sampler() || is_combined || access.sampler.is_some(),
            "the sampler is missing",
        )?;
        require(
            access.result.is_none() == (access.op == ImageOp::Write),
            "only a write has no result",
        )?;
        self.image_operands(access, image)?;
        let texel = match access.op {
            ImageOp::QuerySize | ImageOp::QueryLevels | ImageOp::QuerySamples => return Ok(()),
            ImageOp::QueryLod => {
                return require(access.coordinate.is_some(), "the coordinate is missing");
            }
            ImageOp::Write => access.texel,
            _ => access.result.map(Value::from),
        };
        let lanes =
            if access.depth_reference.is_some() && access.op != ImageOp::Gather { 1 } else { 4 };
        require(
            texel.map(|texel| self.type_of(texel)) == Some(TypeId::vector(image.texel, lanes)),
            "wrong texel type",
        )?;
        require(access.coordinate.is_some(), "the coordinate is missing")?;
        require(
            access.sample.is_some() == image.multisampled,
            "exactly a multisampled image takes a sample",
        )
    }
}
