//! Running one function on the GPU and on the CPU, and comparing the results.

use std::fmt::Debug;

use shader::bytemuck::CheckedBitPattern;
use shader::interface::Entry;
use shader::runtime::UntypedBindings;

use super::gpu;

/// Declares the compute entry point `name`, which maps a buffer of inputs to one of outputs through
/// `function`: `kernel!(name, function, Input => Output)`. More arguments go to `#[shader]`.
macro_rules! kernel {
    ($name:ident, $function:path, $input:ty => $output:ty) => {
        kernel!($name, $function, $input => $output, capabilities(auto));
    };
    ($name:ident, $function:path, $input:ty => $output:ty, $($argument:tt)+) => {
        #[shader::shader(compute(threads(64)), $($argument)+)]
        fn $name(
            #[shader(global_invocation_id)] id: shader::glam::UVec3,
            #[shader(storage_buffer)] inputs: &[$input],
            #[shader(storage_buffer)] outputs: &mut [$output],
        ) {
            let index = id.x as usize;
            if index < inputs.len() {
                outputs[index] = $function(inputs[index]);
            }
        }
    };
}

/// Checks that a function gives equal results on the GPU and the CPU:
/// `assert_same!(function, Input => Output, inputs)`.
macro_rules! assert_same {
    ($function:path, $input:ty => $output:ty, $inputs:expr $(,)?) => {{
        kernel!(on_gpu, $function, $input => $output);
        $crate::support::check_same::<$input, $output>(&on_gpu::ENTRY, &$inputs, $function);
    }};
}

/// Like `assert_same!`, with a last argument for the [`Tolerance`] of floats.
macro_rules! assert_close {
    ($function:path, $input:ty => $output:ty, $inputs:expr, $tolerance:expr $(,)?) => {{
        kernel!(on_gpu, $function, $input => $output);
        $crate::support::check_close::<$input, $output>(&on_gpu::ENTRY, &$inputs, $function, $tolerance);
    }};
}

/// How far a float may be from the expected one: absolutely up to a size of 1, and relatively above that.
pub type Tolerance = f64;

/// Runs a compute entry point once for each input. Its first descriptor takes the inputs, and its
/// second as many outputs. `None` means that the test has been reported as skipped.
#[track_caller]
pub fn map<I: Copy, O: CheckedBitPattern>(entry: &Entry, inputs: &[I]) -> Option<Vec<O>> {
    let [from, to] = entry.interface.descriptors else {
        panic!("{:?} does not take two buffers", entry.name)
    };
    assert_eq!(
        [from.element_stride, to.element_stride],
        [size_of::<I>() as u32, size_of::<O>() as u32],
        "strides"
    );
    let gpu = gpu(&[*entry])?;
    let (input_buffer, mut outputs) =
        (gpu.buffer(inputs).unwrap(), gpu.zeroed_buffer::<O>(inputs.len()).unwrap());
    // SAFETY: the module came from the compiler, and has passed spirv-val.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(entry) }.unwrap();
    let bindings =
        UntypedBindings::default().bind(from.parameter, &input_buffer).bind(to.parameter, &outputs);
    let mut commands = gpu.commands().unwrap();
    if outputs.size().is_multiple_of(4) {
        // An output that is never written must not pass for a zero.
        commands.fill(&mut outputs, 0x6b6b_6b6b).unwrap();
    }
    commands
        .dispatch(&pipeline, pipeline.groups_for([inputs.len() as u32, 1, 1]), &bindings)
        .unwrap();
    commands.run().unwrap();
    Some(outputs.read().unwrap())
}

/// Checks that [`map`] gives what `on_cpu` does. One NaN equals another, and the two zeros are equal.
#[track_caller]
pub fn check_same<I: Copy + Debug, O: CheckedBitPattern + Debug>(
    entry: &Entry,
    inputs: &[I],
    on_cpu: impl Fn(I) -> O,
) {
    check_close(entry, inputs, on_cpu, 0.0);
}

/// Checks that [`map`] gives what `on_cpu` does, with floats allowed to differ by `tolerance`.
#[track_caller]
pub fn check_close<I: Copy + Debug, O: CheckedBitPattern + Debug>(
    entry: &Entry,
    inputs: &[I],
    on_cpu: impl Fn(I) -> O,
    tolerance: Tolerance,
) {
    let Some(outputs) = map::<I, O>(entry, inputs) else { return };
    let difference = |(&input, found): (&I, &O)| {
        let expected = on_cpu(input);
        (!agree(found, &expected, tolerance))
            .then(|| format!("{input:?} gives {found:?}, and {expected:?} on the CPU"))
    };
    report(inputs.iter().zip(&outputs).filter_map(difference).collect(), inputs.len());
}

/// Checks two lists of values against each other.
#[track_caller]
pub fn assert_all_close<T: Debug>(found: &[T], expected: &[T], tolerance: Tolerance) {
    assert_eq!(found.len(), expected.len(), "lengths");
    let pairs = found
        .iter()
        .zip(expected)
        .enumerate()
        .filter(|(_, (found, expected))| !agree(found, expected, tolerance));
    report(
        pairs
            .map(|(index, (found, expected))| format!("[{index}] is {found:?}, not {expected:?}"))
            .collect(),
        found.len(),
    );
}

#[track_caller]
fn report(differences: Vec<String>, total: usize) {
    let (count, first) = (differences.len(), differences[..differences.len().min(8)].join("\n"));
    assert!(differences.is_empty(), "{count} of {total} results differ:\n{first}");
}

/// Whether two values print the same, apart from floats within the tolerance. `Debug` prints floats
/// without loss, so that this serves any struct with no trait of its own.
pub fn agree<T: Debug>(found: &T, expected: &T, tolerance: Tolerance) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|character: char| !(character.is_alphanumeric() || "+-._".contains(character)))
    }
    fn float(word: &str) -> Option<f64> {
        word.parse().ok().filter(|value: &f64| value.is_finite() && word.contains(['.', 'e']))
    }
    let close = |(found, expected): (&str, &str)| match (float(found), float(expected)) {
        (Some(found), Some(expected)) => {
            (found - expected).abs() <= tolerance * expected.abs().max(1.0)
        }
        _ => found == expected,
    };
    let (found, expected) = (format!("{found:?}"), format!("{expected:?}"));
    found == expected
        || (words(&found).count() == words(&expected).count()
            && words(&found).zip(words(&expected)).all(close))
}
