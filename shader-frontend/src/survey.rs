//! Finds the other mistakes of an entry point that has been refused.
//!
//! Compiling stops at the first error. A survey compiles again, in a session of its own, where an expression that
//! fails becomes a hole: a value of whatever type its context wants. What goes wrong because of a hole looks like an
//! ordinary type error, so only [certain](Certainty::Certain) errors are kept. A survey never yields a module.

use crate::api::Certainty;
use crate::error::{Error, Result};
use crate::report;
use crate::session::Session;
use crate::source::Span;

/// How many mistakes are reported for one entry point.
const MAXIMUM_MISTAKES: usize = 20;

/// Different refusals, in the order in which they were found.
#[derive(Clone, Default)]
pub(crate) struct Mistakes(Vec<Error>);

impl Mistakes {
    /// Keeps an error if it is certain and new.
    pub fn add(&mut self, error: Error) {
        let is_known = |known: &Error| report::is_same_mistake(known, &error);
        if error.details().certainty == Certainty::Certain
            && !self.is_full()
            && !self.0.iter().any(is_known)
        {
            self.0.push(error);
        }
    }

    /// In a survey, keeps an error so that the caller can go on. Otherwise hands it back.
    pub fn tolerate(&mut self, session: &Session, error: Error) -> Result<()> {
        if !session.is_survey || error.details().is_limit || self.is_full() {
            return Err(error);
        }
        self.add(error);
        Ok(())
    }

    /// Takes over those of a body.
    pub fn include(&mut self, others: &Self) {
        others.0.iter().for_each(|error| self.add(error.clone()));
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Records that the code at `span` led to all but the first `earlier` ones.
    pub fn reach(&mut self, earlier: usize, span: &Span) {
        for error in &mut self.0[earlier..] {
            *error = error.clone().reaching(span);
        }
    }

    /// All of them.
    pub fn into_errors(self) -> Vec<Error> {
        self.0
    }

    fn is_full(&self) -> bool {
        self.0.len() >= MAXIMUM_MISTAKES
    }
}
