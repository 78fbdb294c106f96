//! Scopes and memory semantics, by their numbers in SPIR-V.

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Scope {
    Device = 1,
    Workgroup = 2,
    Subgroup = 3,
    Invocation = 4,
    QueueFamily = 5,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Semantics(u32);

impl Semantics {
    pub const NONE: Self = Self(0);
    pub const ACQUIRE: Self = Self(0x2);
    pub const RELEASE: Self = Self(0x4);
    pub const ACQUIRE_RELEASE: Self = Self(0x8);
    pub const SEQUENTIALLY_CONST: Self = Self(0x10);
    pub const UNIFORM_MEMORY: Self = Self(0x40);
    pub const WORKGROUP_MEMORY: Self = Self(0x100);
    pub const IMAGE_MEMORY: Self = Self(0x800);
    pub const SUBGROUP_MEMORY: Self = Self(0x80);
    pub const CROSS_WORKGROUP_MEMORY: Self = Self(0x200);
    pub const ATOMIC_COUNTER_MEMORY: Self = Self(0x400);
    pub const OUTPUT_MEMORY: Self = Self(0x1000);
    pub const MAKE_AVAILABLE: Self = Self(0x2000);
    pub const MAKE_VISIBLE: Self = Self(0x4000);
    pub const VOLATILE: Self = Self(0x8000);

    pub fn empty() -> Self {
        Self::NONE
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOr<Semantics> for Semantics {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
