//! The library is generic where the real crates are not. These forms must still infer and resolve as they do in rustc.

use super::prelude::*;

compare! {
    literals: Moderate, Absolute(1e-5),
    (v: Vec3, m: Mat3, q: Quat, n: u32, x: f32) {
        Vec3::from([1.0, 2.0, x]); Vec4::from((v, 1.0)); Vec2::from((0.5, 1.5)); UVec2::from([1, 2]) * n;
        { let half = 0.5; (v * half, half * m, q * half) }; { let mut w = v; w *= 2.0; w -= 1.0; 1.0 / w };
        { fn scaled(by: impl Into<f32>) -> f32 { by.into() * 3.0 } scaled(0.1) + scaled(7u8) };
        { fn total(v: impl Into<Vec3>) -> f32 { v.into().element_sum() } total([x, 1.0, 2.0]) + total((x, x, 0.5)) };
        { let [a, b, c] = v.into(); let (d, e, f) = v.into(); a * d + b * e + c * f };
        { let Vec3 { x, y: height, .. } = v; Vec3 { x: height, z: x, ..v } };
        { let Mat3 { x_axis, z_axis, .. } = m; Mat3 { y_axis: x_axis + z_axis, ..m } };
        Mat3::from_cols([1.0, 0.0, x].into(), v, Default::default()); m * Vec3::from((v.xy(), 1.0));
        Mat4::from_translation([x, 0.0, 1.0].into()); Affine3A::from_scale((x, 1.0, 2.0).into());
        (0..4).map(|i| i as f32).sum::<f32>(); { let total: u32 = (1..=4).product(); total + n }; 2u32.pow(n);
        (0..n).rev().map(|i| v[i as usize % 3]).sum::<f32>(); n.max(3).min(7); cmp::max(3, n); (0.0..1.0).contains(&x);
        u32::try_from(-1).unwrap_or(n); usize::try_from(n).unwrap(); { let lanes: [u32; 2] = uvec2(n, 1).into(); lanes };
        { let mut best = None; for i in 0..n { if i % 3 == 1 { best = best.max(Some(i)) } } best };
    }
}

compare! {
    functions_as_values: Moderate, Absolute(1e-5),
    (a: [f32; 4], points: [Vec3; 3], n: [u32; 3]) {
        a.into_iter().fold(f32::MAX, f32::min); a.map(f32::abs); a.into_iter().reduce(f32::max); n.map(u32::count_ones);
        points.map(Vec3::length); points.into_iter().fold(Vec3::MIN, Vec3::max); a.map(Vec2::splat); n.map(Some);
        points.map(Vec3A::from); points.map(<[f32; 3]>::from); points.iter().map(Vec3::to_array).last();
        n.into_iter().reduce(Ord::max); n.into_iter().fold(0, core::ops::Add::add); n.into_iter().reduce(cmp::min);
        after(a, |a| a.sort_by(f32::total_cmp)); a.into_iter().max_by(|x, y| x.partial_cmp(y).unwrap());
        n.map(Some).iter().flatten().sum::<u32>(); points.iter().flat_map(|point| point.to_array()).sum::<f32>();
        { use core::ops::*; points[0].add(points[1]).mul(2.0).sub(&points[2]).neg() };
        { let mut total = Vec3::ZERO; for (point, weight) in points.iter().zip(&a) { total += point * weight } total };
        a.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max); a.iter().filter(|&&x| x > 0.0).count();
        a.chunks_exact(2).map(Vec2::from_slice).sum::<Vec2>(); a.chunks(2).flatten().sum::<f32>();
    }
}

