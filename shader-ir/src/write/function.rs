//! Functions, calls, and the dispatch on instructions.

use super::coherence::Direction;
use super::encode::{Encodable, Operand, Section};
use super::source::Cursor;
use super::{Writer, ids};
use crate::limits;
use crate::spirv::{FunctionControl, Op as Code, Scope, StorageClass, Word};
use crate::{
    Argument, Command, CommandOp, Function, FunctionId, Instruction, Kind, Parameter, Register,
    Subgroup, TypeId, Value, Variable,
};

/// The state for one function.
pub(super) struct Body<'w, 'a> {
    pub writer: &'w mut Writer<'a>,
    pub id: FunctionId,
    pub function: &'a Function,
    registers: Vec<Word>,
    variables: Vec<Word>,
    /// For each label, the block that its exits branch to.
    pub exits: Vec<Word>,
    /// The merge block of the innermost scope or loop, if it is a loop.
    pub loop_merge: Option<Word>,
    pub nesting: usize,
    pub cursor: Cursor,
    /// The variables, which stand at the start of the first block.
    declarations: Section,
    variable_count: usize,
    /// What follows the variables.
    code: Section,
    /// Whether a block has begun and not yet ended.
    is_open: bool,
}

pub(super) fn write(writer: &mut Writer<'_>, id: FunctionId) {
    let function = writer.module.function(id);
    writer.place = (id, function.body.first().map_or(writer.entry.origin, |first| first.origin));
    writer.check_limit(function.parameters.len(), limits::PARAMETERS);
    let mut body = Body {
        writer,
        id,
        function,
        registers: vec![0; function.registers.len()],
        variables: vec![0; function.variables.len()],
        exits: vec![0; function.label_count as usize],
        loop_merge: None,
        nesting: 0,
        cursor: Cursor::default(),
        declarations: Section::default(),
        variable_count: 0,
        code: Section::default(),
        is_open: true,
    };
    let mut output = body.header();
    body.mark_definition();
    body.block(&function.body);
    if body.is_open() {
        let zeros = (!function.results.is_empty()).then(|| body.writer.tuple(&function.results));
        let zeros = zeros.map(|ty| body.writer.null(ty));
        body.finish_with(zeros);
    }
    body.writer.check_limit(body.variable_count, limits::VARIABLES);
    output.append(body.declarations);
    output.append(body.code);
    output.push(writer.statement(Code::FunctionEnd, Vec::new()));
    writer.output.functions.append(output);
}

