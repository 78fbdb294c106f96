//! Builds one function, folding as it goes.

pub(crate) mod fold;
mod legalize;

use crate::{
    Address, Argument, Block, Function, FunctionId, Instruction, Kind, Label, Module, Op,
    Operation, Origin, Parameter, Register, SpecializationId, TypeId, Unrolling, Value, Variable,
};
use fold::Folded;

/// A function under construction. It does not borrow the module, so a callee can be built while its caller is open.
///
/// Instructions go into the innermost open block. Misuse is not checked here: `compile` reports it as an error.
#[derive(Debug)]
pub struct Builder {
    /// Given to every instruction that is pushed.
    pub origin: Origin,
    function: Function,
    current: Block,
    enclosing: Vec<Block>,
}

impl Builder {
    /// Starts a function without parameters.
    pub fn new(name: impl Into<String>) -> Self {
        let function = Function { name: name.into(), ..Function::default() };
        Self { origin: Origin::default(), function, current: Block::new(), enclosing: Vec::new() }
    }

    /// Adds the function to the module, with the types of the values that it returns.
    pub fn finish(mut self, module: &mut Module, results: Vec<TypeId>) -> FunctionId {
        assert!(self.enclosing.is_empty(), "a block of `{}` is still open", self.function.name);
        self.function.body = self.current;
        self.function.results = results;
        module.add_function(self.function)
    }

    /// Adds a parameter that takes a value.
    pub fn value_parameter(&mut self, ty: TypeId) -> Value {
        let register = self.register(ty);
        self.function.parameters.push(Parameter::Value(register));
        register.into()
    }

    /// Adds a parameter that takes a whole variable of the caller.
    pub fn pointer_parameter(&mut self, ty: TypeId) -> Variable {
        let variable = self.variable(ty);
        self.function.variables[variable.index()].is_parameter = true;
        self.function.parameters.push(Parameter::Pointer(variable));
        variable
    }

    /// A new variable, which every block of the function can use.
    pub fn variable(&mut self, ty: TypeId) -> Variable {
        self.function.add_variable(ty, None)
    }

    /// Names a variable for debuggers.
    pub fn name_variable(&mut self, variable: Variable, name: impl Into<String>) {
        self.function.variables[variable.index()].name = Some(name.into());
    }

    /// Names a variable, and has debuggers show it as one that is declared at the current origin.
    pub fn show_variable(&mut self, variable: Variable, name: impl Into<String>) {
        self.name_variable(variable, name);
        self.function.variables[variable.index()].shown_from = Some(self.origin);
    }

    /// A new label, for one scope or loop.
    pub fn label(&mut self) -> Label {
        self.function.add_label()
    }

    /// Gives the driver a hint for the loop that has this label.
    pub fn hint_unrolling(&mut self, label: Label, unrolling: Unrolling) {
        self.function.unrolling.push((label, unrolling));
    }

    /// A new register, to be the result of an instruction given to [`push`](Self::push).
    pub fn register(&mut self, ty: TypeId) -> Register {
        self.function.add_register(ty, None)
    }

    /// The type of a value.
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        self.function.type_of(module, value)
    }

    /// The type of a variable's contents.
    pub fn variable_type(&self, variable: Variable) -> TypeId {
        self.function.variables[variable.index()].ty
    }

    /// The type at an address. If the path does not fit the type of the root, any type serves: the verifier refuses it.
    pub fn address_type(&self, module: &Module, address: &Address) -> TypeId {
        module.address_type(&self.function, address).unwrap_or(TypeId::U32)
    }

    /// Opens a block, which takes the instructions until [`end_block`](Self::end_block).
    pub fn begin_block(&mut self) {
        self.enclosing.push(std::mem::take(&mut self.current));
    }

    /// Closes the innermost block and returns it, to be nested in an instruction, appended or dropped.
    pub fn end_block(&mut self) -> Block {
        let enclosing = self.enclosing.pop().expect("a block is open");
        std::mem::replace(&mut self.current, enclosing)
    }

    /// Adds the instructions of a closed block to the current one, where its values stay visible.
    pub fn append(&mut self, mut block: Block) {
        self.current.append(&mut block);
    }

    /// Adds an instruction.
    pub fn push(&mut self, kind: Kind) {
        self.current.push(Instruction { kind, origin: self.origin });
    }

    /// Adds an `If`.
    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.push(Kind::If { condition, then, otherwise });
    }

    /// Applies an operation, which adds no instruction if the result is a constant or a value that exists.
    ///
    /// A scalar beside vectors in a lane-wise operation or a `Select` stands for itself in every lane. `Scale` and
    /// `Dot` also take integers, `Abs` and `Sign` unsigned ones, the comparisons `bool`s, and `Any` and `All` a scalar.
    pub fn operation(
        &mut self,
        module: &mut Module,
        op: Op,
        operands: &[Value],
        ty: TypeId,
    ) -> Value {
        if let Some(value) = self.legalize(module, op, operands, ty) {
            return value;
        }
        let operation = Operation::new(op, operands);
        match fold::fold(module, &self.function, operation, ty) {
            Folded::Value(value) => value,
            Folded::Operation(operation) => {
                let register = self.function.add_register(ty, Some(operation));
                self.push(Kind::Operation(register));
                register.into()
            }
        }
    }

    /// A lane, an element or a member of a value. If it has no such part, the verifier refuses the result.
    pub fn extract(&mut self, module: &mut Module, composite: Value, index: u32) -> Value {
        let ty = module.part_type(self.type_of(module, composite), index).unwrap_or(TypeId::U32);
        let index = module.u32(index);
        self.operation(module, Op::Extract, &[composite, index], ty)
    }

    /// Forbids the driver to fuse or rearrange the operation that computed `value`, if one did.
    pub fn mark_no_contraction(&mut self, value: Value) {
        if let Value::Register(register) = value
            && let Some(operation) = &mut self.function.registers[register.index()].operation
        {
            operation.no_contraction = true;
        }
    }

    /// Reads memory.
    pub fn load(&mut self, module: &Module, address: impl Into<Address>) -> Value {
        let address = address.into();
        let result = self.register(self.address_type(module, &address));
        self.push(Kind::Load { result, address });
        result.into()
    }

    /// Writes memory.
    pub fn store(&mut self, address: impl Into<Address>, value: Value) {
        self.push(Kind::Store { address: address.into(), value });
    }

    /// The length of the runtime array at an address, which ends with the member of its block.
    pub fn array_length(&mut self, address: Address) -> Value {
        let result = self.register(TypeId::U32);
        self.push(Kind::ArrayLength { result, address });
        result.into()
    }

    /// Reads a specialization constant.
    pub fn specialization(&mut self, module: &Module, constant: SpecializationId) -> Value {
        let result = self.register(self.type_of(module, module.specialization(constant).default));
        self.push(Kind::Specialization { result, constant });
        result.into()
    }

    /// Calls a function, and gives its results.
    pub fn call(
        &mut self,
        module: &Module,
        function: FunctionId,
        arguments: Vec<Argument>,
    ) -> Vec<Value> {
        let results: Vec<_> =
            module.function(function).results.iter().map(|&ty| self.register(ty)).collect();
        let values = results.iter().map(|&result| result.into()).collect();
        self.push(Kind::Call { results, function, arguments });
        values
    }
}
