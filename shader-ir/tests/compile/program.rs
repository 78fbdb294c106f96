//! Generates random programs with every kind of control flow, in the naive style of a front end.

use shader_ir::{
    Address, Argument, Entry, FunctionId, GlobalId, Kind, Label, Module, Op, Scalar, Type, TypeId,
    Value, Variable,
};

use crate::support::Code;

/// The number of words in the buffer that a program reads and writes.
pub const WORDS: u32 = 8;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub fn generate(seed: u64) -> (Module, Entry, GlobalId) {
    let mut code = Code::new();
    let buffer = code.storage("memory", Some(WORDS), None);
    let mut generator = Generator {
        random: Random(seed),
        memory: Address::from(buffer).member(0),
        has_barriers: seed.is_multiple_of(4),
        helpers: Vec::new(),
        frame: Frame::default(),
    };
    for index in 0..generator.random.below(3) {
        let helper = code.function(&format!("helper{index}"), &[TypeId::U32; 2], |code| {
            generator.function(code, true)
        });
        generator.helpers.push(helper);
    }
    generator.function(&mut code, false);
    let (module, entry) = code.finish();
    (module, Entry { allows_divergent_barriers: true, ..entry }, buffer)
}

struct Generator {
    random: Random,
    memory: Address,
    has_barriers: bool,
    /// Each takes a value and a variable, and returns two values.
    helpers: Vec<FunctionId>,
    frame: Frame,
}

#[derive(Default)]
struct Frame {
    is_helper: bool,
    numbers: Vec<Variable>,
    flags: Vec<Variable>,
    /// Arrays and vectors of four numbers.
    tables: Vec<Variable>,
    values: Vec<Value>,
    conditions: Vec<Value>,
    labels: Vec<Label>,
}

impl Generator {
    fn function(&mut self, code: &mut Code, is_helper: bool) {
        self.frame = Frame { is_helper, ..Frame::default() };
        if is_helper {
            self.frame.values.push(code.builder.value_parameter(TypeId::U32));
            self.frame.numbers.push(code.builder.pointer_parameter(TypeId::U32));
        }
        for _ in 0..3 {
            let word = self.word(code);
            let value = code.load(word);
            self.frame.values.push(value);
            self.frame.numbers.push(code.variable(value));
        }
        self.frame.flags = vec![code.variable(Value::FALSE), code.variable(Value::TRUE)];
        let array =
            code.module.intern_type(Type::Array { element: TypeId::U32, length: 4, stride: None });
        for ty in [array, TypeId::vector(Scalar::U32, 4)] {
            let zero = code.module.zero(ty);
            self.frame.tables.push(code.variable(zero));
        }
        self.statements(code, if is_helper { 3 } else { 5 });
        for variable in self.frame.numbers.clone() {
            let value = code.load(variable);
            self.record(code, value);
        }
        self.leave(code);
    }

    fn word(&mut self, code: &mut Code) -> Address {
        self.memory.index(code.u32(1 + self.random.below(WORDS as usize - 1) as u32))
    }

    /// Mixes a value into the first word, so that the order of effects shows in the result.
    fn record(&mut self, code: &mut Code, value: Value) {
        let (trace, factor) = (self.memory.index(code.u32(0)), code.u32(31));
        let before = code.load(trace.clone());
        let scaled = code.apply(Op::Multiply, &[before, factor]);
        let after = code.apply(Op::Add, &[scaled, value]);
        code.builder.store(trace, after);
    }

    fn leave(&mut self, code: &mut Code) {
        let results = (0..2 * self.frame.is_helper as usize)
            .map(|_| self.random.pick(&self.frame.values))
            .collect();
        code.builder.push(Kind::Return(results));
    }

    fn statements(&mut self, code: &mut Code, depth: u32) {
        let visible = (self.frame.values.len(), self.frame.conditions.len());
        for _ in 0..self.random.below(4) + depth as usize / 2 {
            if depth > 0 && self.random.below(2) == 0 {
                self.construct(code, depth - 1)
            } else {
                self.simple(code)
            }
        }
        self.frame.values.truncate(visible.0);
        self.frame.conditions.truncate(visible.1);
    }

