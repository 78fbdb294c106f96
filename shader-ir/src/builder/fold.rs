//! Folds constants and applies cheap identities, for the builder and for the passes.
//!
//! No rule changes a result. In particular none holds only for finite floats: `x * 0.0` and `x + 0.0` stay.

use crate::op::{Primitive, evaluate, number};
use crate::{Function, Module, Op, Operation, Scalar, TypeId, Value};

/// What an operation comes to.
pub(crate) enum Folded {
    /// A constant, or a value that is visible wherever the operands are.
    Value(Value),
    /// An operation that has to run, perhaps a simpler one.
    Operation(Operation),
}

/// Simplifies an operation whose result has type `ty`.
pub(crate) fn fold(
    module: &mut Module,
    function: &Function,
    mut operation: Operation,
    ty: TypeId,
) -> Folded {
    let mut folder = Folder { module, function, ty };
    loop {
        if let Some(value) = folder.constant(&operation) {
            return Folded::Value(value);
        }
        match folder.identity(&operation) {
            None => return Folded::Operation(operation),
            Some(Folded::Operation(simpler)) => operation = simpler,
            Some(value) => return value,
        }
    }
}

/// The bits that every lane of a constant has.
pub(crate) fn splat_bits(module: &Module, value: Value) -> Option<u64> {
    let Value::Constant(id) = value else { return None };
    let lanes = module.lanes(value)?;
    lanes[1..module.constant(id).ty.lanes() as usize]
        .iter()
        .all(|&lane| lane == lanes[0])
        .then_some(lanes[0])
}

struct Folder<'a> {
    module: &'a mut Module,
    function: &'a Function,
    ty: TypeId,
}

fn same(value: Value) -> Option<Folded> {
    Some(Folded::Value(value))
}

fn rewrite(op: Op, operands: &[Value]) -> Option<Folded> {
    Some(Folded::Operation(Operation::new(op, operands)))
}

impl<'a> Folder<'a> {
    fn type_of(&self, value: Value) -> TypeId {
        self.function.type_of(self.module, value)
    }

    fn definition(&self, value: Value) -> Option<(Op, &'a [Value])> {
        self.function.definition(value).map(|operation| (operation.op, &operation.operands[..]))
    }

    fn splat(&mut self, bits: u64) -> Option<Folded> {
        same(self.module.splat(self.ty, bits))
    }

    fn constant(&mut self, Operation { op, operands, .. }: &Operation) -> Option<Value> {
        for operand in operands {
            if let Value::Register(_) = operand {
                return None;
            }
        }
        match (op, &operands[..]) {
            (Op::Extract, &[composite, index]) => {
                self.module.part(composite, self.module.bits(index)? as u32)
            }
            (Op::Construct, _) if !self.ty.is_primitive() => {
                self.module.composite(self.ty, operands)
            }
            _ => {
                let primitive = |&value| {
                    Some(Primitive { ty: self.type_of(value), lanes: self.module.lanes(value)? })
                };
                let primitives: Vec<_> = operands.iter().map(primitive).collect::<Option<_>>()?;
                Some(self.module.primitive(self.ty, evaluate(*op, &primitives, self.ty)?))
            }
        }
    }

    fn identity(&mut self, operation: &Operation) -> Option<Folded> {
        match (operation.op, &operation.operands[..]) {
            (Op::Extract, &[composite, index]) => self.extract(composite, index),
            (Op::Construct, parts) => self.construct(parts),
            (Op::Shuffle, [vector, lanes @ ..]) => self.shuffle(*vector, lanes),
            (Op::Select, &[condition, a, b]) => self.select(condition, a, b),
            (Op::Not, &[value]) => self.not(value),
            (Op::Convert | Op::Bitcast, &[value]) if self.type_of(value) == self.ty => same(value),
            (Op::Bitcast, &[value]) => match self.definition(value)? {
                (Op::Bitcast, source) => rewrite(Op::Bitcast, source),
                _ => None,
            },
            (Op::Convert, &[value]) => self.convert(value),
            (op, &[a, b]) => match self.type_of(a).lane()? {
                scalar if scalar.is_float() => self.float(op, scalar, a, b),
                scalar => self.integer(op, scalar, a, b),
            },
            _ => None,
        }
    }

