//! References and arrays of things that can be bound.

use shader_core::RuntimeArray;

use super::{ArrayElement, Binds, NeverWritten};

/// A resource that can only be bound where the shader does not write, as a shared reference can.
#[derive(Clone, Copy, Debug)]
pub struct ReadOnly<X>(pub X);

impl<C, T: NeverWritten<C> + ?Sized, R, X: Binds<C, T, R>> Binds<C, T, R> for ReadOnly<X> {
    const PLACE: Option<(u32, u32)> = X::PLACE;

    #[inline]
    fn resource(&self, element: usize) -> Option<R> {
        self.0.resource(element)
    }
}

impl<C, T: NeverWritten<C> + ?Sized, R, X: Binds<C, T, R> + ?Sized> Binds<C, T, R> for &X {
    const PLACE: Option<(u32, u32)> = X::PLACE;

    #[inline]
    fn resource(&self, element: usize) -> Option<R> {
        X::resource(self, element)
    }
}

impl<C, T: ?Sized, R, X: Binds<C, T, R> + ?Sized> Binds<C, T, R> for &mut X {
    const PLACE: Option<(u32, u32)> = X::PLACE;

    #[inline]
    fn resource(&self, element: usize) -> Option<R> {
        X::resource(self, element)
    }
}

macro_rules! arrays {
    ($($host:ty => $parameter:ty $(, $length:ident)?;)*) => {$(
        impl<C, E: ArrayElement, R, X: Binds<C, E, R> $(, const $length: usize)?> Binds<C, $parameter, R> for $host {
            #[inline]
            fn resource(&self, element: usize) -> Option<R> {
                const { assert!(X::PLACE.is_none(), "a slot of a shared set cannot be an element of an array") };
                self.get(element)?.resource(0)
            }
        }
    )*};
}

arrays! {
    [X] => RuntimeArray<E>;
    Vec<X> => RuntimeArray<E>;
    [X; N] => RuntimeArray<E>, N;
    [X] => [E; N], N;
    Vec<X> => [E; N], N;
    [X; N] => [E; N], N;
}
