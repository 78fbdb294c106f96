//! Checks the rules of the IR, so that a front end's fault is an error at its place and never invalid SPIR-V.

mod image;
mod matrix;
mod operation;
mod resource;

use crate::analysis::{Calls, Effects};
use crate::spirv::StorageClass;
use crate::{
    Address, Argument, CommandOp, Entry, Finding, Function, FunctionId, Instruction, Kind, Label,
    Module, Origin, Parameter, Problem, Register, Root, Scalar, Step, Type, TypeId, Value,
};

/// The rule that was broken.
type Checked<T = ()> = Result<T, &'static str>;

fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(rule) }
}

pub(crate) fn run(module: &Module, entry: &Entry, calls: &Calls) -> Result<(), Vec<Finding>> {
    let function = module.function(entry.function);
    if !function.parameters.is_empty() || !function.results.is_empty() {
        let problem = Problem::Invalid("an entry point has no parameters or results".into());
        return Err(vec![Finding { problem, chain: vec![entry.origin] }]);
    }
    calls.functions.iter().try_for_each(|&id| {
        let failure = |(problem, origin)| vec![Finding { problem, chain: calls.chain(id, origin) }];
        Verifier::new(module, module.function(id)).block(&module.function(id).body).map_err(failure)
    })
}

/// Checks that no call passes a variable twice to a function that stores to it. SPIR-V assumes that they are distinct.
pub(crate) fn aliases(
    module: &Module,
    calls: &Calls,
    effects: &Effects,
) -> Result<(), Vec<Finding>> {
    let mut findings = Vec::new();
    for &id in &calls.functions {
        Instruction::walk(&module.function(id).body, &mut |Instruction { kind, origin }| {
            let Kind::Call { function, arguments, .. } = kind else { return };
            let is_repeated =
                |argument| arguments.iter().filter(|&other| other == argument).count() > 1;
            if arguments
                .iter()
                .zip(&effects.of(*function).stores_to)
                .any(|(at, &stores)| stores && is_repeated(at))
            {
                findings.push(Finding {
                    problem: Problem::AliasedArguments,
                    chain: calls.chain(id, *origin),
                });
            }
        });
    }
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ahead,
    Visible,
    Behind,
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    registers: Vec<State>,
    labels: Vec<State>,
    visible: Vec<Register>,
}

impl<'a> Verifier<'a> {
    fn new(module: &'a Module, function: &'a Function) -> Self {
        let mut registers = vec![State::Ahead; function.registers.len()];
        for parameter in &function.parameters {
            if let Parameter::Value(register) = parameter {
                registers[register.index()] = State::Visible;
            }
        }
        let labels = vec![State::Ahead; function.label_count as usize];
        Self { module, function, registers, labels, visible: Vec::new() }
    }

    fn block(&mut self, block: &[Instruction]) -> Result<(), (Problem, Origin)> {
        let outside = self.visible.len();
        for Instruction { kind, origin } in block {
            if let Err(rule) = self.instruction(kind) {
                let text = self.module.print_instruction(self.function, kind);
                return Err((
                    Problem::Invalid(format!("{rule}: `{text}` in `{}`", self.function.name)),
                    *origin,
                ));
            }
            match kind {
                Kind::If { then, otherwise, .. } => {
                    self.block(then)?;
                    self.block(otherwise)?;
                }
                Kind::Scope { label, body } | Kind::Loop { label, body } => {
                    self.labels[label.index()] = State::Visible;
                    self.block(body)?;
                    self.labels[label.index()] = State::Behind;
                }
                _ => {}
            }
        }
        while self.visible.len() > outside {
            self.registers[self.visible.pop().map_or(0, Register::index)] = State::Behind;
        }
        Ok(())
    }

    fn instruction(&mut self, kind: &Kind) -> Checked {
        let mut are_visible = true;
        self.function.each_use(kind, &mut |value| {
            if let Value::Register(register) = value {
                are_visible &= register.index() < self.registers.len()
                    && matches!(self.registers[register.index()], State::Visible);
            }
        });
        require(are_visible, "a value is used outside the block that computes it")?;
        self.types(kind)?;
        for result in kind.results() {
            require(
                matches!(self.registers[result.index()], State::Ahead),
                "a register is assigned twice",
            )?;
            self.registers[result.index()] = State::Visible;
            self.visible.push(*result);
        }
        Ok(())
    }

    fn type_of(&self, value: impl Into<Value>) -> TypeId {
        self.function.type_of(self.module, value.into())
    }

