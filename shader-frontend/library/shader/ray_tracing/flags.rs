//! The flags of a ray.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct RayFlags(u32);

impl RayFlags {
    pub const NONE: Self = Self(0);
    pub const OPAQUE: Self = Self(0x1);
    pub const NO_OPAQUE: Self = Self(0x2);
    pub const TERMINATE_ON_FIRST_HIT: Self = Self(0x4);
    pub const SKIP_CLOSEST_HIT_SHADER: Self = Self(0x8);
    pub const CULL_BACK_FACING_TRIANGLES: Self = Self(0x10);
    pub const CULL_FRONT_FACING_TRIANGLES: Self = Self(0x20);
    pub const CULL_OPAQUE: Self = Self(0x40);
    pub const CULL_NO_OPAQUE: Self = Self(0x80);
    pub const SKIP_TRIANGLES: Self = Self(0x100);
    pub const SKIP_AABBS: Self = Self(0x200);

    pub fn empty() -> Self {
        Self::NONE
    }

    pub fn all() -> Self {
        Self(0x3ff)
    }

    pub fn bits(&self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        if bits & !Self::all().0 == 0 { Some(Self(bits)) } else { None }
    }

    pub fn from_bits_truncate(bits: u32) -> Self {
        Self(bits & Self::all().0)
    }

    pub fn from_bits_retain(bits: u32) -> Self {
        Self(bits)
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn contains(&self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn intersects(&self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn insert(&mut self, other: Self) {
        *self = self.union(other);
    }

    pub fn remove(&mut self, other: Self) {
        *self = self.difference(other);
    }
}

impl BitOr<RayFlags> for RayFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitAnd<RayFlags> for RayFlags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.intersection(other)
    }
}

impl BitOrAssign<RayFlags> for RayFlags {
    fn bitor_assign(&mut self, other: Self) {
        self.insert(other);
    }
}
