//! Ordinary Rust whose meaning hangs on a detail: when a value is read, moved or copied, and which name is meant.

use shader::prelude::*;

/// A value that is not `Copy`, so that using it moves it.
#[derive(Clone, PartialEq)]
struct Token(u32);

struct Pair {
    left: Token,
    right: Token,
}

fn next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter
}

#[test]
fn a_closure_owns_what_a_pattern_in_it_moves() {
    fn moved(n: u32) -> [u32; 6] {
        let (mut a, mut b, mut c) = (Token(n), Some(Token(n)), (Token(n), 1));
        let mut d = Pair { left: Token(n), right: Token(n) };
        let mut e = [Token(n)];
        let by_let = || {
            let own = a;
            own.0
        };
        let by_match = || match b {
            Some(own) => own.0,
            None => 0,
        };
        let by_part = || {
            let (own, _) = c;
            own.0
        };
        let by_rest = || Pair { left: Token(0), ..d }.right.0;
        let by_element = || {
            let [own] = e;
            own.0
        };
        (a, b, c.0, d.right, e) = (Token(100), None, Token(200), Token(300), [Token(400)]);
        let later = a.0 + u32::from(b.is_some()) + c.0.0 + d.right.0 + d.left.0 + e[0].0;
        [by_let(), by_match(), by_part(), by_rest(), by_element(), later]
    }
    check!(moved => [u32; 6]);
}

#[test]
fn a_closure_borrows_what_a_pattern_in_it_only_looks_at() {
    fn borrowed(n: u32) -> [u32; 3] {
        let (mut slot, mut both) = (Some(Token(n)), (Token(n), Token(1)));
        let mut bump = || {
            if let Some(ref mut token) = slot {
                token.0 += 1;
            }
        };
        bump();
        bump();
        let split = || {
            let (own, ref mut other) = both;
            other.0 += own.0;
        };
        both.0 = Token(70);
        split();
        [slot.map_or(0, |token| token.0), both.0.0, both.1.0]
    }
    check!(borrowed => [u32; 3]);
}

#[test]
fn a_closure_owns_a_closure_that_it_uses_up() {
    fn nested(n: u32) -> u32 {
        let make = |token: Token| move || token;
        let mut inner = make(Token(n));
        let outer = || inner().0;
        inner = make(Token(1000));
        outer() + inner().0
    }
    check!(nested);
}

#[test]
fn a_closure_keeps_what_it_moved_when_the_variable_ends() {
    fn make(n: u32) -> impl FnOnce() -> u32 {
        let table = (Token(n), [n, 1]);
        || {
            let (token, values) = { table };
            values[token.0 as usize % 2]
        }
    }
    fn keep(n: u32) -> [u32; 2] {
        let (mut whole, mut part) = (None, None);
        for round in n..n + 3 {
            let mut pair = Pair { left: Token(round), right: Token(1) };
            let of_part = || {
                pair.left.0 += 100;
                let own = pair.left;
                own.0
            };
            let of_whole = make(round);
            if round == n {
                (whole, part) = (Some(of_whole), Some(of_part));
            }
        }
        [whole.unwrap()(), part.unwrap()()]
    }
    check!(keep => [u32; 2]);
}

#[test]
fn the_size_of_a_slice_follows_its_length() {
    fn size(n: u32) -> u32 {
        let vectors = [Vec3::ZERO; 5];
        (size_of_val(&vectors[n as usize % 6..]) * 100 + size_of_val(&vectors)) as u32
    }
    check!(size);
}

#[test]
fn a_moved_closure_takes_fields_and_copies() {
    fn copies(n: u32) -> [u32; 4] {
        let (mut count, mut pair) = (n, (1, 2));
        let mut tick = move || next(&mut count);
        let mut twin = tick;
        let (view, total) = (&mut pair, tick() + tick() * 100);
        let mut through = move || view.0 += 5;
        through();
        count += 7;
        [total, twin(), count, pair.0 + pair.1]
    }
    check!(copies => [u32; 4]);
}

#[test]
fn places_and_values_are_read_in_order() {
    fn order(n: u32) -> [u32; 8] {
        let (mut counter, mut grid, mut lanes) = (0, [[n; 4]; 4], UVec2::splat(n));
        grid[next(&mut counter) as usize][next(&mut counter) as usize] = next(&mut counter);
        let copy = (grid, grid[2][3] = 50).0;
        let sum = lanes + {
            lanes.x = 9;
            lanes
        };
        let mut index = n as usize % 2;
        grid[3][index] = 1;
        (index, grid[0][index]) = (3, 77);
        let literal = Pair { right: Token(next(&mut counter)), left: Token(next(&mut counter)) };
        let mut total = 0;
        for value in grid[1] {
            grid[1][3] = 1000;
            total += value;
        }
        #[allow(clippy::zero_repeat_side_effects, reason = "that effect is what is tested")]
        let repeated = [next(&mut counter); 0].len() as u32 + [next(&mut counter); 2][1];
        let received = counter.wrapping_sub(next(&mut counter) * 3);
        [copy[2][3], sum.x, grid[0][3], grid[1][3], literal.left.0, total, repeated, received]
    }
    check!(order => [u32; 8]);
}

