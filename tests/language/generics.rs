//! Generic functions, types and constants.

use core::marker::PhantomData;
use core::ops::{Add, Mul};

use shader::prelude::*;

#[test]
fn one_function_serves_scalars_vectors_and_structs() {
    #[derive(Clone, Copy, Default)]
    struct Dual<T = i32>(T, T);
    impl<T: Add<Output = T>> Add for Dual<T> {
        type Output = Self;

        fn add(self, other: Self) -> Self {
            Dual(self.0 + other.0, self.1 + other.1)
        }
    }
    impl<T: Copy + Mul<Output = T>> Mul<T> for Dual<T> {
        type Output = Dual<T>;

        fn mul(self, factor: T) -> Self::Output {
            Self(self.0 * factor, self.1 * factor)
        }
    }
    fn horner<T, S: Copy, const N: usize>(terms: [T; N], x: S) -> T
    where
        T: Default + Copy + Add<T, Output = T> + Mul<S, Output = T>,
    {
        terms.iter().fold(T::default(), |sum, &term| sum * x + term)
    }
    fn run(n: u32) -> [i32; 3] {
        let x = n as i32;
        let dual: Dual = horner([Dual(1, 2), Dual(x, 0)], 3);
        [horner([1, 2, 3], x), horner::<_, i32, 2>([IVec2::ONE, ivec2(2, x)], x).y, dual.0 + dual.1]
    }
    check!(run => [i32; 3]);
}

#[test]
fn const_generics_size_arrays_and_pick_branches() {
    struct Ring<T, const N: usize> {
        slots: [T; N],
        next: usize,
    }
    impl<T: Copy + Default, const N: usize> Ring<T, N> {
        const LAST: usize = N - 1;

        fn new() -> Self {
            Self { slots: [T::default(); N], next: 0 }
        }

        fn push<const BACKWARDS: bool>(&mut self, value: T) {
            self.slots[if BACKWARDS { Self::LAST - self.next } else { self.next }] = value;
            self.next = (self.next + 1) % N;
        }
    }
    const SIZE: usize = 2;
    fn offset<const BY: i32>(n: u32) -> u32 {
        (n as i32 + 10 + BY) as u32
    }
    fn run(n: u32) -> [u32; 5] {
        let (mut ring, mut other) = (Ring::<u32, { SIZE * 2 + 1 }>::new(), Ring::<_, SIZE>::new());
        for value in 0..n % 9 {
            other.push::<false>(value);
            ring.push::<true>(offset::<-3>(other.slots[1]));
        }
        ring.slots
    }
    check!(run => [u32; 5]);
}

#[test]
fn associated_types_and_constants_follow_their_bounds() {
    trait Space: Sized {
        type Point: Copy + Add<Output = Self::Point>;
        const DIMENSIONS: u32;
        const CORNERS: u32 = 1 << Self::DIMENSIONS;

        fn diagonal(n: u32) -> Self::Point;
        fn measure(point: Self::Point) -> u32;
    }
    struct Line;
    struct Product<S>(PhantomData<S>);
    impl Space for Line {
        type Point = u32;
        const DIMENSIONS: u32 = 1;

        fn diagonal(n: u32) -> u32 {
            n
        }

        fn measure(point: u32) -> u32 {
            point
        }
    }
    impl<S: Space<Point = u32>> Space for Product<S> {
        type Point = UVec2;
        const DIMENSIONS: u32 = S::DIMENSIONS * 2;

        fn diagonal(n: u32) -> Self::Point {
            UVec2::splat(S::diagonal(n))
        }

        fn measure(point: <Self as Space>::Point) -> u32 {
            S::measure(point.x) * point.y
        }
    }
    fn doubled<S: Space>(n: u32) -> u32 {
        let point: S::Point = S::diagonal(n);
        <S>::measure(point + point) + <S as Space>::CORNERS
    }
    fn run(n: u32) -> [u32; 2] {
        [doubled::<Line>(n), doubled::<Product<Line>>(n)]
    }
    check!(run => [u32; 2]);
}

#[test]
fn generic_associated_types_and_opaque_trait_results() {
    trait Source {
        type Wrapped<T>;

        fn wrap<T>(&self, value: T) -> Self::Wrapped<T>;
        fn values(&self) -> impl Iterator<Item = u32>;
    }
    impl Source for u32 {
        type Wrapped<T> = (T, u32);

        fn wrap<T>(&self, value: T) -> (T, u32) {
            (value, *self)
        }

        fn values(&self) -> impl Iterator<Item = u32> {
            (0..*self).step_by(7)
        }
    }
    fn total(source: &impl Source) -> u32 {
        source.values().sum()
    }
    fn run(n: u32) -> u32 {
        let (flag, count) = n.wrap(n > 3);
        total(&n) + count + flag as u32
    }
    check!(run);
}

#[test]
fn associated_types_take_bounds() {
    fn total(values: impl IntoIterator<Item: Into<u32> + Copy>) -> u32 {
        values.into_iter().map(|value| value.into() * Into::<u32>::into(value)).sum()
    }
    fn run(n: u32) -> u32 {
        total([n, 2]) + total([n > 4, true])
    }
    check!(run);
}

#[test]
fn markers_and_borrowing_iterators_ask_nothing_of_their_arguments() {
    use core::marker::PhantomData;
    use core::mem::discriminant;

    enum Opaque {
        Some(u32),
        None,
    }
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Handle(
        u32,
        PhantomData<Opaque>,
        PhantomData<fn(u32) -> Opaque>,
        PhantomData<*const Opaque>,
    );
    fn run(n: u32) -> [u32; 3] {
        let handle = Handle(n, PhantomData, PhantomData, PhantomData);
        let items = [Opaque::Some(n), if n > 4 { Opaque::Some(1) } else { Opaque::None }];
        let number = |item: &Opaque| if let Opaque::Some(number) = item { *number } else { 9 };
        [
            (handle == Handle::default()).into(),
            (discriminant(&items[0]) == discriminant(&items[1])).into(),
            items.iter().cycle().take(3).map(number).sum(),
        ]
    }
    check!(run => [u32; 3]);
}

#[test]
fn any_range_may_be_passed_as_its_bounds() {
    fn holds(range: impl core::ops::RangeBounds<u32>, n: u32) -> u32 {
        range.contains(&n).into()
    }
    fn run(n: u32) -> [u32; 6] {
        [
            holds(3..9, n),
            holds(3..=9, n),
            holds(3.., n),
            holds(..9, n),
            holds(..=9, n),
            holds(.., n),
        ]
    }
    check!(run => [u32; 6]);
}
