//! Which method a call means, and the traits behind the operators.

use core::ops::{AddAssign, Deref, DerefMut, Index, IndexMut, Mul, Neg, Not};

use shader::prelude::*;

struct Thing;

trait Named {
    fn name(&self) -> u32 {
        1
    }
}

impl Named for Thing {}

impl Thing {
    fn name(&self) -> u32 {
        2
    }
}

#[test]
fn generic_code_sees_the_trait_and_not_the_inherent_method() {
    fn by_bound<T: Named>(thing: &T) -> u32 {
        thing.name()
    }
    fn hidden() -> impl Named {
        Thing
    }
    fn run(n: u32) -> [u32; 5] {
        [
            Thing.name() + n,
            by_bound(&Thing),
            hidden().name(),
            Named::name(&Thing),
            Thing::name(&Thing),
        ]
    }
    check!(run => [u32; 5]);
}

#[test]
fn an_earlier_receiver_step_wins_over_an_inherent_method() {
    #[derive(Clone, Copy)]
    struct Item;
    impl Item {
        fn by_reference(&self) -> u32 {
            1
        }

        fn by_mutable(&mut self) -> u32 {
            2
        }
    }
    trait Earlier: Sized {
        fn by_reference(self) -> u32 {
            3
        }

        fn by_mutable(&self) -> u32 {
            4
        }
    }
    impl Earlier for Item {}
    fn run(n: u32) -> [u32; 4] {
        let mut item = Item;
        [
            item.by_reference() + n,
            (&item).by_reference(),
            item.by_mutable(),
            (&mut item).by_mutable(),
        ]
    }
    check!(run => [u32; 4]);
}

mod private {
    pub struct Safe(pub u32);

    impl Safe {
        fn open(&self) -> u32 {
            self.0
        }

        pub fn inside(&self) -> u32 {
            self.open()
        }
    }

    pub trait Unimported {
        fn extra(&self) -> u32 {
            5
        }
    }

    impl Unimported for Safe {}

    pub fn with_unimported(safe: &Safe) -> u32 {
        safe.extra()
    }
}

#[test]
fn private_methods_and_traits_out_of_scope_are_passed_over() {
    trait Outside {
        fn open(&self) -> u32 {
            900
        }

        fn extra(&self) -> u32 {
            6
        }
    }
    impl Outside for private::Safe {}
    fn run(n: u32) -> [u32; 4] {
        let safe = private::Safe(n);
        [safe.open(), safe.inside(), safe.extra(), private::with_unimported(&safe)]
    }
    check!(run => [u32; 4]);
}

#[test]
fn extension_traits_and_blanket_impls_reach_glam() {
    trait Luminance {
        fn luminance(self) -> f32;
        fn length(&self) -> f32 {
            -1.0
        }
    }
    impl Luminance for Vec3 {
        fn luminance(self) -> f32 {
            self.dot(vec3(0.25, 0.5, 0.25))
        }
    }
    impl Luminance for f32 {
        fn luminance(self) -> f32 {
            self
        }
    }
    trait Brighter: Luminance + Sized {
        fn brighter(self) -> f32 {
            self.luminance() * 2.0
        }
    }
    impl<T: Luminance> Brighter for T {}
    fn run(n: u32) -> [f32; 4] {
        let color = vec3(n as f32, 4.0, 0.0);
        [color.brighter(), 1.5.brighter(), (color * Vec3::Y).length().round(), color.x.length()]
    }
    check!(run => [f32; 4]);
}

