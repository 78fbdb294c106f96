//! Ray queries.
//!
//! The state of one is a private global of the `ray_query!` that declares it. A shader cannot recurse, so two that
//! exist at once come from different ones, and a helper reaches it without a pointer.

use std::rc::Rc;

use shader_ir::spirv::{Op as Code, StorageClass};
use shader_ir::{self as ir, Command, CommandOp, Scalar, TypeId};

use super::Call;
use crate::lower::{Flow, Layout, Lowerer, Place, Value};

/// The type in which SPIR-V gives the transform of an instance.
pub(crate) const TRANSFORM: ir::Type =
    ir::Type::Matrix { column: TypeId::vector(Scalar::F32, 3), count: 4, stride: 0 };

impl Lowerer<'_> {
    pub(super) fn query_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        match (call.name, call.arguments) {
            ("query_declare", []) => {
                let ty = self.module.intern_type(ir::Type::RayQuery);
                let state =
                    ir::Global::new("ray_query", StorageClass::Private, ty, self.builder.origin);
                Ok(Value::reference(Place::memory(
                    self.module.add_global(state),
                    Rc::new(Layout::Handle),
                )))
            }
            ("query_initialize", [_, structure, ray @ ..]) => {
                let ray = Value::fields(ray.to_vec()).leaves();
                self.with_structure(structure, &mut |this, structure| {
                    this.query(
                        call,
                        Code::RayQueryInitializeKHR,
                        &[&[structure], &ray[..]].concat(),
                    )
                })
            }
            (name, [_, rest @ ..]) => {
                let name = name.trim_start_matches("query_");
                let (code, operands) = match name.split_once('_') {
                    Some(("candidate", part)) => (of_intersection(part), vec![self.module.u32(0)]),
                    Some(("committed", part)) => (of_intersection(part), vec![self.module.u32(1)]),
                    _ => (of_ray(name), Value::fields(rest.to_vec()).leaves()),
                };
                self.query(call, code.ok_or_else(|| call.unknown())?, &operands)
            }
            _ => Err(call.unknown().into()),
        }
    }

    /// Applies an instruction to the query that is the call's receiver.
    fn query(&mut self, call: &Call<'_>, code: Code, operands: &[ir::Value]) -> Flow<Value> {
        let shape = self.zero(call.result)?;
        self.for_each_option(call.arguments[0].referent()?, &mut |this, place| {
            let Place::Memory(state) = place else { return Err(call.unknown().into()) };
            let memory = Some(state.address.clone());
            let command =
                Command { memory, ..Command::new(CommandOp::Query(code), operands.to_vec()) };
            let results = match shape.leaves()[..] {
                [] => {
                    this.command(command);
                    Vec::new()
                }
                [single] => vec![this.command_giving(command, this.ir_type(single))],
                _ => {
                    let ty = this.module.intern_type(TRANSFORM);
                    let matrix = this.command_giving(command, ty);
                    this.parts_of(matrix)
                }
            };
            Ok(shape.with_leaves(results))
        })
    }
}

fn of_ray(name: &str) -> Option<Code> {
    Some(match name {
        "proceed" => Code::RayQueryProceedKHR,
        "terminate" => Code::RayQueryTerminateKHR,
        "confirm" => Code::RayQueryConfirmIntersectionKHR,
        "generate" => Code::RayQueryGenerateIntersectionKHR,
        "t_min" => Code::RayQueryGetRayTMinKHR,
        "flags" => Code::RayQueryGetRayFlagsKHR,
        "origin" => Code::RayQueryGetWorldRayOriginKHR,
        "direction" => Code::RayQueryGetWorldRayDirectionKHR,
        "is_box_opaque" => Code::RayQueryGetIntersectionCandidateAABBOpaqueKHR,
        _ => return None,
    })
}

/// The instructions that ask about either the candidate or the committed intersection.
fn of_intersection(name: &str) -> Option<Code> {
    Some(match name {
        "type" => Code::RayQueryGetIntersectionTypeKHR,
        "t" => Code::RayQueryGetIntersectionTKHR,
        "instance_custom_index" => Code::RayQueryGetIntersectionInstanceCustomIndexKHR,
        "instance_id" => Code::RayQueryGetIntersectionInstanceIdKHR,
        "record_offset" => Code::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
        "geometry_index" => Code::RayQueryGetIntersectionGeometryIndexKHR,
        "primitive_index" => Code::RayQueryGetIntersectionPrimitiveIndexKHR,
        "barycentrics" => Code::RayQueryGetIntersectionBarycentricsKHR,
        "front_face" => Code::RayQueryGetIntersectionFrontFaceKHR,
        "object_ray_origin" => Code::RayQueryGetIntersectionObjectRayOriginKHR,
        "object_ray_direction" => Code::RayQueryGetIntersectionObjectRayDirectionKHR,
        "object_to_world" => Code::RayQueryGetIntersectionObjectToWorldKHR,
        "world_to_object" => Code::RayQueryGetIntersectionWorldToObjectKHR,
        "positions" => Code::RayQueryGetIntersectionTriangleVertexPositionsKHR,
        _ => return None,
    })
}
