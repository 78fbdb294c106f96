//! Runs a table of expressions on the CPU and on Vulkan, and compares the results.
//!
//! rustc compiles each expression against the real crates. The same text becomes one arm of a shader, whose arguments
//! come from a buffer so that nothing folds. The shader declares only the capabilities of the types in the table.

mod device;
mod inputs;
mod program;
mod shape;
mod value;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub use self::inputs::Inputs;
use self::program::Program;
use self::shape::{Kind, Shape};
use self::value::{Argument, Value};

/// How many sets of arguments each expression gets.
const SAMPLES: usize = 256;

/// Defines a test that compares each expression for each row of types.
macro_rules! compare {
    ($test:ident: $inputs:expr, $precision:expr, for $names:tt in [$($types:tt),+ $(,)?] $arguments:tt $cases:tt) => {
        #[test]
        #[allow(clippy::undocumented_unsafe_blocks, reason = "one comment serves a whole table")]
        #[allow(unused_variables, unused_parens, deprecated, clippy::all, reason = "a table spells out every form")]
        fn $test() {
            let tables = [$(compare!(@table $inputs, $names $types $arguments $cases)),+];
            $crate::harness::check(concat!(module_path!(), "::", stringify!($test)), &tables, $precision);
        }
    };
    ($test:ident: $inputs:expr, $precision:expr, $arguments:tt $cases:tt) => {
        compare!($test: $inputs, $precision, for () in [()] $arguments $cases);
    };
    (@table $inputs:expr, ($($name:ident),*) ($($type:ty),*) ($($argument:ident: $kind:ty),+) $cases:tt) => {{
        $(#[allow(dead_code)] type $name = $type;)*
        let aliases = &[$((stringify!($name), stringify!($type))),*];
        let mut builder = $crate::harness::Builder::<($($kind,)+)>::new(aliases, stringify!(($($argument,)+)), $inputs);
        compare!(@cases builder ($($argument,)+) $cases);
        builder.table
    }};
    (@cases $builder:ident $pattern:tt { $($case:expr;)+ }) => {
        $($builder.add(stringify!($case), |$pattern| $case);)+
    };
}

/// How far a float may be from the CPU's. Everything else is always exact.
#[derive(Clone, Copy, Debug)]
pub enum Precision {
    /// The same number. The two zeros count as one, except under `strict_floats`.
    Exact,
    /// Within this fraction of itself.
    Relative(f64),
    /// Within this fraction of the result's largest number, or of 1.
    Absolute(f64),
}

/// Expressions over the same arguments, with what the CPU made of them.
pub struct Table {
    aliases: &'static [(&'static str, &'static str)],
    pattern: &'static str,
    inputs: Inputs,
    arguments: Shape,
    /// The bits of each scalar of the arguments, for each sample.
    samples: Vec<Vec<u64>>,
    cases: Vec<Case>,
}

struct Case {
    text: &'static str,
    shape: Shape,
    /// The bits of each scalar of the result, for each sample on which the CPU did not panic.
    expected: Vec<Option<Vec<u64>>>,
}

/// Fills a [`Table`] whose arguments are the tuple `A`.
pub struct Builder<A> {
    pub table: Table,
    arguments: Vec<A>,
}

impl<A: Argument> Builder<A> {
    pub fn new(
        aliases: &'static [(&'static str, &'static str)],
        pattern: &'static str,
        inputs: Inputs,
    ) -> Self {
        let drawn = inputs.draw(&A::shape().kinds());
        let arguments: Vec<A> = drawn.iter().map(|bits| A::read(&mut bits.iter())).collect();
        let samples = arguments.iter().map(Value::bits).collect();
        Self {
            table: Table {
                aliases,
                pattern,
                inputs,
                arguments: A::shape(),
                samples,
                cases: Vec::new(),
            },
            arguments,
        }
    }

    pub fn add<R: Value>(&mut self, text: &'static str, function: fn(A) -> R) {
        let expected = unless_panicking(&|sample| function(self.arguments[sample]).bits());
        self.table.cases.push(Case { text, shape: R::shape(), expected });
    }
}

/// A run that panics on the CPU has no meaning to compare.
fn unless_panicking(run: &dyn Fn(usize) -> Vec<u64>) -> Vec<Option<Vec<u64>>> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                report(panic)
            }
        }));
    });
    IS_EXPECTED.set(true);
    let results = (0..SAMPLES)
        .map(|sample| panic::catch_unwind(AssertUnwindSafe(|| run(sample))).ok())
        .collect();
    IS_EXPECTED.set(false);
    results
}

