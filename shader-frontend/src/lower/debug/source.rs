//! Tells GPU debuggers where code comes from, and which variables it has.

use rustc_hash::FxHashMap;
use shader_ir::{self as ir, Origin, Position, Site, SourceFile, SourceFunction, SourceMap};

use crate::location::Locator;
use crate::lower::{Flow, Lowerer, Place, Value};
use crate::resolve::DefinitionId;
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind, LocalId, PatternId, PatternKind};
use crate::types::{Head, Type};

/// A user's function, or the closures in it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Scope {
    function: DefinitionId,
    is_closure: bool,
}

/// The functions that code has been lowered from.
#[derive(Default)]
pub(super) struct Scopes {
    /// The entry point comes first.
    all: Vec<Scope>,
    /// The index of the one around each origin, unless that is outside of the entry point's body.
    of_origins: FxHashMap<Origin, usize>,
    definitions: Vec<(ir::FunctionId, usize)>,
}

impl Scopes {
    /// Starts with the entry point.
    pub fn new(entry: DefinitionId) -> Self {
        Self { all: vec![Scope { function: entry, is_closure: false }], ..Self::default() }
    }

    fn index_of(&mut self, scope: Scope) -> usize {
        self.all.iter().position(|known| *known == scope).unwrap_or_else(|| {
            self.all.push(scope);
            self.all.len() - 1
        })
    }
}

/// Finds positions, and lists their files.
struct Files<'a, 'entry> {
    locator: &'a mut Locator<'entry>,
    found: Vec<SourceFile>,
}

impl Files<'_, '_> {
    fn position(&mut self, span: &Span) -> Position {
        let location = self.locator.locate(span);
        let file =
            self.found.iter().position(|file| file.name == location.file).unwrap_or_else(|| {
                self.found.push(SourceFile { name: location.file.to_owned(), text: String::new() });
                self.found.len() - 1
            });
        Position { file, line: location.line, column: location.column }
    }

    /// The files with their texts, which the locator may have met only at a later position.
    fn finish(self) -> Vec<SourceFile> {
        let with_text =
            |file: SourceFile| SourceFile { text: self.locator.text_of(&file.name), ..file };
        self.found.into_iter().map(with_text).collect()
    }
}

