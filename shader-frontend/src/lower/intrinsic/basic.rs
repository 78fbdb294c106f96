//! The intrinsics that the library's own types are built on.

use shader_ir::{self as ir, Op};

use super::Call;
use crate::attribute::Floats;
use crate::error::Error;
use crate::infer::swizzle_lanes;
use crate::lower::{Flow, Lowerer, Place, Value, primitive_type};
use crate::types::{Head, Type};

impl Lowerer<'_> {
    pub(super) fn basic_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let primitive = || primitive_type(call.result).ok_or_else(|| call.unknown());
        let subject = || call.instance.arguments.first().ok_or_else(|| call.unknown());
        Ok(Value::Plain(match (call.name, call.arguments) {
            ("swizzle", _) => self.swizzle(call)?,
            ("cast", [value]) => {
                return self.cast(value.clone(), &self.parameter_type(call, 0)?, call.result);
            }
            ("splat", [value]) => self.widened(value.plain()?, primitive()?),
            ("lane", [vector, index]) => {
                let lane =
                    self.element(&Place::Frozen(vector.clone()), index.plain()?, call.result)?;
                return self.load(&lane);
            }
            ("vector_from_array", [Value::Array(array, _)]) => {
                let lanes = self.parts_of(*array);
                self.operation(Op::Construct, &lanes, primitive()?)
            }
            ("vector_to_array", [vector]) => {
                let lanes = self.parts_of(vector.plain()?);
                return self.array(lanes.into_iter().map(Value::Plain).collect());
            }
            ("slice_length", [slice]) => self.length(slice.referent()?)?,
            ("element_unchecked", [slice, index]) => {
                return self
                    .element_unchecked(slice.referent()?, index.plain()?)
                    .map(Value::reference);
            }
            ("subslice_unchecked", [slice, start, length]) => {
                return self
                    .subslice_unchecked(slice.referent()?, start.plain()?, length.plain()?)
                    .map(Value::reference);
            }
            ("read", [reference]) => {
                let source = self.referent_of(reference, call.result)?;
                return self.load(&source);
            }
            ("transmute", _) => return self.transmute(call),
            ("zeroed", []) => return Ok(self.zero(call.result)?),
            ("byte_size", []) => self.module.u32(self.session.host_type(subject()?, false)?.size),
            ("referent_size", [reference]) => self.referent_size(subject()?, reference)?,
            ("byte_alignment", []) => {
                self.module.u32(self.session.host_type(subject()?, false)?.alignment)
            }
            ("bit_width", []) => {
                self.module.u32(subject()?.lane().ok_or_else(|| call.unknown())?.on_gpu().bits())
            }
            ("is_constant", [value]) => {
                ir::Value::bool(value.leaves().iter().all(|leaf| leaf.is_constant()))
            }
            ("is_strict", []) => ir::Value::bool(self.semantics.floats == Floats::Strict),
            ("is_fast_math", []) => ir::Value::bool(self.semantics.floats == Floats::Fast),
            ("trusts_indices", []) => ir::Value::bool(self.trusts_indices()),
            ("uncontracted", [value]) => {
                self.builder.mark_no_contraction(value.plain()?);
                value.plain()?
            }
            ("discriminant_of", [reference]) => self.load_tag(reference.referent()?)?,
            ("refuse", [Value::Reference(reason)]) => {
                let Place::Text(reason) = &**reason else { return Err(call.unknown().into()) };
                let (cause, fix) = reason.split_once("; ").ok_or_else(|| call.unknown())?;
                return Err(Error::unplaced(cause).help(fix).into());
            }
            _ => return Err(call.unknown().into()),
        }))
    }

    pub(in crate::lower) fn parts_of(&mut self, whole: ir::Value) -> Vec<ir::Value> {
        let count = self.module.part_count(self.ir_type(whole)).unwrap_or(0);
        (0..count).map(|index| self.builder.extract(&mut self.module, whole, index)).collect()
    }

    fn referent_size(&mut self, ty: &Type, reference: &Value) -> Flow<ir::Value> {
        let host = self.session.host_type(ty, false)?;
        match (host.slice_stride(), ty.head()) {
            (None, _) => Ok(self.module.u32(host.size)),
            (Some(stride), Head::Slice) => {
                let (length, stride) =
                    (self.length(reference.referent()?)?, self.module.u32(stride));
                Ok(self.combine(Op::Multiply, length, stride))
            }
            _ => Err(Error::unplaced(
                "a shader cannot take the size of a struct that ends in a slice",
            )
            .help("take the size of the slice")
            .into()),
        }
    }

    fn swizzle(&mut self, call: &Call<'_>) -> Flow<ir::Value> {
        let lanes =
            swizzle_lanes(self.session.definition(call.instance.definition).name().as_str());
        let (lanes, ty) = lanes.zip(primitive_type(call.result)).ok_or_else(|| call.unknown())?;
        let mut operands = vec![call.arguments[0].plain()?];
        let Some(part) = call.arguments.get(1) else {
            operands.extend(lanes.iter().map(|lane| self.module.u32(*lane)));
            return Ok(self.operation(Op::Shuffle, &operands, ty));
        };
        let mut all = self.parts_of(operands[0]);
        for (lane, value) in lanes.iter().zip(self.parts_of(part.plain()?)) {
            all[*lane as usize] = value;
        }
        Ok(self.operation(Op::Construct, &all, ty))
    }
}
