//! Counting and moving the bits of integers. The instructions take 32 bits only, so other widths go word by word.

fn low_word<T>(value: T) -> u32 {
    value as UnsignedOf<T> as u32
}

fn high_word<T>(value: T) -> u32 {
    (value >> 32u32) as u32
}

/// Rearranges each word with `mirror` and exchanges the two, keeping the bits that `T` has.
fn mirrored<T>(value: T, mirror: impl Fn(u32) -> u32) -> T {
    let low = mirror(low_word(value));
    if T::BITS == 64 {
        ((low as T) << 32u32) | mirror(high_word(value)) as T
    } else {
        (low >> (32 - T::BITS)) as T
    }
}

impl<T: Integer> T {
    pub const BITS: u32 = bit_width::<T>();

    pub fn count_ones(self) -> u32 {
        let low = op_bit_count(low_word(self));
        if T::BITS == 64 { low + op_bit_count(high_word(self)) } else { low }
    }
    pub fn count_zeros(self) -> u32 {
        (!self).count_ones()
    }
    pub fn leading_zeros(self) -> u32 {
        let low = T::BITS - 1 - op_find_msb(low_word(self));
        if T::BITS == 64 {
            op_select(high_word(self) == 0, low, 31 - op_find_msb(high_word(self)))
        } else {
            low
        }
    }
    pub fn trailing_zeros(self) -> u32 {
        let low = op_min(op_find_lsb(low_word(self)), T::BITS);
        if T::BITS == 64 { op_min(low, op_find_lsb(high_word(self)) | 32) } else { low }
    }
    pub fn leading_ones(self) -> u32 {
        (!self).leading_zeros()
    }
    pub fn trailing_ones(self) -> u32 {
        (!self).trailing_zeros()
    }
    pub fn rotate_left(self, n: u32) -> T {
        let bits = self as UnsignedOf<T>;
        ((bits << n) | (bits >> (T::BITS - n))) as T
    }
    pub fn rotate_right(self, n: u32) -> T {
        let bits = self as UnsignedOf<T>;
        ((bits >> n) | (bits << (T::BITS - n))) as T
    }
    pub fn reverse_bits(self) -> T {
        mirrored(self, |word| op_bit_reverse(word))
    }
    pub fn swap_bytes(self) -> T {
        mirrored(self, |word| {
            (word & 0x00ff_00ff).rotate_right(8) | (word & 0xff00_ff00).rotate_left(8)
        })
    }
    pub fn to_le(self) -> T {
        self
    }
    pub fn to_be(self) -> T {
        self.swap_bytes()
    }
    pub fn from_le(value: T) -> T {
        value
    }
    pub fn from_be(value: T) -> T {
        value.swap_bytes()
    }
    pub fn to_le_bytes(self) -> BytesOf<T> {
        crate::core::array::from_fn(|index| (self >> (8 * index)) as u8)
    }
    pub fn to_be_bytes(self) -> BytesOf<T> {
        self.swap_bytes().to_le_bytes()
    }
    pub fn to_ne_bytes(self) -> BytesOf<T> {
        self.to_le_bytes()
    }
    pub fn from_le_bytes(bytes: BytesOf<T>) -> T {
        (0..bytes.len()).fold(0 as T, |value, index| value | ((bytes[index] as T) << (8 * index)))
    }
    pub fn from_be_bytes(bytes: BytesOf<T>) -> T {
        T::from_le_bytes(bytes).swap_bytes()
    }
    pub fn from_ne_bytes(bytes: BytesOf<T>) -> T {
        T::from_le_bytes(bytes)
    }
    pub fn unbounded_shl(self, n: u32) -> T {
        op_select(n < T::BITS, self << n, 0)
    }
    pub fn unbounded_shr(self, n: u32) -> T {
        op_select(n < T::BITS, self >> n, self >> (T::BITS - 1) >> 1u32)
    }
}
