//! Reads the members that share 16 bytes of a buffer's element together, which lets the driver make one load of them.
//!
//! Code that holds a reference to an element reads each member where it uses it, often under a branch that depends on
//! another, and then waits for memory twice. The reads that nothing uses are removed as dead code.

use super::Forward;
use crate::spirv::StorageClass;
use crate::{Address, Block, Instruction, Kind, Origin, Root, Step, Type, TypeId, Value};

/// The bytes of a GPU's widest load.
const CHUNK: u32 = 16;

impl Forward<'_> {
    /// Adds whole loads of the members around a first load from a read-only global, whose contents have this `slot`.
    pub(super) fn load_neighbours(
        &mut self,
        out: &mut Block,
        kind: &Kind,
        slot: usize,
        origin: Origin,
    ) {
        let Kind::Load { address, .. } = kind else { return };
        for (address, ty) in self.neighbours(address).unwrap_or_default() {
            if self.memory.find(slot, &address.path).is_none() {
                let result = self.add_register(ty, None);
                self.memory.record(slot, &address.path, result.into(), false);
                out.push(Instruction { kind: Kind::Load { result, address }, origin });
            }
        }
    }

    fn neighbours(&self, address: &Address) -> Option<Vec<(Address, TypeId)>> {
        let (Root::Global(global), path) = (address.root, &address.path[..]) else { return None };
        let last = path.iter().rposition(|step| matches!(step, Step::Index(Value::Register(_))))?;
        let Step::Member(member) = path.get(last + 1).filter(|_| last > 0)? else { return None };
        let element = Address { root: address.root, path: path[..=last].to_vec() };
        let ty = self.module.address_type(self.function, &element)?;
        let (StorageClass::StorageBuffer, Type::Struct { members, .. }) =
            (self.module.global(global).class, self.module.ty(ty))
        else {
            return None;
        };
        let chunk = members[*member as usize].offset? / CHUNK;
        let near = (0..).zip(members).filter(|(_, other)| {
            // A device that can only load and convert a narrow type cannot take a vector of it apart.
            let is_wide = other.ty.lane().is_some_and(|lane| lane.bits() >= 32);
            is_wide && other.offset.is_some_and(|offset| offset / CHUNK == chunk)
        });
        Some(near.map(|(number, other)| (element.member(number), other.ty)).collect())
    }
}
