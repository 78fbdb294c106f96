//! From the type of a parameter, as the signature spells it, to what its field must be.
//!
//! Generated code names a parameter's type `T` as `fn(T)`, where lifetimes may stay elided.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::{Binds, class};
use crate::{Shader, check};

/// A field for the parameter of `P`, which was given the class `C` by its attribute.
pub trait Argument<C, P, R> {
    /// The element of the field for the parameter at `POSITION` of `S`; see [`Binds::resource`].
    fn argument<S: Shader, const POSITION: u32>(&self, element: usize) -> Option<R>;
}

macro_rules! arguments {
    ($($attribute:ident, $parameter:ty => $class:ident;)*) => {$(
        impl<X: Binds<class::$class, T, R>, T: ?Sized, R> Argument<class::$attribute, fn($parameter), R> for X {
            #[inline]
            fn argument<S: Shader, const POSITION: u32>(&self, element: usize) -> Option<R> {
                const { check::slot_place(&S::ENTRY, POSITION, X::PLACE) };
                self.resource(element)
            }
        }
    )*};
}

arguments! {
    Uniform, &T => Uniform;
    Storage, &T => Storage;
    Storage, &mut T => StorageMut;
    Handle, &T => Handle;
    Handle, &mut T => Handle;
}

/// A field for the push constants that are the parameter of `P`.
pub trait PushArgument<P> {
    /// The bytes of the value.
    fn bytes(&self) -> PushBytes<'_>;
}

impl<X: PushValue<T>, T> PushArgument<fn(&T)> for X {
    fn bytes(&self) -> PushBytes<'_> {
        self.value_bytes()
    }
}

/// What can be given for push constants of the type `T`: a value, or a reference to one.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` was given for push constants of type `{T}`",
    label = "expected `{T}` or `&{T}`"
)]
pub trait PushValue<T> {
    /// The bytes of the value.
    fn value_bytes(&self) -> PushBytes<'_>;
}

#[diagnostic::do_not_recommend]
impl<T> PushValue<T> for T {
    fn value_bytes(&self) -> PushBytes<'_> {
        PushBytes::of::<T>(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T> PushValue<T> for &T {
    fn value_bytes(&self) -> PushBytes<'_> {
        PushBytes::of::<T>(self)
    }
}

/// The bytes of a push-constant value. Some may be padding, so only the driver reads them.
#[derive(Clone, Copy)]
pub struct PushBytes<'a> {
    pub(crate) start: *const MaybeUninit<u8>,
    pub(crate) length: usize,
    value: PhantomData<&'a ()>,
}

impl<'a> PushBytes<'a> {
    /// The bytes of `value`, which has no interior mutability: the compiler refuses atomics in
    /// push constants.
    pub(crate) fn of<T: ?Sized>(value: &'a T) -> Self {
        Self {
            start: std::ptr::from_ref(value).cast(),
            length: size_of_val(value),
            value: PhantomData,
        }
    }
}
