//! What a module asks of the device's float arithmetic.

use crate::spirv::{Capability, ExecutionMode};

/// The rules for all of a module's float operations. By default the device chooses.
#[derive(Clone, Debug, Default)]
pub struct FloatRules {
    /// Whether no arithmetic may be fused or rearranged.
    pub forbids_contraction: bool,
    /// The float-control execution modes.
    pub controls: Vec<FloatControl>,
}

/// One of the execution modes of `SPV_KHR_float_controls`.
#[derive(Clone, Copy, Debug)]
pub struct FloatControl {
    /// The mode.
    pub mode: ExecutionMode,
    /// 16, 32 or 64, or `None` for each width that the module can compute in.
    pub width: Option<u32>,
}

impl FloatRules {
    /// Each mode with each of its widths, for a module that has these capabilities.
    pub(crate) fn modes(&self, capabilities: &[Capability]) -> Vec<(ExecutionMode, u32)> {
        let usual =
            [(16, Capability::Float16), (32, Capability::Shader), (64, Capability::Float64)];
        let mut modes = Vec::new();
        for control in &self.controls {
            for (width, capability) in usual {
                if control.width.map_or(capabilities.contains(&capability), |only| only == width) {
                    modes.push((control.mode, width));
                }
            }
        }
        modes.sort_unstable();
        modes.dedup();
        modes
    }
}
