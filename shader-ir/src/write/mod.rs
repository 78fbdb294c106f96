//! Writes SPIR-V. Ids are given out in the order of first use, so the output is deterministic and has nothing unused.

mod coherence;
mod control;
mod encode;
mod function;
mod global;
mod image;
mod matrix;
mod memory;
mod operation;
mod pointer;
mod print;
mod source;
mod types;
mod widths;

use rustc_hash::{FxHashMap, FxHashSet};
use shader_interface::{MatrixNeed, MatrixProduct, Stage, Target};

use self::encode::{Encodable, Operand, Output};
use crate::limits::{self, Limit};
use crate::pass::Lowered;
use crate::spirv::{
    self, BuiltIn, Capability, Decoration, ExecutionMode, Op as Code, StorageClass, Word,
};
use crate::{CapabilityInfo, Constant, Entry, Finding, FunctionId, Module, Origin, Problem};

const MAX_NAME_LENGTH: usize = 255;

/// The module, and the shapes of the cooperative matrices in it.
pub(crate) fn words(
    module: &Module,
    entry: &Entry,
    target: Target,
    lowered: &Lowered,
    capabilities: &[Capability],
) -> Result<(Vec<u32>, Vec<MatrixNeed>), Vec<Finding>> {
    let mut writer = Writer {
        module,
        entry,
        target,
        lowered,
        has_vulkan_model: capabilities.contains(&Capability::VulkanMemoryModel),
        products: Vec::new(),
        output: Output::default(),
        next_id: 1,
        types: vec![0; module.types.len()],
        pointers: vec![Vec::new(); module.types.len()],
        constants: vec![0; module.constants.len()],
        globals: vec![0; module.globals.len()],
        specializations: vec![0; module.specializations.len()],
        functions: vec![0; module.functions.len()],
        declarations: FxHashMap::default(),
        scalars: FxHashMap::default(),
        non_uniform: FxHashSet::default(),
        glsl: None,
        printf: None,
        source: None,
        place: (entry.function, entry.origin),
        excess: None,
    };
    writer.declare_source();
    lowered.usage.kept().for_each(|global| writer.declare_global(global));
    lowered.calls.functions.iter().for_each(|&function| function::write(&mut writer, function));
    writer.preamble(capabilities);
    writer.place = (entry.function, entry.origin);
    writer.check_limit(entry.name.len(), limits::NAME_BYTES);
    writer.check_limit(lowered.usage.kept().count(), limits::GLOBALS);
    writer.entry_point();
    writer.float_controls(capabilities);
    writer.check_limit(writer.next_id as usize, limits::IDS);
    if let Some(finding) = writer.excess {
        return Err(vec![finding]);
    }
    let needs = writer.matrix_needs();
    Ok((writer.output.assemble(target, writer.next_id), needs))
}

/// The state for one module. Its tables hold the id for each handle, or 0 until that is first used.
struct Writer<'a> {
    module: &'a Module,
    entry: &'a Entry,
    target: Target,
    lowered: &'a Lowered,
    /// Whether the memory model is Vulkan's, and not GLSL's.
    has_vulkan_model: bool,
    /// The shapes in which cooperative matrices are multiplied.
    products: Vec<MatrixProduct>,
    output: Output,
    next_id: Word,
    types: Vec<Word>,
    pointers: Vec<Vec<(StorageClass, Word)>>,
    constants: Vec<Word>,
    globals: Vec<Word>,
    specializations: Vec<Word>,
    functions: Vec<Word>,
    /// The types and constants that must not be declared twice.
    declarations: FxHashMap<(Code, Option<Word>, Vec<Operand>), Word>,
    scalars: FxHashMap<Constant, Word>,
    non_uniform: FxHashSet<Word>,
    glsl: Option<Word>,
    printf: Option<Word>,
    source: Option<source::Declared>,
    /// What is being written.
    place: (FunctionId, Origin),
    /// The first limit of SPIR-V that was passed.
    excess: Option<Finding>,
}

