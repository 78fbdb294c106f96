//! Cooperative matrices: their types, their instructions, and the shapes that a device needs for them.

use shader_interface::{MatrixNeed, MatrixProduct, MatrixType};

use super::coherence::Direction;
use super::encode::Operand::{self, IdRef};
use super::function::Body;
use super::operation::conversion;
use super::{Writer, ids};
use crate::op::Encoding;
use crate::spirv::{CooperativeMatrixOperands as Signs, Decoration, Op as Code, Scope};
use crate::{Command, MatrixOp, Type, Value};

impl Writer<'_> {
    /// The operands that declare a type.
    pub(super) fn matrix_type(&mut self, matrix: MatrixType) -> Vec<Operand> {
        let component = self.ty(matrix.component.into());
        let numbers = [Scope::Subgroup as u32, matrix.rows, matrix.columns, matrix.role as u32];
        let [scope, rows, columns, role] = numbers.map(|number| self.u32(number));
        ids(&[component, scope, rows, columns, role])
    }

    /// The products that have been written, and the types that none of them takes.
    pub(super) fn matrix_needs(&self) -> Vec<MatrixNeed> {
        if !self.has_vulkan_model {
            return Vec::new();
        }
        let types =
            self.module.types.iter().zip(&self.types).filter_map(|declared| match declared {
                (Type::CooperativeMatrix(matrix), 1..) => Some(MatrixNeed::Type(*matrix)),
                _ => None,
            });
        let apart = types.filter(|need| !self.products.iter().any(|product| product.meets(need)));
        self.products.iter().copied().map(MatrixNeed::Product).chain(apart).collect()
    }
}

impl Body<'_, '_> {
    pub(super) fn matrix(&mut self, op: MatrixOp, command: &Command) {
        let mut operands = match op {
            MatrixOp::Length => ids(&[self.writer.ty(self.type_of(command.operands[0]))]),
            _ => self.values(&command.operands),
        };
        if let Some(address) = &command.memory {
            let direction = if op == MatrixOp::Load { Direction::Read } else { Direction::Write };
            operands.insert(0, IdRef(self.pointer(address).id));
            operands = self.with_memory_operands(operands, address, direction);
        }
        if op == MatrixOp::MultiplyAdd {
            operands.extend(self.product(&command.operands));
        }
        let id = self.assign(command.result, self.matrix_code(op, command), operands);
        if let (MatrixOp::Each(_) | MatrixOp::Scale, Some(id)) = (op, id)
            && self.writer.module.floats.forbids_contraction
            && self.matrix_of(command.operands[0]).component.is_float()
        {
            self.writer.decorate(id, Decoration::NoContraction, None);
        }
    }

    fn matrix_of(&self, value: Value) -> MatrixType {
        self.writer
            .module
            .matrix(self.type_of(value))
            .expect("the verifier has checked the operands")
    }

    fn matrix_code(&self, op: MatrixOp, command: &Command) -> Code {
        let component = |value| self.matrix_of(value).component;
        let code = match op {
            MatrixOp::Load => Some(Code::CooperativeMatrixLoadKHR),
            MatrixOp::Store => Some(Code::CooperativeMatrixStoreKHR),
            MatrixOp::MultiplyAdd => Some(Code::CooperativeMatrixMulAddKHR),
            MatrixOp::Length => Some(Code::CooperativeMatrixLengthKHR),
            MatrixOp::Splat => Some(Code::CompositeConstruct),
            MatrixOp::Scale => Some(Code::MatrixTimesScalar),
            MatrixOp::Convert => (command.result).and_then(|result| {
                conversion(component(command.operands[0]), component(result.into()))
            }),
            MatrixOp::Each(op) => match op.encoding(component(command.operands[0])) {
                Encoding::Core(code) => Some(code),
                _ => None,
            },
        };
        code.expect("the verifier has checked that there is an instruction")
    }

    /// Notes the shape of a product, and gives the operand that says which of its integers have a sign.
    fn product(&mut self, operands: &[Value]) -> Option<Operand> {
        let [a, b, c] = [0, 1, 2].map(|position| self.matrix_of(operands[position]));
        let product = MatrixProduct::of([a, b, c]);
        if !self.writer.products.contains(&product) {
            self.writer.products.push(product);
        }
        let signs = [
            (a, Signs::MATRIX_A_SIGNED_COMPONENTS_KHR),
            (b, Signs::MATRIX_B_SIGNED_COMPONENTS_KHR),
            (c, Signs::MATRIX_C_SIGNED_COMPONENTS_KHR | Signs::MATRIX_RESULT_SIGNED_COMPONENTS_KHR),
        ];
        let signed = signs.into_iter().filter(|(matrix, _)| matrix.component.is_signed_integer());
        signed.map(|(_, bits)| bits).reduce(Signs::union).map(Operand::from)
    }
}
