//! Words an [`Error`] as a message at a token of the entry point, with notes on the way to its cause.

use std::fmt::Write;

use shader_ir::Origin;

use crate::api::{Diagnostic, EntrySource, SourceLocation};
use crate::capabilities;
use crate::disk;
use crate::error::Error;
use crate::source::{Snippet, SourceKind, Span};

/// How many places a message shows at most: the cause, and the calls nearest to it.
const MAXIMUM_NOTES: usize = 8;

/// The source of each instruction. Origin 0 is no place, and each other has the call that it was inlined into.
#[derive(Default)]
pub(crate) struct Origins(Vec<(Span, Option<Origin>)>);

impl Origins {
    /// A new origin.
    pub fn add(&mut self, span: &Span, call: Option<Origin>) -> Origin {
        self.0.push((span.clone(), call));
        Origin(self.0.len() as u32)
    }

    /// The position that an origin stands for.
    pub fn span(&self, origin: Origin) -> Option<&Span> {
        Some(&self.0.get((origin.0 as usize).checked_sub(1)?)?.0)
    }

    /// Each origin in order, with its position and the call that it was inlined into.
    pub fn all(&self) -> impl Iterator<Item = (Origin, &Span, Option<Origin>)> {
        (1..).zip(&self.0).map(|(number, (span, call))| (Origin(number), span, *call))
    }

    /// Gives an error the trail that a chain of origins stands for: the outermost call first, the operation last.
    pub fn place(&self, mut error: Error, chain: &[Origin]) -> Error {
        for origin in chain.iter().rev() {
            let mut next = Some(*origin);
            while let Some((span, call)) =
                next.and_then(|origin| self.0.get((origin.0 as usize).checked_sub(1)?))
            {
                (error, next) = (error.via(span), *call);
            }
        }
        error
    }

    /// These origins as those of one entry point, for the messages about its finished code.
    pub fn of_entry<'a>(&'a self, entry: &'a EntrySource) -> impl capabilities::Origins {
        EntryOrigins { origins: self, entry }
    }
}

struct EntryOrigins<'a> {
    origins: &'a Origins,
    entry: &'a EntrySource,
}

impl capabilities::Origins for EntryOrigins<'_> {
    fn diagnostic(&self, chain: &[Origin], cause: String, help: Option<&str>) -> Diagnostic {
        let error = help.into_iter().fold(Error::unplaced(cause), Error::help);
        diagnostic(&self.origins.place(error, chain))
    }

    fn describe(&self, chain: &[Origin]) -> String {
        let places = places(&self.origins.place(Error::unplaced(""), chain));
        notes(places.iter().filter_map(|place| in_file(place).or_else(|| self.in_entry(place))))
    }
}

impl EntryOrigins<'_> {
    fn in_entry(&self, place: &Snippet) -> Option<String> {
        let SourceLocation { file, line, column } = self.entry.token_location(place.range.start)?;
        let text = disk::read_source(file).ok()?;
        let file = disk::shown_path(file).ok()?;
        let source_line = text.lines().nth(line.checked_sub(1)?)?.trim();
        Some(format!("{}:{line}:{column}: `{source_line}`", file.display()))
    }
}

/// The message for an error. It points at the innermost place that is in the entry point's own tokens.
pub(crate) fn diagnostic(error: &Error) -> Diagnostic {
    let (details, places) = (error.details(), places(error));
    let in_entry = places.iter().position(|place| matches!(place.source.kind, SourceKind::Entry));
    let mut message = details.message.clone();
    let outside = &places[..in_entry.unwrap_or(places.len())];
    message += &notes(outside.iter().filter_map(in_file));
    Diagnostic {
        message: format!(
            "{message}\nhelp: {}",
            details.help.as_deref().unwrap_or(Diagnostic::OUR_BUG)
        ),
        position: in_entry.map_or(0..0, |index| places[index].range.clone()),
        cause: outside.iter().find_map(Snippet::excerpt),
        certainty: details.certainty,
    }
}

/// Whether two errors say the same about the same line, by whichever calls they were reached.
pub(crate) fn is_same_mistake(first: &Error, second: &Error) -> bool {
    first.details().message == second.details().message
        && match (places(first).first(), places(second).first()) {
            // Two sessions each have their own copy of a file.
            (Some(first), Some(second)) => {
                first.line_start() == second.line_start() && first.line() == second.line()
            }
            _ => true,
        }
}

/// The places of a trail that a user wrote, with each line once.
fn places(error: &Error) -> Vec<Snippet> {
    let mut places: Vec<_> = error.details().trail.iter().map(Span::written).collect();
    places.retain(|place| !matches!(place.source.kind, SourceKind::Library));
    places.dedup_by(|next, last| {
        std::rc::Rc::ptr_eq(&next.source, &last.source) && next.line_start() == last.line_start()
    });
    places
}

fn in_file(place: &Snippet) -> Option<String> {
    let SourceLocation { file, line, column } = place.location()?;
    Some(format!("{}:{line}:{column}: `{}`", file.display(), place.line()))
}

fn notes(places: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for (index, place) in places.take(MAXIMUM_NOTES).enumerate() {
        let word = if index == 0 { "at" } else { "reached from" };
        // Writing to a string cannot fail.
        let _ = write!(text, "\n  {word} {place}");
    }
    text
}

#[cfg(test)]
mod tests {
    use shader_ir as ir;
    use syn::parse::Parser;

    use super::*;
    use crate::api::Certainty;
    use crate::attribute::FunctionAttributes;

    #[test]
    fn invalid_ir_is_our_bug_at_the_token_that_led_to_it() {
        let entry = EntrySource::new("#[shader(fragment)] fn broken() {}");
        let text = Snippet::whole(entry.text.clone(), SourceKind::Entry);
        let written = syn::Attribute::parse_outer.parse_str("#[shader(fragment)]").unwrap();
        let Ok(FunctionAttributes::Entry(attributes)) = FunctionAttributes::parse(&written) else {
            panic!("the attribute names a stage");
        };
        let (mut module, mut builder, mut origins) =
            (ir::Module::new(), ir::Builder::new("broken"), Origins::default());
        let origin = origins.add(&text.at(23..29).span(), None);
        builder.origin = origin;
        builder.push(ir::Kind::Return(vec![ir::Value::FALSE]));
        let function = builder.finish(&mut module, Vec::new());
        let lowered = capabilities::Lowered {
            module,
            function,
            name: "broken".to_owned(),
            workgroup_size: None,
            counts: Vec::new(),
            origin,
            attributes: &attributes,
        };
        let errors =
            capabilities::compile(lowered, false, &origins.of_entry(&entry)).err().unwrap();
        let [Diagnostic { message, position, certainty, .. }] = errors.as_slice() else {
            panic!("{errors:?}")
        };
        assert!(
            message.starts_with("the shader compiler made invalid code: ")
                && message.ends_with(Diagnostic::OUR_BUG),
            "{message}"
        );
        assert_eq!(
            (&entry.text[position.clone()], *certainty),
            ("broken", Certainty::IfRustcAccepts)
        );
    }
}
