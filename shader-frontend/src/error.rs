//! Why a shader is refused.

use std::rc::Rc;

use crate::api::Certainty;
use crate::source::Span;

/// The result of any phase.
pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with the way that led to it. It is cheap to clone, since failures are cached like results.
///
/// Whatever refuses valid Rust on purpose gives a fix with [`Error::help`]. An error without one is about code that
/// rustc should refuse too, and so is the compiler's own fault if a user ever sees it.
#[derive(Clone)]
pub(crate) struct Error(Rc<Details>);

/// What an [`Error`] holds.
#[derive(Clone)]
pub(crate) struct Details {
    /// The cause, in the user's terms.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Whether it holds whatever rustc says.
    pub certainty: Certainty,
    /// Whether it took much work to get here, which a survey would only repeat.
    pub is_limit: bool,
    /// The offending token, then each use that leads there, ending in the entry point.
    pub trail: Vec<Span>,
}

impl Error {
    /// A refusal at `span`.
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self::unplaced(message).via(span)
    }

    /// A refusal whose position is the first use that passes it on with [`Error::via`].
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self(Rc::new(Details {
            message: message.into(),
            help: None,
            certainty: Certainty::IfRustcAccepts,
            is_limit: false,
            trail: Vec::new(),
        }))
    }

    /// A refusal from a text whose last line may give the fix.
    pub fn worded(text: &str) -> Self {
        match text.split_once("\nhelp: ") {
            Some((cause, fix)) => Self::unplaced(cause).help(fix),
            None => Self::unplaced(text),
        }
    }

    /// A state that a program which rustc accepts should never lead to.
    pub fn internal(what: &str) -> Self {
        Self::unplaced(format!("the shader compiler met {what}"))
    }

    /// Adds the fix, which makes this a refusal of valid Rust.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        let details = Rc::make_mut(&mut self.0);
        (details.help, details.certainty) = (Some(help.into()), Certainty::Certain);
        self
    }

    /// Marks an error with a fix as one whose likeliest cause is still a mistake that rustc reports.
    #[must_use]
    pub fn if_rustc_accepts(mut self) -> Self {
        Rc::make_mut(&mut self.0).certainty = Certainty::IfRustcAccepts;
        self
    }

    /// Marks the refusal of a program that is past a limit.
    #[must_use]
    pub fn at_limit(mut self) -> Self {
        Rc::make_mut(&mut self.0).is_limit = true;
        self
    }

    /// Records that the use at `span` led to this error.
    #[must_use]
    pub fn via(mut self, span: &Span) -> Self {
        Rc::make_mut(&mut self.0).trail.push(span.clone());
        self
    }

    /// Gives the error a position if it has none yet.
    #[must_use]
    pub fn or_at(self, span: &Span) -> Self {
        if self.0.trail.is_empty() { self.via(span) } else { self }
    }

    /// Makes sure that the trail reaches the code around `span`, from whichever item the error is about.
    #[must_use]
    pub fn reaching(self, span: &Span) -> Self {
        if self.0.trail.last().is_some_and(|last| last.is_beside(span)) {
            self
        } else {
            self.via(span)
        }
    }

    /// The message, the fix and the positions.
    pub fn details(&self) -> &Details {
        &self.0
    }
}

/// Adds a step to the trail of a failed result.
pub(crate) trait Via {
    /// Records that the use at `span` led to the error, if there is one.
    #[must_use]
    fn via(self, span: &Span) -> Self;
}

impl<T> Via for Result<T> {
    fn via(self, span: &Span) -> Self {
        match self {
            Err(error) => Err(error.via(span)),
            success => success,
        }
    }
}
