//! Feeds the inputs to the entry point's body, and hands on its outputs in the way of its stage.

use shader_interface::Stage;
use shader_ir::Origin;

use super::{Declarer, Parameter};
use crate::attribute::{Direction, ParameterAttributes};
use crate::lower::{Flow, Place, Value};
use crate::types::Instance;

impl Declarer<'_> {
    pub(super) fn input(&mut self, parameter: &Parameter) -> Flow<Value> {
        let Parameter { name, span, ty, attributes, .. } = parameter;
        if self.is_arrayed(Direction::Input, attributes.rate(self.stage)) {
            if let Some(padded) = self.overlong_input(parameter)? {
                return Ok(padded);
            }
            let array = self.arrayed(Direction::Input, parameter)?;
            return self.lowerer.load(&array);
        }
        let slot = self.varying(Direction::Input, ty, attributes, name, span)?;
        self.read_slot(&slot)
    }

    pub(super) fn output(&mut self, parameter: &Parameter) -> Flow<Place> {
        let Parameter { name, span, ty, attributes, .. } = parameter;
        if self.is_arrayed(Direction::Output, attributes.rate(self.stage)) {
            return self.arrayed(Direction::Output, parameter);
        }
        let slot = self.varying(Direction::Output, ty, attributes, name, span)?;
        match self.stage {
            Stage::TessellationControl => self.shared_output(&slot, ty),
            Stage::Geometry => self.emitted_output(&slot, parameter),
            _ => {
                let initial = self.read_slot(&slot)?;
                let place = self.lowerer.variable(&initial)?;
                self.pending_outputs.push((slot, place.clone()));
                Ok(place)
            }
        }
    }

    /// Lowers the body with a hole for each parameter, to find its mistakes.
    pub(super) fn survey_body(&mut self) -> Flow<()> {
        let signature = self.session.signature(self.function)?;
        let hole = |ty| {
            let ty = self.session.concrete(ty)?;
            self.lowerer.hole(&ty).or_else(|_| Ok(self.lowerer.zero(&ty)?))
        };
        let arguments = signature.parameters.iter().map(hole).collect::<Flow<_>>()?;
        self.run_body(arguments)
    }

    pub(super) fn run_body(&mut self, arguments: Vec<Value>) -> Flow<()> {
        let result = self.session.concrete(&self.session.signature(self.function)?.result)?;
        let span = self.session.definition(self.function).span();
        if let Some(place) = self.special_result(&result, &span)? {
            let value = self.call_body(arguments)?;
            return self.lowerer.store(&place, &value);
        }
        let attributes = ParameterAttributes::default();
        let returned = self.varying(Direction::Output, &result, &attributes, "output", &span)?;
        let value = self.call_body(arguments)?;
        for (slot, place) in std::mem::take(&mut self.pending_outputs) {
            let written = self.lowerer.load(&place)?;
            self.write_slot(&slot, &written)?;
        }
        if self.stage == Stage::Task {
            // Vulkan wants every task workgroup to end by saying how many it starts.
            let none = self.lowerer.module.u32(0);
            self.lowerer.emit_mesh_tasks(vec![none; 3]);
        }
        self.write_slot(&returned, &value)
    }

    fn call_body(&mut self, arguments: Vec<Value>) -> Flow<Value> {
        self.lowerer.builder.origin = Origin::default();
        let body = Instance { definition: self.function, arguments: Vec::new() };
        self.lowerer.call_entry(&body, arguments)
    }
}
