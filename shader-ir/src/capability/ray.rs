//! What tracing rays needs.

use shader_interface::Feature;

use super::Survey;
use crate::spirv::{Capability, Op as Code, RayFlags};
use crate::{Command, CommandOp};

impl Survey<'_> {
    pub(super) fn ray_command(&mut self, command: &Command) {
        if let CommandOp::Query(code) = command.op {
            self.need(Capability::RayQueryKHR, "a ray query");
            if code == Code::RayQueryGetIntersectionTriangleVertexPositionsKHR {
                self.need(
                    Capability::RayQueryPositionFetchKHR,
                    "asking a ray query for the corners of a triangle",
                );
            }
        }
        if let CommandOp::TraceRay | CommandOp::Query(Code::RayQueryInitializeKHR) = command.op {
            self.ray_flags(command);
        }
    }

    /// The flags are the operand after the acceleration structure.
    fn ray_flags(&mut self, command: &Command) {
        let skipping = u64::from((RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR).bits());
        let culling = Capability::RayTraversalPrimitiveCullingKHR;
        match self.module.bits(command.operands[1]) {
            Some(flags) if flags & skipping == 0 => return,
            Some(_) => self.need(culling, "the ray flag `SKIP_TRIANGLES` or `SKIP_AABBS`"),
            // They may be anything, which is not for the author to declare.
            None => self.implicit.push(culling),
        }
        // Every device that has ray queries can skip in them.
        if command.op == CommandOp::TraceRay {
            self.feature(Feature::RayTraversalPrimitiveCulling);
        }
    }
}
