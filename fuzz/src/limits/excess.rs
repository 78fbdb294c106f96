//! Programs that are past a limit.

use super::{Excess, Family, each, levels, nested, run};

const fn excess(
    name: &'static str,
    size: usize,
    refusal: &'static str,
    items: fn(usize) -> String,
) -> Excess {
    Excess { family: Family { name, items }, size, refusal }
}

const DEEP: usize = 100_000;
const NESTING: &str = "levels deep";
const CHAIN: &str = "operators";

/// Every program that has to be refused, soon and without a crash.
pub(super) const EXCESSES: &[Excess] = &[
    excess("deep parentheses", DEEP, NESTING, |n| run(&nested(n, "(", "x", ")"))),
    excess("deep blocks", DEEP, NESTING, |n| run(&nested(n, "{", "x", "}"))),
    excess("deep prefix operators", DEEP, CHAIN, |n| run(&nested(n, "!", "x", ""))),
    excess("deep sum", DEEP, CHAIN, |n| run(&nested(n, "x + ", "x", ""))),
    excess("deep method chain", DEEP, CHAIN, |n| run(&nested(n, "", "x", ".max(1)"))),
    excess("deep else-if", DEEP, CHAIN, |n| run(&nested(n, "if x == 1 { 2 } else ", "{ x }", ""))),
    excess("deep closures", DEEP, CHAIN, |n| run(&nested(n, "|a, b| ", "x", ""))),
    excess("deep pattern", DEEP, CHAIN, |n| {
        run(&format!("let {} = x; x", nested(n, "&", "y", "")))
    }),
    excess("deep generic type", DEEP, CHAIN, |n| {
        run(&format!("let y: {}; x", nested(n, "Result<u32, ", "u32", ">")))
    }),
    excess("deep import", DEEP, NESTING, |n| {
        format!("use {};", nested(n, "core::{", "y", "}")) + &run("y(x)")
    }),
    excess("deep cfg", DEEP, NESTING, |n| {
        format!("#[cfg({})]", nested(n, "all(", "", ")")) + &run("x")
    }),
    excess("deep modules", 1000, NESTING, |n| {
        nested(n, "pub mod m { ", "pub const C: u32 = 1;", "}") + &run(&nested(n, "m::", "C", ""))
    }),
    excess("chain of imports", 20_000, NESTING, |n| {
        levels(n, "use self::C@ as C#;") + "const C0: u32 = 1;" + &run(&format!("C{n}"))
    }),
    excess("chain of aliases", 20_000, NESTING, |n| {
        levels(n, "type A# = A@;") + "type A0 = u32;" + &run(&format!("x as A{n}"))
    }),
    excess("chain of supertraits", 20_000, "bounds", |n| {
        levels(n, "trait T#: T@ {} impl T# for u32 {}")
            + &format!("trait T0 {{}} impl T0 for u32 {{}} fn f(_: impl T{n}) {{}}")
            + &run("f(x); x")
    }),
    excess("chain of structs", 20_000, NESTING, |n| {
        levels(n, "struct S#(S@);")
            + "struct S0(u32);"
            + &run(&format!("let s: Option<S{n}> = None; x"))
    }),
    excess("chain of inferred types", 20_000, NESTING, |n| {
        run(&format!("let v0 = 1; {} x", levels(n, "let v# = [v@];")))
    }),
    excess("chain of calls", 2000, NESTING, |n| {
        levels(n, "fn f#(x: u32) -> u32 { f@(x) }")
            + "fn f0(x: u32) -> u32 { x }"
            + &run(&format!("f{n}(x)"))
    }),
    excess("chain of calls in long sums", 400, NESTING, |n| {
        levels(n, &format!("fn f#(x: u32) -> u32 {{ f@(x){} }}", " + x".repeat(500)))
            + "fn f0(x: u32) -> u32 { x }"
            + &run(&format!("f{n}(x)"))
    }),
    excess("chain of constants", 2000, NESTING, |n| {
        levels(n, "const C#: u32 = C@ + 1;") + "const C0: u32 = 1;" + &run(&format!("C{n}"))
    }),
    excess("chain of array lengths", 2000, NESTING, |n| {
        levels(n, "const C#: usize = [0; C@].len();")
            + "const C0: usize = 1;"
            + &run(&format!("C{n} as u32"))
    }),
    excess("nested control flow", 1200, "1023 levels", |n| {
        run(&(levels(n, "if x == # { x / # } else") + "{ 0 }"))
    }),
    excess("doubling inferred type", 40, "parts", |n| {
        run(&format!("let v0 = (x, 1); {} x", levels(n, "let v# = (v@, v@);")))
    }),
    excess("doubling alias", 40, "parts", |n| {
        levels(n, "type A# = (A@, A@);")
            + "type A0 = u32;"
            + &run(&format!("let a: Option<A{n}> = None; x"))
    }),
    excess("doubling generic alias", 10, "parts", |n| {
        levels(n, "type A#<T> = A@<A@<T>>;")
            + "type A0<T> = (T, T);"
            + &run(&format!("let a: Option<A{n}<u32>> = None; x"))
    }),
    excess("doubling struct", 40, "parts", |n| {
        levels(n, "struct S#(S@, S@);")
            + "struct S0(u32);"
            + &run(&format!("let mut s: Option<S{n}> = None; x"))
    }),
    excess("growing instances", 1, "parts", |_| {
        "fn f<T: Copy>(y: T) -> u32 { f((y, y)) }".to_owned() + &run("f(x)")
    }),
    excess("deepening instances", 1, NESTING, |_| {
        "fn f<T>(y: T) -> u32 { f([y]) }".to_owned() + &run("f(x)")
    }),
    excess("doubling instances", 40, "functions", |n| {
        levels(n, "fn f#<T: Copy>(y: T) -> u32 { f@([y]) + f@((y,)) }")
            + "fn f0<T>(_: T) -> u32 { 1 }"
            + &run(&format!("f{n}(x)"))
    }),
    excess("doubling inlined calls", 40, "inlining", |n| {
        levels(n, "fn f#(y: &mut u32) -> &mut u32 { f@(f@(y)) }")
            + "fn f0(y: &mut u32) -> &mut u32 { *y *= *y; y }"
            + &run(&format!("*f{n}(&mut x)"))
    }),
    excess("doubling closures", 30, "inlining", |n| {
        let closures = levels(n, "let f# = |y: u32| f@(f@(y));");
        run(&format!("let f0 = |y: u32| y * x + 1; {closures} f{n}(x)"))
    }),
    excess("struct in itself", 1, NESTING, |_| {
        "#[derive(Default)] struct S(S);".to_owned() + &run("S::default(); x")
    }),
    excess("cycle of aliases", 1, "itself", |_| {
        "type A = B; type B = [A; 1];".to_owned() + &run("x as A")
    }),
    excess("cycle of constants", 1, "itself", |_| {
        "const A: u32 = B; const B: u32 = A;".to_owned() + &run("A")
    }),
    excess("cycle of imports", 1, "not available", |_| {
        "use self::a as b; use self::b as a;".to_owned() + &run("a(x)")
    }),
    excess("endless bounds", 1, "bounds", |_| {
        "trait T { fn f(&self) {} } impl<A> T for A where [A; 1]: T {}".to_owned()
            + &run("T::f(&x); x")
    }),
    excess("doubling bounds", 1, "bounds", |_| {
        "trait T { fn f(&self) {} } impl<A> T for A where [A; 1]: T, (A,): T {}".to_owned()
            + &run("T::f(&x); x")
    }),
    excess("endless associated type", 1, "parts", |_| {
        "trait T { type O; } impl<A> T for A { type O = <(A, A) as T>::O; }".to_owned()
            + &run("let y: <u32 as T>::O; x")
    }),
    excess("endless macro", 1, NESTING, |_| {
        "macro_rules! m { () => { m!() } }".to_owned() + &run("m!()")
    }),
    excess("doubling macro arguments", 1, "tokens", |_| {
        "macro_rules! m { ($($t:tt)*) => { m!($($t)* $($t)*) } }".to_owned() + &run("m!(x)")
    }),
    excess("doubling macro calls", 40, "tokens", |n| {
        levels(n, "macro_rules! m# { () => { m@!() + m@!() } }")
            + "macro_rules! m0 { () => { 1 } }"
            + &run(&format!("m{n}!()"))
    }),
    excess("doubling item macros", 1, "macro", |_| {
        "macro_rules! m { ($f:ident) => { m!($f); m!($f); } } m!(f);".to_owned() + &run("f(x)")
    }),
    excess("doubling modules", 1, "macro", |_| {
        "macro_rules! m { ($f:ident) => { mod a { m!($f); } mod b { m!($f); } } } m!(f);".to_owned()
            + &run("a::f(x)")
    }),
    excess("endless constant", 1, "steps", |_| {
        "const C: u32 = { let mut i = 1_u32; while i != 0 { i |= 2; } i };".to_owned() + &run("C")
    }),
    excess("huge array", 4_000_000_000, "numbers or vectors", |n| {
        run(&format!("let mut a = [x; {n}]; a[x as usize] = 1; a[7]"))
    }),
    excess("huge nested array", 60_000, "numbers or vectors", |n| {
        format!("static A: [[[u32; {n}]; {n}]; {n}] = [[[0; {n}]; {n}]; {n}];")
            + &run("A[x as usize][1][x as usize]")
    }),
    excess("huge constant", 4000, "numbers or vectors", |n| {
        format!("static A: [[[u32; {n}]; {n}]; 5000] = [[[1; {n}]; {n}]; 5000];")
            + &run("A[x as usize][1][x as usize]")
    }),
    excess("huge array of references", 1000, "parts", |n| {
        run(&format!("let mut a = [[[&x; {n}]; {n}]; {n}]; *a[1][2][3]"))
    }),
    excess("huge literal", 2_000_000, "tokens", |n| {
        format!("static A: [u32; {n}] = [{}];", each(n, |_| "1,".to_owned()))
            + &run("A[x as usize]")
    }),
];
