//! Compiles source text as `#[shader]` does, and validates the result.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, thread};

use shader::interface::{Feature, Requirements};
use shader_frontend::Compiler;
use shader_frontend::api::{
    Compiled, CrateEnvironment, Diagnostic, EntrySource, Outcome, Request, SourceLocation,
};
use spirv_tools::val::{Validator, ValidatorOptions};

/// The stack that the macro gives the compiler.
const STACK_BYTES: usize = 256 << 20;

/// Why the compiler gave no module.
#[derive(Clone, Debug)]
pub enum NoModule {
    /// It reported errors.
    Refused(Vec<Diagnostic>),
    /// It asked for the source of this crate.
    NeedsCrate(String),
    /// It panicked with this message.
    Panicked(String),
}

impl fmt::Display for NoModule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(errors) => errors
                .iter()
                .try_for_each(|error| writeln!(formatter, "refused: {}", error.message)),
            Self::NeedsCrate(name) => write!(formatter, "it needs the crate {name}"),
            Self::Panicked(message) => write!(formatter, "the compiler panicked: {message}"),
        }
    }
}

/// A thread whose stack is deep enough for [`compile`].
pub fn compiler_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Writes a crate of `items` and then the function `entry` to `file`, and gives the request for that entry point.
pub fn write_crate(file: &Path, items: &str, entry: &str) -> std::io::Result<Request> {
    let source = format!("{items}\n{entry}");
    fs::write(file, &source)?;
    let name_offset = items.len() + 1 + entry.find("fn ").map_or(0, |start| start + "fn ".len());
    let before_name = &source[..name_offset];
    let location = SourceLocation {
        file: file.to_owned(),
        line: before_name.matches('\n').count() + 1,
        column: before_name.chars().rev().take_while(|&letter| letter != '\n').count() + 1,
    };
    let entry = EntrySource { location: Some(location), ..EntrySource::new(entry) };
    Ok(Request::new(CrateEnvironment::new("fuzzed", Some(file.to_owned())), entry))
}

/// The newest build of a library that cargo made for this executable.
pub fn built_library(name: &str) -> crate::Result<PathBuf> {
    let executable = env::current_exe()?;
    let folders = executable.ancestors().skip(1).take(2).map(|folder| folder.join("deps"));
    let libraries = folders.flat_map(fs::read_dir).flatten().flatten().filter(|file| {
        let file = file.file_name().to_string_lossy().into_owned();
        file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib")
    });
    let newest = libraries.max_by_key(|file| file.metadata().and_then(|data| data.modified()).ok());
    Ok(newest
        .ok_or(format!("{name} is not beside this executable: run it with `cargo run`"))?
        .path())
}

/// Compiles an entry point. Call it on a [`compiler_thread`].
pub fn compile(compiler: &mut Compiler, request: &Request) -> Result<Compiled, NoModule> {
    match panic::catch_unwind(AssertUnwindSafe(|| compiler.compile(request))) {
        Ok(Outcome::Compiled(compiled)) => Ok(*compiled),
        Ok(Outcome::Failed(errors)) => Err(NoModule::Refused(errors)),
        Ok(Outcome::NeedsCrate(path)) => Err(NoModule::NeedsCrate(format!("{path:?}"))),
        Err(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied());
            Err(NoModule::Panicked(text.unwrap_or("no message").to_owned()))
        }
    }
}

/// Compiles a crate of `items` and `entry`, with a compiler and a thread of its own.
#[cfg(test)]
pub fn compile_alone(items: &str, entry: &str) -> std::io::Result<Result<Compiled, NoModule>> {
    let (process, thread) = (std::process::id(), thread::current().id());
    let file = env::temp_dir().join(format!("shader-{process}-{thread:?}.rs"));
    let request = write_crate(&file, items, entry)?;
    let worker = compiler_thread().spawn(move || compile(&mut Compiler::new(), &request))?;
    let outcome = worker.join().expect("a panic of the compiler is caught");
    fs::remove_file(file).map(|()| outcome)
}

/// Runs spirv-val on a module for a device with these requirements. The error is what it said.
pub fn validate(words: &[u32], requirements: &Requirements) -> Result<(), String> {
    let options = ValidatorOptions {
        scalar_block_layout: requirements.needs_feature(Feature::ScalarBlockLayout),
        uniform_buffer_standard_layout: requirements
            .needs_feature(Feature::UniformBufferStandardLayout),
        ..Default::default()
    };
    let target = requirements.target().name().parse().expect("spirv-tools knows every target");
    let validator = spirv_tools::val::create(Some(target));
    validator.validate(words, Some(options)).map_err(|error| error.to_string())
}
