//! `debug` mode: panics, prints and source, which are held against what Rust says on the CPU.

#![allow(clippy::incompatible_msrv, reason = "the tests need a newer Rust than the crates do")]

mod checks;
mod log;
mod modules;
mod panics;
mod prints;
mod stages;

use std::cell::RefCell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use shader::interface::Entry;
use shader::runtime::debug::Output;
use shader::runtime::{Device, UntypedBindings};

use crate::support::{gpu, skip};

/// Runs an entry point of `kernel!` once for each input.
fn run<I: Copy>(device: &Device, entry: &Entry, inputs: &[I]) -> (Output, Vec<u32>) {
    let (from, to) = (device.buffer(inputs).unwrap(), device.zeroed_buffer(inputs.len()).unwrap());
    // SAFETY: the module came from the compiler, and has passed spirv-val.
    let pipeline = unsafe { device.untyped_compute_pipeline(entry) }.unwrap();
    let (mut commands, groups) =
        (device.commands().unwrap(), pipeline.groups_for([inputs.len() as u32, 1, 1]));
    let bindings = UntypedBindings::default().bind(1, &from).bind(2, &to);
    commands.dispatch(&pipeline, groups, &bindings).unwrap();
    (commands.output().unwrap(), to.read().unwrap())
}

/// A panic's message, and its `file:line:column`.
type Said = (String, String);

/// What `work` gives on the CPU, or how it panics.
fn catch(work: impl FnOnce() -> u32 + UnwindSafe) -> Result<u32, Said> {
    thread_local! {
        static CAUGHT: RefCell<Option<Said>> = const { RefCell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            CAUGHT.with_borrow_mut(|caught| match (caught, info.payload_as_str()) {
                (Some(said), Some(text)) => {
                    *said = (text.into(), info.location().unwrap().to_string())
                }
                _ => usual(info),
            });
        }));
    });
    CAUGHT.set(Some(Said::default()));
    let result = panic::catch_unwind(work);
    let said = CAUGHT.take().unwrap();
    result.map_err(|_| said)
}

/// Checks that each of `cases` of a function ends as on the CPU, for each of `values`, and that each can panic.
/// The function takes the case, and then a pair of values.
#[track_caller]
fn check_endings(entry: &Entry, function: fn([u32; 3]) -> u32, cases: u32, values: &[[u32; 2]]) {
    if !cfg!(debug_assertions) {
        return skip("the CPU does not check for overflow in this build");
    }
    let Some(gpu) = gpu(&[*entry]) else { return };
    let (mut input, output) =
        (gpu.buffer(&[[0; 3]]).unwrap(), gpu.zeroed_buffer::<u32>(1).unwrap());
    // SAFETY: the module came from the compiler, and has passed spirv-val.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(entry) }.unwrap();
    let mut differences = Vec::new();
    for case in 0..cases {
        let mut has_panicked = false;
        for arguments in values.iter().map(|&[a, b]| [case, a, b]) {
            input.write(&[arguments]).unwrap();
            let bindings = UntypedBindings::default().bind(1, &input).bind(2, &output);
            let found = match pipeline.dispatch([1, 1, 1], &bindings) {
                Ok(()) => Ok(output.read().unwrap()[0]),
                Err(shader::runtime::Error::Panic(panic)) => {
                    Err((panic.message, panic.location.to_string()))
                }
                Err(error) => panic!("{error}"),
            };
            let expected = catch(|| function(arguments));
            has_panicked |= expected.is_err();
            if !end_alike(&found, &expected) {
                differences
                    .push(format!("{arguments:?} gives {found:?}, and {expected:?} on the CPU"));
            }
        }
        assert!(has_panicked, "case {case} never panics");
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// Where the CPU names a line of `core` or glam, a shader names the call that led there.
fn end_alike(found: &Result<u32, Said>, expected: &Result<u32, Said>) -> bool {
    match (found, expected) {
        (Err(found), Err(expected)) if !expected.1.starts_with("tests") => {
            found.0 == expected.0 && found.1.starts_with("tests")
        }
        _ => found == expected,
    }
}
