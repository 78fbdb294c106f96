//! Small matrices that the invocations of a subgroup hold and multiply together, on a GPU's tensor cores.
//!
//! Every invocation of the subgroup must make each call, with the same arguments. On the CPU one invocation is the
//! whole subgroup, and holds the whole matrix.

mod component;
mod operators;

use core::ops::Range;

use component::Wide;
pub use component::{MatrixComponent, MatrixStorage};
pub use shader_interface::MatrixUse;

use crate::Shared;
use crate::cpu::call::{Among, Call};
use crate::cpu::current;

/// The `USE` of the left factor of [`mul_add`].
pub const MATRIX_A: u32 = MatrixUse::MatrixA as u32;
/// The `USE` of the right factor of [`mul_add`].
pub const MATRIX_B: u32 = MatrixUse::MatrixB as u32;
/// The `USE` of what [`mul_add`] adds to, and gives.
pub const MATRIX_ACCUMULATOR: u32 = MatrixUse::MatrixAccumulator as u32;

/// Short for [`MatrixLayout::RowMajor`].
pub const ROW_MAJOR: MatrixLayout = MatrixLayout::RowMajor;
/// Short for [`MatrixLayout::ColumnMajor`].
pub const COLUMN_MAJOR: MatrixLayout = MatrixLayout::ColumnMajor;

/// The most components that a matrix has on the CPU. Stable Rust cannot size an array by two `u32` parameters.
const CAPACITY: usize = 1024;

/// Which numbers of a matrix are next to each other in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum MatrixLayout {
    /// Those of a row. The stride leads from one row to the next.
    RowMajor = 0,
    /// Those of a column. The stride leads from one column to the next.
    ColumnMajor = 1,
}

/// `ROWS` by `COLS` numbers that a subgroup holds, for the part `USE` in [`mul_add`].
///
/// `+`, `-`, `*` and `/` work component by component, and `*` also takes a number on its right. Integers wrap.
#[derive(Clone, Copy)]
pub struct CooperativeMatrix<T, const USE: u32, const ROWS: u32, const COLS: u32> {
    /// Row after row, and then padding.
    components: [T; CAPACITY],
}

