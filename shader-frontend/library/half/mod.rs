//! The `half` crate's `f16`. Tests of sign and class go through `f32`, so that they need no 16-bit integers.

pub struct f16;

#[unsupported_members(serialize_as_f32, serialize_as_string)]
impl f16 {
    pub const RADIX: u32 = 2;
    pub const DIGITS: u32 = 3;
    pub const MANTISSA_DIGITS: u32 = 11;
    pub const MIN_EXP: i32 = -13;
    pub const MAX_EXP: i32 = 16;
    pub const MIN_10_EXP: i32 = -4;
    pub const MAX_10_EXP: i32 = 4;
    pub const EPSILON: f16 = Self::from_bits(0x1400);
    pub const INFINITY: f16 = Self::from_bits(0x7c00);
    pub const MAX: f16 = Self::from_bits(0x7bff);
    pub const MIN: f16 = Self::from_bits(0xfbff);
    pub const MIN_POSITIVE: f16 = Self::from_bits(0x0400);
    pub const NAN: f16 = Self::from_bits(0x7e00);
    pub const NEG_INFINITY: f16 = Self::from_bits(0xfc00);
    pub const MIN_POSITIVE_SUBNORMAL: f16 = Self::from_bits(0x0001);
    pub const MAX_SUBNORMAL: f16 = Self::from_bits(0x03ff);
    pub const ONE: f16 = Self::from_bits(0x3c00);
    pub const ZERO: f16 = Self::from_bits(0x0000);
    pub const NEG_ZERO: f16 = Self::from_bits(0x8000);
    pub const NEG_ONE: f16 = Self::from_bits(0xbc00);
    pub const E: f16 = Self::from_bits(0x4170);
    pub const PI: f16 = Self::from_bits(0x4248);
    pub const FRAC_1_PI: f16 = Self::from_bits(0x3518);
    pub const FRAC_1_SQRT_2: f16 = Self::from_bits(0x39a8);
    pub const FRAC_2_PI: f16 = Self::from_bits(0x3918);
    pub const FRAC_2_SQRT_PI: f16 = Self::from_bits(0x3c83);
    pub const FRAC_PI_2: f16 = Self::from_bits(0x3e48);
    pub const FRAC_PI_3: f16 = Self::from_bits(0x3c30);
    pub const FRAC_PI_4: f16 = Self::from_bits(0x3a48);
    pub const FRAC_PI_6: f16 = Self::from_bits(0x3830);
    pub const FRAC_PI_8: f16 = Self::from_bits(0x3648);
    pub const LN_10: f16 = Self::from_bits(0x409b);
    pub const LN_2: f16 = Self::from_bits(0x398c);
    pub const LOG10_E: f16 = Self::from_bits(0x36f3);
    pub const LOG10_2: f16 = Self::from_bits(0x34d1);
    pub const LOG2_E: f16 = Self::from_bits(0x3dc5);
    pub const LOG2_10: f16 = Self::from_bits(0x42a5);
    pub const SQRT_2: f16 = Self::from_bits(0x3da8);

    #[op(Bitcast)]
    pub fn from_bits(bits: u16) -> f16;
    #[op(Bitcast)]
    pub fn to_bits(self) -> u16;
    #[op(Convert)]
    pub fn from_f32(value: f32) -> f16;
    #[op(Convert)]
    pub fn to_f32(self) -> f32;
    #[op(Convert)]
    pub fn from_f32_const(value: f32) -> f16;
    #[op(Convert)]
    pub fn to_f32_const(self) -> f32;
    #[op(Convert)]
    pub fn from_f64(value: f64) -> f16;
    #[op(Convert)]
    pub fn to_f64(self) -> f64;
    #[op(Convert)]
    pub fn from_f64_const(value: f64) -> f16;
    #[op(Convert)]
    pub fn to_f64_const(self) -> f64;
    #[op(Min)]
    pub fn min(self, other: f16) -> f16;
    #[op(Max)]
    pub fn max(self, other: f16) -> f16;
    #[op(Clamp)]
    pub fn clamp(self, min: f16, max: f16) -> f16;
    #[op(IsNan)]
    pub fn is_nan(self) -> bool;
    #[op(IsInfinite)]
    pub fn is_infinite(self) -> bool;

    pub fn is_finite(self) -> bool {
        self.to_f32().is_finite()
    }
    pub fn is_normal(self) -> bool {
        self.is_finite() & (op_abs(self) >= Self::MIN_POSITIVE)
    }
    pub fn classify(self) -> FpCategory {
        let wide = self.to_f32();
        if wide.is_normal() & !self.is_normal() { FpCategory::Subnormal } else { wide.classify() }
    }
    pub fn is_sign_positive(self) -> bool {
        self.to_f32().is_sign_positive()
    }
    pub fn is_sign_negative(self) -> bool {
        self.to_f32().is_sign_negative()
    }
    pub fn signum(self) -> f16 {
        Self::from_f32(self.to_f32().signum())
    }
    pub fn copysign(self, sign: f16) -> f16 {
        Self::from_f32(self.to_f32().copysign(sign.to_f32()))
    }
    pub fn total_cmp(&self, other: &f16) -> Ordering {
        self.to_f32().total_cmp(&other.to_f32())
    }
    pub fn to_le_bytes(self) -> [u8; 2] {
        self.to_bits().to_le_bytes()
    }
    pub fn from_le_bytes(bytes: [u8; 2]) -> f16 {
        Self::from_bits(<u16>::from_le_bytes(bytes))
    }
    pub fn to_be_bytes(self) -> [u8; 2] {
        self.to_bits().to_be_bytes()
    }
    pub fn from_be_bytes(bytes: [u8; 2]) -> f16 {
        Self::from_bits(<u16>::from_be_bytes(bytes))
    }
    pub fn to_ne_bytes(self) -> [u8; 2] {
        self.to_bits().to_ne_bytes()
    }
    pub fn from_ne_bytes(bytes: [u8; 2]) -> f16 {
        Self::from_bits(<u16>::from_ne_bytes(bytes))
    }
}

impl<T: Float> From<f16> for T {
    #[op(Convert)]
    fn from(value: f16) -> T;
}

impl From<u8> for f16 {
    #[op(Convert)]
    fn from(value: u8) -> f16;
}

impl From<i8> for f16 {
    #[op(Convert)]
    fn from(value: i8) -> f16;
}

impl Sum for f16 {
    fn sum<I: Iterator<Item = f16>>(iter: I) -> f16 {
        Self::from_f32(iter.map(|item| item.to_f32()).sum())
    }
}

impl Sum<&f16> for f16 {
    fn sum<I: Iterator<Item = &f16>>(iter: I) -> f16 {
        iter.copied().sum()
    }
}

impl Product for f16 {
    fn product<I: Iterator<Item = f16>>(iter: I) -> f16 {
        Self::from_f32(iter.map(|item| item.to_f32()).product())
    }
}

impl Product<&f16> for f16 {
    fn product<I: Iterator<Item = &f16>>(iter: I) -> f16 {
        iter.copied().product()
    }
}

#[unsupported = "Vulkan has no portable `bf16`; keep it in a `u32` and shift it into an `f32` with `from_bits`"]
pub struct bf16;
