//! The invocations of a dispatch or a draw, and the place of each.

use core::fmt;

use glam::{UVec2, UVec3, uvec3};

/// Groups of invocations. In a draw, each is a quad of fragments and also one subgroup.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The number of groups along each axis.
    pub groups: UVec3,
    /// The number of invocations in a group along each axis.
    pub size: UVec3,
    pub subgroup_size: u32,
    /// The size of the image, in a draw.
    pub pixels: Option<UVec2>,
}

impl Grid {
    /// The quads that cover an image.
    pub fn of_quads(pixels: UVec2) -> Self {
        let groups = uvec3(pixels.x.div_ceil(2), pixels.y.div_ceil(2), 1);
        Self { groups, size: uvec3(2, 2, 1), subgroup_size: 4, pixels: Some(pixels) }
    }

    /// The number of invocations in a group.
    pub fn lanes(&self) -> u32 {
        self.size.element_product()
    }

    /// The group that runs first, if there is one.
    pub fn first_group(&self) -> Option<UVec3> {
        (self.groups.min_element() > 0).then_some(UVec3::ZERO)
    }

    /// The group that runs after this one.
    pub fn group_after(&self, mut group: UVec3) -> Option<UVec3> {
        for axis in 0..3 {
            group[axis] += 1;
            if group[axis] < self.groups[axis] {
                return Some(group);
            }
            group[axis] = 0;
        }
        None
    }
}

/// One run of the function.
#[derive(Clone, Copy)]
pub struct Invocation {
    pub grid: Grid,
    pub group: UVec3,
    /// Its index in the group.
    pub lane: u32,
}

impl Invocation {
    pub fn local_id(&self) -> UVec3 {
        let UVec3 { x: width, y: height, .. } = self.grid.size;
        uvec3(self.lane % width, self.lane / width % height, self.lane / (width * height))
    }

    /// Its place in the whole grid, which for a fragment is its pixel.
    pub fn global_id(&self) -> UVec3 {
        self.group.wrapping_mul(self.grid.size).wrapping_add(self.local_id())
    }

    pub fn subgroup_lane(&self) -> u32 {
        self.lane % self.grid.subgroup_size
    }

    /// Whether it is a fragment that only fills up a quad at the image's edge.
    pub fn is_outside(&self) -> bool {
        self.grid.pixels.is_some_and(|pixels| self.global_id().truncate().cmpge(pixels).any())
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (global, local, group) = (self.global_id(), self.local_id(), self.group);
        match self.grid.pixels {
            None => write!(formatter, "invocation {global} ({local} of workgroup {group})"),
            Some(_) if self.is_outside() => write!(
                formatter,
                "the helper invocation at {}, which fills up a quad outside the image",
                global.truncate()
            ),
            Some(_) => write!(formatter, "the fragment at {}", global.truncate()),
        }
    }
}
