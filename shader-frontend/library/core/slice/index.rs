//! What `get` takes: an index or a range.

pub trait SliceIndex<S> {
    type Output;
    fn is_within(&self, slice: &S) -> bool;
    fn part_of(self, slice: &S) -> &Self::Output;
    fn part_of_mut(self, slice: &mut S) -> &mut Self::Output;
}

impl<T> SliceIndex<[T]> for usize {
    type Output = T;
    fn is_within(&self, slice: &[T]) -> bool {
        *self < slice_length(slice)
    }
    fn part_of(self, slice: &[T]) -> &T {
        element_unchecked(slice, self)
    }
    fn part_of_mut(self, slice: &mut [T]) -> &mut T {
        element_unchecked_mut(slice, self)
    }
}

impl<T, R: SliceRange> SliceIndex<[T]> for R {
    type Output = [T];
    fn is_within(&self, slice: &[T]) -> bool {
        let Range { start, end } = self.bounds(slice.len());
        (start <= end) & (end <= slice.len())
    }
    fn part_of(self, slice: &[T]) -> &[T] {
        let Range { start, end } = self.bounds(slice.len());
        subslice_unchecked(slice, start, end - start)
    }
    fn part_of_mut(self, slice: &mut [T]) -> &mut [T] {
        let Range { start, end } = self.bounds(slice.len());
        subslice_unchecked_mut(slice, start, end - start)
    }
}

/// A range of indices, whose open end is the slice's length.
pub trait SliceRange {
    fn bounds(&self, length: usize) -> Range<usize>;
}

impl SliceRange for Range<usize> {
    fn bounds(&self, _length: usize) -> Range<usize> {
        self.start..self.end
    }
}

impl SliceRange for RangeInclusive<usize> {
    fn bounds(&self, _length: usize) -> Range<usize> {
        self.start..self.end.saturating_add(1)
    }
}

impl SliceRange for RangeFrom<usize> {
    fn bounds(&self, length: usize) -> Range<usize> {
        self.start..length
    }
}

impl SliceRange for RangeTo<usize> {
    fn bounds(&self, _length: usize) -> Range<usize> {
        0..self.end
    }
}

impl SliceRange for RangeToInclusive<usize> {
    fn bounds(&self, _length: usize) -> Range<usize> {
        0..self.end.saturating_add(1)
    }
}

impl SliceRange for RangeFull {
    fn bounds(&self, length: usize) -> Range<usize> {
        0..length
    }
}
