//! Turns inferred bodies into IR, for fully known types.
//!
//! Lowering is a partial evaluator. A struct, a tuple, an enum or a closure is a tree of scalars, vectors and arrays
//! that exists only here, and a reference is a [`Place`] whose indices alone are computed at run time. So the IR
//! holds no pointer to its own memory, and a function is specialized on the shapes of its reference arguments.

mod access;
mod arithmetic;
mod array;
mod call;
mod capture;
mod cell;
mod closure;
mod comparison;
mod constant;
mod control;
mod data;
mod debug;
mod derive;
mod expression;
mod floats;
mod growth;
pub(crate) mod handle;
mod index;
mod intrinsic;
mod join;
mod memory;
mod operator;
mod outline;
mod pattern;
mod plan;
mod value;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shader_ir::{self as ir, Op, Origin, TypeId};

pub(crate) use data::primitive_type;
pub(crate) use debug::{AfterFailure, Debugging, Log};
pub(crate) use intrinsic::Emission;
pub(crate) use intrinsic::query::TRANSFORM;
pub(crate) use intrinsic::ray::{RayExchange, storage_class};
pub(crate) use value::{Layout, Length, Memory, Part, Place, Value};

use crate::attribute::Semantics;
use crate::error::{Error, Result};
use crate::infer::{ExpressionFacts, Inference};
use crate::report::Origins;
use crate::session::Session;
use crate::survey::Mistakes;
use crate::syntax::{ExpressionId, LabelId};
use crate::types::{Instance, Type};
use join::JoinId;

/// Why lowering some code gave no value.
pub(crate) enum Stop {
    /// Control never gets past the code.
    Diverged,
    /// The code is refused.
    Failed(Error),
}

/// The result of lowering code that may not finish.
pub(crate) type Flow<T> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The value of code, or `None` if control never gets past it.
pub(crate) fn reached<T>(flow: Flow<T>) -> Result<Option<T>> {
    match flow {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Diverged) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// Builds the IR of one entry point, or of one constant.
pub(crate) struct Lowerer<'session> {
    /// Where the items are.
    pub session: &'session Session,
    /// What has been built.
    pub module: ir::Module,
    /// The function that is being built.
    pub builder: ir::Builder,
    /// Where each instruction comes from.
    pub origins: Origins,
    /// What floats and indices mean in the code that is being lowered.
    pub semantics: Semantics,
    /// Whether indices are checked in spite of `unchecked`. That is needed where a panic cannot end the
    /// invocation, since code then runs past the test that was to protect it.
    pub checks_everything: bool,
    /// Whether a panic was lowered.
    pub has_panic: bool,
    /// Whether a barrier was lowered.
    pub has_barrier: bool,
    /// What a survey has found.
    pub mistakes: Mistakes,
    /// What the entry point hands on by a call.
    pub emission: Emission,
    /// The types that are reached through device pointers.
    pub pointees: FxHashSet<Type>,
    /// Each constant index into a `RuntimeArray`, which the host checks.
    pub constant_descriptor_indices: Vec<(ir::GlobalId, u32)>,
    /// What goes to and comes from the other ray-tracing stages.
    pub rays: RayExchange,
    /// The messages and the log, in `debug` mode.
    pub debugging: Option<Box<Debugging<'session>>>,
    /// The bodies that are being lowered, each for a call in the one before.
    frames: Vec<Frame>,
    joins: Vec<join::Join>,
    cells: cell::Cells,
    plans: FxHashMap<Instance, Rc<plan::Plan>>,
    functions: outline::Functions,
    constants: FxHashMap<Instance, Value>,
    zeros: FxHashMap<Type, Value>,
    tables: FxHashMap<ir::Value, ir::GlobalId>,
    masks_reads: Option<ir::SpecializationId>,
    growth: growth::Growth,
}

/// One body with the values of its variables.
struct Frame {
    instance: Instance,
    inference: Rc<Inference>,
    locals: Vec<Option<Place>>,
    /// For each enclosing loop or labelled block: where `break` goes, and where `continue` goes.
    labels: Vec<(LabelId, JoinId, Option<ir::Label>)>,
    returns: JoinId,
    result: Type,
    /// The call that this body is inlined into.
    call: Option<Origin>,
    /// How many of the user's functions are inlined around this one by choice.
    optional_depth: usize,
    is_library: bool,
    /// Whether `debug` checks its operators, its indices and the preconditions of its calls.
    is_checked: bool,
    /// Whether this is a closure of `instance`, and not its whole body.
    is_closure: bool,
}

