//! Reads a vector in memory once, where a block reads it lane by lane.
//!
//! NVIDIA's driver keeps such loads apart, and each is then a transaction of its own.

use std::mem::take;

use crate::spirv::StorageClass;
use crate::{
    Address, Block, Function, Instruction, Kind, Module, Op, Operation, Root, Step, TypeId, Value,
};

/// How many vectors a stretch of code may be in the middle of. It keeps the pass linear.
const MAX_OPEN: usize = 16;

/// Loads of lanes of one vector, with nothing between them that could change it.
struct Group {
    vector: Address,
    ty: TypeId,
    /// The positions of the loads in their block.
    loads: Vec<usize>,
    /// A bit for each lane that they read.
    lanes: u32,
}

pub(super) fn run(module: &Module, function: &mut Function) {
    let mut body = take(&mut function.body);
    widen(module, function, &mut body);
    function.body = body;
}

fn widen(module: &Module, function: &mut Function, block: &mut Block) {
    let (mut groups, mut first_open) = (Vec::<Group>::new(), 0);
    for (position, Instruction { kind, .. }) in block.iter_mut().enumerate() {
        match kind {
            Kind::Operation(_) | Kind::ArrayLength { .. } => {}
            Kind::Store { address: Address { root: Root::Variable(_), .. }, .. } => {}
            Kind::Load { address, .. } => {
                let Some((vector, ty, lane)) = lane_of(module, function, address) else { continue };
                first_open = first_open.max(groups.len().saturating_sub(MAX_OPEN));
                match groups[first_open..].iter_mut().find(|group| group.vector == vector) {
                    Some(group) => {
                        group.loads.push(position);
                        group.lanes |= 1 << lane;
                    }
                    None => {
                        groups.push(Group { vector, ty, loads: vec![position], lanes: 1 << lane })
                    }
                }
            }
            _ => {
                first_open = groups.len();
                kind.each_block_mut(&mut |nested| widen(module, function, nested));
            }
        }
    }
    groups.retain(|group| group.is_worth_one_load(module));
    if !groups.is_empty() {
        merge(function, block, groups);
    }
}

/// The vector that an address is a constant lane of, its type, and the lane.
fn lane_of(
    module: &Module,
    function: &Function,
    address: &Address,
) -> Option<(Address, TypeId, u64)> {
    use StorageClass::{StorageBuffer, Uniform, Workgroup};
    let (StorageBuffer | Uniform | Workgroup, [path @ .., Step::Index(lane @ Value::Constant(_))]) =
        (module.class(address.root), &address.path[..])
    else {
        return None;
    };
    let vector = Address { root: address.root, path: path.to_vec() };
    let (ty, lane) = (module.address_type(function, &vector)?, module.bits(*lane)?);
    // A device that can only load and convert a narrow type cannot take a vector of it apart.
    (ty.lane()?.bits() >= 32 && lane < ty.lanes().into()).then_some((vector, ty, lane))
}

impl Group {
    /// Another invocation may be writing a lane that this one does not read, unless nobody writes.
    fn is_worth_one_load(&self, module: &Module) -> bool {
        let Root::Global(global) = self.vector.root else { return false };
        let global = module.global(global);
        let is_read_only = global.class == StorageClass::Uniform || global.decorations.non_writable;
        self.lanes.count_ones() >= if is_read_only { 2 } else { self.ty.lanes() }
    }
}

/// `groups` are in the order of their first loads.
fn merge(function: &mut Function, block: &mut Block, groups: Vec<Group>) {
    let mut whole_loads = Vec::new();
    for Group { vector, ty, loads, .. } in groups {
        let whole = function.add_register(ty, None);
        whole_loads.push((loads[0], Kind::Load { result: whole, address: vector }));
        for position in loads {
            let kind = &mut block[position].kind;
            if let Kind::Load { result, address } = kind
                && let Some(&Step::Index(lane)) = address.path.last()
            {
                let extract = Operation::new(Op::Extract, &[whole.into(), lane]);
                function.registers[result.index()].operation = Some(extract);
                *kind = Kind::Operation(*result);
            }
        }
    }
    let mut whole_loads = whole_loads.into_iter().peekable();
    for (position, instruction) in take(block).into_iter().enumerate() {
        if let Some((_, kind)) = whole_loads.next_if(|&(first, _)| first == position) {
            block.push(Instruction { kind, origin: instruction.origin });
        }
        block.push(instruction);
    }
}
