//! What the float-control execution modes need.

use shader_interface::{Property, Requirements};

use super::Survey;
use crate::Module;
use crate::spirv::{Capability, ExecutionMode};

/// A mode's capability, and the device's property for floats of 16, 32 and 64 bits.
fn needs(mode: ExecutionMode) -> Option<(Capability, [Property; 3])> {
    use Property::*;
    Some(match mode {
        ExecutionMode::SignedZeroInfNanPreserve => (
            Capability::SignedZeroInfNanPreserve,
            [
                ShaderSignedZeroInfNanPreserveFloat16,
                ShaderSignedZeroInfNanPreserveFloat32,
                ShaderSignedZeroInfNanPreserveFloat64,
            ],
        ),
        ExecutionMode::DenormPreserve => (
            Capability::DenormPreserve,
            [ShaderDenormPreserveFloat16, ShaderDenormPreserveFloat32, ShaderDenormPreserveFloat64],
        ),
        ExecutionMode::DenormFlushToZero => (
            Capability::DenormFlushToZero,
            [
                ShaderDenormFlushToZeroFloat16,
                ShaderDenormFlushToZeroFloat32,
                ShaderDenormFlushToZeroFloat64,
            ],
        ),
        ExecutionMode::RoundingModeRTE => (
            Capability::RoundingModeRTE,
            [
                ShaderRoundingModeRteFloat16,
                ShaderRoundingModeRteFloat32,
                ShaderRoundingModeRteFloat64,
            ],
        ),
        ExecutionMode::RoundingModeRTZ => (
            Capability::RoundingModeRTZ,
            [
                ShaderRoundingModeRtzFloat16,
                ShaderRoundingModeRtzFloat32,
                ShaderRoundingModeRtzFloat64,
            ],
        ),
        _ => return None,
    })
}

impl Survey<'_> {
    /// Writing a mode is asking for it, so its capability may be declared and need not be.
    pub(super) fn float_controls(&mut self) {
        let controls = &self.module.floats.controls;
        for (capability, _) in controls.iter().filter_map(|control| needs(control.mode)) {
            if self.declared.contains(&capability) {
                self.need(capability, "a float-control mode");
            } else {
                self.implicit.push(capability);
            }
        }
    }
}

/// Adds the property for each mode and width of a module that carries these capabilities.
pub(super) fn with_properties(
    requirements: Requirements,
    module: &Module,
    carried: &[Capability],
) -> Requirements {
    let property = |(mode, width): (ExecutionMode, u32)| Some(needs(mode)?.1[width as usize / 32]);
    let modes = module.floats.modes(carried).into_iter();
    modes.filter_map(property).fold(requirements, Requirements::with_property)
}
