//! GLSL's functions that Rust and glam lack, or give another meaning.

pub trait Lanes {}

impl Lanes for f32 {}

impl<const N: usize, const SIMD: bool> Lanes for Vector<f32, N, SIMD> {}

/// Private, so that importing `Lanes` brings no methods with it.
trait LaneAccess {
    fn from_lanes(f: impl Fn(usize) -> f32) -> Self;
    fn lane(self, index: usize) -> f32;
    fn lane_sum(self) -> f32;
}

impl LaneAccess for f32 {
    fn from_lanes(f: impl Fn(usize) -> f32) -> f32 {
        f(0)
    }
    fn lane(self, _index: usize) -> f32 {
        self
    }
    fn lane_sum(self) -> f32 {
        self
    }
}

impl<const N: usize, const SIMD: bool> LaneAccess for Vector<f32, N, SIMD> {
    fn from_lanes(f: impl Fn(usize) -> f32) -> Self {
        Self::from_each_lane(f)
    }
    fn lane(self, index: usize) -> f32 {
        self[index]
    }
    fn lane_sum(self) -> f32 {
        self.element_sum()
    }
}

pub trait Operand<V> {}

impl<V: Lanes> Operand<V> for f32 {}

impl<const N: usize, const SIMD: bool> Operand<Vector<f32, N, SIMD>> for Vector<f32, N, SIMD> {}

/// The operand as a value like the first argument.
fn spread<V, O>(_like: V, operand: O) -> V {
    V::from_lanes(|lane| operand.lane(lane))
}

pub fn mix<V: Lanes>(a: V, b: V, t: impl Operand<V>) -> V {
    a * (1f32 - t) + b * t
}

pub fn step<V: Lanes>(edge: impl Operand<V>, x: V) -> V {
    spread(x, edge).step(x)
}

pub fn smoothstep<V: Lanes>(edge0: impl Operand<V>, edge1: impl Operand<V>, x: V) -> V {
    x.smoothstep(spread(x, edge0), spread(x, edge1))
}

pub fn min<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    op_min(x, spread(x, y))
}

pub fn max<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    op_max(x, spread(x, y))
}

pub fn clamp<V: Lanes>(x: V, low: impl Operand<V>, high: impl Operand<V>) -> V {
    op_min(op_max(x, spread(x, low)), spread(x, high))
}

pub fn saturate<V: Lanes>(x: V) -> V {
    x.saturate()
}

pub fn fract<V: Lanes>(x: V) -> V {
    x.fract_gl()
}

pub fn modulo<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    x - y * op_floor(x / y)
}

pub fn sign<V: Lanes>(x: V) -> V {
    op_sign(x)
}

pub fn inversesqrt<V: Lanes>(x: V) -> V {
    op_inverse_sqrt(x)
}

pub fn pow<V: Lanes>(x: V, y: impl Operand<V>) -> V {
    op_pow(x, spread(x, y))
}

pub fn radians<V: Lanes>(degrees: V) -> V {
    degrees * 1f32.to_radians()
}

pub fn degrees<V: Lanes>(radians: V) -> V {
    radians * 1f32.to_degrees()
}

pub fn tan<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).tan())
}

pub fn asin<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).asin())
}

pub fn acos<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).acos())
}

pub fn atan<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).atan())
}

pub fn sinh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).sinh())
}

pub fn cosh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).cosh())
}

pub fn tanh<V: Lanes>(x: V) -> V {
    V::from_lanes(|lane| x.lane(lane).tanh())
}

pub fn atan2<V: Lanes>(y: V, x: V) -> V {
    V::from_lanes(|lane| y.lane(lane).atan2(x.lane(lane)))
}

pub fn faceforward<V: Lanes>(normal: V, incident: V, reference: V) -> V {
    op_select((incident * reference).lane_sum() < 0.0, normal, -normal)
}
