//! The shapes of cooperative matrices, of which a device has only a few.

use core::fmt;

use crate::Scalar;

/// The part that a cooperative matrix plays in `a × b + c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum MatrixUse {
    /// The left factor.
    MatrixA = 0,
    /// The right factor.
    MatrixB = 1,
    /// What their product is added to, and the result.
    MatrixAccumulator = 2,
}

/// The type of a cooperative matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatrixType {
    /// The type of its numbers.
    pub component: Scalar,
    /// Its part in a product.
    pub role: MatrixUse,
    /// The number of its rows.
    pub rows: u32,
    /// The number of its columns.
    pub columns: u32,
}

/// The shape of `a × b + c`, which a subgroup computes in one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatrixProduct {
    /// The rows of `a` and of `c`.
    pub m: u32,
    /// The columns of `b` and of `c`.
    pub n: u32,
    /// The columns of `a`, and the rows of `b`.
    pub k: u32,
    /// The type of the numbers in `a`.
    pub a: Scalar,
    /// The type of the numbers in `b`.
    pub b: Scalar,
    /// The type of the numbers in `c` and in the result.
    pub c: Scalar,
}

/// Something that a shader does with cooperative matrices, and that its device must offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixNeed {
    /// It multiplies them.
    Product(MatrixProduct),
    /// It has one that none of its products takes.
    Type(MatrixType),
}

impl MatrixProduct {
    /// The product that takes matrices of these types as `a`, `b` and `c`.
    pub fn of([a, b, c]: [MatrixType; 3]) -> Self {
        Self {
            m: a.rows,
            n: b.columns,
            k: a.columns,
            a: a.component,
            b: b.component,
            c: c.component,
        }
    }

    /// The types of `a`, `b` and `c`.
    pub fn operands(&self) -> [MatrixType; 3] {
        let matrix = |component, role, rows, columns| MatrixType { component, role, rows, columns };
        [
            matrix(self.a, MatrixUse::MatrixA, self.m, self.k),
            matrix(self.b, MatrixUse::MatrixB, self.k, self.n),
            matrix(self.c, MatrixUse::MatrixAccumulator, self.m, self.n),
        ]
    }

    /// Whether a device that has this product meets a need.
    pub fn meets(&self, need: &MatrixNeed) -> bool {
        match need {
            MatrixNeed::Product(product) => product == self,
            MatrixNeed::Type(matrix) => self.operands().contains(matrix),
        }
    }
}

impl fmt::Display for MatrixType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { component, role, rows, columns } = self;
        let role = ["MATRIX_A", "MATRIX_B", "MATRIX_ACCUMULATOR"][*role as usize];
        write!(formatter, "CooperativeMatrix<{}, {role}, {rows}, {columns}>", component.name())
    }
}

impl fmt::Display for MatrixProduct {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { m, n, k, .. }, [a, b, c]) = (self, [self.a, self.b, self.c].map(Scalar::name));
        write!(formatter, "{m}x{k} {a} times {k}x{n} {b} plus {m}x{n} {c}")
    }
}
