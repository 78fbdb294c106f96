//! Inputs and outputs. Each scalar, vector or array of those is a variable of its own, with a location.

use std::rc::Rc;

use shader_interface::{Rate, Stage, Varying};
use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, Scalar, TypeId};

use super::Declarer;
use crate::attribute::{Direction, ParameterAttributes};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::lower::{Flow, Layout, Place, Value, handle, primitive_type};
use crate::resolve::DefinitionId;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::{Head, ScalarType, Type};

/// More locations than any device has.
const MAXIMUM_LOCATIONS: u32 = 1024;

/// Where an input comes from, or where an output goes.
pub(super) enum Slot {
    /// A variable. An output has the value that it gets if the shader leaves it alone.
    Variable(ir::GlobalId, Rc<Layout>, Option<Value>),
    /// No variable: it reads as this, and what is written is dropped.
    Constant(Value),
    /// The parts of a struct, a tuple or an enum.
    Fields(Vec<Slot>),
    /// The elements of an array of structs.
    Elements(Vec<Slot>),
}

/// The locations of the inputs, or of the outputs.
#[derive(Default)]
pub(super) struct Locations {
    pub rows: Vec<Varying>,
    next: u32,
}

/// The input or the output that is being declared.
#[derive(Clone)]
pub(super) struct Site {
    pub direction: Direction,
    pub name: String,
    /// What its fields inherit.
    pub decorations: ir::Decorations,
    /// The number of vertices or primitives, if it is an array with an element for each.
    pub length: Option<u32>,
}

impl Site {
    pub fn new(direction: Direction, name: &str) -> Self {
        let decorations = ir::Decorations::default();
        Self { direction, name: name.to_owned(), decorations, length: None }
    }

    /// The same for each of `length` vertices or primitives.
    pub fn arrayed(mut self, rate: Rate, length: u32) -> Self {
        (self.decorations.rate, self.length) = (rate, Some(length));
        self
    }

    fn part(&self, suffix: impl std::fmt::Display) -> Self {
        Self { name: format!("{}{suffix}", self.name), ..self.clone() }
    }
}

