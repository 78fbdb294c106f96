//! Swaps a pipeline for one with edited shaders.
//!
//! Commands hold the variants that they have recorded, so an old one is destroyed after the last that uses it.

use std::sync::{Arc, Mutex};

use shader_interface::Entry;

use super::context::lock;
use super::pipeline::{Build, Code, Variant};
use crate::Result;
use crate::raw::{SetLayout, SpecializationData};
use crate::reload::Watch;

/// The code of a pipeline, which follows its sources.
pub(super) struct Reloading<K>(Mutex<State<K>>);

struct State<K> {
    watch: Watch,
    code: Code<K>,
    /// Whether the watch has stages that the driver has not been given.
    is_behind: bool,
}

impl<K: PartialEq + Clone> Reloading<K> {
    /// `code` is that of `stages`.
    pub(super) fn new(code: Code<K>, stages: Vec<(Entry, SpecializationData)>) -> Self {
        Self(Mutex::new(State { watch: Watch::of_list(stages), code, is_behind: false }))
    }

    /// The variant of the newest code that the driver accepts.
    pub(super) fn variant(
        &self,
        sets: &[SetLayout],
        key: &K,
        build: Build<'_>,
    ) -> Result<Arc<Variant>> {
        let state = &mut *lock(&self.0);
        state.is_behind |= state.watch.update();
        if !state.is_behind {
            return state.code.variant(sets, key, build);
        }
        // SAFETY: the compiler made the words, and they have the interfaces of those that the pipeline was created with.
        let edited = unsafe { Code::new(&state.code.context, state.watch.stages()) };
        let variant = match edited.and_then(|code| Ok((code.variant(sets, key, build)?, code))) {
            Ok((variant, code)) => {
                state.code = code;
                variant
            }
            Err(error) => {
                // If the old code fails too, the command is at fault, and the next one tries the edit again.
                let variant = state.code.variant(sets, key, build)?;
                shader_reload::print(&format!(
                    "error: the edited shaders make no pipeline, so the old one stays: {error}"
                ));
                variant
            }
        };
        state.is_behind = false;
        Ok(variant)
    }
}
