//! Finds items by the digest of their name.

use super::DefinitionId;

const BUCKET_COUNT: usize = 128;

/// Items by name, in the order in which they were added. Adding one is far cheaper than in a `HashMap` when
/// unoptimized, and most are never looked up.
pub(crate) struct NameTable {
    /// For each bucket, one more than the number of its newest entry.
    newest: [u32; BUCKET_COUNT],
    /// Each entry's digest and item, and what `newest` was before it.
    entries: Vec<(u64, DefinitionId, u32)>,
}

impl Default for NameTable {
    fn default() -> Self {
        Self { newest: [0; BUCKET_COUNT], entries: Vec::new() }
    }
}

impl NameTable {
    /// Adds an item.
    pub fn insert(&mut self, digest: u64, id: DefinitionId) {
        let newest = &mut self.newest[digest as usize % BUCKET_COUNT];
        self.entries.push((digest, id, *newest));
        *newest = self.entries.len() as u32;
    }

    /// The items whose name has this digest.
    pub fn get(&self, digest: u64) -> Vec<DefinitionId> {
        let (entries, mut found) = (self.entries.as_slice(), Vec::new());
        let mut next = self.newest[digest as usize % BUCKET_COUNT];
        while next != 0 {
            let (candidate, id, older) = entries[next as usize - 1];
            if candidate == digest {
                found.push(id);
            }
            next = older;
        }
        found.reverse();
        found
    }
}
