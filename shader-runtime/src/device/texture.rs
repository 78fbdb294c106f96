//! Images in device memory, typed by shape and format.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use ash::vk;
use shader_interface::Dimension;

use super::memory::{BufferObject, BufferRange};
use super::texture_object::{ImageDescription, ImageObject, LAYOUT, View};
use super::{Commands, Device};
use crate::error::require;
use crate::format::{StoredFormat, Texel};
use crate::raw::RawImage;
use crate::shape::{self, Filtered, Shape};
use crate::{Error, Result};

/// An image of the [`shape`] `S` and the [`format`](crate::format) `F`. Clones, levels and layers
/// share its memory.
///
/// It can be sampled, stored to and drawn to, as far as the device allows that for its format.
/// Bind it by `&mut` where the shader's type allows writing, and otherwise by `&`.
pub struct Texture<S, F> {
    pub(super) view: Arc<View>,
    image: PhantomData<fn(S, F)>,
}

/// The shapes that a [`Texture`] can have.
#[diagnostic::on_unimplemented(
    message = "a texture cannot have the shape `{Self}`",
    note = "a texel buffer is a `TexelBuffer`, and an input attachment takes a texture of the shape `D2`"
)]
pub trait TextureShape: Shape {
    /// The size in texels along each axis, and then the number of layers or cubes.
    type Extent: AsRef<[u32]> + AsMut<[u32]> + Copy + Default + PartialEq + fmt::Debug;
    /// The shape of one layer or face.
    type Layer: TextureShape;
}

macro_rules! shapes {
    ($($shape:ident: $axes:literal, $layer:ident;)*) => {$(
        impl TextureShape for shape::$shape {
            type Extent = [u32; $axes];
            type Layer = shape::$layer;
        }
    )*};
}

shapes! {
    D1: 1, D1;
    D1Array: 2, D1;
    D2: 2, D2;
    D2Array: 3, D2;
    D2Multisampled: 2, D2Multisampled;
    D2MultisampledArray: 3, D2Multisampled;
    D3: 3, D3;
    Cube: 2, D2;
    CubeArray: 3, D2;
}

/// The less common choices for a new [`Texture`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TextureOptions {
    levels: Option<u32>,
    samples: Option<u32>,
}

impl TextureOptions {
    /// Asks for this many mip levels in place of one, or for as many as the size allows if that is fewer.
    pub fn mip_levels(self, levels: u32) -> Self {
        Self { levels: Some(levels), ..self }
    }

    /// Asks for every mip level down to one texel.
    pub fn mipmapped(self) -> Self {
        self.mip_levels(u32::MAX)
    }

    /// Asks for this many samples in each texel of a multisampled shape, in place of four.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: Some(samples), ..self }
    }
}

impl Device {
    /// A texture whose colors are zero, or whose depths are 1.
    pub fn texture<S: TextureShape, F: StoredFormat>(
        &self,
        size: S::Extent,
    ) -> Result<Texture<S, F>> {
        self.texture_with(size, TextureOptions::default())
    }

    /// A texture with these texels, row by row and layer by layer.
    pub fn texture_from<S, F>(&self, size: S::Extent, texels: &[F::Stored]) -> Result<Texture<S, F>>
    where
        S: TextureShape + Filtered,
        F: StoredFormat,
    {
        let mut texture = self.texture(size)?;
        texture.write(texels)?;
        Ok(texture)
    }

    /// A texture with mip levels, or with a chosen number of samples.
    pub fn texture_with<S: TextureShape, F: StoredFormat>(
        &self,
        size: S::Extent,
        options: TextureOptions,
    ) -> Result<Texture<S, F>> {
        let (extent, layers) = split_size(size.as_ref(), S::DIMENSION, S::ARRAYED)?;
        let (levels, samples) = options.resolve(extent, S::MULTISAMPLED)?;
        let (dimension, arrayed, format, aspect, channel) =
            (S::DIMENSION, S::ARRAYED, F::VK, F::ASPECT, F::Channel::CHANNEL);
        let description = ImageDescription {
            dimension,
            arrayed,
            format,
            aspect,
            channel,
            extent,
            layers,
            levels,
            samples,
        };
        Ok(Texture { view: ImageObject::create(&self.context, description)?, image: PhantomData })
    }
}

