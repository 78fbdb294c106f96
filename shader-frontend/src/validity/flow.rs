//! Walks a body in the order in which it runs, and checks that each variable has a value before it is read.

use super::{Checker, invalid};
use crate::error::Result;
use crate::infer::Meaning;
use crate::limits;
use crate::syntax::{
    Arm, ExpressionId, ExpressionKind as Kind, LabelId, LocalId, Mutability, PatternId,
    PatternKind, Statement, UnaryOperator,
};
use crate::types::Head;

/// What may be so, at one point, of the variables that were declared without a value. `None` if nothing gets there.
type State = Option<Vec<(LocalId, Assignment)>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Assignment {
    Lacking,
    Done(ExpressionId),
}

/// A loop or a labelled block that is being walked, with the states in which it is left and repeated.
struct Target {
    label: LabelId,
    left: State,
    repeated: State,
}

struct Walk<'a> {
    checker: Checker<'a>,
    state: State,
    targets: Vec<Target>,
}

/// Runs every check on every part of a body.
pub(super) fn walk(checker: Checker<'_>) -> Result<()> {
    checker.check_distinct(&checker.body.parameters)?;
    checker
        .body
        .parameters
        .iter()
        .try_for_each(|parameter| checker.check_irrefutable(*parameter))?;
    Walk { checker, state: Some(Vec::new()), targets: Vec::new() }.expression(checker.body.root)
}

fn join(first: State, second: State) -> State {
    let (mut facts, others) = match (first, second) {
        (Some(facts), Some(others)) => (facts, others),
        (first, second) => return first.or(second),
    };
    for fact in others {
        if !facts.contains(&fact) {
            facts.push(fact);
        }
    }
    Some(facts)
}

