//! The one way to the files and the environment variables, which a caller that watches them can take over.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What stands in for the surroundings of rustc.
pub trait Disk {
    /// The contents of a file, whose path is absolute or from the folder in which rustc ran.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;

    /// The value of an environment variable.
    fn variable(&self, name: &str) -> Option<OsString>;
}

thread_local! {
    static STAND_IN: RefCell<Option<Rc<dyn Disk>>> = const { RefCell::new(None) };
}

/// Has this thread read from `disk` from now on.
pub fn read_from(disk: Rc<dyn Disk>) {
    STAND_IN.set(Some(disk));
}

/// The text of a source file, with the lines and columns that rustc sees.
pub fn read_source(file: &Path) -> io::Result<String> {
    let text = String::from_utf8(read(file)?);
    Ok(crate::file::normalize(text.map_err(|_| io::Error::other("it is not valid UTF-8"))?))
}

/// How a message names a file. Only in rustc is the current folder the one that its path starts from.
pub(crate) fn shown_path(file: &Path) -> io::Result<PathBuf> {
    if STAND_IN.with_borrow(Option::is_some) {
        Ok(file.to_owned())
    } else {
        std::path::absolute(file)
    }
}

pub(crate) fn read(file: &Path) -> io::Result<Vec<u8>> {
    STAND_IN.with_borrow(|disk| {
        disk.as_ref().map_or_else(|| std::fs::read(file), |disk| disk.read(file))
    })
}

pub(crate) fn variable(name: &str) -> Option<OsString> {
    STAND_IN.with_borrow(|disk| {
        disk.as_ref().map_or_else(|| std::env::var_os(name), |disk| disk.variable(name))
    })
}
