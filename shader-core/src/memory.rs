//! The scopes and memory semantics that general barriers and atomics take as constant arguments.

use core::ops::BitOr;

/// The set of invocations that an operation involves. Pass it as `{ Scope::Device as u32 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Scope {
    /// Every invocation on the device.
    Device = 1,
    /// The invocations of one workgroup.
    Workgroup = 2,
    /// The invocations of one subgroup.
    Subgroup = 3,
    /// This invocation alone.
    Invocation = 4,
    /// Every invocation of one queue family. It is compiled as [`Scope::Device`].
    QueueFamily = 5,
}

/// An ordering and the kinds of memory that it orders. Pass it as `{ Semantics::NONE.bits() }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Semantics(u32);

impl Semantics {
    /// No ordering.
    pub const NONE: Self = Self(0);
    /// Later accesses stay after the operation.
    pub const ACQUIRE: Self = Self(0x2);
    /// Earlier accesses stay before the operation.
    pub const RELEASE: Self = Self(0x4);
    /// Both [`Self::ACQUIRE`] and [`Self::RELEASE`].
    pub const ACQUIRE_RELEASE: Self = Self(0x8);
    /// Compiled as [`Self::ACQUIRE_RELEASE`], which is the strongest ordering that Vulkan has.
    pub const SEQUENTIALLY_CONST: Self = Self(0x10);
    /// Orders accesses to storage buffers.
    pub const UNIFORM_MEMORY: Self = Self(0x40);
    /// Orders accesses to workgroup memory.
    pub const WORKGROUP_MEMORY: Self = Self(0x100);
    /// Orders accesses to storage images.
    pub const IMAGE_MEMORY: Self = Self(0x800);

    /// The flags as SPIR-V numbers them.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The flags of both. Unlike `|`, it can be used in a constant.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOr for Semantics {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
