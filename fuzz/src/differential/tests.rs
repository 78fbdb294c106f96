//! A short run finds no fault in the compiler, and finds those that are planted around it.

use std::env;
use std::ops::Range;

use super::outputs::words_of;
use super::vulkan::Found;
use super::{Cpu, Failure, Mode, Outputs, Vulkan, digest, shrink};
use crate::compile::compiler_thread;
use crate::generate;

const SEEDS: Range<u64> = 0..60;

/// A mistake that a compiler could make.
#[derive(Clone, Copy, Debug)]
enum Fault {
    /// It reads one piece of source as another.
    Misreads(&'static str, &'static str),
    /// It writes one opcode for another.
    Miswrites(u32, u32),
}

const SIGNED_SHIFT_AS_UNSIGNED: Fault = Fault::Miswrites(195, 194);
const SIGNED_COMPARISON_AS_UNSIGNED: Fault = Fault::Miswrites(177, 176);
const INTEGER_PRODUCT_AS_FLOAT: Fault = Fault::Miswrites(132, 133);
const INCLUSIVE_RANGE_AS_EXCLUSIVE: Fault = Fault::Misreads("..=", "..");
const COMPOUND_ASSIGNMENT_AS_PLAIN: Fault = Fault::Misreads(" ^= ", " = ");
const UNKNOWN_METHOD: Fault = Fault::Misreads(".iter()", ".itre()");

/// Programs with what they give on the CPU, and a device to compare that with.
struct Bench {
    cpu: Cpu,
    vulkan: Vulkan,
    sources: Vec<String>,
    expected: Vec<Outputs>,
}

impl Bench {
    /// `None` means that the test has been reported as skipped.
    fn new(mode: Mode, seeds: Range<u64>) -> Option<Self> {
        let skip = |reason: &dyn std::fmt::Display| {
            assert!(env::var_os("CI").is_none_or(|value| value.is_empty()), "{reason}");
            println!("SKIPPED the comparison of generated programs: {reason}");
        };
        let vulkan = Vulkan::new(mode).inspect_err(|error| skip(error)).ok()?;
        for missing in vulkan.missing_checks() {
            skip(&format_args!("its checks by {missing}, which is not installed"));
        }
        let cpu = Cpu::new(mode).unwrap();
        let sources: Vec<_> = seeds.map(|seed| generate::program(seed).text()).collect();
        let expected = cpu.run(&sources).unwrap().into_iter().map(|accepted| accepted.unwrap());
        Some(Self { expected: expected.collect(), cpu, vulkan, sources })
    }

    /// What a compiler with this fault makes of programs. Each runs only when it is asked for.
    fn run_with(&self, fault: Fault, sources: &[String]) -> impl Iterator<Item = Found<Outputs>> {
        let read = |source: &String| match fault {
            Fault::Misreads(written, read) => source.replace(written, read),
            Fault::Miswrites(..) => source.clone(),
        };
        let modules = self.vulkan.compile(&sources.iter().map(read).collect::<Vec<_>>()).unwrap();
        modules.into_iter().map(move |module| {
            let mut module = module?;
            if let Fault::Miswrites(right, wrong) = fault {
                replace_opcode(&mut module.words, right, wrong);
            }
            self.vulkan.execute(module)
        })
    }

    /// The seed of the shortest program that shows the fault in this way, and its failure.
    fn find(&self, fault: Fault, is_wanted: fn(&Failure) -> bool) -> (u64, Failure) {
        let mut programs: Vec<_> = SEEDS.zip(self.sources.iter().zip(&self.expected)).collect();
        if let Fault::Misreads(written, _) = fault {
            programs.retain(|(_, (source, _))| source.contains(written));
        }
        programs.sort_by_key(|(_, (source, _))| source.len());
        let found = programs.chunks(6).find_map(|batch| {
            let sources: Vec<_> = batch.iter().map(|(_, (source, _))| (*source).clone()).collect();
            let mut results = batch.iter().zip(self.run_with(fault, &sources));
            results.find_map(|(&(seed, (_, expected)), found)| {
                Some((seed, Failure::of(found, expected).filter(is_wanted)?))
            })
        });
        found.unwrap_or_else(|| panic!("no program shows {fault:?}"))
    }
}

fn replace_opcode(words: &mut [u32], right: u32, wrong: u32) {
    const HEADER_WORDS: usize = 5;
    let mut position = HEADER_WORDS;
    while let Some(word) = words.get_mut(position) {
        if *word & 0xffff == right {
            *word ^= right ^ wrong;
        }
        position += (*word >> 16) as usize;
    }
}

fn with_bench(test: fn(&Bench)) {
    compiler_thread()
        .spawn(move || Bench::new(Mode::Release, SEEDS).as_ref().map(test))
        .unwrap()
        .join()
        .unwrap();
}

fn differs(failure: &Failure) -> bool {
    matches!(failure, Failure::Differs(_))
}

#[test]
fn generated_programs_agree_with_the_cpu() {
    with_bench(|bench| {
        let found = bench.vulkan.run(&bench.sources).unwrap();
        for ((seed, found), expected) in SEEDS.zip(found).zip(&bench.expected) {
            if let Some(failure) = Failure::of(found, expected) {
                panic!("`shader-fuzz compare --from {seed} --count 1` shrinks this: {failure}");
            }
        }
        let outputs = || bench.expected.iter().flat_map(|outputs| &outputs.0);
        assert!(outputs().flatten().count() * 10 > outputs().count() * 9, "too many runs panic");
    });
}

#[test]
fn generated_programs_panic_in_debug_mode_as_on_the_cpu() {
    let compare = || {
        let Some(bench) = Bench::new(Mode::Debug, 0..8) else { return };
        let found = bench.vulkan.run(&bench.sources).unwrap();
        for (seed, (found, expected)) in found.into_iter().zip(&bench.expected).enumerate() {
            if let Some(failure) = Failure::of(found, expected) {
                panic!(
                    "`shader-fuzz compare --debug --from {seed} --count 1` shrinks this: {failure}"
                );
            }
        }
        let overflow = Some(words_of(digest::of_message("attempt to add with overflow")));
        assert!(bench.expected.iter().any(|outputs| outputs.0.contains(&overflow)));
    };
    compiler_thread().spawn(compare).unwrap().join().unwrap();
}

#[test]
fn planted_faults_are_found_and_shrunk() {
    with_bench(|bench| {
        bench.find(SIGNED_SHIFT_AS_UNSIGNED, differs);
        bench.find(SIGNED_COMPARISON_AS_UNSIGNED, differs);
        bench.find(INCLUSIVE_RANGE_AS_EXCLUSIVE, differs);
        bench.find(UNKNOWN_METHOD, |failure| matches!(failure, Failure::NoModule(_)));
        if !bench.vulkan.missing_checks().contains(&"spirv-val") {
            bench.find(INTEGER_PRODUCT_AS_FLOAT, |failure| matches!(failure, Failure::Invalid(_)));
        }

        let (seed, failure) = bench.find(COMPOUND_ASSIGNMENT_AS_PLAIN, differs);
        let subject = |sources: &[String]| {
            Ok(bench.run_with(COMPOUND_ASSIGNMENT_AS_PLAIN, sources).collect())
        };
        let program = generate::program(seed);
        let (small, failure) = shrink(program.clone(), failure, &bench.cpu, &subject).unwrap();
        let small = small.text();
        assert!(differs(&failure) && small.matches(" ^= ").count() == 1, "{failure}\n{small}");
        assert!(
            small.lines().count() < 25 && small.len() < program.text().len() * 2 / 3,
            "{small}"
        );
    });
}
