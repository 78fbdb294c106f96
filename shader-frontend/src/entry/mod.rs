//! Builds an entry point: the globals for its parameters, and the function that feeds them to its body.

mod body;
mod builtin;
mod debug;
mod descriptor;
mod memory;
mod number;
mod pointee;
mod ported;
mod primitive;
mod ray;
mod semantics;
mod shared_types;
mod specialization;
mod varying;

use shader_interface::{Descriptor, Interface, Primitives, PushConstants, SpecConstant, Stage};
use shader_ir::spirv::{BuiltIn, ExecutionMode, StorageClass};
use shader_ir::{self as ir, Origin};

use crate::api::{LayoutFact, PointeeFact};
use crate::attribute::{
    Direction, EntryAttributes, FunctionAttributes, ParameterAttributes, Passing, Role, Storage,
};
use crate::error::{Error, Result};
use crate::lower::{Flow, Lowerer, Place, Value, reached};
use crate::report::Origins;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Mutability;
use crate::types::{Head, Reader, Type};
pub(crate) use debug::{DebugMode, says_debug};
use varying::{Locations, Slot};

/// An entry point in the IR, and what the host has to know of it.
pub(crate) struct Entry {
    /// The module that holds it.
    pub module: ir::Module,
    /// Its function.
    pub function: ir::FunctionId,
    /// The source of each instruction.
    pub origins: Origins,
    /// The place of its name.
    pub origin: Origin,
    /// Its attributes.
    pub attributes: EntryAttributes,
    /// The values of its modes that have a number.
    pub counts: Vec<(ExecutionMode, u32)>,
    /// What it exchanges with the host and with the other stages.
    pub interface: Interface,
    /// What rustc has to confirm about the types that it shares with the host.
    pub layouts: Vec<LayoutFact>,
    /// The same, about those behind device pointers.
    pub pointees: Vec<PointeeFact>,
    /// What is doubtful about its parameters.
    pub warnings: Vec<Error>,
}

/// A parameter of the entry point.
struct Parameter {
    /// Its place in the signature.
    number: usize,
    name: &'static str,
    span: Span,
    /// Its type, or what that refers to.
    ty: Type,
    passing: Passing,
    attributes: ParameterAttributes,
}

/// Declares the parameters of one entry point.
struct Declarer<'session> {
    session: &'session Session,
    lowerer: Lowerer<'session>,
    function: DefinitionId,
    stage: Stage,
    workgroup_size: Option<[u32; 3]>,
    counts: Vec<(ExecutionMode, u32)>,
    primitives: Primitives,
    /// The bindings that are written out, which no other parameter is given.
    reserved_bindings: Vec<(u32, u32)>,
    descriptors: Vec<Descriptor>,
    push_constants: Option<PushConstants>,
    spec_constants: Vec<SpecConstant>,
    inputs: Locations,
    outputs: Locations,
    builtins: Vec<(BuiltIn, Direction)>,
    builtin_inputs: Vec<(BuiltIn, ir::GlobalId)>,
    /// Each `&mut` output, and the variable that the body writes in its stead.
    pending_outputs: Vec<(Slot, Place)>,
    layouts: Vec<LayoutFact>,
    pointees: Vec<PointeeFact>,
    /// Whether the entry point is under `#[spirv]`.
    is_ported: bool,
    warnings: Vec<Error>,
}

/// Lowers an entry point, or gives all that is wrong with its parameters.
pub(crate) fn lower(
    session: &Session,
    function: DefinitionId,
    debug: Option<DebugMode<'_>>,
) -> Result<Entry, Vec<Error>> {
    let attributes = entry_attributes(session, function)?;
    let mut declarer = Declarer::new(session, function, *attributes.stage, false);
    let mut origin = declarer.build(&attributes, debug)?;
    if declarer.lowerer.trusts_indices()
        && declarer.lowerer.has_panic
        && declarer.lowerer.has_barrier
    {
        declarer = Declarer::new(session, function, *attributes.stage, true);
        origin = declarer.build(&attributes, debug)?;
    }
    declarer.note_minimum_counts();
    let interface = Interface {
        stage: declarer.stage,
        workgroup_size: declarer.workgroup_size,
        primitives: declarer.primitives,
        descriptors: declarer.descriptors.leak(),
        push_constants: declarer.push_constants,
        inputs: declarer.inputs.rows.leak(),
        outputs: declarer.outputs.rows.leak(),
        ray_data: std::mem::take(&mut declarer.lowerer.rays.rows).leak(),
        spec_constants: declarer.spec_constants.leak(),
        // Only the finished code tells which are left.
        matrices: &[],
        messages: declarer.lowerer.finish_messages(session.definition(function).name().as_str()),
    };
    let mut source = declarer.lowerer.source_map();
    let Lowerer { mut module, builder, origins, .. } = declarer.lowerer;
    let function = builder.finish(&mut module, Vec::new());
    source.iter_mut().for_each(|source| source.definitions.push((function, 0)));
    module.source = source;
    Ok(Entry {
        module,
        function,
        origins,
        origin,
        attributes,
        counts: declarer.counts,
        interface,
        layouts: declarer.layouts,
        pointees: declarer.pointees,
        warnings: declarer.warnings,
    })
}

