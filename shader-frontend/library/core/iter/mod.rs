//! The iterator traits. Consumers go through `fold` where they can, which adapters turn into one flat loop.

mod filters;
mod maps;
mod sequences;
mod sources;

pub use self::filters::{Filter, FilterMap, MapWhile, Skip, SkipWhile, StepBy, Take, TakeWhile};
pub use self::maps::{Cloned, Copied, Enumerate, Inspect, Map, Rev, Scan};
pub use self::sequences::{Chain, Cycle, FlatMap, Flatten, Fuse, Peekable, Zip};
pub use self::sources::{Empty, FromFn, Once, Repeat, RepeatWith, Successors};
pub use self::sources::{empty, from_fn, once, repeat, repeat_n, repeat_with, successors, zip};

#[unsupported_members(partition, unzip, cmp, partial_cmp, lt, le, gt, ge)]
pub trait Iterator {
    type Item;

    fn next(&mut self) -> Option<Self::Item>;
    fn size_hint(&self) -> (usize, Option<usize>) {
        refuse("`size_hint` is known only for an iterator that defines it; use `len` or `count`")
    }
    #[unsupported = "a shader has no heap to collect into; fill an array with `core::array::from_fn` or a loop"]
    fn collect<B>(self) -> B;

    /// Whether items can be skipped at once, with no effect that a caller could see.
    const SKIPS_EAGERLY: bool = false;
    /// Skips `n` items, if `SKIPS_EAGERLY`.
    fn skip_eagerly(&mut self, _n: usize) {}
    /// The next item of `step_by`. An override that skips after its item, not before, leaves `started` false.
    fn next_by_step(&mut self, step: usize, started: &mut bool) -> Option<Self::Item> {
        let skipped = op_select(*started, step - 1, 0);
        *started = true;
        Iterator::nth(self, skipped)
    }

    fn by_ref(&mut self) -> &mut Self {
        self
    }
    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F> {
        Map { iter: self, f }
    }
    fn filter<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> Filter<Self, P> {
        Filter { iter: self, predicate }
    }
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F> {
        FilterMap { iter: self, f }
    }
    fn enumerate(self) -> Enumerate<Self> {
        Enumerate { iter: self, count: 0 }
    }
    fn rev(self) -> Rev<Self> {
        Rev { iter: self }
    }
    fn copied(self) -> Copied<Self> {
        Copied { iter: self }
    }
    fn cloned(self) -> Cloned<Self> {
        Cloned { iter: self }
    }
    fn inspect<F: FnMut(&Self::Item)>(self, f: F) -> Inspect<Self, F> {
        Inspect { iter: self, f }
    }
    fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(
        self,
        state: S,
        f: F,
    ) -> Scan<Self, S, F> {
        Scan { iter: self, state, f }
    }
    #[precondition(check_step)]
    fn step_by(self, step: usize) -> StepBy<Self> {
        StepBy { iter: self, step: op_max(step, 1), started: false }
    }
    fn take(self, count: usize) -> Take<Self> {
        Take { iter: self, count }
    }
    fn skip(mut self, count: usize) -> Skip<Self> {
        if Self::SKIPS_EAGERLY {
            Iterator::skip_eagerly(&mut self, count);
        }
        Skip { iter: self, count: if Self::SKIPS_EAGERLY { 0 } else { count } }
    }
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> TakeWhile<Self, P> {
        TakeWhile { iter: self, predicate, done: false }
    }
    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> SkipWhile<Self, P> {
        SkipWhile { iter: self, predicate, done: false }
    }
    fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> MapWhile<Self, F> {
        MapWhile { iter: self, f }
    }
    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> {
        Zip { a: self, b: IntoIterator::into_iter(other) }
    }
    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter> {
        Chain { a: self.fuse(), b: IntoIterator::into_iter(other) }
    }
    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, f: F) -> FlatMap<Self, U, F> {
        FlatMap { outer: self.fuse(), inner: None, f }
    }
    fn flatten(self) -> Flatten<Self> {
        Flatten { outer: self.fuse(), inner: None }
    }
    fn fuse(self) -> Fuse<Self> {
        Fuse { iter: self, done: false }
    }
    fn peekable(self) -> Peekable<Self> {
        Peekable { iter: self, peeked: None, has_peeked: false }
    }
    fn cycle(self) -> Cycle<Self> {
        Cycle { first: Clone::clone(&self), iter: self }
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, initial: B, mut f: F) -> B {
        let mut total = initial;
        while let Some(item) = self.next() {
            total = f(total, item);
        }
        total
    }
    fn try_fold<B, F: FnMut(B, Self::Item) -> R, R: Fallible<Success = B>>(
        &mut self,
        initial: B,
        mut f: F,
    ) -> R {
        let mut total = initial;
        while let Some(item) = self.next() {
            let outcome = f(total, item);
            let Some(next) = read(&outcome).success() else { return outcome };
            total = next;
        }
        R::succeed(total)
    }
    fn try_for_each<F: FnMut(Self::Item) -> R, R: Fallible<Success = ()>>(
        &mut self,
        mut f: F,
    ) -> R {
        self.try_fold((), |_, item| f(item))
    }
    fn for_each<F: FnMut(Self::Item)>(self, mut f: F) {
        self.fold((), |_, item| f(item))
    }
    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(
        mut self,
        f: F,
    ) -> Option<Self::Item> {
        let first = self.next()?;
        Some(self.fold(first, f))
    }
    fn count(self) -> usize {
        self.fold(0usize, |count, _| count + 1)
    }
    fn last(self) -> Option<Self::Item> {
        self.reduce(|_, item| item)
    }
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }
    #[checked]
    fn sum<S: Sum<Self::Item>>(self) -> S {
        <S as Sum<Self::Item>>::sum(self)
    }
    #[checked]
    fn product<P: Product<Self::Item>>(self) -> P {
        <P as Product<Self::Item>>::product(self)
    }
    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut f: F) -> bool {
        while let Some(item) = self.next() {
            if !f(item) {
                return false;
            }
        }
        true
    }
    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut f: F) -> bool {
        while let Some(item) = self.next() {
            if f(item) {
                return true;
            }
        }
        false
    }
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<Self::Item> {
        loop {
            let item = self.next()?;
            if predicate(&item) {
                return Some(item);
            }
        }
    }
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut f: F) -> Option<B> {
        loop {
            if let Some(found) = f(self.next()?) {
                return Some(found);
            }
        }
    }
    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<usize> {
        let mut index = 0;
        while !predicate(self.next()?) {
            index += 1;
        }
        Some(index)
    }
    fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<usize> {
        while !predicate(self.next_back()?) {}
        Some(self.len())
    }
    fn max(self) -> Option<Self::Item> {
        self.reduce(|a, b| Ord::max(a, b))
    }
    fn min(self) -> Option<Self::Item> {
        self.reduce(|a, b| Ord::min(a, b))
    }
    fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        mut compare: F,
    ) -> Option<Self::Item> {
        self.reduce(|a, b| if compare(&a, &b).is_gt() { a } else { b })
    }
    fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        mut compare: F,
    ) -> Option<Self::Item> {
        self.reduce(|a, b| if compare(&a, &b).is_le() { a } else { b })
    }
    fn max_by_key<B, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> {
        Some(self.map(|item| (key(&item), item)).max_by(|a, b| Ord::cmp(&a.0, &b.0))?.1)
    }
    fn min_by_key<B, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> {
        Some(self.map(|item| (key(&item), item)).min_by(|a, b| Ord::cmp(&a.0, &b.0))?.1)
    }
    fn eq<U: IntoIterator>(mut self, other: U) -> bool {
        let mut other = IntoIterator::into_iter(other);
        self.all(|a| other.next().is_some_and(|b| a == b)) && other.next().is_none()
    }
    fn ne<U: IntoIterator>(self, other: U) -> bool {
        !Iterator::eq(self, other)
    }
    fn is_sorted(self) -> bool {
        self.is_sorted_by(|a, b| *a <= *b)
    }
    fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(mut self, mut in_order: F) -> bool {
        let Some(mut previous) = self.next() else { return true };
        for item in self {
            if !in_order(&previous, &item) {
                return false;
            }
            previous = item;
        }
        true
    }
    fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K>(self, key: F) -> bool {
        self.map(key).is_sorted()
    }
}

