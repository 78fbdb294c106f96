//! What the front end makes of an edit that hot reload hands it before rustc has seen it.

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;

use shader_frontend::Compiler;
use shader_frontend::api::{CrateEnvironment, EntrySource, Outcome, Purpose, Request};
use shader_frontend::disk::{self, Disk};

/// Statements that rustc refuses, and a part of the message for each.
const INVALID: &[(&str, &str)] = &[
    ("x = 1.0;", "cannot change `x`"),
    ("v.x += 1.0;", "cannot change `v`"),
    ("data[0] = 1;", "behind a `&` reference"),
    ("data.swap(0, 1);", "behind a `&` reference"),
    ("for value in data.iter() { *value += 1; }", "behind a `&` reference"),
    ("let _ = &mut data[0];", "behind a `&` reference"),
    ("let ref mut y = x; *y = 1.0;", "cannot change `x`"),
    ("let mut set = || x = 1.0; set();", "cannot change `x`"),
    ("static TABLE: [u32; 2] = [1, 2]; TABLE[0] = n;", "cannot change a `static`"),
    ("x + 1.0 = 2.0;", "cannot be assigned to"),
    ("let y; y = 1; y = 2;", "cannot assign twice to `y`"),
    ("let y; for i in 0..n { y = i; }", "cannot assign twice to `y`"),
    ("let y: f32; if n > 0 { y = x; } return y;", "`y` may have no value"),
    ("let mut y: f32; while n > 0 { y = x; } return y;", "`y` may have no value"),
    ("let mut y: f32; y += x;", "`y` may have no value"),
    ("let mut w: Vec2; w.x = x;", "`w` may have no value"),
    ("match n { 0 => {} 1 => {} }", "does not cover every value of `u32`"),
    ("match n { ..5 => {} 6.. => {} }", "does not cover every value"),
    ("const A: u32 = 1; match n { 0 | A => {} }", "does not cover every value"),
    ("match (n > 0, n > 1) { (true, _) | (_, true) => {} }", "does not cover every value"),
    ("match data.first() { Some(0) | None => {} }", "does not cover every value"),
    ("match data { [] | [_, _, ..] => {} }", "does not cover every value"),
    ("match x { 0.0 => {} }", "does not cover every value"),
    ("let Some(_) = data.first();", "does not match every value"),
    ("for Some(_) in [Some(n), None] {}", "does not match every value"),
    ("let Some(_) = data.first() else {};", "has to leave"),
    ("let (a, b) = (x, x, x);", "another length"),
    ("let [a, b] = [x; 3];", "another length"),
    ("let [a, b, ..] = [x];", "another length"),
    ("if let (Some(a), _) | (_, Some(_)) = (Some(n), Some(n)) {}", "bind different variables"),
    ("let _ = Vec2 { x, x };", "the field `x` is given twice"),
    ("loop { let leave = || break; }", "cannot leave a loop"),
    ("let _ = -n;", "`-` cannot be applied to `u32`"),
    ("let _: u32 = -1;", "`-` cannot be applied to `u32`"),
    ("let _ = !x;", "`!` cannot be applied to `f32`"),
    ("let _ = x ^ 2.0;", "cannot be applied to `f32` and `f32`"),
    ("let _ = x << 1;", "cannot be applied to `f32`"),
    ("let _ = (n > 0) + true;", "cannot be applied to `bool`"),
    ("let _ = v < v;", "cannot be applied to `Vec2`"),
    ("let mut y = x; y *= v;", "cannot be applied to `f32` and `Vec2`"),
    ("let _ = (n > 0) as f32;", "cannot cast `bool` as `f32`"),
    ("let _ = n as bool;", "cannot cast `u32` as `bool`"),
    ("let _ = v as f32;", "cannot cast `Vec2` as `f32`"),
    ("let _ = n as u8 + 256;", "out of range for `u8`"),
    ("let _ = 0x8000_0000;", "out of range for `i32`"),
    ("fn f() -> f32 { 1.0 } fn f() -> f32 { 2.0 } return f();", "`f` is defined more than once"),
    (
        "struct S; impl S { const A: f32 = 1.0; } impl S { const A: f32 = 2.0; } return S::A;",
        "more than once",
    ),
    ("struct S(f32); struct S(f32); return S(x).0;", "`S` is defined more than once"),
    ("let (a, a) = (x, x);", "`a` is bound more than once"),
    ("fn f(a: f32, a: f32) {} f(x, x);", "`a` is bound more than once"),
    ("return n;", "mismatched types"),
    ("fn f(x: f32) -> f32 { x; } return f(x);", "mismatched types"),
    ("return x * 2;", "does not implement `Mul"),
    ("return (v * Vec3::ONE).x;", "does not implement `Mul"),
];

