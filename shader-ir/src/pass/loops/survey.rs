//! Finds the counters of a loop, and how each of its values depends on the first.

use rustc_hash::FxHashMap;

use crate::spirv::StorageClass;
use crate::{
    Address, Function, Instruction, Kind, Label, Module, Op, Register, Root, Step, Type, TypeId,
    Value, Variable,
};

/// A longer loop gains little, and a copy of it costs much.
const MAX_INSTRUCTIONS: usize = 256;
/// The most operations that computing one value before the loop may take.
const MAX_COST: u32 = 24;

/// A 32-bit variable that moves by one in one direction, and ends the loop when it reaches `end`.
pub(super) struct Counter {
    pub variable: Variable,
    /// Its value at the start of an iteration.
    pub value: Register,
    pub end: Value,
    /// The position in the body of the `If` that tests it.
    pub test: usize,
    pub is_rising: bool,
    /// Whether every iteration moves it.
    pub is_steady: bool,
}

/// How a value changes from one iteration to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variation {
    /// Not at all, and it can be computed before the loop.
    Invariant,
    /// It is `base + stride * counter` in wrapping 32-bit arithmetic, with an invariant base and stride.
    Affine,
    Other,
}

pub(super) struct Survey {
    /// In the order of their tests, and at least one.
    pub counters: Vec<Counter>,
    /// For each register of the loop, its variation and the cost of computing it before the loop.
    registers: FxHashMap<Register, (Variation, u32)>,
    invariant_reads: Vec<Kind>,
    /// The values that are stored to each variable.
    stores: FxHashMap<Variable, Vec<Value>>,
}

impl Survey {
    /// Surveys a short innermost loop that has a counter, and in which no invocation depends on another.
    pub fn new(
        module: &Module,
        function: &Function,
        label: Label,
        body: &[Instruction],
    ) -> Option<Self> {
        let (mut count, mut is_plain) = (0, true);
        Instruction::walk(body, &mut |Instruction { kind, .. }| {
            count += 1;
            is_plain =
                is_plain && count <= MAX_INSTRUCTIONS && can_be_copied(module, function, kind);
        });
        if !is_plain {
            return None;
        }
        let (registers, stores) = Default::default();
        let mut survey =
            Self { counters: Vec::new(), registers, invariant_reads: Vec::new(), stores };
        Instruction::walk(body, &mut |instruction| {
            if let Kind::Store { address: Address { root: Root::Variable(variable), .. }, value } =
                instruction.kind
            {
                survey.stores.entry(variable).or_default().push(value);
            }
        });
        survey.counters = (0..body.len())
            .filter_map(|test| survey.counter(module, function, label, body, test))
            .collect();
        let first = survey.counters.first()?.value;
        Instruction::walk(body, &mut |instruction| {
            survey.classify(module, function, &instruction.kind, first)
        });
        let counted = survey
            .counters
            .iter()
            .take_while(|counter| survey.variation(counter.end) == Variation::Invariant);
        survey.counters.truncate(counted.count());
        (!survey.counters.is_empty()).then_some(survey)
    }

    pub fn is_inside(&self, value: Value) -> bool {
        self.lookup(value).is_some()
    }

    pub fn variation(&self, value: Value) -> Variation {
        self.lookup(value).map_or(Variation::Invariant, |(variation, _)| variation)
    }

    /// The instruction of an invariant register that no operation computes.
    pub fn invariant_read(&self, register: Register) -> &Kind {
        let read = self.invariant_reads.iter().find(|kind| kind.results() == [register]);
        read.expect("an invariant register is an operation or a read")
    }

    fn lookup(&self, value: Value) -> Option<(Variation, u32)> {
        let Value::Register(register) = value else { return None };
        self.registers.get(&register).copied()
    }

    fn counter(
        &self,
        module: &Module,
        function: &Function,
        label: Label,
        body: &[Instruction],
        test: usize,
    ) -> Option<Counter> {
        let Kind::If { condition, then, .. } = &body[test].kind else { return None };
        let [Instruction { kind: Kind::Exit(target), .. }] = then[..] else { return None };
        let comparison = function
            .definition(*condition)
            .filter(|_| target == label && is_bare(&body[test].kind))?;
        let [Value::Register(value), end] = comparison.operands[..] else { return None };
        let step = match comparison.op {
            Op::GreaterEqual => Op::Add,
            Op::LessEqual => Op::Subtract,
            Op::Equal
                if module.bits(end) == Some(0) && function.type_of(module, end) == TypeId::U32 =>
            {
                Op::Subtract
            }
            _ => return None,
        };
        let variable = body[..test].iter().find_map(|instruction| match &instruction.kind {
            Kind::Load { result, address: Address { root: Root::Variable(variable), path } }
                if *result == value =>
            {
                path.is_empty().then_some(*variable)
            }
            _ => None,
        })?;
        let [next] = self.stores.get(&variable)?[..] else { return None };
        let update = function
            .definition(next)
            .filter(|update| update.op == step && update.operands[0] == value.into())?;
        let is_store = |instruction: &Instruction| match &instruction.kind {
            Kind::Store { address, .. } => *address == variable.into(),
            _ => false,
        };
        let (is_rising, is_steady) = (step == Op::Add, body.iter().any(is_store));
        (is_word(function.type_of(module, next)) && module.bits(update.operands[1]) == Some(1))
            .then_some(Counter { variable, value, end, test, is_rising, is_steady })
    }

