//! Sums over a workgroup, built from those over its subgroups.

use core::ops::AddAssign;

use shader::prelude::*;

/// The size of a workgroup.
pub const THREADS: usize = 256;

/// Workgroup memory with a value for each subgroup, of four invocations or more.
pub type Parts<T> = [Shared<T>; THREADS / 4];

/// Where an invocation is in its workgroup.
#[shader]
#[derive(Clone, Copy)]
pub struct Member {
    /// Its subgroup.
    #[shader(subgroup_id)]
    pub subgroup: u32,
    /// How many of those there are.
    #[shader(num_subgroups)]
    pub subgroups: u32,
    /// Its place in its subgroup.
    #[shader(subgroup_local_invocation_id)]
    pub lane: u32,
    /// How many of those there are.
    #[shader(subgroup_size)]
    pub lanes: u32,
}

/// What a subgroup can add up.
pub trait Summand: Copy + Default + AddAssign {
    /// The sum over the lanes before this one.
    fn before(self) -> Self;
}

impl Summand for Vec4 {
    fn before(self) -> Self {
        subgroup_exclusive_f_add(self)
    }
}

impl Summand for UVec4 {
    fn before(self) -> Self {
        subgroup_exclusive_i_add(self)
    }
}

impl Member {
    /// Its position in the order that [`scan`](Self::scan) goes by.
    pub fn index(self) -> usize {
        (self.subgroup * self.lanes + self.lane) as usize
    }

    /// Stores the sum of every member's value.
    pub fn store_total(self, value: f32, parts: &Parts<f32>, total: &mut f32) {
        let part = subgroup_f_add(value);
        if self.lane == 0 {
            parts[self.subgroup as usize].set(part);
        }
        workgroup_memory_barrier_with_group_sync();
        if self.index() == 0 {
            *total = parts[..self.subgroups as usize].iter().map(Shared::get).sum();
        }
    }

    /// The sum of the values of the members before this one, and that of all.
    pub fn scan<T: Summand>(self, mut value: T, parts: &Parts<T>) -> (T, T) {
        let mut before = value.before();
        if self.lane == self.lanes - 1 {
            value += before;
            parts[self.subgroup as usize].set(value);
        }
        workgroup_memory_barrier_with_group_sync();
        let mut total = T::default();
        for subgroup in 0..self.subgroups {
            if subgroup == self.subgroup {
                before += total;
            }
            total += parts[subgroup as usize].get();
        }
        (before, total)
    }
}
