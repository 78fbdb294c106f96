//! Finds items by the digest of their name.

use super::DefinitionId;

const BUCKET_COUNT: usize = 64;

/// Items by name, in the order in which they were added. Adding one is far cheaper than in a `HashMap` when
/// unoptimized, and most are never looked up.
#[derive(Default)]
pub(crate) struct NameTable {
    buckets: Vec<Vec<(u64, DefinitionId)>>,
}

impl NameTable {
    /// Adds an item.
    pub fn insert(&mut self, digest: u64, id: DefinitionId) {
        if self.buckets.is_empty() {
            self.buckets = vec![Vec::new(); BUCKET_COUNT];
        }
        self.buckets.as_mut_slice()[digest as usize % BUCKET_COUNT].push((digest, id));
    }

    /// The items whose name has this digest.
    pub fn get(&self, digest: u64) -> Vec<DefinitionId> {
        let mut found = Vec::new();
        let mut rest =
            self.buckets.get(digest as usize % BUCKET_COUNT).map_or(&[][..], Vec::as_slice);
        while let [(candidate, id), tail @ ..] = rest {
            if *candidate == digest {
                found.push(*id);
            }
            rest = tail;
        }
        found
    }
}
