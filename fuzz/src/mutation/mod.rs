//! Changes a few tokens of valid programs. The front end sees code before rustc has checked it, so whatever comes of
//! that must be refused or become a valid module: never a panic or a hang. An internal error
//! is a fault unless rustc refuses the mutant too, since the user then sees only what rustc says.

mod corpus;
mod mutate;
mod rustc;
mod test_macros;
#[cfg(test)]
mod tests;
mod token;

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fmt, fs, process};

use shader_frontend::Compiler;
use shader_frontend::api::{Purpose, Request};

use crate::compile::{NoModule, compile, compiler_thread, validate, write_crate};
use crate::{Result, usage};
use corpus::Program;
use mutate::Mutator;

/// A mutant that takes this much CPU time counts as a hang.
const PATIENCE: Duration = Duration::from_secs(10);

/// How many mutants one thread compiles. A thread keeps every text that it has lexed.
const MUTANTS_PER_THREAD: usize = 500;

/// What came of some mutants.
#[derive(Default)]
pub struct Tally {
    /// How many were refused.
    pub refused: u64,
    /// How many became a module.
    pub compiled: u64,
    /// Each fault, with the seeds that show it.
    pub faults: BTreeMap<String, Vec<u64>>,
    /// How many of the refused ones rustc was asked about.
    shown_to_rustc: u64,
    /// The internal errors that have been seen, less the names in them.
    wordings: HashSet<String>,
    /// The hashes of the modules that have been validated.
    validated: HashSet<u64>,
    hasher: RandomState,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (fault, seeds) in &self.faults {
            writeln!(
                formatter,
                "{} times, as in {}: {fault}",
                seeds.len(),
                kept_file(seeds[0]).display()
            )?;
        }
        write!(formatter, "{} refused ({} shown to rustc), ", self.refused, self.shown_to_rustc)?;
        write!(formatter, "{} compiled ({} distinct modules)", self.compiled, self.validated.len())
    }
}

impl Tally {
    fn examine(&mut self, seed: u64, file: &Path, request: &Request) -> Result<()> {
        let fault = match compile(&mut Compiler::new(), request) {
            Ok(module) => {
                self.compiled += 1;
                let is_new = self.validated.insert(self.hasher.hash_one(&module.words));
                is_new.then(|| validate(&module.words, &module.requirements).err()).flatten()
            }
            Err(NoModule::Refused(errors)) => {
                self.refused += 1;
                let mut messages = errors.into_iter().map(|error| error.message);
                match messages.find(|message| self.is_suspect(message)) {
                    Some(message) => {
                        self.shown_to_rustc += 1;
                        rustc::blames_compiler(file)?.then_some(message)
                    }
                    None => None,
                }
            }
            Err(other) => Some(other.to_string()),
        };
        if let Some(fault) = fault {
            let cause = fault.lines().next().unwrap_or_default().to_owned();
            if !self.faults.contains_key(&cause) {
                fs::copy(file, kept_file(seed))?;
            }
            self.faults.entry(cause).or_default().push(seed);
        }
        Ok(())
    }

    /// Whether an error is internal, and the first of its wording. Asking rustc costs as much as 100 mutants.
    fn is_suspect(&mut self, message: &str) -> bool {
        let wording = message.split(['`', '\n']).next().unwrap_or_default();
        message.starts_with("the shader compiler ") && self.wordings.insert(wording.to_owned())
    }
}

/// Compiles the mutant of each seed, or as many as `time` allows. One that crashes the process is left in the
/// temporary folder.
pub fn run(seeds: Range<u64>, time: Duration) -> Result<Tally> {
    let (mutator, file) = (Mutator::new(corpus::read()?), scratch_file());
    let (mut tally, start) = (Tally::default(), Instant::now());
    for first in seeds.clone().step_by(MUTANTS_PER_THREAD).take_while(|_| start.elapsed() < time) {
        let batch = (first..seeds.end).take(MUTANTS_PER_THREAD);
        let mutants: Vec<_> = batch.map(|seed| (seed, mutator.mutant(seed))).collect();
        tally = examine_all(tally, mutants, file.clone())?;
    }
    fs::remove_file(file)?;
    Ok(tally)
}

/// Where a mutant that shows a fault is kept. A seed stands for it only until the corpus changes.
fn kept_file(seed: u64) -> PathBuf {
    env::temp_dir().join(format!("shader-fault-{seed}.rs"))
}

fn scratch_file() -> PathBuf {
    env::temp_dir().join(format!("shader-mutant-{}.rs", process::id()))
}

fn write(file: &Path, seed: u64, mutant: &Program) -> std::io::Result<Request> {
    let items = format!("// Seed {seed}\nuse shader::prelude::*;\n{}", token::print(&mutant.items));
    let request = write_crate(file, &items, &token::print(&mutant.entry))?;
    let purpose = if seed.is_multiple_of(2) { Purpose::Build } else { Purpose::Reload };
    Ok(Request { purpose, ..request })
}

/// Examines mutants on a new thread, and watches it for a hang.
fn examine_all(mut tally: Tally, mutants: Vec<(u64, Program)>, file: PathBuf) -> Result<Tally> {
    let (progress, begun) = mpsc::channel();
    let worker = compiler_thread().spawn(move || -> Result<Tally> {
        for (seed, mutant) in mutants {
            progress.send(seed)?;
            tally.examine(seed, &file, &write(&file, seed, &mutant)?)?;
        }
        Ok(tally)
    })?;
    let (mut seed, mut deadline) = (0, None);
    loop {
        match begun.recv_timeout(Duration::from_secs(1)) {
            Ok(next) => (seed, deadline) = (next, None),
            Err(RecvTimeoutError::Timeout) => {
                let now = usage::process_time()?;
                if now > *deadline.get_or_insert(now + PATIENCE) {
                    return Err(format!("the compiler hangs at seed {seed}").into());
                }
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    worker.join().map_err(|_| "the compiler's thread panicked")?
}
