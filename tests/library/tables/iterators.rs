//! Ranges and iterators.

use super::prelude::*;

compare! {
    ranges: Wide, Exact, for (T) in [(u32), (i32), (u8), (i64)]
    (a: T, b: T, c: T, n: usize) {
        digest((a..b).take(9).map(|x| x as u32)); digest((a..=b).take(9).map(|x| x as u32));
        digest((a..b).rev().take(9).map(|x| x as u32)); digest((a..=b).rev().take(9).map(|x| x as u32));
        digest((a..).take(9).map(|x| x as u32)); digest((a..b).step_by(n).take(9).map(|x| x as u32));
        digest((a..=b).step_by(n).take(9).map(|x| x as u32)); digest((a..b).skip(n).take(9).map(|x| x as u32));
        digest((a..b).step_by(n * 70).take(9).map(|x| x as u32));
        digest((a..=b).step_by(n * 70).take(9).map(|x| x as u32));
        (T::MAX - 3..=T::MAX).count(); (T::MIN..=T::MIN + 3).rev().count(); (T::MAX - 7..T::MAX).step_by(n).last();
        (T::MAX - 7..=T::MAX).step_by(n).last();
        digest((T::MAX / 2 - 2..T::MAX / 2 + n as T).step_by((1 << 31) + n).map(|x| x as u32));
        digest((0..T::MAX / 2 + n as T).step_by(T::MAX as u32 as usize / 2 + n).take(9).map(|x| x as u32));
        (a..b).nth(n); (a..b).nth_back(n); (a..=b).nth(n); (a..=b).nth_back(n); (a..).nth(n); (a..b).is_empty();
        (a..=b).is_empty();
        (a..b).contains(&c); (a..=b).contains(&c); (a..).contains(&c); (..b).contains(&c); (..=b).contains(&c);
        (*(a..=b).start(), *(a..=b).end()); core::ops::RangeInclusive::new(a, b).into_inner();
        after(a..=a, |range| { range.next(); }).next_back(); after(a..=a, |range| { range.next_back(); }).next();
        after(a..=a, |range| { range.next(); }).is_empty();
    }
}

compare! {
    adapters: Moderate, Exact,
    (a: [u32; 6], b: [u32; 4], x: u32, n: usize) {
        digest(a); digest(a.iter().copied()); digest(a.iter().cloned()); digest(a.into_iter().rev());
        digest(a.into_iter().map(|y| y + x)); digest(a.into_iter().filter(|y| *y > x));
        digest(a.into_iter().filter_map(|y| y.checked_sub(x)));
        digest(a.into_iter().enumerate().map(|(i, y)| i as u32 * y)); digest(a.into_iter().step_by(n));
        digest(a.into_iter().take(n)); digest(a.into_iter().skip(n)); digest(a.into_iter().take_while(|y| *y > x));
        digest(a.into_iter().skip_while(|y| *y > x)); digest(a.into_iter().map_while(|y| y.checked_sub(x)));
        digest(a.into_iter().zip(b).map(|(y, z)| y * z)); digest(a.into_iter().chain(b));
        digest(a.into_iter().flat_map(|y| x..y)); digest(a.into_iter().map(|y| y.checked_sub(x)).flatten());
        digest(a.into_iter().fuse()); digest(a.into_iter().peekable()); digest(a.into_iter().cycle().take(n * 2));
        digest(a.into_iter().scan(0, |total, y| { *total += y; (*total < 25).then_some(*total) }));
        digest(a.iter().step_by(n).copied()); digest(a.iter().skip(n).copied());
        digest(a.iter().enumerate().skip(n).map(|(i, y)| i as u32 + y)); digest(a.iter().chain(&b).copied());
        digest(a.iter().zip(b).skip(n).map(|(y, z)| y * z));
        digest(a.iter().map(|y| y + 1).zip(b).enumerate().skip(n).map(|(i, (y, z))| i as u32 + y * z));
        digest(a.iter().zip(&b).map(|(y, z)| y * z));
        changed(0, |seen| digest(a.into_iter().inspect(|y| *seen += y).take(n)));
        changed(0, |calls| digest(a.into_iter().map(|y| { *calls += 1; y }).step_by(2).take(n)));
        { let mut rest = a.into_iter(); (digest(rest.by_ref().take(n)), digest(rest)) };
        { let mut rest = (0..x).peekable(); (rest.peek().copied(), rest.next_if(|y| *y < 1), digest(rest)) };
        { let mut rest = a.into_iter().peekable(); (rest.peek_mut().map(|y| *y += 1).is_some(), rest.next_if_eq(&x)) };
    }
}

