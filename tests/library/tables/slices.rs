//! Arrays and slices.

use super::prelude::*;

// SAFETY: the remainder keeps each index in range.
compare! {
    reading: Moderate, Exact,
    (a: [u32; 7], i: usize, j: usize, x: u32) {
        a[..i].len(); a[..i].is_empty(); a.get(i).copied(); a[..i].first().copied(); a[..i].last().copied();
        unsafe { *a.get_unchecked(i % 7) };
        a.get(i..j).map(|part| digest(part.iter().copied())); a.get(i..=j).map(|part| digest(part.iter().copied()));
        a.get(i..).map(|part| digest(part.iter().copied())); a.get(..j).map(|part| digest(part.iter().copied()));
        a.get(..=j).map(|part| digest(part.iter().copied())); a.get(..).map(|part| digest(part.iter().copied()));
        a[..i].split_first().map(|(one, rest)| (*one, digest(rest.iter().copied())));
        a[..i].split_last().map(|(one, rest)| (*one, digest(rest.iter().copied())));
        digest(a.split_at(i).0.iter().copied()); a.split_at_checked(i).map(|(_, back)| digest(back.iter().copied()));
        unsafe { a.split_at_unchecked(i % 8).1.len() };
        a.contains(&x); a[i..].starts_with(&[x]); a[..i].ends_with(&[x]); a[..1] == a[i..i + 1]; a[..1] == [x];
        a.map(|element| element + x); array::from_fn::<u32, 5, _>(|index| a[index + 1]); a.as_slice().len();
        <[u32; 2]>::try_from(&a[i..j]).ok(); <[u32; 2]>::from((x, a[0])); <(u32, u32, u32)>::from([x, a[0], a[1]]);
    }
}

// SAFETY: the remainder keeps each index in range.
compare! {
    writing: Moderate, Exact,
    (a: [u32; 7], b: [u32; 7], i: usize, j: usize, x: u32) {
        after(a, |a| if let Some(element) = a.get_mut(i) { *element = x });
        after(a, |a| if let Some(element) = a[..i].first_mut() { *element = x });
        after(a, |a| if let Some(element) = a[..i].last_mut() { *element = x });
        after(a, |a| unsafe { *a.get_unchecked_mut(i % 7) = x });
        after(a, |a| if let Some((one, rest)) = a[..i].split_first_mut() { rest.fill(*one) });
        after(a, |a| if let Some((one, rest)) = a[..i].split_last_mut() { rest.fill(*one) });
        after(a, |a| { let (front, back) = a.split_at_mut(i); mem::swap(&mut front[0], &mut back[0]) });
        after(a, |a| if let Some((_, back)) = a.split_at_mut_checked(i) { back.fill(x) });
        after(a, |a| unsafe { a.split_at_mut_unchecked(i % 8).0.fill(x) });
        after(a, |a| if let Some(part) = a.get_mut(i..j) { part.fill(x) });
        after(a, |a| a.swap(i, j)); after(a, |a| a[..i].reverse()); after(a, |a| a.rotate_left(i));
        after(a, |a| a.rotate_right(i)); after(a, |a| a.as_mut_slice().fill(x)); after(a, |a| a[i..].fill_with(|| x));
        after(a, |a| a[i..j].copy_from_slice(&b[..j - i])); after(a, |a| a[..i].clone_from_slice(&b[..i]));
        after(a, |a| a.copy_within(i..i + 3, j / 2));
        after((a, b), |(a, b)| a[..i].swap_with_slice(&mut b[7 - i..]));
    }
}

compare! {
    ordering: Moderate, Exact,
    (a: [u32; 7], i: usize, x: u32) {
        after(a, |a| a.sort()); after(a, |a| a.sort_by(|a, b| b.cmp(a))); after(a, |a| a.sort_by_key(|a| a % 3));
        after(a, |a| a.sort_unstable()); after(a, |a| a.sort_unstable_by(|a, b| b.cmp(a)));
        after(a, |a| a.sort_unstable_by_key(|a| Reverse(*a)));
        a[..i].is_sorted(); a[..i].is_sorted_by(|a, b| a > b); a[..i].is_sorted_by_key(|a| a / 4);
        after(a, |a| a.sort()).partition_point(|a| *a < x);
        [1, 3, 4, 6, 8][..i].binary_search(&x); [8, 6, 4, 3, 1].binary_search_by(|a| x.cmp(a));
        [2, 6, 8, 12].binary_search_by_key(&x, |a| a / 2);
    }
}

compare! {
    pieces: Moderate, Exact,
    (a: [u32; 7], i: usize) {
        digest(a.windows(i).map(|part| digest(part.iter().copied())));
        digest(a.chunks(i).map(|part| digest(part.iter().copied())));
        digest(a.chunks(i).rev().map(|part| digest(part.iter().copied())));
        digest(a.chunks_exact(i).map(|part| digest(part.iter().copied())));
        digest(a.chunks_exact(i).skip(1).map(|part| digest(part.iter().copied())));
        digest(a.chunks_exact(i).remainder().iter().copied());
        digest(after(a.iter(), |rest| { rest.nth(i); }).as_slice().iter().copied()); a.windows(i).len();
        after(a, |a| a.chunks_mut(i).for_each(|part| part.reverse()));
        after(a, |a| for part in a.chunks_exact_mut(i) { part[0] = 0 });
        after(a, |a| a.chunks_exact_mut(i).into_remainder().fill(0));
        after(a, |a| for element in a { *element += 1 });
        after(a, |a| for (n, element) in a[i..].iter_mut().rev().enumerate() { *element += n as u32 });
    }
}
