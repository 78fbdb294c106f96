//! Asks the driver to unroll the short loops that always run a constant number of times.
//!
//! Drivers leave many of them rolled, and with them the arrays that they index stay in memory. A loop that can end
//! early is left alone, since unrolling those made kernels slower on an H100. So did the driver's own unrolling of
//! long bodies that run over a buffer, which gains only a few instructions for each iteration, so that is asked not to be.

use crate::analysis::{Calls, LoopView};
use crate::{Function, Instruction, Kind, Label, Module, Unrolling};

const MAX_ITERATIONS: u32 = 32;
/// The same for a loop whose start is not known, like one in which a workgroup shares out a tile.
const MAX_UNCERTAIN_ITERATIONS: u32 = 4;
/// The most instructions that a loop may come to, with the functions that it calls.
const MAX_SIZE: u64 = 4096;
/// The instructions from which a body counts as long.
const LONG_BODY: u64 = 64;

/// The number of instructions that some code becomes, or `None` if a loop remains in it.
type Size = Option<u64>;

pub(super) fn run(module: &mut Module, calls: &Calls) {
    if calls.functions.iter().all(|&id| module.function(id).label_count == 0) {
        return;
    }
    let mut sizes = vec![None; module.functions.len()];
    for &id in &calls.functions {
        let function = module.function(id);
        let mut search = Search { module, function, sizes: &sizes, found: Vec::new() };
        let size = search.block(&function.body);
        let hints = search.found;
        module.functions[id.index()].unrolling.extend(hints);
        sizes[id.index()] = size;
    }
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Those of the functions that are done.
    sizes: &'a [Size],
    found: Vec<(Label, Unrolling)>,
}

impl Search<'_> {
    fn block(&mut self, block: &[Instruction]) -> Size {
        let mut total = Some(0);
        for (position, Instruction { kind, .. }) in block.iter().enumerate() {
            let size = match kind {
                Kind::If { then, otherwise, .. } => add(self.block(then), self.block(otherwise)),
                Kind::Scope { body, .. } => self.block(body),
                Kind::Loop { label, body } => self.repetition(&block[..position], *label, body),
                Kind::Call { function, .. } => self.sizes[function.index()],
                _ => Some(1),
            };
            total = add(total, size);
        }
        total
    }

    fn repetition(&mut self, before: &[Instruction], label: Label, body: &[Instruction]) -> Size {
        let once = self.block(body)?;
        let view = LoopView { module: self.module, function: self.function, before, label, body };
        if once >= LONG_BODY
            && self.function.unrolling_of(label).is_none()
            && view.runs_over_a_buffer()
        {
            self.found.push((label, Unrolling::Never));
        }
        let iterations = view
            .iterations(MAX_ITERATIONS)
            .filter(|found| found.is_exact || found.count <= MAX_UNCERTAIN_ITERATIONS)?;
        let size = once.saturating_mul(iterations.count.into());
        match self.function.unrolling_of(label) {
            Some(Unrolling::Always) => {}
            None if size <= MAX_SIZE => self.found.push((label, Unrolling::Always)),
            _ => return None,
        }
        Some(size)
    }
}

fn add(first: Size, second: Size) -> Size {
    Some(first?.saturating_add(second?))
}
