//! The methods of sampled images, with a separate sampler or a combined one.

use glam::{Vec2, Vec4};

use super::format::{DepthFormat, Format, Texel};
use super::model::{self, Channels, Level, Lookup, Place};
use super::sample_with::{
    Absent, FetchLevel, SampleChoice, SampleLevel, SampleParams, TexelOffset,
};
use super::shape::{
    Addressed, Compared, Coordinate, Fetched, Filtered, Gathered, Multisampled, Projective, Shape,
    SingleSampled,
};
use super::usage::Sampling;
use super::{Image, SampledImage, Sampler};

/// Declares each method on both `Image` and `SampledImage`.
///
/// The header names what the bodies work on, and says how each of the two makes it. Its brackets hold what only
/// `Image` takes.
macro_rules! methods {
    (
        $subject:ident = |$operation:ident, $own:ident, $extra:tt| $separate:expr, $combined:expr;
        $(
            $(#[$doc:meta])*
            fn $name:ident $(<$generic:ident>)? ($($parameters:tt)*) -> $result:ty
            where [$($bounds:tt)*] $body:block
        )*
    ) => {
        impl<S: Shape, F: Format, U> Image<S, F, U> {
            $(method!(
                $(#[$doc])* $name [$($generic)?] $extra [$($parameters)*] $result [$($bounds)*]
                $subject = |$operation, $own| $separate, $body
            );)*
        }

        impl<S: Shape, F: Format, U> SampledImage<Image<S, F, U>> {
            $(method!(
                $(#[$doc])* $name [$($generic)?] [] [$($parameters)*] $result [$($bounds)*]
                $subject = |$operation, $own| $combined, $body
            );)*
        }
    };
}

macro_rules! method {
    (
        $(#[$doc:meta])*
        $name:ident [$($generic:ident)?] [$($extra:tt)*] [$($parameters:tt)*] $result:ty [$($bounds:tt)*]
        $subject:ident = |$operation:ident, $own:ident| $made:expr, $body:block
    ) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $name<$($generic)?>(&self, $($extra)* $($parameters)*) -> $result
        where
            $($bounds)*
        {
            let ($operation, $own) = (stringify!($name), self);
            let $subject = $made;
            $body
        }
    };
}

impl<S, F, U> Image<S, F, U> {
    #[track_caller]
    fn through(&self, sampler: Sampler, operation: &'static str) -> model::Sampling {
        model::Sampling { operation, texels: self.contents(), options: sampler.options }
    }
}

/// Names the type through the shape, where its bound is known.
fn size<S: Shape>(size: Channels) -> S::Size {
    size.to()
}

methods! {
    image = |operation, own, [sampler: Sampler,]|
        own.through(sampler, operation), own.image.through(own.sampler, operation);

    /// The filtered texel at `coordinate`.
    /// The mip level follows from derivatives, so only a fragment shader can call it.
    fn sample(coordinate: impl Coordinate<S::Coordinate>) -> F::Texel
    where [U: Sampling, S: Filtered] {
        image.sample(Lookup::at(coordinate)).to()
    }

    /// [`Self::sample`] with `bias` added to the mip level.
    fn sample_bias(coordinate: impl Coordinate<S::Coordinate>, bias: f32) -> F::Texel
    where [U: Sampling, S: Filtered] {
        image.sample(Lookup::at(coordinate).level(Level::Implicit(bias))).to()
    }

    /// [`Self::sample`] at the mip level `lod`.
    fn sample_by_lod(coordinate: impl Coordinate<S::Coordinate>, lod: f32) -> F::Texel
    where [U: Sampling, S: Filtered] {
        image.sample(Lookup::at(coordinate).lod(lod)).to()
    }

    /// [`Self::sample`] with the given derivatives.
    fn sample_by_gradient<G>(
        coordinate: impl Coordinate<S::Coordinate>,
        dx: G,
        dy: G,
    ) -> F::Texel
    where [U: Sampling, S: Filtered, G: Coordinate<S::Gradient>] {
        image.sample(Lookup::at(coordinate).gradient(dx, dy)).to()
    }

    /// [`Self::sample`] with optional operands.
    fn sample_with(
        coordinate: impl Coordinate<S::Coordinate>,
        params: SampleParams<impl SampleLevel<S>, impl TexelOffset<S>, Absent>,
    ) -> F::Texel
    where [U: Sampling, S: Filtered] {
        image.sample(params.applied::<S>(Lookup::at(coordinate))).to()
    }

    /// How much of the footprint passes the sampler's comparison with `depth_reference`.
    /// The mip level follows from derivatives, so only a fragment shader can call it.
    fn sample_depth_reference(coordinate: impl Coordinate<S::Coordinate>, depth_reference: f32) -> f32
    where [U: Sampling, S: Compared, F: DepthFormat] {
        image.sample(Lookup::at(coordinate).depth(depth_reference)).to()
    }

    /// [`Self::sample_depth_reference`] at the mip level `lod`.
    fn sample_depth_reference_by_lod(
        coordinate: impl Coordinate<S::Coordinate>,
        depth_reference: f32,
        lod: f32,
    ) -> f32
    where [U: Sampling, S: Compared, F: DepthFormat] {
        image.sample(Lookup::at(coordinate).depth(depth_reference).lod(lod)).to()
    }

    /// [`Self::sample_depth_reference`] with the given derivatives.
    fn sample_depth_reference_by_gradient<G>(
        coordinate: impl Coordinate<S::Coordinate>,
        depth_reference: f32,
        dx: G,
        dy: G,
    ) -> f32
    where [U: Sampling, S: Compared, F: DepthFormat, G: Coordinate<S::Gradient>] {
        image.sample(Lookup::at(coordinate).depth(depth_reference).gradient(dx, dy)).to()
    }

    /// [`Self::sample_depth_reference`] with optional operands.
    fn sample_depth_reference_with(
        coordinate: impl Coordinate<S::Coordinate>,
        depth_reference: f32,
        params: SampleParams<impl SampleLevel<S>, impl TexelOffset<S>, Absent>,
    ) -> f32
    where [U: Sampling, S: Compared, F: DepthFormat] {
        image.sample(params.applied::<S>(Lookup::at(coordinate).depth(depth_reference))).to()
    }

    /// The filtered texel at `coordinate` divided by its last lane.
    /// The mip level follows from derivatives, so only a fragment shader can call it.
    fn sample_with_project_coordinate(coordinate: impl Coordinate<S::Projected>) -> F::Texel
    where [U: Sampling, S: Projective] {
        image.sample(Lookup::projected(coordinate)).to()
    }

    /// [`Self::sample_with_project_coordinate`] at the mip level `lod`.
    fn sample_with_project_coordinate_by_lod(coordinate: impl Coordinate<S::Projected>, lod: f32) -> F::Texel
    where [U: Sampling, S: Projective] {
        image.sample(Lookup::projected(coordinate).lod(lod)).to()
    }

    /// [`Self::sample_with_project_coordinate`] with the given derivatives.
    fn sample_with_project_coordinate_by_gradient<G>(
        coordinate: impl Coordinate<S::Projected>,
        dx: G,
        dy: G,
    ) -> F::Texel
    where [U: Sampling, S: Projective, G: Coordinate<S::Gradient>] {
        image.sample(Lookup::projected(coordinate).gradient(dx, dy)).to()
    }

    /// [`Self::sample_with_project_coordinate`] with optional operands.
    fn sample_with_project_coordinate_with(
        coordinate: impl Coordinate<S::Projected>,
        params: SampleParams<impl SampleLevel<S>, impl TexelOffset<S>, Absent>,
    ) -> F::Texel
    where [U: Sampling, S: Projective] {
        image.sample(params.applied::<S>(Lookup::projected(coordinate))).to()
    }

    /// A depth comparison, with both arguments divided by the last lane of `coordinate`.
    /// The mip level follows from derivatives, so only a fragment shader can call it.
    fn sample_depth_reference_with_project_coordinate(
        coordinate: impl Coordinate<S::Projected>,
        depth_reference: f32,
    ) -> f32
    where [U: Sampling, S: Projective + Compared, F: DepthFormat] {
        image.sample(Lookup::projected(coordinate).depth(depth_reference)).to()
    }

    /// [`Self::sample_depth_reference_with_project_coordinate`] at the mip level `lod`.
    fn sample_depth_reference_with_project_coordinate_by_lod(
        coordinate: impl Coordinate<S::Projected>,
        depth_reference: f32,
        lod: f32,
    ) -> f32
    where [U: Sampling, S: Projective + Compared, F: DepthFormat] {
        image.sample(Lookup::projected(coordinate).depth(depth_reference).lod(lod)).to()
    }

    /// [`Self::sample_depth_reference_with_project_coordinate`] with the given derivatives.
    fn sample_depth_reference_with_project_coordinate_by_gradient<G>(
        coordinate: impl Coordinate<S::Projected>,
        depth_reference: f32,
        dx: G,
        dy: G,
    ) -> f32
    where [U: Sampling, S: Projective + Compared, F: DepthFormat, G: Coordinate<S::Gradient>] {
        image.sample(Lookup::projected(coordinate).depth(depth_reference).gradient(dx, dy)).to()
    }

    /// [`Self::sample_depth_reference_with_project_coordinate`] with optional operands.
    fn sample_depth_reference_with_project_coordinate_with(
        coordinate: impl Coordinate<S::Projected>,
        depth_reference: f32,
        params: SampleParams<impl SampleLevel<S>, impl TexelOffset<S>, Absent>,
    ) -> f32
    where [U: Sampling, S: Projective + Compared, F: DepthFormat] {
        image.sample(params.applied::<S>(Lookup::projected(coordinate).depth(depth_reference))).to()
    }

    /// The channel `component`, which is 0 to 3, of the four texels that linear filtering would blend.
    fn gather(coordinate: impl Coordinate<S::Coordinate>, component: u32) -> <F::Texel as Texel>::Gathered
    where [U: Sampling, S: Gathered] {
        image.gather(Lookup::at(coordinate), component).to()
    }

    /// [`Self::gather`] with an offset, which need not be a constant.
    fn gather_with(
        coordinate: impl Coordinate<S::Coordinate>,
        component: u32,
        params: SampleParams<Absent, impl TexelOffset<S>, Absent>,
    ) -> <F::Texel as Texel>::Gathered
    where [U: Sampling, S: Gathered] {
        image.gather(params.applied::<S>(Lookup::at(coordinate)), component).to()
    }

    /// The sampler's comparison of `depth_reference` with each of the four texels of a [`Self::gather`].
    fn gather_depth_reference(coordinate: impl Coordinate<S::Coordinate>, depth_reference: f32) -> Vec4
    where [U: Sampling, S: Gathered, F: DepthFormat] {
        image.gather(Lookup::at(coordinate).depth(depth_reference), 0).to()
    }

    /// [`Self::gather_depth_reference`] with an offset, which need not be a constant.
    fn gather_depth_reference_with(
        coordinate: impl Coordinate<S::Coordinate>,
        depth_reference: f32,
        params: SampleParams<Absent, impl TexelOffset<S>, Absent>,
    ) -> Vec4
    where [U: Sampling, S: Gathered, F: DepthFormat] {
        image.gather(params.applied::<S>(Lookup::at(coordinate).depth(depth_reference)), 0).to()
    }

    /// The mip level that [`Self::sample`] would read, and the level of detail before it is clamped.
    fn query_lod(coordinate: impl Coordinate<S::Gradient>) -> Vec2
    where [U: Sampling, S: Filtered] {
        image.query_lod(Lookup::at(coordinate))
    }
}

methods! {
    texels = |_operation, own, []| own.contents(), own.image.contents();

    /// The unfiltered texel at `position` of the first mip level.
    fn fetch(position: impl Coordinate<S::Position>) -> F::Texel
    where [U: Sampling, S: Fetched + SingleSampled] {
        texels.load(Place::at(Channels::of(position))).to()
    }

    /// The unfiltered texel at `position` of the mip level `lod`.
    fn fetch_with_lod(position: impl Coordinate<S::Position>, lod: u32) -> F::Texel
    where [U: Sampling, S: Fetched + Filtered] {
        texels.load(Place { level: lod.into(), ..Place::at(Channels::of(position)) }).to()
    }

    /// [`Self::fetch`] with optional operands. A multisampled image needs its sample.
    fn fetch_with(
        position: impl Coordinate<S::Position>,
        params: SampleParams<impl FetchLevel<S>, impl TexelOffset<S>, impl SampleChoice<S>>,
    ) -> F::Texel
    where [U: Sampling, S: Fetched] {
        texels.load(params.place::<S>(Channels::of(position))).to()
    }

    /// The size in texels, of the first mip level if there are several.
    fn query_size<Size>() -> Size
    where [S: Addressed<Size = Size>] {
        size::<S>(texels.size(0))
    }

    /// The size in texels of the mip level `lod`.
    fn query_size_lod<Size>(lod: u32) -> Size
    where [U: Sampling, S: Filtered<Size = Size>] {
        size::<S>(texels.size(lod))
    }

    /// The number of mip levels.
    fn query_levels() -> u32
    where [U: Sampling, S: Filtered] {
        texels.levels.len() as u32
    }

    /// The number of samples in each texel.
    fn query_samples() -> u32
    where [S: Multisampled + Addressed] {
        texels.samples
    }
}
