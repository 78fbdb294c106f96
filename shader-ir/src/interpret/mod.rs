//! Runs functions at compile time: to evaluate constants, and to test the passes.

mod scalar;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::op::{Primitive, evaluate};
use crate::spirv::StorageClass;
use crate::{
    Address, Argument, ConstantId, ConstantKind, Function, FunctionId, GlobalId, Instruction, Kind,
    Label, Module, Op, Origin, Parameter, Register, Root, Step, TypeId, Value,
};

/// Why a function could not be run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvaluationError {
    /// What happened.
    pub kind: EvaluationErrorKind,
    /// The instruction where it happened.
    pub origin: Origin,
}

/// What stopped an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluationErrorKind {
    /// It reached a `Panic`.
    Panic,
    /// It ran past the limit on steps.
    StepLimit,
    /// It needs what only a running shader has, such as a buffer or a derivative.
    NotConstant,
    /// It divided by zero, shifted too far or indexed out of range.
    Undefined,
}

use EvaluationErrorKind::{NotConstant, Panic, StepLimit, Undefined};

impl Module {
    /// Runs a function without parameters for at most `step_limit` instructions, and gives its results as constants.
    ///
    /// Variables start as zero, and the only globals in reach are `Private` ones.
    pub fn evaluate(
        &mut self,
        function: FunctionId,
        step_limit: u64,
    ) -> Result<Vec<Value>, EvaluationError> {
        self.evaluate_with(function, step_limit, &mut [])
    }

    /// Like [`evaluate`](Self::evaluate), with a constant as the contents of each of some globals of any class.
    /// They are updated with what the function stored, also when it fails.
    pub fn evaluate_with(
        &mut self,
        function: FunctionId,
        step_limit: u64,
        memory: &mut [(GlobalId, Value)],
    ) -> Result<Vec<Value>, EvaluationError> {
        self.interpret(function, &[], step_limit, memory)
    }

    /// Runs a function on constant arguments.
    pub(crate) fn interpret(
        &mut self,
        function: FunctionId,
        arguments: &[Argument],
        step_limit: u64,
        memory: &mut [(GlobalId, Value)],
    ) -> Result<Vec<Value>, EvaluationError> {
        let globals = vec![None; self.globals.len()];
        let mut machine = Machine {
            module: self,
            globals,
            stack: Vec::new(),
            aggregates: RefCell::default(),
            steps_left: step_limit,
            origin: Origin::default(),
        };
        for &(global, contents) in memory.iter() {
            machine.globals[global.index()] = machine.value(&Frame::default(), contents).ok();
        }
        let outcome = machine.call(&Frame::default(), function, arguments);
        let Machine { globals, origin, .. } = machine;
        for (global, contents) in memory {
            if let Some(datum) = &globals[global.index()] {
                *contents = self.intern_datum(datum, self.global(*global).ty);
            }
        }
        let results = outcome.map_err(|kind| EvaluationError { kind, origin })?;
        let types = self.function(function).results.clone();
        Ok(results.iter().zip(types).map(|(datum, ty)| self.intern_datum(datum, ty)).collect())
    }

    fn intern_datum(&mut self, datum: &Datum, ty: TypeId) -> Value {
        match datum {
            Datum::Primitive(lanes) => self.primitive(ty, *lanes),
            Datum::Zero => self.zero(ty),
            Datum::Aggregate(parts) => {
                let intern =
                    |(part, at)| self.intern_datum(part, self.part_type(ty, at).unwrap_or(ty));
                let parts: Vec<_> = parts.iter().zip(0..).map(intern).collect();
                self.composite(ty, &parts).expect("every part was just made a constant")
            }
        }
    }
}

/// A value at compile time. An aggregate is copied only when it is changed while it is shared.
#[derive(Clone)]
enum Datum {
    Zero,
    Primitive([u64; 4]),
    Aggregate(Rc<Vec<Datum>>),
}

impl Datum {
    fn lanes(&self) -> [u64; 4] {
        if let Self::Primitive(lanes) = self { *lanes } else { [0; 4] }
    }
}

type Outcome<T> = Result<T, EvaluationErrorKind>;

enum Flow {
    Next,
    Exit(Label),
    Return(Vec<Datum>),
}

#[derive(Default)]
struct Frame {
    registers: Vec<Datum>,
    /// Where on the stack each variable is.
    variables: Vec<usize>,
}

struct Machine<'a> {
    module: &'a Module,
    globals: Vec<Option<Datum>>,
    stack: Vec<Datum>,
    /// The arrays and structs among the constants, so that using one again does not cost its length.
    aggregates: RefCell<FxHashMap<ConstantId, Datum>>,
    steps_left: u64,
    origin: Origin,
}

