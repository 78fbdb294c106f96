//! What calling a function can do, besides giving its results.

use super::Calls;
use crate::spirv::StorageClass;
use crate::{Argument, Function, FunctionId, ImageOp, Instruction, Kind, Module, Parameter, Root};

/// The effects of each function that an entry point reaches.
pub(crate) struct Effects {
    functions: Vec<FunctionEffects>,
    /// For each global, whether a plain store goes to it.
    pub stored_globals: Vec<bool>,
}

/// The effects of one function, with those of its callees.
#[derive(Clone, Default)]
pub(crate) struct FunctionEffects {
    /// For each parameter, whether it is a pointer that is stored to.
    pub stores_to: Vec<bool>,
    /// Whether a call must stay even if its results are not used.
    pub is_observable: bool,
    pub has_control_barrier: bool,
    pub panics: bool,
    pub reads_private: bool,
    reads_writable: bool,
}

impl Effects {
    pub fn new(module: &Module, calls: &Calls) -> Self {
        let mut effects = Self {
            functions: vec![FunctionEffects::default(); module.functions.len()],
            stored_globals: vec![false; module.globals.len()],
        };
        for &function in &calls.functions {
            effects.functions[function.index()] =
                effects.summarize(module, module.function(function));
        }
        effects
    }

    pub fn of(&self, function: FunctionId) -> &FunctionEffects {
        &self.functions[function.index()]
    }

    /// Visits each variable of the function that an instruction itself may store to.
    pub fn each_stored_variable(&self, kind: &Kind, visit: &mut dyn FnMut(usize)) {
        match kind {
            Kind::Store { address, .. } => {
                if let Root::Variable(variable) = address.root {
                    visit(variable.index());
                }
            }
            Kind::Call { function, arguments, .. } => {
                for (argument, &is_stored) in arguments.iter().zip(&self.of(*function).stores_to) {
                    if let (Argument::Pointer(variable), true) = (argument, is_stored) {
                        visit(variable.index());
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether an instruction itself does more than give results, store to variables or jump within its function.
    pub fn is_observable(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Store { address, .. } => !matches!(address.root, Root::Variable(_)),
            Kind::Call { function, .. } => self.of(*function).is_observable,
            Kind::Image(access) => access.op == ImageOp::Write,
            Kind::Panic
            | Kind::Kill
            | Kind::Demote
            | Kind::Require(_)
            | Kind::Barrier(_)
            | Kind::Command(_)
            | Kind::Atomic(_) => true,
            _ => false,
        }
    }

    /// Whether an instruction may read what a store to a buffer changes.
    pub fn reads_writable(&self, module: &Module, kind: &Kind) -> bool {
        match kind {
            Kind::Load { address, .. } => match address.root {
                Root::Variable(_) => false,
                Root::Pointer(_) => true,
                Root::Global(global) => {
                    let global = module.global(global);
                    global.class == StorageClass::StorageBuffer && !global.decorations.non_writable
                }
            },
            Kind::Call { function, .. } => self.of(*function).reads_writable,
            _ => matches!(kind, Kind::Image(_) | Kind::Atomic(_) | Kind::Command(_)),
        }
    }

    /// Whether an instruction is a panic, or a call that may reach one.
    pub fn panics(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Call { function, .. } => self.of(*function).panics,
            _ => matches!(kind, Kind::Panic),
        }
    }

    fn summarize(&mut self, module: &Module, function: &Function) -> FunctionEffects {
        let mut summary = FunctionEffects::default();
        let mut stored = vec![false; function.variables.len()];
        Instruction::walk(&function.body, &mut |Instruction { kind, .. }| {
            match kind {
                Kind::Operation(_) => return,
                Kind::Panic => summary.panics = true,
                Kind::Barrier(barrier) => {
                    summary.has_control_barrier |= barrier.execution.is_some()
                }
                Kind::Command(command) => summary.has_control_barrier |= command.op.is_awaited(),
                Kind::Call { function, .. } => {
                    let callee = self.of(*function);
                    summary.panics |= callee.panics;
                    summary.has_control_barrier |= callee.has_control_barrier;
                    summary.reads_private |= callee.reads_private;
                }
                Kind::Load { address, .. } | Kind::Store { address, .. } => {
                    if let Root::Global(global) = address.root {
                        summary.reads_private |=
                            module.global(global).class == StorageClass::Private;
                        self.stored_globals[global.index()] |= matches!(kind, Kind::Store { .. });
                    }
                }
                _ => {}
            }
            summary.is_observable |= self.is_observable(kind);
            summary.reads_writable |= self.reads_writable(module, kind);
            self.each_stored_variable(kind, &mut |variable| stored[variable] = true);
        });
        let is_stored = |parameter: &Parameter| matches!(parameter, Parameter::Pointer(at) if stored[at.index()]);
        summary.stores_to = function.parameters.iter().map(is_stored).collect();
        summary.is_observable |= summary.stores_to.contains(&true);
        summary
    }
}
