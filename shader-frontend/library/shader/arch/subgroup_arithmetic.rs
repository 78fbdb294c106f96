//! Reductions and scans over a subgroup. The type of the value picks the instruction.

#[intrinsic(subgroup_reduce_add)]
pub fn subgroup_i_add<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_add)]
pub fn subgroup_inclusive_i_add<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_add)]
pub fn subgroup_exclusive_i_add<T>(value: T) -> T;
pub fn subgroup_clustered_i_add<const SIZE: u32, T>(value: T) -> T {
    clustered_add(value, SIZE)
}

#[intrinsic(subgroup_reduce_add)]
pub fn subgroup_f_add<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_add)]
pub fn subgroup_inclusive_f_add<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_add)]
pub fn subgroup_exclusive_f_add<T>(value: T) -> T;
pub fn subgroup_clustered_f_add<const SIZE: u32, T>(value: T) -> T {
    clustered_add(value, SIZE)
}

#[intrinsic(subgroup_reduce_mul)]
pub fn subgroup_i_mul<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_mul)]
pub fn subgroup_inclusive_i_mul<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_mul)]
pub fn subgroup_exclusive_i_mul<T>(value: T) -> T;
pub fn subgroup_clustered_i_mul<const SIZE: u32, T>(value: T) -> T {
    clustered_mul(value, SIZE)
}

#[intrinsic(subgroup_reduce_mul)]
pub fn subgroup_f_mul<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_mul)]
pub fn subgroup_inclusive_f_mul<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_mul)]
pub fn subgroup_exclusive_f_mul<T>(value: T) -> T;
pub fn subgroup_clustered_f_mul<const SIZE: u32, T>(value: T) -> T {
    clustered_mul(value, SIZE)
}

#[intrinsic(subgroup_reduce_min)]
pub fn subgroup_s_min<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_min)]
pub fn subgroup_inclusive_s_min<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_min)]
pub fn subgroup_exclusive_s_min<T>(value: T) -> T;
pub fn subgroup_clustered_s_min<const SIZE: u32, T>(value: T) -> T {
    clustered_min(value, SIZE)
}

#[intrinsic(subgroup_reduce_min)]
pub fn subgroup_u_min<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_min)]
pub fn subgroup_inclusive_u_min<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_min)]
pub fn subgroup_exclusive_u_min<T>(value: T) -> T;
pub fn subgroup_clustered_u_min<const SIZE: u32, T>(value: T) -> T {
    clustered_min(value, SIZE)
}

#[intrinsic(subgroup_reduce_min)]
pub fn subgroup_f_min<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_min)]
pub fn subgroup_inclusive_f_min<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_min)]
pub fn subgroup_exclusive_f_min<T>(value: T) -> T;
pub fn subgroup_clustered_f_min<const SIZE: u32, T>(value: T) -> T {
    clustered_min(value, SIZE)
}

#[intrinsic(subgroup_reduce_max)]
pub fn subgroup_s_max<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_max)]
pub fn subgroup_inclusive_s_max<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_max)]
pub fn subgroup_exclusive_s_max<T>(value: T) -> T;
pub fn subgroup_clustered_s_max<const SIZE: u32, T>(value: T) -> T {
    clustered_max(value, SIZE)
}

#[intrinsic(subgroup_reduce_max)]
pub fn subgroup_u_max<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_max)]
pub fn subgroup_inclusive_u_max<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_max)]
pub fn subgroup_exclusive_u_max<T>(value: T) -> T;
pub fn subgroup_clustered_u_max<const SIZE: u32, T>(value: T) -> T {
    clustered_max(value, SIZE)
}

#[intrinsic(subgroup_reduce_max)]
pub fn subgroup_f_max<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_max)]
pub fn subgroup_inclusive_f_max<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_max)]
pub fn subgroup_exclusive_f_max<T>(value: T) -> T;
pub fn subgroup_clustered_f_max<const SIZE: u32, T>(value: T) -> T {
    clustered_max(value, SIZE)
}

#[intrinsic(subgroup_reduce_and)]
pub fn subgroup_and<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_and)]
pub fn subgroup_inclusive_and<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_and)]
pub fn subgroup_exclusive_and<T>(value: T) -> T;
pub fn subgroup_clustered_and<const SIZE: u32, T>(value: T) -> T {
    clustered_and(value, SIZE)
}

#[intrinsic(subgroup_reduce_or)]
pub fn subgroup_or<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_or)]
pub fn subgroup_inclusive_or<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_or)]
pub fn subgroup_exclusive_or<T>(value: T) -> T;
pub fn subgroup_clustered_or<const SIZE: u32, T>(value: T) -> T {
    clustered_or(value, SIZE)
}

#[intrinsic(subgroup_reduce_xor)]
pub fn subgroup_xor<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_xor)]
pub fn subgroup_inclusive_xor<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_xor)]
pub fn subgroup_exclusive_xor<T>(value: T) -> T;
pub fn subgroup_clustered_xor<const SIZE: u32, T>(value: T) -> T {
    clustered_xor(value, SIZE)
}

#[intrinsic(subgroup_reduce_and)]
pub fn subgroup_logical_and<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_and)]
pub fn subgroup_inclusive_logical_and<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_and)]
pub fn subgroup_exclusive_logical_and<T>(value: T) -> T;
pub fn subgroup_clustered_logical_and<const SIZE: u32, T>(value: T) -> T {
    clustered_and(value, SIZE)
}

#[intrinsic(subgroup_reduce_or)]
pub fn subgroup_logical_or<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_or)]
pub fn subgroup_inclusive_logical_or<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_or)]
pub fn subgroup_exclusive_logical_or<T>(value: T) -> T;
pub fn subgroup_clustered_logical_or<const SIZE: u32, T>(value: T) -> T {
    clustered_or(value, SIZE)
}

#[intrinsic(subgroup_reduce_xor)]
pub fn subgroup_logical_xor<T>(value: T) -> T;
#[intrinsic(subgroup_inclusive_xor)]
pub fn subgroup_inclusive_logical_xor<T>(value: T) -> T;
#[intrinsic(subgroup_exclusive_xor)]
pub fn subgroup_exclusive_logical_xor<T>(value: T) -> T;
pub fn subgroup_clustered_logical_xor<const SIZE: u32, T>(value: T) -> T {
    clustered_xor(value, SIZE)
}

#[intrinsic(subgroup_clustered_add)]
fn clustered_add<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_mul)]
fn clustered_mul<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_min)]
fn clustered_min<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_max)]
fn clustered_max<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_and)]
fn clustered_and<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_or)]
fn clustered_or<T>(value: T, size: u32) -> T;
#[intrinsic(subgroup_clustered_xor)]
fn clustered_xor<T>(value: T, size: u32) -> T;
