//! The preconditions that `debug` checks: where the real function panics, and in its words.
//!
//! One that is `#[checked]` fails as its operators do. None changes anything, or relies on an earlier check to stop it.

pub fn check_bounds(start: usize, end: usize, length: usize) {
    check!(start <= length, "range start index {start} out of range for slice of length {length}");
    check!(end <= length, "range end index {end} out of range for slice of length {length}");
    check!(start <= end, "slice index starts at {start} but ends at {end}");
}

/// `end` is one more than the bound that was written, and may have wrapped.
pub fn check_inclusive_bounds(start: usize, end: usize, length: usize) {
    let last = end - 1;
    check_bounds(start, op_select(last < length, end, last), length);
    check!(last < length, "range end index {last} out of range for slice of length {length}");
}

pub fn check_get_unchecked<T, I: SliceIndex<[T]>>(slice: &[T], index: I) {
    check!(
        index.is_within(slice),
        "unsafe precondition(s) violated: slice::get_unchecked requires that the index is within the slice"
    );
}

pub fn check_split<T>(slice: &[T], middle: usize) {
    check!(middle <= slice.len(), "mid > len");
}

pub fn check_rotate_left<T>(slice: &[T], count: usize) {
    check!(count <= slice.len(), "assertion failed: mid <= self.len()");
}

pub fn check_rotate_right<T>(slice: &[T], count: usize) {
    check!(count <= slice.len(), "assertion failed: k <= self.len()");
}

#[checked]
pub fn check_swap<T>(slice: &[T], a: usize, b: usize) {
    let _ = (&slice[a], &slice[b]);
}

pub fn check_copy<T>(slice: &[T], source: &[T]) {
    check!(
        slice.len() == source.len(),
        "copy_from_slice: source slice length ({}) does not match destination slice length ({})",
        source.len(),
        slice.len()
    );
}

pub fn check_same_length<T>(slice: &[T], other: &[T]) {
    check!(slice.len() == other.len(), "destination and source slices have different lengths");
}

pub fn check_copy_within<T, R: SliceRange>(slice: &[T], source: R, destination: usize) {
    let Range { start, end } = source.bounds(slice.len());
    check_bounds(0, end, slice.len());
    check_bounds(start, end, slice.len());
    check!(destination <= slice.len() - (end - start), "dest is out of bounds");
}

pub fn check_chunk_size<T>(_slice: &[T], size: usize) {
    check!(size != 0, "chunk size must be non-zero");
}

pub fn check_window_size<T>(_slice: &[T], size: usize) {
    check!(size != 0, "window size must be non-zero");
}

pub fn check_step<I>(_iter: I, step: usize) {
    check!(step != 0, "assertion failed: step != 0");
}

pub fn check_clamp<T>(_value: T, min: T, max: T) {
    check!(min <= max, "min > max. min = {min:?}, max = {max:?}");
}

pub fn check_float_clamp<T>(_value: T, min: T, max: T) {
    check!(min <= max, "min > max, or either was NaN. min = {min:?}, max = {max:?}");
}

#[checked]
pub fn check_abs<T>(value: T) {
    let _ = -value;
}

#[checked]
pub fn check_quotient<T>(dividend: T, divisor: T) {
    let _ = dividend / divisor;
}

#[checked]
pub fn check_remainder<T>(dividend: T, divisor: T) {
    let _ = dividend % divisor;
}

/// For the divisions that say what becomes of `MIN / -1`.
#[checked]
pub fn check_divisor<T>(_dividend: T, divisor: T) {
    let _ = T::MAX / divisor;
}

#[checked]
pub fn check_modulus<T>(_dividend: T, divisor: T) {
    let _ = T::MAX % divisor;
}

#[checked]
pub fn check_next_multiple<T>(value: T, step: T) {
    let rest = value % step;
    let _ = value + op_select(rest == 0, 0, step.wrapping_sub(rest));
}

pub fn check_power<T>(base: T, exponent: u32) {
    check!(!base.overflowing_pow(exponent).1, "attempt to multiply with overflow");
}

pub fn check_next_power_of_two<T>(value: T) {
    check!(value.next_power_of_two() != 0, "attempt to add with overflow");
}

pub fn check_logarithm<T>(value: T) {
    check!(value > 0, "argument of integer logarithm must be positive");
}

pub fn check_logarithm_to_base<T>(value: T, base: T) {
    check!(base > 1, "base of integer logarithm must be at least 2");
    check_logarithm(value);
}

pub fn check_square_root<T>(value: T) {
    check!(value >= 0, "argument of integer square root cannot be negative");
}

#[checked]
pub fn check_vector_abs<T, const N: usize, const SIMD: bool>(vector: Vector<T, N, SIMD>) {
    let _ = -vector;
}

#[checked]
pub fn check_dot<T, const N: usize, const SIMD: bool>(
    a: Vector<T, N, SIMD>,
    b: Vector<T, N, SIMD>,
) {
    let _ = (a * b).element_sum();
}

#[checked]
pub fn check_length_squared<T, const N: usize, const SIMD: bool>(vector: Vector<T, N, SIMD>) {
    check_dot(vector, vector);
}

pub fn check_lanes_in_slice<T, const N: usize>(slice: &[T]) {
    check!(slice.len() >= N, "assertion failed: slice.len() >= {N}");
}

pub fn check_two_columns<T>(_matrix: &Matrix2<T>, index: usize) {
    check!(index < 2, "index out of bounds");
}

pub fn check_three_columns<T, const SIMD: bool>(_matrix: &Matrix3<T, SIMD>, index: usize) {
    check!(index < 3, "index out of bounds");
}

pub fn check_four_columns<T, const SIMD: bool>(_matrix: &Matrix4<T, SIMD>, index: usize) {
    check!(index < 4, "index out of bounds");
}
