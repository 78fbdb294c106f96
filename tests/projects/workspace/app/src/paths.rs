//! `#[path]` in each of its forms, and symbolic links. Each file has its own value.

use shader::prelude::*;

#[path = "paths/dossier à café/noyau 1.rs"]
pub mod spaced;

#[cfg_attr(any(), path = "missing.rs")]
#[cfg_attr(all(), path = r"paths/chosen.txt")]
mod chosen;

mod inline {
    #[path = "renamed.rs"]
    pub mod inner;
}

#[path = "paths/folder"]
mod moved {
    pub mod by_name;
}

mod moved_within {
    #![path = "paths/within"]
    pub mod by_name;
}

/// A link to a file whose own module is beside the link.
pub mod linked;

/// `..` leads out of the folder that the link points at, and not back to the link's.
#[path = "paths/linked_folder/../twin.rs"]
mod through_link;
mod twin;

/// The folder has the crate's name, which is also what an export calls `src`.
#[path = "../app/edited.rs"]
mod outside;

fn in_block() -> u32 {
    #[path = "paths/twin.rs"]
    mod file;
    mod paths {
        #[path = "within/by_name.rs"]
        pub mod file;
    }
    file::VALUE * 100 + paths::file::VALUE
}

#[shader(compute(threads(1)))]
pub fn paths(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = spaced::sibling::VALUE;
    out[1] = chosen::VALUE;
    out[2] = inline::inner::VALUE;
    out[3] = moved::by_name::VALUE;
    out[4] = moved_within::by_name::VALUE;
    out[5] = linked::child::VALUE;
    out[6] = through_link::VALUE;
    out[7] = twin::VALUE;
    out[8] = outside::VALUE;
    out[9] = in_block();
}
