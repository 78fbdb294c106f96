//! Slices. Where the real method panics on an index, this one is guarded like `slice[index]`.

mod index;
mod iter;
mod order;

pub use self::index::SliceIndex;
pub use self::iter::{Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterMut, Windows};

#[unsupported_members(align_to, align_to_mut, array_windows, as_array, as_chunks, as_chunks_mut)]
#[unsupported_members(as_chunks_unchecked, as_chunks_unchecked_mut, as_flattened)]
#[unsupported_members(as_flattened_mut, as_mut_array, as_mut_ptr, as_mut_ptr_range, as_ptr)]
#[unsupported_members(as_ptr_range, as_rchunks, as_rchunks_mut, chunk_by, chunk_by_mut, concat)]
#[unsupported_members(connect, element_offset, first_chunk, first_chunk_mut, get_disjoint_mut)]
#[unsupported_members(get_disjoint_unchecked_mut, into_vec, join, last_chunk, last_chunk_mut)]
#[unsupported_members(rchunks, rchunks_exact, rchunks_exact_mut, rchunks_mut, repeat, rsplit)]
#[unsupported_members(rsplit_mut, rsplitn, rsplitn_mut, select_nth_unstable)]
#[unsupported_members(select_nth_unstable_by, select_nth_unstable_by_key, sort_by_cached_key)]
#[unsupported_members(split, split_first_chunk, split_first_chunk_mut, split_inclusive)]
#[unsupported_members(split_inclusive_mut, split_last_chunk, split_last_chunk_mut, split_mut)]
#[unsupported_members(split_off, split_off_first, split_off_first_mut, split_off_last)]
#[unsupported_members(split_off_last_mut, split_off_mut, splitn, splitn_mut, strip_prefix)]
#[unsupported_members(strip_suffix, to_vec)]
impl<T> [T] {
    pub fn len(&self) -> usize {
        slice_length(self)
    }
    pub fn is_empty(&self) -> bool {
        slice_length(self) == 0
    }
    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if index.is_within(self) { Some(index.part_of(self)) } else { None }
    }
    pub fn get_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.is_within(self) { Some(index.part_of_mut(self)) } else { None }
    }
    #[precondition(check_get_unchecked)]
    pub unsafe fn get_unchecked<I: SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        index.part_of(self)
    }
    #[precondition(check_get_unchecked)]
    pub unsafe fn get_unchecked_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> &mut I::Output {
        index.part_of_mut(self)
    }
    pub fn first(&self) -> Option<&T> {
        self.get(0usize)
    }
    pub fn first_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0usize)
    }
    pub fn last(&self) -> Option<&T> {
        self.get(self.len() - 1)
    }
    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len() - 1)
    }
    pub fn split_first(&self) -> Option<(&T, &[T])> {
        Some((self.first()?, subslice_unchecked(self, 1, self.len() - 1)))
    }
    pub fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.first_mut()?, subslice_unchecked_mut(self, 1, self.len() - 1)))
    }
    pub fn split_last(&self) -> Option<(&T, &[T])> {
        Some((self.last()?, subslice_unchecked(self, 0, self.len() - 1)))
    }
    pub fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.last_mut()?, subslice_unchecked_mut(self, 0, self.len() - 1)))
    }
    #[precondition(check_split)]
    pub fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        self.split_at_unchecked(at_most(middle, self.len()))
    }
    #[precondition(check_split)]
    pub fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        self.split_at_mut_unchecked(at_most(middle, self.len()))
    }
    pub fn split_at_checked(&self, middle: usize) -> Option<(&[T], &[T])> {
        if middle <= self.len() { Some(self.split_at_unchecked(middle)) } else { None }
    }
    pub fn split_at_mut_checked(&mut self, middle: usize) -> Option<(&mut [T], &mut [T])> {
        if middle <= self.len() { Some(self.split_at_mut_unchecked(middle)) } else { None }
    }
    pub unsafe fn split_at_unchecked(&self, middle: usize) -> (&[T], &[T]) {
        (subslice_unchecked(self, 0, middle), subslice_unchecked(self, middle, self.len() - middle))
    }
    pub unsafe fn split_at_mut_unchecked(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        (
            subslice_unchecked_mut(self, 0, middle),
            subslice_unchecked_mut(self, middle, self.len() - middle),
        )
    }
    #[precondition(check_swap)]
    pub fn swap(&mut self, a: usize, b: usize) {
        if trusts_indices() || (a < self.len()) & (b < self.len()) {
            crate::core::mem::swap(element_unchecked_mut(self, a), element_unchecked_mut(self, b));
        }
    }
    pub fn reverse(&mut self) {
        for index in 0..self.len() / 2 {
            self.swap(index, self.len() - 1 - index);
        }
    }
    #[precondition(check_rotate_left)]
    pub fn rotate_left(&mut self, count: usize) {
        let (front, back) = self.split_at_mut(count);
        front.reverse();
        back.reverse();
        self.reverse();
    }
    #[precondition(check_rotate_right)]
    pub fn rotate_right(&mut self, count: usize) {
        self.rotate_left(self.len() - count)
    }
    pub fn fill(&mut self, value: T) {
        for element in self {
            *element = Clone::clone(&value);
        }
    }
    pub fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        for element in self {
            *element = f();
        }
    }
    #[precondition(check_copy)]
    pub fn copy_from_slice(&mut self, source: &[T]) {
        for index in 0..op_min(self.len(), source.len()) {
            *element_unchecked_mut(self, index) = *element_unchecked(source, index);
        }
    }
    #[precondition(check_same_length)]
    pub fn clone_from_slice(&mut self, source: &[T]) {
        for (to, from) in self.iter_mut().zip(source) {
            *to = <T as Clone>::clone(from);
        }
    }
    #[precondition(check_same_length)]
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        for (a, b) in self.iter_mut().zip(other) {
            crate::core::mem::swap(a, b);
        }
    }
    #[precondition(check_copy_within)]
    pub fn copy_within<R: SliceRange>(&mut self, source: R, destination: usize) {
        let Range { start, end } = source.bounds(self.len());
        let count = op_min(end - start, self.len());
        for step in 0..count {
            let offset = op_select(destination <= start, step, count - 1 - step);
            self[destination + offset] = self[start + offset];
        }
    }
    pub fn contains(&self, value: &T) -> bool {
        self.iter().any(|element| *element == *value)
    }
    pub fn starts_with(&self, prefix: &[T]) -> bool {
        self.get(..prefix.len()).is_some_and(|front| same_elements(front, prefix))
    }
    pub fn ends_with(&self, suffix: &[T]) -> bool {
        self.get(self.len() - suffix.len()..).is_some_and(|back| same_elements(back, suffix))
    }
}

