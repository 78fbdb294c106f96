//! The integer types.

use super::prelude::*;

compare! {
    every_width: Wide, Exact, for (T) in [(u32), (i32), (u8), (i16), (u64), (i64)]
    (a: T, b: T, n: u32) {
        T::MIN; T::MAX; T::BITS; T::min_value(); T::max_value();
        a.count_ones(); a.count_zeros(); a.leading_zeros(); a.trailing_zeros(); a.leading_ones(); a.trailing_ones();
        a.reverse_bits(); a.swap_bytes(); a.to_le(); a.to_be(); T::from_le(a); T::from_be(a);
        a.rotate_left(n); a.rotate_right(n); a.unbounded_shl(n); a.unbounded_shr(n);
        a.min(b); a.max(b); a.clamp(b, T::MAX / 2); a.cmp(&b);
        a.abs_diff(b); a.midpoint(b); a.div_euclid(b); a.rem_euclid(b); a.pow(n % 8); a.wrapping_pow(5);
        a.wrapping_pow(102);
        a.isqrt(); a.ilog2(); a.ilog10(); a.checked_ilog2(); a.checked_ilog10(); a.ilog(b); a.checked_ilog(b);
        a.checked_add(b); a.wrapping_add(b); a.overflowing_add(b); a.saturating_add(b); a.checked_sub(b);
        a.wrapping_sub(b); a.overflowing_sub(b); a.saturating_sub(b); a.checked_mul(b); a.wrapping_mul(b);
        a.overflowing_mul(b); a.saturating_mul(b); a.checked_div(b); a.wrapping_div(b); a.overflowing_div(b);
        a.saturating_div(b);
        a.checked_pow(n); a.wrapping_pow(n); a.overflowing_pow(n); a.saturating_pow(n);
        u32::try_from(a).ok(); i32::try_from(a).ok(); T::try_from(n).ok(); T::from(a < b);
    }
}

compare! {
    wide_division: Wide, Exact, for (T) in [(u64), (i64)]
    (a: T, b: T, n: u32) {
        a / b; a % b; a / 1000; a % 4_294_967_311; T::MAX / b; (T::MAX / b * b - 1) / b; a % (n as T); a.cmp(&b);
        a / 64; a % 64; a / 1; a / T::MAX; a.wrapping_div(!0); a.wrapping_rem(!0); a.checked_div(T::MIN);
    }
}

compare! {
    overflow: Wide, Exact, for (T) in [(u32), (i32), (i8)]
    (a: T, b: T, n: u32) {
        a.checked_rem(b); a.wrapping_rem(b); a.overflowing_rem(b); a.checked_div_euclid(b); a.wrapping_div_euclid(b);
        a.overflowing_div_euclid(b); a.checked_rem_euclid(b); a.wrapping_rem_euclid(b); a.overflowing_rem_euclid(b);
        a.checked_shl(n); a.wrapping_shl(n); a.overflowing_shl(n); a.checked_shr(n); a.wrapping_shr(n);
        a.overflowing_shr(n);
        a.checked_neg(); a.wrapping_neg(); a.overflowing_neg();
        a.strict_add(b); a.strict_sub(b); a.strict_mul(b); a.strict_div(b); a.strict_rem(b); a.strict_div_euclid(b);
        a.strict_rem_euclid(b); a.strict_shl(n); a.strict_shr(n); a.strict_pow(n); a.strict_neg();
    }
}

// SAFETY: numbers of one digit do not overflow.
compare! {
    unchecked: Moderate, Exact,
    (a: i32, b: i32, n: u32) {
        unsafe { a.unchecked_add(b) }; unsafe { a.unchecked_sub(b) }; unsafe { a.unchecked_mul(b) };
        unsafe { a.unchecked_shl(n) }; unsafe { a.unchecked_shr(n) }; unsafe { a.unchecked_neg() };
    }
}

