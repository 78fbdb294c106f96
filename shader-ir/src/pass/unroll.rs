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
/// Mesa obeys a hint however many copies it makes, until its memory runs out, so one is dropped beyond this.
const MAX_ASKED_ITERATIONS: u64 = 4096;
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
        let mut search = Search { module, function, sizes: &sizes, hints: Vec::new() };
        let size = search.block(&function.body);
        module.functions[id.index()].unrolling = search.hints;
        sizes[id.index()] = size;
    }
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Those of the functions that are done.
    sizes: &'a [Size],
    /// What the function is left with: the hints of its source that are kept, and the new ones.
    hints: Vec<(Label, Unrolling)>,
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
        let once = self.block(body);
        let view = LoopView { module: self.module, function: self.function, before, label, body };
        let hint = match self.function.unrolling_of(label) {
            Some(Unrolling::Always) if view.apparent_iterations() > Some(MAX_ASKED_ITERATIONS) => {
                None
            }
            Some(asked) => Some(asked),
            None => once.and_then(|once| choose(&view, once)),
        };
        self.hints.extend(hint.map(|hint| (label, hint)));
        hint.filter(|&hint| hint == Unrolling::Always)?;
        Some(once?.saturating_mul(few_iterations(&view)?))
    }
}

/// The hint for a loop that has none, and whose body comes to `once` instructions.
fn choose(view: &LoopView<'_>, once: u64) -> Option<Unrolling> {
    if once >= LONG_BODY && view.runs_over_a_buffer() {
        return Some(Unrolling::Never);
    }
    let copies = few_iterations(view)?.max(view.apparent_iterations()?);
    (once.saturating_mul(copies) <= MAX_SIZE).then_some(Unrolling::Always)
}

fn few_iterations(view: &LoopView<'_>) -> Option<u64> {
    let found = view.iterations(MAX_ITERATIONS)?;
    (found.is_exact || found.count <= MAX_UNCERTAIN_ITERATIONS).then_some(found.count.into())
}

fn add(first: Size, second: Size) -> Size {
    Some(first?.saturating_add(second?))
}
