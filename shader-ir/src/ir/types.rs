//! Types.

use shader_interface::{ImageType, MatrixType, Scalar};

use super::handle;

handle! {
    /// An interned [`Type`]. Scalars and vectors have the same handle in every module.
    TypeId
}

impl TypeId {
    /// `bool`
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    /// `i32`
    pub const I32: Self = Self::scalar(Scalar::I32);
    /// `u32`
    pub const U32: Self = Self::scalar(Scalar::U32);
    /// `f32`
    pub const F32: Self = Self::scalar(Scalar::F32);

    pub(super) const PRIMITIVES: u32 = Scalar::ALL.len() as u32 * 4;

    /// The handle of a scalar type.
    pub const fn scalar(scalar: Scalar) -> Self {
        Self(scalar as u32 * 4)
    }

    /// The handle of a vector of two to four lanes, or of the scalar itself for one lane.
    pub const fn vector(scalar: Scalar, lanes: u32) -> Self {
        assert!(lanes >= 1 && lanes <= 4, "a vector has at most four lanes");
        Self(scalar as u32 * 4 + lanes - 1)
    }

    /// Whether this is a scalar or a vector.
    #[inline(always)]
    pub const fn is_primitive(self) -> bool {
        self.0 < Self::PRIMITIVES
    }

    /// The type of each lane of a scalar or a vector.
    pub const fn lane(self) -> Option<Scalar> {
        if self.is_primitive() { Some(self.scalar_of_primitive()) } else { None }
    }

    /// The type of each lane of what is known to be a scalar or a vector.
    #[inline(always)]
    pub(crate) const fn scalar_of_primitive(self) -> Scalar {
        Scalar::ALL[self.0 as usize / 4]
    }

    /// The number of lanes: 1 for a scalar, 0 for what is neither a scalar nor a vector.
    #[inline(always)]
    pub const fn lanes(self) -> u32 {
        if self.is_primitive() { self.0 % 4 + 1 } else { 0 }
    }
}

impl From<Scalar> for TypeId {
    fn from(scalar: Scalar) -> Self {
        Self::scalar(scalar)
    }
}

/// The type of a value or of memory.
///
/// An aggregate with strides or offsets is *laid out*. It exists only in buffers and push constants, and is never
/// a value: it is read and written leaf by leaf. Memory of every other class has no strides or offsets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Type {
    /// One lane.
    Scalar(Scalar),
    /// Two to four lanes.
    Vector { scalar: Scalar, lanes: u32 },
    /// At least one element, `stride` bytes apart if laid out. An array of descriptors has no stride.
    Array { element: TypeId, length: u32, stride: Option<u32> },
    /// The last member of a storage block (with a stride), or an array of descriptors (without).
    RuntimeArray { element: TypeId, stride: Option<u32> },
    /// Members in order. A `block` is the outermost type of a buffer or of push constants.
    Struct { name: String, members: Vec<Member>, block: bool },
    /// `count` float vectors, `stride` bytes apart. It is in a laid-out struct, directly or in arrays, or is
    /// the transform of an instance. In memory, its columns are reached with [`Step::Index`](super::Step::Index).
    Matrix { column: TypeId, count: u32, stride: u32 },
    /// The handle of an image, a texel buffer or an input attachment.
    Image(ImageType),
    /// The handle of a sampler.
    Sampler,
    /// The handle of an image combined with a sampler.
    SampledImage(ImageType),
    /// The handle of an acceleration structure. It is loaded right before the command that takes it.
    AccelerationStructure,
    /// The state of a ray query, which only commands reach.
    RayQuery,
    /// A value that a subgroup holds between its invocations, and that only commands compute with. In a variable,
    /// [`Step::Index`](super::Step::Index) reaches the components that this invocation holds.
    CooperativeMatrix(MatrixType),
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// The name for debuggers; may be empty.
    pub name: String,
    /// Its type.
    pub ty: TypeId,
    /// Its offset in bytes, if the struct is laid out.
    pub offset: Option<u32>,
}
