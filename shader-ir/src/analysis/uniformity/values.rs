//! Which values diverge, given their operands.

use super::{Caution, Walk};
use crate::spirv::{BuiltIn, StorageClass};
use crate::{Address, AtomicOp, Kind, Op, Root, Step, Value};

impl Walk<'_, '_> {
    /// Visits an instruction that is neither control flow nor a call.
    pub(super) fn data(&mut self, kind: &Kind) {
        let mut is_divergent = match kind {
            Kind::Load { address, .. } => self.has_divergent_contents(address.root),
            Kind::Atomic(atomic) => {
                atomic.op != AtomicOp::Load || self.analysis.caution == Caution::Possible
            }
            Kind::Subgroup(_) | Kind::Command(_) | Kind::IsHelperInvocation { .. } => true,
            // An input attachment is read at the fragment's own position.
            Kind::Image(access) => matches!(access.image.root, Root::Global(global)
                if self.analysis.module.global(global).decorations.input_attachment_index.is_some()),
            _ => false,
        };
        self.function.each_use(kind, &mut |&value| is_divergent |= self.is_divergent(value));
        kind.each_address(&mut |address| self.note_indices(address));
        for result in kind.results() {
            self.registers[result.index()] = is_divergent && !self.is_along_flat_axis(kind);
        }
        if let Kind::Load { result, address } = kind {
            self.invocation_ids[result.index()] =
                address.path.is_empty() && self.is_invocation_id(address.root);
        }
        if let Kind::Store { address: Address { root: Root::Variable(variable), path }, .. } = kind
        {
            let keeps_divergent_parts =
                !path.is_empty() && self.variables.contains(variable.index());
            self.variables.set(variable.index(), is_divergent || keeps_divergent_parts);
            self.stores.push(variable.index());
        }
    }

    fn is_invocation_id(&self, root: Root) -> bool {
        let Root::Global(global) = root else { return false };
        let builtin = self.analysis.module.global(global).decorations.builtin;
        matches!(builtin, Some(BuiltIn::GlobalInvocationId | BuiltIn::LocalInvocationId))
    }

    /// Whether this takes the lane of an invocation's id along which the workgroup is one invocation wide.
    fn is_along_flat_axis(&self, kind: &Kind) -> bool {
        let axis = match kind {
            Kind::Load { address, .. } => match address.path[..] {
                [Step::Index(axis)] if self.is_invocation_id(address.root) => axis,
                _ => return false,
            },
            Kind::Operation(result) => {
                let operation = self.function.operation(*result);
                match (operation.op, &operation.operands[..]) {
                    (Op::Extract, &[Value::Register(id), axis])
                        if self.invocation_ids[id.index()] =>
                    {
                        axis
                    }
                    _ => return false,
                }
            }
            _ => return false,
        };
        let size = self.analysis.workgroup_size.unwrap_or_default();
        self.analysis.module.bits(axis).is_some_and(|axis| size.get(axis as usize) == Some(&1))
    }

    fn note_indices(&mut self, address: &Address) {
        for index in self.analysis.module.sensitive_indices(address) {
            if self.registers[index.index()] {
                self.analysis.found.divergent_indices.insert((self.id, index));
            }
        }
    }

    /// Without a data race, invocations that read one address of shared memory together find the same value there.
    fn has_divergent_contents(&self, root: Root) -> bool {
        let id = match root {
            Root::Variable(variable) => return self.variables.contains(variable.index()),
            Root::Global(id) => id,
            Root::Pointer(_) => return false,
        };
        let global = self.analysis.module.global(id);
        match global.class {
            StorageClass::Input | StorageClass::Output => {
                !global.decorations.builtin.is_some_and(is_uniform)
            }
            StorageClass::Private => self.analysis.effects.stored_globals[id.index()],
            // Invocations that run together may be those of different rays, and of different records.
            StorageClass::RayPayloadKHR
            | StorageClass::IncomingRayPayloadKHR
            | StorageClass::HitAttributeKHR
            | StorageClass::CallableDataKHR
            | StorageClass::IncomingCallableDataKHR
            | StorageClass::ShaderRecordBufferKHR => true,
            _ => false,
        }
    }
}

fn is_uniform(builtin: BuiltIn) -> bool {
    use BuiltIn::{
        BaseInstance, BaseVertex, DrawIndex, NumSubgroups, NumWorkgroups, SubgroupSize, WorkgroupId,
    };
    matches!(
        builtin,
        WorkgroupId
            | NumWorkgroups
            | NumSubgroups
            | SubgroupSize
            | DrawIndex
            | BaseVertex
            | BaseInstance
    )
}
