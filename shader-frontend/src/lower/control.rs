//! Lowers blocks, branches, loops and `?`.

use shader_ir as ir;

use super::join::{Demand, JoinId};
use super::{Flow, Lowerer, Place, Stop, Value, reached};
use crate::error::Error;
use crate::known::Known;
use crate::syntax::{
    Arm, Body, ExpressionId, ExpressionKind, LabelId, Mutability, PatternId, PatternKind, Statement,
};
use crate::types::Type;

impl Lowerer<'_> {
    pub(super) fn statements(
        &mut self,
        statements: &[Statement],
        last: Option<ExpressionId>,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        for statement in statements {
            match *statement {
                Statement::Expression(expression) => _ = self.value(expression)?,
                Statement::Let { pattern, value: None, .. } => self.declare(pattern)?,
                Statement::Let { pattern, value: Some(value), otherwise: None, .. } => {
                    self.bind_expression(pattern, value)?
                }
                Statement::Let {
                    pattern, value: Some(value), otherwise: Some(otherwise), ..
                } => self.let_else(pattern, value, otherwise)?,
            }
        }
        last.map_or_else(|| Ok(Value::unit()), |last| self.expression(last, tail))
    }

    fn let_else(
        &mut self,
        pattern: PatternId,
        scrutinee: ExpressionId,
        otherwise: ExpressionId,
    ) -> Flow<()> {
        let place = self.scrutinee(scrutinee, &[pattern])?;
        let matches = self.test(pattern, &place)?;
        self.unless(matches, |this| this.value(otherwise).map(drop))?;
        self.bind(pattern, &place)
    }

    pub(super) fn branch(
        &mut self,
        body: &Body,
        condition: ExpressionId,
        then: ExpressionId,
        otherwise: Option<ExpressionId>,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let arm = |this: &mut Self, id: Option<ExpressionId>, tail: Option<JoinId>| match (id, tail)
        {
            (Some(id), Some(join)) => this.deliver_expression(join, id),
            (Some(id), None) => this.value(id),
            (None, _) => Ok(Value::unit()),
        };
        if !binds(body, condition) {
            let holds = self.value(condition)?.plain()?;
            let tail = tail.filter(|join| self.has_demand(*join));
            return self.choose(holds, &mut |this, holds| {
                arm(this, if holds { Some(then) } else { otherwise }, tail)
            });
        }
        // `while let` and `for` leave their loop straight from the failed test.
        if let Some(ExpressionKind::Break { label, value: None }) =
            otherwise.map(|otherwise| &body[otherwise].kind)
        {
            let (join, _) = self.target(*label)?;
            let exit = self.label_of(join);
            // This records that the loop can end; the test's own exits are the real ones.
            self.block(|this| this.deliver::<()>(join, &Value::unit()))?;
            self.require(body, condition, exit)?;
            return self.expression(then, tail);
        }
        self.in_join(tail, |this, join| {
            let may_fail = this.scope(|this, failed| {
                this.require(body, condition, failed)?;
                this.deliver_expression(join, then)
            })?;
            if may_fail { arm(this, otherwise, Some(join)) } else { Err(Stop::Diverged) }
        })
    }

    /// Leaves `failed` unless a condition holds, and binds the variables of its `let`s.
    fn require(&mut self, body: &Body, condition: ExpressionId, failed: ir::Label) -> Flow<()> {
        match body[condition].kind {
            ExpressionKind::And(left, right) => {
                self.require(body, left, failed)?;
                self.require(body, right, failed)
            }
            ExpressionKind::Let { pattern, scrutinee } => {
                let place = self.scrutinee_for(body, scrutinee, pattern, failed)?;
                self.require_match(pattern, &place, failed)
            }
            _ => {
                let holds = self.value(condition)?.plain()?;
                self.unless(holds, |this| this.exit(failed))
            }
        }
    }

    fn require_match(&mut self, pattern: PatternId, place: &Place, failed: ir::Label) -> Flow<()> {
        let matches = self.test(pattern, place)?;
        self.unless(matches, |this| this.exit(failed))?;
        self.bind(pattern, place)
    }

    /// The scrutinee of one pattern. If that wants one variant of a call's result, the others leave `failed`.
    fn scrutinee_for(
        &mut self,
        body: &Body,
        scrutinee: ExpressionId,
        pattern: PatternId,
        failed: ir::Label,
    ) -> Flow<Place> {
        let ty = self.type_of(scrutinee)?;
        let is_call = matches!(
            body[scrutinee].kind,
            ExpressionKind::Call { .. } | ExpressionKind::MethodCall { .. }
        );
        match self.frame().inference.patterns[pattern.0].variant {
            Some((variant, _))
                if is_call
                    && self.session.as_enum(&ty).is_some()
                    && !self.borrows_mutably(&[pattern]) =>
            {
                self.variant_or_exit(scrutinee, &ty, variant, failed).map(Place::Frozen)
            }
            _ => self.scrutinee(scrutinee, &[pattern]),
        }
    }

    fn variant_or_exit(
        &mut self,
        id: ExpressionId,
        ty: &Type,
        variant: usize,
        otherwise: ir::Label,
    ) -> Flow<Value> {
        let data = self
            .session
            .as_enum(ty)
            .ok_or_else(|| Error::internal("a variant of what is no enum"))?;
        let tag = self.tag(data, variant)?;
        let mut parts = self
            .joined(Some(Demand { tag, otherwise }), |this, join| this.expression(id, Some(join)))?
            .parts()
            .to_vec();
        parts[0] = Value::Plain(tag);
        Ok(Value::fields(parts))
    }

    pub(super) fn choice_of_arms(
        &mut self,
        body: &Body,
        scrutinee: ExpressionId,
        arms: &[Arm],
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let place =
            self.scrutinee(scrutinee, &arms.iter().map(|arm| arm.pattern).collect::<Vec<_>>())?;
        self.in_join(tail, |this, join| {
            for (index, arm) in arms.iter().enumerate() {
                // rustc has checked that the arms are exhaustive, so the last needs no test.
                if index + 1 == arms.len() && arm.guard.is_none() {
                    this.bind(arm.pattern, &place)?;
                    return this.expression(arm.body, Some(join));
                }
                let previous = index.checked_sub(1).map_or(scrutinee, |before| arms[before].body);
                let has_effect = arm.guard.is_some_and(|guard| this.mutates(body, previous, guard));
                for pattern in guarded_alternatives(body, arm, has_effect)? {
                    let may_fail = this.scope(|this, failed| {
                        this.require_match(pattern, &place, failed)?;
                        arm.guard.map_or(Ok(()), |guard| this.require(body, guard, failed))?;
                        this.deliver_expression(join, arm.body)
                    })?;
                    if !may_fail {
                        return Err(Stop::Diverged);
                    }
                }
            }
            Err(Stop::Diverged)
        })
    }

    /// Whether an expression after `previous`, up to `last`, assigns or borrows mutably.
    fn mutates(&self, body: &Body, previous: ExpressionId, last: ExpressionId) -> bool {
        (previous.0 + 1..=last.0).map(ExpressionId).any(|id| {
            self.facts(id).borrow == Some(Mutability::Mutable)
                || matches!(
                    body[id].kind,
                    ExpressionKind::Borrow(Mutability::Mutable, _)
                        | ExpressionKind::Assign { .. }
                        | ExpressionKind::CompoundAssign { .. }
                )
        })
    }

    pub(super) fn labelled(&mut self, label: LabelId, block: ExpressionId) -> Flow<Value> {
        self.joined(None, |this, join| {
            this.frame_mut().labels.push((label, join, None));
            let value = this.expression(block, Some(join));
            this.frame_mut().labels.pop();
            value
        })
    }

    pub(super) fn repetition(&mut self, label: LabelId, body: ExpressionId) -> Flow<Value> {
        let join = self.new_join(None);
        let repeated = self.loop_body(|this| {
            let ended = this.scope(|this, next| {
                this.frame_mut().labels.push((label, join, Some(next)));
                let value = this.value(body);
                this.frame_mut().labels.pop();
                value.map(drop)
            })?;
            // A body that always panics would otherwise go round forever where a panic falls through.
            if ended {
                Ok(())
            } else {
                let exit = this.label_of(join);
                this.exit(exit)
            }
        })?;
        let label = self.label_of(join);
        self.builder.push(ir::Kind::Loop { label, body: repeated });
        self.delivered(join)
    }

    fn target(&self, label: LabelId) -> Flow<(JoinId, Option<ir::Label>)> {
        let found = self.frame().labels.iter().rfind(|(open, ..)| *open == label);
        Ok(found
            .map(|(_, join, next)| (*join, *next))
            .ok_or_else(|| Error::unplaced("there is no such loop to leave"))?)
    }

    pub(super) fn break_to(&mut self, label: LabelId, value: Option<ExpressionId>) -> Flow<Value> {
        let (join, _) = self.target(label)?;
        self.leave(join, value)
    }

    pub(super) fn leave(&mut self, join: JoinId, value: Option<ExpressionId>) -> Flow<Value> {
        match value {
            Some(value) => self.deliver_expression(join, value),
            None => self.deliver(join, &Value::unit()),
        }
    }

    pub(super) fn continue_at(&mut self, label: LabelId) -> Flow<Value> {
        let (_, next) = self.target(label)?;
        self.exit(next.ok_or_else(|| Error::unplaced("only a loop can be continued"))?)
    }

    /// `operand?`. `returned` is the result type of the function or closure around it.
    pub(super) fn attempt(&mut self, operand: ExpressionId, returned: &Type) -> Flow<Value> {
        let (ty, returns) = (self.type_of(operand)?, self.frame().returns);
        if self.session.known_data(&ty) == Some(Known::Result) {
            return self.attempt_result(operand, &ty, returned);
        }
        let (some, none) = (self.variant_named(&ty, "Some")?, self.variant_named(&ty, "None")?);
        self.joined(None, |this, join| {
            let may_fail = this.scope(|this, failed| {
                let value = this.variant_or_exit(operand, &ty, some, failed)?;
                this.deliver(join, &value.parts()[some + 1].parts()[0])
            })?;
            if may_fail {
                let nothing = this.construct(returned, none, Vec::new())?;
                reached(this.deliver::<()>(returns, &nothing))?;
            }
            Err(Stop::Diverged)
        })
    }

    fn attempt_result(&mut self, operand: ExpressionId, ty: &Type, returned: &Type) -> Flow<Value> {
        let (ok, failure) = (self.variant_named(ty, "Ok")?, self.variant_named(ty, "Err")?);
        let value = self.value(operand)?;
        let payload = |variant: usize| value.parts()[variant + 1].parts()[0].clone();
        let has_failed = self.is_variant(
            &Place::Frozen(value.clone()),
            self.session.known(Known::Result)?,
            failure,
        )?;
        self.when(has_failed, |this| {
            let types = vec![returned.arguments()[1].clone(), ty.arguments()[1].clone()];
            let error = this.call_trait(Known::From, "from", types, vec![payload(failure)])?;
            let result = this.construct(returned, failure, vec![error])?;
            this.deliver(this.frame().returns, &result)
        })?;
        Ok(payload(ok))
    }
}

