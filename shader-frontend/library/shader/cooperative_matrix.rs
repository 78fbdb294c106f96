//! Cooperative matrices. The compiler knows the struct by name, and makes it one value.

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum MatrixUse {
    MatrixA = 0,
    MatrixB = 1,
    MatrixAccumulator = 2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum MatrixLayout {
    RowMajor = 0,
    ColumnMajor = 1,
}

pub const MATRIX_A: u32 = 0;
pub const MATRIX_B: u32 = 1;
pub const MATRIX_ACCUMULATOR: u32 = 2;
pub const ROW_MAJOR: MatrixLayout = MatrixLayout::RowMajor;
pub const COLUMN_MAJOR: MatrixLayout = MatrixLayout::ColumnMajor;

pub trait MatrixComponent: Copy {}

impl<T: Scalar> MatrixComponent for T {}

pub trait MatrixStorage<T>: Copy {}

impl<T: Scalar> MatrixStorage<T> for T {}
impl<T> MatrixStorage<T> for UVec2 {}
impl<T> MatrixStorage<T> for UVec4 {}
impl MatrixStorage<i8> for u32 {}
impl MatrixStorage<u8> for u32 {}
impl MatrixStorage<i16> for u32 {}
impl MatrixStorage<u16> for u32 {}
impl MatrixStorage<f16> for u32 {}

pub struct CooperativeMatrix<T, const USE: u32, const ROWS: u32, const COLS: u32>;

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> CooperativeMatrix<T, USE, ROWS, COLS> {
    pub const ZERO: Self = zero_matrix();

    #[intrinsic(matrix_splat)]
    pub fn splat(value: T) -> Self;

    // SPIR-V takes only a constant layout.
    pub fn load<E: MatrixStorage<T>>(slice: &[E], layout: MatrixLayout, stride: u32) -> Self {
        match layout {
            MatrixLayout::RowMajor => load_matrix(slice, 0, stride),
            MatrixLayout::ColumnMajor => load_matrix(slice, 1, stride),
        }
    }

    pub fn store<E: MatrixStorage<T>>(self, slice: &mut [E], layout: MatrixLayout, stride: u32) {
        match layout {
            MatrixLayout::RowMajor => store_matrix(self, slice, 0, stride),
            MatrixLayout::ColumnMajor => store_matrix(self, slice, 1, stride),
        }
    }

    pub fn load_shared<E: MatrixStorage<T>>(
        slice: &[Shared<E>],
        layout: MatrixLayout,
        stride: u32,
    ) -> Self {
        match layout {
            MatrixLayout::RowMajor => load_matrix(slice, 0, stride),
            MatrixLayout::ColumnMajor => load_matrix(slice, 1, stride),
        }
    }

    pub fn store_shared<E: MatrixStorage<T>>(
        self,
        slice: &[Shared<E>],
        layout: MatrixLayout,
        stride: u32,
    ) {
        match layout {
            MatrixLayout::RowMajor => store_matrix(self, slice, 0, stride),
            MatrixLayout::ColumnMajor => store_matrix(self, slice, 1, stride),
        }
    }

    pub fn length(&self) -> u32 {
        matrix_length(*self)
    }

    #[intrinsic(matrix_convert)]
    pub fn convert<U>(self) -> CooperativeMatrix<U, USE, ROWS, COLS>;

    pub fn map(mut self, mut change: impl FnMut(T) -> T) -> Self {
        for index in 0..self.length() {
            let component: &mut T = own_component(&mut self, index);
            *component = change(*component);
        }
        self
    }
}

#[intrinsic(matrix_multiply_add)]
pub fn mul_add<TA, TB, TC, const M: u32, const N: u32, const K: u32>(
    a: CooperativeMatrix<TA, 0, M, K>,
    b: CooperativeMatrix<TB, 1, K, N>,
    c: CooperativeMatrix<TC, 2, M, N>,
) -> CooperativeMatrix<TC, 2, M, N>;

#[intrinsic(zeroed)]
fn zero_matrix<M>() -> M;
#[intrinsic(matrix_load)]
fn load_matrix<M, E>(slice: &[E], layout: u32, stride: u32) -> M;
#[intrinsic(matrix_store)]
fn store_matrix<M, E>(matrix: M, slice: &[E], layout: u32, stride: u32);
#[intrinsic(matrix_length)]
fn matrix_length<M>(matrix: M) -> u32;
#[intrinsic(matrix_component)]
fn own_component<M, T>(matrix: &mut M, index: u32) -> &mut T;

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Copy
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Clone
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Default
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    #[intrinsic(zeroed)]
    fn default() -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Neg
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_negate)]
    fn neg(self) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Add
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_add)]
    fn add(self, other: Self) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> AddAssign
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Sub
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_subtract)]
    fn sub(self, other: Self) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> SubAssign
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Mul
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_multiply)]
    fn mul(self, other: Self) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> MulAssign
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Div
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_divide)]
    fn div(self, other: Self) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> DivAssign
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn div_assign(&mut self, other: Self) {
        *self = *self / other;
    }
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> Mul<T>
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    #[intrinsic(matrix_scale)]
    fn mul(self, other: T) -> Self;
}

impl<T, const USE: u32, const ROWS: u32, const COLS: u32> MulAssign<T>
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn mul_assign(&mut self, other: T) {
        *self = *self * other;
    }
}
