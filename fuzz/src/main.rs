//! The command line of the fuzzers.

use std::process::ExitCode;
use std::time::Duration;

use pico_args::Arguments;
use shader_fuzz::{Result, differential, limits, mutation};

const USAGE: &str = "\
usage: shader-fuzz COMMAND [OPTIONS]

compare           runs generated programs on the CPU and on Vulkan, and shrinks those that fail
    --from N      the first seed, by default 0
    --count N     how many, by default 1000
    --threads N   by default one for each core
    --debug       checks for overflow, and compares the messages of panics
    --no-shrink   prints failing programs whole
record FILE       writes what generated programs give on the CPU; takes --from and --count
replay FILE       compares the recorded programs on Vulkan, without a Rust toolchain; takes --threads
show SEED         prints a generated program
limits [NAMES]    measures large programs, or those whose name holds one of NAMES, which commas separate
    --size N      measures the one program of exactly that name, in this size
mutants           compiles mutants of the repository's shaders, and reports panics, hangs and invalid modules
    --from N      the first seed, by default 0
    --count N     how many, by default 1000
    --seconds N   stops early after this long
";

fn main() -> ExitCode {
    match run(Arguments::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut arguments: Arguments) -> Result<()> {
    match arguments.subcommand()?.as_deref() {
        Some("limits") => {
            let size = arguments.opt_value_from_str("--size")?;
            let name: String = arguments.opt_free_from_str()?.unwrap_or_default();
            size.map_or_else(|| limits::measure_all(&name), |size| limits::measure(&name, size))
        }
        Some("mutants") => mutants(arguments),
        Some("compare") => differential::compare(arguments),
        Some("record") => differential::record(arguments),
        Some("replay") => differential::replay(arguments),
        Some("show") => differential::show(arguments),
        Some("help") => {
            print!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.into()),
    }
}

fn mutants(mut arguments: Arguments) -> Result<()> {
    let first = arguments.opt_value_from_str("--from")?.unwrap_or(0);
    let count: u64 = arguments.opt_value_from_str("--count")?.unwrap_or(1000);
    let time =
        arguments.opt_value_from_str("--seconds")?.map_or(Duration::MAX, Duration::from_secs);
    let tally = mutation::run(first..first + count, time)?;
    println!("{tally}");
    if tally.faults.is_empty() { Ok(()) } else { Err("some mutants show faults".into()) }
}
