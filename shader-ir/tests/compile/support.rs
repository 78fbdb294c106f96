//! A compact way to write IR, and the validator.

use std::cell::Cell;
use std::io::Write;

use shader_interface::{Stage, Target};
use shader_ir::spirv::{BuiltIn, MemorySemantics, Scope, StorageClass};
use shader_ir::{
    Address, Barrier, Block, Builder, Entry, Finding, FunctionId, Global, GlobalId, Kind, Label,
    Member, Module, Op, Origin, Output, Type, TypeId, Value, Variable,
};
use spirv_tools::TargetEnv;
use spirv_tools::val::{self, Validator};

/// A module and the function that is being written in it.
pub struct Code {
    pub module: Module,
    pub builder: Builder,
    bindings: u32,
}

impl Code {
    pub fn new() -> Self {
        Self { module: Module::new(), builder: Builder::new("main"), bindings: 0 }
    }

    /// A storage block of `u32`s with one member, or a fixed array of such descriptors.
    pub fn storage(
        &mut self,
        name: &str,
        length: Option<u32>,
        descriptors: Option<u32>,
    ) -> GlobalId {
        let (element, stride) = (TypeId::U32, Some(4));
        let array = length.map_or(Type::RuntimeArray { element, stride }, |length| Type::Array {
            element,
            length,
            stride,
        });
        let members = vec![Member {
            name: "data".into(),
            ty: self.module.intern_type(array),
            offset: Some(0),
        }];
        let mut ty =
            self.module.intern_type(Type::Struct { name: "Block".into(), members, block: true });
        if let Some(length) = descriptors {
            ty = self.module.intern_type(Type::Array { element: ty, length, stride: None });
        }
        let mut global = Global::new(name, StorageClass::StorageBuffer, ty, Origin::default());
        (global.decorations.set, global.decorations.binding) = (Some(0), Some(self.bindings));
        self.bindings += 1;
        self.module.add_global(global)
    }

    pub fn slice(&mut self, name: &str) -> Address {
        Address::from(self.storage(name, None, None)).member(0)
    }

    pub fn builtin(&mut self, builtin: BuiltIn) -> Value {
        let mut global = Global::new("id", StorageClass::Input, TypeId::U32, Origin::default());
        global.decorations.builtin = Some(builtin);
        let global = self.module.add_global(global);
        self.load(global)
    }

    pub fn u32(&mut self, value: u32) -> Value {
        self.module.u32(value)
    }

    /// An operation whose result has the type of its last operand.
    pub fn apply(&mut self, op: Op, operands: &[Value]) -> Value {
        let ty = self.builder.type_of(&self.module, operands[operands.len() - 1]);
        self.builder.operation(&mut self.module, op, operands, ty)
    }

    pub fn test(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.builder.operation(&mut self.module, op, &[a, b], TypeId::BOOL)
    }

    pub fn load(&mut self, address: impl Into<Address>) -> Value {
        self.builder.load(&self.module, address)
    }

    pub fn variable(&mut self, value: Value) -> Variable {
        let variable = self.builder.variable(self.builder.type_of(&self.module, value));
        self.builder.store(variable, value);
        variable
    }

    pub fn block(&mut self, body: impl FnOnce(&mut Self)) -> Block {
        self.builder.begin_block();
        body(self);
        self.builder.end_block()
    }

    pub fn branch(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (then, otherwise) = (self.block(then), self.block(otherwise));
        self.builder.branch(condition, then, otherwise);
    }

    pub fn when(&mut self, condition: Value, kind: Kind) {
        self.branch(condition, |code| code.builder.push(kind), |_| {});
    }

    pub fn scope(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let label = self.builder.label();
        let body = self.block(|code| body(code, label));
        self.builder.push(Kind::Scope { label, body });
    }

