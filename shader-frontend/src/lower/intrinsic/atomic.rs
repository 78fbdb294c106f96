//! Atomic operations on shared memory and on texels.

use shader_ir::spirv::{Scope, StorageClass};
use shader_ir::{self as ir, AtomicOp, TypeId};

use super::Call;
use super::image_bounds::position_lanes;
use crate::error::Error;
use crate::lower::{Flow, Lowerer, Place, Value, handle, primitive_type};

/// An atomic operation, apart from what it acts on.
#[derive(Clone, Copy)]
struct Request {
    op: AtomicOp,
    ordering: ir::Ordering,
    value: Option<ir::Value>,
    comparator: Option<ir::Value>,
    result: Option<TypeId>,
}

/// What an atomic operation acts on, if `exists` holds.
struct Target {
    address: ir::Address,
    texel: Option<ir::Texel>,
    /// The widest scope that can reach it, which is right whatever scope was asked for.
    scope: Scope,
    exists: ir::Value,
}

impl Lowerer<'_> {
    pub(super) fn atomic_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let [target, semantics, operands @ ..] = call.arguments else {
            return Err(call.unknown().into());
        };
        let operand = |index: usize| operands.get(index).map(Value::plain).transpose();
        let request = Request {
            op: operation(call.name).ok_or_else(|| call.unknown())?,
            ordering: self.ordering(semantics.plain()?),
            value: operand(0)?,
            comparator: operand(1)?,
            result: primitive_type(call.result),
        };
        if handle::name(self.session, &call.instance.arguments[0]) != "AtomicTexel" {
            return self.for_each_option(target.referent()?, &mut |this, place| {
                this.atomic_in_memory(request, place)
            });
        }
        let texel = self.load(target.referent()?)?;
        let [handle, position, sample] = texel.parts() else { return Err(call.unknown().into()) };
        self.for_each_image(handle, &mut |this, image| {
            let coordinate = this.with_lanes(position.plain()?, position_lanes(image));
            let texel =
                ir::Texel { coordinate, sample: image.ty.multisampled.then_some(sample.plain()?) };
            let (address, exists) = (image.address.clone(), this.texel_exists(image, texel));
            this.atomic(
                request,
                &Target { address, texel: Some(texel), scope: Scope::Device, exists },
            )
        })
    }

    fn atomic_in_memory(&mut self, request: Request, place: &Place) -> Flow<Value> {
        let shared = match place {
            Place::Memory(memory) => match self.class_of(memory) {
                Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer) => {
                    Some((memory, Scope::Device))
                }
                Some(StorageClass::Workgroup) => Some((memory, Scope::Workgroup)),
                _ => None,
            },
            _ => None,
        };
        let (memory, scope) = shared.ok_or_else(|| {
            Error::unplaced(
                "an atomic operation needs a number in a storage buffer or in workgroup memory",
            )
            .help("put it in a `storage_buffer` or `workgroup` parameter, or use a plain number")
        })?;
        let exists = memory.in_range.unwrap_or(ir::Value::TRUE);
        self.atomic(
            request,
            &Target { address: memory.address.clone(), texel: None, scope, exists },
        )
    }

    fn atomic(&mut self, request: Request, target: &Target) -> Flow<Value> {
        let Request { op, ordering, value, comparator, .. } = request;
        self.choose(target.exists, &mut |this, exists| {
            if !exists {
                return Ok(request
                    .result
                    .map_or_else(Value::unit, |ty| Value::Plain(this.module.zero(ty))));
            }
            let result = request.result.map(|ty| this.builder.register(ty));
            let (address, texel, scope) = (target.address.clone(), target.texel, target.scope);
            let atomic =
                ir::Atomic { result, op, address, texel, value, comparator, scope, ordering };
            this.builder.push(ir::Kind::Atomic(Box::new(atomic)));
            Ok(result.map_or_else(Value::unit, |result| Value::Plain(result.into())))
        })
    }
}

fn operation(name: &str) -> Option<AtomicOp> {
    Some(match name.strip_prefix("atomic_")? {
        "load" => AtomicOp::Load,
        "store" => AtomicOp::Store,
        "swap" => AtomicOp::Exchange,
        "compare_exchange" => AtomicOp::CompareExchange,
        "add" => AtomicOp::Add,
        "sub" => AtomicOp::Subtract,
        "min" => AtomicOp::Min,
        "max" => AtomicOp::Max,
        "and" => AtomicOp::And,
        "or" => AtomicOp::Or,
        "xor" => AtomicOp::Xor,
        _ => return None,
    })
}
