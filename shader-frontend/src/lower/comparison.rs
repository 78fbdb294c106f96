//! Comparisons of numbers, of references, and of the types whose comparisons are derived.

use shader_ir::{self as ir, Op, TypeId};

use super::operator::Operand;
use super::{Flow, Lowerer, Place, Value};
use crate::known::Known;
use crate::syntax::BinaryOperator;
use crate::types::{Head, ScalarType, Type};

type Side<'a> = Operand<'a, &'a Place>;

impl Lowerer<'_> {
    /// Applies a comparison operator to what two places hold.
    pub(super) fn relation(
        &mut self,
        operator: BinaryOperator,
        left: Side<'_>,
        right: Side<'_>,
    ) -> Flow<ir::Value> {
        let (known, name) = operator.method();
        match (left.0.head(), right.0.head()) {
            (Head::Scalar(_), Head::Scalar(_)) | (Head::Vector, Head::Vector) => {
                self.compare_numbers(operator, left.1, right.1)
            }
            (Head::Reference(_), Head::Reference(_)) => {
                let (first, second) = (self.load(left.1)?, self.load(right.1)?);
                self.relation(
                    operator,
                    (left.0.inner(), first.referent()?),
                    (right.0.inner(), second.referent()?),
                )
            }
            _ if known == Known::PartialEq && self.is_derived(known, left.0, right.0)? => {
                let equal = self.derived_equality(left, right)?;
                Ok(if operator == BinaryOperator::Equal {
                    equal
                } else {
                    self.operation(Op::Not, &[equal], TypeId::BOOL)
                })
            }
            _ => Ok(self.call_on_places(known, name, left, right)?.plain()?),
        }
    }

    fn call_on_places(
        &mut self,
        known: Known,
        name: &str,
        left: Side<'_>,
        right: Side<'_>,
    ) -> Flow<Value> {
        let types = if known == Known::Ord {
            vec![left.0.clone()]
        } else {
            vec![left.0.clone(), right.0.clone()]
        };
        let arguments = vec![self.borrow(left.1.clone())?, self.borrow(right.1.clone())?];
        self.call_trait(known, name, types, arguments)
    }

    fn compare_numbers(
        &mut self,
        operator: BinaryOperator,
        left: &Place,
        right: &Place,
    ) -> Flow<ir::Value> {
        let (op, reduction) = match operator {
            BinaryOperator::Equal => (Op::Equal, Op::All),
            BinaryOperator::NotEqual => (Op::NotEqual, Op::Any),
            BinaryOperator::Less => (Op::Less, Op::All),
            BinaryOperator::LessEqual => (Op::LessEqual, Op::All),
            BinaryOperator::Greater => (Op::Greater, Op::All),
            _ => (Op::GreaterEqual, Op::All),
        };
        let (left, right) = (self.load(left)?.plain()?, self.load(right)?.plain()?);
        let lanes = self.compare(op, left, right);
        Ok(if self.ir_type(lanes) == TypeId::BOOL {
            lanes
        } else {
            self.operation(reduction, &[lanes], TypeId::BOOL)
        })
    }

    /// Calls one of the library's functions on two slices.
    fn call_on_slices(&mut self, name: &str, left: Side<'_>, right: Side<'_>) -> Flow<Value> {
        let mut slice = |(ty, place): Side<'_>| {
            if matches!(ty.head(), Head::Reference(_)) {
                self.load(place)
            } else {
                self.borrow(place.clone())
            }
        };
        let arguments = vec![slice(left)?, slice(right)?];
        self.call_library(
            name,
            vec![left.0.peeled().inner().clone(), right.0.peeled().inner().clone()],
            arguments,
        )
    }

    /// The type and the two places of each field of a variant.
    fn field_pairs(
        &mut self,
        ty: &Type,
        variant: usize,
        left: &Place,
        right: &Place,
    ) -> Flow<Vec<(Type, Place, Place)>> {
        let (left, right) =
            (self.variant_place(left, ty, variant)?, self.variant_place(right, ty, variant)?);
        let fields = self.field_types(ty, variant)?.into_iter().enumerate();
        fields
            .map(|(number, field)| {
                Ok((field, self.field(&left, number)?, self.field(&right, number)?))
            })
            .collect()
    }

    fn derived_equality(&mut self, left: Side<'_>, right: Side<'_>) -> Flow<ir::Value> {
        let ty = left.0;
        if matches!(ty.peeled().head(), Head::Array | Head::Slice) {
            return Ok(self.call_on_slices("slices_are_equal", left, right)?.plain()?);
        }
        let same_tag = match self.session.as_enum(ty) {
            Some(_) => {
                let (first, second) = (self.load_tag(left.1)?, self.load_tag(right.1)?);
                self.compare(Op::Equal, first, second)
            }
            None => ir::Value::TRUE,
        };
        self.and_then(same_tag, &mut |this| {
            let equal = this.for_each_variant(ty, left.1, &mut |this, variant| {
                let mut equal = ir::Value::TRUE;
                for (field, first, second) in this.field_pairs(ty, variant, left.1, right.1)? {
                    let mut next = |this: &mut Self| {
                        this.relation(BinaryOperator::Equal, (&field, &first), (&field, &second))
                    };
                    // Comparing numbers has no effect to skip, so it needs no branch.
                    equal = if field.lane().is_some() {
                        next(this).map(|next| this.combine(Op::And, equal, next))
                    } else {
                        this.and_then(equal, &mut next)
                    }?;
                }
                Ok(Value::Plain(equal))
            });
            Ok(equal?.plain()?)
        })
    }

    /// `partial_cmp`, or for [`Known::Ord`] `cmp`.
    pub(super) fn derived_order(
        &mut self,
        known: Known,
        left: Side<'_>,
        right: Side<'_>,
    ) -> Flow<Value> {
        let (ty, is_total) = (left.0, known == Known::Ord);
        let pick =
            |total: &'static str, partial: &'static str| if is_total { total } else { partial };
        match ty.head() {
            Head::Scalar(_) => {
                let arguments = vec![self.load(left.1)?, self.load(right.1)?];
                return self.call_library(
                    pick("order_of_numbers", "partial_order_of_numbers"),
                    vec![ty.clone()],
                    arguments,
                );
            }
            Head::Array | Head::Slice => {
                return self.call_on_slices(
                    pick("order_of_slices", "partial_order_of_slices"),
                    left,
                    right,
                );
            }
            Head::Reference(_) => {
                let (first, second) = (self.load(left.1)?, self.load(right.1)?);
                return self.call_on_places(
                    known,
                    pick("cmp", "partial_cmp"),
                    (ty.inner(), first.referent()?),
                    (right.0.inner(), second.referent()?),
                );
            }
            _ => {}
        }
        let mut tags = [self.module.i32(0); 2];
        if let Some(id) = self.session.as_enum(ty) {
            tags = [self.discriminant(left.1, id)?, self.discriminant(right.1, id)?];
        }
        let tag_type = Type::scalar(if self.ir_type(tags[0]) == TypeId::U32 {
            ScalarType::U32
        } else {
            ScalarType::I32
        });
        let [first, second] = tags.map(|tag| Place::Frozen(Value::Plain(tag)));
        let by_tag = self.derived_order(known, (&tag_type, &first), (&tag_type, &second))?;
        self.joined(None, |this, join| {
            let decide = |this: &mut Self, order: &Value| {
                let is_tie = this
                    .call_library(
                        pick("is_tie", "is_partial_tie"),
                        Vec::new(),
                        vec![order.clone()],
                    )?
                    .plain()?;
                this.unless(is_tie, |this| this.deliver(join, order))
            };
            decide(this, &by_tag)?;
            this.for_each_variant(ty, left.1, &mut |this, variant| {
                for (field, first, second) in this.field_pairs(ty, variant, left.1, right.1)? {
                    let order = this.call_on_places(
                        known,
                        pick("cmp", "partial_cmp"),
                        (&field, &first),
                        (&field, &second),
                    )?;
                    decide(this, &order)?;
                }
                Ok(by_tag.clone())
            })
        })
    }
}