    /// `for index in 0..end`, as the front end lowers it. The body gets the index and the labels to break and continue.
    pub fn count_to(&mut self, end: Value, body: impl FnOnce(&mut Self, Value, [Label; 2])) {
        let (zero, one, label) = (self.u32(0), self.u32(1), self.builder.label());
        let (start, end, item) =
            (self.variable(zero), self.variable(end), self.builder.variable(TypeId::U32));
        let iteration = |code: &mut Self, next| {
            code.scope(|code, some| {
                let (index, end) = (code.load(start), code.load(end));
                let advance = |code: &mut Self| {
                    let after = code.apply(Op::Add, &[index, one]);
                    code.builder.store(start, after);
                    code.builder.store(item, index);
                    code.builder.push(Kind::Exit(some));
                };
                let is_inside = code.test(Op::Less, index, end);
                code.branch(is_inside, advance, |code| code.builder.push(Kind::Exit(label)));
            });
            let index = code.load(item);
            body(code, index, [label, next]);
        };
        let body = self.block(|code| code.scope(iteration));
        self.builder.push(Kind::Loop { label, body });
    }

    /// Moves a counter one step towards `end` and gives its value from before, or exits if it is there.
    pub fn step(&mut self, counter: Variable, end: Value, is_rising: bool, exit: Label) -> Value {
        let (test, step) =
            if is_rising { (Op::GreaterEqual, Op::Add) } else { (Op::LessEqual, Op::Subtract) };
        let (position, one) = (self.load(counter), self.u32(1));
        let is_done = self.test(test, position, end);
        self.when(is_done, Kind::Exit(exit));
        let next = self.apply(step, &[position, one]);
        self.builder.store(counter, next);
        position
    }

    pub fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let label = self.builder.label();
        let body = self.block(|code| body(code, label));
        self.builder.push(Kind::Loop { label, body });
    }

    pub fn barrier(&mut self) {
        let semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY;
        let memory = Scope::Workgroup;
        self.builder.push(Kind::Barrier(Barrier {
            execution: Some(memory),
            memory,
            semantics,
            assume_uniform: false,
        }));
    }

    /// Writes another function, in the middle of this one.
    pub fn function(
        &mut self,
        name: &str,
        results: &[TypeId],
        body: impl FnOnce(&mut Self),
    ) -> FunctionId {
        let caller = std::mem::replace(&mut self.builder, Builder::new(name));
        body(self);
        std::mem::replace(&mut self.builder, caller).finish(&mut self.module, results.to_vec())
    }

    pub fn finish(mut self) -> (Module, Entry) {
        let entry = Entry {
            function: self.builder.finish(&mut self.module, Vec::new()),
            name: "main".into(),
            stage: Stage::Compute,
            counts: Vec::new(),
            modes: Vec::new(),
            workgroup_size: Some([8, 1, 1]),
            allows_divergent_barriers: false,
            origin: Origin::default(),
        };
        (self.module, entry)
    }

    /// Compiles and validates, and also gives the text of the finished IR.
    pub fn compile(self) -> Result<(Output, String), Vec<Finding>> {
        let (mut module, entry) = self.finish();
        let output = shader_ir::compile(&mut module, &entry, Target::Vulkan1_2, None)?;
        let text = module.print(entry.function);
        validate(&output, &text);
        Ok((output, text))
    }
}

pub fn validate(output: &Output, context: &str) {
    let environment = match output.requirements.target() {
        Target::Vulkan1_1 => TargetEnv::Vulkan_1_1,
        Target::Vulkan1_2 => TargetEnv::Vulkan_1_2,
        _ => TargetEnv::Vulkan_1_3,
    };
    let is_installed = || std::process::Command::new("spirv-val").arg("--version").output().is_ok();
    match val::create(Some(environment)).validate(&output.words, None) {
        Ok(()) => {}
        Err(_) if !is_installed() => skip("its validation, because spirv-val is not installed"),
        Err(error) => panic!("{error}\n{context}"),
    }
}

/// Says by name that a part of the running test cannot run here. In CI that is a failure.
pub fn skip(reason: impl std::fmt::Display) {
    assert!(
        std::env::var_os("CI").is_none_or(|value| value.is_empty()),
        "this test cannot run: {reason}"
    );
    thread_local!(static HAS_REPORTED: Cell<bool> = const { Cell::new(false) });
    if !HAS_REPORTED.replace(true) {
        // The test harness captures `eprintln!`, and hides it when the test passes.
        _ = writeln!(
            std::io::stderr(),
            "SKIPPED {}: {reason}",
            std::thread::current().name().unwrap_or_default()
        );
    }
}
