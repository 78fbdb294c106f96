//! Words an [`Error`] as a message at a token of the entry point, with notes on the way to its cause.

use std::fmt::Write;

use shader_ir::Origin;

use crate::api::Diagnostic;
use crate::capabilities;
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
}

impl capabilities::Origins for Origins {
    fn diagnostic(&self, chain: &[Origin], message: String) -> Diagnostic {
        diagnostic(&self.place(Error::unplaced(message), chain))
    }

    fn describe(&self, chain: &[Origin]) -> String {
        let places = places(&self.place(Error::unplaced(""), chain));
        notes(places.iter().filter(|place| matches!(place.source.kind, SourceKind::File(_))))
    }
}

/// The message for an error. It points at the innermost place that is in the entry point's own tokens.
pub(crate) fn diagnostic(error: &Error) -> Diagnostic {
    let (details, places) = (error.details(), places(error));
    let in_entry = places.iter().position(|place| matches!(place.source.kind, SourceKind::Entry));
    let mut message = details.message.clone();
    message += &notes(places[..in_entry.unwrap_or(places.len())].iter());
    if let Some(help) = &details.help {
        message = format!("{message}\nhelp: {help}");
    }
    Diagnostic { message, position: in_entry.map_or(0..0, |index| places[index].range.clone()) }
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

fn notes<'a>(places: impl Iterator<Item = &'a Snippet>) -> String {
    let mut text = String::new();
    for (index, place) in places.take(MAXIMUM_NOTES).enumerate() {
        let SourceKind::File(path) = &place.source.kind else { continue };
        let before = &place.source.text[..place.range.start];
        let (line, column) =
            (before.matches('\n').count() + 1, before[place.line_start()..].chars().count() + 1);
        let word = if index == 0 { "at" } else { "reached from" };
        // Writing to a string cannot fail.
        let _ = write!(text, "\n  {word} {}:{line}:{column}: `{}`", path.display(), place.line());
    }
    text
}
