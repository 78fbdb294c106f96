//! Which item a name means: across files, through imports, and under `cfg`.

mod first;
#[path = "elsewhere.rs"]
mod second;

use self::first::{inner as nested, *};
use second::{Kind::*, value as renamed};

include!("included.rs");

/// Hides the one that `first::*` brings in.
fn shadowed() -> u32 {
    1
}

#[cfg(test)]
const CONFIGURED: u32 = 10;
#[cfg(not(test))]
const CONFIGURED: u32 = 20;

#[test]
fn imports_renames_and_globs_lead_to_the_right_item() {
    fn run(n: u32) -> [u32; 6] {
        let kind = if n % 2 == 0 { Even } else { Odd };
        let matched = match kind {
            Even => 1,
            Odd => 2,
        };
        [
            shadowed() + first::shadowed(),
            value(n),
            renamed(n),
            nested::deep(n) + from_both(),
            matched,
            included(),
        ]
    }
    check!(run => [u32; 6]);
}

#[test]
fn inner_items_hide_outer_variables_and_items() {
    fn run(n: u32) -> u32 {
        let outer = shadowed();
        let shadowed = 50;
        let inner = {
            use second::Doubling as _;
            const CONFIGURED: u32 = 300;
            fn shadowed() -> u32 {
                CONFIGURED
            }
            shadowed().doubled()
        };
        let r#type: Alias<u32> = [n, shadowed];
        outer + inner + r#type[0] * r#type[1]
    }
    check!(run);
}

#[test]
fn cfg_removes_items_fields_statements_and_arms() {
    struct Settings {
        #[cfg(any())]
        absent: String,
        #[cfg_attr(all(), cfg(all(test, not(feature = "validate"), not(any()))))]
        #[cfg(any())]
        also_absent: u32,
        present: u32,
    }
    fn run(n: u32) -> u32 {
        let mut total = Settings {
            #[cfg(any())]
            absent: String::new(),
            present: CONFIGURED,
        }
        .present;
        #[cfg(not(test))]
        let total = 0;
        #[cfg(any())]
        {
            total += 1000;
        }
        total += match n {
            #[cfg(any())]
            0 => 5,
            _ if cfg!(debug_assertions) => 6,
            _ => 7,
        };
        total
    }
    check!(run);
}

#[test]
fn a_module_and_a_primitive_may_share_a_name() {
    use std::f32;
    fn run(n: u32) -> f32 {
        let angle: f32 = f32::consts::FRAC_PI_2.floor() + f32::from_bits(0) + f32::EPSILON.ceil();
        angle * n as f32
    }
    check!(run => f32);
}

/// Host code beside the shaders, which must not matter to them.
#[test]
fn host_code_may_hold_anything() {
    struct Host(Box<dyn Fn(&str) -> String>);
    impl From<Vec<char>> for Host {
        fn from(letters: Vec<char>) -> Self {
            Self(Box::new(move |text| format!(r#"{text}"}}{:?}"#, (&letters, '}'))))
        }
    }
    thread_local!(static COUNT: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    struct Plain(u32);
    impl From<u32> for Plain {
        fn from(n: u32) -> Self {
            Self(n)
        }
    }
    fn run(n: u32) -> u32 {
        Plain::from(n).0
    }
    assert_eq!(Host::from(vec![]).0("").len() as u32 + COUNT.get(), 11);
    check!(run);
}