fn ids(ids: &[Word]) -> Vec<Operand> {
    let mut operands = Vec::with_capacity(ids.len() + 1);
    for &id in ids {
        operands.push(Operand::IdRef(id));
    }
    operands
}

fn execution_model(stage: Stage) -> spirv::ExecutionModel {
    use spirv::ExecutionModel as Model;
    match stage {
        Stage::Vertex => Model::Vertex,
        Stage::TessellationControl => Model::TessellationControl,
        Stage::TessellationEvaluation => Model::TessellationEvaluation,
        Stage::Geometry => Model::Geometry,
        Stage::Task => Model::TaskEXT,
        Stage::Mesh => Model::MeshEXT,
        Stage::Fragment => Model::Fragment,
        Stage::RayGeneration => Model::RayGenerationKHR,
        Stage::Intersection => Model::IntersectionKHR,
        Stage::AnyHit => Model::AnyHitKHR,
        Stage::ClosestHit => Model::ClosestHitKHR,
        Stage::Miss => Model::MissKHR,
        Stage::Callable => Model::CallableKHR,
        _ => Model::GLCompute,
    }
}

impl Writer<'_> {
    fn id(&mut self) -> Word {
        self.next_id += 1;
        self.next_id - 1
    }

    fn check_limit(&mut self, count: usize, Limit { value: limit, what }: Limit) {
        if count > limit && self.excess.is_none() {
            let chain = self.lowered.calls.chain(self.place.0, self.place.1);
            self.excess = Some(Finding { problem: Problem::TooLarge { what, limit }, chain });
        }
    }

    fn instruction(
        &mut self,
        code: Code,
        ty: Option<Word>,
        id: Option<Word>,
        operands: Vec<Operand>,
    ) -> Encodable {
        self.check_limit(operands.len(), limits::OPERANDS);
        Encodable { code, ty, id, operands }
    }

    fn statement(&mut self, code: Code, operands: Vec<Operand>) -> Encodable {
        self.instruction(code, None, None, operands)
    }

    /// Adds a type, a constant or a global with an id of its own.
    fn declare_distinct(&mut self, code: Code, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let id = self.id();
        let instruction = self.instruction(code, ty, Some(id), operands);
        self.output.types_global_values.push(instruction);
        id
    }

    /// Adds a type or a constant, unless an equal one exists.
    fn declare(&mut self, code: Code, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let key = (code, ty, operands);
        if let Some(&id) = self.declarations.get(&key) {
            return id;
        }
        let id = self.declare_distinct(code, ty, key.2.clone());
        self.declarations.insert(key, id);
        id
    }

    fn decorate(&mut self, id: Word, decoration: Decoration, operand: Option<Operand>) {
        let mut operands = vec![Operand::IdRef(id), decoration.into()];
        operands.extend(operand);
        let instruction = self.statement(Code::Decorate, operands);
        self.output.annotations.push(instruction);
    }

    fn mark_non_uniform(&mut self, id: Word) {
        if self.non_uniform.insert(id) {
            self.decorate(id, Decoration::NonUniform, None);
        }
    }

    fn name(&mut self, id: Word, member: Option<u32>, name: &str) {
        if name.is_empty() {
            return;
        }
        // The name of an instance of a generic function can be longer than an instruction.
        let name = if name.len() > MAX_NAME_LENGTH {
            name.chars().take(MAX_NAME_LENGTH).collect()
        } else {
            name.into()
        };
        let instruction = match member.map(Operand::LiteralBit32) {
            None => {
                self.statement(Code::Name, vec![Operand::IdRef(id), Operand::LiteralString(name)])
            }
            Some(at) => self.statement(
                Code::MemberName,
                vec![Operand::IdRef(id), at, Operand::LiteralString(name)],
            ),
        };
        self.output.debug_names.push(instruction);
    }

    fn glsl(&mut self) -> Word {
        self.glsl.unwrap_or_else(|| {
            let id = self.import("GLSL.std.450");
            *self.glsl.insert(id)
        })
    }

    fn string(&mut self, text: &str) -> Word {
        let id = self.id();
        let string = self.instruction(Code::String, None, Some(id), vec![text.into()]);
        self.output.debug_string_source.push(string);
        id
    }

    /// Imports a set of extended instructions.
    fn import(&mut self, name: &str) -> Word {
        let id = self.id();
        let import = self.instruction(Code::ExtInstImport, None, Some(id), vec![name.into()]);
        self.output.ext_inst_imports.push(import);
        id
    }

    fn preamble(&mut self, capabilities: &[Capability]) {
        let mut extensions = Vec::new();
        for &capability in capabilities {
            let instruction = self.statement(Code::Capability, vec![capability.into()]);
            self.output.capabilities.push(instruction);
            extensions.extend(
                CapabilityInfo::of(capability).and_then(|info| info.spirv_extension(self.target)),
            );
        }
        if self.printf.is_some() || self.source.is_some() {
            extensions.push("SPV_KHR_non_semantic_info");
        }
        extensions.sort_unstable();
        extensions.dedup();
        for name in extensions {
            let instruction = self.statement(Code::Extension, vec![name.into()]);
            self.output.extensions.push(instruction);
        }
        let addressing = match capabilities.contains(&Capability::PhysicalStorageBufferAddresses) {
            true => spirv::AddressingModel::PhysicalStorageBuffer64,
            false => spirv::AddressingModel::Logical,
        };
        let memory = match self.has_vulkan_model {
            true => spirv::MemoryModel::Vulkan,
            false => spirv::MemoryModel::GLSL450,
        };
        let models = vec![addressing.into(), memory.into()];
        let instruction = self.statement(Code::MemoryModel, models);
        self.output.memory_model.push(instruction);
    }

    fn float_controls(&mut self, capabilities: &[Capability]) {
        let function = self.functions[self.lowered.start.index()];
        for (mode, width) in self.module.floats.modes(capabilities) {
            let operands =
                vec![Operand::IdRef(function), mode.into(), Operand::LiteralBit32(width)];
            let instruction = self.statement(Code::ExecutionMode, operands);
            self.output.execution_modes.push(instruction);
        }
    }

    fn entry_point(&mut self) {
        let function = Operand::IdRef(self.functions[self.lowered.start.index()]);
        let mut modes = self.entry.modes.clone();
        if self.entry.stage == Stage::Fragment {
            modes.push(ExecutionMode::OriginUpperLeft);
        }
        let model = execution_model(self.entry.stage);
        let mut operands = vec![model.into(), function.clone(), self.entry.name.as_str().into()];
        for id in self.lowered.usage.kept() {
            let global = self.module.global(id);
            if self.target > Target::Vulkan1_1
                || matches!(global.class, StorageClass::Input | StorageClass::Output)
            {
                operands.push(Operand::IdRef(self.globals[id.index()]));
            }
            match global.decorations.builtin {
                Some(BuiltIn::FragDepth) => modes.push(ExecutionMode::DepthReplacing),
                Some(BuiltIn::FragStencilRefEXT) => {
                    modes.push(ExecutionMode::StencilRefReplacingEXT)
                }
                _ => {}
            }
        }
        let instruction = self.statement(Code::EntryPoint, operands);
        self.output.entry_points.push(instruction);
        modes.sort_unstable();
        modes.dedup();
        let size = self.entry.workgroup_size.map(|size| (ExecutionMode::LocalSize, size.to_vec()));
        let counts = self.entry.counts.iter().map(|&(mode, count)| (mode, vec![count]));
        let flags = modes.into_iter().map(|mode| (mode, Vec::new()));
        for (mode, numbers) in flags.chain(counts).chain(size) {
            let mut operands = vec![function.clone(), mode.into()];
            operands.extend(numbers.into_iter().map(Operand::LiteralBit32));
            let instruction = self.statement(Code::ExecutionMode, operands);
            self.output.execution_modes.push(instruction);
        }
    }
}