/// Defines a function with each list of statements, which rustc checks, and keeps their text.
macro_rules! valid {
    (|$x:ident, $n:ident, $data:ident| $({ $($statement:tt)* })*) => {
        const VALID: &[&str] = &[$(stringify!($($statement)*)),*];
        $(
            #[allow(warnings, clippy::all)]
            const _: fn(f32, u32, &[u32]) -> f32 = |$x, $n, $data| { $($statement)* $x };
        )*
    };
}

valid! {
    |x, n, data|
    { let y; if n > 0 { y = 1.0; } else { y = 2.0; } return y; }
    { let y; loop { if n > 0 { y = x; break; } } return y; }
    { let y; if n > 0 && { y = x; true } { return y; } }
    { let y; if !(n > 0 && { y = x; true }) { return x; } return y; }
    { let y; match n { 0 => return x, _ => y = x } return y; }
    { for i in 0..n { let y; y = i; } }
    { let (a, b); (a, b) = (x, x); return a + b; }
    { let mut y = [x; 2]; let z = &mut y; z[0] = 1.0; z.swap(0, 1); }
    { let mut y = x; let pair = (&mut y, n); *pair.0 = 1.0; }
    { match n { ..5 => {} 5..=u32::MAX => {} } }
    { match n as i32 { -2147483648..0 => {} 0.. => {} } }
    { match (n > 0, n > 1) { (true, _) | (_, true) | (false, false) => {} } }
    { match data { [] | [0] | [1..=u32::MAX] | [.., _, _] => {} } }
    { match [n > 0; 100] { [true, ..] | [.., true] | [false, .., false] => {} } }
    { enum Never {} let Ok(y) = Ok::<f32, Never>(x); }
    { let Some(_) = data.first() else { return x }; }
    { #[allow(overflowing_literals)] let y = 0xffff_ffff as i32; }
    { let y = (n > 0) as u32 ^ !n << 3_u8; let z = -128_i8; }
}

/// A crate of one file.
struct OneFile(String);

impl Disk for OneFile {
    fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        Ok(self.0.clone().into_bytes())
    }

    fn variable(&self, _: &str) -> Option<OsString> {
        None
    }
}

/// The first error in an entry point with these statements.
fn first_error(statements: &str) -> Option<String> {
    disk::read_from(Rc::new(OneFile(format!(
        "use shader::prelude::*;
        #[shader(fragment)]
        fn entry(x: f32, v: Vec2, #[shader(flat)] n: u32, #[shader(storage_buffer)] data: &[u32]) -> f32 {{
            {statements} x
        }}"
    ))));
    let environment = CrateEnvironment::new("edited", Some("main.rs".into()));
    let mut request =
        Request { purpose: Purpose::Reload, ..Request::new(environment, EntrySource::new("")) };
    match Compiler::new().compile_from_disk(&mut request, &["entry".to_owned()]) {
        Outcome::Failed(errors) => Some(errors[0].message.clone()),
        _ => None,
    }
}

#[test]
fn code_without_a_meaning_is_refused() {
    let outcomes =
        INVALID.iter().map(|(statements, part)| (statements, part, first_error(statements)));
    let wrong = outcomes
        .filter(|(_, part, error)| !error.as_ref().is_some_and(|error| error.contains(**part)));
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn valid_code_that_comes_close_is_not() {
    let refused: Vec<_> = VALID
        .iter()
        .filter_map(|statements| Some((statements, first_error(statements)?)))
        .collect();
    assert!(refused.is_empty(), "{refused:#?}");
}
