//! Lays programs out as the modules of one crate, so that a compiler starts once for all of them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::generate::SUPPORT;

/// The name of the module for the program at this position.
pub fn module_name(position: usize) -> String {
    format!("program{position}")
}

/// The file of that module.
pub fn module_file(folder: &Path, position: usize) -> PathBuf {
    folder.join(module_name(position) + ".rs")
}

/// The source of that module. A program is written as if it were a crate's root.
pub fn module_source(position: usize, program: &str) -> String {
    let program = program.replace("crate::", &format!("crate::{}::", module_name(position)));
    format!("use crate::support; {program}")
}

/// Writes `support` and a root that holds `items` and these modules, and gives the root's path.
pub fn write_root(
    folder: &Path,
    positions: impl Iterator<Item = usize>,
    items: &str,
) -> io::Result<PathBuf> {
    let modules: String = positions.map(|at| format!("mod {};\n", module_name(at))).collect();
    let root = folder.join("root.rs");
    fs::write(folder.join("support.rs"), SUPPORT)?;
    fs::write(&root, format!("#[macro_use]\nmod support;\n{modules}{items}"))?;
    Ok(root)
}
