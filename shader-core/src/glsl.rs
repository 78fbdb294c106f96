//! GLSL's functions that Rust and glam lack, or give another meaning.
//!
//! They take an `f32` or a vector of them, lane by lane. The prelude leaves them out, so they never collide with
//! functions of your own.

use glam::{FloatExt, Vec2, Vec3, Vec3A, Vec4};

use self::private::{Assemble, Read};

/// `f32`, `Vec2`, `Vec3`, `Vec3A` or `Vec4`.
pub trait Lanes: Assemble {}

/// A `V`, or one `f32` that stands for each of its lanes.
pub trait Operand<V>: Read {}

/// The blend from `a` at 0 to `b` at 1.
pub fn mix<V: Lanes>(a: V, b: V, t: impl Operand<V>) -> V {
    V::from_lanes(|lane| a.lane(lane) * (1.0 - t.lane(lane)) + b.lane(lane) * t.lane(lane))
}

/// 0 where `x` is below `edge`, and 1 elsewhere.
pub fn step<V: Lanes>(edge: impl Operand<V>, x: V) -> V {
    V::from_lanes(|lane| if x.lane(lane) < edge.lane(lane) { 0.0 } else { 1.0 })
}

/// A smooth rise from 0 at `edge0` to 1 at `edge1`. Unlike in GLSL, the edges may be in either order.
pub fn smoothstep<V: Lanes>(edge0: impl Operand<V>, edge1: impl Operand<V>, x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).smoothstep(edge0.lane(lane), edge1.lane(lane)))
}

/// The smaller of each pair of lanes.
pub fn min<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    V::from_lanes(|lane| x.lane(lane).min(y.lane(lane)))
}

/// The larger of each pair of lanes.
pub fn max<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    V::from_lanes(|lane| x.lane(lane).max(y.lane(lane)))
}

/// `x` raised to `low`, and then lowered to `high`.
pub fn clamp<V: Lanes>(x: V, low: impl Operand<V>, high: impl Operand<V>) -> V {
    V::from_lanes(|lane| x.lane(lane).max(low.lane(lane)).min(high.lane(lane)))
}

/// `x` clamped to 0..=1.
pub fn saturate<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).saturate())
}

/// `x - floor(x)`, which is never negative. Rust's `fract` keeps the sign of `x`.
pub fn fract<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).fract_gl())
}

/// GLSL's `mod`: `x - y * floor(x / y)`, with the sign of `y`. It is cheaper than the exact `%` and `rem_euclid`.
pub fn modulo<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    V::from_lanes(|lane| x.lane(lane) - y.lane(lane) * libm::floorf(x.lane(lane) / y.lane(lane)))
}

/// -1, 0 or 1. Rust's `signum` is never 0.
pub fn sign<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| if x.lane(lane) == 0.0 { 0.0 } else { x.lane(lane).signum() })
}

/// `1 / sqrt(x)`, in one instruction.
pub fn inversesqrt<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| 1.0 / libm::sqrtf(x.lane(lane)))
}

/// `x` to the power of `y`, without the guards of `powf`.
///
/// The result is any value for a negative `x`, and for 0 unless `y` is positive.
pub fn pow<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    V::from_lanes(|lane| libm::powf(x.lane(lane), y.lane(lane)))
}

/// Degrees to radians.
pub fn radians<V: Lanes>(degrees: V) -> V {
    V::from_lanes(|lane| degrees.lane(lane).to_radians())
}

/// Radians to degrees.
pub fn degrees<V: Lanes>(radians: V) -> V {
    V::from_lanes(|lane| radians.lane(lane).to_degrees())
}

/// The tangent of each lane.
pub fn tan<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::tanf(x.lane(lane)))
}

/// The inverse sine of each lane.
pub fn asin<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::asinf(x.lane(lane)))
}

/// The inverse cosine of each lane.
pub fn acos<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::acosf(x.lane(lane)))
}

/// The inverse tangent of each lane.
pub fn atan<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::atanf(x.lane(lane)))
}

/// The hyperbolic sine of each lane.
pub fn sinh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::sinhf(x.lane(lane)))
}

/// The hyperbolic cosine of each lane.
pub fn cosh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::coshf(x.lane(lane)))
}

/// The hyperbolic tangent of each lane.
pub fn tanh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| libm::tanhf(x.lane(lane)))
}

/// The angle of each point `(x, y)`: GLSL's `atan` of two arguments.
pub fn atan2<V: Lanes>(y: V, x: V) -> V {
    V::from_lanes(|lane| libm::atan2f(y.lane(lane), x.lane(lane)))
}

/// `normal`, turned round unless `incident` points against `reference`.
pub fn faceforward<V: Lanes>(normal: V, incident: V, reference: V) -> V {
    let facing: f32 = (0..V::COUNT).map(|lane| incident.lane(lane) * reference.lane(lane)).sum();
    V::from_lanes(|lane| if facing < 0.0 { normal.lane(lane) } else { -normal.lane(lane) })
}

mod private {
    pub trait Read: Copy {
        fn lane(self, index: usize) -> f32;
    }

    pub trait Assemble: Read {
        const COUNT: usize;
        fn from_lanes(f: impl Fn(usize) -> f32) -> Self;
    }
}

impl Lanes for f32 {}

impl<V: Lanes> Operand<V> for f32 {}

impl Read for f32 {
    fn lane(self, _index: usize) -> f32 {
        self
    }
}

impl Assemble for f32 {
    const COUNT: usize = 1;
    fn from_lanes(f: impl Fn(usize) -> f32) -> Self {
        f(0)
    }
}

macro_rules! vectors {
    ($($vector:ty),*) => {$(
        impl Lanes for $vector {}

        impl Operand<$vector> for $vector {}

        impl Read for $vector {
            fn lane(self, index: usize) -> f32 {
                self[index]
            }
        }

        impl Assemble for $vector {
            const COUNT: usize = Self::AXES.len();

            fn from_lanes(f: impl Fn(usize) -> f32) -> Self {
                Self::from_array(core::array::from_fn(f))
            }
        }
    )*};
}

vectors!(Vec2, Vec3, Vec3A, Vec4);
