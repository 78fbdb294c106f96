//! glam's additions to `f32` and `f64`.

pub trait FloatExt {
    fn lerp(self, rhs: Self, t: Self) -> Self {
        self * (1.0 - t) + rhs * t
    }
    fn lerp_monotonic(self, rhs: Self, t: Self) -> Self {
        self + (rhs - self) * t
    }
    fn inverse_lerp(a: Self, b: Self, value: Self) -> Self {
        (value - a) / (b - a)
    }
    fn remap(self, in_start: Self, in_end: Self, out_start: Self, out_end: Self) -> Self {
        out_start.lerp(out_end, (self - in_start) / (in_end - in_start))
    }
    fn smoothstep(self, edge0: Self, edge1: Self) -> Self {
        let t = op_clamp((self - edge0) / (edge1 - edge0), 0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }
    fn fract_gl(self) -> Self {
        self - op_floor(self)
    }
    fn step(self, value: Self) -> Self {
        op_select(value < self, 0.0, 1.0)
    }
    fn saturate(self) -> Self {
        op_clamp(self, 0.0, 1.0)
    }
    fn move_towards(self, rhs: Self, step: Self) -> Self {
        op_select(op_abs(rhs - self) <= step, rhs, self + (rhs - self).signum() * step)
    }
}

impl<T: Float> FloatExt for T {}
