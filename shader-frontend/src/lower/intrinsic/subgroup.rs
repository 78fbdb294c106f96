//! Subgroup operations. SPIR-V has them for scalars and vectors, so other values go part by part.

use shader_ir::spirv::{GroupOperation, Op as Code};
use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Lowerer, Value, primitive_type};

impl Lowerer<'_> {
    pub(super) fn subgroup_intrinsic(&mut self, call: &Call<'_>) -> Result<Value> {
        let name = call.name.trim_start_matches("subgroup_");
        if call.arguments.iter().any(Value::holds_references) {
            return Err(Error::unplaced(
                "a reference or an image cannot be passed between invocations",
            )
            .help("pass the value that it refers to, or an index"));
        }
        if name == "all_equal" {
            return Ok(Value::Plain(self.all_equal(call.arguments[0].leaves())));
        }
        if let (Some(opcode), [value, rest @ ..]) = (exchange(name), call.arguments) {
            let source = rest.first().map(Value::plain).transpose()?;
            self.check_source(opcode, source)?;
            return Ok(value.map(&mut |leaf| self.exchanged(opcode, leaf, source)));
        }
        let result = primitive_type(call.result).ok_or_else(|| call.unknown())?;
        let operands = call.arguments.iter().map(Value::plain).collect::<Result<Vec<_>>>()?;
        let (opcode, group) = vote(name)
            .or_else(|| arithmetic(name, result.lane()?))
            .ok_or_else(|| call.unknown())?;
        if group == Some(GroupOperation::ClusteredReduce)
            && let Some(size) = self.module.bits(operands[1]).filter(|size| !size.is_power_of_two())
        {
            let error = Error::unplaced(format!("a cluster cannot have {size} invocations"));
            return Err(error.help("use a power of two that is no larger than the subgroup"));
        }
        Ok(Value::Plain(self.subgroup(opcode, group, operands, result)))
    }

    fn check_source(&self, opcode: Code, source: Option<ir::Value>) -> Result<()> {
        match (opcode, source.and_then(|source| self.module.bits(source))) {
            (Code::GroupNonUniformQuadSwap, Some(number @ 3..)) => {
                Err(Error::unplaced(format!("{number} is not a direction within a quad"))
                    .help("pass a `QuadDirection`, as in `{ QuadDirection::Horizontal as u32 }`"))
            }
            (Code::GroupNonUniformQuadBroadcast, Some(index @ 4..)) => {
                Err(Error::unplaced(format!("a quad has no invocation {index}"))
                    .help("they are numbered 0 to 3"))
            }
            _ => Ok(()),
        }
    }

    fn exchanged(
        &mut self,
        opcode: Code,
        value: ir::Value,
        source: Option<ir::Value>,
    ) -> ir::Value {
        let ty = self.ir_type(value);
        if ty.is_primitive() {
            return self.subgroup(opcode, None, [value].into_iter().chain(source).collect(), ty);
        }
        let parts: Vec<_> = self
            .parts_of(value)
            .into_iter()
            .map(|part| self.exchanged(opcode, part, source))
            .collect();
        self.operation(Op::Construct, &parts, ty)
    }

    fn all_equal(&mut self, values: Vec<ir::Value>) -> ir::Value {
        values.into_iter().fold(ir::Value::TRUE, |so_far, value| {
            let is_equal = if self.ir_type(value).is_primitive() {
                self.subgroup(Code::GroupNonUniformAllEqual, None, vec![value], TypeId::BOOL)
            } else {
                let parts = self.parts_of(value);
                self.all_equal(parts)
            };
            self.combine(Op::And, so_far, is_equal)
        })
    }

    fn subgroup(
        &mut self,
        opcode: Code,
        group_operation: Option<GroupOperation>,
        operands: Vec<ir::Value>,
        ty: TypeId,
    ) -> ir::Value {
        let result = self.builder.register(ty);
        self.builder.push(ir::Kind::Subgroup(Box::new(ir::Subgroup {
            result,
            opcode,
            group_operation,
            operands,
        })));
        result.into()
    }
}

/// The instruction that gives an invocation another one's value.
fn exchange(name: &str) -> Option<Code> {
    Some(match name {
        "broadcast" => Code::GroupNonUniformBroadcast,
        "broadcast_first" => Code::GroupNonUniformBroadcastFirst,
        "shuffle" => Code::GroupNonUniformShuffle,
        "shuffle_xor" => Code::GroupNonUniformShuffleXor,
        "shuffle_up" => Code::GroupNonUniformShuffleUp,
        "shuffle_down" => Code::GroupNonUniformShuffleDown,
        "quad_broadcast" => Code::GroupNonUniformQuadBroadcast,
        "quad_swap" => Code::GroupNonUniformQuadSwap,
        _ => return None,
    })
}

fn vote(name: &str) -> Option<(Code, Option<GroupOperation>)> {
    let count = |group| (Code::GroupNonUniformBallotBitCount, Some(group));
    Some(match name {
        "elect" => (Code::GroupNonUniformElect, None),
        "all" => (Code::GroupNonUniformAll, None),
        "any" => (Code::GroupNonUniformAny, None),
        "ballot" => (Code::GroupNonUniformBallot, None),
        "inverse_ballot" => (Code::GroupNonUniformInverseBallot, None),
        "ballot_bit_extract" => (Code::GroupNonUniformBallotBitExtract, None),
        "ballot_find_lsb" => (Code::GroupNonUniformBallotFindLSB, None),
        "ballot_find_msb" => (Code::GroupNonUniformBallotFindMSB, None),
        "ballot_bit_count" => count(GroupOperation::Reduce),
        "ballot_inclusive_bit_count" => count(GroupOperation::InclusiveScan),
        "ballot_exclusive_bit_count" => count(GroupOperation::ExclusiveScan),
        _ => return None,
    })
}

fn arithmetic(name: &str, scalar: Scalar) -> Option<(Code, Option<GroupOperation>)> {
    let (group, operation) = name.split_once('_')?;
    let group = match group {
        "reduce" => GroupOperation::Reduce,
        "inclusive" => GroupOperation::InclusiveScan,
        "exclusive" => GroupOperation::ExclusiveScan,
        "clustered" => GroupOperation::ClusteredReduce,
        _ => return None,
    };
    let (is_float, is_signed, is_bool) =
        (scalar.is_float(), scalar.is_signed_integer(), scalar == Scalar::Bool);
    let opcode = match operation {
        "add" if is_float => Code::GroupNonUniformFAdd,
        "add" => Code::GroupNonUniformIAdd,
        "mul" if is_float => Code::GroupNonUniformFMul,
        "mul" => Code::GroupNonUniformIMul,
        "min" if is_float => Code::GroupNonUniformFMin,
        "min" if is_signed => Code::GroupNonUniformSMin,
        "min" => Code::GroupNonUniformUMin,
        "max" if is_float => Code::GroupNonUniformFMax,
        "max" if is_signed => Code::GroupNonUniformSMax,
        "max" => Code::GroupNonUniformUMax,
        "and" if is_bool => Code::GroupNonUniformLogicalAnd,
        "and" => Code::GroupNonUniformBitwiseAnd,
        "or" if is_bool => Code::GroupNonUniformLogicalOr,
        "or" => Code::GroupNonUniformBitwiseOr,
        "xor" if is_bool => Code::GroupNonUniformLogicalXor,
        "xor" => Code::GroupNonUniformBitwiseXor,
        _ => return None,
    };
    Some((opcode, Some(group)))
}
