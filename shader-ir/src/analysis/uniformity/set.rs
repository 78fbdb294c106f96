//! A set of variables, which is cheap to copy at every branch.

/// One bit for each variable.
#[derive(Clone, Default)]
pub(super) struct Set(Vec<u64>);

impl Set {
    pub fn new(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)])
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn set(&mut self, index: usize, is_member: bool) {
        self.0[index / 64] =
            self.0[index / 64] & !(1 << (index % 64)) | (is_member as u64) << (index % 64);
    }

    /// Adds the members of another set, and tells whether any was new.
    pub fn add(&mut self, other: &Self) -> bool {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut has_grown = false;
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            has_grown |= more & !*word != 0;
            *word |= more;
        }
        has_grown
    }
}