#[unsupported_members(try_rfold)]
pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;
    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next_back()?;
        }
        self.next_back()
    }
    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, initial: B, f: F) -> B {
        self.rev().fold(initial, f)
    }
    fn rfind<P: FnMut(&Self::Item) -> bool>(&mut self, predicate: P) -> Option<Self::Item> {
        Rev { iter: self }.find(predicate)
    }
}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        self.size_hint().0
    }
}

pub trait FusedIterator: Iterator {}

pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = <I as Iterator>::Item;
    type IntoIter = I;
    fn into_iter(self) -> I {
        self
    }
}

impl<I: Iterator> Iterator for &mut I {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        <I as Iterator>::next(*self)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        <I as DoubleEndedIterator>::next_back(*self)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for &mut I {
    fn len(&self) -> usize {
        <I as ExactSizeIterator>::len(*self)
    }
}

pub trait Sum<A = Self> {
    fn sum<I: Iterator<Item = A>>(iter: I) -> Self;
}

pub trait Product<A = Self> {
    fn product<I: Iterator<Item = A>>(iter: I) -> Self;
}

impl<T: Number> Sum for T {
    #[checked]
    fn sum<I: Iterator<Item = T>>(iter: I) -> T {
        iter.fold(0 as T, |total, item| total + item)
    }
}

impl<T: Number> Sum<&T> for T {
    #[checked]
    fn sum<I: Iterator<Item = &T>>(iter: I) -> T {
        iter.fold(0 as T, |total, item| total + *item)
    }
}

impl<T: Number> Product for T {
    #[checked]
    fn product<I: Iterator<Item = T>>(iter: I) -> T {
        iter.fold(1 as T, |total, item| total * item)
    }
}

impl<T: Number> Product<&T> for T {
    #[checked]
    fn product<I: Iterator<Item = &T>>(iter: I) -> T {
        iter.fold(1 as T, |total, item| total * *item)
    }
}
