//! The checks of a debug build, with Rust's own words.
//!
//! The user's code is checked. The library wraps and reads ahead on purpose, so a function of it is checked only if it
//! says so and its caller is.

use shader_interface::{Piece, Style};
use shader_ir::{self as ir, Op, Scalar, TypeId};

use super::Shown;
use crate::known::Known;
use crate::lower::plan::Plan;
use crate::lower::{Flow, Layout, Length, Lowerer, Place, Value};
use crate::resolve::DefinitionId;
use crate::syntax::BinaryOperator;
use crate::types::{Head, Instance, ScalarType, Type};

const OUT_OF_BOUNDS: [Piece; 4] = [
    Piece::Text("index out of bounds: the len is "),
    Piece::Placeholder(0, Style::PLAIN),
    Piece::Text(" but the index is "),
    Piece::Placeholder(1, Style::PLAIN),
];

impl Lowerer<'_> {
    /// Whether the code that is being lowered is checked.
    pub(in crate::lower) fn is_checked(&self) -> bool {
        self.semantics.is_debug && self.frames.last().is_some_and(|frame| frame.is_checked)
    }

    /// Whether the body of a library function, or of a closure in it, is checked if it is entered now.
    pub(in crate::lower) fn library_is_checked(&self, function: DefinitionId) -> bool {
        if !self.semantics.is_debug || self.session.attributes(function).get("checked").is_none() {
            return false;
        }
        // A closure is checked like the function around it, whichever function calls it.
        let owner = self.frames.iter().rfind(|frame| frame.instance.definition == function);
        self.is_checked() || owner.is_some_and(|owner| owner.is_checked)
    }

    /// Runs the function that a library function names in `#[precondition(..)]`, on as many of the generic and other
    /// arguments as it takes.
    pub(in crate::lower) fn check_precondition(
        &mut self,
        plan: &Plan,
        arguments: &[Value],
    ) -> Flow<()> {
        let Instance { definition, arguments: types } = &plan.instance;
        let attributes = self.session.attributes(*definition);
        let name = attributes.get("precondition").filter(|_| self.session.is_library(*definition));
        let Some(name) = name else { return Ok(()) };
        let count = self.session.identity_arguments(self.session.library_function(name)?)?.len();
        self.call_library(name, types[..count].to_vec(), arguments.to_vec()).map(drop)
    }

    /// Fails if any lane of `fails` holds.
    fn check(&mut self, fails: ir::Value, pieces: &[Piece], numbers: &[ir::Value]) -> Flow<()> {
        let shown = |number: &ir::Value| {
            Shown::At(Type::scalar(ScalarType::Usize), Place::Frozen(Value::Plain(*number)))
        };
        let arguments: Vec<_> = numbers.iter().map(shown).collect();
        let fails = self.operation(Op::Any, &[fails], TypeId::BOOL);
        self.when(fails, |this| this.fail_check(pieces, &arguments))
    }

    /// Checks an index into the array, the slice or the vector of type `ty` at a place.
    pub(in crate::lower) fn check_index(
        &mut self,
        ty: &Type,
        array: &Place,
        index: ir::Value,
    ) -> Flow<()> {
        let length = self.for_each_option(array, &mut |this, array| {
            if let Place::Memory(memory) = array
                && let Layout::Array { length: Length::OfPipeline(length), .. } = *memory.layout
            {
                return Ok(Value::Plain(this.builder.specialization(&this.module, length)));
            }
            this.length(array).map(Value::Plain)
        });
        let length = length?.plain()?;
        let is_inside = self.compare(Op::Less, index, length);
        let fails = self.operation(Op::Not, &[is_inside], TypeId::BOOL);
        match ty.head() {
            Head::Vector => self.check(fails, &[Piece::Text("index out of bounds")], &[]),
            _ => self.check(fails, &OUT_OF_BOUNDS, &[length, index]),
        }
    }

    /// Checks a range of this kind, which has been completed to `start..end`.
    pub(in crate::lower) fn check_range(
        &mut self,
        array: &Place,
        kind: Known,
        [start, end]: [ir::Value; 2],
    ) -> Flow<()> {
        let is_inclusive = matches!(kind, Known::RangeInclusive | Known::RangeToInclusive);
        let name = if is_inclusive { "check_inclusive_bounds" } else { "check_bounds" };
        let arguments = [start, end, self.length(array)?].map(Value::Plain);
        self.call_library(name, Vec::new(), arguments.into()).map(drop)
    }

    /// Checks an operator on integers whose result has the type `ty`.
    pub(in crate::lower) fn check_arithmetic(
        &mut self,
        operator: BinaryOperator,
        [left, right]: [ir::Value; 2],
        ty: TypeId,
    ) -> Flow<()> {
        use BinaryOperator::*;
        let scalar = ty.lane().unwrap_or(Scalar::U32);
        if operator.is_shift() {
            let text = match operator {
                ShiftLeft => "attempt to shift left with overflow",
                _ => "attempt to shift right with overflow",
            };
            let excess = self.module.splat(self.ir_type(right), !u64::from(scalar.bits() - 1));
            let excess = self.combine(Op::And, right, excess);
            let fails = self.against(Op::NotEqual, excess, 0);
            return self.check(fails, &[Piece::Text(text)], &[]);
        }
        let (left, right) = (self.widened(left, ty), self.widened(right, ty));
        let (fails, text) = match operator {
            Add => (self.sum_overflows(Op::Add, left, right), "attempt to add with overflow"),
            Subtract => {
                (self.sum_overflows(Op::Subtract, left, right), "attempt to subtract with overflow")
            }
            Multiply => (self.product_overflows(left, right), "attempt to multiply with overflow"),
            Divide => {
                let texts = ["attempt to divide by zero", "attempt to divide with overflow"];
                return self.check_division(left, right, texts);
            }
            Remainder => {
                let texts = [
                    "attempt to calculate the remainder with a divisor of zero",
                    "attempt to calculate the remainder with overflow",
                ];
                return self.check_division(left, right, texts);
            }
            _ => return Ok(()),
        };
        self.check(fails, &[Piece::Text(text)], &[])
    }

    /// Checks `-operand`.
    pub(in crate::lower) fn check_negation(&mut self, operand: ir::Value) -> Flow<()> {
        let Some(is_least) = self.is_least(operand) else { return Ok(()) };
        self.check(is_least, &[Piece::Text("attempt to negate with overflow")], &[])
    }

    fn check_division(
        &mut self,
        left: ir::Value,
        right: ir::Value,
        [by_zero, with_overflow]: [&'static str; 2],
    ) -> Flow<()> {
        let is_zero = self.against(Op::Equal, right, 0);
        self.check(is_zero, &[Piece::Text(by_zero)], &[])?;
        let Some(is_least) = self.is_least(left) else { return Ok(()) };
        let is_minus_one = self.against(Op::Equal, right, u64::MAX);
        let fails = self.combine(Op::And, is_least, is_minus_one);
        self.check(fails, &[Piece::Text(with_overflow)], &[])
    }

    /// Compares each lane with the number that has these bits.
    fn against(&mut self, op: Op, value: ir::Value, bits: u64) -> ir::Value {
        let constant = self.module.splat(self.ir_type(value), bits);
        self.compare(op, value, constant)
    }

    /// Whether a signed integer is `MIN`, or `None` for any other number.
    fn is_least(&mut self, value: ir::Value) -> Option<ir::Value> {
        let scalar = self.ir_type(value).lane().filter(|scalar| scalar.is_signed_integer())?;
        Some(self.against(Op::Equal, value, 1 << (scalar.bits() - 1)))
    }

    /// A result that has wrapped lies on the wrong side of `left`.
    fn sum_overflows(&mut self, op: Op, left: ir::Value, right: ir::Value) -> ir::Value {
        let result = self.combine(op, left, right);
        let goes_back =
            self.compare(if op == Op::Add { Op::Less } else { Op::Greater }, result, left);
        let is_negative = self.against(Op::Less, right, 0);
        self.compare(Op::NotEqual, goes_back, is_negative)
    }

    fn product_overflows(&mut self, left: ir::Value, right: ir::Value) -> ir::Value {
        let (ty, low) = (self.ir_type(left), self.combine(Op::Multiply, left, right));
        if ty.lane().is_some_and(|scalar| scalar.bits() < 32) {
            let wide = TypeId::vector(Scalar::I32, ty.lanes());
            let [left, right, low] =
                [left, right, low].map(|value| self.operation(Op::Convert, &[value], wide));
            let exact = self.combine(Op::Multiply, left, right);
            return self.compare(Op::NotEqual, exact, low);
        }
        let high = self.combine(Op::MultiplyHigh, left, right);
        let [zeros, ones] = [0, u64::MAX].map(|bits| self.module.splat(ty, bits));
        let is_negative = self.compare(Op::Less, low, zeros);
        let sign = self.select(is_negative, ones, zeros);
        self.compare(Op::NotEqual, high, sign)
    }
}