#[test]
#[expect(const_item_mutation)]
fn a_temporary_is_changed_and_not_its_source() {
    const START: [u32; 2] = [1, 2];
    fn temporaries(n: u32) -> [u32; 6] {
        let (mut value, mut vector, mut slot) = (n, UVec2::splat(n), Some(n));
        next(&mut { value });
        next(&mut (value as u32));
        next(&mut (value));
        next(&mut START[0]);
        next(&mut vector.yx().x);
        next(&mut vector.y);
        if let Some(mut copy) = slot {
            next(&mut copy);
        }
        if let Some(inner) = &mut slot {
            *inner += 10;
        }
        let (mut range, kept) = (0..n, &mut (n + 1));
        range.clone().next();
        range.by_ref().take(2).count();
        *kept += 1;
        [value, START[0], vector.x * 100 + vector.y, slot.unwrap_or(0), range.start, *kept]
    }
    check!(temporaries => [u32; 6]);
}

#[test]
fn a_binding_keeps_the_value_that_it_matched() {
    fn bindings(n: u32) -> [u32; 4] {
        let (mut state, mut words, mut tries) = (Some((n, 1)), [n, 2, 3], 0);
        let old = match state {
            Some(whole @ (first, _)) if next(&mut tries) > first => {
                state = None;
                whole.0 + first
            }
            Some((0..=9, _)) | Some((_, 1)) if next(&mut tries) > 2 => 500,
            _ => 600,
        };
        let [_, rest @ ..] = words;
        words[1] = 40;
        let &(mut lone) = &words[1];
        lone += 1;
        [old + tries, u32::from(state.is_some()), rest[0], lone + words[1]]
    }
    check!(bindings => [u32; 4]);
}

#[test]
fn a_clone_of_a_reference_is_not_a_clone_of_the_value() {
    struct Counted(u32);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            Self(self.0 + 1)
        }
    }
    #[expect(suspicious_double_ref_op)]
    fn clones(n: u32) -> [u32; 5] {
        let value = Counted(n);
        let repeated = core::iter::repeat(Counted(n)).take(2).map(|each| each.0).sum();
        let nested = (Some(Counted(n)), [Counted(n)]).clone();
        let captured = Counted(n);
        let closure = move || {
            let whole = &captured;
            whole.0
        };
        [
            (&&value).clone().0,
            (&value).clone().0,
            repeated,
            nested.0.map_or(0, |each| each.0) + nested.1[0].0,
            closure.clone()(),
        ]
    }
    check!(clones => [u32; 5]);
}

#[test]
fn written_comparisons_are_called_through_containers() {
    struct Loose(u32);
    impl PartialEq for Loose {
        fn eq(&self, other: &Self) -> bool {
            self.0 / 4 == other.0 / 4
        }
        fn ne(&self, other: &Self) -> bool {
            self.0 / 8 != other.0 / 8
        }
    }
    #[derive(PartialEq)]
    struct Holder(Loose);
    fn compare(n: u32) -> [u32; 5] {
        [
            Loose(n) != Loose(9),
            &Loose(n) != &Loose(9),
            Holder(Loose(n)) != Holder(Loose(9)),
            Some(Loose(n)) != Some(Loose(9)),
            (Loose(n), 1) == (Loose(9), 1),
        ]
        .map(u32::from)
    }
    check!(compare => [u32; 5]);
}

#[test]
fn a_literal_takes_its_type_from_afar() {
    fn widths(n: u32) -> [u32; 6] {
        let (shifted, small) = (1 << (n % 32), 200);
        let wrapped: u8 = u8::wrapping_add(small, n as u8);
        let halved = shifted >> 1;
        let mut signed = !0;
        signed >>= n % 32;
        let through_closure = |value| value / 2;
        [
            halved as u32,
            u32::from(wrapped) + (small << 1) as u32,
            signed as u32,
            through_closure(!n),
            (-1_i8 as u32) >> (n % 32),
            (1 << 31) as u32 >> (n % 32),
        ]
    }
    check!(widths => [u32; 6]);
}

#[test]
fn adapters_call_their_closures_as_often_as_in_rust() {
    fn calls(n: u32) -> [u32; 6] {
        let mut counts = [0; 6];
        let [a, b, c, d, e, f] = &mut counts;
        let n = n % 8;
        (0..n).map(|_| next(c)).step_by(3).for_each(drop);
        let _ = (0..n).map(|_| next(d)).nth(4);
        let _ = (0..n).map(|_| next(e)).last();
        let _ = (0..n).max_by_key(|_| next(f));
        let _ = (0..n).inspect(|_| _ = next(a)).take_while(|each| *each < 3).count();
        let _ = (0..n).map(|_| next(b)).peekable().peek();
        counts
    }
    check!(calls => [u32; 6]);
}
