//! A typed address of the device's memory, with a length.

use core::{fmt, slice};

use crate::DevicePtr;
use crate::device_pointer::plain_data;

/// A [`DevicePtr`] and a number of elements: sixteen bytes, of which the last four are unused.
///
/// One `unsafe` call makes an ordinary slice of it, whose indices are checked like any others. The default is empty.
///
/// ```
/// use shader_core::DeviceSlice;
///
/// let primes = [2, 3, 5];
/// let slice = DeviceSlice::from_slice(&primes);
/// // SAFETY: it leads to `primes`, which nothing changes.
/// assert_eq!(unsafe { slice.as_slice() }.iter().sum::<u32>(), 10);
/// ```
#[repr(C)]
pub struct DeviceSlice<T> {
    start: DevicePtr<T>,
    length: u32,
    padding: u32,
}

impl<T> DeviceSlice<T> {
    /// `length` elements from `start`.
    ///
    /// # Panics
    ///
    /// If `length` does not fit into a shader's `usize`.
    pub const fn from_raw_parts(start: DevicePtr<T>, length: usize) -> Self {
        assert!(length as u64 <= u32::MAX as u64, "a `DeviceSlice` has fewer than 2^32 elements");
        Self { start, length: length as u32, padding: 0 }
    }

    /// A slice for reading elements of the host, in a shader that is called on the CPU.
    pub fn from_slice(elements: &[T]) -> Self {
        Self::from_raw_parts(DevicePtr::from_host(elements.as_ptr()), elements.len())
    }

    /// A slice for reading and writing elements of the host, in a shader that is called on the CPU.
    pub fn from_mut_slice(elements: &mut [T]) -> Self {
        Self::from_raw_parts(DevicePtr::from_host(elements.as_mut_ptr()), elements.len())
    }

    /// The pointer to the first element.
    pub const fn as_ptr(self) -> DevicePtr<T> {
        self.start
    }

    /// The number of elements.
    pub const fn len(self) -> usize {
        self.length as usize
    }

    /// Whether there are no elements.
    pub const fn is_empty(self) -> bool {
        self.length == 0
    }

    /// The elements.
    ///
    /// # Safety
    ///
    /// There are at most `i32::MAX` of them, in one buffer, and the pointer to each is [valid](DevicePtr#validity) for
    /// as long as the slice is used. An empty slice may start anywhere.
    pub unsafe fn as_slice<'a>(self) -> &'a [T] {
        if self.is_empty() {
            return &[];
        }
        // SAFETY: the caller's contract.
        unsafe { slice::from_raw_parts(self.start.on_host(), self.len()) }
    }

    /// The elements, to change.
    ///
    /// # Safety
    ///
    /// As for [`as_slice`](Self::as_slice).
    pub unsafe fn as_mut_slice<'a>(self) -> &'a mut [T] {
        if self.is_empty() {
            return &mut [];
        }
        // SAFETY: the caller's contract.
        unsafe { slice::from_raw_parts_mut(self.start.on_host(), self.len()) }
    }
}

plain_data!(DeviceSlice);

impl<T> PartialEq for DeviceSlice<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.length) == (other.start, other.length)
    }
}

impl<T> fmt::Debug for DeviceSlice<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DeviceSlice({:#x}, {})", self.start.address(), self.length)
    }
}
