//! `println!` and its like write the text that they write on the CPU.

#![allow(dead_code, reason = "some fields are only printed")]

use core::num::{NonZeroU32, Wrapping};

use shader::glam::{Affine2, BVec3, BVec4A, DVec2, I16Vec2, U64Vec2};
use shader::half::f16;
use shader::interface::Entry;
use shader::prelude::*;

use super::run;
use crate::support::gpu;

/// Declares a test that each list of arguments prints what it formats to on the CPU, where `seed` is each input.
macro_rules! same_text {
    ($test:ident, $seed:ident in $inputs:expr; $(let $name:pat = $value:expr;)* => $(($($format:tt)*))*) => {
        mod $test {
            use super::*;

            fn printed($seed: u32) -> u32 {
                $(let $name = $value;)*
                $(println!($($format)*);)*
                0
            }

            kernel!(on_gpu, printed, u32 => u32, capabilities(auto), strict_floats, debug);

            #[test]
            fn print_as_on_the_cpu() {
                check_lines(&on_gpu::ENTRY, &$inputs, |$seed| {
                    $(let $name = $value;)*
                    vec![$(format!($($format)*) + "\n"),*]
                });
            }
        }
    };
}

#[track_caller]
fn check_lines(entry: &Entry, inputs: &[u32], on_cpu: fn(u32) -> Vec<String>) {
    let Some(gpu) = gpu(&[*entry]) else { return };
    for &input in inputs {
        let (output, expected) = (run(&gpu, entry, &[input]).0, on_cpu(input));
        assert_eq!((output.prints.len(), output.panic), (expected.len(), None));
        let pairs = output.prints.iter().map(|print| &print.text).zip(&expected);
        assert_eq!(Vec::from_iter(pairs.filter(|(found, expected)| found != expected)), []);
    }
}

same_text! {
    integers, n in [0_u32, 7, 200, 123_456, 0x8000_0000, u32::MAX];
    let (signed, long, is_odd) = (n as i32, u64::from(n) << 31, n % 2 == 1);
    =>
    ("{} {signed} {:?} {} {} {} {}", n, n as i8, n as u8, n as i16, long, (long << 1) as i64)
    ("{0:x} {0:#X} {0:o} {0:#b} {0:#010x} {0:e} {0:.1E} {0:x?}", signed)
    ("{:x} {:#06b} {:X?}", n as i8, n as u8, long)
    ("[{0:5}] [{0:<5}] [{0:^6}] [{0:é>7}] [{0:+}] [{0:+08}] [{0:<05}]", signed)
    ("{is_odd} [{is_odd:7}] [{is_odd:>7?}] {is_odd:.2} {}", n as usize)
}

same_text! {
    floats, bits in [0.0, -0.0, 1.0, -2.5, 0.1, 1e-7, 3e20, f32::INFINITY, f32::NAN].map(f32::to_bits);
    let x = f32::from_bits(bits);
    =>
    ("{x} {x:?} {x:e} {x:E} {x:.0} {x:.3} {x:.2?} {x:.2e} {x:+}")
    ("[{x:9.2}] [{x:<9.2}] [{x:*^9}] [{x:09.2}] [{x:+09?}]")
    ("{0} {0:?} {1:?}", f64::from(x), f16::from_f32(x.clamp(-9.0, 9.0).trunc()))
}

const LIMIT: u32 = 12;

same_text! {
    named_and_numbered_arguments, n in [0_u32, 3];
    let (width, x) = (n as usize + 4, n as f32 + 0.125);
    let word = if n > 1 { "many" } else { "\"few\"" };
    =>
    ("{{}} \\ \t é")
    ("{1} {} {0} {} {name} {LIMIT}", n, n + 1, name = n + 2)
    ("[{x:width$}] [{:.*}] [{x:2$.places$}]", width, x, 9, places = n as usize)
    ("{word} {word:?} [{word:>8.3}] {}", "literal")
    (concat!("{}", '-', 1, stringify!(a + b)), &&n)
    ("{} = {:?}, {:?}", stringify!(x.max(-1.0)), x, concat!("a", 2))
}

