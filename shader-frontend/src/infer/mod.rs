//! Type inference for one body, by unification, in the order that rustc uses.
//!
//! A user's function is inferred once, with its generic parameters, so that its method calls mean what they mean to
//! rustc. A library function is a template, inferred for each list of generic arguments.

mod call;
mod certainty;
mod coerce;
mod control;
mod expression;
mod method;
mod operator;
mod path;
mod pattern;
mod place;
mod swizzle;

use std::rc::Rc;

use crate::api::Purpose;
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::Span;
use crate::survey::Mistakes;
use crate::syntax::{Body, ExpressionId, LabelId, Mutability, TypeSyntax};
use crate::traits::{Solver, VariableKind};
use crate::types::{Head, Instance, Reader, Type};
use crate::validity;
use coerce::Merge;
pub(crate) use swizzle::swizzle_lanes;

/// The types of a body, in tables by the numbers of its nodes.
pub(crate) struct Inference {
    /// The code.
    pub body: Rc<Body>,
    /// What is known of each expression.
    pub expressions: Vec<ExpressionFacts>,
    /// What is known of each pattern.
    pub patterns: Vec<PatternFacts>,
    /// The type of each variable.
    pub locals: Vec<Type>,
    /// The type of the whole.
    pub result: Type,
    /// The type behind each `impl Trait` of the result.
    pub opaques: Vec<Type>,
    /// What a survey made holes of.
    pub mistakes: Mistakes,
}

/// What inference found out about an expression.
#[derive(Clone)]
pub(crate) struct ExpressionFacts {
    /// Its type, before any adjustment.
    pub ty: Type,
    /// How many times it is dereferenced without that being written.
    pub dereferences: usize,
    /// The borrow that is then taken without that being written.
    pub borrow: Option<Mutability>,
    /// What its name means.
    pub meaning: Meaning,
    /// Whether it is called through `FnOnce`, which takes it by value.
    pub is_consumed: bool,
}

/// What the name in an expression means.
#[derive(Clone)]
pub(crate) enum Meaning {
    /// It has no name, or its type says it all, as that of a function item does.
    Plain,
    /// A method, a constant or a static, with its generic arguments.
    Item(Instance),
    /// A const parameter.
    Number(Type),
    /// The field with this number.
    Field(usize),
    /// A struct or a variant that is built, and the number of each field that is given.
    Variant(usize, Vec<usize>),
    /// In a survey, the expression is refused, and nothing is known of its parts.
    Hole,
}

/// What inference found out about a pattern.
#[derive(Clone)]
pub(crate) struct PatternFacts {
    /// The type that it matches, after `dereferences`.
    pub ty: Type,
    /// How many references it looks through without that being written.
    pub dereferences: usize,
    /// For a binding, how it borrows.
    pub borrow: Option<Mutability>,
    /// The struct or variant that it matches, and the number of the field that each of its children matches.
    pub variant: Option<(usize, Vec<usize>)>,
}

/// What the context says about an expression's type. It is a hint: the caller still has to coerce.
#[derive(Clone, Copy)]
enum Expected<'a> {
    Nothing,
    Type(&'a Type),
    /// The expression is the operand of `as`, which gives its type to a literal only.
    CastTo(&'a Type),
}

/// Infers one body.
struct Inferrer<'a> {
    session: &'a Session,
    solver: Solver<'a>,
    owner: DefinitionId,
    /// The generic arguments of `owner`: its own parameters, unless it is a template.
    arguments: &'a [Type],
    /// Where the member that is being looked up is named, which decides the traits in scope.
    scope: DefinitionId,
    body: &'a Body,
    output: Inference,
    /// The type that `return` gives, in the innermost closure or else the function.
    returned: Type,
    /// The loops and labelled blocks around the current expression.
    labels: Vec<(LabelId, Merge)>,
    /// Whether the code since the start of the current branch always leaves early.
    diverges: bool,
}

impl Session {
    /// The types in the body of a function or a constant, in terms of its generic parameters.
    pub fn inference(&self, instance: &Instance) -> Result<Rc<Inference>> {
        let (definition, is_template) = (instance.definition, self.is_library(instance.definition));
        let key = Instance {
            definition,
            arguments: if is_template { instance.arguments.clone() } else { Vec::new() },
        };
        let memo = self.inferences.borrow_mut().entry(key).or_default().clone();
        memo.get(|| {
            self.check_usable(definition)?;
            let body = self.body(definition)?;
            let (arguments, assumed) = match is_template {
                true => (instance.arguments.clone(), Vec::new()),
                false => (self.identity_arguments(definition)?, self.assumptions(definition)?),
            };
            let inferred =
                Inferrer::new(Solver::new(self, assumed), definition, &arguments, &body).run();
            let inferred =
                inferred.map_err(|error| if is_template { in_library(error) } else { error })?;
            if !is_template && !self.is_survey && self.purpose.get() == Purpose::Reload {
                validity::check(self, definition, &inferred)?;
            }
            Ok(inferred)
        })
    }
}

/// Shows the library's line in an error there, since its position is not shown otherwise.
fn in_library(error: Error) -> Error {
    match (&error.details().help, error.details().trail.last().map(Span::written)) {
        (None, Some(place)) => error
            .help(format!("the library cannot do `{}` for these types", place.line()))
            .if_rustc_accepts(),
        _ => error,
    }
}

