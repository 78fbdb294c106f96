//! Integer arithmetic that says what happens on overflow. The operators wrap, mask their shift counts and never trap.

fn unless_overflowed<T>((value, overflowed): (T, bool)) -> Option<T> {
    if overflowed { None } else { Some(value) }
}

fn saturated<T>((value, overflowed): (T, bool), downwards: bool) -> T {
    op_select(overflowed, op_select(downwards, T::MIN, T::MAX), value)
}

/// The upper half of the full product. That of narrow integers fits a word, and needs no special instruction.
fn high_product<T>(a: T, b: T) -> T {
    if T::BITS < 32 { ((a as i32 * b as i32) >> T::BITS) as T } else { op_multiply_high(a, b) }
}

fn quotient_overflows<T>(a: T, b: T) -> bool {
    (T::MIN < 0) & (a == T::MIN) & (b == !0)
}

fn unless_divided_by_zero<T>(result: (T, bool), divisor: T) -> Option<T> {
    unless_overflowed((result.0, result.1 | (divisor == 0)))
}

impl<T: Integer> T {
    pub fn overflowing_add(self, rhs: T) -> (T, bool) {
        let sum = self + rhs;
        (sum, (sum < self) != (rhs < 0))
    }
    pub fn overflowing_sub(self, rhs: T) -> (T, bool) {
        (self - rhs, if T::MIN < 0 { (self - rhs > self) != (rhs < 0) } else { self < rhs })
    }
    pub fn overflowing_mul(self, rhs: T) -> (T, bool) {
        let low = self * rhs;
        (low, high_product(self, rhs) != op_select(low < 0, !(0 as T), 0))
    }
    #[precondition(check_divisor)]
    pub fn overflowing_div(self, rhs: T) -> (T, bool) {
        (self / rhs, quotient_overflows(self, rhs))
    }
    #[precondition(check_modulus)]
    pub fn overflowing_rem(self, rhs: T) -> (T, bool) {
        (self % rhs, quotient_overflows(self, rhs))
    }
    #[precondition(check_divisor)]
    pub fn overflowing_div_euclid(self, rhs: T) -> (T, bool) {
        (self.div_euclid(rhs), quotient_overflows(self, rhs))
    }
    #[precondition(check_modulus)]
    pub fn overflowing_rem_euclid(self, rhs: T) -> (T, bool) {
        (self.rem_euclid(rhs), quotient_overflows(self, rhs))
    }
    pub fn overflowing_neg(self) -> (T, bool) {
        (0 as T - self, if T::MIN < 0 { self == T::MIN } else { self != 0 })
    }
    pub fn overflowing_shl(self, n: u32) -> (T, bool) {
        (self << n, n >= T::BITS)
    }
    pub fn overflowing_shr(self, n: u32) -> (T, bool) {
        (self >> n, n >= T::BITS)
    }
    pub fn overflowing_pow(self, exponent: u32) -> (T, bool) {
        let (mut result, mut overflowed) = (1 as T, false);
        for bit in (0..32 - exponent.leading_zeros()).rev() {
            let (square, first) = result.overflowing_mul(result);
            let (product, second) =
                square.overflowing_mul(op_select((exponent >> bit) & 1 != 0, self, 1));
            result = product;
            overflowed |= first | second;
        }
        (result, overflowed)
    }

    #[op(Add)]
    pub fn wrapping_add(self, rhs: T) -> T;
    #[op(Subtract)]
    pub fn wrapping_sub(self, rhs: T) -> T;
    #[op(Multiply)]
    pub fn wrapping_mul(self, rhs: T) -> T;
    #[precondition(check_divisor)]
    pub fn wrapping_div(self, rhs: T) -> T {
        self / rhs
    }
    #[precondition(check_modulus)]
    pub fn wrapping_rem(self, rhs: T) -> T {
        self % rhs
    }
    #[precondition(check_divisor)]
    pub fn wrapping_div_euclid(self, rhs: T) -> T {
        self.div_euclid(rhs)
    }
    #[precondition(check_modulus)]
    pub fn wrapping_rem_euclid(self, rhs: T) -> T {
        self.rem_euclid(rhs)
    }
    pub fn wrapping_neg(self) -> T {
        0 as T - self
    }
    pub fn wrapping_shl(self, n: u32) -> T {
        self << n
    }
    pub fn wrapping_shr(self, n: u32) -> T {
        self >> n
    }
    pub fn wrapping_pow(self, exponent: u32) -> T {
        power(self, exponent)
    }

