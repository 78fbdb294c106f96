//! Tests once, before a loop, that its affine indices stay in range. If they do, a copy without their guards runs.

use rustc_hash::FxHashMap;

use super::survey::{Survey, Variation};
use super::{Preheader, copy};
use crate::{Instruction, Kind, Label, Op, Register, TypeId, Value};

/// A loop with no more iterations than this is unrolled whole, and gains nothing from the test.
const SHORT_LOOP: u64 = 8;

/// A condition, and a loop that can take this one's place when it holds.
pub(super) fn unchecked_copy(
    before: &mut Preheader<'_>,
    survey: &Survey,
    label: Label,
    body: &[Instruction],
) -> Option<(Value, Kind)> {
    let counter = &survey.counters[0];
    let mut operations = Vec::new();
    Instruction::walk(&body[counter.test + 1..], &mut |instruction| {
        if let Kind::Operation(result) = instruction.kind {
            operations.push(result);
        }
    });
    let checks: Vec<_> =
        operations.iter().filter_map(|&result| check(before, survey, result)).collect();
    if checks.iter().all(|&[index, _]| survey.variation(index) != Variation::Affine) {
        return None;
    }
    let [start, count] = before.range(survey, counter);
    if before.module.bits(count).is_some_and(|count| count <= SHORT_LOOP) {
        return None;
    }
    let one = before.module.u32(1);
    let steps = before.unsigned(Op::Subtract, &[count, one]);
    let least = if counter.is_rising {
        start
    } else {
        let ty = before.type_of(start);
        let steps = before.compute(Op::Convert, &[steps], ty);
        before.compute(Op::Subtract, &[start, steps], ty)
    };
    let mut condition = Value::TRUE;
    for &check in &checks {
        for part in stays_in_range(before, survey, check, [least, steps]) {
            condition = before.compute(Op::And, &[condition, part], TypeId::BOOL);
        }
    }
    let known: FxHashMap<_, _> = operations
        .into_iter()
        .filter_map(|result| Some((result, settled(before, &checks, result)?)))
        .collect();
    Some((condition, copy::of_loop(before.module, before.function, label, body, &known)))
}

/// The index and the length of a guard that can be tested before the loop.
fn check(before: &Preheader<'_>, survey: &Survey, result: Register) -> Option<[Value; 2]> {
    let operation = before.function.operation(result);
    let (Op::ClampIndex, &[index, length]) = (operation.op, &operation.operands[..]) else {
        return None;
    };
    (survey.variation(index) <= Variation::Affine
        && survey.variation(length) == Variation::Invariant)
        .then_some([index, length])
}

/// The index for the counter's least value is in range, and the way to the last neither wraps nor passes the end.
fn stays_in_range(
    before: &mut Preheader<'_>,
    survey: &Survey,
    [index, length]: [Value; 2],
    [start, steps]: [Value; 2],
) -> [Value; 3] {
    let (first, length) =
        (before.evaluate(survey, index, start), before.evaluate(survey, length, start));
    let stride = stride(before, survey, index, start);
    let zero = before.module.u32(0);
    let overflow = match before.module.bits(stride) {
        Some(0 | 1) => zero,
        _ => before.unsigned(Op::MultiplyHigh, &[steps, stride]),
    };
    let way = before.unsigned(Op::Multiply, &[steps, stride]);
    let room = before.unsigned(Op::Subtract, &[length, first]);
    [(Op::Less, [first, length]), (Op::Equal, [overflow, zero]), (Op::Less, [way, room])]
        .map(|(op, operands)| before.compute(op, &operands, TypeId::BOOL))
}

/// By how much a value grows with each step of the counter.
fn stride(before: &mut Preheader<'_>, survey: &Survey, value: Value, start: Value) -> Value {
    let (ty, is_affine) = (before.type_of(value), survey.variation(value) == Variation::Affine);
    let Some(mut operation) = before.function.definition(value).filter(|_| is_affine).cloned()
    else {
        return before.module.splat(ty, is_affine.into());
    };
    for operand in &mut operation.operands {
        let is_factor = matches!(operation.op, Op::Multiply | Op::ShiftLeft)
            && survey.variation(*operand) == Variation::Invariant;
        *operand = if is_factor {
            before.evaluate(survey, *operand, start)
        } else {
            stride(before, survey, *operand, start)
        };
    }
    before.compute(operation.op, &operation.operands, ty)
}

/// The result of an operation of the loop, if it follows from the checks.
fn settled(before: &Preheader<'_>, checks: &[[Value; 2]], result: Register) -> Option<Value> {
    let operation = before.function.operation(result);
    let [a, b] = operation.operands[..] else { return None };
    let is_length_and_zero =
        before.module.bits(b) == Some(0) && checks.iter().any(|&[_, length]| length == a);
    match operation.op {
        Op::ClampIndex if checks.contains(&[a, b]) => Some(a),
        Op::Less | Op::GreaterEqual if checks.contains(&[a, b]) => {
            Some(Value::bool(operation.op == Op::Less))
        }
        Op::NotEqual | Op::Equal if is_length_and_zero => {
            Some(Value::bool(operation.op == Op::NotEqual))
        }
        _ => None,
    }
}
