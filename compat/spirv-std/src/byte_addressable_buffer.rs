//! Values of any plain type in a buffer of words.

/// A `&[u32]` or a `&mut [u32]` from which values are read at byte offsets, with the layout that they have on the host.
///
/// In a shader, their numbers must have 32 or 64 bits.
#[repr(transparent)]
pub struct ByteAddressableBuffer<T> {
    /// The words.
    pub data: T,
}

/// The words that a `T` at `byte_index` covers.
#[track_caller]
fn words_of<T>(byte_index: u32) -> core::ops::Range<usize> {
    assert!(byte_index.is_multiple_of(4), "the offset {byte_index} is not a multiple of 4");
    let first = byte_index as usize / 4;
    first..first + size_of::<T>().div_ceil(4)
}

macro_rules! loads {
    () => {
        /// The value at `byte_index`. It panics unless that is a multiple of 4 and the value is within the buffer.
        ///
        /// # Safety
        /// The bytes there must be a valid `T`.
        #[track_caller]
        pub unsafe fn load<T>(&self, byte_index: u32) -> T {
            let words = &self.data[words_of::<T>(byte_index)];
            // SAFETY: the words cover a `T`, the caller vouches for their contents, and the read needs no alignment.
            unsafe { words.as_ptr().cast::<T>().read_unaligned() }
        }

        /// [`Self::load`], which a shader does without a panic.
        ///
        /// # Safety
        /// [`Self::load`] must be safe, and must not panic.
        #[track_caller]
        pub unsafe fn load_unchecked<T>(&self, byte_index: u32) -> T {
            // SAFETY: the caller's promise.
            unsafe { self.load(byte_index) }
        }
    };
}

impl<'a> ByteAddressableBuffer<&'a [u32]> {
    /// A buffer to read from.
    pub fn from_slice(data: &'a [u32]) -> Self {
        Self { data }
    }

    loads!();
}

impl<'a> ByteAddressableBuffer<&'a mut [u32]> {
    /// A buffer to read from and write to.
    pub fn from_mut_slice(data: &'a mut [u32]) -> Self {
        Self { data }
    }

    /// The same buffer, for reading.
    pub fn as_ref(&self) -> ByteAddressableBuffer<&[u32]> {
        ByteAddressableBuffer { data: &*self.data }
    }

    loads!();

    /// Writes `value` at `byte_index`. It panics unless that is a multiple of 4 and the value is within the buffer.
    ///
    /// # Safety
    /// On the CPU, the words that a `T`'s padding falls into must not be read as numbers afterwards.
    #[track_caller]
    pub unsafe fn store<T>(&mut self, byte_index: u32, value: T) {
        let words = &mut self.data[words_of::<T>(byte_index)];
        // SAFETY: the words cover a `T`, and the write needs no alignment.
        unsafe { words.as_mut_ptr().cast::<T>().write_unaligned(value) }
    }

    /// [`Self::store`], which a shader does without a panic.
    ///
    /// # Safety
    /// [`Self::store`] must be safe, and must not panic.
    #[track_caller]
    pub unsafe fn store_unchecked<T>(&mut self, byte_index: u32, value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.store(byte_index, value) }
    }
}
