//! The optional operands of the image methods that end in `_with`. The compiler knows `Bias` by its name.

#[derive(Clone, Copy)]
pub struct SampleParams<L, O, I> {
    pub level: L,
    pub offset: O,
    pub sample: I,
}

#[derive(Clone, Copy)]
pub struct Absent;
#[derive(Clone, Copy)]
pub struct Bias(f32);
#[derive(Clone, Copy)]
pub struct Lod<T>(T);
#[derive(Clone, Copy)]
pub struct Grad<T>(T, T);
#[derive(Clone, Copy)]
pub struct Offset<T>(T);
#[derive(Clone, Copy)]
pub struct SampleIndex<T>(T);

pub fn bias(amount: f32) -> SampleParams<Bias, Absent, Absent> {
    SampleParams { level: Bias(amount), offset: Absent, sample: Absent }
}

pub fn lod<T>(level: T) -> SampleParams<Lod<T>, Absent, Absent> {
    SampleParams { level: Lod(level), offset: Absent, sample: Absent }
}

pub fn grad<T>(dx: T, dy: T) -> SampleParams<Grad<T>, Absent, Absent> {
    SampleParams { level: Grad(dx, dy), offset: Absent, sample: Absent }
}

pub fn offset<T>(texels: T) -> SampleParams<Absent, Offset<T>, Absent> {
    no_operands().offset(texels)
}

pub fn sample_index<T>(index: T) -> SampleParams<Absent, Absent, SampleIndex<T>> {
    no_operands().sample_index(index)
}

impl<O, I> SampleParams<Absent, O, I> {
    pub fn bias(self, amount: f32) -> SampleParams<Bias, O, I> {
        SampleParams { level: Bias(amount), offset: self.offset, sample: self.sample }
    }

    pub fn lod<T>(self, level: T) -> SampleParams<Lod<T>, O, I> {
        SampleParams { level: Lod(level), offset: self.offset, sample: self.sample }
    }

    pub fn grad<T>(self, dx: T, dy: T) -> SampleParams<Grad<T>, O, I> {
        SampleParams { level: Grad(dx, dy), offset: self.offset, sample: self.sample }
    }
}

impl<L, I> SampleParams<L, Absent, I> {
    pub fn offset<T>(self, texels: T) -> SampleParams<L, Offset<T>, I> {
        SampleParams { level: self.level, offset: Offset(texels), sample: self.sample }
    }
}

impl<L, O> SampleParams<L, O, Absent> {
    pub fn sample_index<T>(self, index: T) -> SampleParams<L, O, SampleIndex<T>> {
        SampleParams { level: self.level, offset: self.offset, sample: SampleIndex(index) }
    }
}

/// Makes the float literals in a level `f32`.
pub trait SampleLevel<S> {}
impl<S> SampleLevel<S> for Absent {}
impl<S> SampleLevel<S> for Bias {}
impl<S> SampleLevel<S> for Lod<f32> {}
impl<S: Shape, T: Coordinate<S::Gradient>> SampleLevel<S> for Grad<T> {}

/// Gives an offset the type that the shape asks for.
pub trait TexelOffset<S> {}
impl<S> TexelOffset<S> for Absent {}
impl<S: Shape<Offset = T>, T> TexelOffset<S> for Offset<T> {}

pub trait FetchLevel<S> {}
impl<S, L> FetchLevel<S> for L {}

pub trait SampleChoice<S> {}
impl<S, I> SampleChoice<S> for I {}
