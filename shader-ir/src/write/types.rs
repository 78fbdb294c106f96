//! Types and constants.

use shader_interface::{Dimension, ImageType};

use super::encode::Operand::{self, IdRef, LiteralBit32};
use super::{Writer, ids};
use crate::limits;
use crate::op::number;
use crate::spirv::{Decoration, Op as Code, StorageClass, Word};
use crate::{
    Constant, ConstantId, ConstantKind, Member, Scalar, SpecializationId, Type, TypeId, Value,
};

impl Writer<'_> {
    pub(super) fn ty(&mut self, ty: TypeId) -> Word {
        if self.types[ty.index()] == 0 {
            self.types[ty.index()] = self.declare_type(self.module.ty(ty));
        }
        self.types[ty.index()]
    }

    pub(super) fn pointer(&mut self, class: StorageClass, pointee: TypeId) -> Word {
        for &(known, id) in &self.pointers[pointee.index()] {
            if known == class {
                return id;
            }
        }
        let operands = vec![class.into(), IdRef(self.ty(pointee))];
        let id = self.declare(Code::TypePointer, None, operands);
        self.pointers[pointee.index()].push((class, id));
        id
    }

    /// The type that holds several values, or none: `void`, the type itself, or a struct.
    pub(super) fn tuple(&mut self, types: &[TypeId]) -> Word {
        match *types {
            [] => self.declare(Code::TypeVoid, None, Vec::new()),
            [single] => self.ty(single),
            _ => {
                self.check_limit(types.len(), limits::RESULTS);
                let members = types.iter().map(|&ty| IdRef(self.ty(ty))).collect();
                self.declare(Code::TypeStruct, None, members)
            }
        }
    }

    pub(super) fn image_type(&mut self, image: &ImageType) -> Word {
        let sampled = if image.sampled && image.dimension != Dimension::Subpass { 1 } else { 2 };
        let flags = [image.depth, image.arrayed, image.multisampled].map(u32::from);
        let numbers =
            [image.dimension as u32, flags[0], flags[1], flags[2], sampled, image.format as u32];
        let operands = [IdRef(self.ty(image.texel.into()))]
            .into_iter()
            .chain(numbers.map(LiteralBit32))
            .collect();
        self.declare(Code::TypeImage, None, operands)
    }

    pub(super) fn sampled_image_type(&mut self, image: &ImageType) -> Word {
        let image = self.image_type(image);
        self.declare(Code::TypeSampledImage, None, ids(&[image]))
    }

    fn declare_type(&mut self, ty: &Type) -> Word {
        let (code, operands) = match *ty {
            Type::Scalar(Scalar::Bool) => (Code::TypeBool, Vec::new()),
            Type::Scalar(float) if float.is_float() => {
                (Code::TypeFloat, vec![LiteralBit32(float.bits())])
            }
            Type::Scalar(integer) => (
                Code::TypeInt,
                vec![
                    LiteralBit32(integer.bits()),
                    LiteralBit32(integer.is_signed_integer().into()),
                ],
            ),
            Type::Vector { scalar, lanes } => {
                (Code::TypeVector, vec![IdRef(self.ty(scalar.into())), LiteralBit32(lanes)])
            }
            Type::Matrix { column, count, .. } => {
                (Code::TypeMatrix, vec![IdRef(self.ty(column)), LiteralBit32(count)])
            }
            Type::Sampler => (Code::TypeSampler, Vec::new()),
            Type::AccelerationStructure => (Code::TypeAccelerationStructureKHR, Vec::new()),
            Type::RayQuery => (Code::TypeRayQueryKHR, Vec::new()),
            Type::CooperativeMatrix(matrix) => {
                (Code::TypeCooperativeMatrixKHR, self.matrix_type(matrix))
            }
            Type::Image(ref image) => return self.image_type(image),
            Type::SampledImage(ref image) => return self.sampled_image_type(image),
            Type::Array { element, length, stride } => {
                let operands = ids(&[self.ty(element), self.u32(length)]);
                return self.array(Code::TypeArray, operands, stride);
            }
            Type::RuntimeArray { element, stride } => {
                let operands = ids(&[self.ty(element)]);
                return self.array(Code::TypeRuntimeArray, operands, stride);
            }
            Type::Struct { ref name, ref members, block } => {
                return self.structure(name, members, block);
            }
        };
        self.declare(code, None, operands)
    }

    fn array(&mut self, code: Code, operands: Vec<Operand>, stride: Option<u32>) -> Word {
        let id = self.declare_distinct(code, None, operands);
        if let Some(stride) = stride {
            self.decorate(id, Decoration::ArrayStride, Some(LiteralBit32(stride)));
        }
        id
    }

    fn structure(&mut self, name: &str, members: &[Member], is_block: bool) -> Word {
        self.check_limit(members.len(), limits::MEMBERS);
        let operands = members.iter().map(|member| IdRef(self.ty(member.ty))).collect();
        let id = self.declare_distinct(Code::TypeStruct, None, operands);
        self.name(id, None, name);
        if is_block {
            self.decorate(id, Decoration::Block, None);
        }
        for (member, position) in members.iter().zip(0..) {
            self.name(id, Some(position), &member.name);
            let Some(offset) = member.offset else { continue };
            self.decorate_member([id, position], Decoration::Offset, Some(offset));
            let mut innermost = self.module.ty(member.ty);
            while let Type::Array { element, .. } | Type::RuntimeArray { element, .. } = innermost {
                innermost = self.module.ty(*element);
            }
            if let Type::Matrix { stride, .. } = *innermost {
                self.decorate_member([id, position], Decoration::ColMajor, None);
                self.decorate_member([id, position], Decoration::MatrixStride, Some(stride));
            }
        }
        id
    }

    pub(super) fn decorate_member(
        &mut self,
        [id, position]: [u32; 2],
        decoration: Decoration,
        number: Option<u32>,
    ) {
        let mut operands = vec![IdRef(id), LiteralBit32(position), decoration.into()];
        operands.extend(number.map(LiteralBit32));
        let instruction = self.statement(Code::MemberDecorate, operands);
        self.output.annotations.push(instruction);
    }

    pub(super) fn u32(&mut self, value: u32) -> Word {
        self.scalar(Scalar::U32, value.into())
    }

    pub(super) fn scalar(&mut self, scalar: Scalar, bits: u64) -> Word {
        let constant = Constant { ty: scalar.into(), kind: ConstantKind::Scalar(bits) };
        if let Some(&id) = self.scalars.get(&constant) {
            return id;
        }
        let (code, operands) =
            literal(scalar, bits, [Code::ConstantFalse, Code::ConstantTrue, Code::Constant]);
        let ty = self.ty(scalar.into());
        let id = self.declare_distinct(code, Some(ty), operands);
        self.scalars.insert(constant, id);
        id
    }

    pub(super) fn null(&mut self, ty: Word) -> Word {
        self.declare(Code::ConstantNull, Some(ty), Vec::new())
    }

    pub(super) fn constant(&mut self, id: ConstantId) -> Word {
        if self.constants[id.index()] == 0 {
            let constant = self.module.constant(id);
            let ty = self.ty(constant.ty);
            self.constants[id.index()] = match (&constant.kind, constant.ty.lane()) {
                (ConstantKind::Scalar(bits), Some(scalar)) => self.scalar(scalar, *bits),
                (ConstantKind::Composite(parts), _) => {
                    let parts = parts.iter().map(|&part| IdRef(self.constant(part))).collect();
                    self.declare_distinct(Code::ConstantComposite, Some(ty), parts)
                }
                _ => self.null(ty),
            };
        }
        self.constants[id.index()]
    }

    pub(super) fn specialization(&mut self, id: SpecializationId) -> Word {
        let specialization = self.module.specialization(id);
        if let (0, Value::Constant(default)) =
            (self.specializations[id.index()], specialization.default)
            && let Some(scalar) = self.module.constant(default).ty.lane()
        {
            let bits = self.module.bits(specialization.default).unwrap_or(0);
            let codes = [Code::SpecConstantFalse, Code::SpecConstantTrue, Code::SpecConstant];
            let ((code, operands), ty) = (literal(scalar, bits, codes), self.ty(scalar.into()));
            let constant = self.declare_distinct(code, Some(ty), operands);
            self.decorate(constant, Decoration::SpecId, Some(LiteralBit32(specialization.id)));
            self.name(constant, None, &specialization.name);
            self.specializations[id.index()] = constant;
        }
        self.specializations[id.index()]
    }
}

/// `codes` has the opcodes for `false`, for `true` and for a number.
fn literal(scalar: Scalar, bits: u64, codes: [Code; 3]) -> (Code, Vec<Operand>) {
    match scalar.bits() {
        1 => (codes[bits as usize], Vec::new()),
        64 => (codes[2], vec![Operand::LiteralBit64(bits)]),
        // A narrow signed integer fills its word with its sign.
        _ => (codes[2], vec![LiteralBit32(number::to_integer(scalar, bits) as u32)]),
    }
}
