//! Has rustc compile programs, and runs them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::{INPUTS, Mode, Outputs, package};
use crate::Result;
use crate::compile::built_library;

/// Nothing is optimized, which is quicker and leaves less to trust.
const FLAGS: &[&str] = &[
    "--edition=2024",
    "--cap-lints=allow",
    "--error-format=short",
    "-Copt-level=0",
    "-Ccodegen-units=1",
    "-Cstrip=debuginfo",
];

/// Prints a line of [`Outputs`] for each of `PROGRAMS`. Of the `shader` crate, programs need glam alone.
const MAIN: &str = r#"
extern crate self as shader;
pub extern crate glam;

fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    for program in PROGRAMS {
        for input in INPUTS {
            let run = || {
                let mut output = [0; 4];
                program(input, &mut output);
                output
            };
            match std::panic::catch_unwind(run) {
                Ok([a, b, c, d]) => print!("{a:08x}{b:08x}{c:08x}{d:08x} "),
                Err(payload) if cfg!(debug_assertions) => {
                    let owned = payload.downcast_ref::<String>().map(String::as_str);
                    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap();
                    print!("{:032x} ", digest::of_message(message));
                }
                Err(_) => print!("- "),
            }
        }
        println!();
    }
}
"#;

/// A program's outputs, or rustc's first error about it.
pub type Expected = std::result::Result<Outputs, String>;

/// rustc, and a folder for it to work in.
pub struct Cpu {
    folder: TempDir,
    glam: PathBuf,
    mode: Mode,
}

impl Cpu {
    /// Finds the glam that cargo built for this executable.
    pub fn new(mode: Mode) -> Result<Self> {
        Ok(Self { folder: TempDir::new()?, glam: built_library("glam")?, mode })
    }

    /// What each program gives for the [`INPUTS`].
    pub fn run(&self, programs: &[String]) -> Result<Vec<Expected>> {
        let folder = self.folder.path();
        for (position, program) in programs.iter().enumerate() {
            fs::write(
                package::module_file(folder, position),
                package::module_source(position, program),
            )?;
        }
        let mut results = vec![Err(String::new()); programs.len()];
        let mut accepted: Vec<_> = (0..programs.len()).collect();
        let executable = folder.join("programs").with_extension(env::consts::EXE_EXTENSION);
        while !accepted.is_empty()
            && let Some(errors) = self.build(&accepted, &executable)?
        {
            let before = accepted.len();
            accepted.retain(|&position| {
                let file = package::module_name(position) + ".rs:";
                let error = errors.lines().find(|line| line.contains(&file));
                error.map(|error| results[position] = Err(error.to_owned())).is_none()
            });
            if accepted.len() == before {
                return Err(format!("rustc failed, and blames no program:\n{errors}").into());
            }
        }
        if !accepted.is_empty() {
            let output = Command::new(&executable).output()?;
            if !output.status.success() {
                return Err(format!("the programs ended with {}", output.status).into());
            }
            for (position, line) in
                accepted.into_iter().zip(str::from_utf8(&output.stdout)?.lines())
            {
                results[position] = Ok(line.parse()?);
            }
        }
        Ok(results)
    }

    /// Builds the programs at these positions, and gives rustc's errors if that fails.
    fn build(&self, positions: &[usize], executable: &Path) -> Result<Option<String>> {
        let call = |&position: &usize| {
            let module = package::module_name(position);
            format!("|input, output| support::observe({module}::run, input, output),\n")
        };
        let items = format!(
            "const PROGRAMS: &[fn(&[u32; 4], &mut [u32; 4])] = &[{}];\n\
             const INPUTS: &[[u32; 4]] = &{:?};\n{MAIN}\nmod digest {{\n{}}}",
            positions.iter().map(call).collect::<String>(),
            *INPUTS,
            include_str!("digest.rs")
        );
        let root = package::write_root(self.folder.path(), positions.iter().copied(), &items)?;
        let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(FLAGS)
            .arg(format!("-Cdebug-assertions={}", self.mode == Mode::Debug))
            .arg(format!("--extern=glam={}", self.glam.display()))
            .arg(format!("-Ldependency={}", self.glam.with_file_name("").display()))
            .arg("-o")
            .args([executable, &root])
            .output()
            .map_err(|error| format!("rustc did not start: {error}"))?;
        Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned()))
    }
}
