//! Adapters that join iterators, or remember where one is.

#[derive(Clone)]
pub struct Zip<A, B> {
    a: A,
    b: B,
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        Some((self.a.next()?, self.b.next()?))
    }
    const SKIPS_EAGERLY: bool = A::SKIPS_EAGERLY & B::SKIPS_EAGERLY;
    fn skip_eagerly(&mut self, n: usize) {
        self.a.skip_eagerly(n);
        self.b.skip_eagerly(n);
    }
}

impl<A, B> DoubleEndedIterator for Zip<A, B> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (a, b) = (self.a.len(), self.b.len());
        Some((self.a.nth_back(a.saturating_sub(b))?, self.b.nth_back(b.saturating_sub(a))?))
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {
    fn len(&self) -> usize {
        op_min(self.a.len(), self.b.len())
    }
}

#[derive(Clone)]
pub struct Chain<A, B> {
    a: Fuse<A>,
    b: B,
}

impl<A: Iterator, B> Iterator for Chain<A, B> {
    type Item = A::Item;
    fn next(&mut self) -> Option<A::Item> {
        if let Some(item) = self.a.next() { Some(item) } else { self.b.next() }
    }
    fn fold<T, G: FnMut(T, A::Item) -> T>(self, initial: T, mut g: G) -> T {
        let total = self.a.fold(initial, |total, item| g(total, item));
        self.b.fold(total, g)
    }
}

impl<A, B> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if let Some(item) = self.b.next_back() { Some(item) } else { self.a.next_back() }
    }
}

#[derive(Clone)]
pub struct Fuse<I> {
    iter: I,
    done: bool,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.done {
            return None;
        }
        if let Some(item) = self.iter.next() {
            Some(item)
        } else {
            self.done = true;
            None
        }
    }
    fn fold<A, G: FnMut(A, I::Item) -> A>(self, initial: A, g: G) -> A {
        if self.done { initial } else { self.iter.fold(initial, g) }
    }
}

impl<I> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        if let Some(item) = self.iter.next_back() {
            Some(item)
        } else {
            self.done = true;
            None
        }
    }
}

#[derive(Clone)]
pub struct FlatMap<I, U: IntoIterator, F> {
    outer: Fuse<I>,
    inner: Option<U::IntoIter>,
    f: F,
}

impl<I, U: IntoIterator, F> Iterator for FlatMap<I, U, F> {
    type Item = U::Item;
    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(inner) = &mut self.inner {
                if let Some(item) = inner.next() {
                    return Some(item);
                }
            }
            self.inner = Some(IntoIterator::into_iter((self.f)(self.outer.next()?)));
        }
    }
    fn fold<A, G: FnMut(A, U::Item) -> A>(self, initial: A, mut g: G) -> A {
        let mut f = self.f;
        let total = if let Some(inner) = self.inner {
            inner.fold(initial, |total, item| g(total, item))
        } else {
            initial
        };
        self.outer.fold(total, |total, items| {
            IntoIterator::into_iter(f(items)).fold(total, |total, item| g(total, item))
        })
    }
}

#[derive(Clone)]
pub struct Flatten<I: Iterator> {
    outer: Fuse<I>,
    inner: Option<<I::Item as IntoIterator>::IntoIter>,
}

impl<I: Iterator> Iterator for Flatten<I> {
    type Item = <I::Item as IntoIterator>::Item;
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(inner) = &mut self.inner {
                if let Some(item) = inner.next() {
                    return Some(item);
                }
            }
            self.inner = Some(IntoIterator::into_iter(self.outer.next()?));
        }
    }
}

#[derive(Clone)]
pub struct Peekable<I: Iterator> {
    iter: I,
    peeked: Option<I::Item>,
    has_peeked: bool,
}

impl<I: Iterator> Peekable<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        Some(&*self.peek_mut()?)
    }
    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        if !replace(&mut self.has_peeked, true) {
            self.peeked = self.iter.next();
        }
        self.peeked.as_mut()
    }
    pub fn next_if(&mut self, f: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if f(self.peek()?) { self.next() } else { None }
    }
    pub fn next_if_eq<T>(&mut self, expected: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| *item == *expected)
    }
}

impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if replace(&mut self.has_peeked, false) { self.peeked.take() } else { self.iter.next() }
    }
}

#[derive(Clone)]
pub struct Cycle<I> {
    first: I,
    iter: I,
}

impl<I: Iterator> Iterator for Cycle<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.iter.next() {
            return Some(item);
        }
        self.iter = Clone::clone(&self.first);
        self.iter.next()
    }
}