    fn classify(&mut self, module: &Module, function: &Function, kind: &Kind, counter: Register) {
        let [result] = *kind.results() else { return };
        let is_fixed = |address: &Address| {
            !address.path.iter().any(|step| matches!(step, Step::Index(Value::Register(_))))
        };
        let class = match kind {
            _ if result == counter => (Variation::Affine, 0),
            Kind::Operation(_) => self.operation(module, function, result),
            // One of an array of descriptors may be unbound unless the loop really reaches it.
            Kind::ArrayLength { address, .. } if address.path.len() > 1 => (Variation::Other, 0),
            Kind::Load { address, .. }
                if !is_fixed(address) || !self.is_unchanging(module, address.root) =>
            {
                (Variation::Other, 0)
            }
            _ => {
                self.invariant_reads.push(kind.clone());
                (Variation::Invariant, 1)
            }
        };
        self.registers.insert(result, class);
    }

    /// Whether memory keeps its contents during the loop, and can be read before it even if the loop would not.
    fn is_unchanging(&self, module: &Module, root: Root) -> bool {
        match root {
            Root::Variable(variable) => !self.stores.contains_key(&variable),
            Root::Pointer(_) => false,
            Root::Global(global) => {
                let global = module.global(global);
                let is_single =
                    !matches!(module.ty(global.ty), Type::Array { .. } | Type::RuntimeArray { .. });
                is_single
                    && matches!(
                        global.class,
                        StorageClass::Uniform | StorageClass::PushConstant | StorageClass::Input
                    )
            }
        }
    }

    fn operation(
        &self,
        module: &Module,
        function: &Function,
        result: Register,
    ) -> (Variation, u32) {
        use Variation::{Affine, Invariant, Other};
        let operation = function.operation(result);
        let operands = &operation.operands[..];
        let (mut variation, mut cost, mut affine) = (Invariant, 1, 0);
        for (more, extra) in operands.iter().filter_map(|&operand| self.lookup(operand)) {
            (variation, cost, affine) =
                (variation.max(more), cost + extra, affine + (more == Affine) as u32);
        }
        let ty = function.type_of(module, result.into());
        let keeps_it = match (operation.op, variation) {
            (_, Other) => false,
            (Op::Extract, Invariant) => operands[1].is_constant(),
            _ if !is_word(ty) => false,
            (Op::Add | Op::Subtract, _) => true,
            (Op::Multiply, _) => affine < 2,
            (Op::ShiftLeft, _) => module.bits(operands[1]).is_some_and(|count| count < 32),
            (Op::Convert, _) => is_word(function.type_of(module, operands[0])),
            (op, _) => {
                variation == Invariant
                    && matches!(op, Op::Min | Op::Max | Op::And | Op::Or | Op::ClampIndex)
            }
        };
        if keeps_it && cost <= MAX_COST { (variation, cost) } else { (Other, 0) }
    }
}

fn is_word(ty: TypeId) -> bool {
    ty == TypeId::U32 || ty == TypeId::I32
}

fn is_bare(test: &Kind) -> bool {
    matches!(test, Kind::If { otherwise, .. } if otherwise.is_empty())
}

/// Whether invocations may run this in different copies of the loop, and no analysis refers to its registers.
///
/// A loop with a call is left as it is: one with a single exit is unrolled, which slowed a path tracer down.
fn can_be_copied(module: &Module, function: &Function, kind: &Kind) -> bool {
    match kind {
        Kind::Operation(result) => !function.operation(*result).op.is_derivative(),
        Kind::Load { address, .. }
        | Kind::Store { address, .. }
        | Kind::ArrayLength { address, .. } => module.sensitive_indices(address).next().is_none(),
        Kind::Specialization { .. } | Kind::If { .. } | Kind::Scope { .. } => true,
        Kind::Command(_) => false,
        _ => kind.is_jump(),
    }
}
