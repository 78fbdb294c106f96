//! An array of descriptors whose length the host chooses.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// An array of buffers, images or samplers whose length the host chooses.
///
/// A GPU cannot ask for that length, so there is no `len`, and an index is checked there only if the host tells the
/// pipeline the length, as the runtime's `Device` does. On the CPU the array owns its elements, and a bad index panics:
///
/// ```
/// use shader_core::{RuntimeArray, TypedBuffer};
///
/// let rows: RuntimeArray<TypedBuffer<[u32]>> = [vec![1].into(), vec![2, 3].into()].into();
/// assert_eq!(rows[1].len(), 2);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct RuntimeArray<T> {
    pub(crate) elements: Vec<T>,
}

#[expect(
    clippy::should_implement_trait,
    reason = "it does; these can be called without importing the traits"
)]
impl<T> RuntimeArray<T> {
    /// The same as `&self[index]`.
    #[track_caller]
    pub fn index(&self, index: usize) -> &T {
        &self.elements[index]
    }

    /// The same as `&mut self[index]`.
    #[track_caller]
    pub fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.elements[index]
    }
}

impl<T> Index<usize> for RuntimeArray<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.elements[index]
    }
}

impl<T> IndexMut<usize> for RuntimeArray<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.elements[index]
    }
}

impl<T> From<Vec<T>> for RuntimeArray<T> {
    fn from(elements: Vec<T>) -> Self {
        Self { elements }
    }
}

impl<T, const N: usize> From<[T; N]> for RuntimeArray<T> {
    fn from(elements: [T; N]) -> Self {
        Self { elements: elements.into() }
    }
}

impl<T> FromIterator<T> for RuntimeArray<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self { elements: elements.into_iter().collect() }
    }
}
