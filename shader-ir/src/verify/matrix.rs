//! The operands of the commands on cooperative matrices.

use shader_interface::{MatrixProduct, MatrixType};

use super::{Checked, Verifier, require};
use crate::spirv::StorageClass;
use crate::{Command, MatrixOp, Op, TypeId, Value};

impl Verifier<'_> {
    pub(super) fn matrix(&self, op: MatrixOp, command: &Command) -> Checked {
        let matrix = |value: Value| {
            self.module.matrix(self.type_of(value)).ok_or("it takes a cooperative matrix")
        };
        let result = || matrix(command.result.ok_or("the result is missing")?.into());
        let fits = match (op, &command.operands[..]) {
            (MatrixOp::Load, &[layout, stride]) => {
                result().and(self.lines(command, layout, stride))?
            }
            (MatrixOp::Store, &[stored, layout, stride]) => {
                matrix(stored).and(self.lines(command, layout, stride))?
            }
            (MatrixOp::MultiplyAdd, &[a, b, c]) => {
                let operands = [matrix(a)?, matrix(b)?, matrix(c)?];
                MatrixProduct::of(operands).operands() == operands && result()? == operands[2]
            }
            (MatrixOp::Length, &[measured]) => {
                matrix(measured)?;
                self.have_types(command.result.as_slice(), &[TypeId::U32])
            }
            (MatrixOp::Splat, &[scalar]) => self.type_of(scalar) == result()?.component.into(),
            (MatrixOp::Scale, &[scaled, scalar]) => {
                matrix(scaled)? == result()? && self.type_of(scalar) == result()?.component.into()
            }
            (MatrixOp::Convert, &[source]) => {
                let (source, component) = (matrix(source)?, result()?.component);
                source.component != component
                    && !source.component.is_zero_extended_into(component)
                    && MatrixType { component, ..source } == result()?
            }
            (MatrixOp::Each(Op::Negate), &[operand]) => matrix(operand)? == result()?,
            (
                MatrixOp::Each(Op::Add | Op::Subtract | Op::Multiply | Op::Divide),
                &[left, right],
            ) => [matrix(left)?, matrix(right)?] == [result()?; 2],
            _ => false,
        };
        require(fits, "the types of the operands and the result do not belong together")
    }

    /// Whether the operands describe rows or columns in memory that a matrix can come from.
    fn lines(&self, command: &Command, layout: Value, stride: Value) -> Checked<bool> {
        let address = command.memory.as_ref().ok_or("the memory is missing")?;
        Ok(self.address(address)?.is_primitive()
            && matches!(
                self.module.class(address.root),
                StorageClass::StorageBuffer | StorageClass::Workgroup
            )
            && matches!(self.module.bits(layout), Some(0 | 1))
            && self.type_of(stride) == TypeId::U32)
    }
}