/// Whether a condition holds a `let`.
fn binds(body: &Body, condition: ExpressionId) -> bool {
    match body[condition].kind {
        ExpressionKind::And(left, right) => binds(body, left) || binds(body, right),
        ExpressionKind::Let { .. } => true,
        _ => false,
    }
}

/// The patterns to try for an arm. A guard runs again for each alternative that matches, with that one's variables.
fn guarded_alternatives(body: &Body, arm: &Arm, has_effect: bool) -> Flow<Vec<PatternId>> {
    let is_binding = |pattern: PatternId| matches!(body[pattern].kind, PatternKind::Binding { .. });
    let is_constant = |case: &PatternId| matches!(body[*case].kind, PatternKind::Constant(_));
    // Only a variable or an effect can tell a second run from the first, and no value matches two constants.
    let is_telling_choice = |pattern: PatternId| {
        matches!(&body[pattern].kind, PatternKind::Or(cases)
            if body.any_pattern(pattern, &is_binding) || has_effect && !cases.iter().all(is_constant))
    };
    if arm.guard.is_none() || !body.any_pattern(arm.pattern, &is_telling_choice) {
        return Ok(vec![arm.pattern]);
    }
    match &body[arm.pattern].kind {
        PatternKind::Or(cases)
            if !cases.iter().any(|case| body.any_pattern(*case, &is_telling_choice)) =>
        {
            Ok(cases.clone())
        }
        _ => Err(Error::new(
            &body[arm.pattern].span,
            match has_effect {
                true => "a guard that changes a variable cannot follow a nested `|` in a shader",
                false => "a guard on a nested `|` that binds variables cannot be used in a shader",
            },
        )
        .help("move the `|` to the top of the pattern")
        .into()),
    }
}
