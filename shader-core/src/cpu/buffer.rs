//! The arguments that the caller gives: push constants, buffers, images and samplers.

use std::borrow::{Borrow, BorrowMut};
use std::boxed::Box;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard};
use std::{format, ptr};

use super::current::refuse;
use super::function::{ByMutable, ByReference};
use super::grid::Invocation;
use super::merge::Merge;
use super::plan::Plan;
use super::schedule::lock;
use super::source::{Bound, Pushed};
use super::supply::{Source, Supply};
use crate::Shared;
use crate::atomic::{AtomicF32, AtomicF64, AtomicI32, AtomicI64, AtomicU32, AtomicU64};

/// What every invocation takes by `&`.
pub struct Lent<G, T: ?Sized>(G, PhantomData<fn(&T)>);

impl<G: Borrow<T> + Sync, T: ?Sized + 'static> Supply for Lent<G, T> {
    type Passing = ByReference<T>;
    type Loan<'s>
        = &'s T
    where
        Self: 's;

    fn lend(&self, _: &Invocation) -> &T {
        self.0.borrow()
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> &'a T where Self: 's {
        loan
    }
}

impl<G: Borrow<T>, T> Source<&T> for Pushed<G> {
    type Supply = Lent<G, T>;

    fn bind(self, _: &mut Plan) -> Self::Supply {
        Lent(self.0, PhantomData)
    }
}

impl<'g, G: Borrow<T> + ?Sized, T: ?Sized + 'static> Source<&T> for Bound<&'g G> {
    type Supply = Lent<&'g T, T>;

    fn bind(self, _: &mut Plan) -> Self::Supply {
        Lent(self.0.borrow(), PhantomData)
    }
}

impl<'g, G: BorrowMut<T::Plain> + ?Sized, T: Cells + ?Sized> Source<&T> for Bound<&'g mut G> {
    type Supply = Lent<&'g T, T>;

    fn bind(self, _: &mut Plan) -> Self::Supply {
        Lent(T::share(self.0.borrow_mut()), PhantomData)
    }
}

/// Memory that is written through a `&`, and that plain numbers can stand for.
#[diagnostic::on_unimplemented(
    message = "plain data cannot stand for a `&{Self}`",
    note = "give `&data`, where `data` has that very type"
)]
pub trait Cells: 'static {
    type Plain: ?Sized;

    fn share(plain: &mut Self::Plain) -> &Self;
}

/// One value that is written through a `&`.
///
/// # Safety
/// It is an `UnsafeCell` of a [`Self::Plain`], with at most a larger alignment.
pub unsafe trait Cell: 'static {
    type Plain;
}

macro_rules! cells {
    ($([$($generic:ident)?] $cell:ty: $plain:ty;)*) => {$(
        // SAFETY: each of these types says so.
        unsafe impl<$($generic: 'static)?> Cell for $cell {
            type Plain = $plain;
        }
    )*};
}

cells! {
    [T] Shared<T>: T;
    [] AtomicU32: u32;
    [] AtomicI32: i32;
    [] AtomicF32: f32;
    [] AtomicU64: u64;
    [] AtomicI64: i64;
    [] AtomicF64: f64;
}

// SAFETY: an array adds nothing to its elements.
unsafe impl<C: Cell, const N: usize> Cell for [C; N] {
    type Plain = [C::Plain; N];
}

#[diagnostic::do_not_recommend]
impl<C: Cell> Cells for C {
    type Plain = C::Plain;

    fn share(plain: &mut C::Plain) -> &Self {
        &<[C]>::share(core::slice::from_mut(plain))[0]
    }
}

#[diagnostic::do_not_recommend]
impl<C: Cell> Cells for [C] {
    type Plain = [C::Plain];

    fn share(plain: &mut [C::Plain]) -> &Self {
        let cells = ptr::from_mut(plain) as *const [C];
        assert!(cells.cast::<C>().is_aligned(), "these numbers are not aligned as atomics must be");
        // SAFETY: the layouts agree, and nothing else reaches the values while they are borrowed.
        unsafe { &*cells }
    }
}

