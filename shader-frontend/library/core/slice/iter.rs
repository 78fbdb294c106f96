//! Iterators over slices. Each keeps its slice whole and counts, so that a loop changes nothing but an index.

impl<T> [T] {
    pub fn iter(&self) -> Iter<T> {
        Iter { slice: self, indices: 0..slice_length(self) }
    }
    pub fn iter_mut(&mut self) -> IterMut<T> {
        IterMut { slice: self, indices: 0..slice_length(self) }
    }
    #[precondition(check_window_size)]
    pub fn windows(&self, size: usize) -> Windows<T> {
        Windows { slice: self, size, indices: 0..(self.len() + 1).saturating_sub(size) }
    }
    #[precondition(check_chunk_size)]
    pub fn chunks(&self, size: usize) -> Chunks<T> {
        Chunks { slice: self, size, indices: 0..self.len().div_ceil(size) }
    }
    #[precondition(check_chunk_size)]
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<T> {
        ChunksMut { slice: self, size, indices: 0..self.len().div_ceil(size) }
    }
    #[precondition(check_chunk_size)]
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<T> {
        ChunksExact { slice: self, size, indices: 0..self.len() / size }
    }
    #[precondition(check_chunk_size)]
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<T> {
        ChunksExactMut { slice: self, size, indices: 0..self.len() / size }
    }
}

impl<T> IntoIterator for &[T] {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

impl<T> IntoIterator for &mut [T] {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.iter_mut()
    }
}

/// An iterator whose items are found by their number, from either end.
pub trait Numbered {
    type Element;
    fn numbered(&mut self, index: usize) -> Self::Element;
}

impl<I: Numbered> Iterator for I {
    type Item = I::Element;
    fn next(&mut self) -> Option<I::Element> {
        let index = self.indices.next()?;
        Some(self.numbered(index))
    }
    fn nth(&mut self, n: usize) -> Option<I::Element> {
        let index = self.indices.nth(n)?;
        Some(self.numbered(index))
    }
    const SKIPS_EAGERLY: bool = true;
    fn skip_eagerly(&mut self, n: usize) {
        self.indices.skip_eagerly(n);
    }
    fn next_by_step(&mut self, step: usize, started: &mut bool) -> Option<I::Element> {
        let index = self.indices.next_by_step(step, started)?;
        Some(self.numbered(index))
    }
}

impl<I: Numbered> DoubleEndedIterator for I {
    fn next_back(&mut self) -> Option<I::Element> {
        let index = self.indices.next_back()?;
        Some(self.numbered(index))
    }
}

impl<I: Numbered> ExactSizeIterator for I {
    fn len(&self) -> usize {
        self.indices.len()
    }
}

#[derive(Clone)]
pub struct Iter<T> {
    slice: &[T],
    indices: Range<usize>,
}

impl<T> Iter<T> {
    pub fn as_slice(&self) -> &[T] {
        subslice_unchecked(self.slice, self.indices.start, self.indices.len())
    }
}

impl<T> Numbered for Iter<T> {
    type Element = &T;
    fn numbered(&mut self, index: usize) -> &T {
        element_unchecked(self.slice, index)
    }
}

pub struct IterMut<T> {
    slice: &mut [T],
    indices: Range<usize>,
}

impl<T> Numbered for IterMut<T> {
    type Element = &mut T;
    fn numbered(&mut self, index: usize) -> &mut T {
        element_unchecked_mut(self.slice, index)
    }
}

#[derive(Clone)]
pub struct Windows<T> {
    slice: &[T],
    size: usize,
    indices: Range<usize>,
}

impl<T> Numbered for Windows<T> {
    type Element = &[T];
    fn numbered(&mut self, index: usize) -> &[T] {
        subslice_unchecked(self.slice, index, self.size)
    }
}

#[derive(Clone)]
pub struct Chunks<T> {
    slice: &[T],
    size: usize,
    indices: Range<usize>,
}

impl<T> Numbered for Chunks<T> {
    type Element = &[T];
    fn numbered(&mut self, index: usize) -> &[T] {
        let start = index * self.size;
        subslice_unchecked(self.slice, start, op_min(self.size, self.slice.len() - start))
    }
}

pub struct ChunksMut<T> {
    slice: &mut [T],
    size: usize,
    indices: Range<usize>,
}

impl<T> Numbered for ChunksMut<T> {
    type Element = &mut [T];
    fn numbered(&mut self, index: usize) -> &mut [T] {
        let start = index * self.size;
        subslice_unchecked_mut(self.slice, start, op_min(self.size, self.slice.len() - start))
    }
}

#[derive(Clone)]
pub struct ChunksExact<T> {
    slice: &[T],
    size: usize,
    indices: Range<usize>,
}

impl<T> ChunksExact<T> {
    pub fn remainder(&self) -> &[T] {
        self.slice.split_at(self.slice.len() / self.size * self.size).1
    }
}

impl<T> Numbered for ChunksExact<T> {
    type Element = &[T];
    fn numbered(&mut self, index: usize) -> &[T] {
        subslice_unchecked(self.slice, index * self.size, self.size)
    }
}

pub struct ChunksExactMut<T> {
    slice: &mut [T],
    size: usize,
    indices: Range<usize>,
}

impl<T> ChunksExactMut<T> {
    pub fn into_remainder(self) -> &mut [T] {
        self.slice.split_at_mut(self.slice.len() / self.size * self.size).1
    }
}

impl<T> Numbered for ChunksExactMut<T> {
    type Element = &mut [T];
    fn numbered(&mut self, index: usize) -> &mut [T] {
        subslice_unchecked_mut(self.slice, index * self.size, self.size)
    }
}