    fn extract(&mut self, composite: Value, index: Value) -> Option<Folded> {
        let position = self.module.bits(index)?;
        match self.definition(composite)? {
            (Op::Construct, parts) if !self.type_of(composite).is_primitive() => {
                same(*parts.get(position as usize)?)
            }
            (Op::Construct, parts) => {
                let mut position = position as u32;
                for &part in parts {
                    match self.type_of(part).lanes() {
                        1 if position == 0 => return same(part),
                        lanes if position < lanes => {
                            return rewrite(Op::Extract, &[part, self.module.u32(position)]);
                        }
                        lanes => position -= lanes,
                    }
                }
                None
            }
            (Op::Insert, &[_, at, part]) if self.module.bits(at)? == position => same(part),
            (Op::Insert, &[before, _, _]) => rewrite(Op::Extract, &[before, index]),
            (Op::Shuffle, [vector, lanes @ ..]) => {
                rewrite(Op::Extract, &[*vector, *lanes.get(position as usize)?])
            }
            _ => None,
        }
    }

    /// Finds a value that was taken apart only to be put together again.
    fn construct(&mut self, parts: &[Value]) -> Option<Folded> {
        if self.ty.is_primitive() && parts.len() == 1 && self.type_of(parts[0]) == self.ty {
            return same(parts[0]);
        }
        let mut operands = Vec::new();
        for &part in parts {
            let (Op::Extract, &[source, index @ Value::Constant(_)]) = self.definition(part)?
            else {
                return None;
            };
            if operands.is_empty() {
                operands.push(source);
            } else if operands[0] != source {
                return None;
            }
            operands.push(index);
        }
        let source = *operands.first()?;
        if self.ty.is_primitive() && self.type_of(source).is_primitive() {
            return rewrite(Op::Shuffle, &operands);
        }
        self.is_whole(source, &operands[1..]).then_some(Folded::Value(source))
    }

    fn is_whole(&self, source: Value, indices: &[Value]) -> bool {
        self.type_of(source) == self.ty
            && indices.iter().zip(0..).all(|(&at, next)| self.module.bits(at) == Some(next))
    }

    fn shuffle(&mut self, vector: Value, lanes: &[Value]) -> Option<Folded> {
        match *lanes {
            [lane] => rewrite(Op::Extract, &[vector, lane]),
            _ => self.is_whole(vector, lanes).then_some(Folded::Value(vector)),
        }
    }

    fn select(&mut self, condition: Value, a: Value, b: Value) -> Option<Folded> {
        if a == b {
            return same(a);
        }
        if let Some(bits) = splat_bits(self.module, condition) {
            return same(if bits == 1 { a } else { b });
        }
        if let Some((Op::Not, &[negated])) = self.definition(condition) {
            return rewrite(Op::Select, &[negated, b, a]);
        }
        match (a, b) {
            (_, Value::FALSE) => return rewrite(Op::And, &[condition, a]),
            (Value::TRUE, _) => return rewrite(Op::Or, &[condition, b]),
            (Value::FALSE, Value::TRUE) => return rewrite(Op::Not, &[condition]),
            _ => {}
        }
        match (self.definition(a), self.definition(b)) {
            (Some((Op::Select, &[inner, a, _])), _) if inner == condition => {
                rewrite(Op::Select, &[condition, a, b])
            }
            (_, Some((Op::Select, &[inner, _, b]))) if inner == condition => {
                rewrite(Op::Select, &[condition, a, b])
            }
            _ => None,
        }
    }

    fn not(&mut self, value: Value) -> Option<Folded> {
        let (op, operands) = self.definition(value)?;
        match op {
            Op::Not => same(operands[0]),
            Op::Equal | Op::NotEqual => rewrite(opposite(op)?, operands),
            // With a NaN, an ordering and its opposite are both false.
            _ if self.type_of(*operands.first()?).lane()?.is_float() => None,
            _ => rewrite(opposite(op)?, operands),
        }
    }

    /// Skips a conversion between integers that another one follows, so that its type needs no capability.
    fn convert(&mut self, value: Value) -> Option<Folded> {
        let (Op::Convert, &[source]) = self.definition(value)? else { return None };
        let (from, through, to) =
            (self.type_of(source).lane()?, self.type_of(value).lane()?, self.ty.lane()?);
        if !from.is_integer()
            || !through.is_integer()
            || !to.is_integer()
            || through.bits() < to.bits()
        {
            return None;
        }
        rewrite(Op::Convert, &[source])
    }

