//! Typed buffers in device-local memory.

use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::{Bound, RangeBounds};

use ash::vk;
use bytemuck::CheckedBitPattern;

use super::memory::{BufferObject, BufferRange};
use super::{Commands, Device};
use crate::error::require;
use crate::raw::RawBuffer;
use crate::{Error, Result};

/// One `T` or many in the device's memory. Clones, slices and casts share the memory.
///
/// Bind it by `&` where the shader takes a `&`, and by `&mut` where it takes a `&mut`. The host
/// only ever reaches it through copies on the device's queue, so it cannot race with a shader.
pub struct Buffer<T: ?Sized> {
    pub(super) range: BufferRange,
    /// The size of one element, or of the whole if `T` is unsized.
    pub(super) stride: u64,
    element: PhantomData<fn(&T)>,
}

impl Device {
    /// A buffer with a copy of `values`. They may have padding.
    pub fn buffer<T: Copy>(&self, values: &[T]) -> Result<Buffer<T>> {
        let mut buffer = Buffer::new(self.allocate::<T>(values.len())?);
        buffer.write(values)?;
        Ok(buffer)
    }

    /// A buffer with these values, which need not be `Copy` and so may hold atomics.
    pub fn buffer_from_iter<T>(&self, values: impl IntoIterator<Item = T>) -> Result<Buffer<T>> {
        let values: Vec<T> = values.into_iter().collect();
        let range = self.allocate::<T>(values.len())?;
        // SAFETY: nothing else can reach the vector.
        let staged = unsafe { BufferRange::staged(&self.context, &values) }?;
        Commands::run_once(&self.context, |commands| commands.copy_range(&staged, &range))?;
        Ok(Buffer::new(range))
    }

    /// A buffer of `length` elements whose bytes are all zero.
    pub fn zeroed_buffer<T>(&self, length: usize) -> Result<Buffer<T>> {
        let range = self.allocate::<T>(length)?;
        Commands::run_once(&self.context, |commands| {
            commands.fill_range(&range, vk::WHOLE_SIZE, 0)
        })?;
        Ok(Buffer::new(range))
    }

    fn allocate<T>(&self, length: usize) -> Result<BufferRange> {
        let size = (length as u64).saturating_mul(size_of::<T>() as u64);
        Ok(BufferRange::start_of(BufferObject::on_device(&self.context, size)?, size))
    }
}

impl<T> Buffer<T> {
    /// `range` holds a whole number of elements, and at least one.
    pub(super) fn new(range: BufferRange) -> Self {
        Self { range, stride: size_of::<T>() as u64, element: PhantomData }
    }

    /// The number of elements, which is never zero.
    #[expect(clippy::len_without_is_empty, reason = "a buffer is never empty")]
    pub fn len(&self) -> usize {
        (self.range.size / self.stride) as usize
    }

    /// Some of the elements. To bind them, their first byte must be aligned as the device asks,
    /// which a multiple of 256 always is.
    pub fn slice(&self, elements: impl RangeBounds<usize>) -> Result<Self> {
        let start = match elements.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match elements.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        require!(
            end <= self.len(),
            "the slice {start}..{end} goes past a buffer of {} elements",
            self.len()
        );
        if start >= end {
            return Err(Error::Empty(format!("the slice {start}..{end}")));
        }
        let (offset, size) =
            (self.range.offset + start as u64 * self.stride, (end - start) as u64 * self.stride);
        Ok(Self { range: BufferRange { object: self.range.object.clone(), offset, size }, ..*self })
    }

    /// Replaces the contents, after all that was submitted before.
    pub fn write(&mut self, values: &[T]) -> Result<()>
    where
        T: Copy,
    {
        let mut commands = Commands::new(self.range.context())?;
        commands.write(self, values)?;
        commands.run().map(drop)
    }

    /// The contents, after all that was submitted before.
    ///
    /// Every `Pod` type can be read. Derive bytemuck's `AnyBitPattern` for a struct with padding,
    /// and its `CheckedBitPattern` for an enum or a struct that holds one. For a type with atomics,
    /// [`cast`](Self::cast) to one that has plain numbers in their place.
    pub fn read(&self) -> Result<Vec<T>>
    where
        T: CheckedBitPattern,
    {
        // SAFETY: `Bits` has the layout of `T`, and takes any bytes.
        let bits = unsafe { self.download()?.unstaged::<T::Bits>() }?;
        if let Some(index) = bits.iter().position(|bits| !T::is_valid_bit_pattern(bits)) {
            return Err(Error::InvalidValue(index));
        }
        let mut bits = ManuallyDrop::new(bits);
        // SAFETY: the layouts are the same, and every element has just been checked.
        Ok(unsafe { Vec::from_raw_parts(bits.as_mut_ptr().cast(), bits.len(), bits.capacity()) })
    }

    /// The contents, of any type.
    ///
    /// # Safety
    ///
    /// Every element is a valid `T`, which the caller may own.
    pub unsafe fn read_unchecked(&self) -> Result<Vec<T>> {
        // SAFETY: the caller's contract.
        unsafe { self.download()?.unstaged() }
    }
}

impl<T: ?Sized> Buffer<T> {
    /// The size in bytes.
    pub fn size(&self) -> u64 {
        self.range.size
    }

    /// The same bytes, as elements of another type.
    pub fn cast<U>(&self) -> Result<Buffer<U>> {
        let (size, stride) = (self.range.size, size_of::<U>() as u64);
        let name = std::any::type_name::<U>();
        require!(
            size.is_multiple_of(stride),
            "{size} bytes are not a whole number of `{name}`: `slice` them first"
        );
        Ok(Buffer::new(self.range.clone()))
    }

    /// The same bytes, as one value of a struct that ends in a slice.
    pub fn cast_unsized<U: ?Sized>(&self) -> Buffer<U> {
        Buffer { range: self.range.clone(), stride: self.range.size, element: PhantomData }
    }

    /// The device address of the first byte, which needs the feature `bufferDeviceAddress`. It does not keep the
    /// buffer alive.
    pub fn address(&self) -> Result<vk::DeviceAddress> {
        self.range.address()
    }

    /// The handle and the range, for the [`raw`](crate::raw) layer. They do not keep the buffer alive.
    pub fn raw(&self) -> RawBuffer<T> {
        RawBuffer::new(self.range.handle(), self.range.offset, self.range.size)
    }

    fn download(&self) -> Result<BufferRange> {
        let (context, size) = (self.range.context(), self.range.size);
        let staging = BufferRange::start_of(BufferObject::staging(context, size)?, size);
        Commands::run_once(context, |commands| commands.copy_range(&self.range, &staging))?;
        Ok(staging)
    }
}

impl<T: ?Sized> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self { range: self.range.clone(), ..*self }
    }
}

impl<T: ?Sized> fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Buffer<{}> of {} bytes", std::any::type_name::<T>(), self.size())
    }
}
