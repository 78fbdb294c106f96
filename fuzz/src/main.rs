//! The command line of the fuzzers.

use std::process::ExitCode;

use pico_args::Arguments;
use shader_fuzz::Result;

const USAGE: &str = "\
usage: shader-fuzz COMMAND [OPTIONS]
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
        Some("help") => {
            print!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.into()),
    }
}
