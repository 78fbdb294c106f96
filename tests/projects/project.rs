//! A copy of `workspace/` that a test may edit and build.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::reports::Reports;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// How the copy's files are saved.
#[derive(Clone, Copy)]
pub enum Style {
    /// As they are in the repository.
    Unchanged,
    /// With a byte-order mark, CRLF and tabs.
    Windows,
}

/// A workspace on disk. There is one at a time, since all build into the same place.
pub struct Project {
    pub folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Project {
    /// Makes the copy in a folder called `name`.
    pub fn new(name: &str, style: Style) -> Self {
        Self::copy_of("workspace", name, style)
    }

    /// Like [`Self::new`], for any of the folders beside this file.
    pub fn copy_of(original: &str, name: &str, style: Style) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&folder);
        copy(&Path::new(REPOSITORY).join("tests/projects").join(original), &folder, style);
        fs::copy(Path::new(REPOSITORY).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        let project = Self { folder, _turn };
        project.edit("Cargo.toml", "\"../../..\"", &format!("{REPOSITORY:?}"));
        project
    }

    /// Replaces text in one file.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let file = self.folder.join(file);
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.contains(old), "{} has no `{old}`", file.display());
        fs::write(file, text.replace(old, new)).unwrap();
    }

    /// A program that runs in the workspace. The repository's target folder spares it most of the dependencies.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
            .env_remove("CARGO_INCREMENTAL")
            .env("REPORTS", self.folder.join("reports"));
        command
    }

    /// Cargo with these arguments.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO"));
        command.arg("--offline").args(arguments.split(' '));
        command
    }

    /// Like [`Self::cargo`], with a line of shell in the place of rustc, for the workspace's own crates.
    pub fn cargo_with_wrapper(&self, arguments: &str, wrapper: &str) -> Command {
        let script = self.folder.join("wrapper");
        fs::write(&script, format!("#!/usr/bin/env bash\n{wrapper}\n")).unwrap();
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = self.cargo(arguments);
        command.env("RUSTC_WORKSPACE_WRAPPER", script);
        command
    }

    /// Runs a command that has to succeed without a warning, and gives the entry points that it reported.
    #[track_caller]
    pub fn run(&self, mut command: Command) -> Reports {
        let reports = self.folder.join("reports");
        let _ = fs::remove_dir_all(&reports);
        fs::create_dir(&reports).unwrap();
        let output = command.output().unwrap();
        let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        assert!(output.status.success() && !text.contains("warning:"), "{command:?}:\n{text}");
        Reports::read(&reports)
    }
}

fn copy(from: &Path, to: &Path, style: Style) {
    if let Ok(target) = fs::read_link(from) {
        symlink(target, to).unwrap();
    } else if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        let names = fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name());
        for name in names.filter(|name| name != "target") {
            copy(&from.join(&name), &to.join(&name), style);
        }
    } else {
        let bytes = fs::read(from).unwrap();
        let saved = match (style, str::from_utf8(&bytes)) {
            (Style::Windows, Ok(text)) => {
                format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t")).into()
            }
            _ => bytes,
        };
        fs::write(to, saved).unwrap();
    }
}