    fn float(&mut self, op: Op, scalar: Scalar, a: Value, b: Value) -> Option<Folded> {
        let is_one =
            |value| splat_bits(self.module, value) == Some(number::from_float(scalar, 1.0));
        match op {
            Op::Multiply | Op::Divide | Op::Scale if is_one(b) => same(a),
            Op::Multiply if is_one(a) => same(b),
            _ => None,
        }
    }

    /// The rules for integers and `bool`s.
    fn integer(&mut self, op: Op, scalar: Scalar, a: Value, b: Value) -> Option<Folded> {
        if a == b {
            return match op {
                Op::And | Op::Or | Op::Min | Op::Max => same(a),
                Op::Subtract | Op::Xor | Op::NotEqual | Op::Less | Op::Greater => self.splat(0),
                Op::Equal | Op::LessEqual | Op::GreaterEqual => self.splat(1),
                _ => None,
            };
        }
        if a.is_constant() && !b.is_constant() {
            return rewrite(mirrored(op)?, &[b, a]);
        }
        if op == Op::ClampIndex
            && matches!(self.definition(a), Some((Op::ClampIndex, &[_, length])) if length == b)
        {
            return same(a);
        }
        let bits = splat_bits(self.module, b)?;
        match (op, bits) {
            (Op::Add | Op::Subtract | Op::Or | Op::Xor | Op::ShiftLeft | Op::ShiftRight, 0) => {
                same(a)
            }
            (Op::Multiply | Op::Divide, 1) => same(a),
            (Op::Multiply | Op::And, 0) | (Op::Remainder, 1) | (Op::ClampIndex, 0 | 1) => {
                self.splat(0)
            }
            (Op::And, _) if bits == scalar.mask() => same(a),
            (Op::Or, _) if bits == scalar.mask() => same(b),
            (Op::Equal, 1) | (Op::NotEqual, 0) if scalar == Scalar::Bool => same(a),
            (Op::Equal, 0) | (Op::NotEqual | Op::Xor, 1) if scalar == Scalar::Bool => {
                rewrite(Op::Not, &[a])
            }
            (Op::Max, 0) if scalar.is_unsigned_integer() => same(a),
            (Op::Less | Op::GreaterEqual, 0) if scalar.is_unsigned_integer() => {
                self.splat((op == Op::GreaterEqual).into())
            }
            _ => self.compare_choice(op, a, b),
        }
    }

    /// Comparing a choice between two constants, such as the tag of an enum, only asks which was chosen.
    fn compare_choice(&mut self, op: Op, a: Value, b: Value) -> Option<Folded> {
        let (Op::Select, &[condition, yes @ Value::Constant(_), no @ Value::Constant(_)]) =
            self.definition(a)?
        else {
            return None;
        };
        if self.ty != TypeId::BOOL {
            return None;
        }
        let mut compare = |choice| self.constant(&Operation::new(op, &[choice, b]));
        rewrite(Op::Select, &[condition, compare(yes)?, compare(no)?])
    }
}

/// The comparison of integers that holds exactly when this one does not.
pub(crate) fn opposite(op: Op) -> Option<Op> {
    Some(match op {
        Op::Equal => Op::NotEqual,
        Op::NotEqual => Op::Equal,
        Op::Less => Op::GreaterEqual,
        Op::GreaterEqual => Op::Less,
        Op::Greater => Op::LessEqual,
        Op::LessEqual => Op::Greater,
        _ => return None,
    })
}

/// The operation that gives the same result with its two integer operands swapped.
pub(crate) fn mirrored(op: Op) -> Option<Op> {
    Some(match op {
        Op::Add
        | Op::Multiply
        | Op::And
        | Op::Or
        | Op::Xor
        | Op::Equal
        | Op::NotEqual
        | Op::Min
        | Op::Max => op,
        Op::Less => Op::Greater,
        Op::Greater => Op::Less,
        Op::LessEqual => Op::GreaterEqual,
        Op::GreaterEqual => Op::LessEqual,
        _ => return None,
    })
}
