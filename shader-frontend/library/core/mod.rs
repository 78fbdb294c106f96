//! `core`, which also stands in for `std`.

pub mod array;
mod bounds;
mod checks;
pub mod cmp;
mod control_flow;
pub mod convert;
pub mod f32;
pub mod f64;
mod instructions;
pub mod intrinsics;
pub mod iter;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod ptr;
mod range;
pub mod result;
pub mod slice;
pub mod sync;

pub mod prelude {
    pub use super::clone::Clone;
    pub use super::cmp::{Eq, Ord, PartialEq, PartialOrd};
    pub use super::convert::{AsMut, AsRef, From, Into, TryFrom, TryInto};
    pub use super::default::Default;
    pub use super::iter::{DoubleEndedIterator, ExactSizeIterator, IntoIterator, Iterator};
    pub use super::marker::{Copy, Send, Sized, Sync, Unpin};
    pub use super::mem::{align_of, drop, size_of, size_of_val};
    pub use super::ops::{Drop, Fn, FnMut, FnOnce};
    pub use super::option::Option;
    pub use super::option::Option::{None, Some};
    pub use super::result::Result;
    pub use super::result::Result::{Err, Ok};

    pub mod v1 {
        pub use crate::core::prelude::*;
    }
    pub use self::{v1 as rust_2015, v1 as rust_2018, v1 as rust_2021, v1 as rust_2024};
}

pub mod primitive {
    pub use bool;
    pub use f32;
    pub use f64;
    pub use i8;
    pub use i16;
    pub use i32;
    pub use i64;
    pub use isize;
    pub use u8;
    pub use u16;
    pub use u32;
    pub use u64;
    pub use usize;
}

/// It is here so that `core::arch::asm!` is refused by name.
pub mod arch {}

pub mod borrow {
    pub trait Borrow<T> {
        fn borrow(&self) -> &T;
    }
    pub trait BorrowMut<T>: Borrow<T> {
        fn borrow_mut(&mut self) -> &mut T;
    }

    impl<T> Borrow<T> for T {
        fn borrow(&self) -> &T {
            self
        }
    }
    impl<T> Borrow<T> for &T {
        fn borrow(&self) -> &T {
            *self
        }
    }
    impl<T> BorrowMut<T> for T {
        fn borrow_mut(&mut self) -> &mut T {
            self
        }
    }
    impl<T> BorrowMut<T> for &mut T {
        fn borrow_mut(&mut self) -> &mut T {
            *self
        }
    }
}

pub mod clone {
    pub trait Clone {
        fn clone(&self) -> Self;
        fn clone_from(&mut self, source: &Self) {
            *self = Clone::clone(source);
        }
    }
}

pub mod default {
    pub trait Default {
        fn default() -> Self;
    }
}

pub mod marker {
    pub trait Copy: Clone {}
    pub trait Send {}
    pub trait Sized {}
    pub trait Sync {}
    pub trait Unpin {}

    impl<T> Unpin for T {}

    #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct PhantomData<T>;
}

pub mod hint {
    pub fn black_box<T>(value: T) -> T {
        value
    }

    pub fn select_unpredictable<T>(condition: bool, if_true: T, if_false: T) -> T {
        if condition { if_true } else { if_false }
    }

    pub unsafe fn assert_unchecked(_condition: bool) {}

    pub unsafe fn unreachable_unchecked() -> ! {
        unreachable!()
    }
}

pub mod i8 {
    pub const MIN: i8 = <i8>::MIN;
    pub const MAX: i8 = <i8>::MAX;
}

pub mod i16 {
    pub const MIN: i16 = <i16>::MIN;
    pub const MAX: i16 = <i16>::MAX;
}

pub mod i32 {
    pub const MIN: i32 = <i32>::MIN;
    pub const MAX: i32 = <i32>::MAX;
}

pub mod i64 {
    pub const MIN: i64 = <i64>::MIN;
    pub const MAX: i64 = <i64>::MAX;
}

pub mod isize {
    pub const MIN: isize = <isize>::MIN;
    pub const MAX: isize = <isize>::MAX;
}

pub mod u8 {
    pub const MIN: u8 = <u8>::MIN;
    pub const MAX: u8 = <u8>::MAX;
}

pub mod u16 {
    pub const MIN: u16 = <u16>::MIN;
    pub const MAX: u16 = <u16>::MAX;
}

pub mod u32 {
    pub const MIN: u32 = <u32>::MIN;
    pub const MAX: u32 = <u32>::MAX;
}

pub mod u64 {
    pub const MIN: u64 = <u64>::MIN;
    pub const MAX: u64 = <u64>::MAX;
}

pub mod usize {
    pub const MIN: usize = <usize>::MIN;
    pub const MAX: usize = <usize>::MAX;
}
