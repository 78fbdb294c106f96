//! The words of instructions, and the order of a module's sections.
//!
//! rspirv does this too, but takes longer to build than any other crate that a user needs.

use shader_interface::Target;

use crate::spirv::{self, Op as Code, Word};

/// What follows an instruction's type and id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Operand {
    IdRef(Word),
    /// A number, a member of an enumeration, or a set of flags.
    LiteralBit32(u32),
    LiteralBit64(u64),
    LiteralString(String),
}

impl From<&str> for Operand {
    fn from(text: &str) -> Self {
        Self::LiteralString(text.to_owned())
    }
}

macro_rules! operands_from {
    (enumerations: $($enumeration:ident)*; flags: $($flags:ident)*;) => {
        $(impl From<spirv::$enumeration> for Operand {
            fn from(member: spirv::$enumeration) -> Self {
                Self::LiteralBit32(member as u32)
            }
        })*

        $(impl From<spirv::$flags> for Operand {
            fn from(flags: spirv::$flags) -> Self {
                Self::LiteralBit32(flags.bits())
            }
        })*
    };
}

operands_from! {
    enumerations: AddressingModel BuiltIn Capability Decoration ExecutionMode ExecutionModel GroupOperation
        MemoryModel StorageClass;
    flags: CooperativeMatrixOperands FunctionControl ImageOperands LoopControl MemoryAccess SelectionControl;
}

/// An instruction that has no place yet.
pub(super) struct Encodable {
    pub code: Code,
    pub ty: Option<Word>,
    pub id: Option<Word>,
    pub operands: Vec<Operand>,
}

/// The words of consecutive instructions.
#[derive(Default)]
pub(super) struct Section(Vec<Word>);

impl Section {
    pub fn push(&mut self, Encodable { code, ty, id, operands }: Encodable) {
        let start = self.0.len();
        self.0.push(code as Word);
        if let Some(ty) = ty {
            self.0.push(ty);
        }
        if let Some(id) = id {
            self.0.push(id);
        }
        for operand in &operands {
            match *operand {
                Operand::IdRef(word) | Operand::LiteralBit32(word) => self.0.push(word),
                Operand::LiteralBit64(bits) => self.0.extend([bits as Word, (bits >> 32) as Word]),
                Operand::LiteralString(ref text) => self.push_text(text),
            }
        }
        self.0[start] |= ((self.0.len() - start) as Word) << 16;
    }

    /// Text ends with one to four zeros.
    fn push_text(&mut self, text: &str) {
        let (whole, rest) = text.as_bytes().as_chunks();
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        for &bytes in whole {
            self.0.push(Word::from_le_bytes(bytes));
        }
        self.0.push(Word::from_le_bytes(last));
    }

    pub fn append(&mut self, mut other: Section) {
        self.0.append(&mut other.0);
    }
}

/// The sections of a module.
#[derive(Default)]
pub(super) struct Output {
    pub capabilities: Section,
    pub extensions: Section,
    pub ext_inst_imports: Section,
    pub memory_model: Section,
    pub entry_points: Section,
    pub execution_modes: Section,
    pub debug_string_source: Section,
    pub debug_names: Section,
    pub annotations: Section,
    pub types_global_values: Section,
    pub functions: Section,
}

impl Output {
    /// The whole module. Every id is below `bound`.
    pub fn assemble(self, target: Target, bound: Word) -> Vec<Word> {
        const UNREGISTERED_GENERATOR: Word = 0;
        let (major, minor) = target.spirv_version();
        let version = Word::from_be_bytes([0, major, minor, 0]);
        let sections = [
            vec![spirv::MAGIC_NUMBER, version, UNREGISTERED_GENERATOR, bound, 0],
            self.capabilities.0,
            self.extensions.0,
            self.ext_inst_imports.0,
            self.memory_model.0,
            self.entry_points.0,
            self.execution_modes.0,
            self.debug_string_source.0,
            self.debug_names.0,
            self.annotations.0,
            self.types_global_values.0,
            self.functions.0,
        ];
        sections.concat()
    }
}
