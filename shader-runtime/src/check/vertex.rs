//! Whether vertex buffers hold what a vertex shader reads.

use shader_interface::{Entry, Scalar, Varying};

use super::{Message, each, same_name};
use crate::vertex::{Attribute, Stream, VertexInput};

/// Checks that the buffers `I` have a field for every input of this vertex shader.
///
/// # Panics
///
/// If an input has no field of its name, or one of another type. The message names both sides.
#[track_caller]
pub const fn vertex_input<I: VertexInput>(entry: &Entry) {
    let inputs = entry.interface.inputs;
    let mut index = 0;
    while index < inputs.len() {
        check_input(entry, &inputs[index], attribute_for(I::STREAMS, inputs, index), I::STREAMS);
        index += 1;
    }
}

/// Where an input comes from.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub stream: usize,
    pub attribute: &'static Attribute,
    pub column: u32,
}

/// Finds the field that feeds `inputs[index]`. Inputs that name the same field take its columns in turn.
pub(crate) const fn attribute_for(
    streams: &[Stream],
    inputs: &[Varying],
    index: usize,
) -> Option<Source> {
    let Some(mut source) = named_by(streams, inputs[index].name) else { return None };
    each!(earlier in inputs.split_at(index).0 => {
        if let Some(other) = named_by(streams, earlier.name)
            && other.stream == source.stream
            && other.attribute.offset == source.attribute.offset
        {
            source.column += 1;
        }
    });
    Some(source)
}

/// Finds the field named by the last segment of a path such as `instance.model[2]` that names one.
const fn named_by(streams: &[Stream], path: &str) -> Option<Source> {
    let mut path = path.as_bytes();
    loop {
        let mut start = path.len();
        while start > 0 && !matches!(path[start - 1], b'.' | b'[') {
            start -= 1;
        }
        let (before, segment) = path.split_at(start);
        let mut stream = 0;
        while stream < streams.len() {
            each!(attribute in streams[stream].attributes => {
                if same_name(attribute.name.as_bytes(), segment) {
                    return Some(Source { stream, attribute, column: 0 });
                }
            });
            stream += 1;
        }
        let [rest @ .., _separator] = before else { return None };
        path = rest;
    }
}

#[track_caller]
const fn check_input(entry: &Entry, input: &Varying, source: Option<Source>, streams: &[Stream]) {
    if let Some(source) = source
        && feeds(source, input)
    {
        return;
    }
    let reads = Message::new("").entry(entry).text(" reads ").name(input.name).text(" (");
    let but = reads.vector(input.scalar, input.components).text("), but ");
    let Some(Source { stream, attribute, .. }) = source else {
        let mut but = but.text("no vertex buffer has a field of that name");
        let mut separator = ": there are ";
        each!(stream in streams => {
            each!(attribute in stream.attributes => {
                but = but.text(separator).text("`").text(stream.name).text("::").text(attribute.name).text("`");
                separator = ", ";
            });
        });
        but.raise()
    };
    let field =
        but.text("`").text(streams[stream].name).text("::").text(attribute.name).text("` gives ");
    let format = attribute.format;
    let field =
        if format.columns > 1 { field.number(format.columns).text(" columns of ") } else { field };
    field
        .vector(format.scalar, format.components)
        .text(": give them one type, or mark integers that stand for fractions as `Normalized`")
        .raise()
}

const fn feeds(source: Source, input: &Varying) -> bool {
    let format = source.attribute.format;
    // Vulkan gives a missing fourth component the value 1, which is how positions are often read.
    let enough =
        input.components <= format.components || (input.components == 4 && format.components == 3);
    enough && source.column < format.columns && same_class(format.scalar, input.scalar)
}

const fn same_class(left: Scalar, right: Scalar) -> bool {
    left.is_float() == right.is_float()
        && left.is_signed_integer() == right.is_signed_integer()
        && (left.bits() == 64) == (right.bits() == 64)
}