impl Body<'_, '_> {
    /// All that precedes the variables.
    fn header(&mut self) -> Section {
        let result = self.writer.tuple(&self.function.results);
        let (mut types, mut parameters) = (vec![result], Section::default());
        for parameter in &self.function.parameters {
            let id = self.writer.id();
            let ty = match *parameter {
                Parameter::Value(register) => {
                    self.define(register, id);
                    self.writer.ty(self.type_of(register.into()))
                }
                Parameter::Pointer(variable) => self.bind_variable(variable, id),
            };
            types.push(ty);
            parameters.push(self.writer.instruction(
                Code::FunctionParameter,
                Some(ty),
                Some(id),
                Vec::new(),
            ));
        }
        let signature = self.writer.declare(Code::TypeFunction, None, ids(&types));
        let id = self.writer.id();
        self.writer.functions[self.id.index()] = id;
        self.writer.name(id, None, &self.function.name);
        let operands = vec![FunctionControl::NONE.into(), Operand::IdRef(signature)];
        let (mut header, start) = (Section::default(), self.writer.id());
        header.push(self.writer.instruction(Code::Function, Some(result), Some(id), operands));
        header.append(parameters);
        header.push(self.writer.instruction(Code::Label, None, Some(start), Vec::new()));
        header
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn begin(&mut self, label: Word) {
        self.code.push(self.writer.instruction(Code::Label, None, Some(label), Vec::new()));
        self.is_open = true;
        self.cursor.forget_place();
    }

    fn push(&mut self, instruction: Encodable) {
        if self.is_open {
            self.code.push(instruction);
        }
    }

    /// Adds an instruction without a result.
    pub fn statement(&mut self, code: Code, operands: Vec<Operand>) {
        let instruction = self.writer.statement(code, operands);
        self.push(instruction);
    }

    /// Ends the current block, if there is one.
    pub fn terminate(&mut self, code: Code, operands: Vec<Operand>) {
        self.statement(code, operands);
        self.is_open = false;
    }

    /// Adds an instruction with a result, whose type is already declared.
    pub fn emit_as(&mut self, code: Code, ty: Word, operands: Vec<Operand>) -> Word {
        let id = self.writer.id();
        let instruction = self.writer.instruction(code, Some(ty), Some(id), operands);
        self.push(instruction);
        id
    }

    /// Adds an instruction with a result.
    pub fn emit(&mut self, code: Code, ty: TypeId, operands: Vec<Operand>) -> Word {
        let ty = self.writer.ty(ty);
        self.emit_as(code, ty, operands)
    }

    /// Adds an instruction that assigns a register if there is one, and gives its id.
    pub fn assign(
        &mut self,
        result: Option<Register>,
        code: Code,
        operands: Vec<Operand>,
    ) -> Option<Word> {
        let Some(result) = result else {
            self.statement(code, operands);
            return None;
        };
        let id = self.emit(code, self.type_of(result.into()), operands);
        self.define(result, id);
        Some(id)
    }

    pub fn define(&mut self, register: Register, id: Word) {
        self.registers[register.index()] = id;
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        self.function.type_of(self.writer.module, value)
    }

    pub fn value(&mut self, value: Value) -> Word {
        match value {
            Value::Constant(constant) => self.writer.constant(constant),
            Value::Register(register) => self.registers[register.index()],
        }
    }

    pub fn values(&mut self, values: &[Value]) -> Vec<Operand> {
        let mut operands = Vec::with_capacity(values.len());
        for &value in values {
            operands.push(Operand::IdRef(self.value(value)));
        }
        operands
    }

    pub fn variable(&mut self, variable: Variable) -> Word {
        if self.variables[variable.index()] == 0 {
            let id = self.writer.id();
            let ty = self.bind_variable(variable, id);
            let operands = vec![StorageClass::Function.into()];
            self.variable_count += 1;
            self.declarations.push(self.writer.instruction(
                Code::Variable,
                Some(ty),
                Some(id),
                operands,
            ));
        }
        self.variables[variable.index()]
    }

    /// Gives a variable its id, and returns the type of a pointer to it.
    fn bind_variable(&mut self, variable: Variable, id: Word) -> Word {
        let data = &self.function.variables[variable.index()];
        self.variables[variable.index()] = id;
        self.writer.name(id, None, data.name.as_deref().unwrap_or_default());
        self.writer.pointer(StorageClass::Function, data.ty)
    }

    pub fn block(&mut self, block: &[Instruction]) {
        for instruction in block {
            if !self.is_open() {
                return;
            }
            self.writer.place.1 = instruction.origin;
            if self.writer.source.is_some() {
                self.mark_source(instruction);
            }
            self.instruction(&instruction.kind);
        }
    }

    fn instruction(&mut self, kind: &Kind) {
        match kind {
            Kind::Operation(result) => self.operation(*result),
            Kind::Load { result, address } => self.load(*result, address),
            // lavapipe 26.2 aborts on this store unless the value is a constant.
            Kind::Store { address, value: value @ Value::Register(_) }
                if self.is_cull_flag(address) =>
            {
                let origin = self.writer.place.1;
                let store = |value| {
                    [Instruction { kind: Kind::Store { address: address.clone(), value }, origin }]
                };
                self.branch(*value, &store(Value::TRUE), &store(Value::FALSE));
            }
            Kind::Store { address, value } => {
                let operands = ids(&[self.pointer(address).id, self.value(*value)]);
                let operands = self.with_memory_operands(operands, address, Direction::Write);
                self.statement(Code::Store, operands);
            }
            Kind::ArrayLength { result, address } => self.array_length(*result, address),
            Kind::Specialization { result, constant } => {
                let id = self.writer.specialization(*constant);
                self.define(*result, id);
            }
            Kind::Call { results, function, arguments } => self.call(results, *function, arguments),
            Kind::If { condition, then, otherwise } => self.branch(*condition, then, otherwise),
            Kind::Scope { label, body } => self.scope(*label, body),
            Kind::Loop { label, body } => self.repeat(*label, body),
            Kind::Exit(label) => self.jump(self.exits[label.index()]),
            Kind::Return(values) => self.finish(values),
            Kind::Kill => self.terminate(Code::Kill, Vec::new()),
            Kind::Demote => self.statement(Code::DemoteToHelperInvocation, Vec::new()),
            Kind::IsHelperInvocation { result } => {
                _ = self.assign(Some(*result), Code::IsHelperInvocationEXT, Vec::new())
            }
            Kind::Barrier(barrier) => self.barrier(barrier),
            Kind::Atomic(atomic) => self.atomic(atomic),
            Kind::Image(access) => self.image(access),
            Kind::Subgroup(subgroup) => self.subgroup(subgroup),
            Kind::Command(command) => self.command(command),
            Kind::Require(_) => {}
            Kind::Panic => unreachable!("the passes replace every panic"),
        }
    }

    fn call(&mut self, results: &[Register], callee: FunctionId, arguments: &[Argument]) {
        let mut operands = ids(&[self.writer.functions[callee.index()]]);
        for argument in arguments {
            operands.push(Operand::IdRef(match *argument {
                Argument::Value(value) => self.value(value),
                Argument::Pointer(variable) => self.variable(variable),
            }));
        }
        let ty = self.writer.tuple(&self.writer.module.function(callee).results);
        let all = self.emit_as(Code::FunctionCall, ty, operands);
        if let [single] = *results {
            return self.define(single, all);
        }
        for (&result, position) in results.iter().zip(0..) {
            self.assign(
                Some(result),
                Code::CompositeExtract,
                vec![Operand::IdRef(all), Operand::LiteralBit32(position)],
            );
        }
    }

    fn finish(&mut self, values: &[Value]) {
        let result = match *values {
            [] => None,
            [single] => Some(self.value(single)),
            _ => {
                let (ty, parts) = (self.writer.tuple(&self.function.results), self.values(values));
                Some(self.emit_as(Code::CompositeConstruct, ty, parts))
            }
        };
        self.finish_with(result);
    }

    fn finish_with(&mut self, result: Option<Word>) {
        self.terminate(
            if result.is_some() { Code::ReturnValue } else { Code::Return },
            ids(result.as_slice()),
        );
    }

    fn command(&mut self, command: &Command) {
        match command.op {
            CommandOp::Print(format) => return self.print(format, &command.operands),
            CommandOp::Matrix(op) => return self.matrix(op, command),
            _ => {}
        }
        let mut operands = self.values(&command.operands);
        if let Some(memory) = &command.memory {
            let position =
                if matches!(command.op, CommandOp::Query(_)) { 0 } else { operands.len() };
            operands.insert(position, Operand::IdRef(self.pointer(memory).id));
        }
        match command.result {
            Some(result) => _ = self.assign(Some(result), command.op.code(), operands),
            None if command.op.ends_invocation() => self.terminate(command.op.code(), operands),
            None => self.statement(command.op.code(), operands),
        }
    }

    fn subgroup(&mut self, subgroup: &Subgroup) {
        let mut operands = vec![self.scope_operand(Scope::Subgroup)];
        operands.extend(subgroup.group_operation.map(Operand::from));
        operands.append(&mut self.values(&subgroup.operands));
        self.assign(Some(subgroup.result), subgroup.opcode, operands);
    }
}
