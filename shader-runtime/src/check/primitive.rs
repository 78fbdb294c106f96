//! Whether the stages of a pipeline that draws agree on their order, their primitives and their payload.

use shader_interface::{Entry, Stage};

use super::{Message, same_bytes, stages};

/// Checks that these stages fit together, and are all that a draw needs.
///
/// # Panics
///
/// If one is missing at either end, and wherever [`stages`] does.
#[track_caller]
pub const fn draw(entries: &[Entry]) {
    let [first, .., last] = entries else { return };
    if !matches!(first.interface.stage, Stage::Vertex | Stage::Task | Stage::Mesh) {
        let first = Message::new("a draw cannot start with ").entry(first);
        first.text(": put a vertex, task or mesh shader before it").raise()
    }
    if !matches!(last.interface.stage, Stage::Fragment) {
        Message::new("a draw cannot end with ").entry(last).text(": add a fragment shader").raise()
    }
    if first.interface.primitives.payload.is_some() && matches!(first.interface.stage, Stage::Mesh)
    {
        let first = Message::new("").entry(first);
        first.text(" reads a payload: put the task shader that writes it first").raise()
    }
    stages(entries)
}

/// Checks a stage against the one that follows it.
#[track_caller]
pub(super) const fn handover(first: &Entry, next: &Entry) {
    order(first, next);
    let (given, wanted) = (first.interface.primitives, next.interface.primitives);
    if matches!(first.interface.stage, Stage::TessellationControl)
        && wanted.input_vertices > given.output_vertices
    {
        let reads = Message::new("").entry(next).text(" reads ").number(wanted.input_vertices);
        let but = reads.text(" control points, but ").entry(first).text(" makes ");
        but.number(given.output_vertices).text(": change its arrays, or `output_vertices`").raise()
    }
    if let (Some(made), Some(taken)) = (given.made, wanted.taken)
        && made as u32 != taken as u32
    {
        let takes = Message::new("").entry(next).text(" takes ").text(taken.name());
        let but = takes.text(", but ").entry(first).text(" makes ").text(made.name());
        but.text(": change the mode of one of them").raise()
    }
    match (given.payload, wanted.payload) {
        (_, None) => {}
        (Some(written), Some(read)) if same_bytes(written.as_bytes(), read.as_bytes()) => {}
        (written, Some(read)) => {
            let reads = Message::new("").entry(next).text(" reads a payload of ").name(read);
            let but = reads.text(", but ").entry(first).text(" writes ");
            let but =
                if let Some(written) = written { but.name(written) } else { but.text("none") };
            but.text(": give both a `task_payload_workgroup_ext` of one type").raise()
        }
    }
}

#[track_caller]
const fn order(first: &Entry, next: &Entry) {
    use Stage::*;
    let (earlier, later) = (first.interface.stage, next.interface.stage);
    let follows = match earlier {
        Vertex => matches!(later, TessellationControl | Geometry | Fragment),
        TessellationControl => matches!(later, TessellationEvaluation),
        TessellationEvaluation => matches!(later, Geometry | Fragment),
        Task => matches!(later, Mesh),
        Geometry | Mesh => matches!(later, Fragment),
        _ => earlier.traces() && later.traces(),
    };
    if !follows {
        let both = Message::new("").entry(next).text(" cannot follow ").entry(first);
        both.text(": list the stages in the order in which they run").raise()
    }
}
