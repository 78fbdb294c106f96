//! Cooperative matrices, which shaders cannot use. The name exists so that its use is explained.

use core::marker::PhantomData;

/// Not supported.
#[deprecated = "cooperative matrices are not supported: multiply tiles in `#[spirv(workgroup)]` memory instead"]
pub struct CooperativeMatrix<T, const USE: u32, const ROWS: u32, const COLUMNS: u32>(
    PhantomData<T>,
);
