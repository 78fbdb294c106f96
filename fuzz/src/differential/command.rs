//! The commands `compare`, `record`, `replay` and `show`.

use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write as _;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, thread};

use pico_args::Arguments;

use super::{Cpu, Failure, Mode, Outputs, Vulkan, shrink};
use crate::compile::compiler_thread;
use crate::{Result, generate};

/// How many programs share a run of rustc, and a crate of the shader compiler.
const BATCH: usize = 100;

/// A seed with what the CPU made of its program.
struct Case {
    seed: u64,
    source: String,
    expected: Outputs,
}

/// Compares programs on the CPU and on Vulkan, and shrinks those that fail.
pub fn compare(mut arguments: Arguments) -> Result<()> {
    let mode = if arguments.contains("--debug") { Mode::Debug } else { Mode::Release };
    let shrinks = !arguments.contains("--no-shrink");
    let (seeds, threads) = (seeds(&mut arguments)?, threads(&mut arguments)?);
    finish(arguments)?;
    check_batches(&seeds, threads, mode, |vulkan, seeds| {
        let cpu = Cpu::new(mode)?;
        let cases = run_on_cpu(&cpu, seeds)?;
        check(vulkan, &cases, shrinks.then_some(&cpu))
    })
}

/// Writes what the CPU makes of programs to a file: a line for each, with its seed and a hash of its source.
pub fn record(mut arguments: Arguments) -> Result<()> {
    let seeds = seeds(&mut arguments)?;
    let file: PathBuf = arguments.free_from_str()?;
    finish(arguments)?;
    let (cpu, mut recording) = (Cpu::new(Mode::Release)?, String::new());
    for batch in seeds.chunks(BATCH) {
        for Case { seed, source, expected } in run_on_cpu(&cpu, batch)? {
            writeln!(recording, "{seed} {} {expected}", fingerprint(&source))?;
        }
    }
    Ok(fs::write(file, recording)?)
}

/// Compares programs on Vulkan with a recording. This needs no rustc.
pub fn replay(mut arguments: Arguments) -> Result<()> {
    let threads = threads(&mut arguments)?;
    let file: PathBuf = arguments.free_from_str()?;
    finish(arguments)?;
    let recording =
        fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    check_batches(
        &recording.lines().collect::<Vec<_>>(),
        threads,
        Mode::Release,
        |vulkan, lines| {
            let cases: Result<Vec<_>> = lines.iter().map(|line| recorded_case(line)).collect();
            check(vulkan, &cases?, None)
        },
    )
}

/// Prints the program of a seed.
pub fn show(mut arguments: Arguments) -> Result<()> {
    let seed = arguments.free_from_str()?;
    finish(arguments)?;
    print!("{}", formatted(&generate::program(seed).text()));
    Ok(())
}

fn seeds(arguments: &mut Arguments) -> Result<Vec<u64>> {
    let first: u64 = arguments.opt_value_from_str("--from")?.unwrap_or(0);
    let count = arguments.opt_value_from_str("--count")?.unwrap_or(1000);
    Ok((first..=u64::MAX).take(count).collect())
}

fn threads(arguments: &mut Arguments) -> Result<usize> {
    let threads = arguments.opt_value_from_str("--threads")?;
    Ok(threads.map_or_else(thread::available_parallelism, Ok)?.get())
}

fn finish(arguments: Arguments) -> Result<()> {
    match arguments.finish().first() {
        Some(argument) => Err(format!("unexpected argument {}", argument.display()).into()),
        None => Ok(()),
    }
}

fn run_on_cpu(cpu: &Cpu, seeds: &[u64]) -> Result<Vec<Case>> {
    let sources: Vec<_> = seeds.iter().map(|&seed| generate::program(seed).text()).collect();
    let results = cpu.run(&sources)?;
    let mut cases = Vec::new();
    for ((&seed, source), expected) in seeds.iter().zip(sources).zip(results) {
        match expected {
            Ok(expected) if expected.is_vacuous() => {
                println!("seed {seed} is left out: it always panics")
            }
            Ok(expected) => cases.push(Case { seed, source, expected }),
            Err(error) => println!("seed {seed} is left out: rustc says {error}"),
        }
    }
    Ok(cases)
}

