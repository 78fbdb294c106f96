//! Results that are computed on first use.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::error::{Error, Result};

/// A result, or a failure, that is computed once. Asking for it while it is being computed is an error.
pub(crate) struct Memo<T> {
    result: OnceCell<Result<Rc<T>>>,
    running: Cell<bool>,
}

impl<T> Memo<T> {
    /// The result, which `compute` gives the first time.
    pub fn get(&self, compute: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        if let Some(result) = self.result.get() {
            return result.clone();
        }
        if self.running.replace(true) {
            return Err(Error::unplaced("this depends on itself")
                .help("break the cycle: a GPU cannot recurse")
                .if_rustc_accepts());
        }
        let result = compute().map(Rc::new);
        self.running.set(false);
        self.result.get_or_init(|| result).clone()
    }

    /// Supplies the result ahead of any use.
    pub fn set(&self, result: Result<T>) {
        self.result.get_or_init(|| result.map(Rc::new));
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { result: OnceCell::new(), running: Cell::new(false) }
    }
}
