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
    /// Vulkan has no such memory, and ignores it.
    pub const SUBGROUP_MEMORY: Self = Self(0x80);
    /// Vulkan has no such memory, and ignores it.
    pub const CROSS_WORKGROUP_MEMORY: Self = Self(0x200);
    /// Vulkan has no such memory, and ignores it.
    pub const ATOMIC_COUNTER_MEMORY: Self = Self(0x400);
    /// Adds nothing: a tessellation control shader's barrier always orders its outputs.
    pub const OUTPUT_MEMORY: Self = Self(0x1000);
    /// Adds nothing: a release always makes writes available.
    pub const MAKE_AVAILABLE: Self = Self(0x2000);
    /// Adds nothing: an acquire always makes writes visible.
    pub const MAKE_VISIBLE: Self = Self(0x4000);
    /// Adds nothing: the compiler never merges or removes an atomic operation.
    pub const VOLATILE: Self = Self(0x8000);

    /// The same as [`Self::NONE`].
    pub const fn empty() -> Self {
        Self::NONE
    }

    /// Whether it has every flag of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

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
