//! The textures that exist, by handle.
//!
//! An `Image` is `Copy` and has no lifetime, so it can neither own its texels nor borrow them.

use std::sync::{Arc, Mutex};
use std::vec::Vec;

use super::schedule::lock;
use crate::image::model::Texels;

struct Registry {
    next_handle: u64,
    /// In the order of their handles.
    textures: Vec<(u64, Arc<Texels>)>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { next_handle: 0, textures: Vec::new() });

/// Gives the texels a handle that nothing has had before.
pub fn add(texels: Arc<Texels>) -> u64 {
    let mut registry = lock(&REGISTRY);
    let handle = registry.next_handle;
    registry.next_handle += 1;
    registry.textures.push((handle, texels));
    handle
}

pub fn remove(handle: u64) {
    lock(&REGISTRY).textures.retain(|(other, _)| *other != handle);
}

/// The texels behind a handle.
#[track_caller]
pub fn texels(handle: u64) -> Arc<Texels> {
    let found = {
        let textures = &lock(&REGISTRY).textures;
        textures.binary_search_by_key(&handle, |(handle, _)| *handle).map(|index| textures[index].1.clone())
    };
    let Ok(texels) = found else {
        panic!("the `HostTexture` of this image has been dropped: keep it in a variable while the shader runs")
    };
    texels
}
