//! Where the storage classes of the ray-tracing stages exist.

use proc_macro2::Span;
use shader_interface::RayClass;
use shader_interface::Stage::{
    self, AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration,
};
use shader_ir::a_shader_of;
use syn::Result;

use super::Passing;
use super::argument::refusal;

fn stages(class: RayClass) -> &'static [Stage] {
    match class {
        RayClass::Payload => &[RayGeneration, ClosestHit, Miss],
        RayClass::IncomingPayload => &[AnyHit, ClosestHit, Miss],
        RayClass::HitAttribute => &[Intersection, AnyHit, ClosestHit],
        RayClass::CallableData => &[RayGeneration, ClosestHit, Miss, Callable],
        RayClass::IncomingCallableData => &[Callable],
        RayClass::Record => &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable],
    }
}

/// Checks a parameter of this class.
pub(super) fn check_class(
    class: RayClass,
    stage: Stage,
    passing: Passing,
    span: Span,
) -> Result<()> {
    let (cause, fix) = match (class, stage, passing) {
        _ if !stages(class).contains(&stage) => {
            let fix = match (class, stage) {
                (RayClass::Payload, AnyHit) => "write `incoming_ray_payload`",
                (RayClass::IncomingPayload, RayGeneration) => "write `ray_payload`",
                _ => "remove the parameter, or change the entry point's stage",
            };
            (format!("exists only in {}", a_shader_of(stages(class))), fix)
        }
        (RayClass::Record, _, Passing::Value)
        | (RayClass::HitAttribute, AnyHit | ClosestHit, Passing::Value) => {
            ("is taken by reference".to_owned(), "write `&T`")
        }
        (_, _, Passing::Value) => ("is taken by reference".to_owned(), "write `&mut T`"),
        (RayClass::Record, _, Passing::Mutable)
        | (RayClass::HitAttribute, AnyHit, Passing::Mutable) => {
            (format!("is read-only in {}", a_shader_of(&[stage])), "write `&T`")
        }
        _ => return Ok(()),
    };
    Err(refusal(span, format!("`{}` {cause}", class.name()), fix))
}
