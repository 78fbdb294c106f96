//! Adapters that leave items out.

#[derive(Clone)]
pub struct Filter<I, P> {
    iter: I,
    predicate: P,
}

impl<I: Iterator, P> Iterator for Filter<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.iter.next()?;
            if (self.predicate)(&item) {
                return Some(item);
            }
        }
    }
    fn fold<A, G: FnMut(A, I::Item) -> A>(self, initial: A, mut g: G) -> A {
        let mut predicate = self.predicate;
        self.iter.fold(initial, |total, item| if predicate(&item) { g(total, item) } else { total })
    }
}

impl<I, P> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.iter.rfind(|item| (self.predicate)(item))
    }
}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    iter: I,
    f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        loop {
            if let Some(item) = (self.f)(self.iter.next()?) {
                return Some(item);
            }
        }
    }
    fn fold<A, G: FnMut(A, B) -> A>(self, initial: A, mut g: G) -> A {
        let mut f = self.f;
        self.iter.fold(
            initial,
            |total, item| if let Some(item) = f(item) { g(total, item) } else { total },
        )
    }
}

impl<I, F> DoubleEndedIterator for FilterMap<I, F> {
    fn next_back(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = (self.f)(self.iter.next_back()?) {
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
pub struct StepBy<I> {
    iter: I,
    step: usize,
    started: bool,
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.iter.next_by_step(self.step, &mut self.started)
    }
    /// `core` goes on if the very first item is missing, which shows with an iterator that is not fused.
    fn nth(&mut self, mut n: usize) -> Option<I::Item> {
        if !self.started && n > 0 {
            self.next();
            n -= 1;
        }
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }
}

impl<I> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let after_last = (self.iter.len() - (!self.started) as usize) % self.step;
        self.iter.nth_back(after_last)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {
    fn len(&self) -> usize {
        if self.started { self.iter.len() / self.step } else { self.iter.len().div_ceil(self.step) }
    }
}

#[derive(Clone)]
pub struct Take<I> {
    iter: I,
    count: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        self.iter.next()
    }
}

impl<I> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.count == 0 {
            return None;
        }
        let surplus = self.iter.len().saturating_sub(self.count);
        self.count -= 1;
        self.iter.nth_back(surplus)
    }
}

impl<I> ExactSizeIterator for Take<I> {
    fn len(&self) -> usize {
        op_min(self.iter.len(), self.count)
    }
}

#[derive(Clone)]
pub struct Skip<I> {
    iter: I,
    count: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.count != 0 {
            self.iter.nth(replace(&mut self.count, 0) - 1)?;
        }
        self.iter.next()
    }
}

impl<I> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.iter.len() > self.count { self.iter.next_back() } else { None }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {
    fn len(&self) -> usize {
        self.iter.len().saturating_sub(self.count)
    }
}

#[derive(Clone)]
pub struct TakeWhile<I, P> {
    iter: I,
    predicate: P,
    done: bool,
}

impl<I: Iterator, P> Iterator for TakeWhile<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.done {
            return None;
        }
        let item = self.iter.next()?;
        if (self.predicate)(&item) {
            Some(item)
        } else {
            self.done = true;
            None
        }
    }
}

#[derive(Clone)]
pub struct SkipWhile<I, P> {
    iter: I,
    predicate: P,
    done: bool,
}

impl<I: Iterator, P> Iterator for SkipWhile<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.iter.next()?;
            if self.done || !(self.predicate)(&item) {
                self.done = true;
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
pub struct MapWhile<I, F> {
    iter: I,
    f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        (self.f)(self.iter.next()?)
    }
}
