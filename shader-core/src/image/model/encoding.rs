//! What a format keeps of a texel.

use shader_interface::{Format, Scalar};

use super::Channels;
use crate::float::{f16_to_f32, f32_to_f16};

/// How the bits of a channel stand for a number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Float,
    UnsignedFraction,
    SignedFraction,
    Unsigned,
    Signed,
}

/// The channels that a format stores.
#[derive(Clone, Copy)]
pub struct Encoding {
    kind: Kind,
    /// The bits of each channel, and 0 for one that is not stored.
    widths: [u32; 4],
}

impl Encoding {
    /// That of `format`, whose texels a shader sees as `count` of `channel`. An unknown format loses nothing.
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only a `HostTexture` calls it"))]
    pub fn new(format: Format, channel: Scalar, count: usize) -> Self {
        let name = format.name();
        let kind = match channel {
            Scalar::I32 | Scalar::I64 => Kind::Signed,
            Scalar::U32 | Scalar::U64 => Kind::Unsigned,
            _ if format == Format::Unknown || name.ends_with('f') => Kind::Float,
            _ if name.ends_with("snorm") => Kind::SignedFraction,
            _ => Kind::UnsignedFraction,
        };
        let mut widths = match format {
            Format::Unknown => [64; 4],
            Format::R11fG11fB10f => [11, 11, 10, 0],
            Format::Rgb10A2 | Format::Rgb10A2ui => [10, 10, 10, 2],
            _ => [format.texel_size() * 8 / format.channels(); 4],
        };
        widths[count..].fill(0);
        Self { kind, widths }
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned)
    }

    /// What a load gives after `texel` is stored. A missing alpha is one, and another missing channel zero.
    pub fn round(self, texel: Channels) -> Channels {
        let one = if self.is_integer() { 1 } else { 1_f32.to_bits().into() };
        Channels(core::array::from_fn(|index| match self.widths[index] {
            0 if index == 3 => one,
            0 => 0,
            32.. => texel.0[index],
            width => self.kind.round(texel.0[index], width),
        }))
    }
}

impl Kind {
    fn round(self, channel: i64, width: u32) -> i64 {
        let (value, largest) = (f32::from_bits(channel as u32), (1_i64 << width) - 1);
        let fraction = |least: f32, steps: i64| {
            let clamped = if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
            libm::rintf(clamped * steps as f32) / steps as f32 + 0.0
        };
        let rounded = match self {
            Self::Unsigned => return channel.min(largest),
            Self::Signed => return channel.clamp(!(largest / 2), largest / 2),
            Self::UnsignedFraction => fraction(0.0, largest),
            Self::SignedFraction => fraction(-1.0, largest / 2),
            Self::Float if width == 16 => f16_to_f32(f32_to_f16(value)),
            // The smaller floats are a half without its sign and its lowest bits.
            Self::Float if value <= 0.0 => 0.0,
            Self::Float => f16_to_f32(f32_to_f16(value) & u32::MAX << (15 - width)),
        };
        rounded.to_bits().into()
    }
}
