//! The parameters that only ray-tracing stages have: payloads, attributes, callable data, records and transforms.

use shader_interface::{RayClass, RayData, Stage};
use shader_ir as ir;
use shader_ir::spirv::StorageClass;

use super::{Declarer, Parameter};
use crate::api::LayoutSubject;
use crate::attribute::{Builtin, Passing};
use crate::error::{Error, Result};
use crate::layout::{Block, Rules};
use crate::lower::{Flow, Place, TRANSFORM, Value, storage_class};
use crate::symbol::Symbol;

impl Declarer<'_> {
    pub(super) fn ray_data(&mut self, parameter: &Parameter, class: RayClass) -> Flow<Place> {
        if self.lowerer.rays.rows.iter().any(|row| row.class == class) {
            let error = Error::unplaced(format!("an entry point has one `{}`", class.name()));
            return Err(error.help("put both into one struct").into());
        }
        if class == RayClass::Record {
            return Ok(self.record(parameter)?);
        }
        let zero = self.lowerer.zero(&parameter.ty)?;
        let Some(memory) = self.lowerer.ray_memory(&parameter.ty, class)? else {
            return self.lowerer.variable(&zero);
        };
        let global = self.global(
            parameter.name,
            storage_class(class),
            memory.ty,
            ir::Decorations::default(),
        );
        let place = Place::memory(global, memory.layout.clone());
        // What is sent gets its row at each call, where its receiver is known.
        let is_sent = matches!(class, RayClass::Payload | RayClass::CallableData);
        if !is_sent {
            self.lowerer.note_ray_data(class, &parameter.ty, Some(memory.ty), None);
        }
        if is_sent {
            self.lowerer.store(&place, &zero)?;
        } else if self.stage == Stage::Intersection {
            // On lavapipe, a write that no report follows replaces the attribute of an earlier hit.
            let own = self.global(
                parameter.name,
                StorageClass::Private,
                memory.ty,
                ir::Decorations::default(),
            );
            let variable = Place::memory(own, memory.layout);
            self.lowerer.rays.attribute = Some((variable.clone(), place));
            return self.lowerer.store(&variable, &zero).map(|()| variable);
        } else if class == RayClass::HitAttribute && parameter.passing == Passing::Mutable {
            // It cannot be written here, and nothing that runs after a closest-hit shader could tell.
            let attribute = self.lowerer.load(&place)?;
            return self.lowerer.variable(&attribute);
        }
        Ok(place)
    }

    fn record(&mut self, parameter: &Parameter) -> Result<Place> {
        let host = self.shared_type(parameter, &parameter.ty, LayoutSubject::default())?;
        self.check_fixed_and_read_only("a shader record", &parameter.ty, &host)?;
        let block = Block::new(&mut self.lowerer.module, parameter.name, &host, 0, Rules::Storage)?;
        let (class, size) = (RayClass::Record, host.size);
        let type_name = Symbol::new(&self.session.display(&parameter.ty)).as_str();
        self.lowerer.rays.rows.push(RayData { class, type_name, layout: "", size, receiver: None });
        let root = self
            .global(parameter.name, storage_class(class), block.ty, ir::Decorations::default())
            .into();
        Ok(Place::memory(ir::Address { path: block.contents.steps, ..root }, block.contents.layout))
    }

    /// Whether a value is four columns of three floats, as `Matrix4x3` and glam's affine transforms are.
    pub(super) fn is_transform(&self, example: &Value) -> bool {
        let (leaves, column) = (example.leaves(), ir::TypeId::vector(ir::Scalar::F32, 3));
        leaves.len() == 4 && leaves.iter().all(|&leaf| self.lowerer.ir_type(leaf) == column)
    }

    /// Reads a builtin that is a matrix in SPIR-V, into a value like `example`.
    pub(super) fn transform(&mut self, builtin: &Builtin, name: &str, example: &Value) -> Value {
        let ty = self.lowerer.module.intern_type(TRANSFORM);
        let decorations =
            ir::Decorations { builtin: Some(builtin.spirv), ..ir::Decorations::default() };
        let matrix = ir::Address::from(self.global(name, StorageClass::Input, ty, decorations));
        example.with_leaves((0..4).map(|column| {
            let column = matrix.index(self.lowerer.module.u32(column));
            self.lowerer.builder.load(&self.lowerer.module, column)
        }))
    }
}