    fn arm(&mut self, code: &mut Code, depth: u32) {
        self.statements(code, depth);
        match self.random.below(24) {
            0..8 if !self.frame.labels.is_empty() => {
                code.builder.push(Kind::Exit(self.random.pick(&self.frame.labels)))
            }
            8..12 if !self.frame.labels.is_empty() => {
                code.builder.push(Kind::Exit(self.frame.labels[self.frame.labels.len() - 1]));
            }
            12 => self.leave(code),
            13 if self.random.below(3) == 0 => code.builder.push(Kind::Panic),
            _ => return,
        }
        if self.random.below(4) == 0 {
            self.statements(code, 0);
        }
    }

    fn labelled(&mut self, code: &mut Code, labels: &[Label], depth: u32) {
        self.frame.labels.extend(labels);
        self.arm(code, depth);
        self.frame.labels.truncate(self.frame.labels.len() - labels.len());
    }

    fn construct(&mut self, code: &mut Code, depth: u32) {
        match self.random.below(10) {
            8 => self.counted(code),
            9 => self.filtered(code),
            0 | 1 => code.scope(|code, label| self.labelled(code, &[label], depth)),
            2 => {
                let (bound, most) = (self.number(code, 1), code.u32(3));
                let end = code.apply(Op::Min, &[bound, most]);
                code.count_to(end, |code, index, labels| {
                    self.frame.values.push(index);
                    self.labelled(code, &labels, depth);
                    self.frame.values.pop();
                });
            }
            choice => {
                let (condition, depth) =
                    (self.condition(code, 2), if choice == 3 { 0 } else { depth });
                let then = code.block(|code| self.arm(code, depth));
                let otherwise =
                    if choice > 5 { Vec::new() } else { code.block(|code| self.arm(code, depth)) };
                code.builder.branch(condition, then, otherwise);
            }
        }
    }

    /// An innermost loop with affine indices, and perhaps a second counter as `zip` has.
    fn counted(&mut self, code: &mut Code) {
        let [bound, base, stride, length, second_start, second_end] =
            [(); 6].map(|()| self.number(code, 1));
        let [zero, most, slack] =
            [0, 12, self.random.pick(&[0, 9, 60])].map(|number| code.u32(number));
        let [is_rising, is_second_rising] = [(); 2].map(|()| self.random.below(3) > 0);
        let far = code.apply(Op::Min, &[bound, most]);
        let (first, end) =
            if is_rising { (code.variable(zero), far) } else { (code.variable(far), zero) };
        let second = match self.random.below(4) {
            0 => None,
            1 => Some(self.random.pick(&self.frame.numbers)),
            _ => Some(code.variable(second_start)),
        };
        let witness = (self.random.below(3) == 0).then(|| code.variable(base));
        code.repeat(|code, stop| {
            let index = code.step(first, end, is_rising, stop);
            if let Some(witness) = witness {
                code.builder.store(witness, index);
            }
            if let Some(second) = second {
                let position = code.step(second, second_end, is_second_rising, stop);
                self.record(code, position);
            }
            let scaled = code.apply(Op::Multiply, &[index, stride]);
            let operands = if self.random.below(2) == 0 { [scaled, base] } else { [base, scaled] };
            let position =
                code.apply(self.random.pick(&[Op::Add, Op::Add, Op::Subtract]), &operands);
            let length = code.apply(Op::Add, &[length, slack]);
            let (clamped, is_inside) = (
                code.apply(Op::ClampIndex, &[position, length]),
                code.test(Op::Less, position, length),
            );
            self.record(code, clamped);
            code.branch(is_inside, |code| self.record(code, index), |_| {});
            code.scope(|code, next| self.labelled(code, &[stop, next], 0));
        });
        if let Some(witness) = witness {
            let last = code.load(witness);
            self.record(code, last);
        }
    }

