//! The interpreter, as constant evaluation uses it.

use shader_ir::{Address, EvaluationError, EvaluationErrorKind, Kind, Op, Origin, Type, TypeId};

use crate::support::Code;

#[test]
fn a_large_table_takes_linear_time() {
    const LENGTH: u32 = 65_536;
    let mut code = Code::new();
    let ty =
        code.module.intern_type(Type::Array { element: TypeId::U32, length: LENGTH, stride: None });
    let squares = code.function("squares", &[ty], |code| {
        let (zero, length) = (code.module.zero(ty), code.u32(LENGTH));
        let table = code.variable(zero);
        code.count_to(length, |code, index, _| {
            let square = code.apply(Op::Multiply, &[index, index]);
            code.builder.store(Address::from(table).index(index), square);
        });
        let table = code.load(table);
        code.builder.push(Kind::Return(vec![table]));
    });
    // Copying the table counts as steps, so the limit holds only if no iteration does.
    let table = code.module.evaluate(squares, 25 * u64::from(LENGTH)).unwrap()[0];
    assert_eq!(code.module.part(table, 65_535), Some(code.u32(65_535 * 65_535)));
}

#[test]
fn failures_name_their_place() {
    let fail = |body: fn(&mut Code)| {
        let mut code = Code::new();
        code.builder.origin = Origin(7);
        body(&mut code);
        let (mut module, entry) = code.finish();
        module.evaluate(entry.function, 1000).unwrap_err()
    };
    let at = |kind| EvaluationError { kind, origin: Origin(7) };
    assert_eq!(fail(|code| code.builder.push(Kind::Panic)), at(EvaluationErrorKind::Panic));
    let spin = |code: &mut Code| {
        let label = code.builder.label();
        code.builder.push(Kind::Loop { label, body: Vec::new() });
    };
    assert_eq!(fail(spin), at(EvaluationErrorKind::StepLimit));
    let divide = |code: &mut Code| {
        let operands = [code.u32(1), code.u32(0)];
        code.apply(Op::Divide, &operands);
    };
    assert_eq!(fail(divide), at(EvaluationErrorKind::Undefined));
    let read = |code: &mut Code| {
        let word = code.slice("buffer").index(code.u32(0));
        code.load(word);
    };
    assert_eq!(fail(read), at(EvaluationErrorKind::NotConstant));
}
