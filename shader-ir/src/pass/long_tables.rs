//! Cuts a constant table into rows if it has more elements than fit in one SPIR-V instruction.

use std::mem::take;

use super::rewrite;
use crate::analysis::Calls;
use crate::limits;
use crate::{
    Block, Function, GlobalId, Instruction, Kind, Module, Op, Root, Step, Type, TypeId, Value,
};

const ROW_LENGTH: u32 = 1024;

pub(super) fn run(module: &mut Module, calls: &Calls) {
    for table in (0..module.globals.len() as u32).map(GlobalId) {
        if let (Some(contents), &Type::Array { element, length, .. }) =
            (module.global(table).initializer, module.ty(module.global(table).ty))
            && length as usize > limits::OPERANDS.value
            && is_only_indexed(module, calls, table)
        {
            let (ty, rows) = cut(module, contents, element, length);
            (module.global_mut(table).ty, module.global_mut(table).initializer) = (ty, rows);
            for &id in &calls.functions {
                rewrite(module, id, |module, function| {
                    let mut body = take(&mut function.body);
                    split_indices(module, function, table, &mut body);
                    function.body = body;
                });
            }
        }
    }
}

fn is_only_indexed(module: &Module, calls: &Calls, table: GlobalId) -> bool {
    let mut is_used_whole = false;
    for &id in &calls.functions {
        Instruction::walk(&module.function(id).body, &mut |Instruction { kind, .. }| {
            kind.each_address(&mut |address| is_used_whole |= *address == table.into());
        });
    }
    !is_used_whole
}

/// The last row is filled up with zeros.
fn cut(
    module: &mut Module,
    contents: Value,
    element: TypeId,
    length: u32,
) -> (TypeId, Option<Value>) {
    let (count, zero) = (length.div_ceil(ROW_LENGTH), module.zero(element));
    let row_type = module.intern_type(Type::Array { element, length: ROW_LENGTH, stride: None });
    let ty = module.intern_type(Type::Array { element: row_type, length: count, stride: None });
    let row = |row| {
        let element = |column| module.part(contents, row * ROW_LENGTH + column).unwrap_or(zero);
        let elements: Vec<_> = (0..ROW_LENGTH).map(element).collect();
        module.composite(row_type, &elements)
    };
    let rows: Option<Vec<_>> = (0..count).map(row).collect();
    (ty, rows.and_then(|rows| module.composite(ty, &rows)))
}

fn split_indices(module: &mut Module, function: &mut Function, table: GlobalId, block: &mut Block) {
    for Instruction { mut kind, origin } in take(block) {
        kind.each_block_mut(&mut |nested| split_indices(module, function, table, nested));
        if let Kind::Load { address, .. } | Kind::Store { address, .. } = &mut kind
            && let (true, Some(&Step::Index(index))) =
                (address.root == Root::Global(table), address.path.first())
        {
            let operands = [index, module.u32(ROW_LENGTH)];
            let step = |op| {
                Step::Index(function.push_operation(block, op, &operands, TypeId::U32, origin))
            };
            address.path.splice(..1, [Op::Divide, Op::Remainder].map(step));
        }
        block.push(Instruction { kind, origin });
    }
}