impl Lowerer<'_> {
    /// Attributes what is built next to a position in the current frame.
    pub(in crate::lower) fn move_to(&mut self, span: &Span) {
        self.builder.origin = self.origins.add(span, self.frame().call);
        self.note_scope();
    }

    /// Notes that the builder's origin is in the current frame.
    pub(in crate::lower) fn note_scope(&mut self) {
        if let (Some(debugging), Some(frame)) = (&mut self.debugging, self.frames.last()) {
            let scope = Scope { function: frame.instance.definition, is_closure: frame.is_closure };
            let index = debugging.scopes.index_of(scope);
            debugging.scopes.of_origins.insert(self.builder.origin, index);
        }
    }

    /// Notes the function that `built` was made from.
    pub(in crate::lower) fn note_definition(
        &mut self,
        built: ir::FunctionId,
        function: DefinitionId,
    ) {
        if let Some(debugging) =
            self.debugging.as_mut().filter(|_| !self.session.is_library(function))
        {
            let index = debugging.scopes.index_of(Scope { function, is_closure: false });
            debugging.scopes.definitions.push((built, index));
        }
    }

    /// In `debug` mode, the source of all that has been lowered. It lacks the entry point among its definitions.
    pub fn source_map(&mut self) -> Option<SourceMap> {
        let debugging = self.debugging.as_deref_mut()?;
        let (scopes, mut files) =
            (&debugging.scopes, Files { locator: &mut debugging.locator, found: Vec::new() });
        let function = |scope: &Scope| {
            let definition = self.session.definition(scope.function);
            let ending = if scope.is_closure { "::{closure}" } else { "" };
            let name = format!("{}{ending}", definition.name());
            SourceFunction { name, position: files.position(&definition.span()) }
        };
        let functions = scopes.all.iter().map(function).collect();
        let site = |(origin, span, call): (Origin, &Span, Option<Origin>)| Site {
            position: files.position(span),
            function: scopes.of_origins.get(&origin).copied().unwrap_or(0),
            call: call.unwrap_or_default(),
        };
        let sites = self.origins.all().map(site).collect();
        let definitions = scopes.definitions.clone();
        Some(SourceMap { files: files.finish(), functions, definitions, sites })
    }

    /// Whether debuggers show a variable of the current frame.
    ///
    /// Showing an entry point's unused parameter would keep its input, which may change what the pipeline needs.
    pub(in crate::lower) fn is_shown(&self, local: LocalId) -> bool {
        let body = &self.frame().inference.body;
        let binds = |id: PatternId| match body[id].kind {
            PatternKind::Binding { local: bound, .. } => bound == local,
            _ => false,
        };
        let reads = |expression: &Expression| match expression.kind {
            ExpressionKind::Local(read) => read == local,
            _ => false,
        };
        let is_unused_input = self.frames.len() == 1
            && body.parameters.iter().any(|pattern| body.any_pattern(*pattern, &binds))
            && !body.expressions.iter().any(reads);
        !self.frame().is_library
            && !body.locals[local.0].name.as_str().is_empty()
            && !is_unused_input
    }

    /// Has debuggers show a variable that has just been bound to `place`. Each field is shown as a variable of its own.
    pub(in crate::lower) fn show_variable(
        &mut self,
        name: &str,
        ty: &Type,
        place: &Place,
    ) -> Flow<()> {
        match place {
            Place::Frozen(Value::Plain(number)) if self.needs_no_capability(*number) => {
                let copy = self.variable(&Value::Plain(*number))?;
                self.show_variable(name, ty, &copy)
            }
            Place::Memory(memory) => {
                if let ir::Root::Variable(variable) = memory.address.root {
                    self.builder.show_variable(variable, name);
                }
                Ok(())
            }
            Place::Fields(_) | Place::Frozen(Value::Fields(_)) => self.show_fields(name, ty, place),
            _ => Ok(()),
        }
    }

    /// A constant of another width usually folds away, and with it the feature that it would ask of the device.
    fn needs_no_capability(&self, number: ir::Value) -> bool {
        let is_usual = |scalar: ir::Scalar| matches!(scalar.bits(), 1 | 32);
        !number.is_constant() || self.ir_type(number).lane().is_some_and(is_usual)
    }

    fn show_fields(&mut self, name: &str, ty: &Type, place: &Place) -> Flow<()> {
        let declaration = match ty.head() {
            Head::Tuple => {
                return self.show_variant(name, (ty, 0), &|number| number.to_string(), place);
            }
            Head::Data(id) => self.session.declaration(id)?,
            _ => return Ok(()),
        };
        let is_enum = self.session.as_enum(ty).is_some();
        if is_enum {
            let tag = self.field(place, 0)?;
            self.show_variable(&format!("{name}.discriminant"), &Type::unit(), &tag)?;
        }
        for (number, variant) in declaration.variants().iter().enumerate() {
            let name = if is_enum { format!("{name}.{}", variant.name) } else { name.to_owned() };
            self.show_variant(
                &name,
                (ty, number),
                &|field| variant.fields[field].name.to_string(),
                place,
            )?;
        }
        Ok(())
    }

    fn show_variant(
        &mut self,
        name: &str,
        (ty, variant): (&Type, usize),
        field_name: &dyn Fn(usize) -> String,
        place: &Place,
    ) -> Flow<()> {
        let whole = self.variant_place(place, ty, variant)?;
        for (number, ty) in self.field_types(ty, variant)?.iter().enumerate() {
            let field = self.field(&whole, number)?;
            self.show_variable(&format!("{name}.{}", field_name(number)), ty, &field)?;
        }
        Ok(())
    }
}
