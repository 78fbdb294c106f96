//! The exact `%` of floats. The instruction is only `a - b * trunc(a / b)`, which can be wrong by the whole of `b`.

pub fn float_remainder<T>(a: T, b: T) -> T {
    a.exact_remainder(b)
}

impl f16 {
    pub(crate) fn exact_remainder(self, b: f16) -> f16 {
        Self::from_f32(self.to_f32() % b.to_f32())
    }
}

impl<T: Float> T {
    pub(crate) fn exact_remainder(self, b: T) -> T {
        let (dividend, divisor) = (op_abs(self), op_abs(b));
        let rest =
            if is_constant(b) & !is_strict() & is_moderate(divisor) & is_power_of_two(divisor) {
                // Past the limit every dividend is a multiple, and the quotient might overflow.
                let limited = op_min(dividend, divisor * (2.0 / T::EPSILON));
                limited - op_floor(limited * (1.0 / divisor)) * divisor
            } else if is_moderate(divisor) & (dividend < divisor * 2048.0) {
                short_remainder(dividend, divisor)
            } else {
                long_remainder(dividend, divisor)
            };
        rest.copysign(self)
    }
}

/// Whether `short_remainder` stays clear of overflow and of subnormal numbers.
fn is_moderate<T>(divisor: T) -> bool {
    (divisor > 1e-25) & (divisor < 1e25)
}

fn is_power_of_two<T>(value: T) -> bool {
    value == T::from_words(value.top_word() & T::INFINITY.top_word(), 0)
}

/// For quotients up to 2^11. With the divisor split in two halves, each product and each difference is exact.
fn short_remainder<T>(dividend: T, divisor: T) -> T {
    let quotient = op_floor(dividend / divisor + 0.5);
    let high =
        T::from_words(divisor.top_word() & if bit_width::<T>() == 32 { !0xfff } else { !0 }, 0);
    let low = uncontracted(divisor - high);
    let rest = uncontracted(
        uncontracted(dividend - uncontracted(quotient * high)) - uncontracted(quotient * low),
    );
    op_select(
        dividend < divisor,
        dividend,
        op_select(rest < 0.0, uncontracted(rest + divisor), rest),
    )
}

/// Two short steps if they are enough, or else binary long division, where each subtraction is exact.
#[inline(never)]
fn long_remainder<T>(dividend: T, divisor: T) -> T {
    if is_moderate(divisor) & (dividend < divisor * 4194304.0) {
        return short_remainder(short_remainder(dividend, divisor * 2048.0), divisor);
    }
    if !dividend.is_finite() | !(divisor > 0.0) {
        return T::NAN;
    }
    let (mut rest, mut step, mut doublings) = (dividend, divisor, 0);
    while (step + step <= dividend) & (doublings < 2 * T::MAX_EXP + 64) {
        step += step;
        doublings += 1;
    }
    while doublings >= 0 {
        rest = op_select(rest >= step, uncontracted(rest - step), rest);
        step *= 0.5;
        doublings -= 1;
    }
    rest
}
