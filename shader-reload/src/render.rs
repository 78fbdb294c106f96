//! Lays messages out as rustc does, and prints them.

use std::io::Write;
use std::path::{Path, PathBuf};

use shader_frontend::api::{Certainty, Diagnostic, EntrySource, Excerpt, SourceLocation};
use shader_frontend::disk;
use shader_interface::Recipe;

/// What stands for the compiler's own admission of a bug, which assumes that rustc accepts the code.
const ASK_RUSTC: &str =
    "`cargo check` says more; if it finds nothing, this is a bug in the `shader` crate";

/// What goes before a fix that assumes that rustc accepts the code.
const UNSEEN_BY_RUSTC: &str = "note: rustc has not seen this edit: for a misspelling or a wrong type, `cargo check` says more";

/// Writes to the standard error stream. Unlike `eprintln!`, this survives a closed one.
pub fn print(text: &str) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// How grave a message is.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Error,
    Warning,
}

/// Words the messages about one entry point.
pub(crate) struct Renderer<'a> {
    pub recipe: &'a Recipe,
    pub entry: &'a EntrySource,
}

impl Renderer<'_> {
    pub fn all(&self, level: Level, diagnostics: &[Diagnostic]) -> Vec<String> {
        diagnostics.iter().map(|diagnostic| self.one(level, diagnostic)).collect()
    }

    /// The error for an edit that the running program cannot take, because of `change`.
    pub fn rebuild_needed(&self, change: &str) -> String {
        let name = self.recipe.path.join("::");
        let notes = ["help: build and start the program again, or undo the change"];
        self.lay_out(
            &format!("error: rebuild needed for `{name}`: {change}"),
            self.name(),
            &notes.map(str::to_owned),
        )
    }

    fn one(&self, level: Level, diagnostic: &Diagnostic) -> String {
        let message = diagnostic.message.replace(Diagnostic::OUR_BUG, ASK_RUSTC);
        let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
        let label = match level {
            Level::Error => "error",
            Level::Warning => "warning",
        };
        let headline = format!("{label}: {}", lines.next().unwrap_or_default());
        let (mut helps, mut notes): (Vec<_>, Vec<_>) =
            lines.map(str::to_owned).partition(|line| line.starts_with("help: "));
        let in_entry = self.in_entry(diagnostic);
        if let Some(cause) = &diagnostic.cause {
            let shown = format!("at {}: ", spell(&cause.start));
            notes.retain(|note| !note.starts_with(&shown));
            notes
                .extend(in_entry.iter().map(|call| format!("reached from {}", spell(&call.start))));
        }
        notes.iter_mut().for_each(|note| note.insert_str(0, "note: "));
        if diagnostic.certainty == Certainty::IfRustcAccepts && !message.contains(ASK_RUSTC) {
            notes.push(UNSEEN_BY_RUSTC.to_owned());
        }
        notes.append(&mut helps);
        self.lay_out(
            &headline,
            diagnostic.cause.clone().or(in_entry).or_else(|| self.name()),
            &notes,
        )
    }

    /// The part of the entry point that a message is about.
    fn in_entry(&self, diagnostic: &Diagnostic) -> Option<Excerpt> {
        let width =
            self.entry.text.get(diagnostic.position.clone())?.lines().next()?.chars().count();
        Some(Excerpt {
            start: self.entry.token_location(diagnostic.position.start)?.clone(),
            width,
        })
    }

    fn name(&self) -> Option<Excerpt> {
        Some(Excerpt {
            start: self.entry.location.clone()?,
            width: self.recipe.path.last()?.chars().count(),
        })
    }

    fn lay_out(&self, headline: &str, place: Option<Excerpt>, notes: &[String]) -> String {
        let number = place.as_ref().map(|place| place.start.line.to_string()).unwrap_or_default();
        let (margin, mut lines) = (" ".repeat(number.len()), vec![headline.to_owned()]);
        if let Some(Excerpt { start, width }) = place {
            let start = SourceLocation { file: self.on_disk(&start.file), ..start };
            lines.push(format!("{margin}--> {}", spell(&start)));
            let text = disk::read_source(&start.file).unwrap_or_default();
            if let Some(line) = text.lines().nth(start.line.saturating_sub(1)) {
                let widen = |text: &str| text.replace('\t', "    ");
                let before =
                    widen(&String::from_iter(line.chars().take(start.column.saturating_sub(1))));
                let marks = " ".repeat(before.chars().count()) + &"^".repeat(width.max(1));
                lines.extend([
                    format!("{margin} |"),
                    format!("{number} | {}", widen(line)),
                    format!("{margin} | {marks}"),
                ]);
            }
        }
        lines.extend(notes.iter().map(|note| format!("{margin} = {note}")));
        lines.join("\n")
    }

    /// The path that rustc would show for a file, which may be known by the name under which its crate exports it.
    fn on_disk(&self, file: &Path) -> PathBuf {
        let home = &self.recipe.home;
        let is_own =
            Path::new(home.root_file).parent().is_some_and(|folder| file.starts_with(folder));
        let exported = self.recipe.libraries.iter().filter(|_| !is_own).find_map(|library| {
            let root = Path::new(library.built.folder).join(library.built.root_file);
            Some(root.with_file_name(file.strip_prefix(library.built.name).ok()?))
        });
        let file = exported.as_deref().unwrap_or(file);
        file.strip_prefix(home.folder).unwrap_or(file).to_owned()
    }
}

fn spell(SourceLocation { file, line, column }: &SourceLocation) -> String {
    format!("{}:{line}:{column}", file.display())
}