/// The attributes are lexed from the start of the text, so that their spans are positions in it.
fn entry_attributes(
    session: &Session,
    function: DefinitionId,
) -> Result<EntryAttributes, Vec<Error>> {
    let definition = session.definition(function);
    let text = definition.snippet(0..definition.item.attributes.end);
    let (written, origin) = text.parse(syn::Attribute::parse_outer).map_err(|error| vec![error])?;
    match FunctionAttributes::parse(&written).map_err(|errors| each_error(&origin, errors))? {
        FunctionAttributes::Entry(attributes) => Ok(*attributes),
        FunctionAttributes::Helper(_) => Err(vec![
            Error::unplaced("an entry point needs a stage")
                .help("add `#[shader(fragment)]` or the like"),
        ]),
    }
}

fn each_error(origin: &Span, errors: syn::Error) -> Vec<Error> {
    errors.into_iter().map(|error| origin.syntax_error(error)).collect()
}

impl<'session> Declarer<'session> {
    fn new(
        session: &'session Session,
        function: DefinitionId,
        stage: Stage,
        checks_everything: bool,
    ) -> Self {
        let mut lowerer = Lowerer::new(session, session.definition(function).name().as_str());
        lowerer.checks_everything = checks_everything;
        Self {
            session,
            lowerer,
            function,
            stage,
            workgroup_size: None,
            counts: Vec::new(),
            primitives: Primitives::NONE,
            reserved_bindings: Vec::new(),
            descriptors: Vec::new(),
            push_constants: None,
            spec_constants: Vec::new(),
            inputs: Locations::default(),
            outputs: Locations::default(),
            builtins: Vec::new(),
            builtin_inputs: Vec::new(),
            pending_outputs: Vec::new(),
            layouts: Vec::new(),
            pointees: Vec::new(),
            is_ported: false,
            warnings: Vec::new(),
        }
    }

    fn build(
        &mut self,
        attributes: &EntryAttributes,
        debug: Option<DebugMode<'session>>,
    ) -> Result<Origin, Vec<Error>> {
        let definition = self.session.definition(self.function);
        let origin = self.lowerer.origins.add(&definition.span(), None);
        self.lowerer.builder.origin = origin;
        self.is_ported = attributes.is_ported;
        attributes
            .needs
            .iter()
            .for_each(|need| self.lowerer.builder.push(ir::Kind::Require(**need)));
        let attribute_text = definition.snippet(0..definition.item.attributes.end).span();
        self.adopt_semantics(&attributes.semantics, &attribute_text)
            .map_err(|error| vec![error])?;
        self.workgroup_size = attributes
            .modes
            .threads
            .as_ref()
            .map(|threads| self.threads(threads, &attribute_text))
            .transpose()
            .map_err(|error| vec![error])?;
        self.count_primitives(&attributes.modes, &attribute_text).map_err(|error| vec![error])?;
        let (parameters, mut errors) = self.parameters().map_err(|error| vec![error])?;
        self.reserve_bindings(&parameters);
        let mut arguments = Vec::new();
        for parameter in &parameters {
            self.lowerer.builder.origin = self.lowerer.origins.add(&parameter.span, None);
            match reached(self.argument(parameter)) {
                Ok(argument) => arguments.extend(argument),
                Err(error) => errors.push(error.via(&parameter.span)),
            }
        }
        self.lowerer.builder.origin = origin;
        debug.into_iter().for_each(|mode| self.start_debugging(mode));
        if self.session.is_survey && !errors.is_empty() {
            errors.extend(reached(self.survey_body()).err());
        } else if errors.is_empty() {
            errors.extend(reached(self.run_body(arguments)).err());
            self.note_pointee_layouts(&parameters);
            self.note_shared_types(&parameters);
        }
        errors.extend(std::mem::take(&mut self.lowerer.mistakes).into_errors());
        if errors.is_empty() { Ok(origin) } else { Err(errors) }
    }

