//! The types of cooperative matrices, and their arithmetic.

use std::rc::Rc;

use shader_interface::{MatrixType, MatrixUse};
use shader_ir::{self as ir, Command, CommandOp, MatrixOp, Op, TypeId};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Flow, Layout, Lowerer, Memory, Place, Value};
use crate::types::Type;

/// Far more rows or columns than any device has, and few enough that no size overflows.
const LONGEST_SIDE: u32 = 1024;

impl Lowerer<'_> {
    pub(super) fn matrix_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let op = match (call.name, call.arguments) {
            ("matrix_load", [slice, layout, stride]) => {
                let ty = self.matrix_type(call.result)?;
                return self.load_matrix(ty, slice.referent()?, [layout.plain()?, stride.plain()?]);
            }
            ("matrix_store", [matrix, slice, layout, stride]) => {
                return self.store_matrix(
                    matrix.plain()?,
                    slice.referent()?,
                    [layout.plain()?, stride.plain()?],
                );
            }
            ("matrix_component", [matrix, index]) => {
                return Ok(self.own_component(matrix.referent()?, index.plain()?)?);
            }
            ("matrix_length", [matrix]) => {
                return Ok(Value::Plain(self.on_matrices(
                    MatrixOp::Length,
                    vec![matrix.plain()?],
                    TypeId::U32,
                )));
            }
            ("matrix_convert", [matrix]) => {
                let target = self.matrix_type(call.result)?;
                return Ok(Value::Plain(self.convert_matrix(matrix.plain()?, target)?));
            }
            ("matrix_multiply_add", operands) => {
                self.check_product(operands).map(|()| MatrixOp::MultiplyAdd)?
            }
            ("matrix_splat", _) => MatrixOp::Splat,
            ("matrix_scale", _) => MatrixOp::Scale,
            ("matrix_add", _) => MatrixOp::Each(Op::Add),
            ("matrix_subtract", _) => MatrixOp::Each(Op::Subtract),
            ("matrix_multiply", _) => MatrixOp::Each(Op::Multiply),
            ("matrix_divide", _) => MatrixOp::Each(Op::Divide),
            ("matrix_negate", _) => MatrixOp::Each(Op::Negate),
            _ => return Err(call.unknown().into()),
        };
        let operands = call.arguments.iter().map(Value::plain).collect::<Result<_>>()?;
        let ty = self.matrix_type(call.result)?;
        Ok(Value::Plain(self.on_matrices(op, operands, ty)))
    }

    /// The IR type of a `CooperativeMatrix`.
    pub(in crate::lower) fn matrix_type(&mut self, ty: &Type) -> Result<TypeId> {
        let [component, role, rows, columns] = ty.arguments() else {
            return Err(Error::internal("a cooperative matrix without its arguments"));
        };
        let refuse = |problem: &str, fix: &str| {
            Error::unplaced(format!("`{}` {problem}", self.session.display(ty))).help(fix)
        };
        let component = (component.lane().filter(|_| component.length().is_none()))
            .map(|scalar| scalar.on_gpu())
            .filter(|scalar| *scalar != ir::Scalar::Bool)
            .ok_or_else(|| {
                refuse("does not hold numbers", "use an integer or a float, such as `f16`")
            })?;
        let role = match role.number() {
            Some(0) => MatrixUse::MatrixA,
            Some(1) => MatrixUse::MatrixB,
            Some(2) => MatrixUse::MatrixAccumulator,
            _ => {
                let fix = "its second argument is `MATRIX_A`, `MATRIX_B` or `MATRIX_ACCUMULATOR`";
                return Err(refuse("has no part in a product", fix));
            }
        };
        let side = |side: &Type| {
            let side = side.number().and_then(|side| u32::try_from(side).ok());
            side.filter(|side| side.is_power_of_two() && *side <= LONGEST_SIDE).ok_or_else(|| {
                refuse(
                    "has a shape that no device has",
                    "use small powers of two, such as 16 by 16",
                )
            })
        };
        let matrix = MatrixType { component, role, rows: side(rows)?, columns: side(columns)? };
        Ok(self.module.intern_type(ir::Type::CooperativeMatrix(matrix)))
    }

    pub(super) fn matrix_shape(&self, ty: TypeId) -> Result<MatrixType> {
        self.module
            .matrix(ty)
            .ok_or_else(|| Error::internal("a value that is no cooperative matrix"))
    }

    fn on_matrices(&mut self, op: MatrixOp, operands: Vec<ir::Value>, ty: TypeId) -> ir::Value {
        self.command_giving(Command::new(CommandOp::Matrix(op), operands), ty)
    }

    fn check_product(&self, operands: &[Value]) -> Result<()> {
        let mut floats = 0;
        for operand in operands {
            floats += usize::from(
                self.matrix_shape(self.ir_type(operand.plain()?))?.component.is_float(),
            );
        }
        if floats == 0 || floats == operands.len() {
            return Ok(());
        }
        Err(Error::unplaced("a product of cooperative matrices cannot mix integers and floats")
            .help("add up integers in an accumulator of `i32` or `u32`, and floats in one of `f16` or `f32`"))
    }

    fn convert_matrix(&mut self, mut matrix: ir::Value, target: TypeId) -> Result<ir::Value> {
        let (from, to) = (self.matrix_shape(self.ir_type(matrix))?, self.matrix_shape(target)?);
        if from == to {
            return Ok(matrix);
        }
        if from.component.is_zero_extended_into(to.component) {
            let unsigned = MatrixType { component: to.component.unsigned(), ..to };
            let unsigned = self.module.intern_type(ir::Type::CooperativeMatrix(unsigned));
            matrix = self.on_matrices(MatrixOp::Convert, vec![matrix], unsigned);
        }
        Ok(self.on_matrices(MatrixOp::Convert, vec![matrix], target))
    }

    /// A reference to one of the components that this invocation holds of the matrix in a variable.
    fn own_component(&mut self, matrix: &Place, index: ir::Value) -> Result<Value> {
        let Place::Memory(Memory { address, .. }) = matrix else {
            return Err(Error::internal("a component of a matrix that is in no variable"));
        };
        let address = address.index(index);
        let layout = Layout::Leaf(self.builder.address_type(&self.module, &address));
        Ok(Value::reference(Place::memory(address, Rc::new(layout))))
    }
}
