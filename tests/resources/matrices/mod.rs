//! Cooperative matrices. Each shader is made for the shapes of several devices, and runs in those that this one has.

use shader::half::f16;
use shader::interface::Entry;
use shader::runtime::Device;

use crate::support::{self, Random};

/// Makes a test of some items, which see the constants of a shape and define `check(&Device)` for the entry point.
macro_rules! in_each_shape {
    ($test:ident, $entry:ident, [$($shape:ident: $m:literal x $n:literal x $k:literal),*], $items:tt) => {
        mod $test {
            $(in_each_shape!(@module $shape, $m, $n, $k, $items);)*
        }

        #[test]
        fn $test() {
            super::run_offered(&[$(($test::$shape::$entry::ENTRY, $test::$shape::check)),*]);
        }
    };
    (@module $shape:ident, $m:literal, $n:literal, $k:literal, { $($item:item)* }) => {
        pub mod $shape {
            use super::super::*;

            const SHAPE: [u32; 3] = [$m, $n, $k];

            $($item)*
        }
    };
}

mod arithmetic;
mod bounds;
mod host;
mod memory;
mod products;

/// An entry point, and what checks it on a device.
type Variant = (Entry, fn(&Device));

/// Validates every variant, and runs those whose shapes the device has.
fn run_offered(variants: &[Variant]) {
    let entries: Vec<_> = variants.iter().map(|(entry, _)| *entry).collect();
    let Some(shapes) =
        support::gpu_with_all_features(&entries).map(|gpu| gpu.cooperative_matrices().clone())
    else {
        return;
    };
    let offered: Vec<_> =
        variants.iter().filter(|(entry, _)| shapes.lacks(&[*entry]).is_empty()).collect();
    if offered.is_empty() {
        support::skip("the device has none of its shapes");
    }
    for (entry, check) in offered {
        support::gpu(&[*entry]).inspect(|gpu| check(gpu));
    }
}

/// Whole numbers so small that their products add up exactly, in any order and even as `f16`.
fn small_halves(seed: u64, count: u32) -> Vec<f16> {
    Random::new(seed).vec(count as usize, |random| f16::from_f32(random.i32(-4..5) as f32))
}

/// 0, 1, 2 and so on.
fn counting(count: u32) -> Vec<f32> {
    (0..count).map(|number| number as f32).collect()
}
