//! The scalar types.

use shader_interface::Scalar;

/// A number or a `bool`. Unlike the IR's scalars, these tell `usize` from `u32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum ScalarType {
    Bool,
    I8,
    I16,
    I32,
    I64,
    Isize,
    U8,
    U16,
    U32,
    U64,
    Usize,
    F16,
    F32,
    F64,
}

impl ScalarType {
    /// The primitive type called `name`. `f16` is not one on stable Rust.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.as_bytes() {
            b"f32" => Self::F32,
            b"u32" => Self::U32,
            b"i32" => Self::I32,
            b"usize" => Self::Usize,
            b"bool" => Self::Bool,
            b"i8" => Self::I8,
            b"i16" => Self::I16,
            b"i64" => Self::I64,
            b"isize" => Self::Isize,
            b"u8" => Self::U8,
            b"u16" => Self::U16,
            b"u64" => Self::U64,
            b"f64" => Self::F64,
            _ => return None,
        })
    }

    /// Its name in Rust.
    pub fn name(self) -> &'static str {
        match self {
            Self::Isize => "isize",
            Self::Usize => "usize",
            _ => self.on_gpu().name(),
        }
    }

    /// What it is on the GPU, where pointer-sized integers have 32 bits.
    pub fn on_gpu(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Bool,
            Self::I8 => Scalar::I8,
            Self::I16 => Scalar::I16,
            Self::I32 | Self::Isize => Scalar::I32,
            Self::I64 => Scalar::I64,
            Self::U8 => Scalar::U8,
            Self::U16 => Scalar::U16,
            Self::U32 | Self::Usize => Scalar::U32,
            Self::U64 => Scalar::U64,
            Self::F16 => Scalar::F16,
            Self::F32 => Scalar::F32,
            Self::F64 => Scalar::F64,
        }
    }

    /// Whether it is `f32` or `f64`, the types that a float literal can have.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it is an integer.
    pub fn is_integer(self) -> bool {
        !matches!(self, Self::Bool | Self::F16 | Self::F32 | Self::F64)
    }

    /// The number that these bits stand for.
    pub fn value_of(self, bits: u64) -> i128 {
        let unused = 128 - self.on_gpu().bits();
        if self.on_gpu().is_signed_integer() {
            (i128::from(bits) << unused) >> unused
        } else {
            bits.into()
        }
    }
}
