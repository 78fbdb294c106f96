//! The text form of the IR, for snapshots and for finding faults.

use std::fmt::Write;

use crate::analysis::Calls;
use crate::op::number;
use crate::{
    Address, Argument, ConstantKind, Function, FunctionId, Instruction, Kind, Module, Parameter,
    Register, Root, Scalar, Step, Type, TypeId, Value, Variable,
};

impl Module {
    /// The text of a function and of all that it calls. Values, variables and labels are numbered as they appear.
    pub fn print(&self, entry: FunctionId) -> String {
        let print = |&id: &FunctionId| Printer::new(self, self.function(id)).function();
        Calls::new(self, entry).functions.iter().map(print).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn print_instruction(&self, function: &Function, kind: &Kind) -> String {
        let mut printer = Printer::new(self, function);
        let mut types = Vec::new();
        function.each_use(kind, &mut |&value| match value {
            Value::Register(register) if register.index() >= function.registers.len() => {
                types.push("?".into())
            }
            _ => types.push(self.type_name(function.type_of(self, value))),
        });
        format!("{} (of {})", printer.line(kind), types.join(", "))
    }

    /// A type as Rust would spell it.
    pub fn type_name(&self, ty: TypeId) -> String {
        match self.ty(ty) {
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Vector { scalar, lanes } => format!("{}x{lanes}", scalar.name()),
            Type::Array { element, length, .. } => {
                format!("[{}; {length}]", self.type_name(*element))
            }
            Type::RuntimeArray { element, .. } => format!("[{}]", self.type_name(*element)),
            Type::Struct { name, members, .. } if name.is_empty() => {
                let types: Vec<_> =
                    members.iter().map(|member| self.type_name(member.ty)).collect();
                format!("({})", types.join(", "))
            }
            Type::Struct { name, .. } => name.clone(),
            Type::Matrix { column, count, .. } => format!("{}x{count}", self.type_name(*column)),
            Type::Image(_) => "Image".into(),
            Type::Sampler => "Sampler".into(),
            Type::SampledImage(_) => "SampledImage".into(),
            Type::AccelerationStructure => "AccelerationStructure".into(),
            Type::RayQuery => "RayQuery".into(),
            Type::CooperativeMatrix(matrix) => matrix.to_string(),
        }
    }
}

/// Numbers handles in the order of their first mention.
#[derive(Default)]
struct Numbering(rustc_hash::FxHashMap<usize, usize>);

impl Numbering {
    fn of(&mut self, index: usize) -> usize {
        let next = self.0.len();
        *self.0.entry(index).or_insert(next)
    }
}

struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
    registers: Numbering,
    variables: Numbering,
    labels: Numbering,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, function: &'a Function) -> Self {
        let [registers, variables, labels] = Default::default();
        Self { module, function, registers, variables, labels }
    }

    fn function(mut self) -> String {
        let function = self.function;
        let parameters = self.list(&function.parameters, |printer, parameter| match parameter {
            Parameter::Value(register) => printer.declaration(register),
            Parameter::Pointer(variable) => {
                let ty = printer.module.type_name(function.variables[variable.index()].ty);
                format!("{}: &{ty}", printer.variable(variable))
            }
        });
        let results = self.list(&function.results, |printer, ty| printer.module.type_name(ty));
        let arrow = if results.is_empty() { "" } else { " -> " };
        let mut text = format!("fn {}({parameters}){arrow}{results} {{\n", function.name);
        self.block(&mut text, &function.body, 4);
        text + "}\n"
    }

    fn block(&mut self, text: &mut String, block: &[Instruction], indent: usize) {
        let line = |text: &mut String, line: &str| _ = writeln!(text, "{:indent$}{line}", "");
        for Instruction { kind, .. } in block {
            let (Kind::If { then: body, .. } | Kind::Scope { body, .. } | Kind::Loop { body, .. }) =
                kind
            else {
                line(text, &self.line(kind));
                continue;
            };
            line(text, &(self.line(kind) + " {"));
            self.block(text, body, indent + 4);
            if let Kind::If { otherwise, .. } = kind
                && !otherwise.is_empty()
            {
                line(text, "} else {");
                self.block(text, otherwise, indent + 4);
            }
            line(text, "}");
        }
    }

    fn line(&mut self, kind: &Kind) -> String {
        let action = match kind {
            Kind::Operation(register) => {
                let operation = self.function.operation(*register);
                let mark = if operation.no_contraction { " no_contraction" } else { "" };
                format!("{:?} {}{mark}", operation.op, self.list(&operation.operands, Self::value))
            }
            Kind::Load { address, .. } => format!("load {}", self.address(address)),
            Kind::Store { address, value } => {
                format!("store {}, {}", self.address(address), self.value(*value))
            }
            Kind::ArrayLength { address, .. } => format!("length {}", self.address(address)),
            Kind::Specialization { constant, .. } => {
                format!("constant {}", self.module.specialization(*constant).name)
            }
            Kind::Call { function, arguments, .. } => {
                let arguments = self.list(arguments, |printer, argument| match argument {
                    Argument::Value(value) => printer.value(value),
                    Argument::Pointer(variable) => format!("&{}", printer.variable(variable)),
                });
                format!("call {}({arguments})", self.module.function(*function).name)
            }
            Kind::If { condition, .. } => format!("if {}", self.value(*condition)),
            Kind::Scope { label, .. } => format!("scope '{}", self.labels.of(label.index())),
            Kind::Loop { label, .. } => format!("loop '{}", self.labels.of(label.index())),
            Kind::Exit(label) => format!("exit '{}", self.labels.of(label.index())),
            Kind::Return(values) => {
                format!("return {}", self.list(values, Self::value)).trim_end().into()
            }
            Kind::Panic => "panic".into(),
            Kind::Kill => "kill".into(),
            Kind::Demote => "demote".into(),
            Kind::IsHelperInvocation { .. } => "is_helper_invocation".into(),
            Kind::Require(capability) => format!("require {capability:?}"),
            Kind::Barrier(barrier) => {
                format!("barrier {:?}, {:?}", barrier.execution, barrier.memory)
            }
            Kind::Atomic(atomic) => format!("atomic {:?} {}", atomic.op, self.operands(kind)),
            Kind::Image(access) => format!("image {:?} {}", access.op, self.operands(kind)),
            Kind::Command(command) => format!("{:?} {}", command.op, self.operands(kind)),
            Kind::Subgroup(subgroup) => format!("{:?} {}", subgroup.opcode, self.operands(kind)),
        };
        match kind.results() {
            [] => action,
            results => format!("{} = {action}", self.list(results, Self::declaration)),
        }
    }

    fn operands(&mut self, kind: &Kind) -> String {
        let (mut parts, mut indices) = (Vec::new(), 0);
        kind.each_address(&mut |address| {
            indices += address.path.iter().filter(|step| matches!(step, Step::Index(_))).count();
            parts.push(self.address(address));
        });
        kind.each_operand(&mut |&value| match indices {
            0 => parts.push(self.value(value)),
            _ => indices -= 1,
        });
        parts.join(", ")
    }

    fn list<T: Copy>(&mut self, items: &[T], print: impl Fn(&mut Self, T) -> String) -> String {
        items.iter().map(|&item| print(self, item)).collect::<Vec<_>>().join(", ")
    }

    fn declaration(&mut self, register: Register) -> String {
        let ty = self.module.type_name(self.function.registers[register.index()].ty);
        format!("{}: {ty}", self.value(register.into()))
    }

    fn variable(&mut self, variable: Variable) -> String {
        format!("v{}", self.variables.of(variable.index()))
    }

    fn address(&mut self, address: &Address) -> String {
        let root = match address.root {
            Root::Variable(variable) => self.variable(variable),
            Root::Global(global) => format!("@{}", self.module.global(global).name),
            Root::Pointer(pointer) => format!("(*{})", self.value(pointer.address)),
        };
        address.path.iter().fold(root, |text, step| match *step {
            Step::Member(member) => format!("{text}.{member}"),
            Step::Index(index) => format!("{text}[{}]", self.value(index)),
        })
    }

    fn value(&mut self, value: Value) -> String {
        let constant = match value {
            Value::Register(register) => {
                return format!("%{}", self.registers.of(register.index()));
            }
            Value::Constant(constant) => self.module.constant(constant),
        };
        match (&constant.kind, constant.ty.lane()) {
            (ConstantKind::Scalar(bits), Some(Scalar::Bool)) => (*bits == 1).to_string(),
            (ConstantKind::Scalar(bits), Some(Scalar::F32)) => {
                format!("{:?}", f32::from_bits(*bits as u32))
            }
            (ConstantKind::Scalar(bits), Some(float)) if float.is_float() => {
                format!("{:?}", number::to_float(float, *bits))
            }
            (ConstantKind::Scalar(bits), Some(integer)) => {
                number::to_integer(integer, *bits).to_string()
            }
            (ConstantKind::Composite(parts), _) => {
                format!(
                    "({})",
                    self.list(parts, |printer, part| printer.value(Value::Constant(part)))
                )
            }
            _ => "zero".into(),
        }
    }
}
