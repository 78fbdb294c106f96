//! Indexing without a bounds check.

pub trait IndexUnchecked<T> {
    fn index_unchecked(&self, index: usize) -> &T {
        element_unchecked(self, index)
    }

    fn index_unchecked_mut(&mut self, index: usize) -> &mut T {
        element_unchecked_mut(self, index)
    }
}

impl<T> IndexUnchecked<T> for [T] {}
impl<T, const N: usize> IndexUnchecked<T> for [T; N] {}
