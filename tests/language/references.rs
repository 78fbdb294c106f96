//! References: into fields and buffers, inside other values, and chosen at run time.

use shader::prelude::*;

use crate::support::{disassemble, map};

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Body {
    position: UVec3,
    history: [u32; 2],
}

fn accumulate(target: &mut u32, source: &u32) {
    for _ in 0..2 {
        *target = *target * 2 + *source + 1;
    }
}

#[test]
fn one_helper_takes_locals_fields_elements_and_buffers() {
    #[shader(compute(threads(1)))]
    fn update(
        #[shader(storage_buffer)] inputs: &[Body],
        #[shader(storage_buffer)] outputs: &mut [Body],
    ) {
        let mut local = inputs[0];
        accumulate(&mut local.position.y, &inputs[0].history[1]);
        accumulate(&mut local.history[inputs[0].position.x as usize], &local.position.z);
        outputs[0] = local;
        accumulate(&mut outputs[0].position.z, &5);
    }
    // Two buffers of one type must not share a block, or NVIDIA's driver takes both for read-only.
    let Some(text) = disassemble(update::SPIRV) else { return };
    assert_eq!(text.count("Block"), 2);
    let input = Body { position: uvec3(1, 2, 3), history: [4, 5] };
    let Some(found) = map::<Body, Body>(&update::ENTRY, &[input]) else { return };
    let mut expected = [Body::default()];
    update(&[input], &mut expected);
    assert_eq!(found, expected);
}

#[test]
fn a_reference_may_be_chosen_at_run_time() {
    fn larger<'a>(a: &'a mut u32, b: &'a mut u32) -> &'a mut u32 {
        if *a > *b { a } else { b }
    }
    fn choose(n: u32) -> [u32; 4] {
        let (mut x, mut pair, mut values) = (n, (30, 7), [1, 2, 3]);
        *larger(&mut x, &mut pair.0) += 100;
        let chosen = match n % 3 {
            0 => &mut values[n as usize / 3 % 3],
            1 => &mut pair.1,
            _ => &mut x,
        };
        accumulate(chosen, &n);
        let slice: &[u32] = if n > 9 { &values } else { &[9, 8] };
        [x, pair.0 + pair.1, slice[slice.len() - 1], values[0] + values[1]]
    }
    check!(choose => [u32; 4]);
}

#[test]
fn references_may_change_from_round_to_round() {
    fn blur(n: u32) -> [u32; 4] {
        let (mut first, mut second) = ([n, 1, 2, 3], [0; 4]);
        let (mut source, mut target) = (&mut first, &mut second);
        for _ in 0..n % 5 {
            for index in 0..4 {
                target[index] = source[index] + source[(index + 1) % 4];
            }
            core::mem::swap(&mut source, &mut target);
        }
        *source
    }
    check!(blur => [u32; 4]);
}

#[test]
fn an_option_may_come_to_hold_a_reference() {
    fn best(n: u32) -> u32 {
        let (values, others) = ([n % 7, 3, n % 5], [n % 11, 2]);
        let mut best: Option<&u32> = None;
        for round in 0..3 {
            for value in if round == 1 { &others[..] } else { &values[round..] } {
                match best {
                    Some(known) if known >= value => {}
                    _ => best = Some(value),
                }
            }
        }
        if let Some(&3) = best { 1000 } else { *best.unwrap() }
    }
    check!(best);
}

#[test]
fn structs_hold_references() {
    struct Stack<'a> {
        slots: &'a mut [u32],
        depth: usize,
    }
    impl Stack<'_> {
        fn push(&mut self, value: u32) {
            if self.depth < self.slots.len() {
                self.slots[self.depth] = value;
                self.depth += 1;
            }
        }

        fn top(&mut self) -> Option<&mut u32> {
            self.slots[..self.depth].last_mut()
        }
    }
    #[derive(Clone, Copy)]
    struct View<'a>(&'a [u32], &'a u32);
    fn weigh(view: View<'_>) -> u32 {
        view.0.iter().fold(0, |sum, value| sum * 3 + value * view.1)
    }
    fn run(n: u32) -> u32 {
        let mut memory = [0; 6];
        let mut stack = Stack { slots: &mut memory[1..], depth: 0 };
        (0..n % 8).for_each(|value| stack.push(value));
        if let Some(top) = stack.top() {
            *top += 10;
        }
        weigh(View(&memory, &n)) + weigh(View(&memory[2..4], &2))
    }
    check!(run);
}

#[test]
fn slices_split_and_shrink() {
    fn fold_halves(n: u32) -> [u32; 7] {
        let mut values = [1, 2, 3, 4, 5, 6, n];
        let mut rest = &mut values[..];
        while rest.len() > n as usize % 3 + 1 {
            let (low, high) = rest.split_at_mut(rest.len() / 2);
            accumulate(&mut high[0], &low[0]);
            low.swap(0, low.len() - 1);
            rest = high;
        }
        rest[1..].fill(n);
        values[..2].copy_from_slice(&[n, 9, 9][n as usize % 2..=n as usize % 2 + 1]);
        values
    }
    check!(fold_halves => [u32; 7]);
}

#[test]
fn arrays_hold_references() {
    fn run(n: u32) -> [u32; 3] {
        let (mut a, mut b, mut c) = (1, 2, 3);
        let mut targets = [&mut a, &mut b, &mut c];
        targets.swap(0, n as usize % 3);
        *targets[n as usize % 2] += 10;
        for target in targets {
            *target = *target * 2 + n;
        }
        let nested = &&[&a, &b];
        [*nested[n as usize % 2], core::mem::replace(&mut b, 0), core::mem::take(&mut c) + b + c]
    }
    check!(run => [u32; 3]);
}

#[test]
fn an_array_cut_out_of_a_longer_one_is_still_an_array() {
    #[inline(never)]
    fn copies(part: &[u32; 3]) -> u32 {
        let (whole, &matched, cloned) = (*part, part, Clone::clone(part));
        let &[_, tail @ ..] = part;
        whole[0] + matched[1] * 3 + cloned[2] * 5 + tail[0] * 7
    }
    fn run(n: u32) -> [u32; 3] {
        let mut values = [1, n, 3, 4];
        let ([_, back @ ..], [front @ .., _]) = (&values, &values);
        let total = copies(if n > 3 { back } else { front });
        let misfit = <&[u32; 2]>::try_from(&values[n as usize % 4..]).map_or(99, |pair| pair[1]);
        let pair: &mut [u32; 2] = (&mut values[n as usize % 3..][..2]).try_into().unwrap();
        let old = core::mem::replace(pair, [20, 30]);
        [total, misfit, old[1] + values[1] * 2]
    }
    check!(run => [u32; 3]);
}

#[test]
fn a_slice_can_be_taken_and_leaves_an_empty_one() {
    fn run(n: u32) -> [u32; 4] {
        let mut values = [n, 1, 2, 3];
        let mut rest = &mut values[n as usize % 3..];
        while let Some((head, tail)) = core::mem::take(&mut rest).split_first_mut() {
            *head += tail.len() as u32 + <&[u32]>::default().len() as u32;
            rest = tail;
        }
        values
    }
    check!(run => [u32; 4]);
}
