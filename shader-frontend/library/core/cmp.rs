//! Equality and order.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    pub fn is_eq(self) -> bool {
        self as i32 == 0
    }
    pub fn is_ne(self) -> bool {
        self as i32 != 0
    }
    pub fn is_lt(self) -> bool {
        (self as i32) < 0
    }
    pub fn is_gt(self) -> bool {
        self as i32 > 0
    }
    pub fn is_le(self) -> bool {
        self as i32 <= 0
    }
    pub fn is_ge(self) -> bool {
        self as i32 >= 0
    }
    pub fn reverse(self) -> Self {
        Ord::cmp(&0, &(self as i32))
    }
    pub fn then(self, other: Self) -> Self {
        if self.is_eq() { other } else { self }
    }
    pub fn then_with<F: FnOnce() -> Self>(self, f: F) -> Self {
        if self.is_eq() { f() } else { self }
    }
}

pub trait PartialEq<Rhs = Self> {
    fn eq(&self, other: &Rhs) -> bool;
    fn ne(&self, other: &Rhs) -> bool {
        !<Self as PartialEq<Rhs>>::eq(self, other)
    }
}

pub trait Eq: PartialEq {}

impl<T: Integer> Eq for T {}
impl Eq for bool {}

pub trait PartialOrd<Rhs = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;
    fn lt(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less))
    }
    fn le(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less | Ordering::Equal))
    }
    fn gt(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater))
    }
    fn ge(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater | Ordering::Equal))
    }
}

pub trait Ord: Eq + PartialOrd {
    fn cmp(&self, other: &Self) -> Ordering;
    fn max(self, other: Self) -> Self {
        if other < self { self } else { other }
    }
    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
    #[precondition(check_clamp)]
    fn clamp(self, min: Self, max: Self) -> Self {
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

impl<T: Integer> Ord for T {
    fn cmp(&self, other: &T) -> Ordering {
        if *self < *other {
            Ordering::Less
        } else if *self == *other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
    #[op(Max)]
    fn max(self, other: T) -> T;
    #[op(Min)]
    fn min(self, other: T) -> T;
    #[op(Clamp)]
    #[precondition(check_clamp)]
    fn clamp(self, min: T, max: T) -> T;
}

pub fn min<T>(a: T, b: T) -> T {
    Ord::min(a, b)
}

pub fn max<T>(a: T, b: T) -> T {
    Ord::max(a, b)
}

pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_le() { a } else { b }
}

pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { a } else { b }
}

pub fn min_by_key<T, F: FnMut(&T) -> K, K>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { b } else { a }
}

pub fn max_by_key<T, F: FnMut(&T) -> K, K>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { a } else { b }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reverse<T>(pub T);

impl<T> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&other.0, &self.0)
    }
}

impl<T> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&other.0, &self.0)
    }
}
