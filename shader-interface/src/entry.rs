//! What one entry point takes and gives.

use core::ffi::CStr;

use crate::{
    Descriptor, MatrixNeed, Messages, Primitives, Rate, RayData, Requirements, Scalar, Stage,
};

/// A compiled entry point, with all that a host needs to run it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The function's name, which is also the entry point's name in the module.
    pub name: &'static CStr,
    /// The SPIR-V module.
    pub spirv: &'static [u32],
    /// What it exchanges with the host and with the other stages.
    pub interface: Interface,
    /// What a device needs in order to run it.
    pub requirements: Requirements,
}

/// Everything that an entry point exchanges with the host and with the other stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    /// The stage that it runs in.
    pub stage: Stage,
    /// The invocations in a workgroup along each axis, in a stage that has workgroups.
    pub workgroup_size: Option<[u32; 3]>,
    /// What it takes and makes, in a stage that sees whole primitives.
    pub primitives: Primitives,
    /// Its descriptors, in the order of its parameters.
    pub descriptors: &'static [Descriptor],
    /// Its push constants.
    pub push_constants: Option<PushConstants>,
    /// Its inputs, without the builtins.
    pub inputs: &'static [Varying],
    /// Its outputs, without the builtins.
    pub outputs: &'static [Varying],
    /// What it exchanges with the other stages of a ray-tracing pipeline, and its record.
    pub ray_data: &'static [RayData],
    /// Its specialization constants, in the order of its parameters.
    pub spec_constants: &'static [SpecConstant],
    /// The shapes of its cooperative matrices.
    pub matrices: &'static [MatrixNeed],
    /// What it can panic with and print, in `debug` mode.
    pub messages: Messages,
}

/// The range of push constants that an entry point reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PushConstants {
    /// The parameter's name.
    pub name: &'static str,
    /// The byte at which the value starts, a multiple of 4.
    pub offset: u32,
    /// The size of the value in bytes, rounded up to a multiple of 4.
    pub size: u32,
}

/// A scalar or vector that enters or leaves a stage. A matrix, an array or a struct has one of
/// these for each of its columns, elements or fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Varying {
    /// The path to it from its parameter, such as `uv`, `vertex.normal` or `model[2]`.
    pub name: &'static str,
    /// Its location. A 64-bit vector of three or four components also takes the next one.
    pub location: u32,
    /// The type of its components.
    pub scalar: Scalar,
    /// The number of its components, from 1 to 4.
    pub components: u32,
    /// 1 for the second source of dual-source blending, and otherwise 0.
    pub index: u32,
    /// What it has one value for. The array that holds those of a whole patch or mesh takes no further locations.
    pub rate: Rate,
}

/// A value that the host may set when it creates a pipeline. An array has one for each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecConstant {
    /// The parameter's name.
    pub name: &'static str,
    /// The `constantID`.
    pub id: u32,
    /// Its type: `u32`, `i32`, `f32` or `bool`, each of which takes four bytes.
    pub scalar: Scalar,
    /// The bits of the value that it has when the host sets none.
    pub default_bits: u32,
}

impl SpecConstant {
    /// The `constantID` of a `bool` in a shader that reads through device pointers. Setting it keeps lavapipe from
    /// reading through one in a branch that is not taken.
    pub const MASKS_READS_ID: u32 = 0xffff;
}
