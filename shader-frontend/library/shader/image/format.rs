//! The formats of images. The compiler knows each by its name.

/// The format of an image.
pub trait Format {
    type Texel: Texel;
}

/// What a shader reads from or writes to one place of an image.
pub trait Texel: Copy {
    type Channel;
    type Gathered;
}

impl Texel for f32 {
    type Channel = f32;
    type Gathered = Vec4;
}

impl<const N: usize, const SIMD: bool> Texel for Vector<f32, N, SIMD> {
    type Channel = f32;
    type Gathered = Vec4;
}

impl Texel for i32 {
    type Channel = i32;
    type Gathered = IVec4;
}

impl<const N: usize, const SIMD: bool> Texel for Vector<i32, N, SIMD> {
    type Channel = i32;
    type Gathered = IVec4;
}

impl Texel for u32 {
    type Channel = u32;
    type Gathered = UVec4;
}

impl<const N: usize, const SIMD: bool> Texel for Vector<u32, N, SIMD> {
    type Channel = u32;
    type Gathered = UVec4;
}

impl Texel for i64 {
    type Channel = i64;
    type Gathered = I64Vec4;
}

impl Texel for u64 {
    type Channel = u64;
    type Gathered = U64Vec4;
}

pub trait AtomicFormat: Format {}
impl<F: Format> AtomicFormat for F {}

pub trait DepthFormat: Format {}
impl<F: Format> DepthFormat for F {}

pub struct Unknown<T>;
impl<T> Format for Unknown<T> {
    type Texel = T;
}

pub struct Rgba32f;
impl Format for Rgba32f {
    type Texel = Vec4;
}

pub struct Rgba16f;
impl Format for Rgba16f {
    type Texel = Vec4;
}

pub struct Rgba8;
impl Format for Rgba8 {
    type Texel = Vec4;
}

pub struct Rgba8Snorm;
impl Format for Rgba8Snorm {
    type Texel = Vec4;
}

pub struct Rgba16;
impl Format for Rgba16 {
    type Texel = Vec4;
}

pub struct Rgb10A2;
impl Format for Rgb10A2 {
    type Texel = Vec4;
}

pub struct Rgba16Snorm;
impl Format for Rgba16Snorm {
    type Texel = Vec4;
}

pub struct R32f;
impl Format for R32f {
    type Texel = f32;
}

pub struct R16f;
impl Format for R16f {
    type Texel = f32;
}

pub struct R16;
impl Format for R16 {
    type Texel = f32;
}

pub struct R8;
impl Format for R8 {
    type Texel = f32;
}

pub struct R16Snorm;
impl Format for R16Snorm {
    type Texel = f32;
}

pub struct R8Snorm;
impl Format for R8Snorm {
    type Texel = f32;
}

pub struct Rg32f;
impl Format for Rg32f {
    type Texel = Vec2;
}

pub struct Rg16f;
impl Format for Rg16f {
    type Texel = Vec2;
}

pub struct Rg16;
impl Format for Rg16 {
    type Texel = Vec2;
}

pub struct Rg8;
impl Format for Rg8 {
    type Texel = Vec2;
}

pub struct Rg16Snorm;
impl Format for Rg16Snorm {
    type Texel = Vec2;
}

pub struct Rg8Snorm;
impl Format for Rg8Snorm {
    type Texel = Vec2;
}

pub struct R11fG11fB10f;
impl Format for R11fG11fB10f {
    type Texel = Vec3;
}

pub struct Rgba32i;
impl Format for Rgba32i {
    type Texel = IVec4;
}

pub struct Rgba16i;
impl Format for Rgba16i {
    type Texel = IVec4;
}

pub struct Rgba8i;
impl Format for Rgba8i {
    type Texel = IVec4;
}

pub struct R32i;
impl Format for R32i {
    type Texel = i32;
}

pub struct R16i;
impl Format for R16i {
    type Texel = i32;
}

pub struct R8i;
impl Format for R8i {
    type Texel = i32;
}

pub struct Rg32i;
impl Format for Rg32i {
    type Texel = IVec2;
}

pub struct Rg16i;
impl Format for Rg16i {
    type Texel = IVec2;
}

pub struct Rg8i;
impl Format for Rg8i {
    type Texel = IVec2;
}

pub struct Rgba32ui;
impl Format for Rgba32ui {
    type Texel = UVec4;
}

pub struct Rgba16ui;
impl Format for Rgba16ui {
    type Texel = UVec4;
}

pub struct Rgba8ui;
impl Format for Rgba8ui {
    type Texel = UVec4;
}

pub struct Rgb10A2ui;
impl Format for Rgb10A2ui {
    type Texel = UVec4;
}

pub struct R32ui;
impl Format for R32ui {
    type Texel = u32;
}

pub struct R16ui;
impl Format for R16ui {
    type Texel = u32;
}

pub struct R8ui;
impl Format for R8ui {
    type Texel = u32;
}

pub struct Rg32ui;
impl Format for Rg32ui {
    type Texel = UVec2;
}

pub struct Rg16ui;
impl Format for Rg16ui {
    type Texel = UVec2;
}

pub struct Rg8ui;
impl Format for Rg8ui {
    type Texel = UVec2;
}

pub struct R64ui;
impl Format for R64ui {
    type Texel = u64;
}

pub struct R64i;
impl Format for R64i {
    type Texel = i64;
}
