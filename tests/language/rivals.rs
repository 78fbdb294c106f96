//! Where several members have one name, the one that rustc picks, though the compiler sees less than rustc does.

use shader::bytemuck::{Pod, Zeroable};
use shader::prelude::*;

mod buried {
    pub struct Meter(pub u32);

    #[expect(dead_code, reason = "the inherent methods win")]
    pub trait Reading {
        fn in_function(&self) -> u32 {
            1
        }
        fn in_closure(&self) -> u32 {
            1
        }
        fn in_method(&self) -> u32 {
            1
        }
        fn in_constant(&self) -> u32 {
            1
        }
        fn configured_out(&self) -> u32 {
            1
        }
    }

    impl Reading for Meter {}

    pub trait Width {
        fn width(self) -> u32;
    }

    impl Width for u32 {
        fn width(self) -> u32 {
            32
        }
    }

    #[expect(dead_code, non_local_definitions, reason = "only the blocks inside matter")]
    mod host {
        use super::{Meter, Width};

        fn report() -> String {
            const FACTOR: u32 = 10;
            impl Meter {
                pub fn in_function(&self) -> u32 {
                    self.0 * FACTOR
                }
            }
            #[cfg(not(test))]
            {
                impl Meter {
                    pub fn configured_out(&self) -> u32 {
                        500
                    }
                }
            }
            String::from_iter(['a'].map(|letter| {
                impl Meter {
                    pub fn in_closure(&self) -> u32 {
                        self.0 * 1000
                    }
                }
                letter
            }))
        }

        impl Default for Meter {
            fn default() -> Self {
                impl Meter {
                    pub fn in_method(&self) -> u32 {
                        self.0 << 20
                    }
                }
                Self(0)
            }
        }

        static NAME: &str = {
            impl Meter {
                pub fn in_constant(&self) -> u32 {
                    self.0 << 26
                }
            }
            impl Width for i32 {
                fn width(self) -> u32 {
                    31
                }
            }
            "meter"
        };
    }
}

#[test]
fn an_impl_counts_wherever_it_stands() {
    use buried::{Meter, Reading, Width};
    fn read(n: u32) -> [u32; 6] {
        let meter = Meter(n);
        [
            meter.in_function(),
            meter.in_closure(),
            meter.in_method(),
            meter.in_constant(),
            meter.configured_out(),
            Width::width(1),
        ]
    }
    check!(read => [u32; 6]);
}

#[test]
fn an_impl_in_a_function_that_is_reached_counts_once() {
    struct Turns(u32);
    #[expect(non_local_definitions)]
    fn negated(n: u32) -> u32 {
        struct Half(u32);
        impl core::ops::Not for Turns {
            type Output = u32;
            fn not(self) -> u32 {
                let half: Half = self.half();
                half.0
            }
        }
        impl Turns {
            fn half(&self) -> Half {
                Half(self.0 / 2)
            }
        }
        !Turns(n)
    }
    check!(negated);
}

#[test]
fn a_bound_on_pod_leaves_out_references_and_types_with_their_own_impl() {
    trait Bytes {
        fn bytes(self) -> u32;
    }
    impl<T: Pod> Bytes for T {
        fn bytes(self) -> u32 {
            size_of::<T>() as u32
        }
    }
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Triple([u32; 3]);
    struct Packed(u32);
    impl Bytes for Packed {
        fn bytes(self) -> u32 {
            self.0
        }
    }
    fn measure(n: u32) -> [u32; 3] {
        let triple = &Triple([n; 3]);
        [triple.bytes(), n.bytes(), Packed(n).bytes()]
    }
    check!(measure => [u32; 3]);
}

#[test]
fn what_only_the_library_has_hides_nothing() {
    trait Doubled {
        fn as_vec3(self) -> Vec3;
    }
    impl Doubled for Vec3 {
        fn as_vec3(self) -> Vec3 {
            self * 2.0
        }
    }
    trait Skipping {
        fn skip_eagerly(&mut self, count: usize);
    }
    impl Skipping for core::ops::Range<u32> {
        fn skip_eagerly(&mut self, count: usize) {
            self.end += count as u32;
        }
    }
    fn extend(n: u32) -> u32 {
        let mut range = 0..n;
        range.skip_eagerly(2);
        UVec3::splat(range.end).as_vec3().as_vec3().x as u32
    }
    check!(extend);
}