compare! {
    unsigned: Wide, Exact, for (T, S) in [(u32, i32), (u16, i16), (u64, i64)]
    (a: T, b: T, c: T, s: S, carry: bool) {
        a.cast_signed(); a.is_power_of_two(); a.next_power_of_two(); a.checked_next_power_of_two();
        a.div_ceil(b); a.is_multiple_of(b); a.next_multiple_of(b); a.checked_next_multiple_of(b);
        a.checked_signed_diff(b);
        a.checked_add_signed(s); a.strict_add_signed(s); a.wrapping_add_signed(s); a.overflowing_add_signed(s);
        a.saturating_add_signed(s); a.checked_sub_signed(s); a.strict_sub_signed(s); a.wrapping_sub_signed(s);
        a.overflowing_sub_signed(s); a.saturating_sub_signed(s);
        a.carrying_add(b, carry); a.borrowing_sub(b, carry); a.carrying_mul(b, c); a.carrying_mul_add(b, c, a);
    }
}

compare! {
    signed: Wide, Exact, for (T, U) in [(i32, u32), (i8, u8), (i64, u64)]
    (a: T, u: U) {
        a.abs(); a.signum(); a.is_positive(); a.is_negative(); a.cast_unsigned(); a.unsigned_abs(); a.checked_isqrt();
        a.saturating_neg();
        a.checked_abs(); a.strict_abs(); a.wrapping_abs(); a.overflowing_abs(); a.saturating_abs();
        a.checked_add_unsigned(u); a.strict_add_unsigned(u); a.wrapping_add_unsigned(u); a.overflowing_add_unsigned(u);
        a.saturating_add_unsigned(u); a.checked_sub_unsigned(u); a.strict_sub_unsigned(u); a.wrapping_sub_unsigned(u);
        a.overflowing_sub_unsigned(u); a.saturating_sub_unsigned(u);
    }
}

compare! {
    bytes: Wide, Exact, for (T, Bytes) in [(u32, [u8; 4]), (i16, [u8; 2]), (i64, [u8; 8]), (f32, [u8; 4])]
    (a: T, bytes: Bytes) {
        a.to_le_bytes(); a.to_be_bytes(); a.to_ne_bytes();
        T::from_le_bytes(bytes); T::from_be_bytes(bytes); T::from_ne_bytes(bytes);
    }
}

compare! {
    widening: Wide, Exact,
    (a: u8, b: i16, c: u32, x: f32) {
        u32::from(a); usize::from(a); f32::from(b); i32::from(b); i64::from(c); f64::from(c); f64::from(x);
        f32::from(x < 0.0);
        { let wide: u64 = c.into(); wide }; { let narrow: Option<u8> = c.try_into().ok(); narrow };
    }
}

compare! {
    wrapping: Wide, Exact,
    (a: i32, b: i32, n: usize) {
        (Wrapping(a) + Wrapping(b)).0; (Wrapping(a) - Wrapping(b)).0; (Wrapping(a) * Wrapping(b)).0;
        (Wrapping(a) / Wrapping(b)).0; (Wrapping(a) % Wrapping(b)).0; (Wrapping(a) & Wrapping(b)).0;
        (Wrapping(a) | Wrapping(b)).0; (Wrapping(a) ^ Wrapping(b)).0;
        (-Wrapping(a)).0; (!Wrapping(a)).0; (Wrapping(a) << n).0; (Wrapping(a) >> n).0; Wrapping(a).reverse_bits().0;
        after(Wrapping(a), |w| { *w += b; *w *= Wrapping(b); *w -= 7; *w ^= b; *w <<= n; *w |= 3; *w %= 1000 }).0;
        after(Wrapping(a), |w| { *w >>= n; *w &= b; *w /= 3 }).0; Wrapping(a) < Wrapping(b);
    }
}

// SAFETY: an odd number is not zero.
compare! {
    non_zero: Wide, Exact,
    (a: u32, b: u32) {
        NonZero::new(b).map(|b| (a / b, a % b, b.get(), u32::from(b))); unsafe { NonZero::new_unchecked(a | 1) }.get();
        (NonZero::<u32>::MIN.get(), NonZero::<i32>::MIN.get(), core::num::NonZeroU32::MAX.get(), NonZero::<u8>::BITS);
    }
}