impl<'session> Lowerer<'session> {
    /// Starts an empty module, and in it a function called `name`.
    pub fn new(session: &'session Session, name: &str) -> Self {
        Self {
            session,
            module: ir::Module::new(),
            builder: ir::Builder::new(name),
            origins: Origins::default(),
            semantics: Semantics::default(),
            checks_everything: false,
            has_panic: false,
            has_barrier: false,
            mistakes: Mistakes::default(),
            emission: Emission::default(),
            pointees: FxHashSet::default(),
            constant_descriptor_indices: Vec::new(),
            rays: RayExchange::default(),
            debugging: None,
            frames: Vec::new(),
            joins: Vec::new(),
            cells: cell::Cells::default(),
            plans: FxHashMap::default(),
            functions: outline::Functions::default(),
            constants: FxHashMap::default(),
            zeros: FxHashMap::default(),
            tables: FxHashMap::default(),
            masks_reads: None,
            growth: growth::Growth::default(),
        }
    }

    fn frame(&self) -> &Frame {
        &self.frames.as_slice()[self.frames.len() - 1]
    }

    fn frame_mut(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames.as_mut_slice()[last]
    }

    fn facts(&self, id: ExpressionId) -> &ExpressionFacts {
        &self.frame().inference.expressions.as_slice()[id.0]
    }

    /// A type of the current body, fully known.
    fn concrete(&self, ty: &Type) -> Result<Type> {
        if !ty.has_parameters() {
            return self.session.concrete(ty);
        }
        self.session.concrete(&ty.substitute(&self.frame().instance.arguments))
    }

    fn concrete_instance(&self, instance: &Instance) -> Result<Instance> {
        let mut arguments = Vec::with_capacity(instance.arguments.len());
        for argument in &instance.arguments {
            arguments.push(self.concrete(argument)?);
        }
        Ok(Instance { definition: instance.definition, arguments })
    }

    /// The type of an expression, before any adjustment.
    fn type_of(&self, id: ExpressionId) -> Result<Type> {
        self.concrete(&self.facts(id).ty)
    }

    /// The IR type of a value.
    pub fn ir_type(&self, value: ir::Value) -> TypeId {
        self.builder.type_of(&self.module, value)
    }

    /// Applies an operation whose result has the type `ty`.
    pub fn operation(&mut self, op: Op, operands: &[ir::Value], ty: TypeId) -> ir::Value {
        self.builder.operation(&mut self.module, op, operands, ty)
    }

    /// Applies an operation whose result has the type of its first operand.
    pub fn combine(&mut self, op: Op, left: ir::Value, right: ir::Value) -> ir::Value {
        self.operation(op, &[left, right], self.ir_type(left))
    }

    /// Compares lane by lane.
    pub fn compare(&mut self, op: Op, left: ir::Value, right: ir::Value) -> ir::Value {
        self.operation(
            op,
            &[left, right],
            TypeId::vector(ir::Scalar::Bool, self.ir_type(left).lanes().max(1)),
        )
    }

    /// Chooses between two scalars or vectors.
    pub fn select(
        &mut self,
        condition: ir::Value,
        then: ir::Value,
        otherwise: ir::Value,
    ) -> ir::Value {
        self.operation(Op::Select, &[condition, then, otherwise], self.ir_type(then))
    }

    /// Collects the instructions that `build` adds into a block of their own.
    pub fn block<T>(
        &mut self,
        build: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Result<(ir::Block, Option<T>)> {
        self.builder.begin_block();
        let flow = build(self);
        Ok((self.builder.end_block(), reached(flow)?))
    }

    /// Runs `build`'s instructions only if `condition` holds.
    pub fn when(
        &mut self,
        condition: ir::Value,
        build: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        match condition.as_bool() {
            Some(true) => build(self),
            Some(false) => Ok(()),
            None => {
                let (block, _) = self.block(build)?;
                self.builder.branch(condition, block, Vec::new());
                Ok(())
            }
        }
    }

    /// Runs `build`'s instructions only if `condition` does not hold.
    fn unless(
        &mut self,
        condition: ir::Value,
        build: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let opposite = self.operation(Op::Not, &[condition], TypeId::BOOL);
        self.when(opposite, build)
    }

    /// Goes on after the scope or the loop with this label.
    fn exit<T>(&mut self, label: ir::Label) -> Flow<T> {
        self.builder.push(ir::Kind::Exit(label));
        Err(Stop::Diverged)
    }
}
