//! Infers calls, their arguments, and closures.

use super::{Expected, Inferrer};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::resolve::Namespace;
use crate::syntax::{Closure, ExpressionId, ExpressionKind};
use crate::types::{Head, Predicate, TraitReference, Type};

impl Inferrer<'_> {
    pub(super) fn call(
        &mut self,
        callee: ExpressionId,
        arguments: &[ExpressionId],
        expected: Expected<'_>,
    ) -> Result<Type> {
        let span = &self.body[callee].span;
        let mut ty = self
            .infer(callee, Expected::Nothing)
            .map_err(|error| self.explain_callee(callee, error))?;
        if !matches!(ty.head(), Head::Function(_)) {
            ty = self.structure(&ty, span)?;
        }
        while let Head::Reference(_) = ty.head() {
            ty = ty.inner().clone();
        }
        self.solver.cause = Some(span.clone());
        let (parameters, result) =
            match self.solver.call_signature(&ty).map_err(|error| error.via(span))? {
                Some(signature) => signature,
                None => {
                    self.facts(callee).is_consumed = !self.solver.may_hold(TraitReference {
                        definition: self.session.known(Known::FnMut)?,
                        arguments: vec![ty.clone(), self.fresh()],
                    })?;
                    self.bounded_signature(&ty, arguments.len())?
                }
            };
        self.arguments(arguments, &parameters, &result, expected)?;
        Ok(result)
    }

    /// A better error than `error` if the callee is an unknown name that GLSL has.
    fn explain_callee(&self, callee: ExpressionId, error: Error) -> Error {
        let ExpressionKind::Path(path) = &self.body[callee].kind else { return error };
        let is_unknown = error.details().trail.len() == 1
            && self.session.resolve_path(path, Namespace::Value).is_err();
        let known = path
            .single_name()
            .filter(|_| is_unknown)
            .and_then(|name| self.session.glsl_function(name));
        known.map_or(error, |known| known.via(&path.last().span))
    }

    /// The signature that the `Fn` bounds on a generic type give.
    fn bounded_signature(&mut self, callee: &Type, count: usize) -> Result<(Vec<Type>, Type)> {
        let parameters = self.solver.table.fresh_list(count);
        let output = self.session.known_member(Known::FnOnce, "Output", Namespace::Type)?;
        let arguments = vec![callee.clone(), Type::new(Head::Tuple, parameters.clone())];
        Ok((parameters, self.solver.normalize(&Type::new(Head::Projection(output), arguments))?))
    }

    /// Infers a call's arguments: closures last, since the others tell their parameters' types.
    pub(super) fn arguments(
        &mut self,
        arguments: &[ExpressionId],
        parameters: &[Type],
        result: &Type,
        expected: Expected<'_>,
    ) -> Result<()> {
        if arguments.len() != parameters.len() {
            return Err(Error::unplaced(format!(
                "wrong number of arguments: expected {}, found {}",
                parameters.len(),
                arguments.len()
            )));
        }
        let hints = self.parameter_hints(parameters, result, expected);
        let mut closures = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            match self.body[*argument].kind {
                ExpressionKind::Closure(_) => closures.push(index),
                _ => self.argument(*argument, &parameters[index], hints.get(index))?,
            }
        }
        closures
            .into_iter()
            .try_for_each(|index| self.argument(arguments[index], &parameters[index], None))
    }

    /// What the parameters would be if the result had the expected type, so that `Some(&array)` can hold a slice.
    fn parameter_hints(
        &self,
        parameters: &[Type],
        result: &Type,
        expected: Expected<'_>,
    ) -> Vec<Type> {
        let table = &self.solver.table;
        let Some(expected) = self.hint(expected).filter(|_| result.has_variables()) else {
            return Vec::new();
        };
        let snapshot = table.snapshot();
        table.unify(result, &expected);
        let hints = parameters.iter().map(|parameter| table.resolve(parameter)).collect();
        table.roll_back(snapshot);
        hints
    }

    fn argument(
        &mut self,
        argument: ExpressionId,
        parameter: &Type,
        hint: Option<&Type>,
    ) -> Result<()> {
        let parameter = self.settled(parameter)?;
        let hint = hint.filter(|hint| {
            self.solver
                .table
                .could_unify(std::slice::from_ref(hint), std::slice::from_ref(&parameter))
        });
        let found = self.infer(argument, Expected::Type(hint.unwrap_or(&parameter)))?;
        match hint {
            Some(hint) if self.try_coerce(argument, &found, hint)? => {
                self.equate(&parameter, hint, &self.body[argument].span)
            }
            _ => self.coerce(argument, &found, &parameter),
        }
    }

    pub(super) fn closure(
        &mut self,
        id: ExpressionId,
        closure: &Closure,
        expected: Expected<'_>,
    ) -> Result<Type> {
        let parameters = self.solver.table.fresh_list(closure.parameters.len());
        let (inputs, result) = (Type::new(Head::Tuple, parameters.clone()), self.fresh());
        if let Expected::Type(expected) = expected {
            self.apply_expected_signature(expected, &inputs, &result)?;
        }
        for ((pattern, annotation), parameter) in std::iter::zip(&closure.parameters, &parameters) {
            if let Some(annotation) = annotation {
                let written = self.written(annotation)?;
                self.equate(parameter, &written, &self.body[*pattern].span)?;
            }
            self.pattern(*pattern, parameter, None)?;
        }
        if let Some(annotation) = &closure.result {
            let written = self.written(annotation)?;
            self.equate(&result, &written, &self.body[id].span)?;
        }
        let outer = std::mem::replace(&mut self.returned, result.clone());
        self.conditionally(|this| this.check(closure.body, &result))?;
        self.returned = outer;
        Ok(Type::new(Head::Closure(self.owner, id), [self.arguments, &[inputs, result]].concat()))
    }

    /// Takes a closure's signature from the `Fn` bounds that wait for the variable that it is expected to be.
    fn apply_expected_signature(
        &mut self,
        expected: &Type,
        inputs: &Type,
        result: &Type,
    ) -> Result<()> {
        let expected = self.settled(expected)?;
        let output = Head::Projection(self.session.known_member(
            Known::FnOnce,
            "Output",
            Namespace::Type,
        )?);
        let table = &self.solver.table;
        let open = self
            .solver
            .open_predicates()
            .filter(|predicate| table.shallow(&predicate.arguments()[0]) == expected);
        for predicate in self.session.with_supertraits(open.cloned().collect())? {
            if let Predicate::Equals(projection, value) = predicate
                && projection.head() == output
            {
                let stated =
                    self.solver.normalize_all(&[projection.arguments()[1].clone(), value])?;
                self.solver.table.unify_all(&stated, &[inputs.clone(), result.clone()]);
            }
        }
        Ok(())
    }
}
