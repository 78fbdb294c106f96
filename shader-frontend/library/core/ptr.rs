//! Reading and writing through references. A shader has no raw pointers, so only references ever coerce to these.

pub use self::copy as copy_nonoverlapping;
pub use super::intrinsics::read;
pub use super::mem::{replace, swap};

pub unsafe fn write<T>(target: &mut T, value: T) {
    *target = value;
}

/// A reference leads to one value, so any count but 0 and 1 is undefined behaviour.
pub unsafe fn copy<T>(source: &T, target: &mut T, count: usize) {
    if count != 0 {
        *target = read(source);
    }
}
