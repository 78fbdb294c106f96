//! Sorting and searching. Every sort is an insertion sort: a shader sorts a handful of elements, and has no heap.

impl<T> [T] {
    pub fn sort(&mut self) {
        insertion_sort(self, |a, b| *a < *b)
    }
    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        insertion_sort(self, |a, b| compare(a, b).is_lt())
    }
    pub fn sort_by_key<K, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        insertion_sort(self, |a, b| key(a) < key(b))
    }
    pub fn sort_unstable(&mut self) {
        self.sort()
    }
    pub fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        self.sort_by(compare)
    }
    pub fn sort_unstable_by_key<K, F: FnMut(&T) -> K>(&mut self, key: F) {
        self.sort_by_key(key)
    }
    pub fn is_sorted(&self) -> bool {
        self.is_sorted_by(|a, b| *a <= *b)
    }
    pub fn is_sorted_by<F: FnMut(&T, &T) -> bool>(&self, mut in_order: F) -> bool {
        (1..self.len()).all(|index| {
            in_order(element_unchecked(self, index - 1), element_unchecked(self, index))
        })
    }
    pub fn is_sorted_by_key<F: FnMut(&T) -> K, K>(&self, key: F) -> bool {
        self.iter().is_sorted_by_key(key)
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut predicate: P) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if predicate(element_unchecked(self, middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
    pub fn binary_search(&self, value: &T) -> Result<usize, usize> {
        self.binary_search_by(|element| Ord::cmp(element, value))
    }
    pub fn binary_search_by<F: FnMut(&T) -> Ordering>(
        &self,
        mut compare: F,
    ) -> Result<usize, usize> {
        let after = self.partition_point(|element| compare(element).is_le());
        if after > 0 && compare(element_unchecked(self, after - 1)).is_eq() {
            Ok(after - 1)
        } else {
            Err(after)
        }
    }
    pub fn binary_search_by_key<B, F: FnMut(&T) -> B>(
        &self,
        value: &B,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|element| Ord::cmp(&key(element), value))
    }
}

fn insertion_sort<T>(slice: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    for next in 1..slice.len() {
        let value = read(element_unchecked(slice, next));
        let mut hole = next;
        while hole > 0 && is_less(&value, element_unchecked(slice, hole - 1)) {
            *element_unchecked_mut(slice, hole) = read(element_unchecked(slice, hole - 1));
            hole -= 1;
        }
        *element_unchecked_mut(slice, hole) = value;
    }
}
