//! Repeatable random numbers.

use std::ops::Range;

/// A generator whose numbers follow from its seed alone (SplitMix64).
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn u32(&mut self) -> u32 {
        (self.u64() >> 32) as u32
    }

    pub fn bool(&mut self) -> bool {
        self.u64() >> 63 == 1
    }

    /// A number from 0 up to `end`, which is left out.
    pub fn below(&mut self, end: u32) -> u32 {
        ((u64::from(self.u32()) * u64::from(end)) >> 32) as u32
    }

    pub fn i32(&mut self, range: Range<i32>) -> i32 {
        range.start.wrapping_add_unsigned(self.below(range.end.abs_diff(range.start)))
    }

    pub fn f32(&mut self, range: Range<f32>) -> f32 {
        let fraction = (self.u32() >> 8) as f32 / (1 << 24) as f32;
        range.start + fraction * (range.end - range.start)
    }

    /// Bits that are often at an edge of the integers of either sign, often small, and otherwise anything.
    pub fn edgy_u32(&mut self) -> u32 {
        match self.below(4) {
            0 => self.pick(&[
                0,
                1,
                2,
                31,
                32,
                33,
                255,
                256,
                0x7fff_ffff,
                0x8000_0000,
                0x8000_0001,
                u32::MAX,
            ]),
            1 => self.i32(-20..20).cast_unsigned(),
            _ => self.u32(),
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// `count` values that `make` draws.
    pub fn vec<T>(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }
}
