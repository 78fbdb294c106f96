//! Calls a function of any number of parameters with a list of arguments, written as `(first, (second, ()))`.

use core::marker::PhantomData;

/// The types of a function's parameters, from which the sources know what to supply.
#[diagnostic::on_unimplemented(
    message = "this is not a safe function of at most 16 parameters",
    note = "pass the function itself, as `name` and not `name::Shader`",
    note = "an `unsafe` entry point needs a safe function around it"
)]
pub trait Signature<Parameters> {}

/// A function that takes its references for any lifetime, and so cannot keep them beyond its invocation.
pub trait Function<P: Passing, R>: Sync {
    fn run(&self, arguments: P::At<'_>) -> R;
}

/// The type of an argument or of a list of them, with its lifetime left open.
pub trait Passing {
    type At<'a>;
}

pub struct ByValue<T>(PhantomData<T>);
pub struct ByReference<T: ?Sized>(PhantomData<T>);
pub struct ByMutable<T: ?Sized>(PhantomData<T>);

impl<T> Passing for ByValue<T> {
    type At<'a> = T;
}

impl<T: ?Sized + 'static> Passing for ByReference<T> {
    type At<'a> = &'a T;
}

impl<T: ?Sized + 'static> Passing for ByMutable<T> {
    type At<'a> = &'a mut T;
}

impl Passing for () {
    type At<'a> = ();
}

impl<First: Passing, Rest: Passing> Passing for (First, Rest) {
    type At<'a> = (First::At<'a>, Rest::At<'a>);
}

/// A list as a person would write it: `()`, one value, or a tuple.
pub trait List {
    type Flat;

    fn flatten(self) -> Self::Flat;
    fn from_flat(flat: Self::Flat) -> Self;
}

macro_rules! list {
    () => { () };
    ($first:tt $(, $rest:tt)*) => { ($first, list!($($rest),*)) };
}

macro_rules! flat {
    ($only:tt) => { $only };
    ($($each:tt),*) => { ($($each),*) };
}

macro_rules! each_length {
    () => {
        each_length!(@one);
    };
    ($first:ident $value:ident $($rest:tt)*) => {
        each_length!(@one $first $value $($rest)*);
        each_length!($($rest)*);
    };
    (@one $($type:ident $value:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<Entry: Fn($($type),*) -> R, R, $($type),*> Signature<list!($($type),*)> for Entry {}

        impl<Entry, R, $($type: Passing),*> Function<list!($($type),*), R> for Entry
        where
            Entry: for<'a> Fn($($type::At<'a>),*) -> R + Sync,
        {
            fn run(&self, list!($($value),*): <list!($($type),*) as Passing>::At<'_>) -> R {
                self($($value),*)
            }
        }

        impl<$($type),*> List for list!($($type),*) {
            type Flat = flat!($($type),*);

            fn flatten(self) -> Self::Flat {
                let list!($($value),*) = self;
                flat!($($value),*)
            }

            fn from_flat(flat!($($value),*): Self::Flat) -> Self {
                list!($($value),*)
            }
        }
    };
}

each_length!(A a B b C c D d E e F f G g H h I i J j K k L l M m N n O o P p);
