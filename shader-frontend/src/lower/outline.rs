//! Functions of the IR, each specialized on the shapes of its arguments.
//!
//! The run-time values inside the arguments become parameters, and so does each variable of the caller that a
//! reference leads into. Globals stay what they are, so shared memory is never copied in or out.

use rustc_hash::FxHashMap;
use shader_ir::{self as ir, TypeId};

use super::plan::Plan;
use super::value::Mapper;
use super::{Flow, Lowerer, Value, reached};
use crate::attribute::Semantics;
use crate::error::Result;
use crate::types::Instance;

/// SPIR-V allows 255 parameters.
const MAXIMUM_PARAMETERS: usize = 255;

/// The functions that have been built.
#[derive(Default)]
pub(super) struct Functions(FxHashMap<Specialization, ir::FunctionId>);

#[derive(PartialEq, Eq, Hash)]
struct Specialization {
    instance: Instance,
    /// The arguments, with a placeholder for each run-time value and numbered stand-ins for the variables.
    shapes: Value,
    variables: Vec<TypeId>,
    /// A constant may call a function that the shader calls too.
    semantics: Semantics,
}

/// Takes the run-time parts out of arguments.
struct Extraction {
    /// Hands out the variables that the callee's builder will, in the same order.
    stand_ins: ir::Builder,
    leaves: Vec<ir::Value>,
    variables: Vec<(ir::Variable, ir::Variable)>,
    has_cell: bool,
}

impl Mapper for Extraction {
    fn leaf(&mut self, leaf: ir::Value) -> ir::Value {
        self.leaves.push(leaf);
        ir::Value::FALSE
    }

    fn variable(&mut self, variable: ir::Variable) -> ir::Root {
        let known = self
            .variables
            .iter()
            .find(|(original, _)| *original == variable)
            .map(|(_, stand_in)| *stand_in);
        ir::Root::Variable(known.unwrap_or_else(|| {
            let stand_in = self.stand_ins.variable(TypeId::BOOL);
            self.variables.push((variable, stand_in));
            stand_in
        }))
    }

    fn cell(&mut self) {
        self.has_cell = true;
    }
}

impl Lowerer<'_> {
    /// Calls a function of the IR. Gives `None` if the arguments cannot be passed to one.
    pub(super) fn call_function(
        &mut self,
        plan: &Plan,
        arguments: &[Value],
    ) -> Flow<Option<Value>> {
        let mut parts = Extraction {
            stand_ins: ir::Builder::new(""),
            leaves: Vec::new(),
            variables: Vec::new(),
            has_cell: false,
        };
        let shapes = Value::fields(arguments.to_vec()).map(&mut parts);
        // The callee could give a cell a shape that the caller has not seen.
        if parts.has_cell || parts.leaves.len() + parts.variables.len() > MAXIMUM_PARAMETERS {
            return Ok(None);
        }
        let variables = parts
            .variables
            .iter()
            .map(|(variable, _)| self.builder.variable_type(*variable))
            .collect();
        let key = Specialization {
            instance: plan.instance.clone(),
            shapes,
            variables,
            semantics: self.semantics,
        };
        let function = match self.functions.0.get(&key) {
            Some(function) => *function,
            None => {
                let types: Vec<_> = parts.leaves.iter().map(|leaf| self.ir_type(*leaf)).collect();
                let function = self.build_function(plan, &key, &types)?;
                self.note_definition(function, plan.instance.definition);
                *self.functions.0.entry(key).or_insert(function)
            }
        };
        let pointers = parts.variables.iter().map(|(variable, _)| ir::Argument::Pointer(*variable));
        let arguments =
            pointers.chain(parts.leaves.iter().copied().map(ir::Argument::Value)).collect();
        let results = self.builder.call(&self.module, function, arguments);
        Ok(Some(self.zero(&plan.result)?.with_leaves(results)))
    }

    fn build_function(
        &mut self,
        plan: &Plan,
        key: &Specialization,
        types: &[TypeId],
    ) -> Result<ir::FunctionId> {
        let mut builder =
            ir::Builder::new(self.session.definition(plan.instance.definition).name().as_str());
        key.variables.iter().for_each(|ty| _ = builder.pointer_parameter(*ty));
        let arguments = key.shapes.with_leaves(types.iter().map(|ty| builder.value_parameter(*ty)));
        let results =
            self.zero(&plan.result)?.leaves().iter().map(|leaf| self.ir_type(*leaf)).collect();
        let (mut builder, returned) = self
            .in_function(builder, |this| this.inline(plan, arguments.parts().to_vec(), None, 0))?;
        if let Some(returned) = returned {
            builder.push(ir::Kind::Return(returned.leaves()));
        }
        Ok(builder.finish(&mut self.module, results))
    }

    /// Runs `build` on another function's builder, and hands that back.
    pub(super) fn in_function<T>(
        &mut self,
        builder: ir::Builder,
        build: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Result<(ir::Builder, Option<T>)> {
        let outer = std::mem::replace(&mut self.builder, builder);
        let flow = build(self);
        Ok((std::mem::replace(&mut self.builder, outer), reached(flow)?))
    }
}