    pub fn saturating_add(self, rhs: T) -> T {
        saturated(self.overflowing_add(rhs), rhs < 0)
    }
    pub fn saturating_sub(self, rhs: T) -> T {
        if T::MIN < 0 {
            saturated(self.overflowing_sub(rhs), rhs >= 0)
        } else {
            op_max(self, rhs) - rhs
        }
    }
    pub fn saturating_mul(self, rhs: T) -> T {
        saturated(self.overflowing_mul(rhs), (self ^ rhs) < 0)
    }
    #[precondition(check_divisor)]
    pub fn saturating_div(self, rhs: T) -> T {
        saturated(self.overflowing_div(rhs), false)
    }
    pub fn saturating_pow(self, exponent: u32) -> T {
        saturated(self.overflowing_pow(exponent), (self < 0) & (exponent & 1 != 0))
    }

    pub fn checked_add(self, rhs: T) -> Option<T> {
        unless_overflowed(self.overflowing_add(rhs))
    }
    pub fn checked_sub(self, rhs: T) -> Option<T> {
        unless_overflowed(self.overflowing_sub(rhs))
    }
    pub fn checked_mul(self, rhs: T) -> Option<T> {
        unless_overflowed(self.overflowing_mul(rhs))
    }
    pub fn checked_div(self, rhs: T) -> Option<T> {
        unless_divided_by_zero(self.overflowing_div(rhs), rhs)
    }
    pub fn checked_rem(self, rhs: T) -> Option<T> {
        unless_divided_by_zero(self.overflowing_rem(rhs), rhs)
    }
    pub fn checked_div_euclid(self, rhs: T) -> Option<T> {
        unless_divided_by_zero(self.overflowing_div_euclid(rhs), rhs)
    }
    pub fn checked_rem_euclid(self, rhs: T) -> Option<T> {
        unless_divided_by_zero(self.overflowing_rem_euclid(rhs), rhs)
    }
    pub fn checked_neg(self) -> Option<T> {
        unless_overflowed(self.overflowing_neg())
    }
    pub fn checked_shl(self, n: u32) -> Option<T> {
        unless_overflowed(self.overflowing_shl(n))
    }
    pub fn checked_shr(self, n: u32) -> Option<T> {
        unless_overflowed(self.overflowing_shr(n))
    }
    pub fn checked_pow(self, exponent: u32) -> Option<T> {
        unless_overflowed(self.overflowing_pow(exponent))
    }
    pub fn strict_add(self, rhs: T) -> T {
        self.checked_add(rhs).expect("attempt to add with overflow")
    }
    pub fn strict_sub(self, rhs: T) -> T {
        self.checked_sub(rhs).expect("attempt to subtract with overflow")
    }
    pub fn strict_mul(self, rhs: T) -> T {
        self.checked_mul(rhs).expect("attempt to multiply with overflow")
    }
    #[precondition(check_divisor)]
    pub fn strict_div(self, rhs: T) -> T {
        self.checked_div(rhs).expect("attempt to divide with overflow")
    }
    #[precondition(check_modulus)]
    pub fn strict_rem(self, rhs: T) -> T {
        self.checked_rem(rhs).expect("attempt to calculate the remainder with overflow")
    }
    #[precondition(check_divisor)]
    pub fn strict_div_euclid(self, rhs: T) -> T {
        self.checked_div_euclid(rhs).expect("attempt to divide with overflow")
    }
    #[precondition(check_modulus)]
    pub fn strict_rem_euclid(self, rhs: T) -> T {
        self.checked_rem_euclid(rhs).expect("attempt to calculate the remainder with overflow")
    }
    pub fn strict_neg(self) -> T {
        self.checked_neg().expect("attempt to negate with overflow")
    }
    pub fn strict_shl(self, n: u32) -> T {
        self.checked_shl(n).expect("attempt to shift left with overflow")
    }
    pub fn strict_shr(self, n: u32) -> T {
        self.checked_shr(n).expect("attempt to shift right with overflow")
    }
    pub fn strict_pow(self, exponent: u32) -> T {
        self.checked_pow(exponent).expect("attempt to multiply with overflow")
    }

    #[op(Add)]
    pub unsafe fn unchecked_add(self, rhs: T) -> T;
    #[op(Subtract)]
    pub unsafe fn unchecked_sub(self, rhs: T) -> T;
    #[op(Multiply)]
    pub unsafe fn unchecked_mul(self, rhs: T) -> T;
    pub unsafe fn unchecked_shl(self, n: u32) -> T {
        self << n
    }
    pub unsafe fn unchecked_shr(self, n: u32) -> T {
        self >> n
    }
}

