//! Vectors of `bool`.

impl<const N: usize, const SIMD: bool> Vector<bool, N, SIMD> {
    pub const FALSE: Self = splat(false);
    pub const TRUE: Self = splat(true);

    #[op(Any)]
    pub fn any(self) -> bool;
    #[op(All)]
    pub fn all(self) -> bool;
    pub fn bitmask(self) -> u32 {
        Vector::<u32, N, false>::from_each_lane(|lane| op_select(self[lane], 1u32 << lane, 0))
            .fold_lanes(|a, b| a | b)
    }
    #[checked]
    pub fn test(self, index: usize) -> bool {
        self[index]
    }
    #[checked]
    pub fn set(&mut self, index: usize, value: bool) {
        self[index] = value;
    }
}

impl<const N: usize, const SIMD: bool> From<Vector<bool, N, SIMD>> for [u32; N] {
    fn from(mask: Vector<bool, N, SIMD>) -> Self {
        op_select(mask, Vector::<u32, N, false>::MAX, splat(0u32)).to_array()
    }
}
