//! The arguments that are plain numbers: builtins and specialization constants.

use core::marker::PhantomData;

use glam::{IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec4};

use super::function::ByValue;
use super::grid::Invocation;
use super::plan::Plan;
use super::source::{Builtin, Constant};
use super::supply::{Source, Supply};

/// A type that is made of 32-bit words.
pub trait FromWords: Copy + Sync {
    fn from_words(next: &mut dyn FnMut() -> u32) -> Self;
}

macro_rules! from_words {
    ($($type:ty: |$next:ident| $value:expr;)*) => {$(
        impl FromWords for $type {
            fn from_words($next: &mut dyn FnMut() -> u32) -> Self {
                $value
            }
        }
    )*};
    ($($vector:ty),*) => {
        from_words!($($vector: |next| Self::from_array(FromWords::from_words(next));)*);
    };
}

from_words! {
    bool: |next| next() != 0;
    u32: |next| next();
    i32: |next| next().cast_signed();
    f32: |next| Self::from_bits(next());
}

from_words!(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec4);

impl<T: FromWords, const N: usize> FromWords for [T; N] {
    fn from_words(next: &mut dyn FnMut() -> u32) -> Self {
        core::array::from_fn(|_| T::from_words(next))
    }
}

type Words = fn(&Invocation) -> UVec4;

pub struct Computed<T>(Words, PhantomData<T>);

impl<T: FromWords> Source<T> for Builtin {
    type Supply = Computed<T>;

    fn bind(self, _: &mut Plan) -> Computed<T> {
        Computed(words_of(self.0), PhantomData)
    }
}

impl<T: FromWords> Supply for Computed<T> {
    type Passing = ByValue<T>;
    type Loan<'s>
        = T
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation) -> T {
        let mut words = self.0(invocation).to_array().into_iter();
        T::from_words(&mut || words.next().unwrap_or(0))
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> T where Self: 's {
        *loan
    }
}

/// A fragment is the only sample of its pixel, on the front of the first primitive, at depth zero.
fn words_of(builtin: &str) -> Words {
    fn one(word: u32) -> UVec4 {
        UVec4::new(word, 0, 0, 0)
    }
    fn floats(floats: Vec4) -> UVec4 {
        floats.to_array().map(f32::to_bits).into()
    }
    match builtin {
        "global_invocation_id" => |it| it.global_id().extend(0),
        "local_invocation_id" => |it| it.local_id().extend(0),
        "local_invocation_index" => |it| one(it.lane),
        "workgroup_id" => |it| it.group.extend(0),
        "workgroup_size" => |it| it.grid.size.extend(0),
        "num_workgroups" => |it| it.grid.groups.extend(0),
        "subgroup_id" => |it| one(it.lane / it.grid.subgroup_size),
        "num_subgroups" => |it| one(it.grid.lanes().div_ceil(it.grid.subgroup_size)),
        "subgroup_size" => |it| one(it.grid.subgroup_size),
        "subgroup_local_invocation_id" => |it| one(it.subgroup_lane()),
        "subgroup_eq_mask" => |it| mask(it, u32::eq),
        "subgroup_ge_mask" => |it| mask(it, u32::ge),
        "subgroup_gt_mask" => |it| mask(it, u32::gt),
        "subgroup_le_mask" => |it| mask(it, u32::le),
        "subgroup_lt_mask" => |it| mask(it, u32::lt),
        "frag_coord" => |it| floats(it.global_id().as_vec3().extend(1.0) + Vec4::new(0.5, 0.5, 0.0, 0.0)),
        "sample_position" => |_| floats(Vec4::splat(0.5)),
        "helper_invocation" => |it| one(it.is_outside().into()),
        "frag_size_ext" => |_| UVec4::ONE,
        "front_facing" | "fully_covered_ext" | "sample_mask" | "frag_invocation_count_ext" => |_| one(1),
        "device_index" | "view_index" | "layer" | "viewport_index" | "primitive_id" | "sample_id" => {
            |_| UVec4::ZERO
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
