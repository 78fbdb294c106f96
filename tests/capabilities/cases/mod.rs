//! One small shader for each rule. Their text is compiled again here, for every target that it can have.
//!
//! A shader that names a target has no older one. One that needs a feature which does not follow from its
//! capabilities says so in a line `/// Also needs ..`.

#![allow(dead_code, reason = "the tests use the text of these shaders, and rustc checks it")]

mod atomics;
mod descriptors;
mod images;
mod matrices;
mod pointers;
mod rays;
mod stages;
mod subgroups;
mod widths;

use std::ffi::CString;
use std::sync::LazyLock;

use shader::interface::{Entry, Target};
use shader_frontend::Compiler;
use shader_frontend::api::{
    Compiled, CrateEnvironment, Diagnostic, EnclosingModule, EntrySource, Outcome, Request,
};

const FILES: [&str; 9] = [
    include_str!("atomics.rs"),
    include_str!("descriptors.rs"),
    include_str!("images.rs"),
    include_str!("matrices.rs"),
    include_str!("pointers.rs"),
    include_str!("rays.rs"),
    include_str!("stages.rs"),
    include_str!("subgroups.rs"),
    include_str!("widths.rs"),
];

/// A shader, with what it declares.
pub struct Case {
    pub name: &'static str,
    pub source: &'static str,
    pub declared: Vec<&'static str>,
    /// The feature that it needs besides those that the manual gives for its capabilities.
    pub also: Option<&'static str>,
    /// One for each target, the oldest first.
    pub entries: Vec<Entry>,
}

type Compile<'a> = &'a mut dyn FnMut(&str) -> Result<Box<Compiled>, Vec<Diagnostic>>;

impl Case {
    fn new(source: &'static str, compile: Compile<'_>) -> Self {
        let between = |start, end| Some(source.split_once(start)?.1.split_once(end)?.0);
        let name = between("\nfn ", '(').unwrap();
        let oldest = between("target = \"", '"').unwrap_or_default();
        let untargeted = [" ", "\n    "].iter().fold(source.to_owned(), |text, gap| {
            text.replace(&format!(",{gap}target = \"{oldest}\""), "")
        });
        let entry = |target: &Target| {
            let text = untargeted.replacen(
                "\nfn ",
                &format!("\n#[shader(target = {:?})]\nfn ", target.name()),
                1,
            );
            let compiled = compile(&text).unwrap_or_else(|errors| panic!("{text}\n{errors:?}"));
            assert_eq!(compiled.warnings, [], "{text}");
            let Compiled { words, interface, requirements, .. } = *compiled;
            Entry {
                name: Box::leak(CString::new(name).unwrap().into()),
                spirv: words.leak(),
                interface,
                requirements,
            }
        };
        Self {
            name,
            source,
            declared: between("capabilities(", ')')
                .map_or(Vec::new(), |names| names.split(',').map(str::trim).collect()),
            also: between("Also needs `", '`'),
            entries: Target::ALL
                .iter()
                .filter(|target| target.name() >= oldest)
                .map(entry)
                .collect(),
        }
    }

    /// The module for the default target.
    pub fn usual(&self) -> &Entry {
        self.entries.iter().find(|entry| entry.requirements.target() == Target::default()).unwrap()
    }
}

/// Runs `work` with a compiler for the text of one entry point, on a thread with the stack that it needs.
pub fn with_compiler<T: Send + 'static>(work: fn(Compile<'_>) -> T) -> T {
    let run = move || {
        let mut compiler = Compiler::new();
        work(&mut |source| {
            let text = format!(
                "mod case {{\nuse shader::{{cooperative_matrix::*, prelude::*, ray_tracing::*}};\n{source}\n}}"
            );
            let enclosing_module = Some(EnclosingModule { text, path_to_entry: Vec::new() });
            let entry = EntrySource { enclosing_module, ..EntrySource::new(source) };
            match compiler.compile(&Request::new(CrateEnvironment::new("cases", None), entry)) {
                Outcome::Compiled(compiled) => Ok(compiled),
                Outcome::Failed(errors) => Err(errors),
                Outcome::NeedsCrate(path) => panic!("{source}\nneeds the crate {path:?}"),
            }
        })
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap()
}

pub fn all() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        with_compiler(|compile| {
            let sources = FILES
                .iter()
                .flat_map(|file| file.split("\n\n"))
                .filter(|item| item.contains("\nfn "));
            sources.map(|source| Case::new(source, compile)).collect()
        })
    });
    &CASES
}
