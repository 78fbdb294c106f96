//! Reads a crate's module tree, and resolves names in it on demand.
//!
//! Nothing here fails until a shader uses the name concerned: a file that cannot be read, an import that leads
//! nowhere and a macro that cannot be expanded are all remembered as the reason why a later lookup fails.

mod bodies;
mod collect;
mod crates;
mod definition;
mod export;
mod files;
mod imports;
mod include;
mod index;
mod library;
mod locate;
mod lookup;
mod macros;
mod on_disk;
mod paths;
mod ported;
mod stamped;
mod table;
mod unavailable;
mod visibility;

pub(crate) use crates::{Crate, CrateId};
pub(crate) use definition::{Definition, DefinitionId};
pub use export::collect_export;
pub(crate) use include::Inclusion;
pub(crate) use lookup::{LookupState, Namespace, Target};
pub use on_disk::unbalanced_text;
pub(crate) use visibility::Visibility;
