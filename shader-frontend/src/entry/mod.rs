//! Builds an entry point: the globals for its parameters, and the function that feeds them to its body.

mod builtin;
mod descriptor;
mod memory;
mod pointee;
mod ported;
mod primitive;
mod ray;
mod semantics;
mod specialization;
mod varying;

use quote::quote;
use shader_interface::{Descriptor, Interface, Primitives, PushConstants, SpecConstant, Stage};
use shader_ir::spirv::{BuiltIn, ExecutionMode, StorageClass};
use shader_ir::{self as ir, Origin};
use syn::parse::{Parse, Parser};

use crate::api::{LayoutFact, PointeeFact};
use crate::attribute::{
    Direction, EntryAttributes, FunctionAttributes, ParameterAttributes, Passing, Role, Spanned,
    Storage,
};
use crate::error::{Error, Result};
use crate::lower::{Flow, Lowerer, Place, Value, reached};
use crate::report::Origins;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{Converter, Mutability};
use crate::types::{Head, Instance, Reader, ScalarType, Type};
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
pub(crate) fn lower(session: &Session, function: DefinitionId) -> Result<Entry, Vec<Error>> {
    let attributes = entry_attributes(session, function)?;
    let mut declarer = Declarer::new(session, function, *attributes.stage, false);
    let mut origin = declarer.build(&attributes)?;
    if declarer.lowerer.trusts_indices()
        && declarer.lowerer.has_panic
        && declarer.lowerer.has_barrier
    {
        declarer = Declarer::new(session, function, *attributes.stage, true);
        origin = declarer.build(&attributes)?;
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
    };
    let Lowerer { mut module, builder, origins, .. } = declarer.lowerer;
    let function = builder.finish(&mut module, Vec::new());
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

    fn build(&mut self, attributes: &EntryAttributes) -> Result<Origin, Vec<Error>> {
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
        if self.session.is_survey && !errors.is_empty() {
            errors.extend(reached(self.survey_body()).err());
        } else if errors.is_empty() {
            errors.extend(reached(self.run_body(arguments)).err());
            self.note_pointee_layouts(&parameters);
        }
        errors.extend(std::mem::take(&mut self.lowerer.mistakes).into_errors());
        if errors.is_empty() { Ok(origin) } else { Err(errors) }
    }

    fn threads(&self, threads: &Spanned<Vec<syn::Expr>>, origin: &Span) -> Result<[u32; 3]> {
        let mut size = [1; 3];
        for (axis, written) in size.iter_mut().zip(threads.iter()) {
            *axis = self.number(written, self.function, origin)?;
        }
        match size.iter().try_fold(1_u32, |product, axis| product.checked_mul(*axis)) {
            Some(1..) => Ok(size),
            _ => Err(Error::new(
                &origin.token(threads.span()),
                "a workgroup needs at least one invocation, and fewer than 2^32",
            )
            .help("give each axis a size such as 1, 8 or 64")),
        }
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

    fn input(&mut self, parameter: &Parameter) -> Flow<Value> {
        let Parameter { name, span, ty, attributes, .. } = parameter;
        if self.is_arrayed(Direction::Input, attributes.rate(self.stage)) {
            if let Some(padded) = self.overlong_input(parameter)? {
                return Ok(padded);
            }
            let array = self.arrayed(Direction::Input, parameter)?;
            return self.lowerer.load(&array);
        }
        let slot = self.varying(Direction::Input, ty, attributes, name, span)?;
        self.read_slot(&slot)
    }

    fn output(&mut self, parameter: &Parameter) -> Flow<Place> {
        let Parameter { name, span, ty, attributes, .. } = parameter;
        if self.is_arrayed(Direction::Output, attributes.rate(self.stage)) {
            return self.arrayed(Direction::Output, parameter);
        }
        let slot = self.varying(Direction::Output, ty, attributes, name, span)?;
        match self.stage {
            Stage::TessellationControl => self.shared_output(&slot, ty),
            Stage::Geometry => self.emitted_output(&slot, parameter),
            _ => {
                let initial = self.read_slot(&slot)?;
                let place = self.lowerer.variable(&initial)?;
                self.pending_outputs.push((slot, place.clone()));
                Ok(place)
            }
        }
    }

    /// Lowers the body with a hole for each parameter, to find its mistakes.
    fn survey_body(&mut self) -> Flow<()> {
        let signature = self.session.signature(self.function)?;
        let hole = |ty| {
            let ty = self.session.concrete(ty)?;
            self.lowerer.hole(&ty).or_else(|_| Ok(self.lowerer.zero(&ty)?))
        };
        let arguments = signature.parameters.iter().map(hole).collect::<Flow<_>>()?;
        self.run_body(arguments)
    }

    fn run_body(&mut self, arguments: Vec<Value>) -> Flow<()> {
        let result = self.session.concrete(&self.session.signature(self.function)?.result)?;
        let span = self.session.definition(self.function).span();
        if let Some(place) = self.special_result(&result, &span)? {
            let value = self.call_body(arguments)?;
            return self.lowerer.store(&place, &value);
        }
        let attributes = ParameterAttributes::default();
        let returned = self.varying(Direction::Output, &result, &attributes, "output", &span)?;
        let value = self.call_body(arguments)?;
        for (slot, place) in std::mem::take(&mut self.pending_outputs) {
            let written = self.lowerer.load(&place)?;
            self.write_slot(&slot, &written)?;
        }
        if self.stage == Stage::Task {
            // Vulkan wants every task workgroup to end by saying how many it starts.
            let none = self.lowerer.module.u32(0);
            self.lowerer.emit_mesh_tasks(vec![none; 3]);
        }
        self.write_slot(&returned, &value)
    }

    fn call_body(&mut self, arguments: Vec<Value>) -> Flow<Value> {
        self.lowerer.builder.origin = Origin::default();
        let body = Instance { definition: self.function, arguments: Vec::new() };
        self.lowerer.call_entry(&body, arguments)
    }

    /// The value of a constant expression of any integer type in an attribute of an item in `scope`.
    fn number(&self, written: &syn::Expr, scope: DefinitionId, origin: &Span) -> Result<u32> {
        let span = origin.token(syn::spanned::Spanned::span(written));
        let number = match written {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(literal), .. }) => {
                literal.base10_parse().unwrap_or(-1)
            }
            _ => {
                let widened = syn::Expr::parse
                    .parse2(quote!((#written) as i64))
                    .map_err(|error| origin.syntax_error(error))?;
                let constant = self.attribute_constant(
                    &widened,
                    scope,
                    origin,
                    &Type::scalar(ScalarType::I64),
                )?;
                self.session.evaluate_number(&constant).map_err(|error| error.via(&span))?
            }
        };
        number.try_into().map_err(|_| {
            Error::new(&span, "this number is out of range").help("use one from 0 to `u32::MAX`")
        })
    }

    /// An optional number in an attribute of a parameter.
    fn setting(
        &self,
        parameter: &Parameter,
        written: &Option<Spanned<syn::Expr>>,
    ) -> Result<Option<u32>> {
        written
            .as_ref()
            .map(|written| self.number(written, self.function, &parameter.span))
            .transpose()
    }

    fn attribute_constant(
        &self,
        written: &syn::Expr,
        scope: DefinitionId,
        origin: &Span,
        ty: &Type,
    ) -> Result<Instance> {
        let definition =
            Converter::new(self.session, scope, origin.clone()).anonymous_constant(written)?;
        self.session.expect_type(definition, ty.clone());
        Ok(Instance { definition, arguments: Vec::new() })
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