impl Walk<'_> {
    fn expression(&mut self, id: ExpressionId) -> Result<()> {
        let _level = limits::descend()?;
        if matches!(self.checker.inference.expressions[id.0].meaning, Meaning::Hole) {
            return Ok(());
        }
        self.checker.check_operands(id)?;
        self.parts(id)?;
        if self.state.is_some() {
            self.checker.check_mutable_borrow(id)?;
        }
        if self.checker.type_of(id).head() == Head::Never {
            self.state = None;
        }
        Ok(())
    }

    fn each<'b>(&mut self, all: impl IntoIterator<Item = &'b ExpressionId>) -> Result<()> {
        all.into_iter().try_for_each(|id| self.expression(*id))
    }

    fn parts(&mut self, id: ExpressionId) -> Result<()> {
        let checker = self.checker;
        match &checker.body[id].kind {
            Kind::Literal(_) | Kind::Path(_) | Kind::Hole | Kind::Panic => Ok(()),
            Kind::Local(local) => self.read(id, *local),
            Kind::Unary(UnaryOperator::Negate, operand) if checker.is_literal(*operand) => Ok(()),
            Kind::Field { base: only, .. }
            | Kind::Dereference(only)
            | Kind::Borrow(_, only)
            | Kind::Unary(_, only)
            | Kind::Cast(only, _)
            | Kind::Repeat { element: only, .. }
            | Kind::Try(only)
            | Kind::Constant(only) => self.expression(*only),
            Kind::Index { base: left, index: right } | Kind::Binary(_, left, right) => {
                self.each([left, right])
            }
            Kind::Call { callee: first, arguments }
            | Kind::MethodCall { receiver: first, arguments, .. } => {
                self.each([first].into_iter().chain(arguments))
            }
            Kind::Tuple(elements) | Kind::Array(elements) => self.each(elements),
            Kind::Struct { fields, rest, .. } => {
                self.each(fields.iter().map(|(_, value)| value).chain(rest))
            }
            Kind::Message(message) => {
                self.each(message.arguments.iter().flat_map(|one| &one.reference))
            }
            Kind::Return(value) => self.each(value),
            Kind::Assign { place, value } => self.assignment(id, *place, *value),
            Kind::CompoundAssign { place, value, .. } => {
                self.each([value, place]).and_then(|()| checker.check_assignable(*place))
            }
            Kind::Block { statements, tail } => {
                statements.iter().try_for_each(|statement| self.statement(statement))?;
                self.each(tail)
            }
            Kind::And(..) | Kind::Or(..) | Kind::Let { .. } => {
                let failed = self.condition(id)?;
                self.state = join(self.state.take(), failed);
                Ok(())
            }
            Kind::If { condition, then, otherwise } => {
                let failed = self.condition(*condition)?;
                self.expression(*then)?;
                let taken = std::mem::replace(&mut self.state, failed);
                self.each(otherwise)?;
                self.state = join(self.state.take(), taken);
                Ok(())
            }
            Kind::Match { scrutinee, arms } => self.choice(id, *scrutinee, arms),
            Kind::Labelled { label, block } => {
                let target = self.within(*label, *block)?;
                self.state = join(self.state.take(), target.left);
                Ok(())
            }
            Kind::Loop { label, body } => self.repetition(*label, *body),
            Kind::Break { label, value } => {
                self.each(value)?;
                self.jump(id, *label, |target| &mut target.left)
            }
            Kind::Continue(label) => self.jump(id, *label, |target| &mut target.repeated),
            Kind::Closure(closure) => {
                closure
                    .parameters
                    .iter()
                    .try_for_each(|(pattern, _)| checker.check_irrefutable(*pattern))?;
                Walk { checker, state: self.state.clone(), targets: Vec::new() }
                    .expression(closure.body)
            }
        }
    }

    fn name(&self, local: LocalId) -> &'static str {
        self.checker.body.locals[local.0].name.unmarked().as_str()
    }

    fn read(&self, id: ExpressionId, local: LocalId) -> Result<()> {
        if self.state.as_ref().is_some_and(|facts| facts.contains(&(local, Assignment::Lacking))) {
            let message = format!("`{}` may have no value here", self.name(local));
            return Err(invalid(
                &self.checker.body[id].span,
                message,
                "assign to it on every way to this line",
            ));
        }
        Ok(())
    }

    fn assignment(
        &mut self,
        id: ExpressionId,
        place: ExpressionId,
        value: ExpressionId,
    ) -> Result<()> {
        self.expression(value)?;
        let Some(facts) = &mut self.state else { return Ok(()) };
        let local = match self.checker.body[place].kind {
            Kind::Local(local) if facts.iter().any(|(known, _)| *known == local) => local,
            _ => return self.expression(place).and_then(|()| self.checker.check_assignable(place)),
        };
        let may_have_value =
            facts.iter().any(|fact| fact.0 == local && fact.1 != Assignment::Lacking);
        facts.retain(|(known, _)| *known != local);
        facts.push((local, Assignment::Done(id)));
        if may_have_value { self.check_reassignable(local, id) } else { Ok(()) }
    }

    fn check_reassignable(&self, local: LocalId, assignment: ExpressionId) -> Result<()> {
        if self.checker.body.locals[local.0].mutability == Mutability::Mutable {
            return Ok(());
        }
        let name = self.name(local);
        let message = format!("cannot assign twice to `{name}`, which is not mutable");
        Err(invalid(
            &self.checker.body[assignment].span,
            message,
            format!("declare it as `mut {name}`"),
        ))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let (pattern, value, otherwise) = match statement {
            Statement::Expression(expression) => return self.expression(*expression),
            Statement::Let { pattern, value, otherwise, .. } => (*pattern, *value, *otherwise),
        };
        match value {
            Some(value) => self.scrutinee(value, pattern)?,
            None => self.declare(pattern),
        }
        let Some(otherwise) = otherwise else { return self.checker.check_irrefutable(pattern) };
        let matched = self.state.clone();
        self.expression(otherwise)?;
        if std::mem::replace(&mut self.state, matched).is_some() {
            let span = &self.checker.body[otherwise].span;
            return Err(invalid(
                span,
                "the `else` of a `let` has to leave",
                "end it with `return`, `break` or `continue`",
            ));
        }
        Ok(())
    }

    fn declare(&mut self, pattern: PatternId) {
        let kind = &self.checker.body[pattern].kind;
        if let (PatternKind::Binding { local, .. }, Some(facts)) = (kind, &mut self.state) {
            facts.push((*local, Assignment::Lacking));
        }
        kind.children().into_iter().for_each(|child| self.declare(child));
    }

    fn scrutinee(&mut self, value: ExpressionId, pattern: PatternId) -> Result<()> {
        self.expression(value)?;
        self.checker.check_pattern(pattern)?;
        self.checker.check_mutable_bindings(value, pattern)
    }

    /// Goes on in the state in which a condition holds, and gives that in which it does not.
    fn condition(&mut self, id: ExpressionId) -> Result<State> {
        let _level = limits::descend()?;
        match self.checker.body[id].kind {
            Kind::And(left, right) => {
                return Ok(join(self.condition(left)?, self.condition(right)?));
            }
            Kind::Or(left, right) => {
                let failed = self.condition(left)?;
                let held = std::mem::replace(&mut self.state, failed);
                let failed = self.condition(right)?;
                self.state = join(self.state.take(), held);
                return Ok(failed);
            }
            Kind::Unary(UnaryOperator::Not, operand) => {
                let failed = self.condition(operand)?;
                return Ok(std::mem::replace(&mut self.state, failed));
            }
            Kind::Let { pattern, scrutinee } => self.scrutinee(scrutinee, pattern)?,
            _ => self.expression(id)?,
        }
        Ok(self.state.clone())
    }

    fn choice(&mut self, id: ExpressionId, scrutinee: ExpressionId, arms: &[Arm]) -> Result<()> {
        self.expression(scrutinee)?;
        let (mut untried, mut ended) = (self.state.take(), None);
        for arm in arms {
            self.checker.check_pattern(arm.pattern)?;
            self.checker.check_mutable_bindings(scrutinee, arm.pattern)?;
            self.state = untried.clone();
            if let Some(guard) = arm.guard {
                untried = join(untried, self.condition(guard)?);
            }
            self.expression(arm.body)?;
            ended = join(ended, self.state.take());
        }
        self.state = ended;
        self.checker.check_exhaustive(id, scrutinee, arms)
    }

    fn within(&mut self, label: LabelId, block: ExpressionId) -> Result<Target> {
        self.targets.push(Target { label, left: None, repeated: None });
        self.expression(block)?;
        Ok(self.targets.remove(self.targets.len() - 1))
    }

    fn repetition(&mut self, label: LabelId, body: ExpressionId) -> Result<()> {
        let before = self.state.clone().unwrap_or_default();
        let Target { left, repeated, .. } = self.within(label, body)?;
        // An assignment that one round has passed, the next may pass again.
        for fact in join(self.state.take(), repeated).unwrap_or_default() {
            if let (local, Assignment::Done(assignment)) = fact
                && !before.contains(&fact)
                && before.iter().any(|(known, _)| *known == local)
            {
                self.check_reassignable(local, assignment)?;
            }
        }
        self.state = left;
        Ok(())
    }

    fn jump(
        &mut self,
        id: ExpressionId,
        label: LabelId,
        way: fn(&mut Target) -> &mut State,
    ) -> Result<()> {
        let Some(target) = self.targets.iter_mut().rfind(|target| target.label == label) else {
            return Err(invalid(
                &self.checker.body[id].span,
                "a closure cannot leave a loop around it",
                "use `return`",
            ));
        };
        let arrived = way(target);
        *arrived = join(arrived.take(), self.state.take());
        Ok(())
    }
}
