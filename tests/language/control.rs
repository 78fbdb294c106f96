//! Branches, loops, labels, and the order of evaluation.

use shader::prelude::*;

#[test]
fn labels_leave_several_loops() {
    fn search(n: u32) -> u32 {
        let mut visited = 0;
        let found = 'rows: loop {
            'columns: for x in 0..8 {
                let mut y = 0;
                while y < 8 {
                    y += 1;
                    visited += 1;
                    if x * y == n {
                        break 'rows x * 10 + y;
                    } else if x + y > 11 {
                        continue 'columns;
                    } else if y == n % 7 {
                        continue;
                    }
                    visited += 100;
                }
            }
            break 99;
        };
        found + visited * 100
    }
    check!(search);
}

#[test]
fn labelled_blocks_and_early_returns_give_values() {
    fn classify(n: u32) -> u32 {
        let kind = 'kind: {
            if n % 2 == 0 {
                break 'kind 1;
            }
            for divisor in 3..n {
                if n % divisor == 0 {
                    if divisor > 4 {
                        return divisor;
                    }
                    break 'kind 2;
                }
            }
            3
        };
        kind + 100
    }
    check!(classify);
}

#[test]
fn match_takes_ranges_guards_and_alternatives() {
    const LIMIT: i32 = 20;
    fn grade(n: u32) -> u32 {
        match n as i32 - 8 {
            ..-5 => 1,
            -5 | -3 => 2,
            small @ -2..=3 if small % 2 == 0 => (small + 10) as u32,
            0..5 => 4,
            LIMIT => 5,
            big @ (30..=35 | 40) => big as u32,
            50.. => 7,
            _ if n % 3 == 0 => 8,
            _ => 9,
        }
    }
    check!(grade);
}

#[test]
fn ranges_reach_the_ends_of_their_types() {
    fn count(n: u32) -> [u32; 4] {
        let mut counts = [0; 4];
        for _ in u32::MAX - n..=u32::MAX {
            counts[0] += 1;
        }
        for value in -1..=1 {
            counts[1] += (value + 2) as u32 * n;
        }
        for value in (n..20).rev().step_by(3) {
            counts[2] = counts[2] * 2 + value;
        }
        for _ in n..=5 {
            counts[3] += 1;
        }
        counts
    }
    check!(count => [u32; 4]);
}

#[test]
fn operands_are_evaluated_in_rusts_order() {
    fn next(counter: &mut u32) -> u32 {
        *counter += 1;
        *counter
    }
    fn order(n: u32) -> [u32; 5] {
        let mut x = n;
        let sum = x + {
            x = 10;
            x
        };
        let (mut counter, mut slots) = (0, [0; 4]);
        slots[next(&mut counter) as usize] = next(&mut counter);
        counter = 0;
        slots[next(&mut counter) as usize + 1] += next(&mut counter) * 7;
        let mut vectors = [UVec2::ZERO; 3];
        counter = 0;
        vectors[next(&mut counter) as usize] += UVec2::splat(next(&mut counter));
        let pair = (next(&mut counter), next(&mut counter));
        [sum, slots[2], slots[3], vectors[1].x, pair.0 * 10 + pair.1]
    }
    check!(order => [u32; 5]);
}

#[test]
fn let_has_all_its_forms() {
    fn forms(n: u32) -> u32 {
        let later;
        let (a, mut b): (u32, _) = (n, 2);
        if n > 9 {
            later = 1;
        } else {
            later = 2;
        }
        let [first, .., last] = [a, b, 7, n + 1];
        let ref mut alias = b;
        *alias += first;
        let n = n + 1;
        let _ = n;
        let (mut x, mut y);
        (x, y) = (last, later);
        (x, y) = (y, x + y);
        [x, _] = [x + y, 0];
        let 0..40 = n else { return 1000 };
        x * 100 + y + b
    }
    check!(forms);
}

#[test]
fn a_variable_in_a_loop_starts_afresh() {
    fn rounds(n: u32) -> u32 {
        let mut total = 0;
        for round in 0..4 {
            let mut scratch = [0; 3];
            let mut count = 1;
            scratch[(n + round) as usize % 3] += n;
            count += round;
            total += scratch[0] + count;
        }
        total
    }
    check!(rounds);
}

#[test]
fn diverging_branches_have_any_type() {
    fn fail() -> ! {
        panic!("never reached")
    }
    fn pick(n: u32) -> u32 {
        let half = if n < 100 { n / 2 } else { fail() };
        let third = match n % 3 {
            0 => return half,
            1 | 2 => n / 3,
            _ => unreachable!(),
        };
        assert!(third < 100, "{third} is too large");
        assert_eq!(n / 3, third);
        debug_assert_ne!(third, 1000);
        half + third
    }
    check!(pick);
}

#[test]
fn a_body_may_start_with_attributes() {
    fn run(n: u32) -> u32 {
        //! Documented from the inside.
        #![allow(unused_parens)]
        const STEP: u32 = 3;
        (n + STEP)
    }
    check!(run);
}
