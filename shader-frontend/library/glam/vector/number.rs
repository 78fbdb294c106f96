//! What vectors of integers and of floats share.

impl<T: Number, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    pub const ZERO: Self = splat(0 as T);
    pub const ONE: Self = splat(1 as T);
    pub const MIN: Self = splat(T::MIN);
    pub const MAX: Self = splat(T::MAX);
    pub const X: Self = Self::ZERO.with_x(1 as T);
    pub const Y: Self = Self::ZERO.with_y(1 as T);

    #[op(Select)]
    pub fn select(mask: Vector<bool, N, SIMD>, if_true: Self, if_false: Self) -> Self;
    #[op(Dot)]
    #[precondition(check_dot)]
    pub fn dot(self, rhs: Self) -> T;
    #[op(Min)]
    pub fn min(self, rhs: Self) -> Self;
    #[op(Max)]
    pub fn max(self, rhs: Self) -> Self;
    #[op(Equal)]
    pub fn cmpeq(self, rhs: Self) -> Vector<bool, N, SIMD>;
    #[op(NotEqual)]
    pub fn cmpne(self, rhs: Self) -> Vector<bool, N, SIMD>;
    #[op(Less)]
    pub fn cmplt(self, rhs: Self) -> Vector<bool, N, SIMD>;
    #[op(LessEqual)]
    pub fn cmple(self, rhs: Self) -> Vector<bool, N, SIMD>;
    #[op(Greater)]
    pub fn cmpgt(self, rhs: Self) -> Vector<bool, N, SIMD>;
    #[op(GreaterEqual)]
    pub fn cmpge(self, rhs: Self) -> Vector<bool, N, SIMD>;

    pub fn map<F: FnMut(T) -> T>(self, mut f: F) -> Self {
        Self::from_each_lane(|lane| f(self[lane]))
    }
    pub fn to_array(&self) -> [T; N] {
        vector_to_array(*self)
    }
    #[precondition(check_lanes_in_slice)]
    pub fn from_slice(slice: &[T]) -> Self {
        Self::from_each_lane(|lane| slice[lane])
    }
    #[checked]
    pub fn write_to_slice(self, slice: &mut [T]) {
        slice[0] = self.x;
        slice[1] = self.y;
        if N > 2 {
            slice[2] = self[2];
        }
        if N > 3 {
            slice[3] = self[3];
        }
    }
    pub fn with_x(mut self, x: T) -> Self {
        self.x = x;
        self
    }
    pub fn with_y(mut self, y: T) -> Self {
        self.y = y;
        self
    }
    /// Not the instruction, which is undefined for bounds in the wrong order.
    pub fn clamp(self, min: Self, max: Self) -> Self {
        op_min(op_max(self, min), max)
    }
    #[precondition(check_dot)]
    pub fn dot_into_vec(self, rhs: Self) -> Self {
        splat(op_dot(self, rhs))
    }
    #[precondition(check_length_squared)]
    pub fn length_squared(self) -> T {
        op_dot(self, self)
    }
    pub fn min_element(self) -> T {
        self.fold_lanes(|a, b| op_min(a, b))
    }
    pub fn max_element(self) -> T {
        self.fold_lanes(|a, b| op_max(a, b))
    }
    pub fn min_position(self) -> usize {
        first_lane(self.cmpeq(splat(self.min_element())))
    }
    pub fn max_position(self) -> usize {
        first_lane(self.cmpeq(splat(self.max_element())))
    }
    #[checked]
    pub fn element_sum(self) -> T {
        self.fold_lanes(|a, b| a + b)
    }
    #[checked]
    pub fn element_product(self) -> T {
        self.fold_lanes(|a, b| a * b)
    }
}

fn first_lane<const N: usize, const SIMD: bool>(mask: Vector<bool, N, SIMD>) -> usize {
    op_min(op_find_lsb(mask.bitmask()) as usize, N - 1)
}

impl<T: Signed, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    pub const NEG_ONE: Self = -Self::ONE;
    pub const NEG_X: Self = Self::ZERO - Self::X;
    pub const NEG_Y: Self = Self::ZERO - Self::Y;

    #[op(Abs)]
    #[precondition(check_vector_abs)]
    pub fn abs(self) -> Self;
    pub fn signum(self) -> Self {
        if is_fast_math() { op_sign(self) } else { self.map(|lane| lane.signum()) }
    }
    pub fn is_negative_bitmask(self) -> u32 {
        self.is_negative_mask().bitmask()
    }
    #[checked]
    pub fn distance_squared(self, rhs: Self) -> T {
        (self - rhs).length_squared()
    }
    #[checked]
    pub fn div_euclid(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].div_euclid(rhs[lane]))
    }
    #[checked]
    pub fn rem_euclid(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].rem_euclid(rhs[lane]))
    }
}

impl<T: Signed> Vector<T, 2, false> {
    #[checked]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }
    #[checked]
    pub fn perp_dot(self, rhs: Self) -> T {
        self.x * rhs.y - self.y * rhs.x
    }
    #[checked]
    pub fn rotate(self, rhs: Self) -> Self {
        self * rhs.x + self.perp() * rhs.y
    }
}
