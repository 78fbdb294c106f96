//! Closures, function items, and iterators.

use shader::prelude::*;

#[test]
fn closures_capture_by_reference_or_by_value() {
    fn twice(mut action: impl FnMut(u32)) {
        action(1);
        action(2);
    }
    fn run(n: u32) -> [u32; 4] {
        let (mut total, mut own) = (0, n);
        let mut counter = move || {
            own += 1;
            own
        };
        twice(|step| total += step * counter());
        own *= 2;
        let scale = |value: u32| {
            if value > 20 {
                return value;
            }
            let inner = |other| other * own + value;
            inner(3)
        };
        let mut copy = counter;
        [total, scale(n), counter() + copy(), own]
    }
    check!(run => [u32; 4]);
}

#[test]
fn a_moved_variable_belongs_to_the_closure() {
    struct Token(u32);
    fn spend(token: Token) -> u32 {
        token.0
    }
    fn once(action: impl FnOnce() -> u32) -> u32 {
        action()
    }
    fn run(n: u32) -> u32 {
        let mut token = Token(n);
        let action = || spend(token);
        token = Token(1000);
        let mut count = 5;
        let bump = move || {
            count += n;
            count
        };
        once(action) + token.0 + once(bump) * 10_000
    }
    check!(run);
}

#[test]
fn functions_return_closures_and_iterators() {
    fn adder(amount: u32) -> impl Fn(u32) -> u32 + Copy {
        move |value| value + amount
    }
    fn compose<A, B, C>(first: impl Fn(A) -> B, second: impl Fn(B) -> C) -> impl Fn(A) -> C {
        move |value| second(first(value))
    }
    fn neighbours(center: IVec2) -> impl Iterator<Item = IVec2> {
        (-1..=1)
            .flat_map(move |y| (-1..=1).map(move |x| center + ivec2(x, y)))
            .filter(move |cell| *cell != center)
    }
    fn run(n: u32) -> u32 {
        let both = compose(adder(n), compose(adder(2), u32::count_ones));
        both(9)
            + neighbours(ivec2(n as i32, 3))
                .map(|cell| (cell.x * cell.y).unsigned_abs())
                .sum::<u32>()
    }
    check!(run);
}

#[test]
fn function_items_and_constructors_are_callable() {
    struct Wrapped(u32);
    fn square(n: u32) -> u32 {
        n * n
    }
    fn apply<T>(function: &impl Fn(u32) -> T, n: u32) -> T {
        function(n)
    }
    fn run(n: u32) -> u32 {
        let alias = square;
        let wrapped = [n, 2].map(Wrapped);
        alias(wrapped[0].0)
            + apply(&Some, n).map(square).map_or_else(Default::default, Into::<u32>::into)
            + apply(&square, 3)
    }
    check!(run);
}

#[test]
fn a_users_iterator_has_every_adapter() {
    struct Collatz(u32);
    impl Iterator for Collatz {
        type Item = u32;

        fn next(&mut self) -> Option<Self::Item> {
            let current = self.0;
            self.0 = match current {
                0 | 1 => return None,
                even if even % 2 == 0 => even / 2,
                odd => odd * 3 + 1,
            };
            Some(current)
        }
    }
    struct Pair([u32; 2]);
    impl<'a> IntoIterator for &'a Pair {
        type Item = &'a u32;
        type IntoIter = core::slice::Iter<'a, u32>;

        fn into_iter(self) -> Self::IntoIter {
            self.0.iter()
        }
    }
    fn run(n: u32) -> [u32; 4] {
        let mut steps = Collatz(n);
        let mut weighted = 0;
        for (index, (value, weight)) in steps.by_ref().zip(&Pair([3, 4])).enumerate() {
            weighted += index as u32 + value * weight;
        }
        let position =
            Collatz(n).skip(1).chain(5..9).position(|value| value == 8).unwrap_or(99) as u32;
        [weighted, steps.count() as u32, Collatz(n).take(9).max().unwrap_or_default(), position]
    }
    check!(run => [u32; 4]);
}

/// Solving the bounds of a chain must not take time that is exponential in its length.
#[test]
fn a_long_chain_of_adapters_compiles() {
    macro_rules! lengthened {
        ($chain:expr) => {
            $chain
                .map(|value| value + 1)
                .filter(|value| value % 11 != 0)
                .zip(1..)
                .map(|(value, step)| value + step % 2)
        };
    }
    fn run(n: u32) -> u32 {
        lengthened!(lengthened!(lengthened!(lengthened!(0..n)))).sum()
    }
    check!(run);
}

#[test]
fn a_closure_keeps_what_a_reference_led_to_when_it_was_made() {
    fn run(n: u32) -> [u32; 4] {
        let (first, second) = ((n, 1), (n + 7, 2));
        let mut current = &first;
        let earlier = || current.0 + (*current).1;
        current = &second;
        let (old, new) = (earlier(), current.0);
        let mut rewind = || current = &first;
        rewind();
        let mut rest = &[n, 2, 3][..];
        let mut skip = || _ = core::mem::replace(&mut rest, &[9]);
        skip();
        [old, new, current.0, rest[0]]
    }
    check!(run => [u32; 4]);
}

#[test]
fn each_call_through_fn_once_gets_its_own_copy() {
    fn twice(action: impl FnOnce() -> u32 + Copy) -> [u32; 2] {
        [action(), action()]
    }
    fn run(n: u32) -> [u32; 2] {
        let mut counts = [n, 1];
        twice(move || {
            counts[n as usize % 2] += 1;
            counts[0] + counts[1]
        })
    }
    check!(run => [u32; 2]);
}

#[test]
fn a_closure_keeps_the_fields_that_it_took() {
    struct Token(u32);
    struct State<'a> {
        source: &'a u32,
        inner: (Token, u32),
    }
    fn spend(token: Token) -> u32 {
        token.0
    }
    fn run(n: u32) -> [u32; 4] {
        let other = 500;
        let mut state = State { source: &n, inner: (Token(n + 1), 0) };
        let read = || *state.source;
        state.source = &other;
        let finish = || {
            state.inner.1 += 3;
            spend(state.inner.0)
        };
        state.inner.0 = Token(900);
        [read(), finish(), state.inner.0.0 + state.inner.1, *state.source]
    }
    check!(run => [u32; 4]);
}

#[test]
fn step_by_skips_a_missing_first_item_as_core_does() {
    struct Stutter(u32);
    impl Iterator for Stutter {
        type Item = u32;
        fn next(&mut self) -> Option<u32> {
            self.0 += 1;
            (self.0 & 3 != 0).then_some(self.0)
        }
    }
    fn run(n: u32) -> u32 {
        Stutter(n).step_by(1 + n as usize / 32).nth(n as usize / 4 % 4).unwrap_or(0)
    }
    check!(run);
}
