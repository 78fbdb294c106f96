//! The inputs and outputs of the stages that see whole primitives: tessellation, geometry, task and mesh.
//!
//! There a parameter can be an array with an element for each vertex or primitive. Each of the element's variables is
//! then such an array, and the element alone counts for the locations.

use std::rc::Rc;

use shader_interface::{Primitives, Rate, Stage};
use shader_ir::spirv::{BuiltIn, ExecutionMode, StorageClass};
use shader_ir::{self as ir, TypeId, a_shader_of};

use super::varying::{Site, Slot};
use super::{Declarer, Parameter};
use crate::attribute::{Builtin, Direction, Modes, ParameterAttributes};
use crate::error::{Error, Result};
use crate::lower::{Emission, Flow, Layout, Length, Memory, Part, Place, Value};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::{Head, Type};

/// More vertices, primitives or invocations than any device has for one patch, primitive or workgroup.
const MAXIMUM_COUNT: u32 = 4096;
/// The control points of the largest patch that any device has.
const MAXIMUM_PATCH: u32 = 64;

impl Declarer<'_> {
    /// Evaluates the numbers among the modes, and readies the lowering for what the stage emits.
    pub(super) fn count_primitives(&mut self, modes: &Modes, origin: &Span) -> Result<()> {
        for (mode, written) in &modes.counts {
            let count = self.number(written, self.function, origin)?;
            if !(1..=MAXIMUM_COUNT).contains(&count) {
                return Err(Error::new(
                    &origin.token(written.span()),
                    format!("this cannot be {count}"),
                )
                .help(format!("use a number from 1 to {MAXIMUM_COUNT}; devices allow fewer")));
            }
            self.counts.push((*mode, count));
        }
        if self.stage == Stage::Geometry && self.count(ExecutionMode::Invocations) == 0 {
            self.counts.push((ExecutionMode::Invocations, 1));
        }
        let vertices = self.count(ExecutionMode::OutputVertices);
        let (taken, made) = (modes.taken(self.stage), modes.made());
        self.primitives = Primitives { taken, made, output_vertices: vertices, ..Primitives::NONE };
        self.lowerer.emission = match self.stage {
            Stage::TessellationControl => Emission::ControlPoint,
            Stage::Geometry => {
                let zero = Value::Plain(self.lowerer.module.u32(0));
                let count = self.private("emitted", &zero)?;
                Emission::Vertices { outputs: Vec::new(), count, limit: vertices }
            }
            Stage::Mesh => {
                Emission::Mesh([vertices, self.count(ExecutionMode::OutputPrimitivesEXT)])
            }
            _ => Emission::Nothing,
        };
        Ok(())
    }

    fn count(&self, wanted: ExecutionMode) -> u32 {
        self.counts.iter().find(|(mode, _)| *mode == wanted).map_or(0, |(_, count)| *count)
    }

    /// A variable that every function can reach, and that starts as the constant `initial`.
    fn private(&mut self, name: &str, initial: &Value) -> Result<Place> {
        let memory = self.lowerer.flattening(initial);
        let memory = memory.ok_or_else(|| Error::internal("a variable without a type"))?;
        let global =
            self.global(name, StorageClass::Private, memory.ty, ir::Decorations::default());
        let module = &mut self.lowerer.module;
        module.global_mut(global).initializer = match initial {
            Value::Fields(_) => module.composite(memory.ty, &initial.leaves()),
            _ => initial.leaves().pop(),
        };
        Ok(Place::memory(global, memory.layout))
    }

    /// Whether values of this rate come as an array in this stage.
    pub(super) fn is_arrayed(&self, direction: Direction, rate: Option<Rate>) -> bool {
        use Stage::{Geometry, Mesh, TessellationControl, TessellationEvaluation};
        matches!(
            (self.stage, direction, rate),
            (TessellationControl, _, Some(Rate::Vertex))
                | (TessellationEvaluation | Geometry, Direction::Input, Some(Rate::Vertex))
                | (Mesh, Direction::Output, Some(_))
        )
    }

    /// Declares a parameter that is an array with an element for each vertex or primitive.
    pub(super) fn arrayed(&mut self, direction: Direction, parameter: &Parameter) -> Flow<Place> {
        let Parameter { name, ty, attributes, span, .. } = parameter;
        let rate = attributes.rate(self.stage).unwrap_or_default();
        let Some(length) = ty.length().filter(|_| ty.head() == Head::Array) else {
            return Err(self.no_array(direction, rate, parameter).into());
        };
        self.check_length(direction, rate, name, length)?;
        let site = Site::new(direction, name).arrayed(rate, length);
        let slot = self.attributed(site, ty.inner(), attributes, self.function, span)?;
        self.array_of(&slot, ty, length)
    }

    fn no_array(&self, direction: Direction, rate: Rate, parameter: &Parameter) -> Error {
        let (name, ty) = (parameter.name, self.session.display(&parameter.ty));
        let cause = format!(
            "`{name}` is no array, and {} has one of these for each {}",
            a_shader_of(&[self.stage]),
            rate.name()
        );
        let length =
            self.due_length(direction, rate).map_or("N".to_owned(), |due| due.0.to_string());
        let can_be_shared = parameter.attributes.builtin().is_none()
            && matches!(
                (self.stage, direction),
                (Stage::TessellationControl, Direction::Output)
                    | (Stage::TessellationEvaluation, _)
            );
        let other =
            if can_be_shared { ", or mark one value for all `#[shader(patch)]`" } else { "" };
        Error::unplaced(cause).help(format!("make it `[{ty}; {length}]`{other}"))
    }

    /// The length that the modes give to an array, with the words for where it comes from.
    fn due_length(&self, direction: Direction, rate: Rate) -> Option<(u32, &'static str)> {
        match (direction, rate) {
            (Direction::Input, _) => {
                self.primitives.taken.map(|taken| (taken.vertices(), "the input primitive"))
            }
            (_, Rate::Primitive) => {
                Some((self.count(ExecutionMode::OutputPrimitivesEXT), "`output_primitives_ext`"))
            }
            _ => Some((self.primitives.output_vertices, "`output_vertices`")),
        }
    }

    fn check_length(
        &mut self,
        direction: Direction,
        rate: Rate,
        name: &str,
        length: u32,
    ) -> Result<()> {
        if direction == Direction::Input {
            self.primitives.input_vertices = self.primitives.input_vertices.max(length);
        }
        match self.due_length(direction, rate) {
            Some((due, source)) if due != length => {
                let cause = format!("`{name}` has {length} elements, and {source} calls for {due}");
                let may_be_other = self.stage == Stage::Mesh && rate == Rate::Vertex;
                let other =
                    ", or mark it `#[shader(per_primitive_ext)]` if it has one for each primitive";
                let fix = format!("change one of the two{}", if may_be_other { other } else { "" });
                Err(Error::unplaced(cause).help(fix))
            }
            None if !(1..=MAXIMUM_PATCH).contains(&length) => {
                Err(Error::unplaced(format!("no patch has {length} control points"))
                    .help("every device allows from 1 to 32"))
            }
            _ => Ok(()),
        }
    }

    /// Checks that a builtin or a marked field is in an array exactly if it comes as one.
    pub(super) fn check_rate(&self, site: &Site, rate: Option<Rate>) -> Result<()> {
        let own = rate.filter(|_| self.is_arrayed(site.direction, rate));
        if own == site.length.map(|_| site.decorations.rate) {
            return Ok(());
        }
        let describe = |rate: Option<Rate>| match rate {
            Some(rate) => format!("a value for each {}", rate.name()),
            None => "a single value".to_owned(),
        };
        let outer = describe(site.length.map(|_| site.decorations.rate));
        let cause = format!("`{}` is {}, in a struct that is {outer}", site.name, describe(own));
        Err(Error::unplaced(cause).help("make it a parameter of its own"))
    }

    /// Checks that a mesh shader's indices are those of the primitive that it makes.
    pub(super) fn check_indices(&self, builtin: &Builtin) -> Result<()> {
        let names = [
            "primitive_point_indices_ext",
            "primitive_line_indices_ext",
            "primitive_triangle_indices_ext",
        ];
        let Some(made) = self.primitives.made.filter(|_| names.contains(&builtin.name)) else {
            return Ok(());
        };
        let due = names[made.vertices() as usize - 1];
        if due == builtin.name {
            return Ok(());
        }
        Err(Error::unplaced(format!("`{}` does not fit a mesh of {}", builtin.name, made.name()))
            .help(format!("use `{due}`")))
    }

    /// The place of the variables that make up a slot, if there are any.
    fn memory_of(slot: &Slot) -> Option<Memory> {
        let mut root = None;
        let part = part_of(slot, &mut root);
        let (address, layout) = (root?.into(), part.layout.clone());
        Some(Memory { address, layout, in_range: None, exists: None }.part(&part))
    }

    /// The array of type `ty` whose elements are made of the slot's variables, each of which is an array.
    fn array_of(&mut self, slot: &Slot, ty: &Type, length: u32) -> Flow<Place> {
        let Some(Memory { address, layout: element, .. }) = Self::memory_of(slot) else {
            return self.nothing(ty);
        };
        let layout = Layout::Array { element, length: Length::Fixed(length), whole: None };
        Ok(Place::memory(address, Rc::new(layout)))
    }

    fn nothing(&mut self, ty: &Type) -> Flow<Place> {
        let empty = self.lowerer.zero(ty)?;
        self.lowerer.variable(&empty)
    }

    /// An output of a whole patch. Its invocations share it, so the body writes it directly.
    pub(super) fn shared_output(&mut self, slot: &Slot, ty: &Type) -> Flow<Place> {
        Self::memory_of(slot).map_or_else(|| self.nothing(ty), |memory| Ok(Place::Memory(memory)))
    }

    /// An output of a geometry shader. The body writes a variable, which keeps its value when a vertex is emitted.
    pub(super) fn emitted_output(&mut self, slot: &Slot, parameter: &Parameter) -> Flow<Place> {
        let Some(output) = Self::memory_of(slot) else { return self.nothing(&parameter.ty) };
        let initial = self.read_slot(slot)?;
        let variable = self.private(parameter.name, &initial)?;
        if let Emission::Vertices { outputs, .. } = &mut self.lowerer.emission {
            outputs.push((variable.clone(), Place::Memory(output)));
        }
        Ok(variable)
    }

    /// The memory that a task shader hands to the mesh workgroups that it starts.
    pub(super) fn task_payload(&mut self, parameter: &Parameter) -> Result<Place> {
        if self.primitives.payload.is_some() {
            return Err(Error::unplaced("an entry point has one task payload")
                .help("put both into one struct"));
        }
        let (global, layout) =
            self.plain_memory(parameter, StorageClass::TaskPayloadWorkgroupEXT, "a task payload")?;
        let module = &mut self.lowerer.module;
        module.global_mut(global).keep = true;
        let shape = module.type_name(module.global(global).ty);
        self.primitives.payload = Some(Symbol::new(&shape).as_str());
        if self.stage == Stage::Task {
            self.lowerer.emission = Emission::Payload(global);
        }
        Ok(Place::memory(global, layout))
    }

    /// Declares where the result goes, in a stage in which that is not simply the outputs.
    pub(super) fn special_result(&mut self, ty: &Type, span: &Span) -> Flow<Option<Place>> {
        let fix = match self.stage {
            _ if matches!(ty.head(), Head::Tuple | Head::Never) && ty.arguments().is_empty() => {
                return Ok(None);
            }
            Stage::TessellationControl => return self.own_control_point(ty, span).map(Some),
            Stage::Geometry => {
                "take each output as `&mut`, and call `emit_vertex()` for each vertex"
            }
            Stage::Mesh => "take each output as `&mut [T; N]`",
            _ => return Ok(None),
        };
        Err(Error::new(span, format!("{} cannot return its outputs", a_shader_of(&[self.stage])))
            .help(fix)
            .into())
    }

    /// The element of the output patch that this invocation makes.
    fn own_control_point(&mut self, ty: &Type, span: &Span) -> Flow<Place> {
        let site = Site::new(Direction::Output, "output")
            .arrayed(Rate::Vertex, self.primitives.output_vertices);
        let slot =
            self.attributed(site, ty, &ParameterAttributes::default(), self.function, span)?;
        let Some(memory) = Self::memory_of(&slot) else { return self.nothing(ty) };
        let id = self.builtin_input(BuiltIn::InvocationId, "invocation_id", TypeId::U32);
        let id = self.lowerer.builder.load(&self.lowerer.module, id);
        let id = self.lowerer.operation(ir::Op::Convert, &[id], TypeId::U32);
        Ok(Place::Memory(Memory { address: memory.address.index(id), ..memory }))
    }
}

/// How a slot's value lies in its variables, one of which is put into `root`.
fn part_of(slot: &Slot, root: &mut Option<ir::GlobalId>) -> Part {
    let mut each = |slots: &[Slot]| slots.iter().map(|slot| part_of(slot, root)).collect();
    let layout = match slot {
        Slot::Variable(global, layout, _) => Layout::Apart(*root.insert(*global), layout.clone()),
        Slot::Constant(empty) => Layout::Fields(each(
            &empty.parts().iter().cloned().map(Slot::Constant).collect::<Vec<_>>(),
        )),
        Slot::Fields(fields) => Layout::Fields(each(fields)),
        Slot::Elements(elements) => Layout::Split(each(elements), None),
    };
    Part { steps: Vec::new(), layout: Rc::new(layout) }
}
