//! Vectors of integers.

impl<T: Integer, const N: usize> Vector<T, N, false> {
    #[checked]
    pub fn manhattan_distance(self, rhs: Self) -> UnsignedOf<T> {
        distances(self, rhs).element_sum()
    }
    pub fn chebyshev_distance(self, rhs: Self) -> UnsignedOf<T> {
        distances(self, rhs).max_element()
    }
    pub fn checked_manhattan_distance(self, rhs: Self) -> Option<UnsignedOf<T>> {
        let lanes = distances(self, rhs);
        let sum = lanes.x.checked_add(lanes.y)?;
        let sum = if N > 2 { sum.checked_add(lanes[2])? } else { sum };
        if N > 3 { sum.checked_add(lanes[3]) } else { Some(sum) }
    }
    pub fn checked_add(self, rhs: Self) -> Option<Self> {
        self.wrapping_add(rhs).unless_any(|lane| self[lane].checked_add(rhs[lane]).is_none())
    }
    pub fn checked_sub(self, rhs: Self) -> Option<Self> {
        self.wrapping_sub(rhs).unless_any(|lane| self[lane].checked_sub(rhs[lane]).is_none())
    }
    pub fn checked_mul(self, rhs: Self) -> Option<Self> {
        self.wrapping_mul(rhs).unless_any(|lane| self[lane].checked_mul(rhs[lane]).is_none())
    }
    pub fn checked_div(self, rhs: Self) -> Option<Self> {
        self.wrapping_div(rhs).unless_any(|lane| self[lane].checked_div(rhs[lane]).is_none())
    }
    pub fn wrapping_add(self, rhs: Self) -> Self {
        self + rhs
    }
    pub fn wrapping_sub(self, rhs: Self) -> Self {
        self - rhs
    }
    pub fn wrapping_mul(self, rhs: Self) -> Self {
        self * rhs
    }
    pub fn wrapping_div(self, rhs: Self) -> Self {
        self / rhs
    }
    pub fn saturating_add(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_add(rhs[lane]))
    }
    pub fn saturating_sub(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_sub(rhs[lane]))
    }
    pub fn saturating_mul(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_mul(rhs[lane]))
    }
    #[checked]
    pub fn saturating_div(self, rhs: Self) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_div(rhs[lane]))
    }

    pub(crate) fn unless_any(self, fails: impl FnMut(usize) -> bool) -> Option<Self> {
        (!Vector::<bool, N, false>::from_each_lane(fails).any()).then_some(self)
    }
}

fn distances<T, const N: usize>(
    a: Vector<T, N, false>,
    b: Vector<T, N, false>,
) -> Vector<UnsignedOf<T>, N, false> {
    cast(a.max(b) - a.min(b))
}

impl<T: SignedInteger, const N: usize> Vector<T, N, false> {
    pub fn is_negative_mask(self) -> Vector<bool, N, false> {
        self.cmplt(Self::ZERO)
    }
    pub fn checked_add_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Option<Self> {
        self.wrapping_add_unsigned(rhs)
            .unless_any(|lane| self[lane].checked_add_unsigned(rhs[lane]).is_none())
    }
    pub fn checked_sub_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Option<Self> {
        self.wrapping_sub_unsigned(rhs)
            .unless_any(|lane| self[lane].checked_sub_unsigned(rhs[lane]).is_none())
    }
    pub fn wrapping_add_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Self {
        self + cast::<_, Self>(rhs)
    }
    pub fn wrapping_sub_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Self {
        self - cast::<_, Self>(rhs)
    }
    pub fn saturating_add_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_add_unsigned(rhs[lane]))
    }
    pub fn saturating_sub_unsigned(self, rhs: Vector<UnsignedOf<T>, N, false>) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_sub_unsigned(rhs[lane]))
    }
}

impl<T: UnsignedInteger, const N: usize> Vector<T, N, false> {
    pub fn checked_add_signed(self, rhs: Vector<SignedOf<T>, N, false>) -> Option<Self> {
        self.wrapping_add_signed(rhs)
            .unless_any(|lane| self[lane].checked_add_signed(rhs[lane]).is_none())
    }
    pub fn wrapping_add_signed(self, rhs: Vector<SignedOf<T>, N, false>) -> Self {
        self + cast::<_, Self>(rhs)
    }
    pub fn saturating_add_signed(self, rhs: Vector<SignedOf<T>, N, false>) -> Self {
        Self::from_each_lane(|lane| self[lane].saturating_add_signed(rhs[lane]))
    }
}

impl<T: Integer> Vector<T, 3, false> {
    #[checked]
    pub fn cross(self, rhs: Self) -> Self {
        self.yzx() * rhs.zxy() - self.zxy() * rhs.yzx()
    }
}