compare! {
    own_impls: Moderate, Absolute(1e-5),
    (m: Mat2, v: Vec3, x: f32) {
        {
            struct Twice;
            impl core::ops::Mul<Twice> for Mat2 { type Output = Mat2; fn mul(self, _: Twice) -> Mat2 { self * 2.0 } }
            impl core::ops::MulAssign<Twice> for Mat2 { fn mul_assign(&mut self, _: Twice) { *self *= 3.0 } }
            (m * Twice, after(m, |m| *m *= Twice))
        };
        {
            struct Gray(f32);
            impl From<Gray> for Vec3 { fn from(gray: Gray) -> Vec3 { Vec3::splat(gray.0) } }
            impl iter::Sum<Gray> for f32 { fn sum<I: Iterator<Item = Gray>>(all: I) -> f32 { all.count() as f32 } }
            (v + Vec3::from(Gray(x)), [Gray(x), Gray(x)].into_iter().sum::<f32>())
        };
        {
            trait Named: Sized { fn top_word(self) -> u32 { 1 } fn has_direction(self) -> u32 { 2 } }
            impl Named for f32 {}
            impl Named for Vec3 {}
            (x.top_word(), v.has_direction())
        };
        {
            use glsl::*;
            trait Named: Sized { fn lane(self, index: usize) -> f32 { index as f32 } }
            impl Named for Vec3 {}
            mix(v.lane(2), x, 0.5)
        };
        {
            struct Countdown(u32);
            impl Iterator for Countdown {
                type Item = u32;
                fn next(&mut self) -> Option<u32> { self.0 = self.0.checked_sub(1)?; Some(self.0) }
                fn size_hint(&self) -> (usize, Option<usize>) { (self.0 as usize, Some(self.0 as usize)) }
            }
            impl ExactSizeIterator for Countdown {}
            (digest(Countdown(x.abs() as u32 * 3).skip(1).step_by(2)), Countdown(7).enumerate().len())
        };
    }
}

compare! {
    paths: Moderate, Absolute(1e-5),
    (x: f32, n: i32) {
        shader::glam::f32::vec2(x, 1.0); shader::glam::i32::IVec2::splat(n); shader::glam::bool::BVec2::TRUE;
        shader::glam::prelude::vec2(x, 1.0); { use shader::glam::*; f32::from_bits(u32::MAX >> 2) + Vec2::X.x };
        { use std::f32; f32::consts::PI * f32::abs(x) + f32::EPSILON }; std::primitive::i32::abs(n);
        { use std::prelude::v1::*; Some(n) }; { use core::borrow::Borrow; let same: &i32 = n.borrow(); *same };
        (1..5).map(|i| Wrapping(i * n)).sum::<Wrapping<i32>>().0; (1..5).map(|i| n.checked_div(i - n)).sum::<Option<i32>>();
    }
}

compare! {
    constants: Moderate, Absolute(1e-6),
    (n: u32) {
        const { Mat4::from_cols_array(&[2.0; 16]) }; const { Mat3::from_diagonal(vec3(1.0, 2.0, 3.0)) };
        const { Quat::from_array([0.0, 1.0, 0.0, 0.0]) }; const { Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ONE) };
        const { Vec3::from_slice(&[1.0, 2.0, 3.0, 4.0]).to_array() }; const { IVec2::MAX.wrapping_add(IVec2::ONE) };
        const { (1e10f32 % 3.0, 1f32 % 0.1, -7.5f32 % 2.0, 30f32.to_radians(), f32::MAX.next_down()) };
        const { (1000u32.next_power_of_two(), 3u32.pow(7), 1000u32.ilog2(), 1000u32.isqrt(), 10u32.div_ceil(3)) };
        const { (u32::from_be_bytes([1, 2, 3, 4]), (u64::MAX.overflowing_mul(3).0 >> 40) as u32, i32::MIN.wrapping_div(-1)) };
        const { (u64::MAX.checked_mul(u64::MAX).is_some(), i64::MIN.checked_mul(-1).is_some(), 200u8.leading_ones()) };
        { let mut slots = [const { MaybeUninit::<u32>::uninit() }; 2]; *slots[n as usize % 2].write(n) };
        const { *[1, 2, 3].split_at(1).1.last().unwrap() }; const { (1e300 % 7.0f64) as f32 };
    }
}
