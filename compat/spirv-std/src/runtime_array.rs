//! An array of descriptors whose length the host chooses.

/// [`shader::RuntimeArray`], with the `unsafe` methods of rust-gpu's.
#[derive(Debug)]
pub struct RuntimeArray<T>(shader::RuntimeArray<T>);

impl<T> RuntimeArray<T> {
    /// The descriptor at `index`.
    ///
    /// # Safety
    /// `index` must be less than the number of descriptors that the host has bound.
    #[track_caller]
    pub unsafe fn index(&self, index: usize) -> &T {
        &self.0[index]
    }

    /// The descriptor at `index`.
    ///
    /// # Safety
    /// `index` must be less than the number of descriptors that the host has bound.
    #[track_caller]
    pub unsafe fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index]
    }
}

impl<T> FromIterator<T> for RuntimeArray<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().collect())
    }
}

impl<T> shader::__private::Wrapper for RuntimeArray<T> {
    type Inner = T;
}