#[test]
fn operators_call_the_users_impls() {
    #[derive(Clone, Copy)]
    struct Fixed(i32);
    impl Mul<Fixed> for i32 {
        type Output = Fixed;

        fn mul(self, other: Fixed) -> Fixed {
            Fixed(self * other.0)
        }
    }
    impl Mul<&Fixed> for IVec2 {
        type Output = i32;

        fn mul(self, other: &Fixed) -> i32 {
            self.x * other.0 + self.y
        }
    }
    impl AddAssign<i32> for Fixed {
        fn add_assign(&mut self, whole: i32) {
            self.0 += whole << 4;
        }
    }
    impl Neg for Fixed {
        type Output = Self;

        fn neg(self) -> Self {
            Self(-self.0 - 1)
        }
    }
    impl Not for &Fixed {
        type Output = bool;

        fn not(self) -> bool {
            self.0 == 0
        }
    }
    impl PartialEq<i32> for Fixed {
        fn eq(&self, whole: &i32) -> bool {
            self.0 >> 4 == *whole
        }
    }
    fn run(n: u32) -> [i32; 3] {
        let mut fixed = 3 * Fixed(n as i32);
        let was_zero = !&fixed;
        fixed += 2;
        [(-fixed).0, ivec2(2, 1) * &fixed, (fixed != 4) as i32 + 2 * was_zero as i32]
    }
    check!(run => [i32; 3]);
}

#[test]
fn deref_index_and_from_are_the_users_too() {
    struct Grid([u32; 6]);
    impl Index<UVec2> for Grid {
        type Output = u32;

        fn index(&self, cell: UVec2) -> &u32 {
            &self.0[(cell.y * 3 + cell.x) as usize]
        }
    }
    impl IndexMut<UVec2> for Grid {
        fn index_mut(&mut self, cell: UVec2) -> &mut u32 {
            &mut self.0[(cell.y * 3 + cell.x) as usize]
        }
    }
    struct Tracked {
        grid: Grid,
        writes: u32,
    }
    impl Deref for Tracked {
        type Target = Grid;

        fn deref(&self) -> &Grid {
            &self.grid
        }
    }
    impl DerefMut for Tracked {
        fn deref_mut(&mut self) -> &mut Grid {
            self.writes += 1;
            &mut self.grid
        }
    }
    impl From<u32> for Tracked {
        fn from(n: u32) -> Self {
            Self { grid: Grid([n; 6]), writes: 0 }
        }
    }
    fn corner(grid: &Grid, cell: impl Into<UVec2>) -> u32 {
        grid[cell.into()]
    }
    fn run(n: u32) -> [u32; 3] {
        let mut tracked: Tracked = n.into();
        tracked[uvec2(n % 3, 1)] += 5;
        tracked.0[0] = tracked[UVec2::ONE];
        (*tracked).0.swap(0, 2);
        [corner(&tracked, (2, 1)), corner(&tracked, [2, 0]), tracked.writes]
    }
    check!(run => [u32; 3]);
}

#[test]
fn deref_leads_on_to_slices() {
    struct Handle<'a>(&'a [u32; 2]);
    impl<'a> Deref for Handle<'a> {
        type Target = [u32; 2];

        fn deref(&self) -> &Self::Target {
            self.0
        }
    }
    fn run(n: u32) -> u32 {
        let values = [n, 4];
        let handle = Handle(&values);
        let slice: &[u32] = &*handle;
        handle.iter().sum::<u32>() + handle[1] + slice.len() as u32
    }
    check!(run);
}

#[test]
fn a_blanket_impl_leaves_slices_out() {
    trait Count {
        fn count(&self) -> u32;
    }
    impl<T> Count for T {
        fn count(&self) -> u32 {
            1
        }
    }
    impl<T> Count for [T] {
        fn count(&self) -> u32 {
            self.len() as u32
        }
    }
    struct Tail<T: ?Sized>(u32, T);
    fn run(n: u32) -> [u32; 4] {
        let values = [n, 2, 3];
        let pair: [u32; 2] = values[1..].try_into().unwrap();
        let tail: &Tail<[u32]> = &Tail(n, pair);
        [values.count(), values[..].count(), pair[1], tail.0 + tail.1.count()]
    }
    check!(run => [u32; 4]);
}
