//! Finds the file, the line and the column of a position, for `debug` mode.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shader_interface::Location;

use crate::api::EntrySource;
use crate::disk;
use crate::source::{Snippet, Source, SourceKind, Span};
use crate::symbol::Symbol;

/// What stands for the file of an entry point that is known by its text alone.
const NO_FILE: &str = "<entry point>";

/// Locates the positions that one entry point reaches.
pub(crate) struct Locator<'entry> {
    entry: &'entry EntrySource,
    /// The text of each file that a position has been found in, unless it has to be read from disk.
    texts: FxHashMap<&'static str, Rc<Source>>,
}

impl<'entry> Locator<'entry> {
    /// A locator for `entry` and what it calls.
    pub fn new(entry: &'entry EntrySource) -> Self {
        Self { entry, texts: FxHashMap::default() }
    }

    /// Where a person wrote what stands at `span`.
    pub fn locate(&mut self, span: &Span) -> Location {
        let place = span.written();
        if let SourceKind::File(path) = &place.source.kind {
            return self.in_text(&path.to_string_lossy(), &place);
        }
        match self.entry.token_location(place.range.start) {
            Some(token) => location(&token.file.to_string_lossy(), token.line, token.column),
            None => self.in_text(NO_FILE, &place),
        }
    }

    /// The text of a file that a position has been found in.
    pub fn text_of(&self, file: &str) -> String {
        match self.texts.get(file) {
            Some(source) => source.text.to_string(),
            None => disk::read_source(file.as_ref()).unwrap_or_default(),
        }
    }

    fn in_text(&mut self, file: &str, place: &Snippet) -> Location {
        let (line, column) = place.source.line_and_column(place.range.start);
        let location = location(file, line, column);
        self.texts.entry(location.file).or_insert_with(|| place.source.clone());
        location
    }
}

fn location(file: &str, line: usize, column: usize) -> Location {
    Location { file: Symbol::new(file).as_str(), line: line as u32, column: column as u32 }
}
