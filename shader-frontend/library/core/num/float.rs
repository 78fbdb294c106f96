//! What `f32` and `f64` share. Tests of sign and class read the bits, since a driver may assume finite numbers.

const SIGN: u32 = 1 << 31;

impl<T: Float> T {
    pub const RADIX: u32 = 2;
    pub const MIN: T = -T::MAX;
    pub const NEG_INFINITY: T = -T::INFINITY;

    #[op(Abs)]
    pub fn abs(self) -> T;
    #[op(Floor)]
    pub fn floor(self) -> T;
    #[op(Ceil)]
    pub fn ceil(self) -> T;
    #[op(Sqrt)]
    pub fn sqrt(self) -> T;
    #[op(Min)]
    pub fn min(self, other: T) -> T;
    #[op(Max)]
    pub fn max(self, other: T) -> T;
    #[op(Clamp)]
    #[precondition(check_float_clamp)]
    pub fn clamp(self, min: T, max: T) -> T;
    #[op(Fma)]
    pub fn mul_add(self, a: T, b: T) -> T;
    #[op(IsNan)]
    pub fn is_nan(self) -> bool;
    #[op(IsInfinite)]
    pub fn is_infinite(self) -> bool;

    pub fn trunc(self) -> T {
        whole_part(self)
    }
    pub fn round(self) -> T {
        if is_fast_math() {
            return nearest_whole(self);
        }
        let whole = whole_part(self);
        op_select(op_abs(self - whole) >= 0.5, whole + op_sign(self), whole)
    }
    pub fn fract(self) -> T {
        if is_fast_math() { op_fract(self) } else { self - whole_part(self) }
    }
    pub fn recip(self) -> T {
        1.0 / self
    }
    pub fn signum(self) -> T {
        if is_fast_math() {
            return op_sign(self);
        }
        op_select(self.is_nan(), self, (1.0 as T).copysign(self))
    }
    pub fn copysign(self, sign: T) -> T {
        self.with_top_word((self.top_word() & !SIGN) | (sign.top_word() & SIGN))
    }
    pub fn abs_sub(self, other: T) -> T {
        op_select(self <= other, 0.0, self - other)
    }
    pub fn midpoint(self, other: T) -> T {
        uncontracted(self * 0.5) + uncontracted(other * 0.5)
    }
    pub fn to_degrees(self) -> T {
        self * 57.29577951308232
    }
    pub fn to_radians(self) -> T {
        self * 0.017453292519943295
    }
    pub fn powi(self, n: i32) -> T {
        let product = power(self, n.unsigned_abs());
        op_select(n < 0, 1.0 / product, product)
    }
    pub fn hypot(self, other: T) -> T {
        if is_fast_math() {
            return op_sqrt(self * self + other * other);
        }
        if is_strict() && !(self.is_finite() & other.is_finite()) {
            return op_select(self.is_infinite() | other.is_infinite(), T::INFINITY, T::NAN);
        }
        let (large, small) =
            (op_max(op_abs(self), op_abs(other)), op_min(op_abs(self), op_abs(other)));
        op_select(large == 0.0, large, large * op_sqrt(1.0 + (small / large) * (small / large)))
    }
    pub fn rem_euclid(self, rhs: T) -> T {
        let rest = self % rhs;
        op_select(rest < 0.0, rest + op_abs(rhs), rest)
    }
    /// A GPU's division may fall just short of a whole quotient, which the exact remainder reveals.
    pub fn div_euclid(self, rhs: T) -> T {
        let (quotient, rest) = (self / rhs, self % rhs);
        let whole = op_select(rest == 0.0, quotient.round_ties_even(), whole_part(quotient));
        op_select(rest < 0.0, whole - op_sign(rhs), whole)
    }
    pub fn is_sign_negative(self) -> bool {
        self.top_word() >= SIGN
    }
    pub fn is_sign_positive(self) -> bool {
        self.top_word() < SIGN
    }
    pub fn is_finite(self) -> bool {
        self.top_word() & !SIGN < T::INFINITY.top_word()
    }
    pub fn is_normal(self) -> bool {
        self.is_finite() & (self.top_word() & T::INFINITY.top_word() != 0)
    }
    pub fn is_subnormal(self) -> bool {
        (self.top_word() & T::INFINITY.top_word() == 0) & !is_zero(self)
    }
    pub fn classify(self) -> FpCategory {
        if self.is_normal() {
            FpCategory::Normal
        } else if is_zero(self) {
            FpCategory::Zero
        } else if self.is_finite() {
            FpCategory::Subnormal
        } else if self.is_nan() {
            FpCategory::Nan
        } else {
            FpCategory::Infinite
        }
    }
    pub fn total_cmp(&self, other: &T) -> Ordering {
        let (a, b) = (order_key(*self), order_key(*other));
        Ord::cmp(&a.0, &b.0).then_with(|| Ord::cmp(&a.1, &b.1))
    }
    pub fn next_up(self) -> T {
        let (top, bottom) = (op_select(is_zero(self), 0, self.top_word()), self.bottom_word());
        let step = op_select(top >= SIGN, u32::MAX, 1);
        let carries = (bit_width::<T>() == 32) | (bottom == op_select(top >= SIGN, 0, u32::MAX));
        let next = T::from_words(top + op_select(carries, step, 0), bottom + step);
        op_select(self.is_finite() | (self == T::NEG_INFINITY), next, self)
    }
    pub fn next_down(self) -> T {
        with_flipped_sign(with_flipped_sign(self).next_up())
    }
    #[op(Convert)]
    pub unsafe fn to_int_unchecked<I>(self) -> I;

    pub(crate) fn with_top_word(self, top: u32) -> T {
        T::from_words(top, self.bottom_word())
    }
}

