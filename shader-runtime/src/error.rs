//! What can go wrong on a [`Device`](crate::Device).

use std::fmt;

use ash::vk;

use crate::debug::Panic;
use crate::raw::{Lack, Need};

/// The result of an operation on a [`Device`](crate::Device).
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation on a [`Device`](crate::Device) failed. `Debug` prints the same sentence as
/// `Display`, so that `main` can return one.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// There is no Vulkan loader, or no driver for Vulkan 1.1 or later, for this reason.
    NoDriver(String),
    /// No device has the name or the index that was asked for.
    NoSuchDevice {
        /// What was asked for.
        wanted: String,
        /// The names of the devices that there are.
        found: Vec<String>,
    },
    /// Validation was asked for, and its layer is not installed.
    NoValidationLayer,
    /// The device cannot run a shader.
    Unsupported {
        /// The device's name.
        device: String,
        /// What it lacks.
        lacks: Vec<Lack>,
    },
    /// The device could do something, but was opened without the feature or the version for it.
    NotEnabled(String),
    /// The device cannot use a format in some way.
    UnsupportedFormat {
        /// The format.
        format: vk::Format,
        /// What it was to be used as.
        purpose: String,
    },
    /// A size or a count is more than the device allows.
    PastLimit {
        /// What was counted.
        what: String,
        /// How many were asked for.
        asked: u64,
        /// How many the device allows.
        limit: u64,
    },
    /// This would hold nothing, which Vulkan does not allow.
    Empty(String),
    /// The element at this index of a buffer has bits that its type does not allow.
    InvalidValue(usize),
    /// The arguments of a call do not fit together, for this reason.
    Mismatch(String),
    /// A shader in `debug` mode panicked. The commands have run to their end all the same.
    Panic(Box<Panic>),
    /// The device or the host has no more memory.
    OutOfMemory,
    /// The device stopped working.
    DeviceLost,
    /// The driver gave another error.
    Vulkan(vk::Result),
}

impl Error {
    /// Fails if `asked` is more than `limit`.
    pub(crate) fn check_limit(
        what: impl fmt::Display,
        asked: impl Into<u64>,
        limit: impl Into<u64>,
    ) -> Result<()> {
        let (asked, limit) = (asked.into(), limit.into());
        if asked > limit {
            Err(Self::PastLimit { what: what.to_string(), asked, limit })
        } else {
            Ok(())
        }
    }
}

/// Returns an [`Error::Mismatch`] with the formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Mismatch(format!($($message)+)));
        }
    };
}
pub(crate) use require;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver(reason) => write!(
                out,
                "no Vulkan driver was found ({reason}): install your GPU's driver, or a software one such as lavapipe"
            ),
            Self::NoSuchDevice { wanted, found } => write!(
                out,
                "no Vulkan device matches {wanted:?}: give an index into {found:?} or a part of one of those names, \
                 or leave SHADER_DEVICE unset"
            ),
            Self::NoValidationLayer => {
                write!(
                    out,
                    "the layer VK_LAYER_KHRONOS_validation is not installed: install it, or do not validate"
                )
            }
            Self::Unsupported { device, lacks } => {
                write!(out, "{device} cannot run this: ")?;
                lacks.iter().try_for_each(|lack| write!(out, "{lack}; "))?;
                if lacks.iter().any(|lack| matches!(lack.need, Need::Matrix(_))) {
                    write!(out, "`Device::cooperative_matrices` lists the shapes that it has; ")?;
                }
                write!(out, "choose another device with SHADER_DEVICE, or change the shader")
            }
            Self::NotEnabled(what) => write!(
                out,
                "{what}, which this device was opened without: add the shader to `DeviceBuilder::exactly_for`, \
                 or use `Device::new`"
            ),
            Self::UnsupportedFormat { format, purpose } => {
                write!(
                    out,
                    "this device cannot use the format {format:?} {purpose}: choose another format"
                )
            }
            Self::PastLimit { what, asked, limit } => {
                write!(
                    out,
                    "{what}: {asked} is more than this device's limit of {limit}: split the work up"
                )
            }
            Self::Empty(what) => {
                write!(out, "{what} is empty, which Vulkan does not allow: give it one element")
            }
            Self::InvalidValue(index) => write!(
                out,
                "element {index} of the buffer is not a valid value of its type: `cast` the buffer to see its bits"
            ),
            Self::Mismatch(reason) => out.write_str(reason),
            Self::Panic(panic) => panic.fmt(out),
            Self::OutOfMemory => {
                write!(out, "out of memory: drop buffers and textures, or make them smaller")
            }
            Self::DeviceLost => write!(
                out,
                "the device was lost, perhaps to a shader that ran for too long: drop it and open a new one"
            ),
            Self::Vulkan(result) => {
                write!(out, "the Vulkan driver failed with {result:?}: {result}")
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_HOST_MEMORY
            | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY
            | vk::Result::ERROR_OUT_OF_POOL_MEMORY => Self::OutOfMemory,
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            other => Self::Vulkan(other),
        }
    }
}
