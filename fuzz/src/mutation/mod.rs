//! Changes a few tokens of valid programs. The front end sees code before rustc has checked it, so whatever comes of
//! that must be refused or become a valid module: never a panic, an internal error or a hang.

mod corpus;
mod mutate;
mod test_macros;
mod token;

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fmt, fs, process};

use shader_frontend::Compiler;
use shader_frontend::api::Request;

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
    /// The hashes of the modules that have been validated.
    validated: HashSet<u64>,
    hasher: RandomState,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (fault, seeds) in &self.faults {
            writeln!(formatter, "{} times, first at seed {}: {fault}", seeds.len(), seeds[0])?;
        }
        let (refused, compiled, distinct) = (self.refused, self.compiled, self.validated.len());
        write!(formatter, "{refused} refused, {compiled} compiled, {distinct} distinct modules")
    }
}

impl Tally {
    fn examine(&mut self, seed: u64, request: &Request) {
        let fault = match compile(&mut Compiler::new(), request) {
            Ok(module) => {
                self.compiled += 1;
                let is_new = self.validated.insert(self.hasher.hash_one(&module.words));
                is_new.then(|| validate(&module.words, &module.requirements).err()).flatten()
            }
            Err(NoModule::Refused(errors)) => {
                self.refused += 1;
                let mut messages = errors.into_iter().map(|error| error.message);
                messages.find(|message| message.starts_with("the shader compiler "))
            }
            Err(other) => Some(other.to_string()),
        };
        if let Some(fault) = fault {
            let cause = fault.lines().next().unwrap_or_default().to_owned();
            self.faults.entry(cause).or_default().push(seed);
        }
    }
}

/// Compiles the mutant of each seed. If one crashes the process, it is left in the temporary folder.
pub fn run(seeds: Range<u64>) -> Result<Tally> {
    let (mutator, file) = (Mutator::new(corpus::read()?), scratch_file());
    let mut tally = Tally::default();
    for first in seeds.clone().step_by(MUTANTS_PER_THREAD) {
        let batch = (first..seeds.end).take(MUTANTS_PER_THREAD);
        let mutants: Vec<_> = batch.map(|seed| (seed, mutator.mutant(seed))).collect();
        tally = examine_all(tally, mutants, file.clone())?;
    }
    fs::remove_file(file)?;
    Ok(tally)
}

/// Prints the mutant of one seed, and what the compiler makes of it.
pub fn show(seed: u64) -> Result<()> {
    let (mutant, file) = (Mutator::new(corpus::read()?).mutant(seed), scratch_file());
    let request = write(&file, seed, &mutant)?;
    println!("{}", fs::read_to_string(&file)?);
    let worker = compiler_thread().spawn(move || compile(&mut Compiler::new(), &request))?;
    match worker.join().map_err(|_| "the compiler's thread panicked")? {
        Ok(module) => println!("{:?}", validate(&module.words, &module.requirements)),
        Err(reason) => println!("{reason}"),
    }
    Ok(fs::remove_file(file)?)
}

fn scratch_file() -> PathBuf {
    env::temp_dir().join(format!("shader-mutant-{}.rs", process::id()))
}

fn write(file: &Path, seed: u64, mutant: &Program) -> std::io::Result<Request> {
    let items = format!("// Seed {seed}\nuse shader::prelude::*;\n{}", token::print(&mutant.items));
    write_crate(file, &items, &token::print(&mutant.entry))
}

/// Examines mutants on a new thread, and watches it for a hang.
fn examine_all(mut tally: Tally, mutants: Vec<(u64, Program)>, file: PathBuf) -> Result<Tally> {
    let (progress, begun) = mpsc::channel();
    let worker = compiler_thread().spawn(move || -> Result<Tally> {
        for (seed, mutant) in mutants {
            progress.send(seed)?;
            tally.examine(seed, &write(&file, seed, &mutant)?);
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

#[cfg(test)]
mod tests {
    #[test]
    fn mutants_are_refused_or_valid() {
        let tally = super::run(0..300).unwrap();
        assert!(tally.faults.is_empty(), "{tally}");
        assert!(tally.compiled > 30 && tally.refused > 30, "the mutants are too alike: {tally}");
    }
}