impl Machine<'_> {
    fn call(
        &mut self,
        caller: &Frame,
        function: FunctionId,
        arguments: &[Argument],
    ) -> Outcome<Vec<Datum>> {
        let function = self.module.function(function);
        if function.parameters.len() != arguments.len() {
            return Err(NotConstant);
        }
        let base = self.stack.len();
        self.stack.resize(base + function.variables.len(), Datum::Zero);
        let registers = vec![Datum::Zero; function.registers.len()];
        let mut frame = Frame { registers, variables: (base..self.stack.len()).collect() };
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            match (*parameter, *argument) {
                (Parameter::Value(register), Argument::Value(value)) => {
                    frame.registers[register.index()] = self.value(caller, value)?;
                }
                (Parameter::Pointer(inner), Argument::Pointer(outer)) => {
                    frame.variables[inner.index()] = caller.variables[outer.index()];
                }
                _ => return Err(Undefined),
            }
        }
        let flow = self.block(function, &mut frame, &function.body)?;
        self.stack.truncate(base);
        Ok(if let Flow::Return(results) = flow {
            results
        } else {
            vec![Datum::Zero; function.results.len()]
        })
    }

    fn block(
        &mut self,
        function: &Function,
        frame: &mut Frame,
        block: &[Instruction],
    ) -> Outcome<Flow> {
        spend(&mut self.steps_left, 1 + block.len())?;
        let mut rest = block;
        while let [instruction, tail @ ..] = rest {
            rest = tail;
            if self.scalar_instruction(function, frame, &instruction.kind) {
                continue;
            }
            self.origin = instruction.origin;
            match self.instruction(function, frame, &instruction.kind)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn instruction(
        &mut self,
        function: &Function,
        frame: &mut Frame,
        kind: &Kind,
    ) -> Outcome<Flow> {
        match kind {
            Kind::Operation(result) => {
                frame.registers[result.index()] = self.operation(function, frame, *result)?
            }
            Kind::Load { result, address } => {
                frame.registers[result.index()] = self.load(function, frame, address)?
            }
            Kind::Store { address, value } => self.store(function, frame, address, *value)?,
            Kind::Call { results, function, arguments } => {
                for (result, datum) in results.iter().zip(self.call(frame, *function, arguments)?) {
                    frame.registers[result.index()] = datum;
                }
            }
            Kind::If { condition, then, otherwise } => {
                let taken =
                    if self.value(frame, *condition)?.lanes()[0] == 1 { then } else { otherwise };
                return self.block(function, frame, taken);
            }
            Kind::Scope { label, body } | Kind::Loop { label, body } => loop {
                match self.block(function, frame, body)? {
                    Flow::Next if matches!(kind, Kind::Loop { .. }) => {}
                    Flow::Exit(target) if target == *label => break,
                    flow => return Ok(flow),
                }
            },
            Kind::Exit(label) => return Ok(Flow::Exit(*label)),
            Kind::Return(values) => return Ok(Flow::Return(self.values(frame, values)?)),
            Kind::Panic => return Err(Panic),
            // There is one invocation, and no device.
            Kind::Require(_) | Kind::Barrier(_) => {}
            _ => return Err(NotConstant),
        }
        Ok(Flow::Next)
    }

    fn value(&self, frame: &Frame, value: Value) -> Outcome<Datum> {
        let (id, constant) = match value {
            Value::Register(register) => {
                return frame.registers.get(register.index()).cloned().ok_or(NotConstant);
            }
            Value::Constant(id) => (id, self.module.constant(id)),
        };
        Ok(match &constant.kind {
            ConstantKind::Composite(parts) if !constant.ty.is_primitive() => {
                if let Some(known) = self.aggregates.borrow().get(&id) {
                    return Ok(known.clone());
                }
                let parts = parts.iter().map(|&part| self.value(frame, Value::Constant(part)));
                let datum = Datum::Aggregate(Rc::new(parts.collect::<Outcome<_>>()?));
                self.aggregates.borrow_mut().entry(id).or_insert(datum).clone()
            }
            _ => self.module.lanes(value).map_or(Datum::Zero, Datum::Primitive),
        })
    }

    fn values(&self, frame: &Frame, values: &[Value]) -> Outcome<Vec<Datum>> {
        values.iter().map(|&value| self.value(frame, value)).collect()
    }

    fn operation(
        &mut self,
        function: &Function,
        frame: &Frame,
        result: Register,
    ) -> Outcome<Datum> {
        let (operation, ty) = (function.operation(result), function.registers[result.index()].ty);
        match (operation.op, &operation.operands[..]) {
            (Op::Construct, parts) if !ty.is_primitive() => {
                Ok(Datum::Aggregate(Rc::new(self.values(frame, parts)?)))
            }
            (Op::Extract, &[composite, index]) => {
                let path = self.path(frame, &[Step::Index(index)])?;
                read(
                    self.module,
                    &self.value(frame, composite)?,
                    function.type_of(self.module, composite),
                    &path,
                )
            }
            (Op::Insert, &[composite, index, part]) => {
                let (mut composite, part) =
                    (self.value(frame, composite)?, self.value(frame, part)?);
                let path = self.path(frame, &[Step::Index(index)])?;
                write(self.module, &mut composite, ty, &path, part, &mut self.steps_left)?;
                Ok(composite)
            }
            (op, operands) => {
                let mut primitives = [Primitive::FALSE; 5];
                let mut count = 0;
                while count < operands.len().min(primitives.len()) {
                    let ty = function.type_of(self.module, operands[count]);
                    primitives[count] =
                        Primitive { ty, lanes: self.value(frame, operands[count])?.lanes() };
                    count += 1;
                }
                let failure = if op.is_derivative() { NotConstant } else { Undefined };
                evaluate(op, &primitives[..count], ty).map(Datum::Primitive).ok_or(failure)
            }
        }
    }

    fn path(&self, frame: &Frame, steps: &[Step]) -> Outcome<Vec<u32>> {
        let mut path = Vec::new();
        for step in steps {
            path.push(match *step {
                Step::Member(member) => member,
                Step::Index(index) => self.value(frame, index)?.lanes()[0] as u32,
            });
        }
        Ok(path)
    }

    fn root(
        &mut self,
        function: &Function,
        frame: &Frame,
        root: Root,
    ) -> Outcome<(&mut Datum, TypeId)> {
        let id = match root {
            Root::Variable(variable) => {
                let ty = function.variables[variable.index()].ty;
                return Ok((&mut self.stack[frame.variables[variable.index()]], ty));
            }
            Root::Global(id) => id,
            Root::Pointer(_) => return Err(NotConstant),
        };
        let global = self.module.global(id);
        if self.globals[id.index()].is_none() && global.class == StorageClass::Private {
            self.globals[id.index()] =
                Some(global.initializer.map_or(Ok(Datum::Zero), |all| self.value(frame, all))?);
        }
        Ok((self.globals[id.index()].as_mut().ok_or(NotConstant)?, global.ty))
    }

    fn load(&mut self, function: &Function, frame: &Frame, address: &Address) -> Outcome<Datum> {
        let (module, path) = (self.module, self.path(frame, &address.path)?);
        let (datum, ty) = self.root(function, frame, address.root)?;
        read(module, datum, ty, &path)
    }

    fn store(
        &mut self,
        function: &Function,
        frame: &Frame,
        address: &Address,
        value: Value,
    ) -> Outcome<()> {
        let (module, mut steps_left) = (self.module, self.steps_left);
        let (path, part) = (self.path(frame, &address.path)?, self.value(frame, value)?);
        let (datum, ty) = self.root(function, frame, address.root)?;
        write(module, datum, ty, &path, part, &mut steps_left)?;
        self.steps_left = steps_left;
        Ok(())
    }
}

fn spend(steps_left: &mut u64, steps: usize) -> Outcome<()> {
    *steps_left = steps_left.checked_sub(steps as u64).ok_or(StepLimit)?;
    Ok(())
}

/// The type of a part and the number of parts.
fn part_of(module: &Module, ty: TypeId, index: u32) -> Outcome<(TypeId, usize)> {
    let count = module.part_count(ty).filter(|&count| index < count).ok_or(Undefined)?;
    Ok((module.part_type(ty, index).ok_or(Undefined)?, count as usize))
}

fn read(module: &Module, datum: &Datum, ty: TypeId, path: &[u32]) -> Outcome<Datum> {
    let [index, ref rest @ ..] = *path else { return Ok(datum.clone()) };
    let (part_type, _) = part_of(module, ty, index)?;
    match datum {
        Datum::Zero => read(module, datum, part_type, rest),
        Datum::Primitive(lanes) => Ok(Datum::Primitive([lanes[index as usize], 0, 0, 0])),
        Datum::Aggregate(parts) => {
            read(module, parts.get(index as usize).ok_or(Undefined)?, part_type, rest)
        }
    }
}

fn write(
    module: &Module,
    datum: &mut Datum,
    ty: TypeId,
    path: &[u32],
    part: Datum,
    steps: &mut u64,
) -> Outcome<()> {
    let [index, ref rest @ ..] = *path else {
        *datum = part;
        return Ok(());
    };
    let (part_type, count) = part_of(module, ty, index)?;
    if ty.is_primitive() {
        let mut lanes = datum.lanes();
        lanes[index as usize] = part.lanes()[0];
        *datum = Datum::Primitive(lanes);
        return Ok(());
    }
    if !matches!(datum, Datum::Aggregate(parts) if Rc::strong_count(parts) == 1) {
        spend(steps, count)?;
    }
    if let Datum::Zero = datum {
        *datum = Datum::Aggregate(Rc::new(vec![Datum::Zero; count]));
    }
    let Datum::Aggregate(parts) = datum else { return Err(Undefined) };
    write(
        module,
        Rc::make_mut(parts).get_mut(index as usize).ok_or(Undefined)?,
        part_type,
        rest,
        part,
        steps,
    )
}
