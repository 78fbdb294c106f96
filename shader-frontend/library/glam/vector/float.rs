//! Vectors of floats, lane by lane.

#[unsupported_members(USES_CORE_SIMD, USES_NEON, USES_SCALAR_MATH, USES_SSE2, USES_WASM_SIMD)]
impl<T: Float, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    pub const NAN: Self = splat(T::NAN);
    pub const INFINITY: Self = splat(T::INFINITY);
    pub const NEG_INFINITY: Self = splat(T::NEG_INFINITY);

    #[op(Floor)]
    pub fn floor(self) -> Self;
    #[op(Ceil)]
    pub fn ceil(self) -> Self;
    #[op(FractGl)]
    pub fn fract_gl(self) -> Self;
    #[op(Sqrt)]
    pub fn sqrt(self) -> Self;
    #[op(Fma)]
    pub fn mul_add(self, a: Self, b: Self) -> Self;
    #[op(IsNan)]
    pub fn is_nan_mask(self) -> Vector<bool, N, SIMD>;

    pub fn trunc(self) -> Self {
        whole_part(self)
    }
    pub fn round(self) -> Self {
        if is_fast_math() {
            return nearest_whole(self);
        }
        let whole = whole_part(self);
        op_select(op_abs(self - whole).cmpge(splat(0.5 as T)), whole + op_sign(self), whole)
    }
    pub fn fract(self) -> Self {
        if is_fast_math() { op_fract(self) } else { self - whole_part(self) }
    }
    pub fn recip(self) -> Self {
        Self::ONE / self
    }
    pub fn copysign(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].copysign(rhs[lane]))
    }
    pub fn is_negative_mask(self) -> Vector<bool, N, SIMD> {
        Vector::<bool, N, SIMD>::from_each_lane(|lane| self[lane].is_sign_negative())
    }
    pub fn is_finite_mask(self) -> Vector<bool, N, SIMD> {
        Vector::<bool, N, SIMD>::from_each_lane(|lane| self[lane].is_finite())
    }
    pub fn is_finite(self) -> bool {
        self.is_finite_mask().all()
    }
    pub fn is_nan(self) -> bool {
        self.is_nan_mask().any()
    }
    pub fn saturate(self) -> Self {
        op_clamp(self, Self::ZERO, Self::ONE)
    }
    pub fn step(self, rhs: Self) -> Self {
        op_select(rhs.cmplt(self), Self::ZERO, Self::ONE)
    }
    pub fn smoothstep(self, edge0: Self, edge1: Self) -> Self {
        let t = ((self - edge0) / (edge1 - edge0)).saturate();
        t * t * (3.0 as T - t * 2.0)
    }
    pub fn lerp(self, rhs: Self, s: T) -> Self {
        self * (1.0 - s) + rhs * s
    }
    pub fn lerp_monotonic(self, rhs: Self, s: T) -> Self {
        self + (rhs - self) * s
    }
    pub fn midpoint(self, rhs: Self) -> Self {
        (self + rhs) * 0.5
    }
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: T) -> bool {
        op_abs(self - rhs).cmple(splat(max_abs_diff)).all()
    }
    pub fn sin_cos(self) -> (Self, Self) {
        (self.sin(), self.cos())
    }
    pub fn powf(self, n: T) -> Self {
        self.map(|lane| lane.powf(n))
    }
}

impl<const N: usize, const SIMD: bool> Vector<f32, N, SIMD> {
    #[op(Exp)]
    pub fn exp(self) -> Self;
    #[op(Exp2)]
    pub fn exp2(self) -> Self;
    #[op(Ln)]
    pub fn ln(self) -> Self;
    #[op(Log2)]
    pub fn log2(self) -> Self;
    #[op(Sin)]
    pub fn sin(self) -> Self;
    #[op(Cos)]
    pub fn cos(self) -> Self;
}

/// These reach the refusals of `f64`.
impl<const N: usize> Vector<f64, N, false> {
    pub fn exp(self) -> Self {
        self.map(|lane| lane.exp())
    }
    pub fn exp2(self) -> Self {
        self.map(|lane| lane.exp2())
    }
    pub fn ln(self) -> Self {
        self.map(|lane| lane.ln())
    }
    pub fn log2(self) -> Self {
        self.map(|lane| lane.log2())
    }
    pub fn sin(self) -> Self {
        self.map(|lane| lane.sin())
    }
    pub fn cos(self) -> Self {
        self.map(|lane| lane.cos())
    }
}
