//! The stages of a ray-tracing pipeline as a type, and the bindings that go with them.

use std::marker::PhantomData;

use shader_interface::{Entry, RayClass, RayData};

use crate::binding::{Bindings, PushBytes};
use crate::check::{self, each};
use crate::raw::SpecializationData;
use crate::stage::for_each_tuple;
use crate::{Shader, Specialized, Stages};

const MAXIMUM_STAGES: usize = 64;

/// Stages of a ray-tracing pipeline: a `name::Shader`, a `name::Specialization`, a [`HitGroup`], or a tuple of any of
/// these or of further tuples.
///
/// Miss shaders, hit groups and callable shaders are each numbered from 0, in the order in which they are listed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of ray-tracing stages",
    note = "pass a tuple of up to eight `name::Shader`s, `HitGroup((..))`s and further tuples"
)]
pub trait RayStages {
    #[doc(hidden)]
    type First: Shader;

    #[doc(hidden)]
    const LIST: &'static StageList;

    #[doc(hidden)]
    fn append_constants(&self, constants: &mut Vec<SpecializationData>);
}

/// A tuple with at most one each of an intersection, an any-hit and a closest-hit shader, which work on the same hits.
/// Such a shader outside a `HitGroup` is a group of its own.
#[derive(Clone, Copy, Debug)]
pub struct HitGroup<S>(pub S);

/// The ray-tracing stages `S` as the [`Stages`] of a layout. Using it does not compile unless they fit together.
pub struct Rays<S>(PhantomData<fn(S)>);

impl<S: RayStages> Stages for Rays<S> {
    type First = S::First;

    const ENTRIES: &'static [Entry] = {
        check::ray_stages::<S>();
        S::LIST.entries()
    };
}

/// The bindings of the stages `S`: the `name::Bindings` of each, in tuples that nest as those of `S` do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the bindings of the ray-tracing stages `{S}`",
    note = "pass the `Bindings` of each stage, in tuples of the same shape as the pipeline's stages"
)]
pub trait RayBindings<S, R> {
    #[doc(hidden)]
    fn resource(&self, stage: usize, position: u32, element: usize) -> Option<R>;

    #[doc(hidden)]
    fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>>;
}

/// Implements one trait of bindings through another.
macro_rules! forward_bindings {
    ($([$($bounds:tt)*] $outer:path => $inner:path;)*) => {$(
        impl<$($bounds)*, R, B: $inner> $outer for B {
            #[inline]
            fn resource(&self, stage: usize, position: u32, element: usize) -> Option<R> {
                <B as $inner>::resource(self, stage, position, element)
            }

            #[inline]
            fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>> {
                <B as $inner>::push_constants(self, stage)
            }
        }
    )*};
}

forward_bindings! {
    [S] Bindings<Rays<S>, R> => RayBindings<S, R>;
    [S] RayBindings<HitGroup<S>, R> => RayBindings<S, R>;
    [S: Specialized] RayBindings<S, R> => Bindings<S::Shader, R>;
}

#[diagnostic::do_not_recommend]
impl<S: Specialized> RayStages for S {
    type First = S::Shader;

    const LIST: &'static StageList = &StageList::of(S::Shader::ENTRY);

    fn append_constants(&self, constants: &mut Vec<SpecializationData>) {
        constants.push(SpecializationData::new(self));
    }
}

impl<S: RayStages> RayStages for HitGroup<S> {
    type First = S::First;

    const LIST: &'static StageList = &S::LIST.as_one_group();

    fn append_constants(&self, constants: &mut Vec<SpecializationData>) {
        self.0.append_constants(constants);
    }
}

macro_rules! tuple_of_ray_stages {
    ($($stages:ident $bindings:ident $position:tt)*) => {
        impl<$($stages: RayStages),*> RayStages for ($($stages,)*) {
            type First = S0::First;

            const LIST: &'static StageList = &StageList::joined(&[$($stages::LIST),*]);

            fn append_constants(&self, constants: &mut Vec<SpecializationData>) {
                $(self.$position.append_constants(constants);)*
            }
        }

        impl<R, $($stages: RayStages, $bindings: RayBindings<$stages, R>),*> RayBindings<($($stages,)*), R>
            for ($($bindings,)*)
        {
            #[inline]
            fn resource(&self, stage: usize, position: u32, element: usize) -> Option<R> {
                match locate(&[$($stages::LIST.length),*], stage) {
                    $(($position, stage) => self.$position.resource(stage, position, element),)*
                    _ => None,
                }
            }

            #[inline]
            fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>> {
                match locate(&[$($stages::LIST.length),*], stage) {
                    $(($position, stage) => self.$position.push_constants(stage),)*
                    _ => None,
                }
            }
        }
    };
}
for_each_tuple!(tuple_of_ray_stages);

/// Which of several lists with these lengths holds a stage, and where.
#[inline]
fn locate(lengths: &[usize], mut stage: usize) -> (usize, usize) {
    let mut list = 0;
    while list < lengths.len() && stage >= lengths[list] {
        stage -= lengths[list];
        list += 1;
    }
    (list, stage)
}

/// Stages in a row, as a constant can put them together.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct StageList {
    entries: [Entry; MAXIMUM_STAGES],
    /// For each stage, whether it is in the group of the one before.
    continues: [bool; MAXIMUM_STAGES],
    length: usize,
}

impl StageList {
    const fn of(entry: Entry) -> Self {
        Self { entries: [entry; MAXIMUM_STAGES], continues: [false; MAXIMUM_STAGES], length: 1 }
    }

    const fn joined(lists: &[&Self]) -> Self {
        let mut all = Self { length: 0, ..*lists[0] };
        each!(list in lists => {
            assert!(all.length + list.length <= MAXIMUM_STAGES, "a ray-tracing pipeline can list at most 64 stages");
            let mut index = 0;
            while index < list.length {
                all.entries[all.length] = list.entries[index];
                all.continues[all.length] = list.continues[index];
                (all.length, index) = (all.length + 1, index + 1);
            }
        });
        all
    }

    const fn as_one_group(&self) -> Self {
        let mut continues = [true; MAXIMUM_STAGES];
        continues[0] = false;
        Self { continues, ..*self }
    }

    pub(crate) const fn entries(&self) -> &[Entry] {
        self.entries.split_at(self.length).0
    }

    /// The stages of the group that starts at this one, and none past the last.
    pub(crate) const fn group_at(&self, start: usize) -> &[Entry] {
        let mut end = start;
        while end < self.length && (end == start || self.continues[end]) {
            end += 1;
        }
        self.entries.split_at(end).0.split_at(start).1
    }

    /// Each group, with the position of its first stage.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (usize, &[Entry])> {
        let starts = (0..self.length).filter(|&stage| !self.continues[stage]);
        starts.map(|start| (start, self.group_at(start)))
    }
}

/// The first value of this class that an entry point has.
pub(crate) const fn data_of(entry: &Entry, class: RayClass) -> Option<&'static RayData> {
    each!(data in entry.interface.ray_data => {
        if data.class as u32 == class as u32 {
            return Some(data);
        }
    });
    None
}
