//! The formats that a shader can name for an image.

use crate::Scalar;

macro_rules! formats {
    ($(
        $variant:ident = $number:literal: $name:literal, $texel:ident, $channels:literal, $size:literal, $vk:literal;
    )*) => {
        /// The format of an image. The discriminant is SPIR-V's number for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u32)]
        pub enum Format {
            /// The shader leaves the format to the host.
            Unknown = 0,
            $(#[doc = concat!("`format=", $name, "`.")] $variant = $number,)*
        }

        impl Format {
            /// Every format, in the order of their numbers and so with [`Format::Unknown`] first.
            pub const ALL: &[Self] = &[Self::Unknown, $(Self::$variant),*];

            const fn row(self) -> Row {
                match self {
                    Self::Unknown => Row { name: "unknown", texel: None, channels: 4, size: 0, vk: 0 },
                    $(Self::$variant => Row {
                        name: $name,
                        texel: Some(Scalar::$texel),
                        channels: $channels,
                        size: $size,
                        vk: $vk,
                    },)*
                }
            }
        }
    };
}

struct Row {
    name: &'static str,
    texel: Option<Scalar>,
    channels: u32,
    size: u32,
    vk: i32,
}

// Variant = SPIR-V number: spelling, texel scalar, channels, bytes per texel, VkFormat.
formats! {
    Rgba32f = 1: "rgba32f", F32, 4, 16, 109;
    Rgba16f = 2: "rgba16f", F32, 4, 8, 97;
    R32f = 3: "r32f", F32, 1, 4, 100;
    Rgba8 = 4: "rgba8", F32, 4, 4, 37;
    Rgba8Snorm = 5: "rgba8_snorm", F32, 4, 4, 38;
    Rg32f = 6: "rg32f", F32, 2, 8, 103;
    Rg16f = 7: "rg16f", F32, 2, 4, 83;
    R11fG11fB10f = 8: "r11f_g11f_b10f", F32, 3, 4, 122;
    R16f = 9: "r16f", F32, 1, 2, 76;
    Rgba16 = 10: "rgba16", F32, 4, 8, 91;
    Rgb10A2 = 11: "rgb10_a2", F32, 4, 4, 64;
    Rg16 = 12: "rg16", F32, 2, 4, 77;
    Rg8 = 13: "rg8", F32, 2, 2, 16;
    R16 = 14: "r16", F32, 1, 2, 70;
    R8 = 15: "r8", F32, 1, 1, 9;
    Rgba16Snorm = 16: "rgba16_snorm", F32, 4, 8, 92;
    Rg16Snorm = 17: "rg16_snorm", F32, 2, 4, 78;
    Rg8Snorm = 18: "rg8_snorm", F32, 2, 2, 17;
    R16Snorm = 19: "r16_snorm", F32, 1, 2, 71;
    R8Snorm = 20: "r8_snorm", F32, 1, 1, 10;
    Rgba32i = 21: "rgba32i", I32, 4, 16, 108;
    Rgba16i = 22: "rgba16i", I32, 4, 8, 96;
    Rgba8i = 23: "rgba8i", I32, 4, 4, 42;
    R32i = 24: "r32i", I32, 1, 4, 99;
    Rg32i = 25: "rg32i", I32, 2, 8, 102;
    Rg16i = 26: "rg16i", I32, 2, 4, 82;
    Rg8i = 27: "rg8i", I32, 2, 2, 21;
    R16i = 28: "r16i", I32, 1, 2, 75;
    R8i = 29: "r8i", I32, 1, 1, 14;
    Rgba32ui = 30: "rgba32ui", U32, 4, 16, 107;
    Rgba16ui = 31: "rgba16ui", U32, 4, 8, 95;
    Rgba8ui = 32: "rgba8ui", U32, 4, 4, 41;
    R32ui = 33: "r32ui", U32, 1, 4, 98;
    Rgb10A2ui = 34: "rgb10_a2ui", U32, 4, 4, 68;
    Rg32ui = 35: "rg32ui", U32, 2, 8, 101;
    Rg16ui = 36: "rg16ui", U32, 2, 4, 81;
    Rg8ui = 37: "rg8ui", U32, 2, 2, 20;
    R16ui = 38: "r16ui", U32, 1, 2, 74;
    R8ui = 39: "r8ui", U32, 1, 1, 13;
    R64ui = 40: "r64ui", U64, 1, 8, 110;
    R64i = 41: "r64i", I64, 1, 8, 111;
}

impl Format {
    /// The format that `Image!` spells this way.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The format as `Image!` spells it.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The scalar that a shader sees in each channel, unless the format is unknown.
    pub const fn texel(self) -> Option<Scalar> {
        self.row().texel
    }

    /// The number of channels. An unknown format has all four.
    pub const fn channels(self) -> u32 {
        self.row().channels
    }

    /// The bytes that one texel takes in memory, or 0 if the format is unknown.
    pub const fn texel_size(self) -> u32 {
        self.row().size
    }

    /// The `VkFormat`, which is `VK_FORMAT_UNDEFINED` if the format is unknown.
    pub const fn vk_format(self) -> i32 {
        self.row().vk
    }
}
