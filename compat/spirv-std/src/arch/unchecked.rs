//! The operations that are `unsafe` in rust-gpu and safe in `shader`.

#![expect(unused_variables, reason = "only a GPU reads the arguments")]

use shader::arch::{Boolean, SubgroupMask};

use crate::{
    Float, Integer, Number, ScalarComposite, ScalarOrVector, SignedInteger, UnsignedInteger,
    gpu_only,
};

macro_rules! declare {
    ($(
        $(#[$doc:meta])*
        fn $name:ident $([$($generics:tt)*])? ($($parameters:tt)*) $(-> $result:ty)?;
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!("rust-gpu's `", stringify!($name), "`, which runs only on a GPU.")]
        ///
        /// # Safety
        /// The call must meet what SPIR-V asks of its instruction.
        #[track_caller]
        pub unsafe fn $name<$($($generics)*)?>($($parameters)*) $(-> $result)? {
            gpu_only(stringify!($name))
        }
    )*};
}

declare! {
    fn atomic_load[N: Number, const SCOPE: u32, const SEMANTICS: u32](place: &N) -> N;
    fn atomic_store[N: Number, const SCOPE: u32, const SEMANTICS: u32](place: &mut N, value: N);
    fn atomic_i_increment[I: Integer, const SCOPE: u32, const SEMANTICS: u32](place: &mut I) -> I;
    fn atomic_i_decrement[I: Integer, const SCOPE: u32, const SEMANTICS: u32](place: &mut I) -> I;
    fn atomic_compare_exchange[I: Integer, const SCOPE: u32, const EQUAL: u32, const UNEQUAL: u32](
        place: &mut I,
        value: I,
        comparator: I
    ) -> I;

    fn subgroup_broadcast[T: ScalarComposite](value: T, id: u32) -> T;
    fn subgroup_broadcast_const[T: ScalarComposite, const ID: u32](value: T) -> T;
    fn subgroup_inverse_ballot(mask: SubgroupMask) -> bool;

    fn emit_vertex();
    fn end_primitive();
    /// A shader that calls it is refused: there is only the stream of [`emit_vertex`].
    ///
    fn emit_stream_vertex[const STREAM: i64]();
    /// A shader that calls it is refused: there is only the stream of [`end_primitive`].
    ///
    fn end_stream_primitive[const STREAM: i64]();

    fn set_mesh_outputs_ext(vertex_count: u32, primitive_count: u32);
    fn emit_mesh_tasks_ext(x: u32, y: u32, z: u32) -> !;
    fn emit_mesh_tasks_ext_payload[T](x: u32, y: u32, z: u32, payload: &mut T) -> !;
}

macro_rules! read_modify_write {
    ($($class:ident: $($name:ident),*;)*) => {
        declare! {
            $($(fn $name[N: $class, const SCOPE: u32, const SEMANTICS: u32](place: &mut N, value: N) -> N;)*)*
        }
    };
}

read_modify_write! {
    Number: atomic_exchange;
    Integer: atomic_i_add, atomic_i_sub, atomic_and, atomic_or, atomic_xor;
    SignedInteger: atomic_s_min, atomic_s_max;
    UnsignedInteger: atomic_u_min, atomic_u_max;
    Float: atomic_f_add, atomic_f_min, atomic_f_max;
}

macro_rules! clustered {
    ($($class:ident: $($name:ident),*;)*) => {
        declare! {
            $($(fn $name[const CLUSTER_SIZE: u32, T: ScalarOrVector<Scalar: $class>](value: T) -> T;)*)*
        }
    };
}

clustered! {
    Integer: subgroup_clustered_i_add, subgroup_clustered_i_mul;
    Integer: subgroup_clustered_and, subgroup_clustered_or, subgroup_clustered_xor;
    SignedInteger: subgroup_clustered_s_min, subgroup_clustered_s_max;
    UnsignedInteger: subgroup_clustered_u_min, subgroup_clustered_u_max;
    Float: subgroup_clustered_f_add, subgroup_clustered_f_mul, subgroup_clustered_f_min, subgroup_clustered_f_max;
    Boolean: subgroup_clustered_logical_and, subgroup_clustered_logical_or, subgroup_clustered_logical_xor;
}
