//! A typed address of the device's memory.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use glam::UVec2;

/// The address of a `T` in a buffer: eight bytes that can be stored wherever a number can.
///
/// Like a raw pointer, it may be null or dangle, it keeps nothing alive, and only following it is `unsafe`. Its
/// arithmetic wraps. On the CPU it holds an address of the host:
///
/// ```
/// use shader_core::DevicePtr;
///
/// let mut pair = [1, 2];
/// let second = DevicePtr::from_mut(&mut pair).cast::<u32>().add(1);
/// // SAFETY: it leads into `pair`, which nothing else borrows.
/// unsafe { second.write(second.read() + 40) };
/// assert_eq!(pair, [1_u32, 42]);
/// ```
///
/// # Validity
///
/// A pointer may be followed if it is aligned for `T` and leads to a valid `T`: in a shader, within a live buffer of
/// the same device, and on the CPU within a live value of the host. Rust's rules for borrowing hold for that memory,
/// and a buffer that is bound to a parameter is borrowed by it.
#[repr(C, align(8))]
pub struct DevicePtr<T> {
    address: u64,
    pointee: PhantomData<fn() -> T>,
}

impl<T> DevicePtr<T> {
    /// The pointer that leads nowhere, whose address is zero.
    pub const fn null() -> Self {
        Self::from_address(0)
    }

    /// Whether the address is zero.
    pub const fn is_null(self) -> bool {
        self.address == 0
    }

    /// The pointer with this `vk::DeviceAddress`. In a shader, a `u64` needs the capability `Int64`.
    pub const fn from_address(address: u64) -> Self {
        Self { address, pointee: PhantomData }
    }

    /// The `vk::DeviceAddress`. In a shader, a `u64` needs the capability `Int64`.
    pub const fn address(self) -> u64 {
        self.address
    }

    /// The pointer whose address has the lower half `x` and the upper half `y`.
    pub const fn from_words(address: UVec2) -> Self {
        Self::from_address((address.y as u64) << 32 | address.x as u64)
    }

    /// The lower and the upper half of the address.
    pub const fn to_words(self) -> UVec2 {
        UVec2::new(self.address as u32, (self.address >> 32) as u32)
    }

    /// A pointer for reading a value of the host, in a shader that is called on the CPU.
    pub fn from_ref(value: &T) -> Self {
        Self::from_host(value)
    }

    /// A pointer for reading and writing a value of the host, in a shader that is called on the CPU.
    pub fn from_mut(value: &mut T) -> Self {
        Self::from_host(core::ptr::from_mut(value))
    }

    pub(crate) fn from_host(pointer: *const T) -> Self {
        Self::from_address(pointer.expose_provenance() as u64)
    }

    pub(crate) fn on_host(self) -> *mut T {
        core::ptr::with_exposed_provenance_mut(self.address as usize)
    }

    /// The same address, as that of another type.
    pub const fn cast<U>(self) -> DevicePtr<U> {
        DevicePtr::from_address(self.address)
    }

    /// The pointer `count` elements further on.
    #[must_use]
    pub const fn add(self, count: usize) -> Self {
        self.moved(count as u64, size_of::<T>())
    }

    /// The pointer `count` elements further back.
    #[must_use]
    pub const fn sub(self, count: usize) -> Self {
        self.moved((count as u64).wrapping_neg(), size_of::<T>())
    }

    /// The pointer `count` elements away, in either direction.
    #[must_use]
    pub const fn offset(self, count: isize) -> Self {
        self.moved(count as u64, size_of::<T>())
    }

    /// The pointer `count` bytes further on.
    #[must_use]
    pub const fn byte_add(self, count: usize) -> Self {
        self.cast::<u8>().add(count).cast()
    }

    /// The pointer `count` bytes further back.
    #[must_use]
    pub const fn byte_sub(self, count: usize) -> Self {
        self.cast::<u8>().sub(count).cast()
    }

    /// The pointer `count` bytes away, in either direction.
    #[must_use]
    pub const fn byte_offset(self, count: isize) -> Self {
        self.cast::<u8>().offset(count).cast()
    }

    const fn moved(self, count: u64, size: usize) -> Self {
        Self::from_address(self.address.wrapping_add(count.wrapping_mul(size as u64)))
    }

    /// A copy of the value.
    ///
    /// # Safety
    ///
    /// The pointer is [valid](Self#validity).
    pub unsafe fn read(self) -> T {
        // SAFETY: the caller's contract.
        unsafe { self.on_host().read() }
    }

    /// Overwrites the value.
    ///
    /// # Safety
    ///
    /// The pointer is [valid](Self#validity), though what it leads to need not be initialized.
    pub unsafe fn write(self, value: T) {
        // SAFETY: the caller's contract.
        unsafe { self.on_host().write(value) }
    }

    /// A reference to the value, or `None` for null.
    ///
    /// # Safety
    ///
    /// The pointer is null, or [valid](Self#validity) for as long as the reference is used.
    pub unsafe fn as_ref<'a>(self) -> Option<&'a T> {
        // SAFETY: the caller's contract.
        unsafe { self.on_host().as_ref() }
    }

    /// An exclusive reference to the value, or `None` for null.
    ///
    /// # Safety
    ///
    /// The pointer is null, or [valid](Self#validity) for as long as the reference is used.
    pub unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        // SAFETY: the caller's contract.
        unsafe { self.on_host().as_mut() }
    }

    /// A reference to the value.
    ///
    /// # Safety
    ///
    /// The pointer is [valid](Self#validity) for as long as the reference is used.
    pub unsafe fn as_ref_unchecked<'a>(self) -> &'a T {
        // SAFETY: the caller's contract.
        unsafe { &*self.on_host() }
    }

    /// An exclusive reference to the value.
    ///
    /// # Safety
    ///
    /// The pointer is [valid](Self#validity) for as long as the reference is used.
    pub unsafe fn as_mut_unchecked<'a>(self) -> &'a mut T {
        // SAFETY: the caller's contract.
        unsafe { &mut *self.on_host() }
    }
}

/// Implements what a derive would, but without asking anything of `T`.
macro_rules! plain_data {
    ($name:ident) => {
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> Default for $name<T> {
            fn default() -> Self {
                bytemuck::Zeroable::zeroed()
            }
        }

        // SAFETY: it holds only integers.
        unsafe impl<T> bytemuck::Zeroable for $name<T> {}

        // SAFETY: it is `repr(C)`, and its integers leave no padding.
        unsafe impl<T: 'static> bytemuck::Pod for $name<T> {}

        impl<T> Eq for $name<T> {}
    };
}
pub(crate) use plain_data;

plain_data!(DevicePtr);

impl<T> PartialEq for DevicePtr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<T> Hash for DevicePtr<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

impl<T> fmt::Debug for DevicePtr<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DevicePtr({:#x})", self.address)
    }
}
