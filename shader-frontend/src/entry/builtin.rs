//! Builtin inputs and outputs.

use std::rc::Rc;

use shader_ir::spirv::{BuiltIn, StorageClass};
use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::Declarer;
use super::varying::{Site, Slot};
use crate::attribute::{Builtin, BuiltinType, Direction};
use crate::error::{Error, Result};
use crate::lower::{Layout, Value};
use crate::types::{Head, Type};

impl Declarer<'_> {
    pub(super) fn builtin(&mut self, builtin: &Builtin, site: &Site, ty: &Type) -> Result<Slot> {
        let direction = site.direction;
        self.check_indices(builtin)?;
        let zero = self.lowerer.zero(ty)?;
        if let (Head::Data(_), None, [_]) =
            (ty.head(), self.session.as_enum(ty), zero.leaves().as_slice())
        {
            return self.wrapped_builtin(builtin, site, ty);
        }
        let is_transform = builtin.ty == BuiltinType::Transform && self.is_transform(&zero);
        if !is_transform && !has_type(builtin.ty, ty) {
            return Err(Error::unplaced(format!(
                "the builtin `{}` cannot be `{}`",
                builtin.name,
                self.session.display(ty)
            ))
            .help(format!("make it {}", builtin.ty)));
        }
        if self.builtins.contains(&(builtin.spirv, direction)) {
            return Err(Error::unplaced(format!("the builtin `{}` is taken twice", builtin.name))
                .help("keep one of the two"));
        }
        self.builtins.push((builtin.spirv, direction));
        if is_transform {
            return Ok(Slot::Constant(self.transform(builtin, &site.name, &zero)));
        }
        let leaf_type = self.lowerer.ir_type(zero.leaves()[0]);
        if builtin.spirv == BuiltIn::WorkgroupSize {
            let scalar = leaf_type.lane().unwrap_or(Scalar::U32);
            let size = self
                .workgroup_size
                .unwrap_or([1; 3])
                .map(|axis| self.lowerer.module.scalar(scalar, axis.into()));
            return Ok(Slot::Constant(Value::Plain(self.lowerer.operation(
                Op::Construct,
                &size,
                leaf_type,
            ))));
        }
        let initial = zero.with_leaves(self.neutral_output(builtin.spirv, direction, leaf_type));
        let decorations = ir::Decorations {
            builtin: Some(builtin.spirv),
            invariant: site.decorations.invariant,
            rate: site.decorations.rate,
            ..ir::Decorations::default()
        };
        if builtin.spirv == BuiltIn::FragCoord {
            let position = self.fragment_position();
            return Ok(Slot::Variable(position, Rc::new(Layout::Leaf(leaf_type)), None));
        }
        self.interface_variable(site, initial, decorations)
    }

    /// A builtin inside a newtype or a `MaybeUninit`.
    fn wrapped_builtin(&mut self, builtin: &Builtin, site: &Site, ty: &Type) -> Result<Slot> {
        let mut slots = Vec::new();
        for field in self.lowerer.field_types(ty, 0)? {
            let zero = self.lowerer.zero(&field)?;
            slots.push(if zero.leaves().is_empty() {
                Slot::Constant(zero)
            } else {
                self.builtin(builtin, site, &field)?
            });
        }
        Ok(Slot::Fields(slots))
    }

    /// What an output holds so that leaving it alone changes nothing, where that is not zero.
    fn neutral_output(
        &mut self,
        builtin: BuiltIn,
        direction: Direction,
        ty: TypeId,
    ) -> Option<ir::Value> {
        match (builtin, direction) {
            (BuiltIn::PointSize, Direction::Output) => Some(self.lowerer.module.f32(1.0)),
            (BuiltIn::FragDepth, _) => {
                let position = self.fragment_position();
                let position = self.lowerer.builder.load(&self.lowerer.module, position);
                Some(self.lowerer.builder.extract(&mut self.lowerer.module, position, 2))
            }
            (BuiltIn::SampleMask, Direction::Output) => {
                let module = &mut self.lowerer.module;
                let (all, count) =
                    (module.splat(module.part_type(ty, 0)?, u64::MAX), module.part_count(ty)?);
                module.composite(ty, &vec![all; count as usize])
            }
            _ => None,
        }
    }

    /// The one variable for `frag_coord`, which the depth output needs as well.
    fn fragment_position(&mut self) -> ir::GlobalId {
        self.builtin_input(BuiltIn::FragCoord, "frag_coord", TypeId::vector(Scalar::F32, 4))
    }

    /// The variable for an input that the compiler itself reads. It gets this name and type if it is new.
    pub(super) fn builtin_input(
        &mut self,
        builtin: BuiltIn,
        name: &str,
        ty: TypeId,
    ) -> ir::GlobalId {
        let known = self.builtin_inputs.iter().find(|(known, _)| *known == builtin);
        known.map(|(_, global)| *global).unwrap_or_else(|| {
            let decorations =
                ir::Decorations { builtin: Some(builtin), ..ir::Decorations::default() };
            self.global(name, StorageClass::Input, ty, decorations)
        })
    }
}

fn has_type(wanted: BuiltinType, ty: &Type) -> bool {
    let (element, is_array) =
        if ty.head() == Head::Array { (ty.inner(), true) } else { (ty, false) };
    let Some(lane) = element.lane().map(|lane| lane.on_gpu()).filter(|_| ty.length() != Some(0))
    else {
        return false;
    };
    let (is_float, is_integer) = (lane == Scalar::F32, matches!(lane, Scalar::U32 | Scalar::I32));
    let (fits, lanes, wants_array) = match wanted {
        BuiltinType::Bool => (lane == Scalar::Bool, 1, false),
        BuiltinType::Float => (is_float, 1, false),
        BuiltinType::Integer => (is_integer, 1, false),
        BuiltinType::FloatVector(lanes) => (is_float, lanes, false),
        BuiltinType::IntegerVector(lanes) => (is_integer, lanes, false),
        BuiltinType::FloatArray => (is_float, 1, true),
        BuiltinType::Floats(length) => (is_float && ty.length() == Some(length), 1, true),
        BuiltinType::Corners => (is_float && ty.length() == Some(3), 3, true),
        BuiltinType::Transform => return false,
        BuiltinType::IntegerArray => (is_integer, 1, true),
    };
    fits && element.length().unwrap_or(1) == lanes && is_array == wants_array
}
