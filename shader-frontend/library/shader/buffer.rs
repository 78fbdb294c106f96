//! Buffer descriptors and arrays of descriptors. The compiler knows both structs by name.

pub struct TypedBuffer<T> {
    contents: T,
}

#[unsupported_members(new)]
impl<T> TypedBuffer<T> {}

impl<T> Deref for TypedBuffer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T> DerefMut for TypedBuffer<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.contents
    }
}

pub struct RuntimeArray<T> {
    elements: [T],
}

impl<T> RuntimeArray<T> {
    #[checked]
    pub fn index(&self, index: usize) -> &T {
        &self.elements[index]
    }

    #[checked]
    pub fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.elements[index]
    }
}

impl<T> Index<usize> for RuntimeArray<T> {
    type Output = T;

    #[checked]
    fn index(&self, index: usize) -> &T {
        &self.elements[index]
    }
}

impl<T> IndexMut<usize> for RuntimeArray<T> {
    #[checked]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.elements[index]
    }
}
