//! Reads the files that `#[shader]` writes for this program. `shader-macros/src/entry/report.rs` has their format.

use std::fs;
use std::path::Path;

use crate::Result;

/// The `cfg` option under which the macro reports.
pub const OPTION: &str = "shader_report";
/// The environment variable that names the folder to report to.
pub const VARIABLE: &str = "SHADER_REPORT";

/// An entry point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The function's path, from the name of its crate.
    pub path: String,
    description: String,
    /// The module.
    pub spirv: Vec<u8>,
    /// The IR that the module was written from.
    pub ir: String,
}

impl Entry {
    /// Its path, with its description below.
    pub fn listing(&self) -> String {
        let lines: String = self.description.lines().map(|line| format!("    {line}\n")).collect();
        format!("{}\n{lines}", self.path)
    }
}

/// Empties the folder of a report, and writes anew the file that makes Cargo compile the crate again.
pub fn prepare(folder: &Path) -> Result<()> {
    let emptied = if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) };
    emptied
        .and_then(|()| fs::create_dir_all(folder))
        .and_then(|()| fs::write(folder.join("request"), ""))
        .map_err(|error| format!("cannot prepare {}: {error}", folder.display()).into())
}

/// The entry points in the folder of a report.
pub fn read(folder: &Path) -> Result<Vec<Entry>> {
    let stems = (0..).map(|number: u32| folder.join(number.to_string()));
    let entry = |stem: std::path::PathBuf| {
        let text = fs::read_to_string(stem.with_extension("txt"))?;
        let (path, description) = text.split_once('\n').unwrap_or_default();
        Ok(Entry {
            path: path.to_owned(),
            description: description.to_owned(),
            spirv: fs::read(stem.with_extension("spv"))?,
            ir: fs::read_to_string(stem.with_extension("ir"))?,
        })
    };
    stems.take_while(|stem| stem.with_extension("txt").exists()).map(entry).collect()
}

/// The entry points whose path ends in `name`, or all, in order and each with a path of its own.
pub fn choose(mut entries: Vec<Entry>, name: Option<&str>) -> Result<Vec<Entry>> {
    entries.sort();
    entries.dedup();
    // Functions inside other functions, or in a library and a binary of one name, can share their path.
    for twins in entries.chunk_by_mut(|first, second| first.path == second.path) {
        for (number, twin) in (1..).zip(twins).skip(1) {
            twin.path += &format!("-{number}");
        }
    }
    if entries.is_empty() {
        return Err("there is no entry point here\n\
                    help: choose a crate that has one with `--package`, `--example` or `--features`"
            .into());
    }
    let Some(name) = name else { return Ok(entries) };
    let known = paths(&entries);
    entries.retain(|entry| entry.path == name || entry.path.ends_with(&format!("::{name}")));
    if entries.is_empty() {
        Err(format!("there is no entry point `{name}`, only:{known}").into())
    } else {
        Ok(entries)
    }
}

/// The one entry point that was chosen.
pub fn only(entries: &[Entry]) -> Result<&Entry> {
    match entries {
        [entry] => Ok(entry),
        _ => Err(format!("name one of these entry points:{}", paths(entries)).into()),
    }
}

fn paths(entries: &[Entry]) -> String {
    entries.iter().map(|entry| format!("\n    {}", entry.path)).collect()
}
