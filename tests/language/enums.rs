//! Enums, `Option`, `Result`, and the patterns that take them apart.

use shader::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Shape {
    Circle(u32),
    Rectangle {
        width: u32,
        height: u32,
    },
    #[default]
    Empty,
    Grid([u32; 3], Option<bool>),
}

impl Shape {
    fn new(n: u32) -> Self {
        match n % 5 {
            0 => Self::Circle(n),
            1 => Shape::Rectangle { width: n % 4, height: 3 },
            2 => Self::default(),
            _ => Self::Grid([n, 1, 2], (n % 3 > 0).then_some(n % 2 == 0)),
        }
    }
}

#[test]
fn variants_carry_data() {
    fn area(n: u32) -> u32 {
        use Shape::*;
        let mut shapes = [Shape::new(n), Shape::new(n + 1)];
        if let Circle(radius) | Rectangle { width: radius, .. } = &mut shapes[n as usize / 5 % 2] {
            *radius += 1;
        }
        match &shapes[0] {
            Circle(0..=10) => 1,
            Circle(radius) => radius * 3,
            Rectangle { width, height } if width == height => 2,
            Rectangle { width, height } => width * height,
            Grid([first, ..], Some(true)) => *first,
            Grid(cells, None | Some(false)) => cells[1] + 500,
            Empty => matches!(shapes[1], Grid(_, Some(flag)) if flag) as u32 + 70,
        }
    }
    check!(area);
}

#[test]
fn enums_compare_by_variant_and_then_by_data() {
    fn compare([a, b]: [u32; 2]) -> u32 {
        let (a, b) = (Shape::new(a), Shape::new(b));
        (a == b) as u32 + 2 * (a < b) as u32 + 4 * (Some(a) >= Some(b)) as u32
    }
    assert_same!(compare, [u32; 2] => u32, (0..400).map(|n| [n % 20, n / 20]).collect::<Vec<_>>());
}

#[test]
fn discriminants_survive_casts_and_buffers() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    #[repr(u32)]
    enum Mode {
        Low = 3,
        Next,
        High = 1 << 31,
    }
    #[derive(Clone, Copy)]
    enum Sign {
        Minus = -1,
        Plus = 1,
    }
    fn cast(mode: Mode) -> [u32; 3] {
        let sign = if mode < Mode::High { Sign::Minus } else { Sign::Plus };
        [mode as u32, (sign as i32 * 5) as u32, (mode as u64 >> 31) as u32]
    }
    assert_same!(cast, Mode => [u32; 3], [Mode::Low, Mode::Next, Mode::High]);
}

#[test]
fn the_question_mark_leaves_early() {
    struct Small(u32);
    struct Failure(u32);
    impl From<Small> for Failure {
        fn from(small: Small) -> Self {
            Self(small.0 + 1000)
        }
    }
    fn halve(n: u32) -> Option<u32> {
        if n % 2 == 0 { Some(n / 2) } else { None }
    }
    fn quarter(n: u32) -> Option<u32> {
        let limit = [20, 40].get(n as usize % 3)?;
        Some(halve(halve(n)?)?.min(*limit))
    }
    fn checked(n: u32) -> Result<u32, Failure> {
        let large = if n > 4 { Ok(n) } else { Err(Small(n)) }?;
        quarter(large).ok_or(Failure(7))
    }
    fn outcome(n: u32) -> u32 {
        checked(n).unwrap_or_else(|Failure(code)| code)
    }
    check!(outcome);
}

#[test]
fn let_chains_and_while_let_bind_in_order() {
    fn pop(stack: &mut (usize, [u32; 4])) -> Option<u32> {
        stack.0 = stack.0.checked_sub(1)?;
        Some(stack.1[stack.0])
    }
    fn drain(n: u32) -> u32 {
        let (mut stack, mut total) = ((4, [n, 3, n / 2, 9]), 0);
        while let Some(top) = pop(&mut stack)
            && top != 3 + n % 2
        {
            total = total * 10 + top;
        }
        if let Shape::Grid(cells, flag) = Shape::new(n)
            && cells[0] > 10
            && let Some(flag) = flag
        {
            total += 5 + flag as u32;
        } else if let Some(2..) = pop(&mut stack) {
            total += 1000;
        }
        total
    }
    check!(drain);
}

#[test]
fn a_guard_runs_for_each_alternative() {
    fn positive(n: u32) -> u32 {
        match uvec2(n % 4, n / 4 % 4).into() {
            (x, _) | (_, x) if x > 1 => x,
            _ => 100,
        }
    }
    check!(positive);
}

#[test]
fn the_rest_of_an_array_that_is_chosen_at_run_time_is_an_array() {
    fn run(n: u32) -> u32 {
        let (rows, other) = ([[n, 2, 3], [4, n, 6]], [7, 8, n]);
        let [first, rest @ ..] = *if n & 1 == 0 { &rows[0] } else { &other };
        let chosen = if n & 2 == 0 { &rows[..] } else { &rows[n as usize % 2..] };
        match chosen {
            &[.., [start @ .., _], _] => first + rest[1] * 10 + start[0] * 100,
            _ => rest[0],
        }
    }
    check!(run);
}

#[test]
fn slice_patterns_test_the_length() {
    fn describe(values: &[u32]) -> u32 {
        match values {
            [] => 0,
            [only] => *only,
            [0, .., last] => 100 + last,
            [first, middle @ .., _] => first * 1000 + describe_middle(middle),
        }
    }
    fn describe_middle(values: &[u32]) -> u32 {
        if let &[a, b] = values { a + b } else { values.len() as u32 }
    }
    fn run(n: u32) -> u32 {
        let values = [n % 2, 5, 6, 7, 8];
        let [_, rest @ ..] = values;
        describe(&values[..n as usize % 6]) + rest[n as usize % 4]
    }
    check!(run);
}

#[test]
fn a_discriminant_may_be_defined_by_another() {
    #[derive(Clone, Copy)]
    #[repr(u32)]
    enum Mask {
        Both = Mask::Low as u32 | Mask::High as u32,
        Low = 1,
        High = (Mask::Low as u32) << 4,
        Next = Mask::Both as u32 + 1,
        Last,
    }
    fn run(n: u32) -> u32 {
        [Mask::Both, Mask::Low, Mask::High, Mask::Next, Mask::Last][n as usize % 5] as u32
    }
    check!(run);
}

#[test]
fn a_result_may_be_infallible() {
    fn run(n: u32) -> u32 {
        let result: Result<u32, core::convert::Infallible> = Ok(n);
        result.unwrap_or_else(|never| match never {})
    }
    check!(run);
}