compare! {
    backwards: Moderate, Exact,
    (a: [u32; 6], b: [u32; 4], x: u32, n: usize) {
        digest(a.into_iter().map(|y| y + x).rev()); digest(a.into_iter().filter(|y| *y > x).rev());
        digest(a.into_iter().filter_map(|y| y.checked_sub(x)).rev());
        digest(a.into_iter().enumerate().map(|(i, y)| i as u32 * y).rev()); digest(a.into_iter().step_by(n).rev());
        digest(a.into_iter().take(n).rev()); digest(a.into_iter().skip(n).rev());
        digest(a.into_iter().zip(b).map(|(y, z)| y * z).rev()); digest(a.into_iter().chain(b).rev());
        digest(a.into_iter().rev().rev()); digest((1..x).step_by(n).rev()); digest((1..x).rev().step_by(n));
        digest(a.iter().copied().rev());
        a.into_iter().rfold(1, |total, y| total * 3 + y); a.into_iter().rfind(|y| *y > x);
        a.into_iter().rposition(|y| y > x); a.into_iter().next_back();
        a.iter().step_by(n).len(); a.iter().take(n).len(); a.iter().skip(n).len(); a.iter().zip(b).len();
        a.iter().enumerate().rev().len(); a.iter().map(|y| y + 1).len();
    }
}

compare! {
    consumers: Moderate, Exact,
    (a: [u32; 6], v: [f32; 4], x: u32, n: usize) {
        a.iter().sum::<u32>(); a.into_iter().product::<u32>(); a.iter().product::<u32>();
        v.iter().map(|y| y.round()).sum::<f32>();
        a.into_iter().skip(n).count(); a.into_iter().skip(n).last(); a.into_iter().skip(n).min();
        a.into_iter().skip(n).max(); a.into_iter().nth(n); a[..n].iter().max().copied();
        a.into_iter().all(|y| y > x); a.into_iter().any(|y| y > x); a.into_iter().position(|y| y > x);
        a.into_iter().find(|y| *y > x); a.iter().find(|y| **y > x).copied();
        a.into_iter().find_map(|y| y.checked_sub(x));
        a.into_iter().filter(|y| *y > x).map(|y| y * 2).fold(1, |total, y| total * 3 + y);
        a.into_iter().filter_map(|y| y.checked_sub(x)).sum::<u32>(); a.into_iter().flat_map(|y| x..y).sum::<u32>();
        a.iter().chain(&[x]).sum::<u32>(); a.into_iter().reduce(|y, z| y * 2 + z);
        a.into_iter().try_fold(30u32, |left, y| left.checked_sub(y));
        a.into_iter().try_for_each(|y| if y == x { Err(y) } else { Ok(()) }).err();
        after(0, |total| a.iter().for_each(|y| *total += y));
        a.into_iter().min_by_key(|y| y % 3); a.into_iter().max_by_key(|y| y % 3);
        v.into_iter().min_by(|y, z| y.total_cmp(z)); v.into_iter().max_by(|y, z| y.total_cmp(z));
        a.iter().enumerate().min_by_key(|(_, y)| **y).map(|(i, _)| i);
        a.into_iter().take(n).is_sorted(); a.into_iter().take(n).is_sorted_by(|y, z| y > z);
        a.into_iter().take(n).is_sorted_by_key(|y| y / 4); a.into_iter().take(n).eq([x]); a.into_iter().take(n).ne([x]);
    }
}

compare! {
    sources: Moderate, Exact,
    (x: u32, n: usize) {
        digest(iter::once(x)); digest(iter::empty()); digest(iter::once(x).chain(0..x));
        digest(iter::repeat(x).take(n)); digest(iter::repeat_n(x, n)); digest(iter::repeat_with(|| x).take(n));
        digest(iter::successors(Some(x), |y| y.checked_sub(2))); digest(iter::zip(0..x, 3..).map(|(y, z)| y * z));
        { let mut left = x; digest(iter::from_fn(|| { left = left.checked_sub(2)?; Some(left) })) };
    }
}
