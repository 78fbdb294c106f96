//! The passes keep the meaning of random programs, and the writer makes valid SPIR-V of them.

use shader_interface::Target;
use shader_ir::{EvaluationErrorKind, FunctionId, GlobalId, Module, Value};

use crate::program::{self, Random, WORDS};
use crate::support::validate;

/// Set `SHADER_RANDOM_PROGRAMS` for a longer run.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SHADER_RANDOM_PROGRAMS").map_or(600, |count| count.parse().unwrap())
}

pub fn inputs(seed: u64) -> [Vec<u32>; 6] {
    let mut random = Random(!seed);
    std::array::from_fn(|_| (0..WORDS).map(|_| random.below(7) as u32).collect())
}

/// The words in the buffer after a run, and whether it reached a panic.
pub fn run(
    module: &mut Module,
    function: FunctionId,
    buffer: GlobalId,
    input: &[u32],
) -> (Vec<u32>, bool) {
    let block = module.global(buffer).ty;
    let words: Vec<Value> = input.iter().map(|&word| module.u32(word)).collect();
    let array = module.composite(module.part_type(block, 0).unwrap(), &words).unwrap();
    let mut memory = [(buffer, module.composite(block, &[array]).unwrap())];
    let failure =
        module.evaluate_with(function, 10_000_000, &mut memory).err().map(|error| error.kind);
    assert!(
        matches!(failure, None | Some(EvaluationErrorKind::Panic)),
        "{failure:?}\n{}",
        module.print(function)
    );
    let array = module.part(memory[0].1, 0).unwrap();
    let word = |at| module.part(array, at).and_then(|word| module.bits(word)).unwrap() as u32;
    ((0..WORDS).map(word).collect(), failure.is_some())
}

#[test]
fn passes_keep_the_meaning() {
    let mut panics = 0;
    for seed in seeds() {
        let (mut before, entry, buffer) = program::generate(seed);
        let mut after = before.clone();
        shader_ir::compile(&mut after, &entry, Target::Vulkan1_2, Some(&[])).unwrap();
        for input in inputs(seed) {
            let (expected, panicked) = run(&mut before, entry.function, buffer, &input);
            panics += panicked as u32;
            assert_eq!(
                run(&mut after, entry.function, buffer, &input),
                (expected, false),
                "seed {seed}, input {input:?}\n{}\nbecame\n\n{}",
                before.print(entry.function),
                after.print(entry.function),
            );
        }
    }
    assert!(panics > 10, "only {panics} runs reached a panic");
}

#[test]
fn output_is_valid_and_deterministic() {
    for seed in seeds().step_by(5) {
        let target = Target::ALL[seed as usize % Target::ALL.len()];
        let (mut module, entry, _) = program::generate(seed);
        let again = shader_ir::compile(&mut module.clone(), &entry, target, None).unwrap();
        let output = shader_ir::compile(&mut module, &entry, target, None).unwrap();
        assert_eq!(output.words, again.words);
        validate(&output, &format!("seed {seed}\n{}", module.print(entry.function)));
    }
}
