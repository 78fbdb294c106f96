//! Naive lowerings end as the code that one would write by hand.

use shader_interface::Target;
use shader_ir::spirv::{BuiltIn, StorageClass};
use shader_ir::{
    Address, Argument, Global, Kind, Op, Origin, Problem, Scalar, Type, TypeId, Value,
};

use crate::program::WORDS;
use crate::random::run;
use crate::support::{Code, validate};

#[track_caller]
fn check(code: Code, expected: &str) {
    let (_, text) = code.compile().unwrap();
    let expected: Vec<_> = expected.trim().lines().map(str::trim).collect();
    assert_eq!(text.lines().map(str::trim).collect::<Vec<_>>(), expected, "\n{text}");
}

/// A read as the front end guards it.
fn read(code: &mut Code, slice: &Address, index: Value) -> Value {
    let (length, zero) = (code.builder.array_length(slice.clone()), code.u32(0));
    let index = code.apply(Op::ClampIndex, &[index, length]);
    let value = code.load(slice.index(index));
    let is_empty = code.test(Op::Equal, length, zero);
    code.apply(Op::Select, &[is_empty, zero, value])
}

#[test]
fn a_loop_over_a_slice_has_no_guards() {
    let mut code = Code::new();
    let (input, output, zero) = (code.slice("input"), code.slice("output"), code.u32(0));
    let (sum, length) = (code.variable(zero), code.builder.array_length(input.clone()));
    code.count_to(length, |code, index, [_, next]| {
        let value = read(code, &input, index);
        let is_zero = code.test(Op::Equal, value, zero);
        code.when(is_zero, Kind::Exit(next));
        let before = code.load(sum);
        let after = code.apply(Op::Add, &[before, value]);
        code.builder.store(sum, after);
    });
    let sum = code.load(sum);
    code.builder.store(output.index(zero), sum);
    let expected = "
        fn main() {
            store v0, 0
            %0: u32 = length @input.0
            store v1, 0
            loop '0 {
                %1: u32 = load v1
                %2: bool = GreaterEqual %1, %0
                if %2 {
                    exit '0
                }
                %3: u32 = Add %1, 1
                store v1, %3
                %4: u32 = load @input.0[%1]
                %5: bool = NotEqual %4, 0
                %6: u32 = load v0
                %7: u32 = Add %6, %4
                %8: u32 = Select %5, %7, %6
                store v0, %8
            }
            %9: u32 = load v0
            store @output.0[0], %9
        }
    ";
    check(code, expected);
}

#[test]
fn a_match_becomes_a_chain_of_branches() {
    let mut code = Code::new();
    let (output, id) = (code.slice("output"), code.builtin(BuiltIn::LocalInvocationIndex));
    code.scope(|code, done| {
        for case in [3, 5] {
            code.scope(|code, next| {
                let case = code.u32(case);
                let differs = code.test(Op::NotEqual, id, case);
                code.when(differs, Kind::Exit(next));
                code.builder.store(output.index(case), id);
                code.builder.push(Kind::Exit(done));
            });
        }
        code.builder.store(output.index(id), id);
    });
    let expected = "
        fn main() {
            %0: u32 = load @id
            %1: bool = Equal %0, 3
            if %1 {
                store @output.0[3], %0
            } else {
                %2: bool = Equal %0, 5
                if %2 {
                    store @output.0[5], %0
                } else {
                    store @output.0[%0], %0
                }
            }
        }
    ";
    check(code, expected);
}

#[test]
fn an_option_leaves_no_tag() {
    let mut code = Code::new();
    let (data, id) = (code.slice("data"), code.builtin(BuiltIn::LocalInvocationIndex));
    let (tag, index) = (code.builder.variable(TypeId::U32), code.builder.variable(TypeId::U32));
    let (zero, one, length) = (code.u32(0), code.u32(1), code.builder.array_length(data.clone()));
    let is_inside = code.test(Op::Less, id, length);
    let some = |code: &mut Code| {
        [(tag, one), (index, id)].into_iter().for_each(|(at, value)| code.builder.store(at, value))
    };
    code.branch(is_inside, some, |code| code.builder.store(tag, zero));
    let tag = code.load(tag);
    let is_some = code.test(Op::Equal, tag, one);
    let write = |code: &mut Code| {
        let index = code.load(index);
        code.builder.store(data.index(index), one);
    };
    code.branch(is_some, write, |_| {});
    let expected = "
        fn main() {
            %0: u32 = load @id
            %1: u32 = length @data.0
            %2: bool = Less %0, %1
            if %2 {
                store @data.0[%0], 1
            }
        }
    ";
    check(code, expected);
}

#[test]
fn a_folded_wide_call_needs_no_capability() {
    let mut code = Code::new();
    let narrow = code.function("narrow", &[TypeId::U32], |code| {
        let (wide, count) = (code.builder.value_parameter(Scalar::U64.into()), code.u32(32));
        let high = code.builder.operation(
            &mut code.module,
            Op::ShiftRight,
            &[wide, count],
            Scalar::U64.into(),
        );
        let high = code.builder.operation(&mut code.module, Op::Convert, &[high], TypeId::U32);
        code.builder.push(Kind::Return(vec![high]));
    });
    let (output, wide) = (code.slice("output"), code.module.scalar(Scalar::U64, 7 << 32));
    let high = code.builder.call(&code.module, narrow, vec![Argument::Value(wide)])[0];
    code.builder.store(output.index(high), high);
    check(code, "fn main() {\n store @output.0[7], 7 \n}");
}

