//! Where each name of the library is found. The build script shares this file, so it uses no other crate.

/// The library's module for crates that were written for rust-gpu. The directory leaves it out.
pub(crate) const PORTED_MODULE: &str = "ported";

/// How many lists the directory is split into, by digest.
pub(crate) const BUCKET_COUNT: usize = 512;

/// What a name is to the item that is listed under it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Relation {
    /// The item is public, and has this name.
    Public,
    /// It is an `impl` of the trait with this name.
    Implements,
    /// It is a member of a trait or of an inherent `impl`, and has this name.
    Member,
    /// It is a trait or an `impl`, and its `unsupported_members` may have this name.
    Lacks,
    /// It is an import with this name after `as`.
    Renames,
}

/// Where an item of a module stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Address {
    /// The number of that module. The root has 0, and no address of its own.
    pub module: u16,
    /// How many of the module's items come before it.
    pub position: u16,
}

/// One line of the directory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Listing {
    /// The digest of the name.
    pub digest: u64,
    /// What the name is to the item.
    pub relation: Relation,
    /// Where the item stands, or else its `impl` or trait.
    pub address: Address,
    /// For a member, how many others come before it.
    pub member: Option<u16>,
}

/// Tells the modules apart, given the digests of the parent's path and of the name. The root's is zero.
pub(crate) fn path_digest(parent: u64, name: u64) -> u64 {
    parent.rotate_left(5) ^ name
}
