//! Folding agrees with Rust, and every operation that the verifier accepts is valid SPIR-V.

use shader_interface::{Stage, Target};
use shader_ir::spirv::StorageClass;
use shader_ir::{Entry, Global, Op, Origin, Problem, Scalar, TypeId, Value};

use crate::support::{Code, validate};

fn fold(op: Op, operands: &[(Scalar, u64)], result: Scalar) -> Option<u64> {
    let mut code = Code::new();
    let operands: Vec<_> =
        operands.iter().map(|&(scalar, bits)| code.module.scalar(scalar, bits)).collect();
    let value = code.builder.operation(&mut code.module, op, &operands, result.into());
    code.module.bits(value)
}

#[test]
fn integers_fold_as_in_rust() {
    let samples = [i8::MIN, -7, -1, 0, 1, 3, i8::MAX];
    for (a, b) in samples.into_iter().flat_map(|a| samples.map(|b| (a, b))) {
        let cases = [
            (Op::Add, Some(a.wrapping_add(b))),
            (Op::Multiply, Some(a.wrapping_mul(b))),
            (Op::Divide, a.checked_div(b)),
            (Op::ShiftRight, a.checked_shr(b as u32)),
            (Op::ShiftLeft, a.checked_shl(b as u32)),
            (Op::Min, Some(a.min(b))),
            (Op::MultiplyHigh, Some(((i16::from(a) * i16::from(b)) >> 8) as i8)),
        ];
        for (op, expected) in cases {
            let folded = fold(op, &[(Scalar::I8, a as u64), (Scalar::I8, b as u64)], Scalar::I8);
            assert_eq!(folded.map(|bits| bits as i8), expected, "{op:?} of {a} and {b}");
        }
    }
    assert_eq!(
        fold(Op::MultiplyHigh, &[(Scalar::U64, u64::MAX); 2], Scalar::U64),
        Some(u64::MAX - 1)
    );
    assert_eq!(fold(Op::FindMsb, &[(Scalar::I32, -1i64 as u64)], Scalar::U32), Some(31));
}

#[test]
fn conversions_and_floats_fold_as_in_rust() {
    let single = |value: f32| (Scalar::F32, u64::from(value.to_bits()));
    let halfway_twice = (1u64 << 60) + (1 << 36) + 1;
    assert_eq!(
        fold(Op::Convert, &[(Scalar::U64, halfway_twice)], Scalar::F32),
        Some(single(halfway_twice as f32).1)
    );
    assert_eq!(fold(Op::Convert, &[(Scalar::I8, 0xff)], Scalar::U32), Some(u32::MAX.into()));
    assert_eq!(fold(Op::Convert, &[single(-300.5)], Scalar::I8), Some(0x80));
    assert_eq!(fold(Op::Convert, &[(Scalar::Bool, 1)], Scalar::F32), Some(single(1.0).1));
    assert_eq!(fold(Op::NotEqual, &[single(f32::NAN); 2], Scalar::Bool), Some(1));
    assert_eq!(fold(Op::GreaterEqual, &[single(f32::NAN), single(0.0)], Scalar::Bool), Some(0));
    assert_eq!(fold(Op::Negate, &[single(0.0)], Scalar::F32), Some(single(-0.0).1));
}

/// Adds one operation on values that nothing can fold, and keeps its result.
fn apply(code: &mut Code, op: Op, operands: &[TypeId], result: TypeId) {
    let mut private =
        |ty| code.module.add_global(Global::new("", StorageClass::Private, ty, Origin::default()));
    let (globals, sink): (Vec<_>, _) =
        (operands.iter().map(|&ty| private(ty)).collect(), private(result));
    let values: Vec<Value> = globals.iter().map(|&global| code.load(global)).collect();
    globals.iter().zip(&values).for_each(|(&global, &value)| code.builder.store(global, value));
    let value = code.builder.operation(&mut code.module, op, &values, result);
    code.builder.store(sink, value);
}

/// The operand and result types to try for an operation on one type.
fn signatures(op: Op, ty: TypeId) -> Vec<(Vec<TypeId>, TypeId)> {
    let with = |scalar| TypeId::vector(scalar, ty.lanes());
    let (lane, same) = (TypeId::from(ty.lane().unwrap()), vec![ty; op.arity().unwrap_or(1)]);
    match op {
        Op::Convert | Op::Bitcast => {
            Scalar::ALL[1..].iter().map(|&scalar| (vec![ty], with(scalar))).collect()
        }
        Op::Select => {
            vec![(vec![TypeId::BOOL, ty, ty], ty), (vec![with(Scalar::Bool), ty, ty], ty)]
        }
        Op::Construct => vec![(vec![lane; ty.lanes() as usize], ty)],
        Op::Extract => vec![(vec![ty, TypeId::U32], lane)],
        Op::Insert => vec![(vec![ty, TypeId::U32, lane], ty)],
        Op::Scale => vec![(vec![ty, lane], ty)],
        Op::ShiftLeft | Op::ShiftRight => vec![(vec![ty, TypeId::U32], ty), (same, ty)],
        _ if format!("{op:?}").starts_with("Unpack") => {
            [2, 4].map(|lanes| (same.clone(), TypeId::vector(Scalar::F32, lanes))).into()
        }
        _ => {
            [ty, with(Scalar::Bool), lane, TypeId::U32].map(|result| (same.clone(), result)).into()
        }
    }
}

fn compile_fragment(code: Code, target: Target) -> Result<shader_ir::Output, Problem> {
    let (mut module, entry) = code.finish();
    let entry = Entry { stage: Stage::Fragment, workgroup_size: None, ..entry };
    shader_ir::compile(&mut module, &entry, target, None)
        .map_err(|mut findings| findings.remove(0).problem)
}

#[test]
fn every_accepted_operation_is_valid() {
    for &op in Op::ALL.iter().filter(|&&op| op != Op::Shuffle) {
        let (mut accepted, mut count) = (Code::new(), 0);
        let types = Scalar::ALL
            .iter()
            .flat_map(|&scalar| (1..=4).map(move |lanes| TypeId::vector(scalar, lanes)));
        for (operands, result) in types.flat_map(|ty| signatures(op, ty)) {
            let mut alone = Code::new();
            apply(&mut alone, op, &operands, result);
            if compile_fragment(alone, Target::Vulkan1_1).is_ok() {
                apply(&mut accepted, op, &operands, result);
                count += 1;
            }
        }
        assert!(count > 0, "{op:?} takes no type");
        assert_eq!(Op::from_name(&format!("{op:?}")), Some(op));
        validate(&compile_fragment(accepted, Target::Vulkan1_1).unwrap(), &format!("{op:?}"));
    }
}

#[test]
fn a_transcendental_function_of_a_double_is_refused() {
    let mut code = Code::new();
    apply(&mut code, Op::Sin, &[Scalar::F64.into()], Scalar::F64.into());
    let problem = compile_fragment(code, Target::Vulkan1_2).unwrap_err();
    assert_eq!(problem, Problem::UnsupportedType { op: Op::Sin, scalar: Scalar::F64 });
}
