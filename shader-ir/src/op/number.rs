//! Conversions between the bits of scalars and the host's numbers.

use crate::Scalar;

/// The value of an integer or a `bool`.
pub(crate) fn to_integer(scalar: Scalar, bits: u64) -> i128 {
    let unused = 64 - scalar.bits();
    if scalar.is_signed_integer() {
        ((bits << unused) as i64 >> unused) as i128
    } else {
        bits as i128
    }
}

/// The value of a float, which `f64` holds exactly.
pub(crate) fn to_float(scalar: Scalar, bits: u64) -> f64 {
    match scalar {
        Scalar::F64 => f64::from_bits(bits),
        Scalar::F16 => from_half(bits),
        _ => f32::from_bits(bits as u32) as f64,
    }
}

/// The bits of the nearest float, with ties to even.
pub(crate) fn from_float(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::F64 => value.to_bits(),
        Scalar::F16 => to_half(value),
        _ => (value as f32).to_bits() as u64,
    }
}

/// Rust's `as`, between any two scalars.
pub(crate) fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    if from.is_float() {
        let value = to_float(from, bits);
        if to.is_float() {
            return from_float(to, value);
        }
        let greatest = (to.mask() >> to.is_signed_integer() as u32) as i128;
        let least = if to.is_signed_integer() { -greatest - 1 } else { 0 };
        return (value as i128).clamp(least, greatest) as u64 & to.mask();
    }
    let value = to_integer(from, bits);
    match to {
        // Going through `f64` would round twice.
        Scalar::F32 => (value as f32).to_bits() as u64,
        Scalar::F16 | Scalar::F64 => from_float(to, value as f64),
        _ => value as u64 & to.mask(),
    }
}

// The `half` crate would add a second copy of syn to every user's clean build, for these two functions.
fn from_half(bits: u64) -> f64 {
    let fraction = (bits & 0x3ff) as f64;
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction * power_of_two(-24),
        0x1f if fraction == 0.0 => f64::INFINITY,
        0x1f => f64::NAN,
        exponent => (1024.0 + fraction) * power_of_two(exponent as i64 - 25),
    };
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

fn to_half(value: f64) -> u64 {
    let sign = value.to_bits() >> 63 << 15;
    let magnitude = value.abs();
    if value.is_nan() {
        return sign | 0x7e00;
    }
    if magnitude >= 65520.0 {
        return sign | 0x7c00;
    }
    let exponent = ((magnitude.to_bits() >> 52) as i64 - 1023).max(-14);
    let units = (magnitude * power_of_two(10 - exponent)).round_ties_even() as u64;
    // The implicit bit of `units` and any carry from rounding both add to the exponent field.
    sign | ((((exponent + 14) as u64) << 10) + units)
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_survives_a_round_trip() {
        for bits in (0..=0xffff).filter(|&bits| !from_half(bits).is_nan()) {
            assert_eq!(to_half(from_half(bits)), bits);
        }
    }

    #[test]
    fn halves_round_to_even() {
        let cases = [
            (1.0, 0x3c00),
            (2049.0, 0x6800),
            (2051.0, 0x6802),
            (65519.0, 0x7bff),
            (65520.0, 0x7c00),
        ];
        for (value, bits) in cases {
            assert_eq!(to_half(value), bits, "{value}");
        }
    }
}
