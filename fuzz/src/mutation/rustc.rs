//! Asks what a user would see, with rustc and the real macro.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::compile::built_library;

/// The words by which the compiler blames itself.
const OUR_BUG: &str = "a bug in the `shader` crate";

/// Whether checking the crate in `file` shows an error that blames the compiler. The macro holds such an error back
/// if rustc finds a mistake of the user's.
pub fn blames_compiler(file: &Path) -> Result<bool> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--crate-name=mutant", "--emit=metadata=-"]);
    for name in ["shader", "bytemuck"] {
        let library = built_library(name)?;
        rustc.arg(format!("--extern={name}={}", library.display()));
        rustc.arg(format!("-Ldependency={}", library.with_file_name("").display()));
    }
    let output = rustc.arg("--out-dir").arg(env::temp_dir()).arg(file).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    Ok(errors.contains(OUR_BUG) || errors.contains("custom attribute panicked"))
}
