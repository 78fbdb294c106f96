//! Acceleration structures, and the calls between the stages of a ray-tracing pipeline.

use shader_interface::{RayClass, RayData};
use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, Command, CommandOp, TypeId};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::array::Flattening;
use crate::lower::{Flow, Lowerer, Place, Stop, Value};
use crate::symbol::Symbol;
use crate::types::Type;

/// What an entry point exchanges with the other ray-tracing stages.
#[derive(Default)]
pub(crate) struct RayExchange {
    /// The rows of its interface.
    pub rows: Vec<RayData>,
    /// In an intersection shader: the variable that stands for the attribute, and the attribute itself.
    pub attribute: Option<(Place, Place)>,
    /// The globals through which values are sent that are not in a parameter of their class.
    carriers: Vec<ir::GlobalId>,
}

/// A value that goes to another stage.
struct Sent<'a> {
    class: RayClass,
    place: &'a Place,
    ty: Type,
    /// The number of the miss shader or of the callable shader.
    receiver: ir::Value,
    /// Whether a copy has to be copied back.
    is_mutable: bool,
}

/// The storage class of a [`RayClass`].
pub(crate) fn storage_class(class: RayClass) -> StorageClass {
    match class {
        RayClass::Payload => StorageClass::RayPayloadKHR,
        RayClass::IncomingPayload => StorageClass::IncomingRayPayloadKHR,
        RayClass::HitAttribute => StorageClass::HitAttributeKHR,
        RayClass::CallableData => StorageClass::CallableDataKHR,
        RayClass::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
        RayClass::Record => StorageClass::ShaderRecordBufferKHR,
    }
}

