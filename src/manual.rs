//! The README and the pages of the manual, so that their examples are compiled and run as doctests.

#[doc = include_str!("../docs/bindings.md")]
mod bindings {}

#[doc = include_str!("../docs/drawing.md")]
mod drawing {}

#[doc = include_str!("../docs/stages.md")]
mod stages {}

#[doc = include_str!("../docs/debugging.md")]
mod debugging {}

#[doc = include_str!("../docs/errors.md")]
mod errors {}

#[doc = include_str!("../docs/examples.md")]
mod examples {}

#[cfg(feature = "hot-reload")]
#[doc = include_str!("../docs/hot-reload.md")]
mod hot_reload {}

#[doc = include_str!("../docs/performance.md")]
mod performance {}

#[doc = include_str!("../docs/library.md")]
mod library {}

#[doc = include_str!("../docs/ray-tracing.md")]
mod ray_tracing {}

#[doc = include_str!("../docs/raw-ash.md")]
mod raw_ash {}

#[doc = include_str!("../docs/running.md")]
mod running {}

#[doc = include_str!("../docs/crates.md")]
mod crates {}

#[doc = include_str!("../docs/projects.md")]
mod projects {}

#[doc = include_str!("../docs/entry-points.md")]
mod entry_points {}

#[doc = include_str!("../docs/layout.md")]
mod layout {}

#[doc = include_str!("../docs/buffers.md")]
mod buffers {}

#[doc = include_str!("../docs/pointers.md")]
mod pointers {}

#[doc = include_str!("../docs/compute.md")]
mod compute {}

#[doc = include_str!("../docs/cooperative-matrices.md")]
mod cooperative_matrices {}

#[doc = include_str!("../docs/cpu.md")]
mod cpu {}

#[doc = include_str!("../docs/images.md")]
mod images {}

#[doc = include_str!("../docs/capabilities.md")]
mod capabilities {}

#[doc = include_str!("../docs/language.md")]
mod language {}

#[doc = include_str!("../docs/semantics.md")]
mod semantics {}

#[doc = include_str!("../README.md")]
mod readme {}
