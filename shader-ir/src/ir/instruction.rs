//! Instructions and addresses.

use spirv::Capability;

use super::{
    Atomic, Barrier, Command, FunctionId, GlobalId, ImageAccess, Label, Register, SpecializationId,
    Subgroup, TypeId, Value, Variable,
};
use crate::Op;

/// The front end's own number for a place in the source. The IR only hands it back in findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub u32);

/// Instructions that run in order. Those after an exit are dead, and are allowed.
pub type Block = Vec<Instruction>;

/// One step of a function.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// What it does.
    pub kind: Kind,
    /// Where it comes from.
    pub origin: Origin,
}

impl Instruction {
    /// An `If` with a single instruction to run.
    pub(crate) fn when(condition: Value, kind: Kind, origin: Origin) -> Self {
        Self {
            kind: Kind::If {
                condition,
                then: vec![Self { kind, origin }],
                otherwise: Block::new(),
            },
            origin,
        }
    }
}

/// What an [`Instruction`] does.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Kind {
    /// Computes the register's [`Operation`], which the function keeps so that it can be found from any use.
    Operation(Register),
    /// Reads memory that is not a laid-out aggregate or a handle.
    Load { result: Register, address: Address },
    /// Writes memory.
    Store { address: Address, value: Value },
    /// Gives, as a `u32`, the length of the runtime array at `address`, which is the last member of a block.
    ArrayLength { result: Register, address: Address },
    /// Reads a specialization constant.
    Specialization { result: Register, constant: SpecializationId },
    /// Calls a function.
    Call { results: Vec<Register>, function: FunctionId, arguments: Vec<Argument> },
    /// Runs one of two blocks.
    If { condition: Value, then: Block, otherwise: Block },
    /// Runs a block once.
    Scope { label: Label, body: Block },
    /// Runs a block again each time that it reaches its end. `continue` is the exit of a scope inside it.
    Loop { label: Label, body: Block },
    /// Goes on after the enclosing scope or loop that has this label.
    Exit(Label),
    /// Leaves the function with its results.
    Return(Vec<Value>),
    /// Ends the invocation, which still meets every barrier on its way out.
    ///
    /// In a module with barriers the invocation gets there by running on, without effect, through what follows.
    /// So a check is `If failed { Panic }` and then the code that it protects, whose indices a pass clamps.
    Panic,
    /// Discards the fragment and ends the invocation.
    Kill,
    /// Discards the fragment, and goes on as a helper invocation.
    Demote,
    /// Tells whether this is a helper invocation by now.
    IsHelperInvocation { result: Register },
    /// Makes the module need a capability, if this is reached after folding.
    Require(Capability),
    /// Orders memory, and may wait for other invocations.
    Barrier(Barrier),
    /// Accesses memory or a texel atomically.
    Atomic(Box<Atomic>),
    /// Samples, reads, writes or queries an image.
    Image(Box<ImageAccess>),
    /// Exchanges values within the subgroup.
    Subgroup(Box<Subgroup>),
    /// Hands work to the rest of the pipeline.
    Command(Box<Command>),
}

/// A computation whose result follows from its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    /// What is computed.
    pub op: Op,
    /// What it is computed from.
    pub operands: Vec<Value>,
    /// Forbids the driver to fuse or rearrange this float operation.
    pub no_contraction: bool,
}

impl Operation {
    pub(crate) fn new(op: Op, operands: &[Value]) -> Self {
        Self { op, operands: operands.to_vec(), no_contraction: false }
    }
}

/// An argument of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// For a value parameter.
    Value(Value),
    /// For a pointer parameter.
    Pointer(Variable),
}

/// A place in memory, or a handle. Its indices must be in range.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// The variable that it is part of.
    pub root: Root,
    /// The way from the root to the part.
    pub path: Vec<Step>,
}

/// Where an [`Address`] starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// A variable of the function.
    Variable(Variable),
    /// A global of the module.
    Global(GlobalId),
    /// Memory at a device address, which may be the same as that of any other.
    Pointer(Pointer),
}

/// A device address, with what lies there. It is valid only where it is accessed, so no access may be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    /// Two `u32` lanes, the lower half first.
    pub address: Value,
    /// A laid-out block that no global has.
    pub pointee: TypeId,
    /// A power of two that divides the address.
    pub alignment: u32,
}

/// One step of an [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A member of a struct.
    Member(u32),
    /// An element of an array, a column of a matrix or a lane of a vector, by a `u32`.
    Index(Value),
}

impl Address {
    /// The address of a member of this struct.
    #[must_use]
    pub fn member(&self, member: u32) -> Self {
        self.step(Step::Member(member))
    }

    /// The address of an element, a column or a lane of this.
    #[must_use]
    pub fn index(&self, index: Value) -> Self {
        self.step(Step::Index(index))
    }

    fn step(&self, step: Step) -> Self {
        let mut path = Vec::with_capacity(self.path.len() + 1);
        path.extend_from_slice(&self.path);
        path.push(step);
        Self { root: self.root, path }
    }
}

impl From<Variable> for Address {
    fn from(variable: Variable) -> Self {
        Self { root: Root::Variable(variable), path: Vec::new() }
    }
}

impl From<GlobalId> for Address {
    fn from(global: GlobalId) -> Self {
        Self { root: Root::Global(global), path: Vec::new() }
    }
}
