//! The files that the front end has read, and the watch on them.
//!
//! Folders are watched, not files, since many editors save by putting a new file in the old one's place. An event only
//! prompts a look: what counts is whether the bytes differ.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use shader_frontend::disk::{self, Disk};
use shader_interface::CrateRecipe;

use crate::render::print;

/// A file's bytes, or why it cannot be read.
type Contents = Result<Vec<u8>, String>;

/// Some files, each with a line.
pub(crate) type Changes = BTreeMap<PathBuf, usize>;

/// Every file that has been asked for, as it was when last looked at.
pub(crate) struct Sources {
    watcher: RecommendedWatcher,
    files: BTreeMap<PathBuf, Contents>,
    /// The files that have changed since they were first read.
    pub edited: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// The last parts of the paths whose events matter.
    names: BTreeSet<OsString>,
}

impl Sources {
    pub fn new(watcher: RecommendedWatcher) -> Self {
        Self {
            watcher,
            files: BTreeMap::new(),
            edited: BTreeSet::new(),
            folders: BTreeSet::new(),
            names: BTreeSet::new(),
        }
    }

    /// Takes note of an event, and says whether a file may have changed with it.
    pub fn note(&mut self, event: &Event) -> bool {
        match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {}
            EventKind::Access(_) => return false,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                let is_gone =
                    |folder: &PathBuf| event.paths.iter().any(|path| folder.starts_with(path));
                for folder in self.folders.clone().into_iter().filter(is_gone) {
                    // The watch on a folder that was deleted has ended by itself.
                    let _ = self.watcher.unwatch(&folder);
                    self.folders.remove(&folder);
                }
            }
            _ => {}
        }
        let matters =
            |path: &PathBuf| path.file_name().is_some_and(|name| self.names.contains(name));
        event.need_rescan() || event.paths.iter().any(matters)
    }

    /// Reads each file again, and gives those that differ, each with the first line that does.
    pub fn refresh(&mut self) -> Changes {
        let mut changes = Changes::new();
        for (file, old) in std::mem::take(&mut self.files) {
            let new = self.contents(&file);
            if *new != old {
                let pairs = std::iter::zip(old.iter().flatten(), new.iter().flatten());
                let same = pairs.take_while(|(old, new)| old == new);
                changes.insert(file, 1 + same.filter(|(byte, _)| **byte == b'\n').count());
            }
        }
        self.edited.extend(changes.keys().cloned());
        changes
    }

    fn contents(&mut self, file: &Path) -> &Contents {
        if !self.files.contains_key(file) {
            // The watch comes first, so that no save falls between the two.
            self.watch_around(file);
            if let Ok(target) = file.canonicalize() {
                self.watch_around(&target);
            }
            self.files.insert(file.to_owned(), fs::read(file).map_err(|cause| cause.to_string()));
        }
        &self.files[file]
    }

    /// Watches the folder of a file, or while that is missing the nearest one above it.
    fn watch_around(&mut self, file: &Path) {
        self.names.extend(file.iter().map(ToOwned::to_owned));
        let Some(folder) = file.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok())
        else {
            return;
        };
        if self.folders.insert(folder.clone())
            && let Err(cause) = self.watcher.watch(&folder, RecursiveMode::NonRecursive)
        {
            print(&format!(
                "warning: edits in `{}` are not reloaded, since it cannot be watched: {cause}",
                folder.display()
            ));
        }
    }
}

/// The sources as rustc saw them when it built one crate.
pub(crate) struct CrateView {
    sources: Rc<RefCell<Sources>>,
    recipe: &'static CrateRecipe,
    /// The files that have been read through it.
    pub files: RefCell<BTreeSet<PathBuf>>,
}

impl CrateView {
    pub fn new(sources: &Rc<RefCell<Sources>>, recipe: &'static CrateRecipe) -> Rc<Self> {
        Rc::new(Self { sources: sources.clone(), recipe, files: RefCell::default() })
    }

    /// Has the front end read through this view.
    pub fn enter(self: &Rc<Self>) {
        disk::read_from(self.clone());
    }
}

impl Disk for CrateView {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let file = Path::new(self.recipe.folder).join(file);
        let contents = self.sources.borrow_mut().contents(&file).clone();
        self.files.borrow_mut().insert(file);
        contents.map_err(io::Error::other)
    }

    fn variable(&self, name: &str) -> Option<OsString> {
        self.recipe
            .variables
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| value.into())
    }
}
