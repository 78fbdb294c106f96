//! Whether the stages of a pipeline fit together.

use shader_interface::{Descriptor, Entry, Varying};

use super::{Message, each, primitive, same_count, same_kind, same_name};

/// Checks that these stages, in the order in which they run, can form one pipeline.
///
/// # Panics
///
/// If they are out of order, if a stage reads an input that the one before does not write with the same type, or if two
/// stages disagree about a binding, their push constants, their primitives or their payload.
/// The message names both sides.
#[track_caller]
pub const fn stages(mut entries: &[Entry]) {
    while let [first, later @ ..] = entries {
        if let [next, ..] = later {
            primitive::handover(first, next);
            each!(input in next.interface.inputs => { check_input(first, next, input) });
        }
        each!(second in later => {
            each!(descriptor in first.interface.descriptors => { check_binding(first, descriptor, second) });
            check_push_constants(first, second);
        });
        entries = later;
    }
}

#[track_caller]
const fn check_input(writer: &Entry, reader: &Entry, input: &Varying) {
    let mut written = None;
    each!(output in writer.interface.outputs => {
        if output.location == input.location {
            written = Some(output);
        }
    });
    if let Some(output) = written
        && output.scalar as u32 == input.scalar as u32
        && output.components == input.components
    {
        return check_rate((writer, output), (reader, input));
    }
    let reads = Message::new("").entry(reader).text(" reads ").name(input.name).text(" (");
    let reads = reads.vector(input.scalar, input.components).text(") at location ");
    let but = reads.number(input.location).text(", but ").entry(writer).text(" writes ");
    match written {
        Some(output) => but
            .name(output.name)
            .text(" (")
            .vector(output.scalar, output.components)
            .text(") there: give them one type, or change their order or `location`")
            .raise(),
        None => but.text("nothing there: add the output, or remove the input").raise(),
    }
}

#[track_caller]
const fn check_rate((writer, output): (&Entry, &Varying), (reader, input): (&Entry, &Varying)) {
    if output.rate as u32 != input.rate as u32 {
        let reads = Message::new("").entry(reader).text(" reads ").name(input.name);
        let but = reads.text(" for each ").text(input.rate.name()).text(", but ").entry(writer);
        let writes =
            but.text(" writes ").name(output.name).text(" for each ").text(output.rate.name());
        writes.text(": mark both `patch` or `per_primitive_ext`, or neither").raise()
    }
}

#[track_caller]
const fn check_binding(first: &Entry, ours: &Descriptor, second: &Entry) {
    each!(theirs in second.interface.descriptors => {
        if ours.set == theirs.set && ours.binding == theirs.binding && !agree(ours, theirs) {
            Message::new("two stages disagree about ")
                .place(ours.set, ours.binding)
                .text(": ")
                .entry(first)
                .text(" takes ")
                .descriptor(ours)
                .text(" and ")
                .entry(second)
                .text(" takes ")
                .descriptor(theirs)
                .text(": bindings count from 0 in each stage, so give one of them another")
                .text(" `binding` or `descriptor_set`, or give both one type")
                .raise();
        }
    });
}

const fn agree(left: &Descriptor, right: &Descriptor) -> bool {
    same_kind(left.kind, right.kind)
        && same_count(left.count, right.count)
        && left.minimum_size == right.minimum_size
        && left.element_stride == right.element_stride
}

/// Stages share their push-constant bytes, so two different values there would overwrite each other.
#[track_caller]
const fn check_push_constants(first: &Entry, second: &Entry) {
    let (Some(ours), Some(theirs)) =
        (first.interface.push_constants, second.interface.push_constants)
    else {
        return;
    };
    let (our_end, their_end) = (ours.offset + ours.size, theirs.offset + theirs.size);
    let apart = our_end <= theirs.offset || their_end <= ours.offset;
    let shared = ours.offset == theirs.offset
        && ours.size == theirs.size
        && same_name(ours.name.as_bytes(), theirs.name.as_bytes());
    if apart || shared {
        return;
    }
    let ours = Message::new("the push constants ").name(ours.name).text(" of ").entry(first);
    let both = ours.text(" and ").name(theirs.name).text(" of ").entry(second);
    both.text(
        " take the same bytes: to share one value give them one name and type, and otherwise mark ",
    )
    .name(theirs.name)
    .text(" with `#[shader(push_constant, offset = ")
    .number(our_end.next_multiple_of(16))
    .text(")]`")
    .raise()
}
