//! Finds the library's items by name, through a directory that the build script makes.
//!
//! Only the modules that a name leads to are listed. Listing them all would be much of a small shader's time.

use super::DefinitionId;
use crate::outline::directory::{Address, BUCKET_COUNT, Listing, Relation};
use crate::session::Session;

/// The address of each module after the root.
static MODULES: &[Address] = include!(concat!(env!("OUT_DIR"), "/library_modules.rs"));

static DIRECTORY: [&[Listing]; BUCKET_COUNT] = {
    use Relation::*;
    include!(concat!(env!("OUT_DIR"), "/library_directory.rs"))
};

impl Session {
    /// The items that have this relation to the name with this digest, always in the same order.
    pub(super) fn listed(&self, relation: Relation, digest: u64) -> Vec<DefinitionId> {
        let (mut rest, mut found) = (DIRECTORY[digest as usize % BUCKET_COUNT], Vec::new());
        while let [listing, tail @ ..] = rest {
            if listing.digest == digest
                && listing.relation == relation
                && let Some(item) = self.item_at(listing.address)
            {
                found.push(match listing.member {
                    Some(position) => self.members(item).as_slice()[position as usize],
                    None => item,
                });
            }
            rest = tail;
        }
        found
    }

    fn item_at(&self, Address { module, position }: Address) -> Option<DefinitionId> {
        let module = match module {
            0 => self.library_root(),
            _ => self.item_at(MODULES[module as usize - 1])?,
        };
        Some(self.scope(module).ok()?.contents.borrow().all.as_slice()[position as usize])
    }
}