#[unsupported_members(eq_ignore_ascii_case, escape_ascii, is_ascii, make_ascii_lowercase)]
#[unsupported_members(make_ascii_uppercase, to_ascii_lowercase, to_ascii_uppercase, trim_ascii)]
#[unsupported_members(trim_ascii_end, trim_ascii_start, utf8_chunks)]
impl [u8] {}

#[unsupported_members(assume_init_drop, assume_init_mut, assume_init_ref, write_clone_of_slice)]
#[unsupported_members(write_copy_of_slice)]
impl<T> [MaybeUninit<T>] {}

fn same_elements<T>(a: &[T], b: &[T]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| *a == *b)
}

impl<T> PartialEq for [T] {
    fn eq(&self, other: &[T]) -> bool {
        same_elements(self, other)
    }
}

impl<T, const N: usize> PartialEq<[T; N]> for [T] {
    fn eq(&self, other: &[T; N]) -> bool {
        same_elements(self, other.as_slice())
    }
}

impl<T> Default for &[T] {
    fn default() -> Self {
        &[]
    }
}

impl<T> Default for &mut [T] {
    fn default() -> Self {
        &mut []
    }
}

impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

fn at_most(index: usize, length: usize) -> usize {
    if trusts_indices() { index } else { op_min(index, length) }
}
