//! Lowers calls, and the bodies that are inlined into them.

use std::rc::Rc;

use shader_ir as ir;

use super::join::JoinId;
use super::plan::{Code, Inlining, Plan};
use super::{Flow, Frame, Lowerer, Place, Stop, Value, primitive_type};
use crate::error::{Error, Result};
use crate::infer::{Inference, Meaning};
use crate::known::Known;
use crate::limits;
use crate::resolve::Namespace;
use crate::source::Span;
use crate::syntax::{ExpressionId, Mutability};
use crate::types::{Head, Instance, Type};

/// How many small functions may be inlined into each other.
const MAXIMUM_OPTIONAL_DEPTH: usize = 3;

impl Stop {
    /// Records that the call at `span` led to the error, if this is one.
    pub(super) fn via_call(self, span: &Span) -> Self {
        match self {
            Self::Failed(error) => Self::Failed(error.via(span)),
            Self::Diverged => self,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn call_expression(
        &mut self,
        callee: ExpressionId,
        arguments: &[ExpressionId],
        span: &Span,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let mut ty = self.type_of(callee)?;
        let mut place = self.place(callee, Mutability::Shared)?;
        while let Head::Reference(_) = ty.head() {
            (place, ty) = (self.load(&place)?.referent()?.clone(), ty.inner().clone());
        }
        if self.facts(callee).is_consumed {
            place = Place::Frozen(self.load(&place)?);
        }
        let arguments = self.values(arguments)?;
        let called = match ty.head() {
            Head::Function(definition) => self.call(
                &Instance { definition, arguments: ty.arguments().to_vec() },
                arguments,
                tail,
            ),
            Head::Constructor(id, variant) => Ok(self.construct(
                &Type::new(Head::Data(id), ty.arguments().to_vec()),
                variant,
                arguments,
            )?),
            Head::Closure(..) => self.call_closure(&ty, &place, arguments, tail),
            _ => {
                Err(Error::unplaced(format!("`{}` cannot be called", self.session.display(&ty)))
                    .into())
            }
        };
        called.map_err(|stop| stop.via_call(span))
    }

    pub(super) fn method_call(
        &mut self,
        inference: &Inference,
        id: ExpressionId,
        receiver: ExpressionId,
        arguments: &[ExpressionId],
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let Meaning::Item(method) = &inference.expressions[id.0].meaning else {
            return Err(Error::internal("a call without a method").into());
        };
        let mut values = vec![self.value(receiver)?];
        values.append(&mut self.values(arguments)?);
        self.call(&self.concrete_instance(method)?, values, tail)
            .map_err(|stop| stop.via_call(&inference.body[id].span))
    }

    /// Calls a method of one of the library's traits.
    pub(super) fn call_trait(
        &mut self,
        known: Known,
        name: &str,
        types: Vec<Type>,
        arguments: Vec<Value>,
    ) -> Flow<Value> {
        let definition = self.session.known_member(known, name, Namespace::Value)?;
        self.call(&Instance { definition, arguments: types }, arguments, None)
    }

    /// Calls the library's function that is called `name`.
    pub fn call_library(
        &mut self,
        name: &str,
        types: Vec<Type>,
        arguments: Vec<Value>,
    ) -> Flow<Value> {
        self.call(
            &Instance { definition: self.session.library_function(name)?, arguments: types },
            arguments,
            None,
        )
    }

    /// Lowers an entry point's own body into the current function.
    pub fn call_entry(&mut self, entry: &Instance, arguments: Vec<Value>) -> Flow<Value> {
        let plan = self.plan(entry)?;
        self.inline(&plan, arguments, None, 0)
    }

    fn call(
        &mut self,
        used: &Instance,
        arguments: Vec<Value>,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let _level = limits::descend()?;
        let plan = self.plan(used)?;
        if self.is_checked() {
            self.check_precondition(&plan, &arguments)?;
        }
        let inlining = match &plan.code {
            Code::Operation(op) => return self.call_operation(*op, &arguments, &plan.result),
            Code::Intrinsic(name) => {
                return self.intrinsic(name, &plan.instance, &arguments, &plan.result);
            }
            Code::BuiltIn(known, name) => {
                return self.built_in(*known, name.as_str(), &plan.instance.arguments, arguments);
            }
            Code::Body(inlining, _) => *inlining,
        };
        let depth = self.frames.last().map_or(0, |frame| frame.optional_depth);
        let is_preferred = match inlining {
            Inlining::Always => return self.inline(&plan, arguments, tail, depth),
            Inlining::Preferred => true,
            Inlining::ForVariants => tail.is_some_and(|join| self.has_demand(join)),
            Inlining::Never => false,
        };
        if is_preferred && depth < MAXIMUM_OPTIONAL_DEPTH {
            return self.inline(&plan, arguments, tail, depth + 1);
        }
        match self.call_function(&plan, &arguments)? {
            Some(result) => Ok(result),
            None => self.inline(&plan, arguments, tail, depth),
        }
    }

    fn call_operation(&mut self, op: ir::Op, arguments: &[Value], result: &Type) -> Flow<Value> {
        let mut operands = Vec::with_capacity(arguments.len());
        for argument in arguments {
            operands.push(match argument {
                Value::Reference(place) => self.load(place)?.plain()?,
                value => value.plain()?,
            });
        }
        let ty = primitive_type(result)
            .ok_or_else(|| Error::internal("an operation that gives no number"))?;
        self.promised_operation(op, &operands, ty).map(Value::Plain)
    }

    /// Lowers a function's body where the builder is.
    pub(super) fn inline(
        &mut self,
        plan: &Plan,
        arguments: Vec<Value>,
        tail: Option<JoinId>,
        optional_depth: usize,
    ) -> Flow<Value> {
        self.check_not_recursive(&plan.instance)?;
        let inference = self.session.inference(&plan.instance)?;
        if let Code::Body(_, needs) = &plan.code {
            needs.iter().for_each(|need| self.builder.push(ir::Kind::Require(*need)));
        }
        self.in_frame(&plan.instance, &inference, &plan.result, tail, |this| {
            this.frame_mut().optional_depth = optional_depth;
            for (pattern, argument) in std::iter::zip(&inference.body.parameters, arguments) {
                this.bind_parameter(*pattern, argument)?;
            }
            Ok(inference.body.root)
        })
    }

    /// Lowers the expression that `prepare` gives in a new frame, whose variables it first binds.
    pub(super) fn in_frame(
        &mut self,
        instance: &Instance,
        inference: &Rc<Inference>,
        result: &Type,
        tail: Option<JoinId>,
        prepare: impl FnOnce(&mut Self) -> Flow<ExpressionId>,
    ) -> Flow<Value> {
        self.mistakes.include(&inference.mistakes);
        let tail = tail.filter(|join| self.has_demand(*join));
        let is_library = self.session.is_library(instance.definition);
        if !is_library {
            self.growth.enter(instance.definition, &inference.body);
        }
        let is_checked = !is_library || self.library_is_checked(instance.definition);
        self.in_join(tail, |this, returns| {
            this.frames.push(Frame {
                instance: instance.clone(),
                inference: inference.clone(),
                locals: vec![None; inference.locals.len()],
                labels: Vec::new(),
                returns,
                result: result.clone(),
                call: Some(this.builder.origin),
                optional_depth: this.frames.last().map_or(0, |frame| frame.optional_depth),
                is_library,
                is_checked,
                is_closure: false,
            });
            let value = prepare(this).and_then(|root| this.expression(root, Some(returns)));
            this.frames.pop();
            value
        })
    }

    /// A user's function that is being lowered cannot be called. One of the library can, as in `f(|| f(|| ..))`.
    pub(super) fn check_not_recursive(&self, instance: &Instance) -> Result<()> {
        let is_active = !self.session.is_library(instance.definition)
            && self.frames.iter().any(|frame| !frame.is_closure && frame.instance == *instance);
        if is_active {
            let name = self.session.definition(instance.definition).name();
            return Err(Error::unplaced(format!(
                "`{name}` leads back to itself, and a GPU cannot recurse"
            ))
            .help("rewrite it as a loop, with an array as its stack if it needs one"));
        }
        limits::CALLS.check(self.frames.len())
    }
}
