//! One buffer descriptor.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// One uniform or storage buffer that holds a `T`, which may be a slice or end in one.
///
/// It dereferences to its contents. As a parameter, `&TypedBuffer<T>` means the same as `&T`; the
/// explicit form is needed for the elements of a descriptor array. On the CPU it owns its contents:
///
/// ```
/// use shader_core::TypedBuffer;
///
/// let mut heat = TypedBuffer::<[u32]>::from(vec![1, 2, 3]);
/// heat[1] += 40;
/// assert_eq!(*heat, [1, 42, 3]);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct TypedBuffer<T: ?Sized> {
    contents: Box<T>,
}

impl<T> TypedBuffer<T> {
    /// A buffer on the CPU that holds `contents`.
    pub fn new(contents: T) -> Self {
        Self { contents: Box::new(contents) }
    }
}

impl<T: ?Sized> From<Box<T>> for TypedBuffer<T> {
    fn from(contents: Box<T>) -> Self {
        Self { contents }
    }
}

impl<T> From<Vec<T>> for TypedBuffer<[T]> {
    fn from(elements: Vec<T>) -> Self {
        Self { contents: elements.into() }
    }
}

impl<T, const N: usize> From<[T; N]> for TypedBuffer<[T]> {
    fn from(elements: [T; N]) -> Self {
        Self { contents: elements.into() }
    }
}

impl<T: Clone> From<&[T]> for TypedBuffer<[T]> {
    fn from(elements: &[T]) -> Self {
        Self { contents: elements.into() }
    }
}

impl<T> FromIterator<T> for TypedBuffer<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self { contents: elements.into_iter().collect() }
    }
}

impl<T: ?Sized> Deref for TypedBuffer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T: ?Sized> DerefMut for TypedBuffer<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.contents
    }
}