impl<T: UnsignedInteger> T {
    pub fn overflowing_add_signed(self, rhs: SignedOf<T>) -> (T, bool) {
        let (sum, carry) = self.overflowing_add(rhs as T);
        (sum, carry != (rhs < 0))
    }
    pub fn overflowing_sub_signed(self, rhs: SignedOf<T>) -> (T, bool) {
        (self - rhs as T, (self < rhs as T) != (rhs < 0))
    }
    pub fn wrapping_add_signed(self, rhs: SignedOf<T>) -> T {
        self + rhs as T
    }
    pub fn wrapping_sub_signed(self, rhs: SignedOf<T>) -> T {
        self - rhs as T
    }
    pub fn saturating_add_signed(self, rhs: SignedOf<T>) -> T {
        saturated(self.overflowing_add_signed(rhs), rhs < 0)
    }
    pub fn saturating_sub_signed(self, rhs: SignedOf<T>) -> T {
        saturated(self.overflowing_sub_signed(rhs), rhs >= 0)
    }
    pub fn checked_add_signed(self, rhs: SignedOf<T>) -> Option<T> {
        unless_overflowed(self.overflowing_add_signed(rhs))
    }
    pub fn checked_sub_signed(self, rhs: SignedOf<T>) -> Option<T> {
        unless_overflowed(self.overflowing_sub_signed(rhs))
    }
    pub fn strict_add_signed(self, rhs: SignedOf<T>) -> T {
        self.checked_add_signed(rhs).expect("attempt to add with overflow")
    }
    pub fn strict_sub_signed(self, rhs: SignedOf<T>) -> T {
        self.checked_sub_signed(rhs).expect("attempt to subtract with overflow")
    }

    pub fn checked_signed_diff(self, rhs: T) -> Option<SignedOf<T>> {
        let difference = (self - rhs) as SignedOf<T>;
        unless_overflowed((difference, (self < rhs) != (difference < 0)))
    }
    pub fn carrying_add(self, rhs: T, carry: bool) -> (T, bool) {
        let sum = self + rhs + carry as T;
        (sum, (sum < self) | (carry & (sum == self)))
    }
    pub fn borrowing_sub(self, rhs: T, borrow: bool) -> (T, bool) {
        (self - rhs - borrow as T, (self < rhs) | (borrow & (self == rhs)))
    }
    pub fn carrying_mul(self, rhs: T, carry: T) -> (T, T) {
        let low = self * rhs + carry;
        (low, high_product(self, rhs) + (low < carry) as T)
    }
    pub fn carrying_mul_add(self, rhs: T, carry: T, addend: T) -> (T, T) {
        let (low, high) = self.carrying_mul(rhs, carry);
        (low + addend, high + (low + addend < low) as T)
    }
}

impl<T: SignedInteger> T {
    pub fn overflowing_add_unsigned(self, rhs: UnsignedOf<T>) -> (T, bool) {
        let sum = self + rhs as T;
        (sum, sum < self)
    }
    pub fn overflowing_sub_unsigned(self, rhs: UnsignedOf<T>) -> (T, bool) {
        let difference = self - rhs as T;
        (difference, difference > self)
    }
    pub fn overflowing_abs(self) -> (T, bool) {
        (self.abs(), self == T::MIN)
    }
    pub fn wrapping_add_unsigned(self, rhs: UnsignedOf<T>) -> T {
        self + rhs as T
    }
    pub fn wrapping_sub_unsigned(self, rhs: UnsignedOf<T>) -> T {
        self - rhs as T
    }
    #[op(Abs)]
    pub fn wrapping_abs(self) -> T;
    pub fn saturating_add_unsigned(self, rhs: UnsignedOf<T>) -> T {
        saturated(self.overflowing_add_unsigned(rhs), false)
    }
    pub fn saturating_sub_unsigned(self, rhs: UnsignedOf<T>) -> T {
        saturated(self.overflowing_sub_unsigned(rhs), true)
    }
    pub fn saturating_neg(self) -> T {
        -op_max(self, -T::MAX)
    }
    pub fn saturating_abs(self) -> T {
        op_max(self, -T::MAX).abs()
    }
    pub fn checked_add_unsigned(self, rhs: UnsignedOf<T>) -> Option<T> {
        unless_overflowed(self.overflowing_add_unsigned(rhs))
    }
    pub fn checked_sub_unsigned(self, rhs: UnsignedOf<T>) -> Option<T> {
        unless_overflowed(self.overflowing_sub_unsigned(rhs))
    }
    pub fn checked_abs(self) -> Option<T> {
        unless_overflowed(self.overflowing_abs())
    }
    pub fn strict_add_unsigned(self, rhs: UnsignedOf<T>) -> T {
        self.checked_add_unsigned(rhs).expect("attempt to add with overflow")
    }
    pub fn strict_sub_unsigned(self, rhs: UnsignedOf<T>) -> T {
        self.checked_sub_unsigned(rhs).expect("attempt to subtract with overflow")
    }
    pub fn strict_abs(self) -> T {
        self.checked_abs().expect("attempt to negate with overflow")
    }
    pub unsafe fn unchecked_neg(self) -> T {
        -self
    }
}
