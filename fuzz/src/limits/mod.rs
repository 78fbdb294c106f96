//! Measures how the compiler's time and memory grow with a program, and what a refusal past a limit costs.

mod excess;
mod growth;
#[cfg(test)]
mod tests;

use std::fmt::Write;

use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use shader_frontend::Compiler;

use crate::compile::{compile, compiler_thread, write_crate};
use crate::{Result, usage};
use excess::EXCESSES;
use growth::GROWTHS;

const ENTRY: &str = "#[shader(fragment)] fn entry(#[shader(flat)] x: u32) -> u32 { run(x) }";

/// A measurement is given up after this much CPU time, or this much memory.
const PATIENCE: Duration = Duration::from_secs(6);
const MAXIMUM_MEBIBYTES: u64 = 1024;

/// A program that can be written in any size.
#[derive(Clone, Copy)]
struct Family {
    /// What grows.
    pub name: &'static str,
    /// The items of a crate, among them `fn run(x: u32) -> u32`.
    pub items: fn(usize) -> String,
}

/// A family that has to compile.
struct Growth {
    /// The program.
    pub family: Family,
    /// A size that is large for a real shader, and a far larger one.
    pub sizes: [usize; 2],
}

/// A family that has to be refused.
struct Excess {
    /// The program.
    pub family: Family,
    /// A size past the limit.
    pub size: usize,
    /// A part of the message.
    #[cfg_attr(not(test), expect(dead_code, reason = "a measurement prints the message"))]
    pub refusal: &'static str,
}

impl Family {
    fn source(&self, size: usize) -> String {
        format!("use shader::prelude::*;\n{}", (self.items)(size))
    }
}

/// Prints a row for each family whose name holds `filter`. Each figure comes from a process of its own.
pub fn measure_all(filter: &str) -> Result<()> {
    let growths = GROWTHS.iter().map(|growth| (growth.family, growth.sizes.to_vec()));
    let excesses = EXCESSES.iter().map(|excess| (excess.family, vec![excess.size]));
    for (family, sizes) in growths.chain(excesses) {
        if !filter.split(',').any(|part| family.name.contains(part)) {
            continue;
        }
        let mut row = format!("| {} |", family.name);
        for size in sizes {
            let arguments = ["limits", "--size", &size.to_string(), family.name];
            let output = Command::new(env::current_exe()?).args(arguments).output()?;
            let text = [output.stdout, output.stderr].concat();
            write!(
                row,
                " {size} | {} |",
                String::from_utf8_lossy(&text).trim().replace('\n', " ")
            )?;
        }
        println!("{row}");
    }
    Ok(())
}

/// Prints the CPU time and the peak memory for one program, and the refusal if there is one.
pub fn measure(name: &str, size: usize) -> Result<()> {
    let growths = GROWTHS.iter().map(|growth| growth.family);
    let mut families = growths.chain(EXCESSES.iter().map(|excess| excess.family));
    let family = families.find(|family| family.name == name).ok_or("no program has this name")?;
    let file = env::temp_dir().join(format!("shader-limits-{}.rs", process::id()));
    let request = write_crate(&file, &family.source(size), ENTRY)?;
    let worker = compiler_thread().spawn(move || -> Result<_> {
        let mut compiler = Compiler::new();
        Ok((compile(&mut compiler, &request), usage::thread_time()?))
    })?;
    while !worker.is_finished()
        && usage::process_time()? < PATIENCE
        && usage::peak_mebibytes()? < MAXIMUM_MEBIBYTES
    {
        thread::sleep(Duration::from_millis(10));
    }
    fs::remove_file(file)?;
    let memory = usage::peak_mebibytes()?;
    if !worker.is_finished() {
        return Err(format!("GAVE UP after {:?}, {memory} MiB", usage::process_time()?).into());
    }
    let (outcome, time) = worker.join().map_err(|_| "the measurement panicked")??;
    print!("{} ms, {memory} MiB", time.as_millis());
    match outcome {
        Ok(compiled) => print!(", {} words", compiled.words.len()),
        Err(reason) => print!(", {}", reason.to_string().lines().next().unwrap_or_default()),
    }
    Ok(())
}

/// What `text` gives for each number below `count`, joined.
fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// `inner`, with `count` copies of `open` before it and of `close` after it.
fn nested(count: usize, open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(count), inner, &close.repeat(count)].concat()
}

/// The function `run` with this body.
fn run(body: &str) -> String {
    format!("fn run(mut x: u32) -> u32 {{\n{body}\n}}\n")
}

/// A line for each level from 1 to `count`: `template` with the level for `#`, and the one below for `@`.
fn levels(count: usize, template: &str) -> String {
    each(count, |below| {
        template.replace('#', &(below + 1).to_string()).replace('@', &below.to_string()) + "\n"
    })
}
