//! Formats a message, and the values that have parts.

use shader_interface::{Count, Fields, Look, Message, Notation, Piece};

use super::number::Options;
use super::value::Value;

/// The text of a message that has these arguments.
pub(super) fn of_message(message: &Message, arguments: &[Value]) -> String {
    let count = |count| match count {
        Count::Fixed(number) => Some(usize::from(number)),
        // `core::fmt` takes no more than this.
        Count::FromArgument(index) => match arguments.get(index)? {
            Value::Scalar(_, bits) => Some((*bits).min(u16::MAX.into()) as usize),
            _ => None,
        },
    };
    let piece = |piece: &Piece| match *piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Location => message.location.to_string(),
        Piece::Placeholder(index, style) => {
            let width = style.width.and_then(count).unwrap_or(0);
            let options = Options { style, width, precision: style.precision.and_then(count) };
            options.value(arguments.get(index).unwrap_or(&Value::CutOff))
        }
    };
    message.pieces.iter().map(piece).collect()
}

impl Options {
    fn is_display(&self) -> bool {
        self.style.notation == Notation::Display
    }

    fn value(&self, value: &Value) -> String {
        match value {
            // A reference is no address in a shader.
            _ if self.style.notation == Notation::Pointer => "<address>".to_owned(),
            Value::Scalar(scalar, bits) => self.scalar(*scalar, *bits),
            Value::Text(text) if self.is_display() => self.text(text),
            Value::Text(text) => format!("{text:?}"),
            Value::List(elements) => self.enclosed(["[", "]"], self.each(elements)),
            Value::Fields(fields, values) => self.fields(fields, values),
            Value::Unknown(description) => format!("<{description}>"),
            Value::CutOff => "..".to_owned(),
        }
    }

    fn each(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn fields(&self, fields: &Fields, values: &[Value]) -> String {
        let named = |wanted: &str| {
            let index = fields.fields.iter().position(|(name, _)| *name == wanted);
            index.map_or_else(String::new, |index| self.value(&values[index]))
        };
        match fields.look {
            Look::Transparent => self.each(values).concat(),
            Look::Range => [&named("start"), fields.name, &named("end")].concat(),
            Look::Glam if self.is_display() => self.columns(values),
            Look::Mask if self.is_display() => Self::PLAIN.columns(values),
            Look::Mask => {
                let lane = |lane: &Value| match lane {
                    Value::Scalar(_, 0) => "0x0",
                    _ => "0xffffffff",
                };
                let lanes: Vec<_> = values.iter().map(lane).collect();
                format!("{}({})", fields.name, lanes.join(", "))
            }
            Look::Derived | Look::Glam => self.derived(fields, values),
        }
    }

    /// glam's `Display`, which heeds only the precision, and lists a transform's matrix by its columns.
    fn columns(&self, values: &[Value]) -> String {
        let options = Self { precision: self.precision, ..Self::PLAIN };
        let columns = values.iter().flat_map(|value| match value {
            Value::Fields(_, parts) if matches!(parts[..], [Value::Fields(..), ..]) => {
                options.each(parts)
            }
            _ => vec![options.value(value)],
        });
        options.enclosed(["[", "]"], columns.collect())
    }

    fn derived(&self, Fields { name, fields, .. }: &Fields, values: &[Value]) -> String {
        let mut parts = self.each(values);
        match fields {
            [] if name.is_empty() => self.text("()"),
            [] => (*name).to_owned(),
            [_] if name.is_empty() && !self.style.is_alternate => format!("({},)", parts[0]),
            [("", _), ..] => format!("{name}{}", self.enclosed(["(", ")"], parts)),
            _ => {
                for (part, (field, _)) in parts.iter_mut().zip(*fields) {
                    *part = format!("{field}: {part}");
                }
                let braces = if self.style.is_alternate { ["{", "}"] } else { ["{ ", " }"] };
                format!("{name} {}", self.enclosed(braces, parts))
            }
        }
    }

    /// With `#`, each part has lines of its own.
    fn enclosed(&self, [open, close]: [&str; 2], parts: Vec<String>) -> String {
        if parts.is_empty() || !self.style.is_alternate {
            return format!("{open}{}{close}", parts.join(", "));
        }
        let indented = parts.iter().map(|part| format!("    {},\n", part.replace('\n', "\n    ")));
        format!("{open}\n{}{close}", indented.collect::<String>())
    }
}
