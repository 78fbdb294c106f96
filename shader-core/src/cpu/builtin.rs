//! The arguments that are plain numbers: builtins and specialization constants.

use core::marker::PhantomData;

use glam::{UVec4, Vec4};

use super::function::ByValue;
use super::grid::Invocation;
use super::plan::Plan;
use super::source::{Builtin, Constant, FromBuiltins};
use super::supply::{Source, Supply};
use super::words::FromWords;

pub struct Computed<T>(&'static str, PhantomData<fn() -> T>);

impl<T: FromBuiltins> Source<T> for Builtin {
    type Supply = Computed<T>;

    fn bind(self, _: &mut Plan) -> Computed<T> {
        Computed(self.0, PhantomData)
    }
}

impl<T: FromBuiltins> Supply for Computed<T> {
    type Passing = ByValue<T>;
    type Loan<'s> = Option<T> where Self: 's;

    fn lend(&self, invocation: &Invocation) -> Option<T> {
        Some(T::from_builtins(self.0, &|name| words_of(name, invocation)))
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> T where Self: 's {
        loan.take().expect("an invocation makes one call")
    }
}

/// A fragment is the only sample of its pixel, on the front of the first primitive, at depth zero.
fn words_of(builtin: &str, invocation: &Invocation) -> UVec4 {
    fn one(word: u32) -> UVec4 {
        UVec4::new(word, 0, 0, 0)
    }
    fn floats(floats: Vec4) -> UVec4 {
        floats.to_array().map(f32::to_bits).into()
    }
    match builtin {
        "global_invocation_id" => invocation.global_id().extend(0),
        "local_invocation_id" => invocation.local_id().extend(0),
        "local_invocation_index" => one(invocation.lane),
        "workgroup_id" => invocation.group.extend(0),
        "workgroup_size" => invocation.grid.size.extend(0),
        "num_workgroups" => invocation.grid.groups.extend(0),
        "subgroup_id" => one(invocation.lane / invocation.grid.subgroup_size),
        "num_subgroups" => one(invocation.grid.lanes().div_ceil(invocation.grid.subgroup_size)),
        "subgroup_size" => one(invocation.grid.subgroup_size),
        "subgroup_local_invocation_id" => one(invocation.subgroup_lane()),
        "subgroup_eq_mask" => mask(invocation, u32::eq),
        "subgroup_ge_mask" => mask(invocation, u32::ge),
        "subgroup_gt_mask" => mask(invocation, u32::gt),
        "subgroup_le_mask" => mask(invocation, u32::le),
        "subgroup_lt_mask" => mask(invocation, u32::lt),
        "frag_coord" => floats(invocation.global_id().as_vec3().extend(1.0) + Vec4::new(0.5, 0.5, 0.0, 0.0)),
        "sample_position" => floats(Vec4::splat(0.5)),
        "helper_invocation" => one(invocation.is_outside().into()),
        "frag_size_ext" => UVec4::ONE,
        "front_facing" | "fully_covered_ext" | "sample_mask" | "frag_invocation_count_ext" => one(1),
        "device_index" | "view_index" | "layer" | "viewport_index" | "primitive_id" | "sample_id" => {
            UVec4::ZERO
        }
        _ => panic!("the builtin `{builtin}` has no value on the CPU"),
    }
}

/// The lanes of the subgroup that stand in this relation to the invocation's own.
fn mask(invocation: &Invocation, relation: fn(&u32, &u32) -> bool) -> UVec4 {
    let own = invocation.subgroup_lane();
    crate::arch::subgroup::mask_of((0..invocation.grid.subgroup_size).map(|lane| relation(&lane, &own)))
}

pub struct Fixed<T>(T);

impl<T: FromWords> Source<T> for Constant {
    type Supply = Fixed<T>;

    fn bind(self, plan: &mut Plan) -> Fixed<T> {
        Fixed(T::from_words(&mut || plan.constants.remove(0).default_bits))
    }
}

impl<T: FromWords> Supply for Fixed<T> {
    type Passing = ByValue<T>;
    type Loan<'s>
        = T
    where
        Self: 's;

    fn lend(&self, _: &Invocation) -> T {
        self.0
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> T where Self: 's {
        *loan
    }
}
