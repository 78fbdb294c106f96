//! Integer arithmetic. Where the real method panics, this one gives some value.

#[unsupported_members(from_str_radix)]
impl<T: Integer> T {
    pub const MAX: T = !T::MIN;

    pub fn min_value() -> T {
        T::MIN
    }
    pub fn max_value() -> T {
        T::MAX
    }
    pub fn abs_diff(self, other: T) -> UnsignedOf<T> {
        (op_max(self, other) - op_min(self, other)) as UnsignedOf<T>
    }
    #[precondition(check_power)]
    pub fn pow(self, exponent: u32) -> T {
        power(self, exponent)
    }
    #[precondition(check_logarithm)]
    pub fn ilog2(self) -> u32 {
        T::BITS - 1 - self.leading_zeros()
    }
    #[precondition(check_logarithm)]
    pub fn ilog10(self) -> u32 {
        self.ilog(10)
    }
    #[precondition(check_logarithm_to_base)]
    pub fn ilog(self, base: T) -> u32 {
        let (mut rest, mut digits) = (self, 0);
        while (rest >= base) & (base > 1) {
            rest /= base;
            digits += 1;
        }
        digits
    }
    pub fn checked_ilog2(self) -> Option<u32> {
        (self > 0).then_some(self.ilog2())
    }
    pub fn checked_ilog10(self) -> Option<u32> {
        self.checked_ilog(10)
    }
    pub fn checked_ilog(self, base: T) -> Option<u32> {
        ((self > 0) & (base > 1)).then_some(self.ilog(base))
    }
    #[precondition(check_square_root)]
    pub fn isqrt(self) -> T {
        let mut root: UnsignedOf<T> = 0;
        for bit in (0..T::BITS / 2).rev() {
            let guess = root | ((1 as UnsignedOf<T>) << bit);
            root = op_select(guess * guess <= self as UnsignedOf<T>, guess, root);
        }
        root as T
    }
}

impl<T: UnsignedInteger> T {
    pub const MIN: T = 0;

    pub fn cast_signed(self) -> SignedOf<T> {
        self as SignedOf<T>
    }
    #[precondition(check_quotient)]
    pub fn div_euclid(self, rhs: T) -> T {
        self / rhs
    }
    #[precondition(check_remainder)]
    pub fn rem_euclid(self, rhs: T) -> T {
        self % rhs
    }
    #[precondition(check_quotient)]
    pub fn div_ceil(self, rhs: T) -> T {
        self / rhs + (self % rhs != 0) as T
    }
    pub fn midpoint(self, rhs: T) -> T {
        (self & rhs) + ((self ^ rhs) >> 1u32)
    }
    pub fn is_multiple_of(self, rhs: T) -> bool {
        op_select(rhs == 0, self, self % rhs) == 0
    }
    #[precondition(check_next_multiple)]
    pub fn next_multiple_of(self, rhs: T) -> T {
        self.div_ceil(rhs) * rhs
    }
    pub fn checked_next_multiple_of(self, rhs: T) -> Option<T> {
        if rhs == 0 { None } else { self.div_ceil(rhs).checked_mul(rhs) }
    }
    pub fn is_power_of_two(self) -> bool {
        self.count_ones() == 1
    }
    #[precondition(check_next_power_of_two)]
    pub fn next_power_of_two(self) -> T {
        op_select(self <= 1, 0, T::MAX >> (self - 1).leading_zeros()) + 1
    }
    pub fn checked_next_power_of_two(self) -> Option<T> {
        let power = self.next_power_of_two();
        (power != 0).then_some(power)
    }
}

impl<T: SignedInteger> T {
    pub const MIN: T = (1 as T) << (T::BITS - 1);

    #[op(Abs)]
    #[precondition(check_abs)]
    pub fn abs(self) -> T;
    #[op(Sign)]
    pub fn signum(self) -> T;
    pub fn is_positive(self) -> bool {
        self > 0
    }
    pub fn is_negative(self) -> bool {
        self < 0
    }
    pub fn cast_unsigned(self) -> UnsignedOf<T> {
        self as UnsignedOf<T>
    }
    pub fn unsigned_abs(self) -> UnsignedOf<T> {
        self.abs() as UnsignedOf<T>
    }
    #[precondition(check_quotient)]
    pub fn div_euclid(self, rhs: T) -> T {
        self / rhs - op_select(self % rhs < 0, rhs.signum(), 0)
    }
    #[precondition(check_remainder)]
    pub fn rem_euclid(self, rhs: T) -> T {
        let rest = self % rhs;
        op_select(rest < 0, rest + rhs.abs(), rest)
    }
    pub fn midpoint(self, rhs: T) -> T {
        let floor = (self & rhs) + ((self ^ rhs) >> 1u32);
        floor + op_select(floor < 0, (self ^ rhs) & 1, 0)
    }
    pub fn checked_isqrt(self) -> Option<T> {
        (self >= 0).then_some(self.isqrt())
    }
}

#[unsupported_members(eq_ignore_ascii_case, escape_ascii, is_ascii, is_ascii_alphabetic)]
#[unsupported_members(is_ascii_alphanumeric, is_ascii_control, is_ascii_digit, is_ascii_graphic)]
#[unsupported_members(is_ascii_hexdigit, is_ascii_lowercase, is_ascii_punctuation)]
#[unsupported_members(is_ascii_uppercase, is_ascii_whitespace, make_ascii_lowercase)]
#[unsupported_members(make_ascii_uppercase, to_ascii_lowercase, to_ascii_uppercase)]
impl u8 {}

/// `base` to the power of `exponent` by squaring. A small constant exponent leaves only the products that it needs.
pub fn power<T>(base: T, exponent: u32) -> T {
    if is_constant(exponent) & (exponent < 128) {
        let (square, result) = (base * base, if exponent & 1 != 0 { base } else { 1 as T });
        let (square, result) = power_step(square, result, exponent, 2);
        let (square, result) = power_step(square, result, exponent, 4);
        let (square, result) = power_step(square, result, exponent, 8);
        let (square, result) = power_step(square, result, exponent, 16);
        let (square, result) = power_step(square, result, exponent, 32);
        power_step(square, result, exponent, 64).1
    } else {
        let (mut square, mut result, mut rest) = (base, 1 as T, exponent);
        while rest != 0 {
            result = op_select(rest & 1 != 0, result * square, result);
            square *= square;
            rest >>= 1u32;
        }
        result
    }
}

fn power_step<T>(square: T, result: T, exponent: u32, bit: u32) -> (T, T) {
    let is_first = exponent & (bit - 1) == 0;
    (
        square * square,
        if exponent & bit == 0 {
            result
        } else if is_first {
            square
        } else {
            result * square
        },
    )
}