#[test]
fn a_match_with_thousands_of_arms_stays_shallow() {
    let mut code = Code::new();
    let (output, id) = (code.slice("output"), code.builtin(BuiltIn::NumSubgroups));
    code.scope(|code, done| {
        for case in 0..1100 {
            let case = code.u32(case);
            let is_it = code.test(Op::Equal, id, case);
            let arm = |code: &mut Code| {
                code.builder.store(output.index(case), id);
                code.builder.push(Kind::Exit(done));
            };
            code.branch(is_it, arm, |_| {});
        }
    });
    code.barrier();
    let (_, text) = code.compile().unwrap();
    assert_eq!(text.matches("store").count(), 1100);
}

#[test]
fn a_value_used_outside_its_block_is_refused() {
    let mut code = Code::new();
    let (output, mut id) = (code.slice("output"), Value::FALSE);
    code.scope(|code, _| id = code.builtin(BuiltIn::LocalInvocationIndex));
    code.builder.store(output.index(id), id);
    let findings = code.compile().unwrap_err();
    assert!(
        matches!(&findings[0].problem, Problem::Invalid(rule) if rule.contains("outside the block"))
    );
}

#[test]
fn a_variable_passed_twice_to_a_writer_is_refused() {
    let mut code = Code::new();
    let zero = code.u32(0);
    let clear = code.function("clear", &[], |code| {
        let [first, _] = [(); 2].map(|()| code.builder.pointer_parameter(TypeId::U32));
        code.builder.store(first, zero);
    });
    let variable = code.variable(zero);
    code.builder.call(&code.module, clear, vec![Argument::Pointer(variable); 2]);
    assert_eq!(code.compile().unwrap_err()[0].problem, Problem::AliasedArguments);
}

#[test]
fn a_table_too_long_for_one_instruction_is_cut_into_rows() {
    const LENGTH: u32 = 65_537;
    let mut code = Code::new();
    let ty =
        code.module.intern_type(Type::Array { element: TypeId::U32, length: LENGTH, stride: None });
    let elements: Vec<_> = (0..LENGTH).map(|index| code.u32(index % 251)).collect();
    let initializer = code.module.composite(ty, &elements);
    let table = Global {
        initializer,
        ..Global::new("table", StorageClass::Private, ty, Origin::default())
    };
    let (table, buffer) =
        (code.module.add_global(table), code.storage("memory", Some(WORDS), None));
    for position in 0..WORDS {
        let word = Address::from(buffer).member(0).index(code.u32(position));
        let index = code.load(word.clone());
        let element = code.load(Address::from(table).index(index));
        code.builder.store(word, element);
    }
    let (mut module, entry) = code.finish();
    validate(&shader_ir::compile(&mut module, &entry, Target::Vulkan1_2, None).unwrap(), "");
    let indices = [0, 1, 1023, 1024, 40_000, 65_532, 65_535, 65_536];
    assert_eq!(
        run(&mut module, entry.function, buffer, &indices).0,
        indices.map(|index| index % 251)
    );
}

/// Sums `input[3 * index]` over two zipped ranges.
#[test]
fn a_zipped_loop_has_one_exit_and_a_copy_without_guards() {
    let mut code = Code::new();
    let (input, output) = (code.slice("input"), code.slice("output"));
    let [zero, three] = [0, 3].map(|number| code.u32(number));
    let ends = [BuiltIn::LocalInvocationIndex, BuiltIn::NumSubgroups].map(|end| code.builtin(end));
    let (sum, second) = (code.variable(zero), code.variable(zero));
    code.count_to(ends[0], |code, index, [stop, _]| {
        code.step(second, ends[1], true, stop);
        let index = code.apply(Op::Multiply, &[index, three]);
        let operands = [code.load(sum), read(code, &input, index)];
        let after = code.apply(Op::Add, &operands);
        code.builder.store(sum, after);
    });
    let sum = code.load(sum);
    code.builder.store(output.index(zero), sum);
    let (_, text) = code.compile().unwrap();
    let [_, unchecked, checked] = text.split("loop '").collect::<Vec<_>>()[..] else {
        panic!("{text}")
    };
    let counts =
        |part: &str| ["exit", "ClampIndex", "Select"].map(|word| part.matches(word).count());
    assert_eq!([counts(unchecked), counts(checked)], [[1, 0, 0], [1, 1, 1]], "{text}");
}

#[test]
fn a_filtered_loop_is_one_loop_unless_its_body_has_a_barrier() {
    for (has_barrier, loops) in [(false, 1), (true, 2)] {
        let mut code = Code::new();
        let (data, zero, end) =
            (code.slice("data"), code.u32(0), code.builtin(BuiltIn::NumSubgroups));
        let (counter, item) = (code.variable(zero), code.builder.variable(TypeId::U32));
        code.repeat(|code, stop| {
            code.repeat(|code, found| {
                let index = code.step(counter, end, true, stop);
                code.builder.store(item, index);
                let element = code.load(data.index(index));
                let is_wanted = code.test(Op::NotEqual, element, zero);
                code.when(is_wanted, Kind::Exit(found));
            });
            let index = code.load(item);
            code.builder.store(data.index(index), zero);
            if has_barrier {
                code.barrier();
            }
        });
        let (_, text) = code.compile().unwrap();
        assert_eq!(text.matches("loop").count(), loops, "{text}");
    }
}