    /// A loop whose items are found by an inner one, as `filter` has.
    fn filtered(&mut self, code: &mut Code) {
        let [zero, end] = [0, 5].map(|number| code.u32(number));
        let (counter, item) = (code.variable(zero), code.builder.variable(TypeId::U32));
        code.repeat(|code, stop| {
            code.repeat(|code, found| {
                let index = code.step(counter, end, true, stop);
                code.builder.store(item, index);
                let is_wanted =
                    code.test(Op::NotEqual, index, self.random.pick(&self.frame.values));
                code.when(is_wanted, Kind::Exit(found));
            });
            let item = code.load(item);
            self.record(code, item);
            code.scope(|code, next| self.labelled(code, &[stop, next], 0));
        });
    }

    fn simple(&mut self, code: &mut Code) {
        let value = self.number(code, 1);
        match self.random.below(12) {
            0 | 1 => self.record(code, value),
            2 => {
                let condition = self.condition(code, 1);
                code.builder.store(self.random.pick(&self.frame.flags), condition);
            }
            3 | 4 => {
                let element = self.element(code);
                code.builder.store(element, value);
            }
            5 => {
                let table = self.random.pick(&self.frame.tables);
                let parts = [value, self.number(code, 0), value, self.number(code, 0)];
                let ty = code.builder.variable_type(table);
                let whole = code.builder.operation(&mut code.module, Op::Construct, &parts, ty);
                code.builder.store(table, whole);
            }
            6 if !self.helpers.is_empty() => {
                let arguments = vec![
                    Argument::Value(value),
                    Argument::Pointer(self.random.pick(&self.frame.numbers)),
                ];
                self.frame.values.extend(code.builder.call(
                    &code.module,
                    self.random.pick(&self.helpers),
                    arguments,
                ));
            }
            7 if self.has_barriers => code.barrier(),
            _ => code.builder.store(self.random.pick(&self.frame.numbers), value),
        }
    }

    fn element(&mut self, code: &mut Code) -> Address {
        let (index, length) = (self.number(code, 0), code.u32(4));
        Address::from(self.random.pick(&self.frame.tables))
            .index(code.apply(Op::ClampIndex, &[index, length]))
    }

    fn number(&mut self, code: &mut Code, depth: u32) -> Value {
        use Op::*;
        let value = match self.random.below(if depth == 0 { 3 } else { 10 }) {
            0 => return code.u32(self.random.pick(&[0, 1, 2, 3, 4, 7, u32::MAX])),
            1 => return self.random.pick(&self.frame.values),
            2 | 3 => code.load(self.random.pick(&self.frame.numbers)),
            4 => {
                let element = self.element(code);
                code.load(element)
            }
            5 => {
                let operands =
                    [self.condition(code, 0), self.number(code, 0), self.number(code, 0)];
                code.apply(Select, &operands)
            }
            6 => {
                let operands =
                    [self.number(code, depth - 1), code.u32(self.random.pick(&[1, 2, 3, 31]))];
                code.apply(self.random.pick(&[Divide, Remainder, ShiftRight, ShiftLeft]), &operands)
            }
            7 => {
                let whole = code.load(self.random.pick(&self.frame.tables));
                code.builder.extract(&mut code.module, whole, self.random.below(4) as u32)
            }
            _ => {
                let operands = [self.number(code, depth - 1), self.number(code, depth - 1)];
                code.apply(
                    self.random
                        .pick(&[Add, Subtract, Multiply, And, Or, Xor, Min, Max, ClampIndex]),
                    &operands,
                )
            }
        };
        self.frame.values.push(value);
        value
    }

    fn condition(&mut self, code: &mut Code, depth: u32) -> Value {
        use Op::*;
        let condition = match self.random.below(if depth == 0 { 5 } else { 7 }) {
            0 => code.load(self.random.pick(&self.frame.flags)),
            1 if !self.frame.conditions.is_empty() => self.random.pick(&self.frame.conditions),
            5 => {
                let operand = self.condition(code, depth - 1);
                code.apply(Not, &[operand])
            }
            6 => {
                let operands = [self.condition(code, depth - 1), self.condition(code, depth - 1)];
                code.apply(self.random.pick(&[And, Or, Xor, Equal, Less]), &operands)
            }
            _ => {
                let (a, b) = (self.number(code, depth), self.number(code, 0));
                code.test(
                    self.random.pick(&[Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual]),
                    a,
                    b,
                )
            }
        };
        self.frame.conditions.push(condition);
        condition
    }
}
