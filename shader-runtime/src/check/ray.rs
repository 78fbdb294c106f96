//! Whether the stages of a ray-tracing pipeline fit together.

use shader_interface::{Entry, RayClass, RayData, Stage};

use super::{Message, each, same_bytes};
use crate::RayStages;
use crate::ray::data_of;

/// The ways to declare the two weights that are the attribute of a hit on a triangle.
const BARYCENTRICS: &[&str] = &["f32x2", "[f32; 2]", "(f32x2)", "(f32, f32)", "([f32; 2])"];

/// Checks that these stages can form one ray-tracing pipeline.
///
/// # Panics
///
/// If [`stages`](super::stages) does; if there is not exactly one generation shader; if the stages of a hit group
/// disagree about a payload, an attribute or a record; if a stage takes a payload or callable data that no stage
/// sends; or if a call with a constant index goes to a shader that is not there or takes another type.
#[track_caller]
pub const fn ray_stages<S: RayStages>() {
    let entries = S::LIST.entries();
    each!(entry in entries => {
        if !entry.interface.stage.traces() {
            Message::new("").entry(entry).text(" cannot be part of a ray-tracing pipeline: leave it out").raise()
        }
    });
    assert!(
        nth(entries, Stage::RayGeneration, 0).is_some()
            && nth(entries, Stage::RayGeneration, 1).is_none(),
        "a ray-tracing pipeline has exactly one `ray_generation` shader: make a pipeline for each"
    );
    super::stages(entries);
    let mut start = 0;
    while start < entries.len() {
        let group = S::LIST.group_at(start);
        check_group(group);
        start += group.len();
    }
    each!(entry in entries => {
        each!(data in entry.interface.ray_data => { check_data(entries, entry, data) });
        each!(other in entries => { check_push_constants(entry, other) });
    });
}

const fn is_of(entry: &Entry, stage: Stage) -> bool {
    entry.interface.stage as u32 == stage as u32
}

const fn nth(entries: &[Entry], stage: Stage, mut number: u32) -> Option<&Entry> {
    each!(entry in entries => {
        if is_of(entry, stage) {
            if number == 0 {
                return Some(entry);
            }
            number -= 1;
        }
    });
    None
}

const fn agree(left: &RayData, right: &RayData) -> bool {
    left.size == right.size && same_bytes(left.layout.as_bytes(), right.layout.as_bytes())
}

/// Appends "the miss shader `sky` takes `Vec3` as its `incoming_ray_payload`".
const fn takes(message: Message, entry: &Entry, data: &RayData) -> Message {
    message
        .entry(entry)
        .text(" takes ")
        .name(data.type_name)
        .text(" as its ")
        .name(data.class.name())
}

#[track_caller]
const fn check_group(group: &[Entry]) {
    let mut remaining = group;
    while let [first, later @ ..] = remaining {
        if group.len() > 1 && !first.interface.stage.is_in_hit_group() {
            let stray = Message::new("").entry(first);
            stray.text(" cannot be in a `HitGroup`: list it beside the group").raise()
        }
        each!(second in later => { check_partners(first, second) });
        if let Some(attribute) = data_of(first, RayClass::HitAttribute) {
            check_attribute(group, first, attribute);
        }
        remaining = later;
    }
}

#[track_caller]
const fn check_partners(first: &Entry, second: &Entry) {
    if is_of(first, second.interface.stage) {
        let both = Message::new("").entry(first).text(" and ").entry(second);
        both.text(" are in one `HitGroup`, which has one shader of each stage: make two groups")
            .raise()
    }
    each!(class in &[RayClass::IncomingPayload, RayClass::HitAttribute, RayClass::Record] => {
        if let (Some(ours), Some(theirs)) = (data_of(first, *class), data_of(second, *class))
            && !agree(ours, theirs)
        {
            let ours = takes(Message::new("in one hit group, "), first, ours);
            takes(ours.text(" and "), second, theirs).text(": give them one type").raise()
        }
    });
}

#[track_caller]
const fn check_attribute(group: &[Entry], reader: &Entry, attribute: &RayData) {
    let but = takes(Message::new(""), reader, attribute).text(", but ");
    match nth(group, Stage::Intersection, 0) {
        Some(writer) if data_of(writer, RayClass::HitAttribute).is_some() => {}
        Some(writer) => {
            but.entry(writer).text(" writes none: add it there, or remove it here").raise()
        }
        None => {
            each!(layout in BARYCENTRICS => {
                if same_bytes(layout.as_bytes(), attribute.layout.as_bytes()) {
                    return;
                }
            });
            let fix = "take a `Vec2`, or put it into a `HitGroup` with an intersection shader";
            but.text("a hit on a triangle gives two weights: ").text(fix).raise()
        }
    }
}

#[track_caller]
const fn check_data(entries: &[Entry], entry: &Entry, data: &RayData) {
    use RayClass::{CallableData, IncomingCallableData, IncomingPayload, Payload};
    match data.class {
        Payload => check_receiver(entries, (entry, data), Stage::Miss, IncomingPayload),
        CallableData => {
            check_receiver(entries, (entry, data), Stage::Callable, IncomingCallableData)
        }
        IncomingPayload => check_sender(entries, (entry, data), Payload),
        IncomingCallableData => check_sender(entries, (entry, data), CallableData),
        RayClass::HitAttribute | RayClass::Record => {}
    }
}

#[track_caller]
const fn check_receiver(
    entries: &[Entry],
    (sender, sent): (&Entry, &RayData),
    stage: Stage,
    class: RayClass,
) {
    let Some(number) = sent.receiver else { return };
    let sends = Message::new("").entry(sender).text(" sends ").name(sent.type_name).text(" to ");
    let but = sends.text(stage.name()).text(" shader ").number(number).text(", but ");
    let Some(receiver) = nth(entries, stage, number) else {
        // Without any miss shader, a miss does nothing.
        if matches!(stage, Stage::Miss) && nth(entries, stage, 0).is_none() {
            return;
        }
        but.text(
            "the pipeline has none of that number: they are counted from 0, as they are listed",
        )
        .raise()
    };
    if let Some(taken) = data_of(receiver, class)
        && !agree(sent, taken)
    {
        takes(but, receiver, taken)
            .text(": give them one type, or change the order of the stages")
            .raise()
    }
}

/// Which hit group a ray reaches depends on the scene, so all that is known is whether any stage sends the type.
#[track_caller]
const fn check_sender(entries: &[Entry], (receiver, taken): (&Entry, &RayData), class: RayClass) {
    let mut other = None;
    each!(sender in entries => {
        each!(sent in sender.interface.ray_data => {
            if sent.class as u32 == class as u32 {
                if agree(sent, taken) {
                    return;
                }
                other = Some((sender, sent));
            }
        });
    });
    if let Some((sender, sent)) = other {
        let but = takes(Message::new(""), receiver, taken).text(", which no stage sends; ");
        but.entry(sender).text(" sends ").name(sent.type_name).text(": give them one type").raise()
    }
}

/// A layout has one range of push constants for all the shaders of a stage.
#[track_caller]
const fn check_push_constants(first: &Entry, second: &Entry) {
    if let (Some(ours), Some(theirs)) =
        (first.interface.push_constants, second.interface.push_constants)
        && is_of(first, second.interface.stage)
        && ours.offset != theirs.offset
    {
        let both = Message::new("").entry(first).text(" and ").entry(second);
        both.text(" take different push constants, which shaders of one stage cannot: give them one struct").raise()
    }
}
