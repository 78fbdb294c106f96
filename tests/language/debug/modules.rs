//! What `debug` puts into a module for GPU debuggers, and that nothing of it is there without.

use shader::interface::{Extension, Feature};
use shader::prelude::*;

use crate::support::{Disassembly, disassemble, validate};

#[test]
fn without_debug_messages_leave_no_trace() {
    let talkative = {
        #[shader(compute(threads(1)))]
        fn halve(#[shader(storage_buffer)] x: &mut u32) {
            println!("{x} {:?} {}", *x + 1, stringify!(x));
            debug_assert!(*x > 0);
            assert!(*x % 2 == 0, "{x} is odd");
            *x = dbg!(*x / 2);
        }
        halve::ENTRY
    };
    let silent = {
        #[shader(compute(threads(1)))]
        fn halve(#[shader(storage_buffer)] x: &mut u32) {
            assert!(*x % 2 == 0);
            *x = *x / 2;
        }
        halve::ENTRY
    };
    assert!(talkative.spirv == silent.spirv && talkative.requirements == silent.requirements);
    assert!(talkative.interface.messages.table.is_empty());
}

const HELPERS: u32 = line!();

#[inline(never)]
fn apart(radius: f32) -> f32 {
    let squared = radius * radius;
    squared * 3.0
}

fn inlined(side: f32) -> f32 {
    side.sqrt()
}

#[shader(compute(threads(1)), debug)]
fn described(#[shader(storage_buffer)] sizes: &mut Vec2) {
    let pair = (apart(sizes.x), inlined(sizes.y));
    *sizes = pair.into();
}

#[shader(compute(threads(1)))]
fn named(#[shader(storage_buffer)] sizes: &mut Vec2) {
    sizes.x = apart(sizes.x);
}

/// An operand of each instruction of this name, as the number or the string that it stands for.
fn operands(text: &Disassembly, instruction: &str, position: usize) -> Vec<String> {
    let operand = |line: &str| {
        let id = line.split(' ').skip_while(|word| *word != instruction).nth(1 + position).unwrap();
        let definition = text.with(&format!("{id} ="))[0];
        definition.rsplit(' ').next().unwrap().trim_matches('"').to_owned()
    };
    let lines =
        text.with(instruction).into_iter().filter(|line| line.contains("= OpExtInst %void"));
    let mut found = Vec::from_iter(lines.map(operand));
    found.sort_unstable();
    found.dedup();
    found
}

#[test]
fn a_debug_module_has_its_source_with_lines_functions_and_variables() {
    validate(&described::ENTRY);
    let source = include_str!("modules.rs").replace("\r\n", "\n");
    let bytes: &[u8] = shader::bytemuck::cast_slice(described::SPIRV);
    assert!(bytes.windows(source.len()).any(|window| window == source.as_bytes()));
    let Some(text) = disassemble(described::SPIRV) else { return };
    assert_eq!(operands(&text, "DebugSource", 0), [file!()]);
    assert_eq!(operands(&text, "DebugFunction", 0), ["apart", "described", "inlined"]);
    assert_eq!(
        operands(&text, "DebugLocalVariable", 0),
        ["pair.0", "pair.1", "radius", "side", "squared"]
    );
    assert_eq!(operands(&text, "DebugInlinedAt", 0), [(HELPERS + 14).to_string()]);
    let lines = operands(&text, "DebugLine", 1);
    assert!(
        [4, 5, 9, 14, 15].iter().all(|line| lines.contains(&(HELPERS + line).to_string())),
        "{lines:?}"
    );
}

#[test]
fn any_module_has_names_and_only_messages_need_a_log() {
    assert!(!described::REQUIREMENTS.needs_feature(Feature::BufferDeviceAddress));
    assert!(!named::REQUIREMENTS.needs_extension(Extension::KhrShaderNonSemanticInfo));
    let Some(text) = disassemble(named::SPIRV) else { return };
    assert!(["\"named\"", "\"apart\"", "\"sizes\""].iter().all(|name| text.has(name)), "{text}");
    assert!(!text.has("OpString"), "{text}");
}

#[test]
fn checks_that_cannot_fail_need_no_log() {
    #[shader(compute(threads(2)), debug)]
    fn number(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] all: &mut [u32; 2],
    ) {
        all[lane as usize] = lane + 1;
    }
    assert!(!number::REQUIREMENTS.needs_feature(Feature::BufferDeviceAddress));
    let gpu = gpu!(number);
    let (pipeline, mut all) =
        (gpu.compute_pipeline(number::Shader).unwrap(), gpu.buffer(&[0_u32; 2]).unwrap());
    pipeline.dispatch([1; 3], number::Bindings { all: &mut all }).unwrap();
    assert_eq!(all.read().unwrap(), [1, 2]);
}

#[test]
fn a_variable_of_a_type_that_debuggers_do_not_know_is_left_out() {
    use shader::cooperative_matrix::{CooperativeMatrix, MATRIX_ACCUMULATOR, ROW_MAJOR};
    #[shader(compute(threads(64)), capabilities(auto), debug)]
    fn fill(#[shader(push_constant)] scale: &f32, #[shader(storage_buffer)] tile: &mut [f32]) {
        let value = *scale * 2.0;
        let matrix = CooperativeMatrix::<f32, MATRIX_ACCUMULATOR, 16, 16>::splat(value);
        let both = [matrix; 2];
        both[1].store(tile, ROW_MAJOR, 16);
    }
    validate(&fill::ENTRY);
    let Some(text) = disassemble(fill::SPIRV) else { return };
    assert_eq!(operands(&text, "DebugLocalVariable", 0), ["value"]);
}

#[test]
fn an_unused_input_is_not_read() {
    #[shader(fragment, debug)]
    fn second(_first: Vec4, second: Vec4, #[shader(sample_id)] _sample: u32) -> Vec4 {
        second
    }
    validate(&second::ENTRY);
    assert!(!second::REQUIREMENTS.needs_feature(Feature::SampleRateShading));
    let Some(text) = disassemble(second::SPIRV) else { return };
    assert_eq!(operands(&text, "DebugLocalVariable", 0), ["second"]);
    assert!(text.with("OpLoad").iter().all(|load| !load.ends_with("%_first")), "{text}");
}
