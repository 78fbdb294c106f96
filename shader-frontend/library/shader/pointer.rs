//! Device pointers and slices. An address is two words, so that it needs no 64-bit integers.

#[intrinsic(pointer_target)]
fn target<T>(address: UVec2) -> &mut T;
#[intrinsic(pointer_elements)]
fn elements<T>(address: UVec2, length: usize) -> &mut [T];
#[intrinsic(pointer_masks_reads)]
fn masks_reads() -> bool;

/// The same address. lavapipe 26.2 reads from one that all invocations share even in a branch that none has taken, but
/// does not know that an element of a local array is shared. Unless the host asks for this, a driver folds it away.
#[inline(never)]
fn masked(address: UVec2) -> UVec2 {
    if masks_reads() { [address, address][(address.y & 1) as usize] } else { address }
}

/// The 64 bits of `count * size`.
fn distance(count: u32, size: usize) -> UVec2 {
    let size = size as u32;
    uvec2(count * size, if size == 1 { 0 } else { op_multiply_high(count, size) })
}

fn signed_distance(count: isize, size: usize) -> UVec2 {
    distance(count as u32, size) - uvec2(0, if count < 0 { size as u32 } else { 0 })
}

fn forward<T>(from: DevicePtr<T>, by: UVec2) -> DevicePtr<T> {
    let sum = from.address + by;
    DevicePtr { address: uvec2(sum.x, sum.y + (sum.x < by.x) as u32) }
}

fn backward<T>(from: DevicePtr<T>, by: UVec2) -> DevicePtr<T> {
    let rest = from.address - by;
    DevicePtr { address: uvec2(rest.x, rest.y - (from.address.x < by.x) as u32) }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct DevicePtr<T> {
    address: UVec2,
}

impl<T> DevicePtr<T> {
    pub const fn null() -> Self {
        Self { address: uvec2(0, 0) }
    }
    pub const fn is_null(self) -> bool {
        self.address.x | self.address.y == 0
    }
    pub const fn from_address(address: u64) -> Self {
        Self { address: uvec2(address as u32, (address >> 32) as u32) }
    }
    pub const fn address(self) -> u64 {
        (self.address.y as u64) << 32 | self.address.x as u64
    }
    pub const fn from_words(address: UVec2) -> Self {
        Self { address }
    }
    pub const fn to_words(self) -> UVec2 {
        self.address
    }
    #[unsupported = "a shader's own memory has no address; pass the reference itself"]
    pub fn from_ref(value: &T) -> Self;
    #[unsupported = "a shader's own memory has no address; pass the reference itself"]
    pub fn from_mut(value: &mut T) -> Self;
    pub const fn cast<U>(self) -> DevicePtr<U> {
        DevicePtr { address: self.address }
    }
    pub const fn add(self, count: usize) -> Self {
        forward(self, distance(count as u32, byte_size::<T>()))
    }
    pub const fn sub(self, count: usize) -> Self {
        backward(self, distance(count as u32, byte_size::<T>()))
    }
    pub const fn offset(self, count: isize) -> Self {
        forward(self, signed_distance(count, byte_size::<T>()))
    }
    pub const fn byte_add(self, count: usize) -> Self {
        forward(self, distance(count as u32, 1))
    }
    pub const fn byte_sub(self, count: usize) -> Self {
        backward(self, distance(count as u32, 1))
    }
    pub const fn byte_offset(self, count: isize) -> Self {
        forward(self, signed_distance(count, 1))
    }
    pub unsafe fn read(self) -> T {
        read(self.as_ref_unchecked())
    }
    pub unsafe fn write(self, value: T) {
        *target::<T>(self.address) = value;
    }
    pub unsafe fn as_ref(self) -> Option<&T> {
        if self.is_null() { None } else { Some(self.as_ref_unchecked()) }
    }
    pub unsafe fn as_mut(self) -> Option<&mut T> {
        if self.is_null() { None } else { Some(self.as_mut_unchecked()) }
    }
    pub unsafe fn as_ref_unchecked(self) -> &T {
        self.as_mut_unchecked()
    }
    pub unsafe fn as_mut_unchecked(self) -> &mut T {
        target::<T>(masked(self.address))
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DeviceSlice<T> {
    start: DevicePtr<T>,
    length: u32,
    padding: u32,
}

impl<T> DeviceSlice<T> {
    pub const fn from_raw_parts(start: DevicePtr<T>, length: usize) -> Self {
        Self { start, length: length as u32, padding: 0 }
    }
    #[unsupported = "a shader's own memory has no address; pass the slice itself"]
    pub fn from_slice(elements: &[T]) -> Self;
    #[unsupported = "a shader's own memory has no address; pass the slice itself"]
    pub fn from_mut_slice(elements: &mut [T]) -> Self;
    pub const fn as_ptr(self) -> DevicePtr<T> {
        self.start
    }
    pub const fn len(self) -> usize {
        self.length as usize
    }
    pub const fn is_empty(self) -> bool {
        self.length == 0
    }
    pub unsafe fn as_slice(self) -> &[T] {
        self.as_mut_slice()
    }
    pub unsafe fn as_mut_slice(self) -> &mut [T] {
        elements::<T>(masked(self.start.address), self.length as usize)
    }
}

impl<T> PartialEq for DeviceSlice<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.start == other.start) & (self.length == other.length)
    }
}

impl<T> Eq for DeviceSlice<T> {}
