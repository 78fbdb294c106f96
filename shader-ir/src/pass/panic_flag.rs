//! Makes a panic set a flag and run on, in a module with barriers, where the other invocations wait for this one.
//!
//! Once the flag is set, writes to shared memory are dropped, reads through device pointers give zero, and
//! [loops are left](panic_loops). Variables start as zero, since code after a panic reads those that the panicking path
//! did not assign. A panic that the whole workgroup reaches together leaves nobody waiting, and so stays one that ends
//! the invocation.

use std::mem::{replace, take};

use super::{panic_loops, rewrite};
use crate::analysis::uniformity::{self, Caution};
use crate::analysis::{Calls, Effects};
use crate::spirv::StorageClass;
use crate::{
    Address, AtomicOp, Block, Entry, Function, Global, GlobalId, ImageOp, Instruction, Kind,
    Module, Op, Origin, Root, Step, Type, TypeId, Value, Variable,
};

pub(super) fn add_flag(module: &mut Module) -> GlobalId {
    let flag = Global::new("panicked", StorageClass::Private, TypeId::BOOL, Origin::default());
    module.add_global(Global { initializer: Some(Value::FALSE), ..flag })
}

/// Tells whether any panic runs on.
pub(super) fn run(module: &mut Module, entry: &Entry, calls: &Calls, effects: &Effects) -> bool {
    let divergent_panics = |module: &Module, effects: &Effects| {
        uniformity::analyze(module, effects, entry, Caution::Possible).divergent_panics
    };
    if divergent_panics(module, effects).is_empty() {
        return false;
    }
    let flag = add_flag(module);
    for &id in &calls.functions {
        let may_have_panicked = id != entry.function;
        rewrite(module, id, |module, function| {
            RunOn { module, function, effects, flag, may_have_panicked }.prepare()
        });
    }
    let effects = Effects::new(module, calls);
    panic_loops::run(module, entry, calls, &effects, flag);
    // Leaving loops has made more values diverge.
    let running_on = divergent_panics(module, &effects);
    for &id in &calls.functions {
        let body = &mut module.functions[id.index()].body;
        remove_panics(body, &|origin| running_on.contains(&(id, origin)));
    }
    true
}

fn remove_panics(block: &mut Block, runs_on: &dyn Fn(Origin) -> bool) {
    block.retain_mut(|Instruction { kind, origin }| {
        kind.each_block_mut(&mut |nested| remove_panics(nested, runs_on));
        !(matches!(kind, Kind::Panic) && runs_on(*origin))
    });
}

struct RunOn<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    effects: &'a Effects,
    flag: GlobalId,
    /// False ahead of the first panic, where a read through a pointer needs no guard and so stays uniform.
    may_have_panicked: bool,
}

impl RunOn<'_> {
    /// Makes the function safe to run through after a panic.
    fn prepare(&mut self) {
        let origin = self.function.body.first().map_or(Origin::default(), |first| first.origin);
        let locals = (0..).zip(&self.function.variables).filter(|(_, data)| !data.is_parameter);
        let clear = locals.map(|(variable, data)| {
            let (address, value) = (Variable(variable).into(), self.module.zero(data.ty));
            Instruction { kind: Kind::Store { address, value }, origin }
        });
        let mut body: Block = clear.collect();
        body.append(&mut self.function.body);
        self.block(&mut body);
        self.function.body = body;
    }

    fn note_panics(&mut self, kind: &Kind) {
        let mut panics = self.may_have_panicked || self.effects.panics(kind);
        // The start of a loop also comes after its end.
        if let (Kind::Loop { body, .. }, false) = (kind, panics) {
            Instruction::walk(body, &mut |inner| panics |= self.effects.panics(&inner.kind));
        }
        self.may_have_panicked = panics;
    }

    fn block(&mut self, block: &mut Block) {
        for Instruction { mut kind, origin } in take(block) {
            self.note_panics(&kind);
            kind.each_block_mut(&mut |nested| self.block(nested));
            let mut is_through_pointer = false;
            kind.each_address(&mut |at| is_through_pointer |= matches!(at.root, Root::Pointer(_)));
            // No clamp makes a pointer valid: the check that failed may have been the one for null.
            if is_through_pointer && !self.may_have_panicked {
                block.push(Instruction { kind, origin });
                continue;
            }
            if is_through_pointer || self.writes_shared_memory(&kind) {
                self.guard(block, kind, origin);
                continue;
            }
            kind.each_address_mut(&mut |address| self.clamp(block, address, origin));
            if matches!(kind, Kind::Panic) {
                let kind = Kind::Store { address: self.flag.into(), value: Value::TRUE };
                block.push(Instruction { kind, origin });
            }
            block.push(Instruction { kind, origin });
        }
    }

    /// Clamps the indices that only a check, which no longer stops anything, kept in range.
    fn clamp(&mut self, block: &mut Block, address: &mut Address, origin: Origin) {
        for position in 0..address.path.len() {
            let Step::Index(index) = address.path[position] else { continue };
            let array = Address { root: address.root, path: address.path[..position].to_vec() };
            let Some(ty) = self.module.address_type(self.function, &array) else { continue };
            let length = match (self.module.ty(ty), self.module.part_count(ty)) {
                (Type::RuntimeArray { stride: Some(_), .. }, _) => {
                    let result = self.function.add_register(TypeId::U32, None);
                    let kind = Kind::ArrayLength { result, address: array };
                    block.push(Instruction { kind, origin });
                    result.into()
                }
                (_, Some(length)) if !index.is_constant() => self.module.u32(length),
                _ => continue,
            };
            let operands = [index, length];
            let clamped =
                self.function.push_operation(block, Op::ClampIndex, &operands, TypeId::U32, origin);
            address.path[position] = Step::Index(clamped);
        }
    }

    fn writes_shared_memory(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Store { address: Address { root: Root::Global(global), .. }, .. } => {
                self.module.global(*global).class != StorageClass::Private
            }
            Kind::Atomic(atomic) => atomic.op != AtomicOp::Load,
            Kind::Image(access) => access.op == ImageOp::Write,
            _ => false,
        }
    }

    fn guard(&mut self, block: &mut Block, mut kind: Kind, origin: Origin) {
        let at = |kind| Instruction { kind, origin };
        let condition = self.function.push_load(block, self.flag.into(), TypeId::BOOL, origin);
        let assigned = match &mut kind {
            Kind::Atomic(atomic) => atomic.result.as_mut(),
            Kind::Load { result, .. } => Some(result),
            _ => None,
        };
        let (mut then, mut after_access, mut after_branch) = (Block::new(), None, None);
        if let Some(assigned) = assigned {
            let ty = self.function.registers[assigned.index()].ty;
            let (variable, found) =
                (self.function.add_variable(ty, None), self.function.add_register(ty, None));
            let result = replace(assigned, found);
            then.push(at(Kind::Store { address: variable.into(), value: self.module.zero(ty) }));
            after_access = Some(at(Kind::Store { address: variable.into(), value: found.into() }));
            after_branch = Some(at(Kind::Load { result, address: variable.into() }));
        }
        let otherwise = [at(kind)].into_iter().chain(after_access).collect();
        block.push(at(Kind::If { condition, then, otherwise }));
        block.extend(after_branch);
    }
}
