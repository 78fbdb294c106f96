//! The depth of the compiler's recursion, and the limit that was passed where no error could be returned.
//!
//! Both belong to the thread, like the stack that they protect. Once a limit is passed in this way, nothing descends
//! any further and the entry point is refused, even if some caller takes the failure for an answer.

use std::cell::Cell;

use super::{DEPTH, Limit};
use crate::error::{Error, Result};

struct Meter {
    depth: Cell<usize>,
    passed: Cell<Option<&'static Limit>>,
}

thread_local! {
    static METER: Meter = const { Meter { depth: Cell::new(0), passed: Cell::new(None) } };
}

/// One level of recursion, which lasts until this is dropped.
pub(crate) struct Level(());

impl Drop for Level {
    fn drop(&mut self) {
        METER.with(|meter| meter.depth.set(meter.depth.get() - 1));
    }
}

/// Enters one more level. Each function that a program can make recurse at will starts with this.
pub(crate) fn descend() -> Result<Level> {
    METER.with(|meter| match (meter.passed.get(), meter.depth.get()) {
        (Some(limit), _) => Err(limit.error()),
        (None, depth) if depth >= DEPTH.value => Err(DEPTH.pass()),
        (None, depth) => {
            meter.depth.set(depth + 1);
            Ok(Level(()))
        }
    })
}

impl Limit {
    /// Ends the compilation of the entry point, whatever becomes of the error that this gives.
    pub fn pass(&'static self) -> Error {
        METER.with(|meter| meter.passed.set(meter.passed.get().or(Some(self))));
        self.error()
    }
}

/// Whether [`Limit::pass`] has been called, so that whatever was computed since may be wrong.
pub(crate) fn is_passed() -> bool {
    METER.with(|meter| meter.passed.get().is_some())
}

/// Starts on a new entry point.
pub(crate) fn reset() {
    METER.with(|meter| meter.passed.set(None));
}

/// `outcome`, unless a limit has been passed. Its errors then follow from that, and only give the place.
pub(crate) fn overrule<T>(outcome: Result<T, Vec<Error>>) -> Result<T, Vec<Error>> {
    let Some(limit) = METER.with(|meter| meter.passed.get()) else { return outcome };
    let (refusal, errors) = (limit.error(), outcome.err().unwrap_or_default());
    let own = errors.iter().find(|error| error.details().message == refusal.details().message);
    let trail = own.or(errors.last()).into_iter().flat_map(|error| &error.details().trail);
    Err(vec![trail.fold(refusal, Error::via)])
}
