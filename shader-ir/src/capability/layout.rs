//! Sizes of types, and the feature that a block's offsets and strides need.
//!
//! This follows "Offset and Stride Assignment" in the Vulkan specification, which is stricter than spirv-val.

use shader_interface::Feature;

use crate::spirv::StorageClass;
use crate::{Global, Member, Module, Type, TypeId};

/// The feature without which Vulkan does not allow the layout of a buffer or of push constants.
pub(super) fn feature(module: &Module, global: &Global) -> Option<Feature> {
    let block = match (global.class, module.ty(global.ty)) {
        (StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR, _) => global.ty,
        (StorageClass::Uniform | StorageClass::StorageBuffer, Type::Struct { .. }) => global.ty,
        (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
            module.part_type(global.ty, 0)?
        }
        _ => return None,
    };
    let allows =
        |least_aggregate_alignment| Rules { module, least_aggregate_alignment }.allows(block);
    if !allows(1) {
        Some(Feature::ScalarBlockLayout)
    } else {
        (global.class == StorageClass::Uniform && !allows(16))
            .then_some(Feature::UniformBufferStandardLayout)
    }
}

/// The offset of the end of a type's last byte. What has no layout is placed as in a storage buffer.
pub(super) fn extent(module: &Module, ty: TypeId) -> u64 {
    Rules { module, least_aggregate_alignment: 1 }.extent(ty)
}

pub(super) fn alignment(module: &Module, ty: TypeId) -> u64 {
    Rules { module, least_aggregate_alignment: 1 }.alignment(ty)
}

struct Rules<'a> {
    module: &'a Module,
    /// 16 for the extended alignment of uniform buffers, 1 for the base alignment.
    least_aggregate_alignment: u64,
}

impl Rules<'_> {
    fn alignment(&self, ty: TypeId) -> u64 {
        match self.module.ty(ty) {
            Type::Array { element, .. }
            | Type::RuntimeArray { element, .. }
            | Type::Matrix { column: element, .. } => {
                self.alignment(*element).max(self.least_aggregate_alignment)
            }
            Type::Struct { members, .. } => members
                .iter()
                .map(|member| self.alignment(member.ty))
                .fold(self.least_aggregate_alignment, u64::max),
            _ => lane_size(ty) * u64::from(ty.lanes().next_power_of_two()),
        }
    }

    fn extent(&self, ty: TypeId) -> u64 {
        let sequence = |element, count: u32, stride: Option<u32>| {
            let size = self.extent(element);
            let stride = stride.map_or(size.next_multiple_of(self.alignment(element)), u64::from);
            stride
                .saturating_mul(u64::from(count.saturating_sub(1)))
                .saturating_add(size)
                .min(u32::MAX.into())
        };
        match *self.module.ty(ty) {
            Type::Array { element, length, stride } => sequence(element, length, stride),
            Type::Matrix { column, count, stride } => sequence(column, count, Some(stride)),
            Type::Struct { ref members, .. } => members.iter().fold(0, |end, member| {
                let start = member
                    .offset
                    .map_or(end.next_multiple_of(self.alignment(member.ty)), u64::from);
                end.max(start + self.extent(member.ty))
            }),
            _ => lane_size(ty) * u64::from(ty.lanes()),
        }
    }

    fn allows(&self, ty: TypeId) -> bool {
        self.allows_at(ty, 0)
    }

    /// `start` is the type's offset from a 16-byte line.
    fn allows_at(&self, ty: TypeId, start: u64) -> bool {
        match *self.module.ty(ty) {
            Type::Array { element, stride, .. } | Type::RuntimeArray { element, stride } => {
                let stride = stride.map_or(0, u64::from);
                let count = self.module.part_count(ty).map_or(u64::MAX, u64::from);
                let period = 16 >> stride.trailing_zeros().min(4);
                stride % self.alignment(ty) == 0
                    && (0..count.min(period))
                        .all(|index| self.allows_at(element, (start + index * stride) % 16))
            }
            Type::Matrix { stride, .. } => u64::from(stride) % self.alignment(ty) == 0,
            Type::Struct { ref members, .. } => self.allows_members(members, start),
            _ => {
                let size = self.extent(ty);
                if size <= 16 { start + size <= 16 } else { start == 0 }
            }
        }
    }

    fn allows_members(&self, members: &[Member], start: u64) -> bool {
        let mut members: Vec<_> =
            members.iter().map(|member| (member.offset.map_or(0, u64::from), member.ty)).collect();
        members.sort_unstable();
        let mut free = 0;
        members.into_iter().all(|(offset, ty)| {
            let alignment = if ty.is_primitive() { lane_size(ty) } else { self.alignment(ty) };
            let fits = offset >= free
                && offset % alignment == 0
                && self.allows_at(ty, (start + offset) % 16);
            // Nothing may sit in the padding that follows an aggregate.
            free = (offset + self.extent(ty)).next_multiple_of(alignment);
            fits
        })
    }
}

/// A `bool` in workgroup memory counts as 32 bits.
fn lane_size(ty: TypeId) -> u64 {
    ty.lane().map_or(4, |scalar| if scalar.bits() == 1 { 4 } else { u64::from(scalar.bits() / 8) })
}
