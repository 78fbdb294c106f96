//! Which indices and barriers count as divergent.

use shader_interface::Feature;
use shader_ir::spirv::BuiltIn;
use shader_ir::{Address, Argument, Kind, Op, Problem, TypeId, Value};

use crate::support::Code;

/// What a test case has to work with.
#[derive(Clone, Copy)]
struct Inputs {
    /// A condition that differs between invocations.
    divergent: Value,
    /// A number that is the same for all of them, and not a constant.
    uniform: Value,
}

fn start() -> (Code, Inputs) {
    let mut code = Code::new();
    let (id, four) = (code.builtin(BuiltIn::LocalInvocationIndex), code.u32(4));
    let inputs = Inputs {
        divergent: code.test(Op::Less, id, four),
        uniform: code.builtin(BuiltIn::NumSubgroups),
    };
    (code, inputs)
}

/// Whether the index that `body` hands to its last argument needs `NonUniform`.
fn index_diverges(body: impl FnOnce(&mut Code, Inputs, &dyn Fn(&mut Code, Value))) -> bool {
    let (mut code, inputs) = start();
    let (buffers, zero) = (Address::from(code.storage("buffers", None, Some(4))), code.u32(0));
    body(&mut code, inputs, &|code, index| {
        code.builder.store(buffers.index(index).member(0).index(zero), zero)
    });
    let requirements = code.compile().unwrap().0.requirements;
    assert!(requirements.needs_feature(Feature::ShaderStorageBufferArrayDynamicIndexing));
    requirements.needs_feature(Feature::ShaderStorageBufferArrayNonUniformIndexing)
}

fn barrier_diverges(body: impl FnOnce(&mut Code, Inputs)) -> bool {
    let (mut code, inputs) = start();
    body(&mut code, inputs);
    code.compile()
        .inspect_err(|all| assert!(matches!(all[0].problem, Problem::DivergentBarrier { .. })))
        .is_err()
}

#[test]
fn a_counter_is_uniform_among_the_invocations_that_run_its_loop() {
    assert!(!index_diverges(|code, inputs, index| {
        code.when(inputs.divergent, Kind::Return(Vec::new()));
        code.count_to(inputs.uniform, |code, counter, [stop, next]| {
            code.when(inputs.divergent, Kind::Exit(next));
            index(code, counter);
            let is_last = code.test(Op::Equal, counter, inputs.uniform);
            code.when(is_last, Kind::Exit(stop));
        });
    }));
}

#[test]
fn a_counter_diverges_after_a_divergent_break() {
    assert!(index_diverges(|code, inputs, index| {
        let last = code.variable(inputs.uniform);
        code.count_to(inputs.uniform, |code, counter, [stop, _]| {
            code.builder.store(last, counter);
            code.when(inputs.divergent, Kind::Exit(stop));
        });
        let last = code.load(last);
        index(code, last);
    }));
}

#[test]
fn a_result_diverges_only_in_the_call_whose_argument_does() {
    for is_divergent in [false, true] {
        let body = |code: &mut Code, inputs: Inputs, index: &dyn Fn(&mut Code, Value)| {
            let (zero, one) = (code.u32(0), code.u32(1));
            let choose = code.function("choose", &[TypeId::U32], |code| {
                let condition = code.builder.value_parameter(TypeId::BOOL);
                code.when(condition, Kind::Return(vec![one]));
                code.builder.push(Kind::Return(vec![zero]));
            });
            let conditions = [code.test(Op::Equal, inputs.uniform, one), inputs.divergent];
            let results = conditions
                .map(|it| code.builder.call(&code.module, choose, vec![Argument::Value(it)])[0]);
            let output = code.slice("output");
            code.builder.store(output.index(results[0]), results[1]);
            index(code, results[is_divergent as usize]);
        };
        assert_eq!(index_diverges(body), is_divergent);
    }
}

#[test]
fn a_barrier_diverges_after_a_divergent_return() {
    assert!(barrier_diverges(|code, inputs| {
        code.when(inputs.divergent, Kind::Return(Vec::new()));
        let wait = code.function("wait", &[], Code::barrier);
        code.builder.call(&code.module, wait, Vec::new());
    }));
}

#[test]
fn a_barrier_diverges_before_a_divergent_break_but_not_before_a_continue() {
    for (exit, diverges) in [(0, true), (1, false)] {
        let body = |code: &mut Code, inputs: Inputs| {
            let output = code.slice("output");
            code.count_to(inputs.uniform, |code, counter, labels| {
                code.barrier();
                code.when(inputs.divergent, Kind::Exit(labels[exit]));
                code.builder.store(output.index(counter), counter);
            });
        };
        assert_eq!(barrier_diverges(body), diverges);
    }
}

#[test]
fn a_panic_does_not_make_a_barrier_diverge() {
    assert!(!barrier_diverges(|code, inputs| {
        code.when(inputs.divergent, Kind::Panic);
        let rounds = code.variable(inputs.uniform);
        code.count_to(inputs.uniform, |code, counter, _| code.builder.store(rounds, counter));
        let rounds = code.load(rounds);
        code.count_to(rounds, |code, _, _| code.barrier());
    }));
}
