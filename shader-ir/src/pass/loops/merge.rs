//! Gives a loop over zipped iterators one exit, by ending its first counter where the shorter of two ends.

use super::survey::Survey;
use super::{Preheader, count_reads};
use crate::analysis::initial;
use crate::{Block, Instruction, Kind, Op, Root, TypeId};

/// Tells whether it removed the second counter's test. `reads` counts the whole function's reads of each variable.
pub(super) fn first_two_tests(
    before: &mut Preheader<'_>,
    survey: &Survey,
    body: &mut Block,
    reads: &[u32],
) -> bool {
    let [first, second, ..] = &survey.counters[..] else { return false };
    // The last iteration will skip what lies between the tests, so nothing may be able to tell.
    let reads_inside = count_reads(before.function, body);
    let is_unseen = |instruction: &Instruction| match &instruction.kind {
        Kind::Store { address, .. } => matches!(address.root, Root::Variable(variable)
            if !before.function.variables[variable.index()].is_parameter
                && reads[variable.index()] == reads_inside[variable.index()]
                && initial(before.block, variable).is_some()),
        kind => !kind.is_control(),
    };
    if !first.is_steady
        || !second.is_steady
        || !body[first.test + 1..second.test].iter().all(is_unseen)
    {
        return false;
    }
    let ([start, first_count], [_, second_count]) =
        (before.range(survey, first), before.range(survey, second));
    let ty = before.type_of(start);
    let count = before.unsigned(Op::Min, &[first_count, second_count]);
    let count = before.compute(Op::Convert, &[count], ty);
    let (step, test) =
        if first.is_rising { (Op::Add, Op::GreaterEqual) } else { (Op::Subtract, Op::LessEqual) };
    let end = before.compute(step, &[start, count], ty);

    body.remove(second.test);
    let mut comparison = Block::new();
    let operands = [first.value.into(), end];
    let is_done = before.function.push_operation(
        &mut comparison,
        test,
        &operands,
        TypeId::BOOL,
        before.origin,
    );
    if let Kind::If { condition, .. } = &mut body[first.test].kind {
        *condition = is_done;
    }
    body.splice(first.test..first.test, comparison);
    true
}
