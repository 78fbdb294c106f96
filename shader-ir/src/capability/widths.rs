//! The capabilities of scalar types, by their width and by where they are kept.
//!
//! With a storage capability alone, 8- and 16-bit values can be loaded, stored and converted to another width.

use std::fmt;

use super::Survey;
use crate::spirv::{Capability, StorageClass};
use crate::{Address, Function, Global, Kind, Module, Op, Root, Scalar, Type, TypeId, Value};

const fn bit(scalar: Scalar) -> u16 {
    1 << scalar as u16
}

const BYTES: u16 = bit(Scalar::I8) | bit(Scalar::U8);
const HALVES: u16 = bit(Scalar::I16) | bit(Scalar::U16) | bit(Scalar::F16);
const FREE: u16 = bit(Scalar::Bool) | bit(Scalar::I32) | bit(Scalar::U32) | bit(Scalar::F32);
/// Not a scalar, but its capability is needed in just the same places.
const MATRIX: u16 = 1 << Scalar::ALL.len();

/// The scalars in a type, as bits.
fn scalars(module: &Module, ty: TypeId) -> u16 {
    match module.ty(ty) {
        Type::Scalar(scalar) | Type::Vector { scalar, .. } => bit(*scalar),
        Type::Image(image) | Type::SampledImage(image) => bit(image.texel),
        Type::Array { element, .. }
        | Type::RuntimeArray { element, .. }
        | Type::Matrix { column: element, .. } => scalars(module, *element),
        Type::Struct { members, .. } => {
            members.iter().fold(0, |all, member| all | scalars(module, member.ty))
        }
        Type::CooperativeMatrix(matrix) => bit(matrix.component) | MATRIX,
        Type::Sampler | Type::AccelerationStructure | Type::RayQuery => 0,
    }
}

/// The capabilities for 8- and for 16-bit values in a storage class that has them.
fn storage_capabilities(class: StorageClass) -> [Option<Capability>; 2] {
    use Capability::*;
    match class {
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
            [StorageBuffer8BitAccess, StorageBuffer16BitAccess].map(Some)
        }
        StorageClass::Uniform => {
            [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess].map(Some)
        }
        StorageClass::PushConstant => [StoragePushConstant8, StoragePushConstant16].map(Some),
        StorageClass::Input | StorageClass::Output => [None, Some(StorageInputOutput16)],
        _ => [None, None],
    }
}

impl Survey<'_> {
    pub(super) fn storage_widths(&mut self, global: &Global) {
        let held = scalars(self.module, global.ty);
        self.need_storage(global.class, held, format_args!("in `{}`", global.name));
    }

    /// Needs every type of a block behind a device pointer, since the whole block is declared. spirv-val takes the
    /// cast to such a pointer for a computation with its narrow types.
    pub(super) fn pointee_widths(&mut self, block: TypeId) {
        let (class, held) = (StorageClass::PhysicalStorageBuffer, scalars(self.module, block));
        self.need_storage(class, held, format_args!("behind a device pointer"));
        self.need_scalars(held);
    }

    fn need_storage(&mut self, class: StorageClass, held: u16, place: fmt::Arguments<'_>) {
        for (capability, (mask, bits)) in
            storage_capabilities(class).into_iter().zip([(BYTES, 8), (HALVES, 16)])
        {
            if let (Some(capability), 1..) = (capability, held & mask) {
                self.need(capability, format_args!("the {bits}-bit values {place}"));
                self.storable |= mask;
            }
        }
    }

    /// Needs the types that are declared for globals, whether or not an instruction touches them.
    pub(super) fn declared_widths(&mut self) {
        for global in self.lowered.usage.kept().map(|id| self.module.global(id)) {
            self.place = (self.entry.function, global.origin);
            let [bytes, halves] = storage_capabilities(global.class);
            let exempt = bytes.map_or(0, |_| BYTES) | halves.map_or(0, |_| HALVES);
            self.need_scalars(scalars(self.module, global.ty) & !exempt);
        }
    }

    pub(super) fn signature_widths(&mut self, callee: &Function) {
        for parameter in &callee.parameters {
            if let crate::Parameter::Pointer(variable) = parameter {
                self.need_scalars(scalars(self.module, callee.variables[variable.index()].ty));
            }
        }
    }

    pub(super) fn widths(&mut self, function: &Function, kind: &Kind) {
        let (mut constants, mut registers) = (0, 0);
        let module = self.module;
        function.each_use(kind, &mut |value| match *value {
            Value::Constant(constant) => constants |= scalars(module, module.constant(constant).ty),
            Value::Register(register) => {
                registers |= scalars(module, function.registers[register.index()].ty)
            }
        });
        for result in kind.results() {
            registers |= scalars(module, function.registers[result.index()].ty);
        }
        if let Kind::Load { address, .. } | Kind::Store { address, .. } = kind
            && let Root::Variable(variable) = address.root
        {
            registers |= scalars(module, function.variables[variable.index()].ty);
        }
        if (constants | registers) & !(FREE | self.computed) != 0 {
            let exempt = if self.only_moves(function, kind) { self.storable } else { 0 };
            self.need_scalars(constants | registers & !exempt);
        }
    }

    fn only_moves(&self, function: &Function, kind: &Kind) -> bool {
        let is_shared = |address: &Address, value: Value| {
            storage_capabilities(self.module.class(address.root))[1].is_some()
                && function.type_of(self.module, value).is_primitive()
        };
        match kind {
            Kind::Load { address, result } => is_shared(address, (*result).into()),
            Kind::Store { address, value } => is_shared(address, *value),
            Kind::Operation(result) if function.operation(*result).op == Op::Convert => {
                let ends = [function.operation(*result).operands[0], (*result).into()];
                let [Some(from), Some(to)] =
                    ends.map(|end| function.type_of(self.module, end).lane())
                else {
                    return false;
                };
                // Widening an unsigned value into a signed type takes a bitcast at the new width.
                let needs_bitcast = from.is_zero_extended_into(to);
                from.is_float() == to.is_float()
                    && from.bits() != to.bits()
                    && !(needs_bitcast && to.bits() < 32)
            }
            _ => false,
        }
    }

    fn need_scalars(&mut self, scalars: u16) {
        let new = scalars & !(FREE | self.computed);
        self.computed |= new;
        if new & MATRIX != 0 {
            self.need(Capability::CooperativeMatrixKHR, "a cooperative matrix");
        }
        for &scalar in Scalar::ALL.iter().filter(|&&scalar| new & bit(scalar) != 0) {
            let capability = match scalar {
                Scalar::F16 => Capability::Float16,
                Scalar::F64 => Capability::Float64,
                Scalar::I8 | Scalar::U8 => Capability::Int8,
                Scalar::I16 | Scalar::U16 => Capability::Int16,
                _ => Capability::Int64,
            };
            self.need(capability, format_args!("the type `{}`", scalar.name()));
        }
    }
}
