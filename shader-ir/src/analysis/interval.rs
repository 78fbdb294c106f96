//! Bounds on integers, and how operations carry them from operands to results.

use crate::op::number;
use crate::{Op, Scalar};

/// The least and the greatest value that an integer, or any lane of a vector of them, can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: i128,
    pub greatest: i128,
}

impl Interval {
    /// No value at all, which is where a union starts.
    pub const EMPTY: Self = Self::new(i128::MAX, i128::MIN);

    pub const fn new(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    /// Every value of an integer type.
    pub fn all(scalar: Scalar) -> Self {
        let mask = scalar.mask() as i128;
        if scalar.is_signed_integer() {
            Self::new(!(mask / 2), mask / 2)
        } else {
            Self::new(0, mask)
        }
    }

    /// The one value that has these bits.
    pub fn only(scalar: Scalar, bits: u64) -> Self {
        let value = number::to_integer(scalar, bits);
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.greatest
    }

    pub fn is_within(self, other: Self) -> bool {
        other.least <= self.least && self.greatest <= other.greatest
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.greatest.min(other.greatest))
    }

    /// What is left of this where `self op other` holds. It is empty if that never does.
    pub fn given(self, op: Op, other: Self) -> Self {
        let Self { least, greatest } = self;
        let excludes = |end| i128::from(other == Self::new(end, end));
        self.intersection(match op {
            Op::Less => Self::new(least, other.greatest - 1),
            Op::LessEqual => Self::new(least, other.greatest),
            Op::Greater => Self::new(other.least + 1, greatest),
            Op::GreaterEqual => Self::new(other.least, greatest),
            Op::Equal => other,
            Op::NotEqual => Self::new(least + excludes(least), greatest - excludes(greatest)),
            _ => self,
        })
    }

    /// The results of a lane-wise operation that gives a `scalar`. It is `None` if they may wrap or be undefined.
    pub fn of_operation(op: Op, scalar: Scalar, operands: &[Self]) -> Option<Self> {
        let exact = match (op, operands) {
            (Op::Convert, &[a]) => a,
            (Op::Negate, &[a]) => Self::new(-a.greatest, -a.least),
            (Op::Abs, &[a]) => Self::new(0, a.greatest.max(-a.least)),
            (Op::Sign, &[a]) => Self::new(a.least.signum(), a.greatest.signum()),
            (Op::BitCount, _) => Self::new(0, 32),
            (Op::Clamp, &[_, low, high]) if low.greatest <= high.least => low.union(high),
            (_, &[a, b]) => a.binary(op, scalar, b)?,
            _ => return None,
        };
        exact.is_within(Self::all(scalar)).then_some(exact)
    }

    fn binary(self, op: Op, scalar: Scalar, other: Self) -> Option<Self> {
        let (a, b) = (self, other);
        let is_count = || b.is_within(Self::new(0, i128::from(scalar.bits()) - 1));
        Some(match op {
            Op::Add => Self::new(a.least + b.least, a.greatest + b.greatest),
            Op::Subtract => Self::new(a.least - b.greatest, a.greatest - b.least),
            Op::Multiply => a.corners(b, i128::saturating_mul),
            Op::Divide if b.least > 0 => a.corners(b, |a, b| a / b),
            Op::Remainder if b.least > 0 => Self::new(0, a.greatest.min(b.greatest - 1)),
            Op::ShiftLeft if is_count() => a.corners(b, |a, b| a << b),
            Op::ShiftRight if is_count() => a.corners(b, |a, b| a >> b),
            Op::Min => Self::new(a.least.min(b.least), a.greatest.min(b.greatest)),
            Op::Max => Self::new(a.least.max(b.least), a.greatest.max(b.greatest)),
            Op::ClampIndex => Self::new(0, a.greatest.min(b.greatest.max(1) - 1)),
            Op::And if a.least >= 0 && b.least >= 0 => Self::new(0, a.greatest.min(b.greatest)),
            Op::And if b.least >= 0 => Self::new(0, b.greatest),
            Op::And if a.least >= 0 => Self::new(0, a.greatest),
            Op::Or | Op::Xor if a.least >= 0 && b.least >= 0 => {
                let ones = (a.greatest.max(b.greatest) as u128 + 1).next_power_of_two() - 1;
                Self::new(if op == Op::Or { a.least.max(b.least) } else { 0 }, ones as i128)
            }
            _ => return None,
        })
    }

    /// The results of a function that moves one way as either argument grows.
    fn corners(self, other: Self, apply: fn(i128, i128) -> i128) -> Self {
        let with = |a| {
            let (first, last) = (apply(a, other.least), apply(a, other.greatest));
            Self::new(first.min(last), first.max(last))
        };
        with(self.least).union(with(self.greatest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TypeId;
    use crate::op::{Primitive, evaluate};

    /// Intervals of an 8-bit type, with ends at and around the places where something changes.
    fn samples(scalar: Scalar) -> Vec<Interval> {
        let ends = [-128, -127, -3, -1, 0, 1, 2, 7, 8, 126, 127, 254, 255];
        let pairs = ends.iter().flat_map(|&least| ends.map(|end| Interval::new(least, end)));
        pairs.filter(|pair| !pair.is_empty() && pair.is_within(Interval::all(scalar))).collect()
    }

    fn members(Interval { least, greatest }: Interval) -> [i128; 3] {
        [least, (least + greatest) / 2, greatest]
    }

    fn result(op: Op, scalar: Scalar, operands: &[i128], ty: Scalar) -> Option<Interval> {
        let primitive = |&value: &i128| Primitive {
            ty: TypeId::scalar(scalar),
            lanes: [value as u64 & scalar.mask(), 0, 0, 0],
        };
        let operands: Vec<_> = operands.iter().map(primitive).collect();
        Some(Interval::only(ty, evaluate(op, &operands, ty.into())?[0] & ty.mask()))
    }

    fn each_pair(mut check: impl FnMut(Scalar, [Interval; 2], [i128; 2])) {
        for scalar in [Scalar::U8, Scalar::I8] {
            let samples = samples(scalar);
            for (&a, &b) in samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b))) {
                members(a).into_iter().for_each(|x| {
                    members(b).into_iter().for_each(|y| check(scalar, [a, b], [x, y]));
                });
            }
        }
    }

    #[test]
    fn results_lie_within_their_interval() {
        use Op::*;
        each_pair(|scalar, intervals, values| {
            let binary =
                [Add, Subtract, Multiply, Divide, ShiftLeft, ShiftRight, Min, Max, And, Or, Xor];
            let by_sign: &[_] = match scalar {
                Scalar::U8 => &[(Remainder, 2), (ClampIndex, 2)],
                _ => &[(Negate, 1), (Abs, 1), (Sign, 1)],
            };
            for &(op, count) in binary.map(|op| (op, 2)).iter().chain(by_sign) {
                if let Some(claimed) = Interval::of_operation(op, scalar, &intervals[..count]) {
                    let found = result(op, scalar, &values[..count], scalar);
                    let is_right = found.is_some_and(|found| found.is_within(claimed));
                    assert!(
                        is_right,
                        "{op:?} of {values:?} in {intervals:?} is not in {claimed:?}"
                    );
                }
            }
        });
    }

    #[test]
    fn a_comparison_keeps_the_values_that_pass_it() {
        use Op::*;
        each_pair(|scalar, [a, b], [x, y]| {
            for op in [Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual] {
                if result(op, scalar, &[x, y], Scalar::Bool) == Some(Interval::new(1, 1)) {
                    assert!(Interval::new(x, x).is_within(a.given(op, b)), "{x} {op:?} {y}");
                }
            }
        });
    }
}
