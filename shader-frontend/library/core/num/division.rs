//! Division of 64-bit integers, without the instructions.
//!
//! With NVIDIA's driver, a shader that has one of them in one branch and compares 64-bit integers in another may fail
//! to compile, or lose the upper half of an unrelated value. Drivers expand them to a routine like this anyway.

pub fn wide_quotient<T>(a: T, b: T) -> T {
    let size = |value: T| op_select(value < 0, 0 as T - value, value) as u64;
    let (dividend, divisor) = (size(a), op_max(size(b), 1));
    let quotient = if !is_constant(b) {
        shared_quotient(dividend, divisor)
    } else if divisor.is_power_of_two() {
        dividend >> divisor.trailing_zeros()
    } else {
        unsigned_quotient(dividend, divisor)
    };
    let quotient = quotient as T;
    op_select((a < 0) != (b < 0), 0 as T - quotient, quotient)
}

pub fn wide_remainder<T>(a: T, b: T) -> T {
    a - wide_quotient(a, b) * b
}

/// One copy serves every divisor that is not constant. For a constant, most of the work folds.
#[inline(never)]
fn shared_quotient(a: u64, b: u64) -> u64 {
    unsigned_quotient(a, b)
}

/// Newton's method takes a float's estimate of `2^64 / b` to full width, staying below the truth. The quotient that
/// this gives is then short by at most 2.
fn unsigned_quotient(a: u64, b: u64) -> u64 {
    const ALMOST_2_TO_THE_63: f32 = 9.22335e18;
    let zeros = b.leading_zeros();
    let estimate = (ALMOST_2_TO_THE_63 / (b << zeros >> 32u32) as u32 as f32) as u32;
    let refine = |inverse: u64| inverse + op_multiply_high(inverse, 0u64 - b * inverse);
    let inverse = refine(refine((estimate as u64) << 32u32 >> (63 - zeros)));
    let quotient = op_multiply_high(a, inverse);
    let rest = a - quotient * b;
    quotient + (rest >= b) as u64 + (rest >> 1u32 >= b) as u64
}
