//! spirv-val and spirv-dis.

use std::fmt;
use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};

use shader::interface::{Entry, Feature, Requirements};
use spirv_tools::assembler::{Assembler, DisassembleOptions};
use spirv_tools::val::{Validator, ValidatorOptions};

use super::skip;

/// Whether SPIRV-Tools is installed. If not, that has been reported.
#[track_caller]
fn have_tools() -> bool {
    static INSTALLED: OnceLock<bool> = OnceLock::new();
    let installed =
        *INSTALLED.get_or_init(|| Command::new("spirv-val").arg("--version").output().is_ok());
    if !installed {
        skip("its checks of the module, because SPIRV-Tools is not installed");
    }
    installed
}

/// What spirv-val says of a module on a device with these requirements, or `None` if it is not installed.
#[track_caller]
pub fn spirv_val(words: &[u32], requirements: &Requirements) -> Option<Result<(), String>> {
    if !have_tools() {
        return None;
    }
    let options = ValidatorOptions {
        scalar_block_layout: requirements.needs_feature(Feature::ScalarBlockLayout),
        uniform_buffer_standard_layout: requirements
            .needs_feature(Feature::UniformBufferStandardLayout),
        ..Default::default()
    };
    let target = requirements.target().name().parse().expect("spirv-tools knows every target");
    Some(
        spirv_tools::val::create(Some(target))
            .validate(words, Some(options))
            .map_err(|error| error.to_string()),
    )
}

/// Fails the test unless the entry point's module passes spirv-val.
#[track_caller]
pub fn validate(entry: &Entry) {
    static PASSED: Mutex<Vec<(&[u32], Requirements)>> = Mutex::new(Vec::new());
    let (passed, module) = (
        || PASSED.lock().unwrap_or_else(PoisonError::into_inner),
        (entry.spirv, entry.requirements),
    );
    if passed().contains(&module) {
        return;
    }
    match spirv_val(entry.spirv, &entry.requirements) {
        Some(Ok(())) => passed().push(module),
        Some(Err(error)) => {
            let text = text_of(entry.spirv).unwrap_or_else(|error| error);
            panic!("{text}\n{:?} does not pass spirv-val: {error}", entry.name)
        }
        None => {}
    }
}

/// A module as spirv-dis prints it, or `None` if that is not installed.
#[track_caller]
pub fn disassemble(words: &[u32]) -> Option<Disassembly> {
    if have_tools() { Some(Disassembly(text_of(words).unwrap())) } else { None }
}

fn text_of(words: &[u32]) -> Result<String, String> {
    let options =
        DisassembleOptions { no_header: true, indent: false, comment: false, ..Default::default() };
    let text = spirv_tools::assembler::create(None).disassemble(words, options);
    text.map(Option::unwrap_or_default).map_err(|error| error.to_string())
}

/// The text of a module, with one instruction on each line.
pub struct Disassembly(pub String);

impl Disassembly {
    /// The instructions that have these words next to each other, such as `OpSRem` or `Binding 2`.
    pub fn with(&self, words: &str) -> Vec<&str> {
        let words = format!(" {words} ");
        self.0.lines().filter(|line| format!(" {line} ").contains(&words)).map(str::trim).collect()
    }

    /// How many instructions have these words.
    pub fn count(&self, words: &str) -> usize {
        self.with(words).len()
    }

    /// Whether any instruction has these words.
    pub fn has(&self, words: &str) -> bool {
        self.count(words) > 0
    }

    /// The declared capabilities, in alphabetical order.
    pub fn capabilities(&self) -> Vec<&str> {
        let mut names: Vec<_> =
            self.0.lines().filter_map(|line| line.trim().strip_prefix("OpCapability ")).collect();
        names.sort_unstable();
        names
    }
}

impl fmt::Display for Disassembly {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
