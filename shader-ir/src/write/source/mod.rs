//! `NonSemantic.Shader.DebugInfo.100`, the form in which RenderDoc and Nsight read source text, lines and variables.

mod code;
mod types;

use rustc_hash::FxHashMap;

use super::encode::Operand;
use super::{Writer, ids};
use crate::spirv::{Op as Code, SourceLanguage, Word};
use crate::{FunctionId, Origin, Position, SourceFile, SourceMap, TypeId};

pub(super) use code::Cursor;

/// The instructions of the set, less the `Debug` that their names start with.
#[derive(Clone, Copy)]
enum Info {
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    Function = 20,
    Scope = 23,
    InlinedAt = 25,
    LocalVariable = 26,
    Declare = 28,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    EntryPoint = 107,
}

/// The version of the set, and that of DWARF which it follows.
const VERSIONS: [u32; 2] = [100, 4];
const IS_PUBLIC: u32 = 3;
const IS_LOCAL: u32 = 4;
/// An instruction has at most 65,535 words: here its opcode, its id, and a text that ends in a NUL.
const LONGEST_STRING: usize = 4 * (0xffff - 2) - 1;

/// The ids of what has been declared about the source.
#[derive(Default)]
pub(super) struct Declared {
    set: Word,
    unit: Word,
    files: Vec<DeclaredFile>,
    /// By the index in the source map. Each function of the module has its own, and inlined code shares one.
    functions: FxHashMap<(usize, Option<FunctionId>), Word>,
    calls: FxHashMap<Origin, Word>,
    types: FxHashMap<TypeId, Word>,
    names: FxHashMap<String, Word>,
}

struct DeclaredFile {
    id: Word,
    /// The characters of each line, with its end.
    line_lengths: Vec<u32>,
}

impl<'a> Writer<'a> {
    /// Declares the files and the entry point, if the module has its source.
    pub(super) fn declare_source(&mut self) {
        let Some(map) = &self.module.source else { return };
        let set = self.import("NonSemantic.Shader.DebugInfo.100");
        self.source = Some(Declared { set, ..Declared::default() });
        self.declared().files = map.files.iter().map(|file| self.source_file(file)).collect();
        let [version, dwarf] = VERSIONS.map(|number| self.u32(number));
        let (file, language) = (self.declared().files[0].id, self.u32(SourceLanguage::Rust as u32));
        let unit = self.info(Info::CompilationUnit, &[version, dwarf, file, language]);
        self.declared().unit = unit;
        let entry = self.source_function(0, Some(self.entry.function));
        let [compiler, arguments] = ["shader", ""].map(|text| self.source_name(text));
        self.info(Info::EntryPoint, &[entry, unit, compiler, arguments]);
    }

    fn map(&self) -> &'a SourceMap {
        self.module.source.as_ref().expect("only a module that has its source is described")
    }

    fn declared(&mut self) -> &mut Declared {
        self.source.get_or_insert_default()
    }

    /// The result type and the operands of an instruction of the set.
    fn info_parts(&mut self, info: Info, arguments: &[Word]) -> (Word, Vec<Operand>) {
        let start = [Operand::IdRef(self.declared().set), Operand::LiteralBit32(info as u32)];
        (self.tuple(&[]), start.into_iter().chain(ids(arguments)).collect())
    }

    /// Declares something that has an identity of its own.
    fn info(&mut self, info: Info, arguments: &[Word]) -> Word {
        let (void, operands) = self.info_parts(info, arguments);
        self.declare_distinct(Code::ExtInst, Some(void), operands)
    }

    /// Declares something, unless its like exists.
    fn shared_info(&mut self, info: Info, arguments: &[Word]) -> Word {
        let (void, operands) = self.info_parts(info, arguments);
        self.declare(Code::ExtInst, Some(void), operands)
    }

    fn source_name(&mut self, name: &str) -> Word {
        if let Some(&id) = self.declared().names.get(name) {
            return id;
        }
        let id = self.string(split_string(name).0);
        self.declared().names.insert(name.to_owned(), id);
        id
    }

    fn source_file(&mut self, file: &SourceFile) -> DeclaredFile {
        // A NUL would end the string, and a lone carriage return ends a line for SPIRV-Tools but not for Rust.
        let text = file.text.replace(['\0', '\r'], " ");
        let (mut piece, mut rest) = split_string(&text);
        let arguments = [self.source_name(&file.name), self.string(piece)];
        let id = self.info(Info::Source, &arguments);
        while !rest.is_empty() {
            (piece, rest) = split_string(rest);
            let piece = self.string(piece);
            self.info(Info::SourceContinued, &[piece]);
        }
        let line_lengths = text.split('\n').map(|line| line.chars().count() as u32 + 1).collect();
        DeclaredFile { id, line_lengths }
    }

    /// The file, the line and the column. A place outside of the text is invalid, and rustc gives some in doctests.
    fn position(&mut self, Position { file, line, column }: Position) -> [Word; 3] {
        let DeclaredFile { id, ref line_lengths } = self.declared().files[file];
        let line = line.clamp(1, line_lengths.len() as u32);
        let column = column.min(line_lengths[line as usize - 1]);
        [id, self.u32(line), self.u32(column)]
    }

    fn source_function(&mut self, index: usize, definition: Option<FunctionId>) -> Word {
        if let Some(&id) = self.declared().functions.get(&(index, definition)) {
            return id;
        }
        let function = &self.map().functions[index];
        // Its parameters are among its variables, since a struct or a reference is not passed as one value.
        let (flags, void) = (self.u32(IS_PUBLIC), self.tuple(&[]));
        let ty = self.shared_info(Info::TypeFunction, &[flags, void]);
        let (name, unit) = (self.source_name(&function.name), self.declared().unit);
        let [file, line, column] = self.position(function.position);
        let id =
            self.info(Info::Function, &[name, ty, file, line, column, unit, name, flags, line]);
        self.declared().functions.insert((index, definition), id);
        id
    }
}

/// As much of a text as one instruction holds, and the rest.
fn split_string(text: &str) -> (&str, &str) {
    let end = (0..=text.len().min(LONGEST_STRING)).rfind(|end| text.is_char_boundary(*end));
    text.split_at(end.unwrap_or(0))
}