impl<'a> Inferrer<'a> {
    fn new(
        solver: Solver<'a>,
        owner: DefinitionId,
        arguments: &'a [Type],
        body: &'a Rc<Body>,
    ) -> Self {
        let unit = Type::unit();
        let expression = ExpressionFacts {
            ty: unit.clone(),
            dereferences: 0,
            borrow: None,
            meaning: Meaning::Plain,
            is_consumed: false,
        };
        let pattern =
            PatternFacts { ty: unit.clone(), dereferences: 0, borrow: None, variant: None };
        let output = Inference {
            body: body.clone(),
            expressions: vec![expression; body.expressions.len()],
            patterns: vec![pattern; body.patterns.len()],
            locals: solver.table.fresh_list(body.locals.len()),
            result: unit.clone(),
            opaques: Vec::new(),
            mistakes: body.mistakes.clone(),
        };
        Self {
            session: solver.session,
            solver,
            owner,
            arguments,
            scope: owner,
            body,
            output,
            returned: unit,
            labels: Vec::new(),
            diverges: false,
        }
    }

    fn run(mut self) -> Result<Inference> {
        let declared = if self.session.kind(self.owner) == ItemKind::Function {
            let signature = self.session.signature(self.owner)?;
            for (pattern, declared) in std::iter::zip(&self.body.parameters, &signature.parameters)
            {
                let ty = self.solver.normalize(&declared.substitute(self.arguments))?;
                self.pattern(*pattern, &ty, None)?;
            }
            self.open_opaques(&signature.result)?
        } else {
            self.session.type_of(self.owner)?.substitute(self.arguments)
        };
        self.returned = self.solver.normalize(&declared)?;
        self.output.result = self.returned.clone();
        self.check(self.body.root, &self.output.result.clone())?;
        for everything in [false, true] {
            self.solver.settle()?;
            self.solver.table.fall_back(everything);
        }
        if !self.solver.has_failed {
            self.solver.publish_choices();
        }
        Ok(self.finish())
    }

    /// The function's result type, with a variable for each `impl Trait`.
    fn open_opaques(&mut self, result: &Type) -> Result<Type> {
        let count = self
            .session
            .declaration(self.owner)?
            .function()
            .map_or(0, |function| function.opaques.len());
        self.output.opaques = self.solver.table.fresh_list(count);
        for index in 0..count {
            let opaque = Type::new(Head::Opaque(self.owner, index), self.arguments.to_vec());
            for bound in self.session.alias_bounds(&opaque)? {
                self.solver.require(bound.map(&mut |ty| self.without_own_opaques(ty)));
            }
        }
        Ok(self.without_own_opaques(&result.substitute(self.arguments)))
    }

    fn without_own_opaques(&self, ty: &Type) -> Type {
        match ty.head() {
            Head::Opaque(owner, index) if owner == self.owner => self.output.opaques[index].clone(),
            _ if ty.has_aliases() => ty.map(&mut |argument| self.without_own_opaques(argument)),
            _ => ty.clone(),
        }
    }

    fn finish(mut self) -> Inference {
        let table = &self.solver.table;
        let resolve = |ty: &mut Type| {
            if ty.has_variables() {
                *ty = table.resolve(ty);
            }
        };
        for facts in &mut self.output.expressions {
            resolve(&mut facts.ty);
            if let Meaning::Item(instance) = &mut facts.meaning {
                instance.arguments.iter_mut().for_each(resolve);
            }
        }
        self.output.patterns.iter_mut().for_each(|facts| resolve(&mut facts.ty));
        self.output.locals.iter_mut().chain(&mut self.output.opaques).for_each(resolve);
        resolve(&mut self.output.result);
        self.output
    }

    fn facts(&mut self, id: ExpressionId) -> &mut ExpressionFacts {
        &mut self.output.expressions.as_mut_slice()[id.0]
    }

    fn fresh(&self) -> Type {
        self.solver.table.fresh(VariableKind::General)
    }

    fn reader(&self) -> Reader<'_> {
        Reader::in_body(self.session, &self.solver.table, self.arguments)
    }

    /// A type that is written in the body.
    fn written(&mut self, written: &TypeSyntax) -> Result<Type> {
        let ty = self.reader().read(written)?;
        self.solver.normalize(&ty)
    }

    /// All that can be known of a type by now.
    fn settled(&mut self, ty: &Type) -> Result<Type> {
        let resolved = self.solver.table.resolve(ty);
        if !resolved.has_variables() {
            return Ok(resolved);
        }
        self.solver.settle()?;
        Ok(self.solver.table.resolve(&resolved))
    }

    /// A type whose outermost part has to be known by now.
    fn structure(&mut self, ty: &Type, span: &Span) -> Result<Type> {
        let ty = self.settled(ty)?;
        if self.solver.table.is_unknown(&ty) {
            return Err(Error::new(span, "the type must be known at this point")
                .help("add a type annotation")
                .if_rustc_accepts());
        }
        Ok(ty)
    }

    fn equate(&mut self, expected: &Type, found: &Type, span: &Span) -> Result<()> {
        if self.solver.table.unify(expected, found) {
            Ok(())
        } else {
            Err(self.solver.mismatch(expected, found).via(span))
        }
    }
}