/// `trunc` of a scalar or a vector. For an `f64` above 2^24, lavapipe's instruction returns its operand.
pub fn whole_part<V>(value: V) -> V {
    if bit_width::<V>() == 64 && !is_strict() {
        op_floor(op_abs(value)) * op_sign(value)
    } else {
        op_trunc(value)
    }
}

/// The nearest whole numbers, with ties going either way. The instruction for `f64` has the same fault.
pub fn nearest_whole<V>(value: V) -> V {
    if bit_width::<V>() == 64 {
        op_floor(op_fract(value) + 0.5) + op_floor(value)
    } else {
        op_round_even(value)
    }
}

fn is_zero<T>(value: T) -> bool {
    (value.top_word() & !SIGN) | value.bottom_word() == 0
}

fn with_flipped_sign<T>(value: T) -> T {
    value.with_top_word(value.top_word() ^ SIGN)
}

/// Words that compare as `total_cmp` orders.
fn order_key<T>(value: T) -> (u32, u32) {
    let flip = op_select(value.is_sign_negative(), u32::MAX, 0);
    (value.top_word() ^ (flip | SIGN), value.bottom_word() ^ flip)
}

impl f32 {
    pub const MANTISSA_DIGITS: u32 = 24;
    pub const DIGITS: u32 = 6;
    pub const MIN_EXP: i32 = -125;
    pub const MAX_EXP: i32 = 128;
    pub const MIN_10_EXP: i32 = -37;
    pub const MAX_10_EXP: i32 = 38;
    pub const EPSILON: f32 = 1.1920929e-7;
    pub const MIN_POSITIVE: f32 = 1.17549435e-38;
    pub const MAX: f32 = 3.40282347e38;
    pub const INFINITY: f32 = Self::from_bits(0x7f80_0000);
    pub const NAN: f32 = Self::from_bits(0x7fc0_0000);

    #[op(RoundEven)]
    pub fn round_ties_even(self) -> f32;
    #[op(Bitcast)]
    pub fn to_bits(self) -> u32;
    #[op(Bitcast)]
    pub fn from_bits(bits: u32) -> f32;
    pub fn to_le_bytes(self) -> [u8; 4] {
        self.to_bits().to_le_bytes()
    }
    pub fn from_le_bytes(bytes: [u8; 4]) -> f32 {
        Self::from_bits(<u32>::from_le_bytes(bytes))
    }
    pub fn to_be_bytes(self) -> [u8; 4] {
        self.to_bits().to_be_bytes()
    }
    pub fn from_be_bytes(bytes: [u8; 4]) -> f32 {
        Self::from_bits(<u32>::from_be_bytes(bytes))
    }
    pub fn to_ne_bytes(self) -> [u8; 4] {
        self.to_bits().to_ne_bytes()
    }
    pub fn from_ne_bytes(bytes: [u8; 4]) -> f32 {
        Self::from_bits(<u32>::from_ne_bytes(bytes))
    }

    #[op(Bitcast)]
    pub(crate) fn top_word(self) -> u32;
    pub(crate) fn bottom_word(self) -> u32 {
        0
    }
    pub(crate) fn from_words(top: u32, _bottom: u32) -> f32 {
        op_bitcast(top)
    }
}

impl f64 {
    pub const MANTISSA_DIGITS: u32 = 53;
    pub const DIGITS: u32 = 15;
    pub const MIN_EXP: i32 = -1021;
    pub const MAX_EXP: i32 = 1024;
    pub const MIN_10_EXP: i32 = -307;
    pub const MAX_10_EXP: i32 = 308;
    pub const EPSILON: f64 = 2.220446049250313e-16;
    pub const MIN_POSITIVE: f64 = 2.2250738585072014e-308;
    pub const MAX: f64 = 1.7976931348623157e308;
    pub const INFINITY: f64 = Self::from_bits(0x7ff0_0000_0000_0000);
    pub const NAN: f64 = Self::from_bits(0x7ff8_0000_0000_0000);

    /// Not the instruction, which on lavapipe has the fault that `whole_part` avoids.
    pub fn round_ties_even(self) -> f64 {
        let (whole, half) = (whole_part(self), self * 0.5);
        let rest = op_abs(self - whole);
        let goes_out = (rest > 0.5) | (rest == 0.5) & (op_abs(half - whole_part(half)) > 0.5);
        op_select(goes_out, whole + op_sign(self), whole)
    }
    #[op(Bitcast)]
    pub fn to_bits(self) -> u64;
    #[op(Bitcast)]
    pub fn from_bits(bits: u64) -> f64;
    pub fn to_le_bytes(self) -> [u8; 8] {
        self.to_bits().to_le_bytes()
    }
    pub fn from_le_bytes(bytes: [u8; 8]) -> f64 {
        Self::from_bits(<u64>::from_le_bytes(bytes))
    }
    pub fn to_be_bytes(self) -> [u8; 8] {
        self.to_bits().to_be_bytes()
    }
    pub fn from_be_bytes(bytes: [u8; 8]) -> f64 {
        Self::from_bits(<u64>::from_be_bytes(bytes))
    }
    pub fn to_ne_bytes(self) -> [u8; 8] {
        self.to_bits().to_ne_bytes()
    }
    pub fn from_ne_bytes(bytes: [u8; 8]) -> f64 {
        Self::from_bits(<u64>::from_ne_bytes(bytes))
    }

    // Two words, because a device may have `f64` without `u64`.
    pub(crate) fn top_word(self) -> u32 {
        op_bitcast::<f64, UVec2>(self).y
    }
    pub(crate) fn bottom_word(self) -> u32 {
        op_bitcast::<f64, UVec2>(self).x
    }
    pub(crate) fn from_words(top: u32, bottom: u32) -> f64 {
        op_bitcast(uvec2(bottom, top))
    }
}
