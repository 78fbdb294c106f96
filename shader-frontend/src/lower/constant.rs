//! Evaluates constants and statics: by lowering them, and where folding does not finish by running the IR.

use shader_ir::{self as ir, EvaluationErrorKind};

use super::value::Mapper;
use super::{Flow, Lowerer, Value};
use crate::attribute::{Floats, Semantics};
use crate::error::{Error, Result};
use crate::limits;
use crate::outline::ItemKind;
use crate::session::Session;
use crate::traits::Callee;
use crate::types::{Instance, Type};

/// rustc evaluates a constant exactly, whatever the options of an entry point that uses it.
const SEMANTICS: Semantics =
    Semantics { floats: Floats::Strict, is_unchecked: false, is_debug: false };

impl Session {
    /// The value of an integer or `bool` constant.
    pub fn evaluate_number(&self, constant: &Instance) -> Result<i128> {
        let depth = self.evaluation_depth.get();
        limits::LENGTH_DEPTH.check(depth)?;
        let mut lowerer = Lowerer::new(self, "");
        self.evaluation_depth.set(depth + 1);
        let value = lowerer.constant(constant);
        self.evaluation_depth.set(depth);
        let bits = value?.plain().ok().and_then(|value| lowerer.module.bits(value));
        let number = lowerer
            .constant_type(constant)?
            .lane()
            .zip(bits)
            .map(|(scalar, bits)| scalar.value_of(bits));
        number.ok_or_else(|| Error::unplaced("this constant is not a number"))
    }
}

/// Lists what a constant's value depends on at run time: its leaves, and the variables that it refers to.
#[derive(Default)]
struct Dependencies {
    leaves: Vec<ir::Value>,
    variables: Vec<ir::Variable>,
}

impl Mapper for Dependencies {
    fn leaf(&mut self, leaf: ir::Value) -> ir::Value {
        self.leaves.push(leaf);
        leaf
    }

    fn variable(&mut self, variable: ir::Variable) -> ir::Root {
        self.variables.push(variable);
        ir::Root::Variable(variable)
    }
}

/// Puts the results of a run in place of the [`Dependencies`], in the same order.
struct Results {
    leaves: std::vec::IntoIter<ir::Value>,
    tables: std::vec::IntoIter<ir::GlobalId>,
}

impl Mapper for Results {
    fn leaf(&mut self, leaf: ir::Value) -> ir::Value {
        self.leaves.next().unwrap_or(leaf)
    }

    fn variable(&mut self, variable: ir::Variable) -> ir::Root {
        self.tables.next().map_or(ir::Root::Variable(variable), ir::Root::Global)
    }
}

impl Lowerer<'_> {
    /// The value of a constant or a static.
    pub fn constant(&mut self, used: &Instance) -> Result<Value> {
        if let Some(value) = self.constants.get(used) {
            return Ok(value.clone());
        }
        let Callee::Item(instance) = self.session.callee(used)? else {
            return Err(Error::internal("a built-in constant"));
        };
        self.check_not_recursive(&instance)?;
        let ty = self.constant_type(&instance)?;
        if self.session.kind(instance.definition) == ItemKind::Static
            && self.session.changes_when_shared(&ty)?
        {
            return Err(Error::unplaced("a `static` that can change cannot be used in a shader")
                .help("put it in a storage buffer"));
        }
        let inference = self.session.inference(&instance)?;
        let value = self.at_compile_time(|this| {
            this.in_frame(&instance, &inference, &ty, None, |_| Ok(inference.body.root))
        })?;
        self.constants.insert(used.clone(), value.clone());
        Ok(value)
    }

    /// The value of the code that `lower` builds, which depends on nothing around it.
    pub(super) fn at_compile_time(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Result<Value> {
        // A panic at compile time is not one of the shader's.
        let had_panic = self.has_panic;
        let (builder, value) =
            self.with_semantics(SEMANTICS, |this| this.in_function(ir::Builder::new(""), lower))?;
        self.has_panic = had_panic;
        self.finish_constant(builder, value.ok_or_else(|| failure(EvaluationErrorKind::Panic))?)
    }

    fn constant_type(&self, constant: &Instance) -> Result<Type> {
        self.session
            .concrete(&self.session.type_of(constant.definition)?.substitute(&constant.arguments))
    }

    fn finish_constant(&mut self, mut builder: ir::Builder, value: Value) -> Result<Value> {
        let mut needed = Dependencies::default();
        value.map(&mut needed);
        if needed.variables.is_empty() && needed.leaves.iter().all(|leaf| leaf.is_constant()) {
            return Ok(value);
        }
        let (leaf_count, mut returned) = (needed.leaves.len(), needed.leaves);
        returned
            .extend(needed.variables.iter().map(|variable| builder.load(&self.module, *variable)));
        let types = returned.iter().map(|value| builder.type_of(&self.module, *value)).collect();
        builder.push(ir::Kind::Return(returned));
        let function = builder.finish(&mut self.module, types);
        let mut leaves = self
            .module
            .evaluate(function, limits::CONSTANT_STEPS.value as u64)
            .map_err(|error| self.origins.place(failure(error.kind), &[error.origin]))?;
        let tables: Vec<_> =
            leaves.split_off(leaf_count).into_iter().map(|contents| self.table(contents)).collect();
        Ok(value.map(&mut Results { leaves: leaves.into_iter(), tables: tables.into_iter() }))
    }
}

fn failure(kind: EvaluationErrorKind) -> Error {
    match kind {
        EvaluationErrorKind::StepLimit => limits::CONSTANT_STEPS.error(),
        EvaluationErrorKind::NotConstant => Error::unplaced("this is not known at compile time"),
        _ => Error::unplaced("evaluating this constant panics")
            .help("`usize` has 32 bits in a shader: compute in `u64`")
            .if_rustc_accepts(),
    }
}