impl Declarer<'_> {
    /// Declares a parameter or the result.
    pub(super) fn varying(
        &mut self,
        direction: Direction,
        ty: &Type,
        attributes: &ParameterAttributes,
        name: &str,
        span: &Span,
    ) -> Result<Slot> {
        self.attributed(Site::new(direction, name), ty, attributes, self.function, span)
    }

    fn locations(&mut self, direction: Direction) -> &mut Locations {
        if direction == Direction::Input { &mut self.inputs } else { &mut self.outputs }
    }

    pub(super) fn attributed(
        &mut self,
        mut site: Site,
        ty: &Type,
        attributes: &ParameterAttributes,
        scope: DefinitionId,
        span: &Span,
    ) -> Result<Slot> {
        if attributes.builtin().is_some() || attributes.rate.is_some() {
            let rate = attributes.rate(self.stage);
            self.check_rate(&site, rate)?;
            site.decorations.rate = rate.unwrap_or_default();
        }
        let decorations = &mut site.decorations;
        decorations.interpolation =
            attributes.interpolation.as_deref().copied().unwrap_or(decorations.interpolation);
        decorations.sampling =
            attributes.sampling.as_deref().copied().unwrap_or(decorations.sampling);
        decorations.invariant |= attributes.invariant.is_some();
        if let Some(builtin) = attributes.builtin() {
            return self.builtin(builtin, &site, ty);
        }
        if let Some(index) = &attributes.index {
            decorations.index = Some(self.number(index, scope, span)?);
            if decorations.index > Some(1) {
                return Err(Error::new(
                    &span.token(index.span()),
                    "blending has only the sources 0 and 1",
                )
                .help("use `index = 1` for the second"));
            }
        }
        if let Some(location) = &attributes.location {
            self.locations(site.direction).next = self.number(location, scope, span)?;
        } else if site.decorations.index == Some(1) && attributes.index.is_some() {
            // The second source of a colour shares the location of the first, which it follows.
            self.outputs.next = self.outputs.next.saturating_sub(1);
        }
        self.slot(&site, ty)
    }

    fn slot(&mut self, site: &Site, ty: &Type) -> Result<Slot> {
        match ty.head() {
            Head::Scalar(_) | Head::Vector => self.located(site, ty, ty),
            Head::Array if ty.length().is_some_and(|length| length > MAXIMUM_LOCATIONS) => {
                Err(too_many(site))
            }
            Head::Array if ty.inner().lane().is_some() && ty.length() != Some(0) => {
                self.located(site, ty, ty.inner())
            }
            Head::Array => {
                let elements = (0..ty.length().unwrap_or(0))
                    .map(|index| self.slot(&site.part(format_args!("[{index}]")), ty.inner()));
                elements.collect::<Result<_>>().map(Slot::Elements)
            }
            Head::Tuple | Head::Never => {
                let fields =
                    ty.arguments().iter().enumerate().map(|(index, field)| {
                        self.slot(&site.part(format_args!(".{index}")), field)
                    });
                fields.collect::<Result<_>>().map(Slot::Fields)
            }
            Head::Data(_) if self.session.known_data(ty) == Some(Known::CooperativeMatrix) => {
                Err(self.refuse_varying(
                    site,
                    ty,
                    "`load` it from a storage buffer, in a compute shader",
                ))
            }
            Head::Data(id) if !self.is_handle(ty) && !self.session.is_cell(ty) => {
                self.data_slot(site, ty, id)
            }
            _ => Err(self.refuse_varying(site, ty, self.instead_of_varying(ty))),
        }
    }

    fn instead_of_varying(&self, ty: &Type) -> &'static str {
        match ty.head() {
            _ if handle::name(self.session, ty) == "AccelerationStructure" => "take it by `&`",
            _ if self.is_handle(ty) => {
                "take an image or a sampler by `&`, as a parameter of its own"
            }
            Head::Slice | Head::Data(_) => {
                "for a buffer, add `#[shader(storage_buffer)]` and take it by reference"
            }
            _ => {
                "pass numbers, vectors, or structs of those; a resource is a reference with a binding"
            }
        }
    }

    fn refuse_varying(&self, site: &Site, ty: &Type, fix: &str) -> Error {
        let role = if site.direction == Direction::Input { "an input" } else { "an output" };
        Error::unplaced(format!(
            "`{}` is `{}`, which cannot be {role}",
            site.name,
            self.session.display(ty)
        ))
        .help(fix)
    }

    fn data_slot(&mut self, site: &Site, ty: &Type, id: DefinitionId) -> Result<Slot> {
        let declaration = self.session.declaration(id)?;
        // This also refuses a type that holds itself.
        self.lowerer.zero(ty)?;
        if self.session.as_enum(ty).is_some() {
            if declaration.variants().iter().any(|variant| !variant.fields.is_empty()) {
                return Err(self.refuse_varying(
                    site,
                    ty,
                    "use an enum without data, and pass the data beside it",
                ));
            }
            let tag = self.slot(site, &Type::scalar(ScalarType::I32))?;
            return Ok(Slot::Fields(
                [tag]
                    .into_iter()
                    .chain(declaration.variants().iter().map(|_| Slot::Fields(Vec::new())))
                    .collect(),
            ));
        }
        let mut slots = Vec::new();
        for (number, (field, field_type)) in declaration.variants()[0]
            .fields
            .iter()
            .zip(self.lowerer.field_types(ty, 0)?)
            .enumerate()
        {
            let site = match self.session.known_data(ty) {
                Some(Known::MaybeUninit) => site.clone(),
                _ if self.session.is_library(id) && field.name.as_str().ends_with("_axis") => {
                    site.part(format_args!("[{number}]"))
                }
                _ => site.part(format_args!(".{}", field.name)),
            };
            let attributes = ParameterAttributes::parse(&field.attributes)
                .and_then(|attributes| attributes.for_field(self.stage, site.direction));
            slots.push(match attributes.map_err(|error| field.span.syntax_error(error))? {
                Some(attributes) => self
                    .attributed(site, &field_type, &attributes, id, &field.span)
                    .map_err(|error| error.or_at(&field.span))?,
                None => Slot::Constant(self.lowerer.zero(&field_type)?),
            });
        }
        Ok(Slot::Fields(slots))
    }

    /// One variable of type `ty`, which is `element` or an array of it.
    fn located(&mut self, site: &Site, ty: &Type, element: &Type) -> Result<Slot> {
        self.check_lanes(site, element)?;
        let primitive = primitive_type(element).unwrap_or(TypeId::F32);
        let location = Some(self.locations(site.direction).next);
        if ty.head() == Head::Array {
            (0..ty.length().unwrap_or(0)).try_for_each(|index| {
                self.take_location(&site.part(format_args!("[{index}]")), primitive)
            })?;
        } else {
            self.take_location(site, primitive)?;
        }
        let zero = self.lowerer.zero(ty)?;
        self.interface_variable(site, zero, ir::Decorations { location, ..site.decorations })
    }

    fn check_lanes(&self, site: &Site, ty: &Type) -> Result<()> {
        let fix = match (ty.lane(), self.stage, site.direction) {
            (_, Stage::Compute, _) => {
                "a compute shader has no inputs or outputs besides builtins: \
                 take it by reference, with `#[shader(push_constant)]` or `#[shader(storage_buffer)]`"
            }
            (_, Stage::Task, _) => {
                "a task shader has no inputs or outputs besides builtins: use a `task_payload_workgroup_ext`"
            }
            (_, Stage::Mesh, Direction::Input) => {
                "a mesh shader has no inputs besides builtins: use a buffer or a `task_payload_workgroup_ext`"
            }
            (_, stage, _) if stage.traces() => {
                "a ray-tracing stage has no inputs or outputs besides builtins: use a payload or a buffer"
            }
            (Some(ScalarType::Bool), ..) => "use a `u32` that is 0 or 1",
            (Some(ScalarType::Usize | ScalarType::Isize), ..)
                if self.session.environment.is_ported() =>
            {
                return Ok(());
            }
            (Some(ScalarType::I8 | ScalarType::U8 | ScalarType::Usize | ScalarType::Isize), ..) => {
                "use a 32-bit integer"
            }
            (
                Some(ScalarType::I64 | ScalarType::U64 | ScalarType::F64),
                Stage::Fragment,
                Direction::Output,
            ) => "no attachment has 64-bit channels: use 32 bits",
            _ => return Ok(()),
        };
        Err(self.refuse_varying(site, ty, fix))
    }

    fn take_location(&mut self, site: &Site, ty: TypeId) -> Result<()> {
        let width =
            |row: &Varying| if row.scalar.bits() == 64 && row.components > 2 { 2 } else { 1 };
        let locations = self.locations(site.direction);
        if locations.next >= MAXIMUM_LOCATIONS {
            return Err(too_many(site));
        }
        let name = Symbol::new(&site.name).as_str();
        let (location, index) = (locations.next, site.decorations.index.unwrap_or(0));
        let row = Varying {
            name,
            location,
            scalar: ty.lane().unwrap_or(Scalar::F32),
            components: ty.lanes(),
            index,
            rate: site.decorations.rate,
        };
        let overlaps = |other: &&Varying| {
            other.index == index
                && other.location < location + width(&row)
                && location < other.location + width(other)
        };
        if let Some(other) = locations.rows.iter().find(overlaps) {
            let shared = location.max(other.location);
            let cause = format!("`{name}` and `{}` both have location {shared}", other.name);
            let fix = "give it a free location, or leave `location` out; each column or element takes one";
            return Err(Error::unplaced(cause).help(fix));
        }
        locations.next += width(&row);
        locations.rows.push(row);
        Ok(())
    }

    /// A variable for values like `initial`, which an output holds until the shader writes it.
    pub(super) fn interface_variable(
        &mut self,
        site: &Site,
        initial: Value,
        decorations: ir::Decorations,
    ) -> Result<Slot> {
        let memory = self
            .lowerer
            .flattening(&initial)
            .ok_or_else(|| Error::internal("an input without a type"))?;
        let is_output = site.direction == Direction::Output;
        let class = if is_output { StorageClass::Output } else { StorageClass::Input };
        let ty = site.length.map_or(memory.ty, |length| {
            let array = ir::Type::Array { element: memory.ty, length, stride: None };
            self.lowerer.module.intern_type(array)
        });
        let decorations = ir::Decorations { is_arrayed: site.length.is_some(), ..decorations };
        let global = self.global(&site.name, class, ty, decorations);
        Ok(Slot::Variable(global, memory.layout, is_output.then_some(initial)))
    }

    /// The value of an input, or the one that an output starts with.
    pub(super) fn read_slot(&mut self, slot: &Slot) -> Flow<Value> {
        let mut each = |slots: &[Slot]| {
            slots.iter().map(|slot| self.read_slot(slot)).collect::<Flow<Vec<_>>>()
        };
        match slot {
            Slot::Variable(.., Some(value)) | Slot::Constant(value) => Ok(value.clone()),
            Slot::Variable(global, layout, None) => {
                self.lowerer.load(&Place::memory(*global, layout.clone()))
            }
            Slot::Fields(fields) => each(fields).map(Value::fields),
            Slot::Elements(elements) => {
                each(elements).and_then(|elements| self.lowerer.array(elements))
            }
        }
    }

    pub(super) fn write_slot(&mut self, slot: &Slot, value: &Value) -> Flow<()> {
        match slot {
            Slot::Variable(global, layout, _) => {
                self.lowerer.store(&Place::memory(*global, layout.clone()), value)
            }
            Slot::Constant(_) => Ok(()),
            Slot::Fields(fields) => fields
                .iter()
                .zip(value.parts())
                .try_for_each(|(field, part)| self.write_slot(field, part)),
            Slot::Elements(elements) => {
                let array = self.lowerer.freeze(value.clone())?;
                elements.iter().enumerate().try_for_each(|(index, slot)| {
                    let element = self
                        .lowerer
                        .field(&array, index)
                        .and_then(|element| self.lowerer.load(&element))?;
                    self.write_slot(slot, &element)
                })
            }
        }
    }
}

fn too_many(site: &Site) -> Error {
    Error::unplaced(format!("`{}` goes past the last location of any device", site.name))
        .help("pass large data in a buffer")
}
