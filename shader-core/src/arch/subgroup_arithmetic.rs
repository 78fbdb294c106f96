//! Reductions and scans over the active invocations of a subgroup, lane by lane for vectors.

#![expect(unused_variables, reason = "only a GPU reads the arguments")]

use super::{Boolean, FloatingPoint, Integer, ScalarOrVector, SignedInteger, UnsignedInteger};
use crate::gpu_only;

macro_rules! arithmetic {
    ($($what:literal of $class:ident: $reduce:ident, $inclusive:ident, $exclusive:ident, $clustered:ident;)*) => {$(
        arithmetic!(@one $reduce, $class, $what, "all active invocations");
        arithmetic!(@one $inclusive, $class, $what, "the active invocations up to and including this one");
        arithmetic!(@one $exclusive, $class, $what, "the active invocations before this one");

        #[doc = concat!("The ", $what, " of `value` over this invocation's run of `CLUSTER_SIZE` invocations.")]
        ///
        /// The size must be a power of two, and no larger than the subgroup.
        #[track_caller]
        pub fn $clustered<const CLUSTER_SIZE: u32, T: ScalarOrVector<Scalar: $class>>(value: T) -> T {
            gpu_only(stringify!($clustered))
        }
    )*};
    (@one $name:ident, $class:ident, $what:literal, $over:literal) => {
        #[doc = concat!("The ", $what, " of `value` over ", $over, ".")]
        #[track_caller]
        pub fn $name<T: ScalarOrVector<Scalar: $class>>(value: T) -> T {
            gpu_only(stringify!($name))
        }
    };
}

arithmetic! {
    "wrapping sum" of Integer:
        subgroup_i_add, subgroup_inclusive_i_add, subgroup_exclusive_i_add, subgroup_clustered_i_add;
    "sum" of FloatingPoint:
        subgroup_f_add, subgroup_inclusive_f_add, subgroup_exclusive_f_add, subgroup_clustered_f_add;
    "wrapping product" of Integer:
        subgroup_i_mul, subgroup_inclusive_i_mul, subgroup_exclusive_i_mul, subgroup_clustered_i_mul;
    "product" of FloatingPoint:
        subgroup_f_mul, subgroup_inclusive_f_mul, subgroup_exclusive_f_mul, subgroup_clustered_f_mul;
    "minimum" of SignedInteger:
        subgroup_s_min, subgroup_inclusive_s_min, subgroup_exclusive_s_min, subgroup_clustered_s_min;
    "minimum" of UnsignedInteger:
        subgroup_u_min, subgroup_inclusive_u_min, subgroup_exclusive_u_min, subgroup_clustered_u_min;
    "minimum" of FloatingPoint:
        subgroup_f_min, subgroup_inclusive_f_min, subgroup_exclusive_f_min, subgroup_clustered_f_min;
    "maximum" of SignedInteger:
        subgroup_s_max, subgroup_inclusive_s_max, subgroup_exclusive_s_max, subgroup_clustered_s_max;
    "maximum" of UnsignedInteger:
        subgroup_u_max, subgroup_inclusive_u_max, subgroup_exclusive_u_max, subgroup_clustered_u_max;
    "maximum" of FloatingPoint:
        subgroup_f_max, subgroup_inclusive_f_max, subgroup_exclusive_f_max, subgroup_clustered_f_max;
    "bitwise and" of Integer:
        subgroup_and, subgroup_inclusive_and, subgroup_exclusive_and, subgroup_clustered_and;
    "bitwise or" of Integer:
        subgroup_or, subgroup_inclusive_or, subgroup_exclusive_or, subgroup_clustered_or;
    "bitwise exclusive or" of Integer:
        subgroup_xor, subgroup_inclusive_xor, subgroup_exclusive_xor, subgroup_clustered_xor;
    "and" of Boolean:
        subgroup_logical_and, subgroup_inclusive_logical_and, subgroup_exclusive_logical_and,
        subgroup_clustered_logical_and;
    "or" of Boolean:
        subgroup_logical_or, subgroup_inclusive_logical_or, subgroup_exclusive_logical_or,
        subgroup_clustered_logical_or;
    "exclusive or" of Boolean:
        subgroup_logical_xor, subgroup_inclusive_logical_xor, subgroup_exclusive_logical_xor,
        subgroup_clustered_logical_xor;
}
