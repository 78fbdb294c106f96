//! Images that are made from ordinary data.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::sync::Arc;
use std::vec::Vec;
use std::{fmt, ptr};

use glam::UVec3;
use shader_interface::{Dimension, Format as Named};

use super::registry;
use crate::image::Image;
use crate::image::format::{Format, Texel};
use crate::image::model::{Channels, Encoding, Numbers, Texels};
use crate::image::shape::{Filtered, Multisampled, Shape};

/// The texels of an image on the CPU, of the [shape](crate::image::shape) `S` and the
/// [format](crate::image::format) `F`.
///
/// Bind it by `&` to an image parameter of any usage, or pass its [`image`](Self::image) to a function. Texels are
/// given as a shader sees them, row by row and layer by layer, and are rounded to the format. A size is what
/// `query_size` would give.
///
/// # Panics
///
/// Each constructor panics if a side is zero, a cube is not square, or the number of texels is wrong.
pub struct HostTexture<S, F> {
    handle: u64,
    texels: Arc<Texels>,
    image: PhantomData<fn() -> (S, F)>,
}

impl<S: Shape, F: Format> HostTexture<S, F> {
    /// One with these texels, and one mip level. A multisampled shape has four samples in each texel.
    #[track_caller]
    pub fn new(size: impl Into<S::Size>, texels: &[F::Texel]) -> Self {
        Self::register(Self::first_level(size.into(), default_samples::<S>(), texels))
    }

    /// One whose texels are zero.
    #[track_caller]
    pub fn zeroed(size: impl Into<S::Size>) -> Self {
        let mut empty = Self::empty(size.into(), default_samples::<S>());
        push_level(&mut empty, None);
        Self::register(empty)
    }

    /// One with these texels, and every further mip level made by a linear filter.
    #[track_caller]
    pub fn mipmapped(size: impl Into<S::Size>, texels: &[F::Texel]) -> Self
    where
        S: Filtered,
    {
        let mut texels = Self::first_level(size.into(), 1, texels);
        while texels.levels.len() < level_limit(&texels) {
            texels.levels.push(texels.next_level());
        }
        Self::register(texels)
    }

    /// One with the texels of each mip level, from the largest on.
    #[track_caller]
    pub fn with_levels(size: impl Into<S::Size>, levels: &[impl AsRef<[F::Texel]>]) -> Self
    where
        S: Filtered,
    {
        let mut texels = Self::empty(size.into(), 1);
        let (count, limit) = (levels.len(), level_limit(&texels));
        assert!((1..=limit).contains(&count), "this size has 1 to {limit} mip levels, not {count}");
        for level in levels {
            push_level(&mut texels, Some(channels(level.as_ref())));
        }
        Self::register(texels)
    }

    /// One with this many samples in each texel, which follow each other in `texels`.
    #[track_caller]
    pub fn multisampled(size: impl Into<S::Size>, samples: u32, texels: &[F::Texel]) -> Self
    where
        S: Multisampled,
    {
        assert!(samples.is_power_of_two(), "the number of samples is a power of two, not {samples}");
        Self::register(Self::first_level(size.into(), samples, texels))
    }

    /// The first mip level, as it is now.
    pub fn texels(&self) -> Vec<F::Texel> {
        self.texels.levels[0].iter().map(|texel| texel.get().to()).collect()
    }

    /// The handle that a shader takes. Using it after the texture is dropped panics.
    ///
    /// # Panics
    ///
    /// If the image's type names a format other than the texture's.
    #[track_caller]
    pub fn image<G, U>(&self) -> Image<S, G, U>
    where
        G: Format<Texel: Texel<Channel = <F::Texel as Texel>::Channel>>,
    {
        *self.borrow()
    }

    #[track_caller]
    fn first_level(size: S::Size, samples: u32, texels: &[F::Texel]) -> Texels {
        let mut empty = Self::empty(size, samples);
        push_level(&mut empty, Some(channels(texels)));
        empty
    }

    #[track_caller]
    fn empty(size: S::Size, samples: u32) -> Texels {
        Texels {
            dimension: S::DIMENSION,
            is_arrayed: S::ARRAYED,
            extent: extent(&Channels::of(size).0[..S::Size::CHANNEL_COUNT], S::DIMENSION),
            samples,
            encoding: Encoding::new(F::FORMAT, F::Texel::CHANNEL, F::Texel::CHANNEL_COUNT),
            levels: Vec::new(),
        }
    }

    fn register(texels: Texels) -> Self {
        let texels = Arc::new(texels);
        Self { handle: registry::add(texels.clone()), texels, image: PhantomData }
    }
}

impl<S, F: Format, G, U> Borrow<Image<S, G, U>> for HostTexture<S, F>
where
    G: Format<Texel: Texel<Channel = <F::Texel as Texel>::Channel>>,
{
    #[track_caller]
    fn borrow(&self) -> &Image<S, G, U> {
        assert!(
            [Named::Unknown, F::FORMAT].contains(&G::FORMAT),
            "a texture of the format `{}` was given where the shader takes `{}`",
            F::FORMAT.name(),
            G::FORMAT.name(),
        );
        // SAFETY: an `Image` is a transparent `u64`, and any handle is safe to use.
        unsafe { &*ptr::from_ref(&self.handle).cast() }
    }
}

impl<S, F> Drop for HostTexture<S, F> {
    fn drop(&mut self) {
        registry::remove(self.handle);
    }
}

impl<S, F: Format> fmt::Debug for HostTexture<S, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a `{}` texture of size {}", F::FORMAT.name(), self.texels.extent)
    }
}

fn default_samples<S: Shape>() -> u32 {
    if S::MULTISAMPLED { 4 } else { 1 }
}

fn channels<T: Texel>(texels: &[T]) -> Vec<Channels> {
    texels.iter().copied().map(Channels::of).collect()
}

#[track_caller]
fn extent(size: &[i64], dimension: Dimension) -> UVec3 {
    assert!(!size.contains(&0), "an image cannot have the size {size:?}: no side may be zero");
    let mut extent = UVec3::ONE;
    (0..size.len()).for_each(|lane| extent[lane] = size[lane] as u32);
    if dimension == Dimension::Cube {
        assert!(extent.x == extent.y, "a cube cannot have the size {size:?}: its faces are square");
        extent.z = extent.z.saturating_mul(6);
    }
    extent
}

/// The number of mip levels down to one texel.
fn level_limit(texels: &Texels) -> usize {
    (0..texels.axes()).map(|axis| texels.extent[axis].ilog2() as usize + 1).max().unwrap_or(1)
}

/// Adds the next mip level, which is zero unless it is given.
#[track_caller]
fn push_level(texels: &mut Texels, given: Option<Vec<Channels>>) {
    let level = texels.levels.len();
    let sides = texels.extent_of(level).extend(texels.samples).to_array();
    let count = sides.iter().fold(1_usize, |count, side| count.saturating_mul(*side as usize));
    let given = given.unwrap_or_else(|| std::vec![Channels::default(); count]);
    assert!(
        given.len() == count,
        "mip level {level} of this image holds {count} texels, and {} were given",
        given.len()
    );
    texels.levels.push(given.into_iter().map(|texel| texels.encoding.round(texel).into()).collect());
}
