//! Replaces a read of push constants at an index that may diverge, which Vulkan forbids, by a choice between reads at
//! each constant index. Push constants are small, so there are few.

use std::mem::take;

use super::rewrite;
use crate::analysis::Calls;
use crate::analysis::uniformity::Uniformity;
use crate::spirv::StorageClass;
use crate::{
    Address, Block, Function, FunctionId, Instruction, Kind, Module, Op, Operation, Origin, Root,
    Step,
};
use crate::{TypeId, Value};

pub(super) fn run(module: &mut Module, calls: &Calls, uniformity: &Uniformity) {
    if uniformity.divergent_indices.is_empty() {
        return;
    }
    for &id in &calls.functions {
        rewrite(module, id, |module, function| {
            let mut body = take(&mut function.body);
            Choose { module, function, id, uniformity }.block(&mut body);
            function.body = body;
        });
    }
}

struct Choose<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    id: FunctionId,
    uniformity: &'a Uniformity,
}

impl Choose<'_> {
    fn block(&mut self, block: &mut Block) {
        for Instruction { mut kind, origin } in take(block) {
            kind.each_block_mut(&mut |nested| self.block(nested));
            if let Kind::Load { result, address } = &kind
                && self.divergent_step(address).is_some()
            {
                let result = *result;
                let value =
                    self.read(block, address, self.function.registers[result.index()].ty, origin);
                let copy = Operation::new(Op::Select, &[Value::TRUE, value, value]);
                self.function.registers[result.index()].operation = Some(copy);
                kind = Kind::Operation(result);
            }
            block.push(Instruction { kind, origin });
        }
    }

    fn divergent_step(&self, address: &Address) -> Option<(usize, Value)> {
        let Root::Global(global) = address.root else { return None };
        if self.module.global(global).class != StorageClass::PushConstant {
            return None;
        }
        address.path.iter().enumerate().find_map(|(position, step)| match *step {
            Step::Index(Value::Register(index))
                if self.uniformity.divergent_indices.contains(&(self.id, index)) =>
            {
                Some((position, index.into()))
            }
            _ => None,
        })
    }

    fn read(&mut self, block: &mut Block, address: &Address, ty: TypeId, origin: Origin) -> Value {
        let Some((position, index)) = self.divergent_step(address) else {
            return self.function.push_load(block, address.clone(), ty, origin);
        };
        let array = Address { root: address.root, path: address.path[..position].to_vec() };
        let length = self
            .module
            .address_type(self.function, &array)
            .and_then(|array| self.module.part_count(array));
        let mut element = address.clone();
        let mut chosen = None;
        for candidate in 0..length.unwrap_or(1) {
            let candidate = self.module.u32(candidate);
            element.path[position] = Step::Index(candidate);
            let mut value = self.read(block, &element, ty, origin);
            if let Some(earlier) = chosen {
                let is_it = self.function.push_operation(
                    block,
                    Op::Equal,
                    &[index, candidate],
                    TypeId::BOOL,
                    origin,
                );
                value = self.function.push_operation(
                    block,
                    Op::Select,
                    &[is_it, value, earlier],
                    ty,
                    origin,
                );
            }
            chosen = Some(value);
        }
        chosen.unwrap_or_else(|| self.module.zero(ty))
    }
}
