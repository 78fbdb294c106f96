//! The instructions for barriers, atomics, images and subgroups.

use super::{Address, Register, Value};

/// A memory barrier, or a control barrier if it has an `execution` scope.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// The invocations that wait for each other.
    pub execution: Option<spirv::Scope>,
    /// The invocations among which memory is ordered.
    pub memory: spirv::Scope,
    /// The ordering and the kinds of memory.
    pub semantics: spirv::MemorySemantics,
    /// The author vouches that the whole workgroup gets here, so control flow that may diverge is no error.
    pub assume_uniform: bool,
}

/// An atomic access. The writer adds the bits for the kind of memory to its orderings.
#[derive(Clone, Debug)]
pub struct Atomic {
    /// The value from before the access; `None` exactly for a store.
    pub result: Option<Register>,
    /// What it does.
    pub op: AtomicOp,
    /// A scalar in a storage buffer or in workgroup memory, or an image if there is a `texel`.
    pub address: Address,
    /// The texel of the image at `address`.
    pub texel: Option<Texel>,
    /// The operand; `None` exactly for a load.
    pub value: Option<Value>,
    /// What a `CompareExchange` expects to find.
    pub comparator: Option<Value>,
    /// The invocations among which it is atomic.
    pub scope: spirv::Scope,
    /// How it orders other accesses. What a load, a store or a failed comparison cannot have is left out.
    pub ordering: Ordering,
}

/// What an [`Atomic`] does. The instruction follows from the type: signed, unsigned or float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are named after the operations")]
pub enum AtomicOp {
    Load,
    Store,
    Exchange,
    CompareExchange,
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
}

/// How an [`Atomic`] orders other accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are those of `core::sync::atomic::Ordering`")]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
}

/// One texel of a storage image.
#[derive(Clone, Copy, Debug)]
pub struct Texel {
    /// Its integer coordinate.
    pub coordinate: Value,
    /// Its sample, if the image is multisampled.
    pub sample: Option<Value>,
}

/// An operation on an image. The opcode and the operand mask follow from the operands that are present.
#[derive(Clone, Debug)]
pub struct ImageAccess {
    /// Four lanes for a texel, or a scalar for a sample with a `depth_reference`; `None` exactly for a write.
    pub result: Option<Register>,
    /// What it does.
    pub op: ImageOp,
    /// An image, or a combined image and sampler.
    pub image: Address,
    /// The sampler, where `op` needs one and `image` is not combined.
    pub sampler: Option<Address>,
    /// Where, with the layer or the projective divisor as the last lane.
    pub coordinate: Option<Value>,
    /// The four lanes to write.
    pub texel: Option<Value>,
    /// The depth that a sample or a gather compares with.
    pub depth_reference: Option<Value>,
    /// The constant lane that a gather without a `depth_reference` collects.
    pub component: Option<Value>,
    /// Added to the implicit level of detail.
    pub bias: Option<Value>,
    /// The level of detail. A fetch or a size query that needs one uses level 0 if it is absent.
    pub lod: Option<Value>,
    /// The derivatives of the coordinate along x and y.
    pub gradient: Option<[Value; 2]>,
    /// An offset in texels, which must fold to a constant except in a gather.
    pub offset: Option<Value>,
    /// The sample of a multisampled image.
    pub sample: Option<Value>,
    /// Whether this is a query for the compiler's own bounds check, so that the author need not declare `ImageQuery`.
    pub is_guard: bool,
}

impl ImageAccess {
    /// An access without a result or operands, to be completed with struct update syntax.
    pub fn new(op: ImageOp, image: Address) -> Self {
        Self {
            result: None,
            op,
            image,
            sampler: None,
            coordinate: None,
            texel: None,
            depth_reference: None,
            component: None,
            bias: None,
            lod: None,
            gradient: None,
            offset: None,
            sample: None,
            is_guard: false,
        }
    }

    /// Whether the level of detail comes from the neighbouring fragments.
    pub fn needs_derivatives(&self) -> bool {
        match self.op {
            ImageOp::Sample | ImageOp::SampleProjective => {
                self.lod.is_none() && self.gradient.is_none()
            }
            op => op == ImageOp::QueryLod,
        }
    }
}

/// What an [`ImageAccess`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageOp {
    /// Filters through a sampler.
    Sample,
    /// Filters through a sampler, after dividing the coordinate by its last lane.
    SampleProjective,
    /// Collects one lane of the four texels that filtering would use.
    Gather,
    /// Reads a texel of a sampled image or a uniform texel buffer.
    Fetch,
    /// Reads a texel of a storage image or an input attachment.
    Read,
    /// Writes a texel of a storage image.
    Write,
    /// Gives the size in texels, and the number of layers.
    QuerySize,
    /// Gives the number of mipmap levels.
    QueryLevels,
    /// Gives the number of samples of each texel.
    QuerySamples,
    /// Gives the mipmap level and the level of detail that sampling would use.
    QueryLod,
}

impl ImageOp {
    pub(crate) fn uses_sampler(self) -> bool {
        matches!(self, Self::Sample | Self::SampleProjective | Self::Gather | Self::QueryLod)
    }
}

/// An `OpGroupNonUniform*` instruction with `Subgroup` scope.
#[derive(Clone, Debug)]
pub struct Subgroup {
    /// Its result.
    pub result: Register,
    /// The instruction.
    pub opcode: spirv::Op,
    /// Its group operation, if it has one.
    pub group_operation: Option<spirv::GroupOperation>,
    /// The operands that follow the scope and the group operation.
    pub operands: Vec<Value>,
}

impl Subgroup {
    /// Whether this broadcasts from a lane that is not a constant.
    pub(crate) fn has_dynamic_lane(&self) -> bool {
        matches!(
            self.opcode,
            spirv::Op::GroupNonUniformBroadcast | spirv::Op::GroupNonUniformQuadBroadcast
        ) && self.operands.last().is_some_and(|lane| !lane.is_constant())
    }
}
