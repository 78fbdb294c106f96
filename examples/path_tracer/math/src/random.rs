//! Random numbers.

use core::f32::consts::TAU;

use shader::prelude::*;

/// A source of random bits, and the distributions made from them.
pub trait Random {
    /// The next 32 bits.
    fn bits(&mut self) -> u32;

    /// A number from 0 up to 1.
    fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// A point in the unit square.
    fn in_square(&mut self) -> Vec2 {
        vec2(self.fraction(), self.fraction())
    }

    /// A point on the unit sphere.
    fn direction(&mut self) -> Vec3 {
        let height = 2.0 * self.fraction() - 1.0;
        let around = Vec2::from_angle(TAU * (self.fraction() - 0.5));
        (around * (1.0 - height * height).sqrt()).extend(height)
    }
}

/// A permuted congruential generator with 32 bits of state.
#[derive(Clone, Copy, Debug)]
pub struct Pcg(u32);

impl Pcg {
    /// A generator whose numbers look unrelated to those of nearby seeds.
    pub fn new(seed: u32) -> Self {
        Self(Self(seed).bits())
    }
}

impl Random for Pcg {
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let mixed = (self.0 >> ((self.0 >> 28) + 4) ^ self.0).wrapping_mul(277_803_737);
        mixed >> 22 ^ mixed
    }
}
