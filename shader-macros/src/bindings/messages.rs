//! Prints the table of an entry point's panics and prints as a constant expression.

use shader_interface::{Count, Fields, Location, Message, Messages, Piece, Shape, Style};

/// An expression of the type `Messages`, if there are any.
pub(super) fn print_messages(Messages { identity, table }: Messages) -> Option<String> {
    (!table.is_empty()).then(|| {
        format!("__i::Messages {{ identity: {identity}, table: {} }}", list(table, print_message))
    })
}

fn list<T: Copy>(items: &[T], print: fn(T) -> String) -> String {
    format!("&[{}]", items.iter().copied().map(print).collect::<Vec<_>>().join(", "))
}

fn print_message(Message { channel, location, pieces, arguments, texts }: Message) -> String {
    let Location { file, line, column } = location;
    format!(
        "__i::Message {{ channel: __i::Channel::{channel:?}, \
         location: __i::Location {{ file: {file:?}, line: {line}, column: {column} }}, \
         pieces: {}, arguments: {}, texts: &{texts:?} }}",
        list(pieces, print_piece),
        list(arguments, print_shape),
    )
}

fn print_piece(piece: Piece) -> String {
    match piece {
        Piece::Placeholder(index, style) => {
            format!("__i::Piece::Placeholder({index}, {})", print_style(style))
        }
        _ => format!("__i::Piece::{piece:?}"),
    }
}

fn print_style(style: Style) -> String {
    if style == Style::PLAIN {
        return "__i::Style::PLAIN".to_owned();
    }
    let Style { notation, fill, alignment, has_sign, is_alternate, pads_with_zeros, .. } = style;
    let option = |value: Option<String>| {
        value.map_or("__Option::None".to_owned(), |value| format!("__Option::Some(__i::{value})"))
    };
    let count = |count: Option<Count>| option(count.map(|count| format!("Count::{count:?}")));
    format!(
        "__i::Style {{ notation: __i::Notation::{notation:?}, fill: {fill:?}, alignment: {}, has_sign: {has_sign}, \
         is_alternate: {is_alternate}, pads_with_zeros: {pads_with_zeros}, width: {}, precision: {} }}",
        option(alignment.map(|alignment| format!("Alignment::{alignment:?}"))),
        count(style.width),
        count(style.precision),
    )
}

fn print_shape(shape: Shape) -> String {
    let variant = |(tag, fields)| format!("({tag}, {})", print_fields(fields));
    match shape {
        Shape::Scalar(scalar) => format!("__i::Shape::Scalar(__i::Scalar::{scalar:?})"),
        Shape::List(element) => format!("__i::Shape::List(&{})", print_shape(*element)),
        Shape::Struct(fields) => format!("__i::Shape::Struct({})", print_fields(fields)),
        Shape::Enum(variants) => format!("__i::Shape::Enum({})", list(variants, variant)),
        Shape::Text | Shape::Unknown(_) => format!("__i::Shape::{shape:?}"),
    }
}

fn print_fields(Fields { name, look, fields }: Fields) -> String {
    let fields = list(fields, |(name, shape)| format!("({name:?}, {})", print_shape(shape)));
    format!("__i::Fields {{ name: {name:?}, look: __i::Look::{look:?}, fields: {fields} }}")
}
