//! Programs that are large in one way, and within the limits.

use super::{Family, Growth, each, levels, nested, run};

const fn growth(name: &'static str, sizes: [usize; 2], items: fn(usize) -> String) -> Growth {
    Growth { family: Family { name, items }, sizes }
}

/// Every program that has to compile, in time that grows in step with its size.
pub(super) const GROWTHS: &[Growth] = &[
    growth("statements", [1000, 10_000], |n| run(&(levels(n, "x = (x ^ #) * 3;") + "x"))),
    growth("variables", [1000, 10_000], |n| {
        run(&format!("let v0 = x; {} v{n}", levels(n, "let v# = v@.max(#) ^ x;")))
    }),
    growth("variables of inferred type", [300, 3000], |n| {
        let lines = levels(n, "let v# = vec2(v@, 1.5).x * 0.5 + 2.0; let w# = w@ * 0.5 + #.0;");
        run(&format!("let (v0, w0) = (x as f32, 1.0); {lines} (v{n} + w{n}) as u32"))
    }),
    growth("vector statements", [300, 3000], |n| {
        let lines = levels(n, "v = (v * 0.5 + vec3(1.0, 2.0, #.0)).normalize();");
        run(&format!("let mut v = Vec3::splat(x as f32); {lines} v.x as u32"))
    }),
    growth("branches", [300, 3000], |n| {
        run(&(levels(n, "if x & 7 == 1 { return x / #; } else if x > # { x = x * 3 + 1; }") + "x"))
    }),
    growth("loops", [100, 1000], |n| run(&(levels(n, "for i in 0..x & 3 { x ^= i + #; }") + "x"))),
    growth("iterator chains", [30, 300], |n| {
        run(&(levels(n, "x += (0..x & 7).map(|i| i ^ #).filter(|i| *i > 2).sum::<u32>();") + "x"))
    }),
    growth("closures", [300, 3000], |n| {
        run(&(levels(n, "let f# = move |y: u32| y * x + #; x = f#(x);") + "x"))
    }),
    growth("macro calls", [300, 3000], |n| {
        let rules = "macro_rules! mix { ($v:ident, $k:expr) => { let t = $v * 3; $v = t ^ $k; } }";
        run(&format!("{rules} {} x", levels(n, "mix!(x, #);")))
    }),
    growth("functions", [300, 3000], |n| {
        levels(n, "fn f#(x: u32) -> u32 { let y = x * # + 1; (y ^ (y >> 3)) + (x & 5) * y }")
            + &run(&(levels(n, "x = f#(x);") + "x"))
    }),
    growth("constants", [300, 3000], |n| {
        levels(n, "const C#: [u32; 2] = [#, @];")
            + &run(&(levels(n, "x += C#[x as usize & 1];") + "x"))
    }),
    growth("modules", [100, 1000], |n| {
        levels(n, "mod m# { use super::*; pub fn f#(x: u32) -> u32 { x ^ # } } use m#::f#;")
            + &run(&(levels(n, "x = f#(x) * 3;") + "x"))
    }),
    growth("match arms", [1000, 10_000], |n| {
        run(&format!("match x {{ {} _ => 0 }}", levels(n, "# => x * @,")))
    }),
    growth("enum variants", [300, 3000], |n| {
        let choose = format!("let e = match x {{ {} _ => E::V1 }};", levels(n, "# => E::V#,"));
        format!("enum E {{ {} }}", levels(n, "V#,"))
            + &run(&format!("{choose} match e {{ {} }}", levels(n, "E::V# => x * @,")))
    }),
    growth("struct fields", [100, 1000], |n| {
        let literal = format!("let mut s = S {{ {} }};", levels(n, "f#: x + #,"));
        format!("struct S {{ {} }}", levels(n, "f#: u32,"))
            + &run(&format!("{literal} {} x", levels(n, "s.f# *= x; x ^= s.f#;")))
    }),
    growth("trait impls", [100, 1000], |n| {
        let impls =
            levels(n, "struct S#(u32); impl T for S# { fn f(&self) -> u32 { self.0 ^ # } }");
        format!("trait T {{ fn f(&self) -> u32; }} {impls}")
            + &run(&(levels(n, "x += S#(x).f();") + "x"))
    }),
    growth("inherent impls", [100, 1000], |n| {
        levels(n, "struct S#(u32); impl S# { fn new(x: u32) -> Self { Self(x ^ #) } }")
            + &run(&(levels(n, "x += S#::new(x).0;") + "x"))
    }),
    growth("terms of a sum", [200, 2000], |n| run(&(levels(n, "(x ^ #) +") + "x"))),
    growth("chained method calls", [200, 2000], |n| {
        run(&format!("x{}", levels(n, ".wrapping_mul(x)")))
    }),
    growth("else-if branches", [100, 1000], |n| {
        run(&(levels(n, "if x == # { x / # } else") + "{ 0 }"))
    }),
    growth("nested parentheses", [20, 200], |n| run(&nested(n, "(x ^ 3 * ", "x", ")"))),
    growth("nested loops", [10, 100], |n| {
        run(&(nested(n, "for i in 0..x { ", "x ^= i;", "}") + "x"))
    }),
    growth("nested calls", [40, 400], |n| {
        levels(n, "fn f#(x: u32) -> u32 { f@(x * 3) + # }") + &root_of(n, "x")
    }),
    growth("doubling calls", [15, 30], |n| {
        levels(n, "fn f#(x: u32) -> u32 { let y = f@(x * 3 + #); f@(y ^ (x >> 2)) + (y & 7) }")
            + &root_of(n, "x")
    }),
    growth("doubling short calls", [15, 30], |n| {
        levels(n, "fn f#(x: u32) -> u32 { f@(f@(x)) }") + &root_of(n, "x * x + 1")
    }),
    growth("doubling generic calls", [15, 30], |n| {
        let bound = "<T: Copy + core::ops::Mul<Output = T>>(x: T) -> T";
        format!("fn f0{bound} {{ x * x }}")
            + &levels(n, &format!("fn f#{bound} {{ f@(x) * f@(x * x) }}"))
            + &run(&format!("f{n}(x)"))
    }),
    growth("doubling calls with references", [15, 30], |n| {
        levels(n, "fn f#(a: &mut u32, b: &mut [u32]) { f@(a, b); f@(&mut b[1], &mut [*a; 4]); }")
            + "fn f0(a: &mut u32, b: &mut [u32]) { *a += b[0]; }"
            + &run(&format!("f{n}(&mut x, &mut [1, 2]); x"))
    }),
    growth("doubling calls with a closure", [15, 30], |n| {
        levels(n, "fn f#(x: u32, g: &impl Fn(u32) -> u32) -> u32 { f@(f@(x, g), g) }")
            + "fn f0(x: u32, g: &impl Fn(u32) -> u32) -> u32 { g(x) }"
            + &run(&format!("f{n}(x, &|y| y * x + 1)"))
    }),
    growth("adapters of one iterator", [5, 50], |n| {
        run(&format!("(0..x){}.sum()", levels(n, ".map(|i| i * 3 + #)")))
    }),
    growth("doubling calls with a reference variable", [15, 30], |n| {
        levels(n, "fn f#(a: &mut u32) { let mut b = a; let c = &mut b; f@(c); f@(c); }")
            + "fn f0(a: &mut u32) { *a = *a * *a + 1; }"
            + &run(&format!("f{n}(&mut x); x"))
    }),
    growth("entries of a literal table", [6554, 65_536], |n| {
        let entries = each(n, |index| format!("{},", index * 7 + 1));
        format!("static TABLE: [u32; {n}] = [{entries}];") + &run("TABLE[x as usize]")
    }),
    growth("entries of a table of vectors", [6554, 65_536], |n| {
        format!("static TABLE: [Vec3; {n}] = [{}];", levels(n, "vec3(#.0, 0.5, 1.0),"))
            + &run("TABLE[x as usize].x as u32")
    }),
    growth("entries of a computed table", [6554, 65_536], |n| {
        format!(
            "const fn table() -> [u32; {n}] {{
                let (mut table, mut index) = ([0; {n}], 0);
                while index < {n} {{ table[index] = index as u32 * 7 + 1; index += 1; }}
                table
            }}
            static TABLE: [u32; {n}] = table();"
        ) + &run("TABLE[x as usize]")
    }),
    growth("lines of host code", [10_000, 100_000], |n| {
        let host = "use std::collections::HashMap as Map#;
            /// Host code.
            #[derive(Clone, Debug)]
            pub struct Host# { names: Vec<String> }
            impl Host# {
                pub fn new() -> Self { Self { names: vec![format!(\"{}\", #)] } }
                pub fn get(&self) -> usize { self.names.iter().map(|name| name.len()).sum() }
            }
            impl Default for Host# { fn default() -> Self { Self::new() } }
            impl std::ops::Add for Host# { type Output = Self; fn add(self, _: Self) -> Self { self } }";
        let shader = "struct Own(u32);
            impl Own { fn new(x: u32) -> Self { Self(x) } fn get(&self) -> u32 { self.0 } }
            impl Default for Own { fn default() -> Self { Self::new(1) } }
            impl std::ops::Add for Own { type Output = Self; fn add(self, b: Self) -> Self { Self(self.0 + b.0) } }";
        levels(n / 10, &host.replace("#[", "\0[")).replace('\0', "#")
            + shader
            + &run("(Own::new(x) + Own::default()).get().max(3)")
    }),
];

/// The leaf `f0` with this body, and a `run` that calls the function of the top level.
fn root_of(top: usize, leaf: &str) -> String {
    format!("fn f0(x: u32) -> u32 {{ {leaf} }}") + &run(&format!("f{top}(x)"))
}