    fn label(&self, label: Label) -> Option<State> {
        self.labels.get(label.index()).copied()
    }

    fn types(&self, kind: &Kind) -> Checked {
        match kind {
            Kind::Operation(result) => self.operation(*result),
            Kind::Load { result, address } => self.access(address, self.type_of(*result)),
            Kind::Store { address, value } => {
                self.access(address, self.type_of(*value))?;
                require(self.is_writable(address), "the memory is read-only")
            }
            Kind::ArrayLength { address, .. } => {
                let is_runtime_array =
                    matches!(self.module.ty(self.address(address)?), Type::RuntimeArray { .. });
                require(
                    is_runtime_array
                        && matches!(address.root, Root::Global(_))
                        && matches!(address.path.last(), Some(Step::Member(_))),
                    "it has no length",
                )
            }
            Kind::Call { results, function, arguments } => self.call(results, *function, arguments),
            Kind::If { condition, .. } => {
                require(self.type_of(*condition) == TypeId::BOOL, "a condition is a bool")
            }
            Kind::Scope { label, .. } | Kind::Loop { label, .. } => {
                require(self.label(*label) == Some(State::Ahead), "a label names one construct")
            }
            Kind::Exit(label) => {
                require(self.label(*label) == Some(State::Visible), "it is outside of its label")
            }
            Kind::Return(values) => {
                require(self.have_types(values, &self.function.results), "the results differ")
            }
            Kind::Atomic(atomic) => self.atomic(atomic),
            Kind::Image(access) => self.image(access),
            Kind::Command(command) => match command.op {
                CommandOp::Matrix(op) => self.matrix(op, command),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn have_types(&self, values: &[impl Into<Value> + Copy], types: &[TypeId]) -> bool {
        values.len() == types.len()
            && values.iter().zip(types).all(|(&value, &ty)| self.type_of(value) == ty)
    }

    fn address(&self, address: &Address) -> Checked<TypeId> {
        if let Root::Variable(variable) = address.root {
            require(
                variable.index() < self.function.variables.len(),
                "the variable is another function's",
            )?;
        }
        if let Root::Pointer(pointer) = address.root {
            let words = TypeId::vector(Scalar::U32, 2);
            require(self.type_of(pointer.address) == words, "a device address is two u32s")?;
        }
        for step in &address.path {
            if let Step::Index(index) = step {
                require(self.type_of(*index) == TypeId::U32, "an index is a u32")?;
            }
        }
        self.module.address_type(self.function, address).ok_or("the path does not fit the type")
    }

    fn access(&self, address: &Address, ty: TypeId) -> Checked {
        require(self.address(address)? == ty, "the value and the memory differ in type")?;
        let is_value = ty.is_primitive()
            || match self.module.ty(ty) {
                Type::Array { stride, length, .. } => stride.is_none() && *length > 0,
                Type::Struct { members, block, .. } => {
                    !block && members.iter().all(|member| member.offset.is_none())
                }
                Type::AccelerationStructure | Type::CooperativeMatrix(_) => true,
                _ => false,
            };
        require(is_value, "laid-out aggregates and handles are not values")
    }

    fn is_writable(&self, address: &Address) -> bool {
        let Root::Global(global) = address.root else { return true };
        let global = self.module.global(global);
        !global.decorations.non_writable
            && !matches!(
                global.class,
                StorageClass::Input
                    | StorageClass::Uniform
                    | StorageClass::PushConstant
                    | StorageClass::ShaderRecordBufferKHR
            )
    }

    fn call(&self, results: &[Register], callee: FunctionId, arguments: &[Argument]) -> Checked {
        let callee = self.module.function(callee);
        let fits = |(argument, parameter): (&Argument, &Parameter)| match (*argument, *parameter) {
            (Argument::Value(value), Parameter::Value(inner)) => {
                self.type_of(value) == callee.registers[inner.index()].ty
            }
            (Argument::Pointer(outer), Parameter::Pointer(inner)) => self
                .function
                .variables
                .get(outer.index())
                .is_some_and(|at| at.ty == callee.variables[inner.index()].ty),
            _ => false,
        };
        require(arguments.len() == callee.parameters.len(), "the number of arguments differs")?;
        require(
            arguments.iter().zip(&callee.parameters).all(fits),
            "an argument has the wrong type",
        )?;
        require(self.have_types(results, &callee.results), "the results differ")
    }
}
