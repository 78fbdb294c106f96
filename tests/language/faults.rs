//! Faults that other shader compilers have had, with the right answers worked out by hand.

use crate::support::{disassemble, map};

#[test]
fn a_signed_remainder_has_the_sign_of_the_dividend() {
    fn wrap_step([position, step, width]: [i32; 3]) -> i32 {
        (position - step) % width
    }
    kernel!(on_gpu, wrap_step, [i32; 3] => i32);
    let Some(found) = map::<_, i32>(&on_gpu::ENTRY, &[[3, 20, 7], [20, 3, -7], [3, 20, -7]]) else {
        return;
    };
    assert_eq!(found, [-3, 3, -3]);
    let Some(text) = disassemble(on_gpu::SPIRV) else { return };
    assert!(!text.has("OpSRem") && !text.has("OpSMod"));
}

#[test]
fn a_float_remainder_is_exact_and_has_the_sign_of_the_dividend() {
    fn phase([time, period]: [f32; 2]) -> f32 {
        time % period
    }
    kernel!(on_gpu, phase, [f32; 2] => f32);
    let inputs = [[-5.5_f32, 2.0], [5.5, -2.0], [6.0, 3.0], [1e10, 3.0], [1.0, 0.1]];
    let Some(found) = map::<_, f32>(&on_gpu::ENTRY, &inputs) else { return };
    assert_eq!(found, [-1.5, 1.5, 0.0, 1.0, 0.099_999_99]);
}

#[test]
fn not_equal_is_true_for_nan() {
    #[allow(clippy::neg_cmp_op_on_partial_ord)]
    fn relation([a, b]: [f32; 2]) -> u32 {
        (a != b) as u32 + 2 * (!(a < b)) as u32 + 4 * (a >= b) as u32
    }
    kernel!(on_gpu, relation, [f32; 2] => u32);
    let Some(found) = map::<_, u32>(&on_gpu::ENTRY, &[[f32::NAN, 1.0], [2.0, 1.0]]) else { return };
    assert_eq!(found, [3, 7]);
    let Some(text) = disassemble(on_gpu::SPIRV) else { return };
    assert!(text.has("OpFUnordNotEqual"));
}

#[test]
fn a_literal_gets_its_type_from_a_later_use() {
    fn shares(n: u32) -> u32 {
        let ones = !0;
        let mut sum = 0;
        for k in 1..4 {
            sum += (ones >> 28) / k;
        }
        sum + n
    }
    kernel!(on_gpu, shares, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[1]) else { return };
    assert_eq!(found, [28]);
}

#[test]
fn lazy_operators_skip_their_right_side() {
    fn spend(fuel: &mut u32) -> bool {
        *fuel -= 1;
        *fuel > 5
    }
    fn gate(a: u32) -> u32 {
        let mut fuel = 10;
        let p = a == 0 || spend(&mut fuel);
        let q = a != 0 && spend(&mut fuel);
        fuel * 100 + p as u32 * 10 + q as u32
    }
    kernel!(on_gpu, gate, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[0, 1]) else { return };
    assert_eq!(found, [1010, 811]);
}

#[test]
fn a_mutable_parameter_is_a_copy() {
    fn halvings(mut value: u32) -> u32 {
        let mut count = 0;
        while value > 1 {
            value /= 2;
            count += 1;
        }
        count
    }
    fn keep(x: u32) -> u32 {
        let count = halvings(x);
        x * 10 + count
    }
    kernel!(on_gpu, keep, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[40]) else { return };
    assert_eq!(found, [405]);
}

#[test]
fn break_and_continue_in_a_match_belong_to_the_loop() {
    fn score(n: u32) -> u32 {
        let mut sum = 0;
        for i in 0..n {
            match i % 4 {
                1 => continue,
                2 => sum += 100,
                3 if i > 4 => break,
                _ => {}
            }
            sum += i;
        }
        sum
    }
    kernel!(on_gpu, score, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[20, 5]) else { return };
    assert_eq!(found, [215, 109]);
}
