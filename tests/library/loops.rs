//! An adapter chain compiles to the loop that one would write by hand.

use shader::interface::Entry;
use shader::prelude::*;

use crate::support::{self, Random};

/// Defines an entry point around each function, and a test that the two have the same instructions and results.
macro_rules! same_loop {
    ($test:ident: $chain:ident, $by_hand:ident) => {
        #[test]
        fn $test() {
            kernel!(chained, $chain, [u32; 12] => u32);
            kernel!(written, $by_hand, [u32; 12] => u32);
            let inputs = Random::new(1).vec(64, |random| std::array::from_fn(|_| random.below(100)));
            support::check_same(&chained::ENTRY, &inputs, $by_hand);
            assert_eq!(sorted_opcodes(&chained::ENTRY), sorted_opcodes(&written::ENTRY));
        }
    };
}

same_loop!(filter_map_sum: even_squares, even_squares_by_hand);
same_loop!(inclusive_range: window, window_by_hand);
same_loop!(steps: every_third, every_third_by_hand);
same_loop!(reversed_range: backwards, backwards_by_hand);

fn even_squares(data: [u32; 12]) -> u32 {
    (0..12).map(|index| data[index]).filter(|value| value & 1 == 0).map(|value| value * value).sum()
}

fn even_squares_by_hand(data: [u32; 12]) -> u32 {
    let (mut index, mut total) = (0, 0);
    while index < 12 {
        let value = data[index];
        index += 1;
        if value & 1 == 0 {
            total += value * value;
        }
    }
    total
}

fn window(data: [u32; 12]) -> u32 {
    (2..=8).fold(0, |total, index| total * 3 + data[index])
}

fn window_by_hand(data: [u32; 12]) -> u32 {
    let (mut index, mut total) = (2, 0);
    while index <= 8 {
        total = total * 3 + data[index];
        index += 1;
    }
    total
}

fn every_third(data: [u32; 12]) -> u32 {
    (1..12).step_by(3).map(|index| data[index]).sum()
}

fn every_third_by_hand(data: [u32; 12]) -> u32 {
    let (mut index, mut total) = (1, 0);
    while index < 12 {
        total += data[index];
        index += 3;
    }
    total
}

fn backwards(data: [u32; 12]) -> u32 {
    (1..12).rev().fold(0, |total, index| total * 3 + data[index])
}

fn backwards_by_hand(data: [u32; 12]) -> u32 {
    let (mut index, mut total) = (12, 0);
    while 1 < index {
        index -= 1;
        total = total * 3 + data[index];
    }
    total
}

#[shader(compute(threads(1)))]
fn sum_of_even_squares(
    #[shader(storage_buffer)] data: &[u32],
    #[shader(storage_buffer)] total: &mut u32,
) {
    *total = data.iter().copied().filter(|value| value & 1 == 0).map(|value| value * value).sum();
}

#[test]
fn a_chain_over_a_buffer_is_one_loop_without_guards() {
    let Some(opcodes) = opcodes(&sum_of_even_squares::ENTRY) else { return };
    let blocks: Vec<_> =
        opcodes.split(|opcode| opcode == "Label").map(|block| block.join(" ")).collect();
    let snapshot = [
        "Function",
        "Variable Variable ArrayLength Store Store Branch",
        "LoopMerge Branch",
        "Load UGreaterThanEqual BranchConditional",
        "IAdd Store Load AccessChain Load BitwiseAnd IEqual IMul IAdd Select Store Branch",
        "Branch",
        "Load AccessChain Store Return FunctionEnd",
    ];
    assert_eq!(blocks, snapshot);
}

/// The opcodes in the functions of a module, without their `Op`.
fn opcodes(entry: &Entry) -> Option<Vec<String>> {
    let text = support::disassemble(entry.spirv)?.0;
    let opcodes = text.split_whitespace().filter_map(|word| word.strip_prefix("Op"));
    Some(opcodes.skip_while(|&opcode| opcode != "Function").map(str::to_owned).collect())
}

/// The order of independent instructions is free, and so is whether the function is inlined.
fn sorted_opcodes(entry: &Entry) -> Option<Vec<String>> {
    let mut opcodes = opcodes(entry)?;
    opcodes.retain(|opcode| {
        !opcode.starts_with("Function") && opcode != "Label" && opcode != "ReturnValue"
    });
    opcodes.sort();
    Some(opcodes)
}
