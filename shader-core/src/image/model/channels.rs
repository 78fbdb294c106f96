//! One form for every texel and coordinate, so that the code behind the image methods is not generic.

use glam::{I64Vec4, IVec2, IVec3, IVec4, U64Vec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4};

/// Four integers, or the bits of four floats.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Channels(pub [i64; 4]);

impl Channels {
    pub fn of<T: Numbers>(value: T) -> Self {
        T::into_channels(value)
    }

    pub fn to<T: Numbers>(self) -> T {
        T::from_channels(self)
    }
}

/// A scalar or a vector that fits [`Channels`], with zeros after its own lanes.
///
/// Its functions take no `self`, so that a bound on a user's type parameter brings no methods with it.
pub trait Numbers: Copy {
    const CHANNEL_COUNT: usize;

    fn into_channels(value: Self) -> Channels;
    fn from_channels(channels: Channels) -> Self;
}

macro_rules! numbers {
    ($($scalar:ty: $into:expr, $from:expr $(, $vector:ty = $lanes:literal)*;)*) => {$(
        impl Numbers for $scalar {
            const CHANNEL_COUNT: usize = 1;

            #[inline]
            fn into_channels(value: Self) -> Channels {
                Channels([$into(value), 0, 0, 0])
            }

            #[inline]
            fn from_channels(channels: Channels) -> Self {
                $from(channels.0[0])
            }
        }

        $(impl Numbers for $vector {
            const CHANNEL_COUNT: usize = $lanes;

            #[inline]
            fn into_channels(value: Self) -> Channels {
                from_lanes(&value.to_array())
            }

            #[inline]
            fn from_channels(channels: Channels) -> Self {
                Self::from_slice(&to_lanes(channels))
            }
        })*
    )*};
}

numbers! {
    f32: |value: f32| value.to_bits().into(), |bits| f32::from_bits(bits as u32),
        Vec2 = 2, Vec3 = 3, Vec3A = 3, Vec4 = 4;
    i32: i64::from, |wide| wide as i32, IVec2 = 2, IVec3 = 3, IVec4 = 4;
    u32: i64::from, |wide| wide as u32, UVec2 = 2, UVec3 = 3, UVec4 = 4;
    i64: i64::from, i64::from, I64Vec4 = 4;
    u64: u64::cast_signed, i64::cast_unsigned, U64Vec4 = 4;
}

fn from_lanes<T: Numbers>(lanes: &[T]) -> Channels {
    let mut channels = Channels::default();
    for (channel, lane) in channels.0.iter_mut().zip(lanes) {
        *channel = Channels::of(*lane).0[0];
    }
    channels
}

fn to_lanes<T: Numbers>(channels: Channels) -> [T; 4] {
    channels.0.map(|channel| Channels([channel; 4]).to())
}