impl Lowerer<'_> {
    pub(super) fn ray_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        match (call.name, call.arguments) {
            ("ray_structure_at", [address]) => Ok(Value::reference(Place::Frozen(address.clone()))),
            ("ray_trace", [structure, ray @ .., payload]) => {
                let ray = Value::fields(ray.to_vec()).leaves();
                let (place, ty) = (payload.referent()?, call.instance.arguments[0].clone());
                let sent = Sent {
                    class: RayClass::Payload,
                    place,
                    ty,
                    receiver: ray[4],
                    is_mutable: true,
                };
                self.send(&sent, &mut |this, payload| {
                    this.with_structure(structure, &mut |this, structure| {
                        let trace =
                            Command::new(CommandOp::TraceRay, [&[structure], &ray[..]].concat());
                        this.command(Command { memory: Some(payload.into()), ..trace });
                        Ok(Value::unit())
                    })
                })
            }
            ("ray_call" | "ray_call_shared", [index, data]) => {
                let (place, ty) = (data.referent()?, call.instance.arguments[0].clone());
                let (receiver, is_mutable) = (index.plain()?, call.name == "ray_call");
                let sent = Sent { class: RayClass::CallableData, place, ty, receiver, is_mutable };
                self.send(&sent, &mut |this, data| {
                    let execute = Command::new(CommandOp::ExecuteCallable, vec![receiver]);
                    this.command(Command { memory: Some(data.into()), ..execute });
                    Ok(Value::unit())
                })
            }
            ("ray_report", [distance, kind]) => {
                if let Some((variable, attribute)) = self.rays.attribute.clone() {
                    let value = self.load(&variable)?;
                    self.store(&attribute, &value)?;
                }
                let report = Command::new(
                    CommandOp::ReportIntersection,
                    vec![distance.plain()?, kind.plain()?],
                );
                Ok(Value::Plain(self.command_giving(report, TypeId::BOOL)))
            }
            ("ray_ignore" | "ray_terminate", []) => {
                let ignores = call.name == "ray_ignore";
                let op =
                    if ignores { CommandOp::IgnoreIntersection } else { CommandOp::TerminateRay };
                self.command(Command::new(op, Vec::new()));
                Err(Stop::Diverged)
            }
            _ => Err(call.unknown().into()),
        }
    }

    pub(super) fn command_giving(&mut self, command: Command, ty: TypeId) -> ir::Value {
        let result = self.builder.register(ty);
        self.command(Command { result: Some(result), ..command });
        result.into()
    }

    /// Runs `build` on what a `&AccelerationStructure` stands for. SPIR-V can neither store nor select one of those.
    pub(super) fn with_structure(
        &mut self,
        reference: &Value,
        build: &mut dyn FnMut(&mut Self, ir::Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let handle = self.load(reference.referent()?)?;
        self.for_each_option(handle.referent()?, &mut |this, place| {
            let structure = match place {
                Place::Memory(descriptor) => {
                    this.builder.load(&this.module, descriptor.address.clone())
                }
                address => {
                    let convert =
                        Command::new(CommandOp::StructureAt, this.load(address)?.leaves());
                    let ty = this.module.intern_type(ir::Type::AccelerationStructure);
                    this.command_giving(convert, ty)
                }
            };
            build(this, structure)
        })
    }

    /// Runs `build` on a global that holds what is sent. Only a whole global of the right class can be.
    fn send(
        &mut self,
        sent: &Sent<'_>,
        build: &mut dyn FnMut(&mut Self, ir::GlobalId) -> Flow<Value>,
    ) -> Flow<Value> {
        let memory = self.ray_memory(&sent.ty, sent.class)?;
        let receiver = self.module.bits(sent.receiver).map(|number| match sent.class {
            RayClass::Payload => u32::from(number as u16),
            _ => number as u32,
        });
        self.note_ray_data(sent.class, &sent.ty, memory.as_ref().map(|memory| memory.ty), receiver);
        let Some(memory) = memory else {
            let nothing = self.carrier(sent.class, TypeId::U32);
            return build(self, nothing);
        };
        if let Some(global) = self.whole_global(sent, memory.ty) {
            return build(self, global);
        }
        let global = self.carrier(sent.class, memory.ty);
        let (copy, value) = (Place::memory(global, memory.layout), self.load(sent.place)?);
        self.store(&copy, &value)?;
        build(self, global)?;
        if sent.is_mutable {
            let value = self.load(&copy)?;
            self.store(sent.place, &value)?;
        }
        Ok(Value::unit())
    }

    fn whole_global(&self, sent: &Sent<'_>, ty: TypeId) -> Option<ir::GlobalId> {
        let Place::Memory(memory) = sent.place else { return None };
        let ir::Root::Global(id) = memory.address.root else { return None };
        let incoming = match sent.class {
            RayClass::Payload => RayClass::IncomingPayload,
            _ => RayClass::IncomingCallableData,
        };
        let global = self.module.global(id);
        // A struct inside a struct has no step of its own, so only its type tells it from the whole.
        let is_whole = memory.address.path.is_empty() && global.ty == ty;
        (is_whole && [sent.class, incoming].map(storage_class).contains(&global.class))
            .then_some(id)
    }

    fn carrier(&mut self, class: RayClass, ty: TypeId) -> ir::GlobalId {
        let global = ir::Global::new(class.name(), storage_class(class), ty, self.builder.origin);
        let fits = |id: &&ir::GlobalId| {
            let known = self.module.global(**id);
            (known.class, known.ty) == (global.class, ty)
        };
        self.rays.carriers.iter().find(fits).copied().unwrap_or_else(|| {
            let id = self.module.add_global(global);
            self.rays.carriers.push(id);
            id
        })
    }

    /// How a value of this type lies in memory that stages share, unless it has no contents.
    pub fn ray_memory(&mut self, ty: &Type, class: RayClass) -> Result<Option<Flattening>> {
        let example = self.zero(ty)?;
        if example.holds_references() {
            let (name, class) = (self.session.display(ty), class.name());
            return Err(Error::unplaced(format!(
                "`{name}` holds a reference or a descriptor, so it cannot go to another stage as `{class}`"
            ))
            .help("store an index instead, and give that stage the resource as a parameter"));
        }
        Ok(self.flattening(&example))
    }

    /// Adds a row to the interface, for a value that has the IR type `memory`.
    pub fn note_ray_data(
        &mut self,
        class: RayClass,
        ty: &Type,
        memory: Option<TypeId>,
        receiver: Option<u32>,
    ) {
        let (layout, size) = memory
            .map(|ty| (self.module.type_name(ty), size(&self.module, ty)))
            .unwrap_or_default();
        let [type_name, layout] =
            [self.session.display(ty), layout].map(|text| Symbol::new(&text).as_str());
        let row = RayData { class, type_name, layout, size, receiver };
        if !self.rays.rows.contains(&row) {
            self.rays.rows.push(row);
        }
    }
}

/// The bytes of all the scalars in a type.
fn size(module: &ir::Module, ty: TypeId) -> u32 {
    match (module.ty(ty), ty.lane()) {
        (ir::Type::Array { element, length, .. }, _) => {
            size(module, *element).saturating_mul(*length)
        }
        (ir::Type::Struct { members, .. }, _) => {
            members.iter().map(|member| size(module, member.ty)).fold(0, u32::saturating_add)
        }
        (_, Some(scalar)) if scalar != ir::Scalar::Bool => ty.lanes() * scalar.bits() / 8,
        _ => ty.lanes() * 4,
    }
}
