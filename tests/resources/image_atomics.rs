//! Every atomic operation on texels, under contention.

use shader::prelude::Ordering::Relaxed;
use shader::prelude::*;
use shader::runtime::format::{R32f, R32i, R32ui, R64i, R64ui};
use shader::runtime::shape::D1;

macro_rules! integers {
    ($($name:ident: $host:ident, $scalar:ty, $step:expr;)*) => {$(
        mod $name {
            use super::*;

            fn operand(index: u32) -> $scalar {
                (index as $scalar).wrapping_add(1).wrapping_mul($step)
            }

            #[shader(compute(threads(64)), capabilities(auto))]
            fn contend(#[shader(global_invocation_id)] id: UVec3, image: &Image!(1D, format=$name, sampled=false)) {
                let value = operand(id.x);
                image.atomic(0).fetch_add(value, Relaxed);
                image.atomic(1).fetch_sub(value, Relaxed);
                image.atomic(2).fetch_min(value, Relaxed);
                image.atomic(3).fetch_max(value, Relaxed);
                image.atomic(4).fetch_and(value | !0xff, Relaxed);
                image.atomic(5).fetch_or(value & 0xf0f0, Relaxed);
                image.atomic(6).fetch_xor(value, Relaxed);
                // What is swapped out is kept in the next texel, so the two sum to all that went in.
                let old = image.atomic(7).swap(value, Relaxed);
                image.atomic(8).fetch_add(old, Relaxed);
                if image.atomic(9).compare_exchange(7, 8, Ordering::AcqRel, Ordering::Acquire).is_ok() {
                    let winners = image.atomic(10);
                    winners.store(winners.load(Ordering::Acquire) + 1, Ordering::Release);
                }
            }

            #[test]
            fn no_update_is_lost() {
                let gpu = gpu!(contend);
                let mut image = gpu.texture_from::<D1, $host>([11], &[7; 11]).unwrap();
                dispatch!(gpu, contend[4] { image: &mut image });
                let fold = |operation: fn($scalar, $scalar) -> $scalar| (0..256).map(operand).fold(7, operation);
                let (texels, sum) = (image.read().unwrap(), fold(<$scalar>::wrapping_add));
                assert_eq!(texels[..4], [sum, fold(<$scalar>::wrapping_sub), fold(Ord::min), fold(Ord::max)]);
                assert_eq!(texels[4..6], [fold(|a, b| a & (b | !0xff)), fold(|a, b| a | b & 0xf0f0)]);
                assert_eq!(texels[6], fold(|a, b| a ^ b));
                assert_eq!(texels[7].wrapping_add(texels[8]), sum.wrapping_add(7));
                assert_eq!(texels[9..], [8, 8]);
            }
        }
    )*};
}

integers! {
    r32ui: R32ui, u32, 0x9e37_79b9;
    r32i: R32i, i32, 0x3779_b97f;
    r64ui: R64ui, u64, 0x9e37_79b9_7f4a_7c15;
    r64i: R64i, i64, 0x3779_b97f_4a7c_1501;
}

#[shader(compute(threads(64)), capabilities(auto))]
fn accumulate(
    #[shader(global_invocation_id)] id: UVec3,
    image: &Image!(1D, format = r32f, sampled = false),
) {
    image.atomic(0).fetch_add(id.x as f32, Relaxed);
    image.atomic(1).fetch_sub(0.25, Relaxed);
    if id.x == 0 {
        let old = image.atomic(2).swap(-1.5, Relaxed);
        image.atomic(3).store(old + image.atomic(2).load(Relaxed), Relaxed);
    }
}

#[test]
fn floats_are_accumulated() {
    let gpu = gpu!(accumulate);
    let mut image = gpu.texture_from::<D1, R32f>([4], &[0.5; 4]).unwrap();
    dispatch!(gpu, accumulate[4] { image: &mut image });
    assert_eq!(image.read().unwrap(), [32640.5, -63.5, -1.5, -1.0]);
}

#[shader(compute(threads(1)), capabilities(Image1D))]
fn outside(
    image: &Image!(1D, format = r32ui, sampled = false),
    #[shader(storage_buffer)] io: &mut [i32; 2],
) {
    let texel = image.atomic(io[0]);
    texel.store(5, Relaxed);
    io[1] = match texel.compare_exchange(3, 9, Relaxed, Relaxed) {
        Ok(old) => old as i32 + 100,
        Err(old) => old as i32 + 200,
    };
}

#[test]
fn a_texel_outside_the_image_is_zero_and_stays_so() {
    let gpu = gpu!(outside);
    for position in [-1, 2, i32::MIN] {
        let mut image = gpu.texture_from::<D1, R32ui>([2], &[3, 3]).unwrap();
        let mut io = gpu.buffer(&[position, 0]).unwrap();
        dispatch!(gpu, outside { image: &mut image, io: &mut io });
        assert_eq!((image.read().unwrap(), io.read().unwrap()[1]), (vec![3, 3], 200));
    }
}
