//! Compiles a table's shader and runs it.
//!
//! The test calls the compiler itself, as `#[shader]` does, so that one expression that fails leaves the rest to run.

use std::fs;
use std::path::Path;
use std::thread;

use shader::bytemuck::Pod;
use shader::interface::Entry;
use shader::runtime::{Device, UntypedBindings};
use shader_frontend::Compiler;
use shader_frontend::api::{CrateEnvironment, EntrySource, Outcome, Request, SourceLocation};

use super::program::Program;
use crate::support;

const STACK_BYTES: usize = 256 << 20;

/// Compiles the last item of a crate, whose text stays on disk for a look after a failure.
pub fn compile(name: &str, source: &str) -> Result<Entry, String> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("rs");
    fs::write(&file, source).expect("the target folder is writable");
    let (before, item) =
        source.split_at(source.find("#[shader(compute").expect("the source has an entry point"));
    let mut entry = EntrySource::new(item);
    entry.location = Some(SourceLocation {
        file: file.clone(),
        line: before.lines().count() + 2,
        column: "fn ".len() + 1,
    });
    let request = Request::new(CrateEnvironment::new(name, Some(file)), entry);
    let worker = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || Compiler::new().compile(&request));
    let compiled =
        match worker.expect("a thread starts").join().map_err(|_| "the compiler panicked")? {
            Outcome::Compiled(compiled) => compiled,
            Outcome::Failed(errors) => return Err(errors[0].message.clone()),
            Outcome::NeedsCrate(path) => return Err(format!("it needs the crate {path:?}")),
        };
    support::spirv_val(&compiled.words, &compiled.requirements).transpose()?;
    Ok(Entry {
        name: c"table",
        spirv: compiled.words.leak(),
        interface: compiled.interface,
        requirements: compiled.requirements,
    })
}

/// The cells of the output, or `None` if no device can run the shader.
pub fn run(entry: Entry, program: &Program) -> Result<Option<Vec<f64>>, String> {
    let Some(gpu) = support::gpu(&[entry]) else { return Ok(None) };
    let input = program.input();
    let output = if program.has_doubles() {
        dispatch(&gpu, &entry, program, &input)
    } else {
        let words: Vec<u32> = input.iter().map(|&cell| cell as u32).collect();
        dispatch(&gpu, &entry, program, &words)
    };
    output.map(Some).map_err(|error| format!("the driver says: {error}"))
}

fn dispatch<Cell: Pod + Into<f64>>(
    device: &Device,
    entry: &Entry,
    program: &Program,
    input: &[Cell],
) -> shader::runtime::Result<Vec<f64>> {
    let (input, output) =
        (device.buffer(input)?, device.zeroed_buffer::<Cell>(program.output_cells())?);
    // SAFETY: the module came from the compiler, and has passed spirv-val.
    let pipeline = unsafe { device.untyped_compute_pipeline(entry) }?;
    let [from, to] = [0, 1].map(|index| entry.interface.descriptors[index].parameter);
    pipeline.dispatch(
        program.workgroups(),
        &UntypedBindings::default().bind(from, &input).bind(to, &output),
    )?;
    Ok(output.read()?.into_iter().map(Into::into).collect())
}
