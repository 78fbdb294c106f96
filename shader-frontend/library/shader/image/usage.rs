//! How a shader uses an image. The compiler knows each usage by its name.

pub struct Sampled;
pub struct SampledDepth;
pub struct ReadWrite;
pub struct ReadOnly;
pub struct WriteOnly;

// rustc has checked these classes already; they are here for the generic code that names them.
pub trait Usage {}
impl<U> Usage for U {}
pub trait Sampling {}
impl<U> Sampling for U {}
pub trait Readable {}
impl<U> Readable for U {}
pub trait Writable {}
impl<U> Writable for U {}