/// Gives a `&mut` buffer whose contents are not `Pod`, as in `Bindings { list: Exclusive(&mut list) }`.
///
/// Such a buffer cannot be copied for each invocation, so the shader must not make invocations wait for each other.
pub struct Exclusive<'a, G: ?Sized>(pub &'a mut G);

/// A buffer that the invocations take by `&mut`, each after the one before has returned.
pub struct InTurn<'g, T: ?Sized> {
    name: &'static str,
    contents: Mutex<&'g mut T>,
}

impl<'g, G: BorrowMut<T> + ?Sized, T: ?Sized + 'static> Source<&mut T> for Bound<Exclusive<'g, G>> {
    type Supply = InTurn<'g, T>;

    fn bind(self, plan: &mut Plan) -> Self::Supply {
        InTurn { name: plan.descriptor_name(), contents: Mutex::new(G::borrow_mut(self.0.0)) }
    }
}

impl<'g, T: ?Sized + Send + 'static> Supply for InTurn<'g, T> {
    type Passing = ByMutable<T>;
    type Loan<'s>
        = MutexGuard<'s, &'g mut T>
    where
        Self: 's;

    fn lend(&self, _: &Invocation) -> Self::Loan<'_> {
        self.contents.try_lock().unwrap_or_else(|_| {
            refuse(format!(
                "an invocation waits for others while it has the only `&mut` to `{0}`\n\
                 help: take `{0}` by `&`, and put `Shared` around each element",
                self.name
            ))
        })
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> &'a mut T where Self: 's {
        loan
    }
}

/// A `&mut` buffer, of which each invocation gets a copy if others can be under way.
pub struct Mutable<'g, T: ?Sized> {
    buffer: InTurn<'g, T>,
    /// If there are copies, the contents at the start of the group, which each is made from.
    before: Option<Mutex<Box<T>>>,
}

pub enum MutableLoan<'s, 'g, T: ?Sized> {
    Whole(MutexGuard<'s, &'g mut T>),
    Copy(Box<T>),
}

impl<'g, G: BorrowMut<T> + ?Sized, T: Merge + ?Sized> Source<&mut T> for Bound<&'g mut G> {
    type Supply = Mutable<'g, T>;

    fn bind(self, plan: &mut Plan) -> Self::Supply {
        let buffer = Source::<&mut T>::bind(Bound(Exclusive(self.0)), plan);
        let before = plan.overlaps.then(|| {
            plan.copied.get_or_insert(buffer.name);
            Mutex::new(T::duplicate(&lock(&buffer.contents)))
        });
        Mutable { buffer, before }
    }
}

impl<'g, T: Merge + ?Sized> Supply for Mutable<'g, T> {
    type Passing = ByMutable<T>;
    type Loan<'s>
        = MutableLoan<'s, 'g, T>
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation) -> Self::Loan<'_> {
        let whole = self.buffer.lend(invocation);
        let Some(mut before) = self.before.as_ref().map(lock) else { return MutableLoan::Whole(whole) };
        if invocation.lane == 0 {
            *before = T::duplicate(&whole);
        }
        MutableLoan::Copy(T::duplicate(&before))
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> &'a mut T where Self: 's {
        match loan {
            MutableLoan::Whole(whole) => whole,
            MutableLoan::Copy(own) => own,
        }
    }

    fn take_back<'s>(&'s self, loan: Self::Loan<'s>) {
        let (MutableLoan::Copy(own), Some(before)) = (loan, &self.before) else { return };
        if T::merge(&mut lock(&self.buffer.contents), &lock(before), &own).is_err() {
            refuse(format!(
                "two invocations of a workgroup write different values to one place in `{0}`\n\
                 help: if a barrier orders the writes, take `{0}` by `&` and put `Shared` around each element",
                self.buffer.name
            ));
        }
    }
}
