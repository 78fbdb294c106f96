//! Every format: a shader loads texels that the host encoded, and stores them for the host to decode.

use std::fmt::Debug;

use bytemuck::{cast_slice, pod_read_unaligned};
use shader::interface::{Format, Scalar};
use shader::prelude::*;
use shader::runtime::format::{self, StoredFormat};
use shader::runtime::shape::D2;
use shader::runtime::{Device, Error, Result, Texture};

use crate::support::Random;

const TEXELS: usize = 16;

/// How a channel's bits stand for a number.
#[derive(Clone, Copy)]
enum Encoding {
    Float,
    Unorm,
    Snorm,
    Signed,
    Unsigned,
}

impl Encoding {
    /// Random bits for a channel of this width, and the number that they mean.
    fn random(self, width: u32, random: &mut Random) -> (u64, f64) {
        let all = u64::MAX >> (64 - width);
        let bits = random.u64() & all;
        let signed = (bits << (64 - width)) as i64 >> (64 - width);
        match self {
            Self::Unsigned => (bits, bits as f64),
            Self::Signed => (bits, signed as f64),
            Self::Unorm => (bits, bits as f64 / all as f64),
            // The lowest number is a second spelling of -1, which a store does not give back.
            Self::Snorm => {
                let signed = signed.max(-((all / 2) as i64));
                (signed as u64 & all, signed as f64 / (all / 2) as f64)
            }
            Self::Float => {
                let (mantissa_width, bias) =
                    if width == 32 { (23, 127) } else { ((width - 5).min(10), 15) };
                let (mantissa, exponent) = (bits % (1 << mantissa_width), random.i32(-4..5));
                let is_negative = width >= 16 && random.bool();
                let magnitude =
                    (1.0 + mantissa as f64 / f64::from(1 << mantissa_width)) * 2f64.powi(exponent);
                let bits = u64::from(is_negative) << (width - 1)
                    | ((exponent + bias) as u64) << mantissa_width;
                (bits | mantissa, if is_negative { -magnitude } else { magnitude })
            }
        }
    }
}

/// The bytes of random texels, and the numbers in their channels.
fn random_texels(format: Format, encoding: Encoding) -> (Vec<u8>, Vec<Vec<f64>>) {
    let widths = match format {
        Format::R11fG11fB10f => vec![11, 11, 10],
        Format::Rgb10A2 | Format::Rgb10A2ui => vec![10, 10, 10, 2],
        _ => vec![format.texel_size() * 8 / format.channels(); format.channels() as usize],
    };
    let (mut random, mut bytes) = (Random::new(format as u64), Vec::new());
    let numbers = random.vec(TEXELS, |random| {
        let channels: Vec<_> = widths.iter().map(|&width| encoding.random(width, random)).collect();
        let packed = widths
            .iter()
            .zip(&channels)
            .rfold(0u128, |high, (width, (bits, _))| high << width | *bits as u128);
        bytes.extend(&packed.to_le_bytes()[..format.texel_size() as usize]);
        channels.into_iter().map(|(_, number)| number).collect()
    });
    (bytes, numbers)
}

fn number(channel: Scalar, bytes: &[u8]) -> f64 {
    match channel {
        Scalar::F32 => pod_read_unaligned::<f32>(bytes).into(),
        Scalar::I32 => pod_read_unaligned::<i32>(bytes).into(),
        Scalar::U32 => pod_read_unaligned::<u32>(bytes).into(),
        Scalar::I64 => pod_read_unaligned::<i64>(bytes) as f64,
        _ => pod_read_unaligned::<u64>(bytes) as f64,
    }
}

/// Checks a shader that copies one image to another and reports the texels, unless the driver lacks the format.
fn check<F: StoredFormat<Stored: Debug + PartialEq>>(
    gpu: &Device,
    (format, encoding): (Format, Encoding),
    copy: impl FnOnce(&Texture<D2, F>, &mut Texture<D2, F>) -> Result<Vec<u8>>,
) {
    let (bytes, numbers) = random_texels(format, encoding);
    let stored: Vec<F::Stored> =
        bytes.chunks(bytes.len() / TEXELS).map(pod_read_unaligned).collect();
    let outcome = gpu.texture_from([TEXELS as u32, 1], &stored).and_then(|source| {
        let mut target = gpu.texture([TEXELS as u32, 1])?;
        Ok((copy(&source, &mut target)?, target.read()?))
    });
    let (loaded, copied) = match outcome {
        Err(error @ Error::UnsupportedFormat { .. }) => return crate::support::skip(error),
        outcome => outcome.unwrap(),
    };
    let tolerance = if matches!(encoding, Encoding::Unorm | Encoding::Snorm) { 1e-4 } else { 0.0 };
    let channel = format.texel().unwrap();
    for (bytes, expected) in loaded.chunks(channel.bits() as usize / 8).zip(numbers.concat()) {
        let found = number(channel, bytes);
        assert!((found - expected).abs() <= tolerance, "loaded {found}, expected {expected}");
    }
    assert_eq!(copied, stored);
}

