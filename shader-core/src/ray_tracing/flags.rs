//! The flags of a ray.

use core::ops::{BitAnd, BitOr, BitOrAssign};

/// How a ray treats what it meets.
///
/// These exclude each other: any two of `OPAQUE`, `NO_OPAQUE`, `CULL_OPAQUE` and `CULL_NO_OPAQUE`; any two of
/// `SKIP_TRIANGLES` and the two that cull faces; and `SKIP_TRIANGLES` with `SKIP_AABBS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct RayFlags(u32);

impl RayFlags {
    /// No flag.
    pub const NONE: Self = Self(0);
    /// All geometry counts as opaque, so no any-hit shader runs.
    pub const OPAQUE: Self = Self(0x1);
    /// No geometry counts as opaque.
    pub const NO_OPAQUE: Self = Self(0x2);
    /// The first hit that is accepted ends the search, near or not.
    pub const TERMINATE_ON_FIRST_HIT: Self = Self(0x4);
    /// No closest-hit shader runs.
    pub const SKIP_CLOSEST_HIT_SHADER: Self = Self(0x8);
    /// Triangles that face away are passed through.
    pub const CULL_BACK_FACING_TRIANGLES: Self = Self(0x10);
    /// Triangles that face the ray are passed through.
    pub const CULL_FRONT_FACING_TRIANGLES: Self = Self(0x20);
    /// Opaque geometry is passed through.
    pub const CULL_OPAQUE: Self = Self(0x40);
    /// Geometry that is not opaque is passed through.
    pub const CULL_NO_OPAQUE: Self = Self(0x80);
    /// All triangles are passed through.
    pub const SKIP_TRIANGLES: Self = Self(0x100);
    /// All boxes are passed through.
    pub const SKIP_AABBS: Self = Self(0x200);

    /// The set without flags.
    pub const fn empty() -> Self {
        Self::NONE
    }

    /// The set with every flag.
    pub const fn all() -> Self {
        Self(0x3ff)
    }

    /// The flags as SPIR-V numbers them.
    pub const fn bits(&self) -> u32 {
        self.0
    }

    /// The flags with these numbers, unless a bit stands for none.
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits & !Self::all().0 == 0 { Some(Self(bits)) } else { None }
    }

    /// The flags with these numbers, without the bits that stand for none.
    pub const fn from_bits_truncate(bits: u32) -> Self {
        Self(bits & Self::all().0)
    }

    /// Exactly these bits.
    pub const fn from_bits_retain(bits: u32) -> Self {
        Self(bits)
    }

    /// Whether no flag is set.
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Whether every flag of `other` is set.
    pub const fn contains(&self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any flag of `other` is set.
    pub const fn intersects(&self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The flags of either. Unlike `|`, it can be used in a constant.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The flags of both.
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// These flags without those of `other`.
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Sets the flags of `other`.
    pub fn insert(&mut self, other: Self) {
        *self = self.union(other);
    }

    /// Clears the flags of `other`.
    pub fn remove(&mut self, other: Self) {
        *self = self.difference(other);
    }
}

impl BitOr for RayFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitAnd for RayFlags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.intersection(other)
    }
}

impl BitOrAssign for RayFlags {
    fn bitor_assign(&mut self, other: Self) {
        self.insert(other);
    }
}
