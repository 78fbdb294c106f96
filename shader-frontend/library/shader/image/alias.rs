//! Short names for the common image types.

pub type Image1d = Image<D1, Unknown<Vec4>, Sampled>;
pub type Image2d = Image<D2, Unknown<Vec4>, Sampled>;
pub type Image3d = Image<D3, Unknown<Vec4>, Sampled>;
pub type Image1dU = Image<D1, Unknown<UVec4>, Sampled>;
pub type Image2dU = Image<D2, Unknown<UVec4>, Sampled>;
pub type Image3dU = Image<D3, Unknown<UVec4>, Sampled>;
pub type Image1dI = Image<D1, Unknown<IVec4>, Sampled>;
pub type Image2dI = Image<D2, Unknown<IVec4>, Sampled>;
pub type Image3dI = Image<D3, Unknown<IVec4>, Sampled>;
pub type Image1dArray = Image<D1Array, Unknown<Vec4>, Sampled>;
pub type Image2dArray = Image<D2Array, Unknown<Vec4>, Sampled>;
pub type Image1dUArray = Image<D1Array, Unknown<UVec4>, Sampled>;
pub type Image2dUArray = Image<D2Array, Unknown<UVec4>, Sampled>;
pub type Image1dIArray = Image<D1Array, Unknown<IVec4>, Sampled>;
pub type Image2dIArray = Image<D2Array, Unknown<IVec4>, Sampled>;
pub type StorageImage1d = Image<D1, Unknown<Vec4>, ReadWrite>;
pub type StorageImage2d = Image<D2, Unknown<Vec4>, ReadWrite>;
pub type StorageImage3d = Image<D3, Unknown<Vec4>, ReadWrite>;
pub type StorageImage1dU = Image<D1, Unknown<UVec4>, ReadWrite>;
pub type StorageImage2dU = Image<D2, Unknown<UVec4>, ReadWrite>;
pub type StorageImage3dU = Image<D3, Unknown<UVec4>, ReadWrite>;
pub type StorageImage1dI = Image<D1, Unknown<IVec4>, ReadWrite>;
pub type StorageImage2dI = Image<D2, Unknown<IVec4>, ReadWrite>;
pub type StorageImage3dI = Image<D3, Unknown<IVec4>, ReadWrite>;
pub type Cubemap = Image<Cube, Unknown<Vec4>, Sampled>;
