//! Copies a surveyed loop with new registers and labels, folding with what is known in the copy.

use rustc_hash::FxHashMap;

use crate::builder::fold::{Folded, fold};
use crate::{Block, Function, Instruction, Kind, Label, Module, Register, Value};

/// `known` has the results of some operations, in terms of the original's values.
pub(super) fn of_loop(
    module: &mut Module,
    function: &mut Function,
    label: Label,
    body: &[Instruction],
    known: &FxHashMap<Register, Value>,
) -> Kind {
    let mut copier = Copier {
        module,
        function,
        known,
        values: FxHashMap::default(),
        labels: FxHashMap::default(),
    };
    let (copy, body) = (copier.label(label), copier.block(body));
    function.unrolling.extend(function.unrolling_of(label).map(|unrolling| (copy, unrolling)));
    Kind::Loop { label: copy, body }
}

/// Gives a read another result.
pub(super) fn set_result(kind: &mut Kind, register: Register) {
    if let Kind::Load { result, .. }
    | Kind::ArrayLength { result, .. }
    | Kind::Specialization { result, .. } = kind
    {
        *result = register;
    }
}

struct Copier<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    known: &'a FxHashMap<Register, Value>,
    values: FxHashMap<Value, Value>,
    labels: FxHashMap<Label, Label>,
}

impl Copier<'_> {
    fn value(&self, original: Value) -> Value {
        self.values.get(&original).copied().unwrap_or(original)
    }

    fn label(&mut self, original: Label) -> Label {
        *self.labels.entry(original).or_insert_with(|| self.function.add_label())
    }

    fn block(&mut self, original: &[Instruction]) -> Block {
        let mut copy = Block::with_capacity(original.len());
        for &Instruction { ref kind, origin } in original {
            let kind = match kind {
                Kind::Operation(result) => self.operation(*result),
                Kind::If { condition, then, otherwise } => match self.value(*condition) {
                    Value::TRUE => {
                        copy.append(&mut self.block(then));
                        None
                    }
                    condition => Some(Kind::If {
                        condition,
                        then: self.block(then),
                        otherwise: self.block(otherwise),
                    }),
                },
                Kind::Scope { label, body } => {
                    Some(Kind::Scope { label: self.label(*label), body: self.block(body) })
                }
                Kind::Exit(label) => {
                    Some(Kind::Exit(self.labels.get(label).copied().unwrap_or(*label)))
                }
                _ => Some(self.simple(kind.clone())),
            };
            copy.extend(kind.map(|kind| Instruction { kind, origin }));
        }
        copy
    }

    fn simple(&mut self, mut kind: Kind) -> Kind {
        kind.each_operand_mut(&mut |operand| *operand = self.value(*operand));
        if let [original] = *kind.results() {
            let copy =
                self.function.add_register(self.function.registers[original.index()].ty, None);
            self.values.insert(original.into(), copy.into());
            set_result(&mut kind, copy);
        }
        kind
    }

    fn operation(&mut self, original: Register) -> Option<Kind> {
        let (mut operation, ty) = (
            self.function.operation(original).clone(),
            self.function.registers[original.index()].ty,
        );
        operation.operands.iter_mut().for_each(|operand| *operand = self.value(*operand));
        let folded = match self.known.get(&original) {
            Some(&value) => Folded::Value(self.value(value)),
            None => fold(self.module, self.function, operation, ty),
        };
        let (value, kind) = match folded {
            Folded::Value(value) => (value, None),
            Folded::Operation(operation) => {
                let copy = self.function.add_register(ty, Some(operation));
                (copy.into(), Some(Kind::Operation(copy)))
            }
        };
        self.values.insert(original.into(), value);
        kind
    }
}
