//! Hot reload for a program that creates its own pipelines, or that wants to know of edits.
//!
//! The pipelines of a [`Device`](crate::Device) follow their sources without this.

use ash::prelude::VkResult;
use shader_interface::Entry;
use shader_reload::Subscription;

use crate::RayStages;
use crate::raw::{SpecializationData, StageModule};

/// The stages of any pipeline: a `name::Shader`, a `name::Specialization`, or a tuple of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the stages of a pipeline",
    note = "pass `name::Shader`, or a tuple with that of each stage"
)]
pub trait AnyStages {
    #[doc(hidden)]
    fn list(&self) -> Vec<(Entry, SpecializationData)>;
}

// The stages of a ray-tracing pipeline come in the most shapes, among which are those of all others.
#[diagnostic::do_not_recommend]
impl<S: RayStages> AnyStages for S {
    fn list(&self) -> Vec<(Entry, SpecializationData)> {
        let mut constants = Vec::new();
        self.append_constants(&mut constants);
        S::LIST.entries().iter().copied().zip(constants).collect()
    }
}

/// The stages of one pipeline, as their sources change.
pub struct Watch {
    /// There is none for a stage that stands in no file of its crate.
    subscription: Option<Subscription>,
    entries: Vec<Entry>,
    constants: Vec<SpecializationData>,
}

impl Watch {
    /// Starts to watch the sources of these stages. At first it holds them as they were built.
    pub fn new(stages: impl AnyStages) -> Self {
        Self::of_list(stages.list())
    }

    pub(crate) fn of_list(stages: Vec<(Entry, SpecializationData)>) -> Self {
        let recipes = stages.iter().map(|(entry, data)| Some((*entry, data.recipe?)));
        let subscription = recipes.collect::<Option<_>>().map(Subscription::new);
        let (entries, constants) = stages.into_iter().unzip();
        Self { subscription, entries, constants }
    }

    /// Takes over the newest stages that compiled, and says whether they are news. It never waits for the compiler.
    pub fn update(&mut self) -> bool {
        let changed = self.subscription.as_mut().and_then(Subscription::take_changed);
        changed.map(|entries| self.entries = entries).is_some()
    }

    /// Each stage as of the last [`update`](Self::update). The layouts and the device that fit the built ones fit these.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What was printed about the sources as they are now, if they were refused.
    pub fn error(&self) -> Option<String> {
        self.subscription.as_ref()?.error()
    }

    /// Creates the module of each of the [`entries`](Self::entries).
    ///
    /// # Safety
    ///
    /// `device` is alive, and was created with the requirements of the stages.
    pub unsafe fn modules(&self, device: &ash::Device) -> VkResult<Vec<StageModule>> {
        let mut modules = Vec::new();
        for (entry, data) in self.stages() {
            // SAFETY: the caller's contract, and no edit that needs more of the device is taken.
            match unsafe { StageModule::of_entry(device, &entry, data) } {
                Ok(module) => modules.push(module),
                Err(error) => {
                    // SAFETY: they were just created on this device.
                    modules.into_iter().for_each(|module| unsafe { module.destroy(device) });
                    return Err(error);
                }
            }
        }
        Ok(modules)
    }

    pub(crate) fn stages(&self) -> Vec<(Entry, SpecializationData)> {
        self.entries.iter().copied().zip(self.constants.iter().cloned()).collect()
    }
}
