//! `num_traits` and the classes of scalars and vectors, against the real ones on the CPU.

use spirv_std::glam::{IVec4, UVec2, UVec3, Vec2, Vec3, Vec4, uvec3};
use spirv_std::num_traits::{self, *};
use spirv_std::{Integer, Scalar, ScalarOrVector, Vector, VectorTruncateInto, arch};

fn wave<T: Float + FloatConst>(x: T) -> T {
    let half = T::from(0.5).unwrap();
    let bounded = (x * T::PI()).sin().max(T::zero()).min(half) + x.abs().sqrt().powi(3);
    if x.is_sign_negative() || x.is_nan() {
        bounded.to_radians()
    } else {
        bounded + T::epsilon() + T::one()
    }
}

fn floats(x: f32) -> [f32; 10] {
    [
        wave(x),
        Float::floor(x),
        <f32 as real::Real>::recip(x + 10.0),
        clamp(x, -1.0, 1.0),
        Signed::abs_sub(&x, &0.5) + signum(x) + abs(x),
        Pow::pow(x, 2_i32) + Pow::pow(2.0_f32, x) + pow(x, 3),
        MulAdd::mul_add(x, 2.0, 1.0) + (x + 10.0).inv(),
        Euclid::rem_euclid(&x, &0.75),
        if x.is_zero() || x.is_one() { 1.0 } else { <f32 as Bounded>::min_value() },
        f32::from_u32(7).unwrap() + Signed::is_negative(&x) as u32 as f32,
    ]
}

#[test]
fn the_float_traits_agree() {
    assert_close!(floats, f32 => [f32; 10], [-2.25, -0.5, 0.0, 0.125, 1.0, 2.75], 1e-3);
}

fn mix<T: PrimInt + WrappingMul + SaturatingSub>(left: T, right: T) -> T {
    let product = left.wrapping_mul(&right).rotate_left(3) ^ (left >> 2);
    product
        ^ left.checked_add(&right).unwrap_or(T::max_value())
        ^ SaturatingSub::saturating_sub(&left, &right)
}

fn width<T: Integer>(_: T) -> i32 {
    if T::SIGNED { -(T::WIDTH as i32) } else { T::WIDTH as i32 }
}

fn integers([left, right]: [i32; 2]) -> [i32; 8] {
    [
        mix(left, right),
        mix(left as u32, right as u32).as_(),
        left.to_u32().map_or(-1, |fitting| (fitting / 2) as i32),
        (left as u32).to_i32().unwrap_or(-7),
        num_traits::cast::<f32, i32>(left as f32 * 1.5).unwrap_or(-9),
        (right as f32 / 4.0).to_u32().map_or(-1, |fitting| fitting as i32),
        width(left) * 100 + width(left as u32),
        arch::signed_min(left, right) ^ arch::unsigned_max(left as u32, right as u32) as i32,
    ]
}

#[test]
fn the_integer_traits_and_the_conversions_agree() {
    let inputs = [[0, 0], [5, -3], [-6, -4], [i32::MAX, 1], [i32::MIN, 9], [1 << 30, i32::MIN]];
    assert_same!(integers, [i32; 2] => [i32; 8], inputs);
}

fn rotated<T: Scalar, V: Vector<T, N>, const N: usize>(vector: V, index: usize) -> V {
    unsafe {
        let lane = arch::vector_extract_dynamic(vector, index % N);
        arch::vector_insert_dynamic(vector, (index + 1) % N, lane)
    }
}

fn lane_count<T: ScalarOrVector>(_: T) -> u32 {
    T::N.get() as u32
}

fn vectors(input: IVec4) -> [Vec4; 3] {
    let (index, float) = (input.x as usize, input.as_vec4());
    let (two, first): (Vec2, f32) = (float.truncate_into(), Vec3::splat(float.w).truncate_into());
    let positive = input.cmpgt(IVec4::ZERO);
    let facts: UVec3 = uvec3(
        arch::any(positive).into(),
        arch::all(positive).into(),
        lane_count(UVec2::ONE) * 10 + lane_count(first),
    );
    [
        rotated(float, index),
        rotated(two, index).extend(first).extend(0.0),
        facts.as_vec3().extend(0.0),
    ]
}

#[test]
fn generic_code_reaches_the_lanes_of_vectors() {
    let inputs = [[0, -1, -2, -3], [1, 2, 3, 4], [3, 0, 7, 8]].map(IVec4::from_array);
    assert_same!(vectors, IVec4 => [Vec4; 3], inputs);
}
