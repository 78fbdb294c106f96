//! Describes the types of the variables that debuggers show.

use super::{IS_PUBLIC, Info};
use crate::spirv::Word;
use crate::write::Writer;
use crate::{Member, Scalar, Type, TypeId};

/// The tag of a `DebugTypeComposite`.
const STRUCTURE: u32 = 1;

/// The encoding of a `DebugTypeBasic`.
fn encoding(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Bool => 2,
        _ if scalar.is_float() => 3,
        _ if scalar.is_signed_integer() => 4,
        _ => 6,
    }
}

impl Writer<'_> {
    /// Whether the set has words for a type, which it has not for a cooperative matrix or a ray query.
    pub(super) fn can_describe(&self, ty: TypeId) -> bool {
        match self.module.ty(ty) {
            Type::Scalar(_) | Type::Vector { .. } => true,
            Type::Array { element, .. } => self.can_describe(*element),
            Type::Struct { members, .. } => {
                members.iter().all(|member| self.can_describe(member.ty))
            }
            _ => false,
        }
    }

    pub(super) fn source_type(&mut self, ty: TypeId) -> Word {
        if let Some(&id) = self.declared().types.get(&ty) {
            return id;
        }
        let (info, arguments) = match *self.module.ty(ty) {
            Type::Scalar(scalar) => {
                let bits = if scalar == Scalar::Bool { 32 } else { scalar.bits() };
                let [bits, encoding, flags] =
                    [bits, encoding(scalar), 0].map(|number| self.u32(number));
                (Info::TypeBasic, vec![self.source_name(scalar.name()), bits, encoding, flags])
            }
            Type::Vector { scalar, lanes } => {
                (Info::TypeVector, vec![self.source_type(scalar.into()), self.u32(lanes)])
            }
            Type::Array { element, length, .. } => {
                (Info::TypeArray, vec![self.source_type(element), self.u32(length)])
            }
            Type::Struct { ref name, ref members, .. } => {
                (Info::TypeComposite, self.composite(name, members))
            }
            _ => unreachable!("only a type that can be described is shown"),
        };
        let id = self.info(info, &arguments);
        self.declared().types.insert(ty, id);
        id
    }

    /// A variable has no layout, so the sizes and the offsets are zero. The entry point stands in for the position.
    fn composite(&mut self, name: &str, members: &[Member]) -> Vec<Word> {
        let [file, line, column] = self.position(self.map().functions[0].position);
        let [tag, zero, flags] = [STRUCTURE, 0, IS_PUBLIC].map(|number| self.u32(number));
        let (name, unit) = (self.source_name(name), self.declared().unit);
        let mut arguments = vec![name, tag, file, line, column, unit, name, zero, flags];
        for member in members {
            let (name, ty) = (self.source_name(&member.name), self.source_type(member.ty));
            arguments.push(
                self.info(Info::TypeMember, &[name, ty, file, line, column, zero, zero, flags]),
            );
        }
        arguments
    }
}
