//! Everything that is known about one crate and what it reaches. Each phase adds its queries in its own module.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::api::{CrateEnvironment, CratePath, Exports, Facts, Purpose};
use crate::infer::Inference;
use crate::known::Known;
use crate::resolve::{Crate, Definition, DefinitionId, LookupState};
use crate::traits::Implementation;
use crate::types::{Instance, TraitReference};

/// The items that have been found so far, and the answers to the queries about them. It outlives one entry point,
/// so that the next one parses and infers nothing twice.
pub(crate) struct Session {
    /// The crate that holds the entry points.
    pub environment: CrateEnvironment,
    /// Whether this is a [survey](crate::survey), which goes on after an error.
    pub is_survey: bool,
    /// Whether this is for `debug` mode, which reads the messages of panics and prints.
    pub is_debug: bool,
    /// Why the current entry point is compiled.
    pub purpose: Cell<Purpose>,
    /// What other crates answered.
    pub exports: RefCell<Exports>,
    /// The library, the local crate, and then each exported crate that was reached.
    pub crates: RefCell<Vec<Rc<Crate>>>,
    /// Every item, by [`DefinitionId`].
    pub definitions: RefCell<Vec<Rc<Definition>>>,
    /// The library items that the compiler refers to.
    pub known: [OnceCell<DefinitionId>; Known::COUNT],
    /// The bookkeeping of name lookups that depend on each other.
    pub lookup: LookupState,
    /// The last hygiene mark that was handed out.
    pub last_mark: Cell<u32>,

    /// A crate that was reached before it was asked for its source. Every answer since then is unreliable.
    pub wanted_crate: RefCell<Option<CratePath>>,
    /// A crate that may hold the macro behind some items. It is worth asking only if compiling fails.
    pub hoped_crate: RefCell<Option<CratePath>>,
    /// What has been taken for granted.
    pub facts: RefCell<Facts>,
    /// The types in each body. A library function has one entry per instance.
    pub inferences: RefCell<FxHashMap<Instance, Rc<crate::memo::Memo<Inference>>>>,
    /// How each fully known trait reference is implemented.
    pub implementations: RefCell<FxHashMap<TraitReference, Option<Implementation>>>,
    /// How many constants are being evaluated, each for the one before.
    pub evaluation_depth: Cell<usize>,
}

impl Session {
    /// A session for the crate that `environment` describes.
    pub fn new(environment: CrateEnvironment) -> Self {
        let session = Self {
            environment,
            is_survey: false,
            is_debug: false,
            purpose: Cell::default(),
            exports: RefCell::default(),
            crates: RefCell::default(),
            definitions: RefCell::default(),
            known: [const { OnceCell::new() }; Known::COUNT],
            lookup: LookupState::default(),
            last_mark: Cell::new(0),

            wanted_crate: RefCell::default(),
            hoped_crate: RefCell::default(),
            facts: RefCell::default(),
            inferences: RefCell::default(),
            implementations: RefCell::default(),
            evaluation_depth: Cell::new(0),
        };
        session.add_first_crates();
        session
    }
}
