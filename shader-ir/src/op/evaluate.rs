//! Computes operations on scalars and vectors, for folding and for the interpreter.

use super::{Encoding, Fold, Op, Shape, number};
use crate::{Scalar, TypeId};

/// A scalar or a vector. The lanes that it lacks are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Primitive {
    pub ty: TypeId,
    pub lanes: [u64; 4],
}

impl Primitive {
    pub const FALSE: Self = Self { ty: TypeId::BOOL, lanes: [0; 4] };

    /// A scalar stands for the same value in every lane.
    fn lane(&self, lane: usize) -> u64 {
        self.lanes[if self.ty.lanes() == 1 { 0 } else { lane }]
    }

    fn used(&self) -> &[u64] {
        &self.lanes[..self.ty.lanes() as usize]
    }
}

/// The lanes of the result, or `None` if that is undefined or depends on more than the operands.
pub(crate) fn evaluate(op: Op, operands: &[Primitive], ty: TypeId) -> Option<[u64; 4]> {
    let (result, count) = (ty.lane()?, ty.lanes() as usize);
    let first = operands.first()?;
    let scalar = first.ty.lane()?;
    if op.encoding(scalar) == Encoding::Absent
        || op.arity().is_some_and(|arity| arity != operands.len())
    {
        return None;
    }
    let arithmetic = |op, a, b| lane(op, [scalar; 2], scalar, [a, b, 0]);
    match op {
        _ if op.is_lane_wise() => {
            let last = operands.len() - 1;
            let (second, third) = (&operands[last.min(1)], &operands[last]);
            let scalars = [scalar, second.ty.lane()?];
            build(count, &|at| {
                lane(op, scalars, result, [first.lane(at), second.lane(at), third.lane(at)])
            })
        }
        Op::Select => build(count, &|at| Some(operands[2 - first.lane(at) as usize].lane(at))),
        Op::Convert => build(count, &|at| Some(number::convert(scalar, result, first.lane(at)))),
        Op::Bitcast => bitcast(first, ty),
        Op::Construct => {
            build(count, &|at| operands.iter().flat_map(|operand| operand.used()).nth(at).copied())
        }
        Op::Extract | Op::Shuffle => {
            build(count, &|at| first.used().get(operands.get(at + 1)?.lanes[0] as usize).copied())
        }
        Op::Insert => {
            let mut lanes = first.lanes;
            *lanes[..count].get_mut(operands[1].lanes[0] as usize)? = operands[2].lanes[0];
            Some(lanes)
        }
        Op::Scale => {
            build(count, &|at| arithmetic(Op::Multiply, first.lane(at), operands[1].lanes[0]))
        }
        Op::Dot => {
            let product = |at| arithmetic(Op::Multiply, first.lane(at), operands[1].lane(at));
            let add = |sum, at| arithmetic(Op::Add, sum, product(at)?);
            Some([(1..first.used().len()).try_fold(product(0)?, add)?, 0, 0, 0])
        }
        Op::Cross => {
            let product = |a: usize, b: usize| {
                arithmetic(Op::Multiply, first.lane(a % 3), operands[1].lane(b % 3))
            };
            build(count, &|at| {
                arithmetic(Op::Subtract, product(at + 1, at + 2)?, product(at + 2, at + 1)?)
            })
        }
        Op::Any => Some([first.used().contains(&1).into(), 0, 0, 0]),
        Op::All => Some([(!first.used().contains(&0)).into(), 0, 0, 0]),
        _ => packing(op, first),
    }
}

fn build(count: usize, lane: &dyn Fn(usize) -> Option<u64>) -> Option<[u64; 4]> {
    let mut lanes = [0; 4];
    let mut at = 0;
    while at < count {
        lanes[at] = lane(at)?;
        at += 1;
    }
    Some(lanes)
}

/// One lane of a lane-wise operation. `scalars` has the types of the first operand and of the others.
pub(crate) fn lane(
    op: Op,
    scalars: [Scalar; 2],
    result: Scalar,
    [a, b, c]: [u64; 3],
) -> Option<u64> {
    let [scalar, other] = scalars;
    match op.row().folds[scalar.is_float() as usize]? {
        Fold::Integer(fold) => {
            let integer = number::to_integer;
            Some(
                fold(scalar, integer(scalar, a), integer(other, b), integer(other, c))? as u64
                    & result.mask(),
            )
        }
        Fold::Float(single, double) => {
            let float = |bits| number::to_float(scalar, bits);
            let value = match scalar {
                Scalar::F32 => single(float(a) as f32, float(b) as f32, float(c) as f32) as f64,
                _ => double(float(a), float(b), float(c)),
            };
            Some(if result == Scalar::Bool {
                value as u64
            } else {
                number::from_float(result, value)
            })
        }
    }
}

fn bitcast(source: &Primitive, ty: TypeId) -> Option<[u64; 4]> {
    let (from, to) = (source.ty.lane()?.bits() as usize / 8, ty.lane()?.bits() as usize / 8);
    if from * source.used().len() != to * ty.lanes() as usize || from == 0 {
        return None;
    }
    let byte = |at: usize| source.lanes[at / from] >> (at % from * 8) & 0xff;
    build(ty.lanes() as usize, &|lane| {
        Some((0..to).fold(0, |bits, at| bits | byte(lane * to + at) << (at * 8)))
    })
}

fn packing(op: Op, operand: &Primitive) -> Option<[u64; 4]> {
    let field = match op {
        Op::PackHalf2x16 | Op::UnpackHalf2x16 => Scalar::F16,
        Op::PackUnorm4x8 | Op::UnpackUnorm4x8 => Scalar::U8,
        Op::PackSnorm4x8 | Op::UnpackSnorm4x8 => Scalar::I8,
        Op::PackUnorm2x16 | Op::UnpackUnorm2x16 => Scalar::U16,
        Op::PackSnorm2x16 | Op::UnpackSnorm2x16 => Scalar::I16,
        _ => return None,
    };
    let fields = TypeId::vector(field, 32 / field.bits());
    let scale = (field.mask() >> field.is_signed_integer() as u32) as f32;
    if matches!(op.row().shape, Shape::Pack(_)) {
        let lanes = operand.lanes.map(|bits| match field {
            Scalar::F16 => number::convert(Scalar::F32, field, bits),
            _ => {
                let scaled =
                    (f32::from_bits(bits as u32).clamp(-1.0, 1.0) * scale).round_ties_even();
                number::convert(Scalar::F32, field, scaled.to_bits().into())
            }
        });
        return bitcast(&Primitive { ty: fields, lanes }, TypeId::U32);
    }
    Some(bitcast(operand, fields)?.map(|bits| match field {
        Scalar::F16 => number::convert(field, Scalar::F32, bits),
        _ => (number::to_integer(field, bits) as f32 / scale).max(-1.0).to_bits().into(),
    }))
}
