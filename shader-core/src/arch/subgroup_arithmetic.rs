//! Reductions and scans over the active invocations of a subgroup, lane by lane for vectors.

use core::ops::Range;

use super::operator::{Lanes, Operator};
use super::subgroup::exchange;
use super::{Boolean, FloatingPoint, Integer, ScalarOrVector, SignedInteger, UnsignedInteger};
use crate::cpu::current;

/// Combines the values of the active invocations among those that `range` gives for this one, in their order.
#[track_caller]
fn combine<T: Lanes>(
    operation: &'static str,
    operator: Operator,
    value: T,
    range: impl FnOnce(usize) -> Range<usize>,
) -> T {
    let lanes = exchange(operation, value);
    let Range { start, end } = range(lanes.lane);
    let values = lanes.values.into_iter().take(end).skip(start).flatten();
    values
        .reduce(|left, right| T::apply_operator(operator, left, right))
        .unwrap_or(T::identity_of(operator))
}

#[track_caller]
fn combine_cluster<T: Lanes>(
    operation: &'static str,
    operator: Operator,
    value: T,
    size: u32,
) -> T {
    let (_, subgroup_size) = current::subgroup_seat(operation);
    assert!(
        size.is_power_of_two() && size <= subgroup_size,
        "`{operation}` cannot form clusters of {size} in a subgroup of {subgroup_size}"
    );
    let size = size as usize;
    combine(operation, operator, value, |lane| lane / size * size..(lane / size + 1) * size)
}

macro_rules! arithmetic {
    ($(
        $what:literal $operator:ident of $class:ident:
        $reduce:ident, $inclusive:ident, $exclusive:ident, $clustered:ident;
    )*) => {$(
        arithmetic!(@one $reduce, $class, $what, $operator, |_| 0..usize::MAX, "all active invocations");
        arithmetic!(
            @one $inclusive, $class, $what, $operator, |lane| 0..lane + 1,
            "the active invocations up to and including this one"
        );
        arithmetic!(
            @one $exclusive, $class, $what, $operator, |lane| 0..lane,
            "the active invocations before this one"
        );

        #[doc = concat!("The ", $what, " of `value` over this invocation's run of `CLUSTER_SIZE` invocations.")]
        ///
        /// The size must be a power of two, and no larger than the subgroup.
        #[track_caller]
        pub fn $clustered<const CLUSTER_SIZE: u32, T: ScalarOrVector<Scalar: $class>>(value: T) -> T {
            combine_cluster(stringify!($clustered), Operator::$operator, value, CLUSTER_SIZE)
        }
    )*};
    (@one $name:ident, $class:ident, $what:literal, $operator:ident, $range:expr, $over:literal) => {
        #[doc = concat!("The ", $what, " of `value` over ", $over, ".")]
        #[track_caller]
        pub fn $name<T: ScalarOrVector<Scalar: $class>>(value: T) -> T {
            combine(stringify!($name), Operator::$operator, value, $range)
        }
    };
}

arithmetic! {
    "wrapping sum" Add of Integer:
        subgroup_i_add, subgroup_inclusive_i_add, subgroup_exclusive_i_add, subgroup_clustered_i_add;
    "sum" Add of FloatingPoint:
        subgroup_f_add, subgroup_inclusive_f_add, subgroup_exclusive_f_add, subgroup_clustered_f_add;
    "wrapping product" Multiply of Integer:
        subgroup_i_mul, subgroup_inclusive_i_mul, subgroup_exclusive_i_mul, subgroup_clustered_i_mul;
    "product" Multiply of FloatingPoint:
        subgroup_f_mul, subgroup_inclusive_f_mul, subgroup_exclusive_f_mul, subgroup_clustered_f_mul;
    "minimum" Minimum of SignedInteger:
        subgroup_s_min, subgroup_inclusive_s_min, subgroup_exclusive_s_min, subgroup_clustered_s_min;
    "minimum" Minimum of UnsignedInteger:
        subgroup_u_min, subgroup_inclusive_u_min, subgroup_exclusive_u_min, subgroup_clustered_u_min;
    "minimum" Minimum of FloatingPoint:
        subgroup_f_min, subgroup_inclusive_f_min, subgroup_exclusive_f_min, subgroup_clustered_f_min;
    "maximum" Maximum of SignedInteger:
        subgroup_s_max, subgroup_inclusive_s_max, subgroup_exclusive_s_max, subgroup_clustered_s_max;
    "maximum" Maximum of UnsignedInteger:
        subgroup_u_max, subgroup_inclusive_u_max, subgroup_exclusive_u_max, subgroup_clustered_u_max;
    "maximum" Maximum of FloatingPoint:
        subgroup_f_max, subgroup_inclusive_f_max, subgroup_exclusive_f_max, subgroup_clustered_f_max;
    "bitwise and" And of Integer:
        subgroup_and, subgroup_inclusive_and, subgroup_exclusive_and, subgroup_clustered_and;
    "bitwise or" Or of Integer:
        subgroup_or, subgroup_inclusive_or, subgroup_exclusive_or, subgroup_clustered_or;
    "bitwise exclusive or" Xor of Integer:
        subgroup_xor, subgroup_inclusive_xor, subgroup_exclusive_xor, subgroup_clustered_xor;
    "and" And of Boolean:
        subgroup_logical_and, subgroup_inclusive_logical_and, subgroup_exclusive_logical_and,
        subgroup_clustered_logical_and;
    "or" Or of Boolean:
        subgroup_logical_or, subgroup_inclusive_logical_or, subgroup_exclusive_logical_or,
        subgroup_clustered_logical_or;
    "exclusive or" Xor of Boolean:
        subgroup_logical_xor, subgroup_inclusive_logical_xor, subgroup_exclusive_logical_xor,
        subgroup_clustered_logical_xor;
}
