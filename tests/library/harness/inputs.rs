//! Seeded arguments.

use super::SAMPLES;
use super::shape::Kind;
use crate::support::Random;

/// Which numbers a table is fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// Floats from -4 to 4 in general position, and integers of one digit.
    Moderate,
    /// Finite floats of many sizes and integers of all sizes, half of them edge values.
    Wide,
    /// Also infinities, NaN and subnormal numbers, for functions that only look at the bits.
    AnyBits,
    /// Every pair of the [`SPECIAL_SIZES`] with their signs, for a shader with `strict_floats`.
    Special,
}

const SPECIAL_SIZES: [f64; 8] = [0.0, 0.3, 1.0, 2.5, 3.0, 200.0, f64::INFINITY, f64::NAN];

const FLOAT_EDGES: [f64; 22] = [
    0.0,
    0.0,
    1.0,
    1.0,
    2.0,
    3.0,
    6.0,
    0.5,
    1.5,
    2.5,
    1.75,
    0.1,
    0.499_999_97,
    1e-4,
    100.0,
    289.0,
    1e4,
    8_388_609.0,
    2_147_483_648.0,
    4_294_967_296.0,
    1e10,
    1e20,
];

impl Inputs {
    /// The bits of each scalar, for each sample.
    pub fn draw(self, kinds: &[Kind]) -> Vec<Vec<u64>> {
        let mut random = Random::new(1);
        let mut scalar = |sample: usize, position: usize, kind| match (self, kind, position) {
            (Self::Special, Kind::Float { .. }, 0 | 1) => {
                special_float(kind, sample >> (4 * position))
            }
            _ => self.scalar(kind, &mut random),
        };
        (0..SAMPLES)
            .map(|sample| (0..kinds.len()).map(|at| scalar(sample, at, kinds[at])).collect())
            .collect()
    }

    /// Whether a result that has this scalar is the same on every device.
    pub fn promises(self, kind: Kind, bits: u64) -> bool {
        let is_special = kind.float(bits).is_some_and(|number| !number.is_finite());
        self == Self::AnyBits || kind.is_portable(bits) || self == Self::Special && is_special
    }

    fn scalar(self, kind: Kind, random: &mut Random) -> u64 {
        match kind {
            Kind::Bool => below(2, random),
            Kind::Index => below(10, random),
            Kind::Integer { is_signed, .. } if self == Self::Moderate => {
                below(10, random).wrapping_sub(4 * u64::from(is_signed))
            }
            Kind::Integer { bits, .. } => wide_integer(bits, random),
            Kind::Float { .. } if self == Self::Moderate => {
                kind.float_bits(fraction(random) * 8.0 - 4.0)
            }
            Kind::Float { bits } if self == Self::AnyBits && below(3, random) == 0 => {
                unusual_float(kind, random) | below(2, random) << (bits - 1)
            }
            Kind::Float { .. } if self == Self::Special => {
                special_float(kind, below(16, random) as usize)
            }
            Kind::Float { .. } => wide_float(kind, random),
        }
    }
}

fn wide_integer(bits: u32, random: &mut Random) -> u64 {
    let near =
        |center: u64, random: &mut Random| center.wrapping_add(below(3, random)).wrapping_sub(1);
    match below(8, random) {
        0 | 1 => near(0, random),
        2 => near(1 << (bits - 1), random),
        3 => near(1 << below(bits, random), random),
        4 => below(bits + 3, random),
        5 => below(12, random).wrapping_sub(4),
        6 => random.u64() >> (64 - bits) >> below(bits, random),
        _ => random.u64(),
    }
}

fn wide_float(kind: Kind, random: &mut Random) -> u64 {
    loop {
        let size = match below(4, random) {
            0 | 1 => random.pick(&FLOAT_EDGES),
            2 => fraction(random) * 8.0,
            _ => (fraction(random) * 60.0 - 30.0).exp2(),
        };
        let bits = kind.float_bits(if below(2, random) == 0 { size } else { -size });
        if kind.is_portable(bits) {
            return bits;
        }
    }
}

/// The lowest four bits of `choice` pick it.
fn special_float(kind: Kind, choice: usize) -> u64 {
    kind.float_bits(SPECIAL_SIZES[choice % 8]) | (choice as u64 / 8 % 2) << (kind.bits() - 1)
}

fn unusual_float(kind: Kind, random: &mut Random) -> u64 {
    let infinity = kind.float_bits(f64::INFINITY);
    let smallest_normal = 1 << infinity.trailing_zeros();
    random.pick(&[
        infinity,
        infinity | smallest_normal >> 1,
        infinity - 1,
        smallest_normal,
        smallest_normal - 1,
        1,
    ])
}

fn fraction(random: &mut Random) -> f64 {
    (random.u64() >> 11) as f64 / (1u64 << 53) as f64
}

fn below(limit: u32, random: &mut Random) -> u64 {
    random.below(limit).into()
}
