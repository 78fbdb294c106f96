//! Iterators made from values and closures.

pub fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
    IntoIterator::into_iter(a).zip(b)
}

pub fn once<T>(item: T) -> Once<T> {
    Once { item: Some(item) }
}

/// At most one item. It also serves `empty`, `Option` and `Result`.
#[derive(Clone)]
pub struct Once<T> {
    item: Option<T>,
}

impl<T> Iterator for Once<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.item.take()
    }
}

impl<T> DoubleEndedIterator for Once<T> {
    fn next_back(&mut self) -> Option<T> {
        self.item.take()
    }
}

impl<T> ExactSizeIterator for Once<T> {
    fn len(&self) -> usize {
        self.item.is_some() as usize
    }
}

pub fn empty<T>() -> Empty<T> {
    Once { item: None }
}

pub type Empty<T> = Once<T>;

pub fn repeat<T>(item: T) -> Repeat<T> {
    Repeat { item }
}

pub fn repeat_n<T>(item: T, count: usize) -> Take<Repeat<T>> {
    repeat(item).take(count)
}

#[derive(Clone)]
pub struct Repeat<T> {
    item: T,
}

impl<T> Iterator for Repeat<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        Some(Clone::clone(&self.item))
    }
}

pub fn repeat_with<T, F: FnMut() -> T>(f: F) -> RepeatWith<F> {
    RepeatWith { f }
}

#[derive(Clone)]
pub struct RepeatWith<F> {
    f: F,
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        Some((self.f)())
    }
}

pub fn from_fn<T, F: FnMut() -> Option<T>>(f: F) -> FromFn<F> {
    FromFn { f }
}

#[derive(Clone)]
pub struct FromFn<F> {
    f: F,
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        (self.f)()
    }
}

pub fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, f: F) -> Successors<T, F> {
    Successors { item: first, f }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    item: Option<T>,
    f: F,
}

impl<T, F> Iterator for Successors<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let item = self.item.take()?;
        self.item = (self.f)(&item);
        Some(item)
    }
}
