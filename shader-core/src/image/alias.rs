//! Short names for the common image types.

use glam::{IVec4, UVec4, Vec4};

use super::Image;
use super::format::Unknown;
use super::shape::{Cube, D1, D1Array, D2, D2Array, D3};
use super::usage::{ReadWrite, Sampled};

/// `Image!(1D, type=f32, sampled)`.
pub type Image1d = Image<D1, Unknown<Vec4>, Sampled>;
/// `Image!(2D, type=f32, sampled)`.
pub type Image2d = Image<D2, Unknown<Vec4>, Sampled>;
/// `Image!(3D, type=f32, sampled)`.
pub type Image3d = Image<D3, Unknown<Vec4>, Sampled>;
/// `Image!(1D, type=u32, sampled)`.
pub type Image1dU = Image<D1, Unknown<UVec4>, Sampled>;
/// `Image!(2D, type=u32, sampled)`.
pub type Image2dU = Image<D2, Unknown<UVec4>, Sampled>;
/// `Image!(3D, type=u32, sampled)`.
pub type Image3dU = Image<D3, Unknown<UVec4>, Sampled>;
/// `Image!(1D, type=i32, sampled)`.
pub type Image1dI = Image<D1, Unknown<IVec4>, Sampled>;
/// `Image!(2D, type=i32, sampled)`.
pub type Image2dI = Image<D2, Unknown<IVec4>, Sampled>;
/// `Image!(3D, type=i32, sampled)`.
pub type Image3dI = Image<D3, Unknown<IVec4>, Sampled>;
/// `Image!(1D, type=f32, sampled, arrayed)`.
pub type Image1dArray = Image<D1Array, Unknown<Vec4>, Sampled>;
/// `Image!(2D, type=f32, sampled, arrayed)`.
pub type Image2dArray = Image<D2Array, Unknown<Vec4>, Sampled>;
/// `Image!(1D, type=u32, sampled, arrayed)`.
pub type Image1dUArray = Image<D1Array, Unknown<UVec4>, Sampled>;
/// `Image!(2D, type=u32, sampled, arrayed)`.
pub type Image2dUArray = Image<D2Array, Unknown<UVec4>, Sampled>;
/// `Image!(1D, type=i32, sampled, arrayed)`.
pub type Image1dIArray = Image<D1Array, Unknown<IVec4>, Sampled>;
/// `Image!(2D, type=i32, sampled, arrayed)`.
pub type Image2dIArray = Image<D2Array, Unknown<IVec4>, Sampled>;
/// `Image!(1D, type=f32, sampled=false)`.
pub type StorageImage1d = Image<D1, Unknown<Vec4>, ReadWrite>;
/// `Image!(2D, type=f32, sampled=false)`.
pub type StorageImage2d = Image<D2, Unknown<Vec4>, ReadWrite>;
/// `Image!(3D, type=f32, sampled=false)`.
pub type StorageImage3d = Image<D3, Unknown<Vec4>, ReadWrite>;
/// `Image!(1D, type=u32, sampled=false)`.
pub type StorageImage1dU = Image<D1, Unknown<UVec4>, ReadWrite>;
/// `Image!(2D, type=u32, sampled=false)`.
pub type StorageImage2dU = Image<D2, Unknown<UVec4>, ReadWrite>;
/// `Image!(3D, type=u32, sampled=false)`.
pub type StorageImage3dU = Image<D3, Unknown<UVec4>, ReadWrite>;
/// `Image!(1D, type=i32, sampled=false)`.
pub type StorageImage1dI = Image<D1, Unknown<IVec4>, ReadWrite>;
/// `Image!(2D, type=i32, sampled=false)`.
pub type StorageImage2dI = Image<D2, Unknown<IVec4>, ReadWrite>;
/// `Image!(3D, type=i32, sampled=false)`.
pub type StorageImage3dI = Image<D3, Unknown<IVec4>, ReadWrite>;
/// `Image!(cube, type=f32, sampled)`.
pub type Cubemap = Image<Cube, Unknown<Vec4>, Sampled>;
