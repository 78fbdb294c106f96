//! Stopping early: `ControlFlow`, and what `try_fold` needs of the types that can stop it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlFlow<B, C = ()> {
    Continue(C),
    Break(B),
}

impl<B, C> ControlFlow<B, C> {
    pub fn is_break(&self) -> bool {
        matches!(self, Self::Break(_))
    }
    pub fn is_continue(&self) -> bool {
        matches!(self, Self::Continue(_))
    }
    pub fn break_value(self) -> Option<B> {
        match self {
            Self::Continue(_) => None,
            Self::Break(value) => Some(value),
        }
    }
    pub fn continue_value(self) -> Option<C> {
        match self {
            Self::Continue(value) => Some(value),
            Self::Break(_) => None,
        }
    }
    pub fn map_break<T, F: FnOnce(B) -> T>(self, f: F) -> ControlFlow<T, C> {
        match self {
            Self::Continue(value) => ControlFlow::Continue(value),
            Self::Break(value) => ControlFlow::Break(f(value)),
        }
    }
    pub fn map_continue<T, F: FnOnce(C) -> T>(self, f: F) -> ControlFlow<B, T> {
        match self {
            Self::Continue(value) => ControlFlow::Continue(f(value)),
            Self::Break(value) => ControlFlow::Break(value),
        }
    }
}

/// A value that either lets a fold go on or ends it.
pub trait Fallible {
    type Success;
    fn succeed(value: Self::Success) -> Self;
    fn success(self) -> Option<Self::Success>;
}

impl<T> Fallible for Option<T> {
    type Success = T;
    fn succeed(value: T) -> Self {
        Some(value)
    }
    fn success(self) -> Option<T> {
        self
    }
}

impl<T, E> Fallible for Result<T, E> {
    type Success = T;
    fn succeed(value: T) -> Self {
        Ok(value)
    }
    fn success(self) -> Option<T> {
        self.ok()
    }
}

impl<B, C> Fallible for ControlFlow<B, C> {
    type Success = C;
    fn succeed(value: C) -> Self {
        Self::Continue(value)
    }
    fn success(self) -> Option<C> {
        self.continue_value()
    }
}

impl<T: Sum<U>, U> Sum<Option<U>> for Option<T> {
    #[checked]
    fn sum<I: Iterator<Item = Option<U>>>(iter: I) -> Self {
        let mut is_whole = true;
        let total: T = iter
            .map_while(|item| {
                is_whole &= item.is_some();
                item
            })
            .sum();
        is_whole.then_some(total)
    }
}