/// Fails with every expression that does not compile or that differs.
pub fn check(test: &str, tables: &[Table], precision: Precision) {
    let mut faults = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let name = format!("{}_{index}", test.replace("::", "_"));
        let found = table.faults(&name, &table.cases, precision);
        faults.extend(found.iter().map(|fault| format!("{:?} {fault}", table.aliases)));
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

impl Table {
    /// Halves a list that does not compile, so that the report names each expression at fault.
    fn faults(&self, name: &str, cases: &[Case], precision: Precision) -> Vec<String> {
        let program = Program::new(self, cases);
        let output =
            device::compile(name, &program.source()).and_then(|entry| device::run(entry, &program));
        match (output, cases) {
            (Ok(None), _) => Vec::new(),
            (Ok(Some(output)), _) => {
                let check = |(index, case)| {
                    self.difference(case, &program.results(&output, index), precision)
                };
                cases.iter().enumerate().filter_map(check).collect()
            }
            (Err(error), [case]) => vec![format!("`{}` does not compile: {error}", case.text)],
            (Err(error), _) => {
                let halves = cases.chunks(cases.len().div_ceil(2));
                let faults: Vec<_> =
                    halves.flat_map(|half| self.faults(name, half, precision)).collect();
                if faults.is_empty() {
                    vec![format!("the expressions compile only apart: {error}")]
                } else {
                    faults
                }
            }
        }
    }

    fn difference(
        &self,
        case: &Case,
        results: &[Vec<u64>],
        precision: Precision,
    ) -> Option<String> {
        let kinds = case.shape.kinds();
        let mut compared = 0;
        for ((expected, found), arguments) in case.expected.iter().zip(results).zip(&self.samples) {
            let Some(expected) = expected else { continue };
            if !kinds.iter().zip(expected).all(|(&kind, &bits)| self.inputs.promises(kind, bits)) {
                continue;
            }
            compared += 1;
            if !agree(&kinds, expected, found, precision, self.inputs) {
                let (expected, found) = (case.shape.show(expected), case.shape.show(found));
                let (text, pattern, arguments) =
                    (case.text, self.pattern, self.arguments.show(arguments));
                return Some(format!(
                    "`{text}` is {expected} on the CPU and {found} on Vulkan, for {pattern} = {arguments}"
                ));
            }
        }
        (compared < SAMPLES / 32)
            .then(|| format!("`{}` has a meaning on only {compared} samples", case.text))
    }
}

fn agree(
    kinds: &[Kind],
    expected: &[u64],
    found: &[u64],
    precision: Precision,
    inputs: Inputs,
) -> bool {
    let floats = kinds.iter().zip(expected).filter_map(|(kind, &bits)| kind.float(bits));
    let largest = floats
        .filter(|number| number.is_finite())
        .fold(1.0, |largest, number| number.abs().max(largest));
    kinds.iter().zip(expected.iter().zip(found)).all(|(kind, (&expected, &found))| {
        let (Some(expected), Some(found)) = (kind.float(expected), kind.float(found)) else {
            return expected == found;
        };
        let allowed = match precision {
            Precision::Exact => 0.0,
            Precision::Relative(fraction) => fraction * expected.abs(),
            Precision::Absolute(fraction) => fraction * largest,
        };
        if inputs == Inputs::Special && expected == 0.0 && allowed == 0.0 {
            return expected.to_bits() == found.to_bits();
        }
        expected == found
            || (expected.is_finite() && (expected - found).abs() <= allowed)
            || (expected.is_nan() && found.is_nan())
    })
}