impl<T: MatrixComponent, const USE: u32, const ROWS: u32, const COLS: u32>
    CooperativeMatrix<T, USE, ROWS, COLS>
{
    /// All zeros.
    pub const ZERO: Self = Self { components: [T::NOTHING; CAPACITY] };

    /// One number everywhere.
    pub fn splat(value: T) -> Self {
        Self { components: [value; CAPACITY] }
    }

    /// Reads the matrix at the start of a slice of a storage buffer or of workgroup memory.
    ///
    /// `stride` counts elements of the slice. Each row, or each column of a column-major matrix, must start at a
    /// multiple of 16 bytes from the start of that memory, or of its own size if that is less.
    ///
    /// # Panics
    ///
    /// On the CPU, if the slice is too short or the stride is no such multiple. A GPU reads elsewhere in the same
    /// array then, or gives zeros.
    #[track_caller]
    pub fn load<E: MatrixStorage<T>>(slice: &[E], layout: MatrixLayout, stride: u32) -> Self {
        let (bytes, places) =
            (bytemuck::cast_slice::<E, u8>(slice), Self::places(slice, layout, stride));
        Self::from_fn(|index| bytemuck::pod_read_unaligned(&bytes[places(index)]))
    }

    /// Writes the matrix where [`load`](Self::load) would read it.
    ///
    /// # Panics
    ///
    /// On the CPU, where `load` does, and if the rows or columns would overlap. A GPU writes nothing then.
    #[track_caller]
    pub fn store<E: MatrixStorage<T>>(self, slice: &mut [E], layout: MatrixLayout, stride: u32) {
        let places = Self::places(slice, layout, stride);
        Self::check_overlap::<E>(layout, stride);
        let bytes = bytemuck::cast_slice_mut::<E, u8>(slice);
        for index in 0..Self::count() {
            bytes[places(index)].copy_from_slice(bytemuck::bytes_of(&self.components[index]));
        }
    }

    /// [`load`](Self::load), from memory that invocations share.
    #[track_caller]
    pub fn load_shared<E: MatrixStorage<T>>(
        slice: &[Shared<E>],
        layout: MatrixLayout,
        stride: u32,
    ) -> Self {
        let places = Self::places(slice, layout, stride);
        Self::from_fn(|index| {
            let (element, bytes) = within_element::<E>(places(index));
            bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&slice[element].get())[bytes])
        })
    }

    /// [`store`](Self::store), to memory that invocations share.
    #[track_caller]
    pub fn store_shared<E: MatrixStorage<T>>(
        self,
        slice: &[Shared<E>],
        layout: MatrixLayout,
        stride: u32,
    ) {
        let places = Self::places(slice, layout, stride);
        Self::check_overlap::<E>(layout, stride);
        // Every invocation stores the whole matrix, so the others must have made their earlier loads.
        current::wait(Call::here("store_shared", Among::Subgroup));
        for index in 0..Self::count() {
            let (element, bytes) = within_element::<E>(places(index));
            slice[element].update(|mut value| {
                bytemuck::bytes_of_mut(&mut value)[bytes]
                    .copy_from_slice(bytemuck::bytes_of(&self.components[index]));
                value
            });
        }
    }

    /// How many of the components this invocation holds.
    pub fn length(&self) -> u32 {
        ROWS * COLS
    }

    /// The same matrix with another type of numbers, converted as by `as`.
    ///
    /// # Panics
    ///
    /// On the CPU, if a float is outside the range of the integer that it becomes. A GPU gives any value then.
    pub fn convert<U: MatrixComponent>(self) -> CooperativeMatrix<U, USE, ROWS, COLS> {
        CooperativeMatrix::from_fn(|index| U::narrow(self.components[index].widen()))
    }

    /// Changes each component. Which of them an invocation gets, and in what order, is up to the device.
    #[must_use]
    pub fn map(self, mut change: impl FnMut(T) -> T) -> Self {
        Self::from_fn(|index| change(self.components[index]))
    }

    fn count() -> usize {
        let count = ROWS as usize * COLS as usize;
        assert!(
            count <= CAPACITY,
            "on the CPU, a cooperative matrix has at most {CAPACITY} components"
        );
        count
    }

    fn from_fn(mut component: impl FnMut(usize) -> T) -> Self {
        let mut matrix = Self::ZERO;
        for index in 0..Self::count() {
            matrix.components[index] = component(index);
        }
        matrix
    }

    /// The size of what lies together in memory: a row, or a column.
    fn line_bytes(layout: MatrixLayout) -> usize {
        size_of::<T>() * if layout == ROW_MAJOR { COLS } else { ROWS } as usize
    }

    #[track_caller]
    fn check_overlap<E>(layout: MatrixLayout, stride: u32) {
        assert!(
            stride as usize * size_of::<E>() >= Self::line_bytes(layout),
            "a stride of {stride} makes the rows or columns of this cooperative matrix overlap"
        );
    }

    /// Checks that the matrix can be in a slice, and gives the bytes there for the index of a component.
    #[track_caller]
    fn places<E>(
        slice: &[E],
        layout: MatrixLayout,
        stride: u32,
    ) -> impl Fn(usize) -> Range<usize> + use<E, T, USE, ROWS, COLS> {
        let (distance, alignment) =
            (stride as usize * size_of::<E>(), Self::line_bytes(layout).min(16));
        assert!(
            distance.is_multiple_of(alignment),
            "the stride of this cooperative matrix is {distance} bytes, which is no multiple of {alignment}"
        );
        let place = move |index| {
            let (row, column) = (index / COLS as usize, index % COLS as usize);
            let (line, within) = if layout == ROW_MAJOR { (row, column) } else { (column, row) };
            let start = line * distance + within * size_of::<T>();
            start..start + size_of::<T>()
        };
        let needed = place(Self::count() - 1).end.div_ceil(size_of::<E>());
        assert!(
            needed <= slice.len(),
            "this cooperative matrix spans {needed} elements, and the slice has {}",
            slice.len()
        );
        place
    }
}

/// The element of a slice that holds these bytes of it, and where they are in that element.
fn within_element<E>(bytes: Range<usize>) -> (usize, Range<usize>) {
    let start = bytes.start % size_of::<E>();
    (bytes.start / size_of::<E>(), start..start + bytes.len())
}

impl<T: MatrixComponent, const USE: u32, const ROWS: u32, const COLS: u32> Default
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn default() -> Self {
        Self::ZERO
    }
}

/// `a × b + c`. Integers wrap. The order and the precision in which floats are added are up to the device.
pub fn mul_add<TA, TB, TC, const M: u32, const N: u32, const K: u32>(
    a: CooperativeMatrix<TA, MATRIX_A, M, K>,
    b: CooperativeMatrix<TB, MATRIX_B, K, N>,
    c: CooperativeMatrix<TC, MATRIX_ACCUMULATOR, M, N>,
) -> CooperativeMatrix<TC, MATRIX_ACCUMULATOR, M, N>
where
    TA: MatrixComponent,
    TB: MatrixComponent,
    TC: MatrixComponent,
{
    let (n, k) = (N as usize, K as usize);
    CooperativeMatrix::from_fn(|index| {
        let (row, column) = (index / n, index % n);
        let term = |step: usize| {
            a.components[row * k + step].widen().times(b.components[step * n + column].widen())
        };
        TC::narrow((0..k).map(term).fold(c.components[index].widen(), Wide::plus))
    })
}
