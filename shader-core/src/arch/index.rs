//! Indexing without a bounds check.

/// `get_unchecked` under the name that rust-gpu shaders use.
pub trait IndexUnchecked<T> {
    /// The element at `index`.
    ///
    /// # Safety
    /// `index` must be less than the length.
    unsafe fn index_unchecked(&self, index: usize) -> &T;

    /// The element at `index`.
    ///
    /// # Safety
    /// `index` must be less than the length.
    unsafe fn index_unchecked_mut(&mut self, index: usize) -> &mut T;
}

// The CPU checks anyway, so that a test finds the bad index before a GPU does.
impl<T> IndexUnchecked<T> for [T] {
    unsafe fn index_unchecked(&self, index: usize) -> &T {
        &self[index]
    }

    unsafe fn index_unchecked_mut(&mut self, index: usize) -> &mut T {
        &mut self[index]
    }
}

impl<T, const N: usize> IndexUnchecked<T> for [T; N] {
    unsafe fn index_unchecked(&self, index: usize) -> &T {
        &self[index]
    }

    unsafe fn index_unchecked_mut(&mut self, index: usize) -> &mut T {
        &mut self[index]
    }
}
