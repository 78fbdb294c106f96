//! Moving values and asking for their layout.

pub fn swap<T>(a: &mut T, b: &mut T) {
    let old = read(a);
    *a = read(b);
    *b = old;
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    let old = read(place);
    *place = value;
    old
}

pub fn take<T>(place: &mut T) -> T {
    replace(place, Default::default())
}

pub fn drop<T>(_value: T) {}

pub fn forget<T>(_value: T) {}

pub fn size_of<T>() -> usize {
    byte_size::<T>()
}

pub fn size_of_val<T>(value: &T) -> usize {
    referent_size(value)
}

pub fn align_of<T>() -> usize {
    byte_alignment::<T>()
}

pub unsafe fn zeroed<T>() -> T {
    crate::core::intrinsics::zeroed::<T>()
}

#[intrinsic(transmute)]
pub unsafe fn transmute<T, U>(value: T) -> U;

pub fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(discriminant_of(value), PhantomData)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Discriminant<T>(i32, PhantomData<T>);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct ManuallyDrop<T> {
    value: T,
}

impl<T> ManuallyDrop<T> {
    pub fn new(value: T) -> Self {
        Self { value }
    }
    pub fn into_inner(slot: Self) -> T {
        slot.value
    }
    pub unsafe fn take(slot: &mut Self) -> T {
        read(&slot.value)
    }
    pub unsafe fn drop(_slot: &mut Self) {}
}

impl<T> Deref for ManuallyDrop<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct MaybeUninit<T> {
    value: T,
}

#[unsupported_members(as_ptr, as_mut_ptr, assume_init_drop)]
impl<T> MaybeUninit<T> {
    pub fn new(value: T) -> Self {
        Self { value }
    }
    pub fn uninit() -> Self {
        Self { value: undefined() }
    }
    pub fn zeroed() -> Self {
        Self { value: crate::core::intrinsics::zeroed() }
    }
    pub fn write(&mut self, value: T) -> &mut T {
        self.value = value;
        &mut self.value
    }
    pub unsafe fn assume_init(self) -> T {
        self.value
    }
    pub unsafe fn assume_init_read(&self) -> T {
        read(&self.value)
    }
    pub unsafe fn assume_init_ref(&self) -> &T {
        &self.value
    }
    pub unsafe fn assume_init_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
