//! Private copies of a buffer, for invocations that are under way at once and each want a `&mut` to it.

use std::boxed::Box;

use bytemuck::Pod;

use crate::{RuntimeArray, TypedBuffer};

/// Two invocations have written different values to one byte.
pub struct Conflict;

/// The contents of a buffer whose changes can be found by comparing bytes.
#[diagnostic::on_unimplemented(
    message = "the CPU cannot copy and compare a `&mut {Self}`",
    note = "derive `bytemuck::Pod`, or give the buffer as `shader::cpu::Exclusive(&mut data)`"
)]
pub trait Merge: Send + 'static {
    fn duplicate(&self) -> Box<Self>;

    /// Takes over what has changed from `before` to `after`.
    fn merge(&mut self, before: &Self, after: &Self) -> Result<(), Conflict>;
}

#[diagnostic::do_not_recommend]
impl<T: Pod + Send> Merge for T {
    fn duplicate(&self) -> Box<Self> {
        Box::new(*self)
    }

    fn merge(&mut self, before: &Self, after: &Self) -> Result<(), Conflict> {
        merge_bytes(bytemuck::bytes_of_mut(self), bytemuck::bytes_of(before), bytemuck::bytes_of(after))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Pod + Send> Merge for [T] {
    fn duplicate(&self) -> Box<Self> {
        self.into()
    }

    fn merge(&mut self, before: &Self, after: &Self) -> Result<(), Conflict> {
        use bytemuck::{cast_slice, cast_slice_mut};
        merge_bytes(cast_slice_mut(self), cast_slice(before), cast_slice(after))
    }
}

impl<T: Merge + ?Sized> Merge for TypedBuffer<T> {
    fn duplicate(&self) -> Box<Self> {
        Box::new(T::duplicate(self).into())
    }

    fn merge(&mut self, before: &Self, after: &Self) -> Result<(), Conflict> {
        T::merge(self, before, after)
    }
}

impl<T: Merge> Merge for RuntimeArray<T> {
    fn duplicate(&self) -> Box<Self> {
        Box::new(self.elements.iter().map(|element| *element.duplicate()).collect())
    }

    fn merge(&mut self, before: &Self, after: &Self) -> Result<(), Conflict> {
        let mut changes = self.elements.iter_mut().zip(before.elements.iter().zip(&after.elements));
        changes.try_for_each(|(element, (before, after))| element.merge(before, after))
    }
}

/// Halves the range down to the changes, since only the comparison of whole slices is fast in a debug build.
fn merge_bytes(target: &mut [u8], before: &[u8], after: &[u8]) -> Result<(), Conflict> {
    if before == after {
        return Ok(());
    }
    if target == before {
        target.copy_from_slice(after);
        return Ok(());
    }
    if let [byte] = target {
        return if [*byte] == after { Ok(()) } else { Err(Conflict) };
    }
    let half = target.len() / 2;
    let (lower, upper) = target.split_at_mut(half);
    merge_bytes(lower, &before[..half], &after[..half])?;
    merge_bytes(upper, &before[half..], &after[half..])
}
