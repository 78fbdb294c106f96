//! The short way through the commonest instructions.

use super::{Datum, Frame, Machine};
use crate::op::lane;
use crate::{Address, Constant, ConstantKind, Function, Kind, Root, Scalar, Value};

impl Machine<'_> {
    /// Runs an instruction if it is a plain load, store or binary operation of scalars, as most are. Unoptimized, that
    /// takes a fraction of the time of [`Self::instruction`].
    pub(super) fn scalar_instruction(
        &mut self,
        function: &Function,
        frame: &mut Frame,
        kind: &Kind,
    ) -> bool {
        let (datum, bits) = match kind {
            Kind::Operation(result) => {
                let data = &function.registers.as_slice()[result.index()];
                let Some(operation) = &data.operation else { return false };
                let (&[left, right], 1) = (operation.operands.as_slice(), data.ty.lanes()) else {
                    return false;
                };
                let (Some((first, a)), Some((second, b)), true) = (
                    self.scalar(function, frame, left),
                    self.scalar(function, frame, right),
                    operation.op.is_lane_wise(),
                ) else {
                    return false;
                };
                let Some(bits) =
                    lane(operation.op, [first, second], data.ty.scalar_of_primitive(), [a, b, b])
                else {
                    return false;
                };
                (&mut frame.registers.as_mut_slice()[result.index()], bits)
            }
            Kind::Load { result, address: Address { root: Root::Variable(variable), path } } => {
                let (Datum::Primitive([bits, 0, 0, 0]), []) = (
                    &self.stack.as_slice()[frame.variables.as_slice()[variable.index()]],
                    path.as_slice(),
                ) else {
                    return false;
                };
                (&mut frame.registers.as_mut_slice()[result.index()], *bits)
            }
            Kind::Store { address: Address { root: Root::Variable(variable), path }, value } => {
                let (Some((_, bits)), []) = (self.scalar(function, frame, *value), path.as_slice())
                else {
                    return false;
                };
                (&mut self.stack.as_mut_slice()[frame.variables.as_slice()[variable.index()]], bits)
            }
            _ => return false,
        };
        match datum {
            Datum::Primitive(lanes) => *lanes = [bits, 0, 0, 0],
            _ => *datum = Datum::Primitive([bits, 0, 0, 0]),
        }
        true
    }

    /// The type and the bits of a value, if it is a scalar that has been computed.
    fn scalar(&self, function: &Function, frame: &Frame, value: Value) -> Option<(Scalar, u64)> {
        let (ty, bits) = match value {
            Value::Register(register) => match &frame.registers.as_slice()[register.index()] {
                Datum::Primitive([bits, ..]) => {
                    (function.registers.as_slice()[register.index()].ty, *bits)
                }
                _ => return None,
            },
            Value::Constant(id) => match &self.module.constants.as_slice()[id.index()] {
                Constant { ty, kind: ConstantKind::Scalar(bits) } => (*ty, *bits),
                _ => return None,
            },
        };
        if ty.lanes() == 1 { Some((ty.scalar_of_primitive(), bits)) } else { None }
    }
}
