//! What the watching thread shares with the rest of the program.

use std::sync::{Mutex, MutexGuard, PoisonError};

use shader_interface::{Entry, Recipe};

use crate::service;

/// The stages of one pipeline, which change together or not at all.
pub(crate) struct Group {
    pub stages: Vec<(Entry, &'static Recipe)>,
    state: Mutex<State>,
}

/// What has become of a [`Group`].
pub(crate) struct State {
    /// The newest stages that compiled and fit the program.
    pub entries: Vec<Entry>,
    /// How many times those have changed.
    pub version: u64,
    /// Why they are not what the sources say now.
    pub error: Option<String>,
}

impl Group {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recipes(&self) -> impl Iterator<Item = &'static Recipe> {
        self.stages.iter().map(|(_, recipe)| *recipe)
    }
}

/// Follows the stages of one pipeline.
#[derive(Clone)]
pub struct Subscription {
    group: &'static Group,
    seen_version: u64,
}

impl Subscription {
    /// Starts to watch the sources of these entry points, for as long as the program runs.
    pub fn new(stages: Vec<(Entry, &'static Recipe)>) -> Self {
        static GROUPS: Mutex<Vec<&'static Group>> = Mutex::new(Vec::new());
        let mut groups = GROUPS.lock().unwrap_or_else(PoisonError::into_inner);
        let recipes = || stages.iter().map(|(_, recipe)| *recipe);
        if let Some(group) = groups.iter().find(|group| group.recipes().eq(recipes())) {
            return Self { group, seen_version: 0 };
        }
        let entries = stages.iter().map(|(entry, _)| *entry).collect();
        let state = Mutex::new(State { entries, version: 0, error: None });
        let group: &'static Group = Box::leak(Box::new(Group { stages, state }));
        groups.push(group);
        service::watch(group);
        Self { group, seen_version: 0 }
    }

    /// All the stages, if one has changed since the last call, or before the first since the build.
    ///
    /// They have new words and messages, and otherwise the interfaces and the requirements that they were built with.
    pub fn take_changed(&mut self) -> Option<Vec<Entry>> {
        let state = self.group.state();
        (std::mem::replace(&mut self.seen_version, state.version) != state.version)
            .then(|| state.entries.clone())
    }

    /// What was printed about the last edit, if it was refused.
    pub fn error(&self) -> Option<String> {
        self.group.state().error.clone()
    }
}
