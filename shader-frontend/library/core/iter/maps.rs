//! Adapters that give one item for each item.

#[derive(Clone)]
pub struct Map<I, F> {
    iter: I,
    f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        Some((self.f)(self.iter.next()?))
    }
    fn fold<A, G: FnMut(A, B) -> A>(self, initial: A, mut g: G) -> A {
        let mut f = self.f;
        self.iter.fold(initial, |total, item| g(total, f(item)))
    }
}

impl<I, F> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<Self::Item> {
        Some((self.f)(self.iter.next_back()?))
    }
}

impl<I: ExactSizeIterator, F> ExactSizeIterator for Map<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Enumerate<I> {
    iter: I,
    count: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);
    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next()?;
        let index = self.count;
        self.count = index + 1;
        Some((index, item))
    }
    const SKIPS_EAGERLY: bool = I::SKIPS_EAGERLY;
    fn skip_eagerly(&mut self, n: usize) {
        self.iter.skip_eagerly(n);
        self.count += n;
    }
}

impl<I> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let item = self.iter.next_back()?;
        Some((self.count + self.iter.len(), item))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Rev<I> {
    iter: I,
}

impl<I: Iterator> Iterator for Rev<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.iter.next_back()
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth_back(n)
    }
}

impl<I> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.iter.next()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Rev<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Copied<I> {
    iter: I,
}

impl<T, I: Iterator<Item = &T>> Iterator for Copied<I> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        Some(*self.iter.next()?)
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        Some(*self.iter.nth(n)?)
    }
    const SKIPS_EAGERLY: bool = I::SKIPS_EAGERLY;
    fn skip_eagerly(&mut self, n: usize) {
        self.iter.skip_eagerly(n);
    }
    fn fold<A, G: FnMut(A, T) -> A>(self, initial: A, mut g: G) -> A {
        self.iter.fold(initial, |total, item| g(total, *item))
    }
}

impl<I> DoubleEndedIterator for Copied<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(*self.iter.next_back()?)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Copied<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Cloned<I> {
    iter: I,
}

impl<T, I: Iterator<Item = &T>> Iterator for Cloned<I> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.iter.next().cloned()
    }
}

impl<I> DoubleEndedIterator for Cloned<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.iter.next_back().cloned()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Cloned<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Inspect<I, F> {
    iter: I,
    f: F,
}

impl<I: Iterator, F> Iterator for Inspect<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let item = self.iter.next()?;
        (self.f)(&item);
        Some(item)
    }
}

impl<I, F> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let item = self.iter.next_back()?;
        (self.f)(&item);
        Some(item)
    }
}

impl<I: ExactSizeIterator, F> ExactSizeIterator for Inspect<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Scan<I, S, F> {
    iter: I,
    state: S,
    f: F,
}

impl<B, I: Iterator, S, F: FnMut(&mut S, I::Item) -> Option<B>> Iterator for Scan<I, S, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        let item = self.iter.next()?;
        (self.f)(&mut self.state, item)
    }
}
