//! Values of any plain type in a buffer of words.

#[repr(transparent)]
pub struct ByteAddressableBuffer<T> {
    pub data: T,
}

#[intrinsic(words_load)]
fn load_from_words<T>(words: &[u32], first: usize) -> T;

#[intrinsic(words_store)]
fn store_into_words<T>(words: &mut [u32], first: usize, value: T);

fn check_range<T>(length: usize, byte_index: u32) {
    let (first, count) = (byte_index as usize / 4, byte_size::<T>().div_ceil(4));
    assert!(byte_index % 4 == 0 && first + count <= length);
}

impl ByteAddressableBuffer<&[u32]> {
    pub fn from_slice(data: &[u32]) -> Self {
        Self { data }
    }

    pub fn load<T>(&self, byte_index: u32) -> T {
        check_range::<T>(self.data.len(), byte_index);
        self.load_unchecked(byte_index)
    }

    pub fn load_unchecked<T>(&self, byte_index: u32) -> T {
        load_from_words(self.data, byte_index as usize / 4)
    }
}

impl ByteAddressableBuffer<&mut [u32]> {
    pub fn from_mut_slice(data: &mut [u32]) -> Self {
        Self { data }
    }

    pub fn as_ref(&self) -> ByteAddressableBuffer<&[u32]> {
        ByteAddressableBuffer { data: &*self.data }
    }

    pub fn load<T>(&self, byte_index: u32) -> T {
        self.as_ref().load(byte_index)
    }

    pub fn load_unchecked<T>(&self, byte_index: u32) -> T {
        self.as_ref().load_unchecked(byte_index)
    }

    pub fn store<T>(&mut self, byte_index: u32, value: T) {
        check_range::<T>(self.data.len(), byte_index);
        self.store_unchecked(byte_index, value);
    }

    pub fn store_unchecked<T>(&mut self, byte_index: u32, value: T) {
        store_into_words(&mut *self.data, byte_index as usize / 4, value);
    }
}
