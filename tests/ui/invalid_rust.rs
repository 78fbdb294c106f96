//! What the front end says about code that rustc refuses too. The macro holds these messages back, so no build shows
//! them; a caller of the library, such as a hot reloader, does.

use shader_frontend::Compiler;
use shader_frontend::api::{Certainty, CrateEnvironment, EntrySource, Outcome, Request};

/// Statements, the text that the message points at, and how the message starts.
const CASES: &[(&str, &str, &str)] = &[
    ("let _: u32 = x;", "x", "mismatched types: expected `u32`, found `f32`"),
    ("x * 2;", "*", "`f32` does not implement `Mul<{integer}>`"),
    ("x.max(1.0, 2.0);", "max", "wrong number of arguments: expected 1, found 2"),
    ("x.y;", "y", "`f32` has no field `y`"),
    ("x[0];", "[0]", "`f32` cannot be indexed by `{integer}`"),
    ("*x;", "*", "`f32` cannot be dereferenced"),
    ("x();", "x", "`f32` does not implement `FnOnce"),
    ("x?;", "?", "`?` cannot be used on `f32`"),
    ("[x] as u32;", "as", "`[f32; 1]` cannot be cast to `u32`"),
    ("x = 1.0;", "=", "this writes to something that is not `mut`"),
    ("lenght(x);", "lenght", "`lenght` is not available in a shader"),
    ("let y; y.abs();", "abs", "the type must be known at this point"),
    ("let [y] = x;", "[y]", "`f32` is not an array or a slice"),
    ("let (a, b, c) = (x, x);", "(a, b, c)", "this pattern has too many fields"),
    ("break;", "break", "there is no such loop to leave"),
    ("'a: { continue 'a; }", "continue", "only a loop can be continued"),
    ("(let y = x);", "let", "`let` is not an expression here"),
    ("x.abs()(1) = x;", "x.abs()(1)", "a call on the left of `=`"),
    ("try { x };", "try { x }", "this kind of expression"),
    ("let _: impl Copy = x;", "impl Copy", "`impl Trait` outside a signature"),
    ("struct Pair { a: f32, b: f32 } Pair { a: x };", "Pair", "this `Pair` lacks a field"),
    ("f32 { a: x };", "f32", "`f32` is not a struct or a variant"),
    ("let _: Clone = x;", "Clone", "`Clone` is not a type"),
    ("<f32 as Option>::abs(x);", "Option", "`Option` is not a trait"),
    ("fn none(_: Option) {} none(None);", "Option", "`Option` lacks generic arguments"),
    ("fn half(x: _) {} half(x);", "_", "a type must be written out here"),
    ("fn first<T>(x: T) -> T::Item {} first(x);", "Item", "cannot find the associated type `Item`"),
    ("fn later(); later();", "later", "`later` has no body to compile"),
    ("type Own = Own; let _: Own = x;", "Own", "this depends on itself"),
    ("macro_rules! one { ($a:expr) => {} } one!(x, x);", "one", "no rule of this macro matches"),
    (
        "#[derive(Default)] enum Mode { Fast } Mode::default();",
        "default",
        "no variant is marked `#[default]`",
    ),
];

#[test]
fn each_message_is_placed_and_left_to_rustc() {
    let mut failures = Vec::new();
    for &(statements, token, start) in CASES {
        let text = format!("#[shader(fragment)] fn entry(x: f32) {{ {statements} }}");
        let request =
            Request::new(CrateEnvironment::new("mistaken", None), EntrySource::new(&text));
        let Outcome::Failed(errors) = Compiler::new().compile(&request) else {
            failures.push(format!("`{statements}` is not refused"));
            continue;
        };
        let is_right = matches!(errors.as_slice(), [error] if error.certainty == Certainty::IfRustcAccepts
            && error.message.starts_with(start)
            && text[error.position.clone()] == *token);
        if !is_right {
            failures.push(format!(
                "`{statements}`: {errors:?} at `{}`",
                &text[errors[0].position.clone()]
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
