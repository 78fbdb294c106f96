//! The operations at which invocations wait for each other.

use core::panic::Location;

/// Whom an operation waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// Every invocation of the workgroup.
    Workgroup,
    /// The active invocations of the subgroup.
    Subgroup,
    /// Whichever fragments of the quad get there. A derivative is undefined unless all do.
    Quad,
}

/// One operation, at one place in the source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Call {
    pub operation: &'static str,
    pub among: Among,
    pub location: &'static Location<'static>,
}

impl Call {
    /// The call that the shader's own code makes.
    #[track_caller]
    pub fn here(operation: &'static str, among: Among) -> Self {
        Self { operation, among, location: Location::caller() }
    }
}

impl core::fmt::Display for Call {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "`{}` at {}", self.operation, self.location)
    }
}

/// What the invocations of a subgroup brought to a call.
pub struct Exchange<T> {
    /// The place of the calling invocation among `values`.
    pub lane: usize,
    /// One for each invocation of the subgroup, or `None` if it takes no part.
    pub values: alloc::vec::Vec<Option<T>>,
}

impl<T: Copy> Exchange<T> {
    /// The value of an invocation, if it takes part.
    pub fn of(&self, lane: usize) -> Option<T> {
        self.values.get(lane).copied().flatten()
    }

    /// The values of those that take part, in order.
    pub fn active(&self) -> impl Iterator<Item = T> {
        self.values.iter().copied().flatten()
    }
}
