//! The arithmetic of subgroup operations and of atomic texels on the CPU.

/// How two values are combined. Integers wrap.
#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
}

/// A scalar, or a vector that is combined lane by lane.
///
/// Its functions take no `self`, so that a bound on a user's type parameter brings no methods with it.
pub trait Lanes: Copy + Send + 'static {
    fn apply_operator(operator: Operator, left: Self, right: Self) -> Self;

    /// The value that leaves any other as it is.
    fn identity_of(operator: Operator) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Lanes for $integer {
            #[inline]
            fn apply_operator(operator: Operator, left: Self, right: Self) -> Self {
                match operator {
                    Operator::Add => left.wrapping_add(right),
                    Operator::Subtract => left.wrapping_sub(right),
                    Operator::Multiply => left.wrapping_mul(right),
                    Operator::Minimum => left.min(right),
                    Operator::Maximum => left.max(right),
                    Operator::And => left & right,
                    Operator::Or => left | right,
                    Operator::Xor => left ^ right,
                }
            }

            #[inline]
            fn identity_of(operator: Operator) -> Self {
                match operator {
                    Operator::Add | Operator::Subtract | Operator::Or | Operator::Xor => 0,
                    Operator::Multiply => 1,
                    Operator::Minimum => Self::MAX,
                    Operator::Maximum => Self::MIN,
                    Operator::And => !0,
                }
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Lanes for $float {
            #[inline]
            fn apply_operator(operator: Operator, left: Self, right: Self) -> Self {
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Minimum => left.min(right),
                    Operator::Maximum => left.max(right),
                    Operator::And | Operator::Or | Operator::Xor => unreachable!("floats have no bitwise operations"),
                }
            }

            #[inline]
            fn identity_of(operator: Operator) -> Self {
                match operator {
                    Operator::Multiply => 1_u8.into(),
                    Operator::Minimum => Self::INFINITY,
                    Operator::Maximum => Self::NEG_INFINITY,
                    _ => 0_u8.into(),
                }
            }
        }
    )*};
}

floats!(f32, f64);
#[cfg(feature = "f16")]
floats!(half::f16);

impl Lanes for bool {
    #[inline]
    fn apply_operator(operator: Operator, left: Self, right: Self) -> Self {
        u8::apply_operator(operator, left.into(), right.into()) != 0
    }

    #[inline]
    fn identity_of(operator: Operator) -> Self {
        u8::identity_of(operator) != 0
    }
}

/// Combines two vectors.
pub fn lane_by_lane<V, T: Lanes, const N: usize>(operator: Operator, left: V, right: V) -> V
where
    V: From<[T; N]> + Into<[T; N]>,
{
    let (left, right) = (left.into(), right.into());
    core::array::from_fn(|lane| T::apply_operator(operator, left[lane], right[lane])).into()
}