fn recorded_case(line: &str) -> Result<Case> {
    let [seed, recorded, outputs] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return Err(format!("this is no line of a recording: {line}").into());
    };
    let seed = seed.parse()?;
    let source = generate::program(seed).text();
    if recorded != fingerprint(&source) {
        return Err(
            "the recording was made by another version of this program: record it again".into()
        );
    }
    Ok(Case { seed, source, expected: outputs.parse()? })
}

fn fingerprint(source: &str) -> String {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// How many programs were compared, and how many of those failed.
#[derive(Default)]
struct Tally {
    compared: AtomicUsize,
    failed: AtomicUsize,
}

/// Shares the batches of `work` among threads, each with a device, and prints a summary.
///
/// `check_batch` says of each program that it compared whether it passed.
fn check_batches<T: Sync>(
    work: &[T],
    threads: usize,
    mode: Mode,
    check_batch: impl Fn(&Vulkan, &[T]) -> Result<Vec<bool>> + Sync,
) -> Result<()> {
    let (start, next, tally) = (Instant::now(), AtomicUsize::new(0), Tally::default());
    let devices = (0..threads.min(work.len().div_ceil(BATCH))).map(|_| Vulkan::new(mode));
    let devices = devices.collect::<Result<Vec<_>>>()?;
    let first = devices.first().ok_or("there are no programs to compare")?;
    for missing in first.missing_checks() {
        println!("{missing} is not installed, and its checks are skipped");
    }
    let work_on = |vulkan| -> Result<()> {
        while let Some(batch) = work.chunks(BATCH).nth(next.fetch_add(1, Ordering::Relaxed)) {
            for has_passed in check_batch(vulkan, batch)? {
                tally.compared.fetch_add(1, Ordering::Relaxed);
                tally.failed.fetch_add(usize::from(!has_passed), Ordering::Relaxed);
            }
        }
        Ok(())
    };
    thread::scope(|scope| -> Result<()> {
        let spawn = |vulkan| compiler_thread().spawn_scoped(scope, move || work_on(vulkan));
        let workers = devices.iter().map(spawn).collect::<std::io::Result<Vec<_>>>()?;
        workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| "a thread panicked")?)
    })?;
    let (compared, failed) = (tally.compared.into_inner(), tally.failed.into_inner());
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{compared} programs compared on {} in {seconds:.1} s, and {failed} failed",
        first.name()
    );
    if failed == 0 { Ok(()) } else { Err("some programs failed".into()) }
}

/// Runs cases on Vulkan, and prints those that fail: shrunk, if there is a rustc to do it with.
fn check(vulkan: &Vulkan, cases: &[Case], cpu: Option<&Cpu>) -> Result<Vec<bool>> {
    let sources: Vec<_> = cases.iter().map(|case| case.source.clone()).collect();
    // A driver that crashes or runs out of memory takes this process with it, and leaves only this line.
    if let [first, .., last] = cases {
        eprintln!("comparing seeds {} to {}", first.seed, last.seed);
    }
    let mut passed = Vec::new();
    for (Case { seed, expected, .. }, found) in cases.iter().zip(vulkan.run(&sources)?) {
        let failure = Failure::of(found, expected);
        passed.push(failure.is_none());
        let Some(mut failure) = failure else { continue };
        let mut program = generate::program(*seed);
        if let Some(cpu) = cpu {
            (program, failure) = shrink(program, failure, cpu, &|sources| vulkan.run(sources))?;
        }
        println!(
            "seed {seed} fails: {failure}\n{}\
             to repeat it: cargo run -p shader-fuzz -- compare --from {seed} --count 1{}\n",
            formatted(&program.text()),
            if vulkan.mode == Mode::Debug { " --debug" } else { "" }
        );
    }
    Ok(passed)
}

/// The source as rustfmt lays it out, or as it is if that is not installed.
fn formatted(source: &str) -> String {
    let format = || {
        let mut rustfmt = Command::new("rustfmt");
        let rustfmt = rustfmt.arg("--edition=2024").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = rustfmt.stderr(Stdio::null()).spawn().ok()?;
        child.stdin.take()?.write_all(source.as_bytes()).ok()?;
        let output = child.wait_with_output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    };
    format().unwrap_or_else(|| source.to_owned())
}
