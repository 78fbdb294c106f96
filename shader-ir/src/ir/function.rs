//! Functions, with their registers, variables and labels.

use super::{Address, Block, Instruction, Kind, Module, Operation, Origin, TypeId, Value, handle};
use crate::Op;

handle! {
    /// A [`Function`] of a module. A callee is added before its callers, so there is no recursion.
    FunctionId
}

handle! {
    /// A value that is assigned once, by a parameter or an instruction of its function.
    Register
}

handle! {
    /// Memory that belongs to one call of a function, or a caller's variable that was passed to it.
    /// It is the only way for a value to leave a block. It is undefined until it is stored to.
    Variable
}

handle! {
    /// Names one scope or loop of a function, for the exits inside it.
    Label
}

/// A function.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The name for debuggers.
    pub name: String,
    /// What callers pass.
    pub parameters: Vec<Parameter>,
    /// The types of the values that it returns.
    pub results: Vec<TypeId>,
    /// Its instructions. Reaching their end returns, with zero for each result.
    pub body: Block,
    pub(crate) registers: Vec<RegisterData>,
    pub(crate) variables: Vec<VariableData>,
    pub(crate) label_count: u32,
    /// The loops that the driver gets a hint for.
    pub(crate) unrolling: Vec<(Label, Unrolling)>,
}

/// What a driver is asked to do with a loop. It never changes what the loop means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrolling {
    /// Write out its iterations.
    Always,
    /// Keep it a loop.
    Never,
}

/// A parameter of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A value.
    Value(Register),
    /// A whole variable of the caller. One variable may be passed twice only if the callee stores to neither.
    Pointer(Variable),
}

/// What is known of a [`Register`].
#[derive(Clone, Debug)]
pub struct RegisterData {
    /// Its type.
    pub ty: TypeId,
    /// What computes it, if a [`Kind::Operation`](super::Kind::Operation) does.
    pub operation: Option<Operation>,
}

/// What is known of a [`Variable`].
#[derive(Clone, Debug)]
pub struct VariableData {
    /// The type of its contents.
    pub ty: TypeId,
    /// The name for debuggers.
    pub name: Option<String>,
    /// Whether it stands for a caller's variable.
    pub is_parameter: bool,
    /// Where it is declared, if debuggers show it. Its stores then stay, even if nothing reads it.
    pub shown_from: Option<Origin>,
}

impl Function {
    /// The type of a value of this function.
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        match value {
            Value::Constant(constant) => module.constant(constant).ty,
            Value::Register(register) => self.registers[register.index()].ty,
        }
    }

    /// The operation that computes a value, if one does.
    pub fn definition(&self, value: Value) -> Option<&Operation> {
        match value {
            Value::Constant(_) => None,
            Value::Register(register) => self.registers[register.index()].operation.as_ref(),
        }
    }

    /// The operation of a [`Kind::Operation`](super::Kind::Operation).
    pub(crate) fn operation(&self, register: Register) -> &Operation {
        match &self.registers[register.index()].operation {
            Some(operation) => operation,
            None => unreachable!("an operation instruction names a register that has an operation"),
        }
    }

    pub(crate) fn add_register(&mut self, ty: TypeId, operation: Option<Operation>) -> Register {
        self.registers.push(RegisterData { ty, operation });
        Register(self.registers.len() as u32 - 1)
    }

    /// Appends an operation to a block of this function, without folding it.
    pub(crate) fn push_operation(
        &mut self,
        block: &mut Block,
        op: Op,
        operands: &[Value],
        ty: TypeId,
        origin: Origin,
    ) -> Value {
        let register = self.add_register(ty, Some(Operation::new(op, operands)));
        block.push(Instruction { kind: Kind::Operation(register), origin });
        register.into()
    }

    pub(crate) fn push_load(
        &mut self,
        block: &mut Block,
        address: Address,
        ty: TypeId,
        origin: Origin,
    ) -> Value {
        let result = self.add_register(ty, None);
        block.push(Instruction { kind: Kind::Load { result, address }, origin });
        result.into()
    }

    pub(crate) fn add_variable(&mut self, ty: TypeId, name: Option<&str>) -> Variable {
        self.variables.push(VariableData {
            ty,
            name: name.map(str::to_owned),
            is_parameter: false,
            shown_from: None,
        });
        Variable(self.variables.len() as u32 - 1)
    }

    /// The last hint that a loop was given.
    pub(crate) fn unrolling_of(&self, label: Label) -> Option<Unrolling> {
        self.unrolling.iter().rfind(|(of, _)| *of == label).map(|&(_, unrolling)| unrolling)
    }

    pub(crate) fn add_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }
}
