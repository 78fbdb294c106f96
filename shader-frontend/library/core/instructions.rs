//! The bare instructions, on scalars and lane by lane on vectors. The rest of the library gives them Rust's meaning.

#[op(Select)]
pub fn op_select<C, T>(condition: C, if_true: T, if_false: T) -> T;
#[op(Bitcast)]
pub fn op_bitcast<T, U>(value: T) -> U;
#[op(Min)]
pub fn op_min<T>(a: T, b: T) -> T;
#[op(Max)]
pub fn op_max<T>(a: T, b: T) -> T;
#[op(Pow)]
pub fn op_pow<T>(a: T, b: T) -> T;
#[op(Atan2)]
pub fn op_atan2<T>(a: T, b: T) -> T;
#[op(MultiplyHigh)]
pub fn op_multiply_high<T>(a: T, b: T) -> T;
#[op(Clamp)]
pub fn op_clamp<T>(value: T, low: T, high: T) -> T;
#[op(Abs)]
pub fn op_abs<T>(value: T) -> T;
#[op(Sign)]
pub fn op_sign<T>(value: T) -> T;
#[op(Floor)]
pub fn op_floor<T>(value: T) -> T;
#[op(RoundEven)]
pub fn op_round_even<T>(value: T) -> T;
#[op(FractGl)]
pub fn op_fract<T>(value: T) -> T;
#[op(Trunc)]
pub fn op_trunc<T>(value: T) -> T;
#[op(Sqrt)]
pub fn op_sqrt<T>(value: T) -> T;
#[op(InverseSqrt)]
pub fn op_inverse_sqrt<T>(value: T) -> T;
#[op(Tanh)]
pub fn op_tanh<T>(value: T) -> T;
#[op(Asinh)]
pub fn op_asinh<T>(value: T) -> T;
#[op(Acosh)]
pub fn op_acosh<T>(value: T) -> T;
#[op(Dot)]
pub fn op_dot<T, const N: usize, const SIMD: bool>(
    a: Vector<T, N, SIMD>,
    b: Vector<T, N, SIMD>,
) -> T;
#[op(BitCount)]
pub fn op_bit_count(word: u32) -> u32;
#[op(BitReverse)]
pub fn op_bit_reverse(word: u32) -> u32;
#[op(FindLsb)]
pub fn op_find_lsb(word: u32) -> u32;
#[op(FindMsb)]
pub fn op_find_msb(word: u32) -> u32;