same_text! {
    vectors_and_matrices, n in [0_u32, 5];
    let v = vec3(n as f32, -0.25, 1e10);
    let mask = BVec3::new(n > 1, true, false);
    =>
    ("{v} {v:?} {v:.2} {v:8.1?} {v:#?}")
    ("{} {:?} {:?} {:?}", v.xy(), v.extend(1.0), Vec3A::from(v), DVec2::splat(n.into()))
    ("{0} {0:?} {0:02x?} {1:?} {2}", uvec3(n, 17, 2), I16Vec2::new(-1, n as i16), U64Vec2::MAX)
    ("{mask} {mask:?} {0} {0:?}", BVec4A::splat(n > 1))
    ("{0} {0:?} {0:.1} {0:#?}", Mat2::from_diagonal(v.xy()))
    ("{0} {0:?} {1:?}", Mat3::from_diagonal(v), Mat4::from_translation(v))
    ("{0} {0:?} {1} {1:?}", Quat::from_vec4(v.extend(2.0)), Affine2::from_translation(v.xy()))
}

#[derive(Clone, Copy, Debug)]
struct Unit;

#[derive(Clone, Copy, Debug)]
struct Meters(f32);

#[derive(Clone, Copy, Debug)]
enum Material {
    Plain,
    Glass(f32, bool),
    Metal { tint: Vec2 },
}

#[derive(Clone, Copy, Debug)]
struct Hit<'a, T> {
    distance: Meters,
    material: Material,
    r#type: Option<T>,
    corners: &'a [u32],
}

same_text! {
    types_that_derive_debug, n in [0_u32, 1, 2];
    let material = match n {
        0 => Material::Plain,
        1 => Material::Glass(1.5, true),
        _ => Material::Metal { tint: Vec2::ONE },
    };
    let corners = [n, 10, 20];
    let hit = Hit {
        distance: Meters(n as f32),
        material,
        r#type: (n > 0).then_some((n, Unit)),
        corners: &corners[..n as usize],
    };
    =>
    ("{hit:?}")
    ("{hit:#?}")
    ("{hit:5.1?} {corners:#04x?}")
    ("{:?} {:?} {:#?} {:?}", (), (n,), (n,), [[n; 2]; 2])
    ("{:?} {:?} {:?}", n.checked_sub(1).ok_or(-1), n.cmp(&1), [0_u32; 0])
    ("{:?} {:?} {:?} {:?}", n..4, ..=n, n.., ..)
    ("{0} {0:?} {1:?}", Wrapping(n), NonZeroU32::new(n))
}

#[test]
fn dbg_gives_its_value_back_and_each_macro_has_its_channel() {
    const LINE: u32 = line!();
    fn talk(n: u32) -> u32 {
        let (twice, _) = dbg!(n * 2, Some(n));
        dbg!();
        print!("a");
        eprint!("b");
        println!();
        eprintln!("c");
        dbg!(twice) + 1
    }
    kernel!(on_gpu, talk, u32 => u32, debug);
    let gpu = gpu!(on_gpu);
    let (output, results) = run(&gpu, &on_gpu::ENTRY, &[4_u32]);
    assert_eq!((output.stdout(), results), ("a\n".to_owned(), vec![9]));
    let [first, second, third] = [(2, 26), (3, 9), (8, 9)]
        .map(|(line, column)| format!("[{}:{}:{column}]", file!(), LINE + line));
    assert_eq!(
        output.stderr(),
        format!(
            "{first} n * 2 = 8\n{first} Some(n) = Some(\n    4,\n)\n{second}\nbc\n{third} twice = 8\n"
        )
    );
}

#[test]
fn an_argument_has_its_effect_once_with_and_without_debug() {
    fn counted(n: u32) -> u32 {
        let mut count = n;
        let mut next = || {
            count += 1;
            count
        };
        println!("{0} {0} {1}", next(), next());
        dbg!(next()) * 10 + next()
    }
    kernel!(plain, counted, u32 => u32);
    kernel!(debugged, counted, u32 => u32, debug);
    let gpu = gpu!(plain, debugged);
    assert_eq!(run(&gpu, &plain::ENTRY, &[1_u32]), (Default::default(), vec![45]));
    let (output, results) = run(&gpu, &debugged::ENTRY, &[1_u32]);
    assert_eq!((output.stdout(), results), ("2 2 3\n".to_owned(), vec![45]));
}

#[test]
fn what_a_shader_cannot_format_is_named_instead() {
    struct Secret(u32);
    impl core::fmt::Debug for Secret {
        fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
            write!(formatter, "{} stars", self.0)
        }
    }
    fn refuse(n: u32) -> u32 {
        panic!("{} {:?} {n}", n.to_string().repeat(2), Secret(n))
    }
    kernel!(on_gpu, refuse, u32 => u32, debug);
    let gpu = gpu!(on_gpu);
    let panic = run(&gpu, &on_gpu::ENTRY, &[3_u32]).0.panic.unwrap();
    assert_eq!(panic.message, "<n.to_string().repeat(2)> Secret(3) 3");
}
