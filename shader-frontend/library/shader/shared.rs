//! Memory that invocations change through a plain `&`.

#[shared]
#[repr(transparent)]
pub struct Shared<T> {
    value: T,
}

#[unsupported_members(into_inner, from_mut, from_mut_slice)]
impl<T> Shared<T> {
    #[unsupported = "nothing shares a local variable: use `let mut`, or a `workgroup` or `storage_buffer` parameter"]
    pub fn new(value: T) -> Self;

    pub fn get(&self) -> T {
        self.value
    }

    pub fn set(&self, value: T) {
        self.value = value;
    }

    pub fn replace(&self, value: T) -> T {
        let old = self.value;
        self.value = value;
        old
    }

    pub fn update<F: FnOnce(T) -> T>(&self, change: F) {
        self.value = change(self.value);
    }

    pub fn swap(&self, other: &Self) {
        other.value = self.replace(other.value);
    }
}
