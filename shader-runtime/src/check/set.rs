//! Whether a declared descriptor set offers what an entry point takes from it.

use shader_interface::{Descriptor, DescriptorCount, Entry};

use super::{Message, each, same_count, same_kind};
use crate::binding::descriptor_of;
use crate::set::{Declaration, DescriptorSet};

/// Checks that the set `D` has every binding that these entry points take from the set of its number.
///
/// # Panics
///
/// If a binding is missing, or is of another kind or length. The message names both sides.
#[track_caller]
pub const fn descriptor_set<D: DescriptorSet>(entries: &[Entry]) {
    each!(entry in entries => {
        each!(descriptor in entry.interface.descriptors => {
            if descriptor.set == D::NUMBER {
                check_descriptor(entry, descriptor, D::NAME, D::DECLARATIONS);
            }
        });
    });
}

#[track_caller]
const fn check_descriptor(
    entry: &Entry,
    descriptor: &Descriptor,
    set: &str,
    declarations: &[Declaration],
) {
    let mut declared = None;
    each!(declaration in declarations => {
        if declaration.binding == descriptor.binding {
            declared = Some(declaration);
        }
    });
    if let Some(declaration) = declared
        && serves(declaration, descriptor)
    {
        return;
    }
    let takes = Message::new("").entry(entry).text(" takes ").descriptor(descriptor).text(" at ");
    let but = takes
        .place(descriptor.set, descriptor.binding)
        .text(", but the set ")
        .name(set)
        .text(" has ");
    let Some(declaration) = declared else {
        but.text("nothing there: declare the binding, or move the parameter to another set").raise()
    };
    let has = but.name(declaration.name).text(" (").kind(declaration.kind, declaration.count);
    has.text(") there: give them one type").raise()
}

const fn serves(declaration: &Declaration, descriptor: &Descriptor) -> bool {
    let count = match (declaration.count, descriptor.count) {
        (DescriptorCount::Fixed(_), DescriptorCount::Runtime) => true,
        (declared, taken) => same_count(declared, taken),
    };
    count && same_kind(declaration.kind, descriptor.kind)
}

/// Checks that a slot given for the parameter at `position` is where the entry point looks for it.
#[track_caller]
pub(crate) const fn slot_place(entry: &Entry, position: u32, place: Option<(u32, u32)>) {
    if let (Some((set, binding)), Some(descriptor)) = (place, descriptor_of(entry, position))
        && (set != descriptor.set || binding != descriptor.binding)
    {
        let takes =
            Message::new("").entry(entry).text(" takes ").name(descriptor.name).text(" at ");
        takes
            .place(descriptor.set, descriptor.binding)
            .text(", but the slot given for it is at ")
            .place(set, binding)
            .text(": give the parameter that `descriptor_set` and `binding`")
            .raise();
    }
}
