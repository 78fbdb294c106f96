//! Seeded random data, made quickly even by an unoptimized host.

use bytemuck::Pod;
use path_tracer_math::{Pcg, Random};
use shader::runtime::{Buffer, Device};

use crate::Result;

/// A prime, so that no tile or row lines up with it.
const PERIOD: usize = 262_139;

/// Random values that repeat after a long period.
pub struct Data<T> {
    pub period: Vec<T>,
    pub count: usize,
}

impl<T: Pod> Data<T> {
    pub fn new(count: u32, seed: u32, draw: impl Fn(&mut Pcg) -> T) -> Self {
        let (count, mut random) = (count as usize, Pcg::new(seed));
        Self { period: (0..count.min(PERIOD)).map(|_| draw(&mut random)).collect(), count }
    }

    pub fn at(&self, index: usize) -> T {
        self.period[index % self.period.len()]
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Data<U> {
        Data { period: self.period.into_iter().map(convert).collect(), count: self.count }
    }

    pub fn upload(&self, device: &Device) -> Result<Buffer<T>> {
        let repeated = self.period.repeat(self.count.div_ceil(self.period.len()));
        Ok(device.buffer(&repeated[..self.count])?)
    }
}

impl Data<f32> {
    /// Numbers from -1 up to 1.
    pub fn fractions(count: u32, seed: u32) -> Self {
        Self::new(count, seed, |random| random.fraction() * 2.0 - 1.0)
    }

    /// Whole numbers from -8 to 8, whose sums are exact in any order.
    pub fn whole_numbers(count: u32, seed: u32) -> Self {
        Self::new(count, seed, |random| (random.bits() % 17) as f32 - 8.0)
    }

    /// A function that gives the sum of so many numbers from the start.
    pub fn running_sums(&self) -> impl Fn(usize) -> f32 + use<> {
        let mut sums = vec![0.0_f32];
        for (index, number) in self.period.iter().enumerate() {
            sums.push(sums[index] + number);
        }
        let period = self.period.len();
        move |count| (count / period) as f32 * sums[period] + sums[count % period]
    }
}
