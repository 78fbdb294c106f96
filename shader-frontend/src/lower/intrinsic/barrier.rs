//! Barriers, and the scopes and semantics that Vulkan allows them.

use shader_ir::spirv::{MemorySemantics, Scope};
use shader_ir::{self as ir, Ordering};

use super::{Call, Emission};
use crate::error::{Error, Result};
use crate::lower::{Lowerer, Value};

const ALL_MEMORY: MemorySemantics = MemorySemantics::UNIFORM_MEMORY
    .union(MemorySemantics::WORKGROUP_MEMORY)
    .union(MemorySemantics::IMAGE_MEMORY);

impl Lowerer<'_> {
    pub(super) fn barrier_intrinsic(&mut self, call: &Call<'_>) -> Result<Value> {
        let [execution @ .., memory, semantics] = call.arguments else {
            return Err(call.unknown());
        };
        let execution = execution.first().map(|scope| self.barrier_scope(scope)).transpose()?;
        if execution.is_some_and(|scope| !matches!(scope, Scope::Workgroup | Scope::Subgroup)) {
            return Err(Error::unplaced("a barrier can only wait for a workgroup or a subgroup")
                .help(
                    "use `Scope::Workgroup`; only the end of a dispatch waits for all workgroups",
                ));
        }
        let memory = match (self.barrier_scope(memory)?, &self.emission) {
            // A patch has no memory but its outputs, and waiting orders those by itself.
            (Scope::Workgroup, Emission::ControlPoint) if execution.is_some() => Scope::Invocation,
            (memory, _) => memory,
        };
        let semantics = match memory {
            Scope::Invocation => MemorySemantics::empty(),
            _ => self.barrier_semantics(semantics.plain()?),
        };
        if execution.is_some() || !semantics.is_empty() {
            self.has_barrier |= execution.is_some();
            self.builder.push(ir::Kind::Barrier(ir::Barrier {
                execution,
                memory,
                semantics,
                assume_uniform: false,
            }));
        }
        Ok(Value::unit())
    }

    fn barrier_scope(&self, scope: &Value) -> Result<Scope> {
        match self.module.bits(scope.plain()?).and_then(|number| Scope::from_u32(number as u32)) {
            Some(
                scope @ (Scope::Device | Scope::Workgroup | Scope::Subgroup | Scope::Invocation),
            ) => Ok(scope),
            Some(Scope::QueueFamily) => Ok(Scope::Device),
            _ => Err(Error::unplaced("this number is not a scope that Vulkan has")
                .help("pass a `shader::memory::Scope`, as in `{ Scope::Workgroup as u32 }`")),
        }
    }

    /// Vulkan wants an ordering and some memory together or neither, so whichever is missing is the strongest.
    fn barrier_semantics(&self, semantics: ir::Value) -> MemorySemantics {
        let memory = self.semantics(semantics) & ALL_MEMORY;
        let order = match self.ordering(semantics) {
            Ordering::Relaxed if memory.is_empty() => return MemorySemantics::empty(),
            Ordering::Acquire => MemorySemantics::ACQUIRE,
            Ordering::Release => MemorySemantics::RELEASE,
            Ordering::Relaxed | Ordering::AcquireRelease => MemorySemantics::ACQUIRE_RELEASE,
        };
        order | if memory.is_empty() { ALL_MEMORY } else { memory }
    }

    /// The ordering among the bits of some semantics.
    pub(super) fn ordering(&self, semantics: ir::Value) -> Ordering {
        let both = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::SEQUENTIALLY_CONSISTENT;
        let has = |side| self.semantics(semantics).intersects(side | both);
        match (has(MemorySemantics::ACQUIRE), has(MemorySemantics::RELEASE)) {
            (false, false) => Ordering::Relaxed,
            (true, false) => Ordering::Acquire,
            (false, true) => Ordering::Release,
            (true, true) => Ordering::AcquireRelease,
        }
    }

    /// SPIR-V takes only constant semantics, so any others count as the strongest.
    fn semantics(&self, semantics: ir::Value) -> MemorySemantics {
        self.module
            .bits(semantics)
            .map_or(MemorySemantics::all(), |bits| MemorySemantics::from_bits_truncate(bits as u32))
    }
}
