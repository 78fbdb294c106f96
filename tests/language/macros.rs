//! The crate's own `macro_rules!`, in every position and with hygiene.

use shader::prelude::*;

macro_rules! sum {
    () => { 0 };
    ($first:expr $(, $rest:expr)*) => { $first + sum!($($rest),*) };
}

macro_rules! twice {
    ($value:expr) => {{
        let x = 2;
        x * $value
    }};
}

macro_rules! pair {
    ($element:ty) => {
        ($element, $element)
    };
}

macro_rules! small {
    () => {
        0..=3 | 10
    };
}

#[test]
fn expressions_keep_their_grouping_and_their_variables() {
    fn run(x: u32) -> [u32; 3] {
        let values: pair!(u32) = (twice!(x + 1), sum!(x, 2 << 1, twice!(twice!(x))));
        [values.0, values.1, matches!(x, small!()) as u32]
    }
    check!(run => [u32; 3]);
}

#[test]
fn a_local_macro_sees_the_variables_at_its_definition() {
    fn run(n: u32) -> [u32; 3] {
        let mut base = n;
        macro_rules! bump {
            ($name:ident) => {
                base += 1;
                let $name = base;
                let hidden = 1000;
                let $name = $name + hidden;
            };
        }
        let (base_before, hidden) = (base, 7);
        let base = 500;
        bump!(first);
        bump!(second);
        macro_rules! twice {
            ($value:expr) => {
                $value + base_before
            };
        }
        [first + base, second, twice!(hidden)]
    }
    check!(run => [u32; 3]);
}

#[test]
fn labels_are_hygienic() {
    macro_rules! repeat {
        ($count:expr, $body:block) => {
            'outer: for round in 0.. {
                if round >= $count {
                    break 'outer;
                }
                $body
            }
        };
    }
    fn run(n: u32) -> u32 {
        let mut round = 0;
        'outer: loop {
            repeat!(3, {
                round += 1;
                if round > n {
                    break 'outer;
                }
            });
            round += 1;
        }
        round
    }
    check!(run);
}

trait Width {
    const WIDTH: u32;

    fn scaled(self) -> u32;
}

macro_rules! widths {
    ($($ty:ty => $width:literal, $lane:ident;)*) => {$(
        impl Width for $ty {
            const WIDTH: u32 = $width;

            fn scaled(self) -> u32 {
                self.$lane * Self::WIDTH + <$ty>::ONE.x
            }
        }
    )*};
}

widths! {
    UVec2 => 2, y;
    UVec3 => 3, z;
}

macro_rules! newtype {
    ($(#[$attribute:meta])* $visibility:vis $name:ident in $module:ident: $($getter:ident = $factor:expr),*) => {
        mod $module {
            $(#[$attribute])*
            $visibility struct $name(pub u32);

            impl $name {
                $(newtype!(@getter $getter, $factor);)*
            }
        }
    };
    (@getter $getter:ident, $factor:expr) => {
        pub fn $getter(self) -> u32 {
            self.0 * $factor + $crate::macros::OFFSET
        }
    };
}

const OFFSET: u32 = 5;

newtype!(#[derive(Clone, Copy, Default)] pub Length in units: doubled = 1 + 1, tripled = 3);

#[test]
fn macros_make_items() {
    fn run(n: u32) -> [u32; 3] {
        macro_rules! local_function {
            ($name:ident) => {
                fn $name(value: u32) -> u32 {
                    value + 1
                }
            };
        }
        local_function!(successor);
        let length = units::Length(n);
        [
            uvec2(1, n).scaled() + UVec3::splat(n).scaled(),
            length.doubled() + length.tripled(),
            successor(units::Length::default().0),
        ]
    }
    check!(run => [u32; 3]);
}

struct Crew<const COUNT: u32>;

impl<const COUNT: u32> Crew<COUNT> {
    const THREADS: u32 = COUNT;
}

macro_rules! entry_point {
    ($count:literal) => {
        #[shader(compute(threads(Crew::<$count>::THREADS)))]
        fn scale(#[shader(storage_buffer)] number: &mut u32) {
            *number *= $count;
        }
    };
}

entry_point!(3);

#[test]
fn an_entry_point_with_a_fragment_in_its_attribute_can_be_called() {
    fn run(mut n: u32) -> u32 {
        scale(&mut n);
        n
    }
    check!(run);
    assert_eq!(scale::ENTRY.interface.workgroup_size, Some([3, 1, 1]));
}

/// What an entry point would call, if it were taken to stand where its macro is called.
#[expect(dead_code, reason = "each test hides it")]
fn offset() -> u32 {
    1000
}

/// Checks an entry point that stands beside its helper in a block, which is a function's if a header is given.
macro_rules! with_a_helper {
    ($amount:literal $(, $($header:tt)+)?) => {
        $($($header)+)? {
            fn offset() -> u32 {
                $amount
            }
            #[shader(compute(threads(64)))]
            fn on_gpu(
                #[shader(storage_buffer)] inputs: &[u32],
                #[shader(storage_buffer)] outputs: &mut [u32],
            ) {
                outputs[0] = inputs[0] + offset() + $amount;
            }
            let Some(found) = crate::support::map::<u32, u32>(&on_gpu::ENTRY, &[1]) else { return };
            assert_eq!(found, [1 + 2 * $amount]);
        }
    };
}

with_a_helper!(20, #[test] fn an_entry_point_sees_the_items_of_a_function_that_a_macro_wrote());
with_a_helper!(300, #[test] fn each_call_of_that_macro_has_items_of_its_own());

#[test]
fn an_entry_point_sees_the_items_of_a_block_that_a_macro_wrote() {
    with_a_helper!(20);
    with_a_helper!(300);
}