impl TextureOptions {
    fn resolve(
        self,
        extent: vk::Extent3D,
        multisampled: bool,
    ) -> Result<(u32, vk::SampleCountFlags)> {
        let levels = self
            .levels
            .unwrap_or(1)
            .min(extent.width.max(extent.height).max(extent.depth).ilog2() + 1);
        let samples = self.samples.unwrap_or(if multisampled { 4 } else { 1 });
        require!(levels > 0, "a texture has at least one mip level");
        require!(
            samples.is_power_of_two() && samples <= 64,
            "{samples} samples are not 1, 2, 4, 8, 16, 32 or 64"
        );
        require!(
            multisampled == (samples > 1),
            "a texture has several samples exactly if its shape is multisampled"
        );
        require!(!multisampled || levels == 1, "a multisampled texture cannot have mip levels");
        Ok((levels, vk::SampleCountFlags::from_raw(samples)))
    }
}

/// The size of one layer, and the number of layers with each face of a cube counted as one.
fn split_size(size: &[u32], dimension: Dimension, arrayed: bool) -> Result<(vk::Extent3D, u32)> {
    if size.contains(&0) {
        return Err(Error::Empty(format!("a texture of size {size:?}")));
    }
    let (axes, layers) = size.split_at(size.len() - usize::from(arrayed));
    let [width, height, depth] = std::array::from_fn(|axis| axes.get(axis).copied().unwrap_or(1));
    require!(
        dimension != Dimension::Cube || width == height,
        "a cube's faces are square, and {width} × {height} is not"
    );
    let layers = layers.first().copied().unwrap_or(1).saturating_mul(faces(dimension));
    Ok((vk::Extent3D { width, height, depth }, layers))
}

fn faces(dimension: Dimension) -> u32 {
    if dimension == Dimension::Cube { 6 } else { 1 }
}

impl<S: TextureShape, F> Texture<S, F> {
    /// The size of the first level, in the form in which it was created.
    pub fn size(&self) -> S::Extent {
        let vk::Extent3D { width, height, depth } = self.view.extent(0);
        let mut size = S::Extent::default();
        let axes = size.as_mut();
        axes.copy_from_slice(&[width, height, depth][..axes.len()]);
        if let (true, Some(last)) = (S::ARRAYED, axes.last_mut()) {
            *last = self.view.range.layer_count / faces(S::DIMENSION);
        }
        size
    }

    /// The number of mip levels.
    pub fn mip_levels(&self) -> u32 {
        self.view.range.level_count
    }

    /// One mip level, as a texture of its own.
    pub fn level(&self, level: u32) -> Result<Self> {
        let range = self.view.range;
        require!(
            level < range.level_count,
            "there is no level {level} in a texture of {}",
            range.level_count
        );
        self.part(range.base_mip_level(range.base_mip_level + level).level_count(1))
    }

    /// One layer, as a texture of its own. The faces of cubes count as layers.
    pub fn layer(&self, layer: u32) -> Result<Texture<S::Layer, F>> {
        let range = self.view.range;
        require!(
            layer < range.layer_count,
            "there is no layer {layer} in a texture of {}",
            range.layer_count
        );
        self.part(range.base_array_layer(range.base_array_layer + layer).layer_count(1))
    }

    /// The view and its layout, for the [`raw`](crate::raw) layer. They do not keep the texture alive.
    pub fn raw(&self) -> RawImage<S, F> {
        RawImage::new(self.view.handle(), LAYOUT)
    }

    fn part<P: Shape>(&self, range: vk::ImageSubresourceRange) -> Result<Texture<P, F>> {
        Ok(Texture {
            view: View::new(&self.view.image, P::DIMENSION, P::ARRAYED, range)?,
            image: PhantomData,
        })
    }
}

impl<S: TextureShape + Filtered, F: StoredFormat> Texture<S, F> {
    /// Replaces the first level, row by row and layer by layer, after all that was submitted before.
    pub fn write(&mut self, texels: &[F::Stored]) -> Result<()> {
        let mut commands = Commands::new(self.view.context())?;
        commands.write_texture(self, texels)?;
        commands.run().map(drop)
    }

    /// The first level, row by row and layer by layer, after all that was submitted before.
    pub fn read(&self) -> Result<Vec<F::Stored>> {
        let (context, size) =
            (self.view.context(), self.view.texel_count() * size_of::<F::Stored>() as u64);
        let staging = BufferRange::start_of(BufferObject::staging(context, size)?, size);
        Commands::run_once(context, |commands| commands.copy_view(&self.view, &staging))?;
        // SAFETY: the copy has finished, and a `Pod` type takes any bytes.
        unsafe { staging.unstaged() }
    }
}

impl<S, F> Clone for Texture<S, F> {
    fn clone(&self) -> Self {
        Self { view: self.view.clone(), image: PhantomData }
    }
}

impl<S: TextureShape, F> fmt::Debug for Texture<S, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "a {:?} texture of size {:?}",
            self.view.image.description.format,
            self.size()
        )
    }
}