    /// The parameters that can be read, and what is wrong with the others.
    fn parameters(&self) -> Result<(Vec<Parameter>, Vec<Error>)> {
        let declaration = self.session.declaration(self.function)?;
        let written = declaration
            .function()
            .ok_or_else(|| Error::internal("an entry point that is no function"))?;
        if !declaration.parameters.is_empty() || written.written.receiver().is_some() {
            return Err(Error::unplaced("an entry point cannot be generic or take `self`")
                .help("call a generic helper or a method from it"));
        }
        let origin = &declaration.origin;
        let (mut parameters, mut errors) = (Vec::new(), Vec::new());
        for (number, (input, ty)) in
            written.written.inputs.iter().zip(&written.parameters).enumerate()
        {
            let syn::FnArg::Typed(input) = input else { continue };
            let ty = Reader::new(self.session).read(ty).and_then(|ty| self.session.concrete(&ty));
            match ty.map(|ty| self.parameter(number, input, ty, origin)) {
                Ok(Ok(parameter)) => parameters.push(parameter),
                Ok(Err(error)) => errors.extend(each_error(origin, error)),
                Err(error) => errors.push(error),
            }
        }
        Ok((parameters, errors))
    }

    fn parameter(
        &self,
        number: usize,
        input: &syn::PatType,
        ty: Type,
        origin: &Span,
    ) -> syn::Result<Parameter> {
        let (name, token) = match &*input.pat {
            syn::Pat::Ident(name) => (Symbol::plain(&name.ident), name.ident.span()),
            pattern => (Symbol::new(&format!("_{number}")), syn::spanned::Spanned::span(pattern)),
        };
        let passing = match ty.head() {
            Head::Reference(_) if self.is_handle(ty.inner()) => Passing::Handle,
            Head::Reference(Mutability::Shared) => Passing::Shared,
            Head::Reference(Mutability::Mutable) => Passing::Mutable,
            _ => Passing::Value,
        };
        let attributes = ParameterAttributes::parse(&input.attrs)?;
        attributes.check_parameter(self.stage, passing, token)?;
        Ok(Parameter {
            number,
            name: name.as_str(),
            span: origin.token(token),
            ty: ty.peeled().clone(),
            passing,
            attributes,
        })
    }

    /// Declares a parameter, and gives what the body gets for it.
    fn argument(&mut self, parameter: &Parameter) -> Flow<Value> {
        let place = match (parameter.attributes.role.as_deref(), parameter.passing) {
            (Some(Role::SpecConstant(constant)), _) => {
                return self.specialization(parameter, constant);
            }
            (Some(Role::Storage(Storage::PushConstant)), _) => self.push_constant(parameter)?,
            (Some(Role::Storage(Storage::Workgroup)), _) => self.workgroup(parameter)?,
            (Some(Role::Storage(Storage::TaskPayload)), _) => self.task_payload(parameter)?,
            (Some(Role::Storage(Storage::Ray(class))), _) => self.ray_data(parameter, *class)?,
            (Some(Role::Storage(_)), _) | (_, Passing::Handle) => self.descriptor(parameter)?,
            (_, Passing::Mutable) => self.output(parameter)?,
            _ => return self.input(parameter),
        };
        Ok(Value::reference(place))
    }

    fn global(
        &mut self,
        name: &str,
        class: StorageClass,
        ty: ir::TypeId,
        decorations: ir::Decorations,
    ) -> ir::GlobalId {
        let global = ir::Global::new(name, class, ty, self.lowerer.builder.origin);
        // rust-gpu leaves out an unused input, so its hosts need not supply one.
        let keep =
            decorations.location.is_some() && !(self.is_ported && class == StorageClass::Input);
        let id = self.lowerer.module.add_global(ir::Global { decorations, keep, ..global });
        let builtin = decorations.builtin.filter(|_| class == StorageClass::Input);
        self.builtin_inputs.extend(builtin.map(|builtin| (builtin, id)));
        id
    }
}
