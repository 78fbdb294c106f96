//! `cargo shader`: lists a crate's entry points, writes their SPIR-V, and prints their IR.
//!
//! It compiles nothing itself. It has Cargo check the crate and asks `#[shader]` for a report, so the modules are the
//! very ones that a build embeds.

mod cargo;
mod report;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pico_args::Arguments;
use rspirv::binary::Disassemble;

use cargo::Selection;
use report::Entry;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo shader COMMAND [OPTIONS]

list [ENTRY]                   the entry points, with their interfaces and requirements
build [ENTRY] [--out-dir DIR]  writes a .spv file for each, by default to target/spirv
ir ENTRY                       the compiler's IR of one
disassemble ENTRY              the SPIR-V of one, as text

ENTRY is a function's name, with as much of its path as tells it from others.

These choose what is compiled, as they do for Cargo. By default that is the package's library and binaries.
    -p, --package NAME   --workspace   --manifest-path PATH
    --lib   --bin NAME   --example NAME   --test NAME
    -F, --features LIST   --all-features   --no-default-features
    --release   --target TRIPLE   --locked   --offline
";

enum Command {
    List,
    Build { folder: Option<PathBuf> },
    Ir,
    Disassemble,
}

fn main() -> ExitCode {
    // Cargo passes the name of its subcommand first.
    let mut words = std::env::args_os().skip(1).peekable();
    words.next_if(|word| word == "shader");
    let printed =
        run(Arguments::from_vec(words.collect())).and_then(|text| {
            match std::io::stdout().write_all(text.as_bytes()) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
                _ => Ok(()),
            }
        });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Gives what to print.
fn run(mut arguments: Arguments) -> Result<String> {
    if arguments.contains(["-h", "--help"]) {
        return Ok(USAGE.to_owned());
    }
    let selection = Selection::parse(&mut arguments)?;
    let command = match arguments.subcommand()?.as_deref() {
        None | Some("help") => return Ok(USAGE.to_owned()),
        Some("list") => Command::List,
        Some("build") => Command::Build { folder: arguments.opt_value_from_str("--out-dir")? },
        Some("ir") => Command::Ir,
        Some("disassemble") => Command::Disassemble,
        Some(other) => return Err(format!("`{other}` is no command\n\n{USAGE}").into()),
    };
    let name = arguments.subcommand()?;
    if let Some(other) = arguments.finish().first() {
        return Err(format!("`{}` is not understood\n\n{USAGE}", other.display()).into());
    }

    let workspace = selection.workspace()?;
    let entries = report::choose(workspace.entries()?, name.as_deref())?;
    match command {
        Command::List => Ok(entries.iter().map(Entry::listing).collect::<Vec<_>>().join("\n")),
        Command::Build { folder } => {
            write(&entries, &folder.unwrap_or(workspace.target_folder.join("spirv")))
        }
        Command::Ir => Ok(report::only(&entries)?.ir.clone()),
        Command::Disassemble => {
            Ok(rspirv::dr::load_bytes(&report::only(&entries)?.spirv)?.disassemble() + "\n")
        }
    }
}

/// Writes each module, and gives the list of the files.
fn write(entries: &[Entry], folder: &Path) -> Result<String> {
    let mut list = String::new();
    for entry in entries {
        let file = folder.join(entry.path.replace("::", ".") + ".spv");
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&file, &entry.spirv))
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        list += &format!("{}\n", file.display());
    }
    Ok(list)
}