macro_rules! formats {
    ($($name:ident: $host:ident, $encoding:ident, $texel:ty;)*) => {$(
        mod $name {
            use super::*;

            #[shader(compute(threads(TEXELS)), capabilities(auto))]
            fn copy(
                #[shader(local_invocation_id)] id: UVec3,
                source: &Image!(2D, format=$name, read_only),
                target: &Image!(2D, format=$name, write_only),
                #[shader(storage_buffer)] loaded: &mut [$texel],
            ) {
                let texel: $texel = source.read(id.xy());
                loaded[id.x as usize] = texel;
                target.write(id.xy(), texel);
            }

            #[test]
            fn is_loaded_and_stored() {
                let gpu = gpu!(copy);
                check::<format::$host>(&gpu, (Format::$host, Encoding::$encoding), |source, target| {
                    let mut loaded = gpu.zeroed_buffer::<$texel>(TEXELS)?;
                    let bindings = copy::Bindings { source, target, loaded: &mut loaded };
                    gpu.compute_pipeline(copy::Shader)?.dispatch([1, 1, 1], bindings)?;
                    Ok(cast_slice(&loaded.read()?).to_vec())
                });
            }
        }
    )*};
}

formats! {
    rgba32f: Rgba32f, Float, Vec4;
    rgba16f: Rgba16f, Float, Vec4;
    r32f: R32f, Float, f32;
    rgba8: Rgba8, Unorm, Vec4;
    rgba8_snorm: Rgba8Snorm, Snorm, Vec4;
    rg32f: Rg32f, Float, Vec2;
    rg16f: Rg16f, Float, Vec2;
    r11f_g11f_b10f: R11fG11fB10f, Float, Vec3;
    r16f: R16f, Float, f32;
    rgba16: Rgba16, Unorm, Vec4;
    rgb10_a2: Rgb10A2, Unorm, Vec4;
    rg16: Rg16, Unorm, Vec2;
    rg8: Rg8, Unorm, Vec2;
    r16: R16, Unorm, f32;
    r8: R8, Unorm, f32;
    rgba16_snorm: Rgba16Snorm, Snorm, Vec4;
    rg16_snorm: Rg16Snorm, Snorm, Vec2;
    rg8_snorm: Rg8Snorm, Snorm, Vec2;
    r16_snorm: R16Snorm, Snorm, f32;
    r8_snorm: R8Snorm, Snorm, f32;
    rgba32i: Rgba32i, Signed, IVec4;
    rgba16i: Rgba16i, Signed, IVec4;
    rgba8i: Rgba8i, Signed, IVec4;
    r32i: R32i, Signed, i32;
    rg32i: Rg32i, Signed, IVec2;
    rg16i: Rg16i, Signed, IVec2;
    rg8i: Rg8i, Signed, IVec2;
    r16i: R16i, Signed, i32;
    r8i: R8i, Signed, i32;
    rgba32ui: Rgba32ui, Unsigned, UVec4;
    rgba16ui: Rgba16ui, Unsigned, UVec4;
    rgba8ui: Rgba8ui, Unsigned, UVec4;
    r32ui: R32ui, Unsigned, u32;
    rgb10_a2ui: Rgb10A2ui, Unsigned, UVec4;
    rg32ui: Rg32ui, Unsigned, UVec2;
    rg16ui: Rg16ui, Unsigned, UVec2;
    rg8ui: Rg8ui, Unsigned, UVec2;
    r16ui: R16ui, Unsigned, u32;
    r8ui: R8ui, Unsigned, u32;
    r64ui: R64ui, Unsigned, u64;
    r64i: R64i, Signed, i64;
}
