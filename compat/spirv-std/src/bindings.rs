//! Lets the host bind to this crate's types whatever it can bind to their counterparts in `shader`.

use shader::image::Image;
use shader::runtime::binding::{ArrayElement, Binds, NeverWritten, class};
use shader::runtime::raw::{RawImage, RawTexelBuffer};
use shader::runtime::{TexelBuffer, Texture};

use crate::RuntimeArray;
use crate::image::StorageImage;

macro_rules! binds {
    ($([$($generics:tt)*] $host:ty => $class:ty, $ours:ty as $theirs:ty;)*) => {$(
        impl<R, $($generics)*> Binds<$class, $ours, R> for $host
        where
            Self: Binds<$class, $theirs, R>,
        {
            #[inline]
            fn resource(&self, element: usize) -> Option<R> {
                Binds::<$class, $theirs, R>::resource(self, element)
            }
        }
    )*};
}

binds! {
    [A, B, S, F, U] Texture<A, B> => class::Handle, StorageImage<S, F, U> as Image<S, F, U>;
    [A, B, S, F, U] RawImage<A, B> => class::Handle, StorageImage<S, F, U> as Image<S, F, U>;
    [A, S, F, U] TexelBuffer<A> => class::Handle, StorageImage<S, F, U> as Image<S, F, U>;
    [A, S, F, U] RawTexelBuffer<A> => class::Handle, StorageImage<S, F, U> as Image<S, F, U>;
}

macro_rules! arrays {
    ($($class:ident),*) => {$(
        binds! {
            [X, E] [X] => class::$class, RuntimeArray<E> as shader::RuntimeArray<E>;
            [X, E] Vec<X> => class::$class, RuntimeArray<E> as shader::RuntimeArray<E>;
            [X, E, const N: usize] [X; N] => class::$class, RuntimeArray<E> as shader::RuntimeArray<E>;
        }
    )*};
}

arrays!(Uniform, Storage, StorageMut, Handle);

impl<S, F, U> ArrayElement for StorageImage<S, F, U> {}

impl<E: NeverWritten<class::Handle>> NeverWritten<class::Handle> for RuntimeArray<E> {}
