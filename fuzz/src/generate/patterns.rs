//! Patterns, and the variables that they bind.

use super::Generator;
use super::data::list;
use super::scope::Binding;
use super::types::{Access, Head, Integer, Type};
use crate::tree::Node;

/// Whether a pattern may fail to match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refutability {
    Refutable,
    /// Refutable, but without the nested `|` that the language refuses before a guard.
    Guarded,
    Irrefutable,
}

/// How a pattern is being built.
struct Context<'a> {
    refutability: Refutability,
    /// The kind of reference that names bind by default.
    mode: Option<Access>,
    /// Absent inside an or-pattern, whose sides would have to agree.
    bindings: Option<&'a mut Vec<Binding>>,
}

impl Generator {
    /// A pattern for a value, or for a reference to one.
    pub(super) fn pattern(
        &mut self,
        ty: &Type,
        refutability: Refutability,
    ) -> (Node, Vec<Binding>) {
        let mut bindings = Vec::new();
        let mut context = Context { refutability, mode: None, bindings: Some(&mut bindings) };
        let pattern = match ty.head {
            Head::Reference(access) if self.chance(80) => {
                context.mode = Some(access);
                self.destructure(&ty.arguments[0], &mut context)
            }
            Head::Reference(access) => {
                let start = if access == Access::Write { "&mut (" } else { "&(" };
                Node::from(start).then(self.destructure(&ty.arguments[0], &mut context)).then(")")
            }
            _ => self.destructure(ty, &mut context),
        };
        (pattern, bindings)
    }

    fn subpattern(&mut self, ty: &Type, context: &mut Context) -> Node {
        match self.random.below(10) {
            0 => "_".into(),
            1..=5 => self.bind(ty, context).unwrap_or("_".to_owned()).into(),
            _ => self.destructure(ty, context),
        }
    }

    fn destructure(&mut self, ty: &Type, context: &mut Context) -> Node {
        let is_refutable = context.refutability != Refutability::Irrefutable;
        if context.refutability == Refutability::Refutable && self.chance(15) {
            let mut side = Context { bindings: None, ..*context };
            let sides =
                self.destructure(ty, &mut side).then(" | ").then(self.destructure(ty, &mut side));
            let name = self.bind(ty, context).map_or(String::new(), |name| name + " @ ");
            return Node::from(name + "(").then(sides).then(")");
        }
        let variants = self.variants(ty);
        match ty.head {
            Head::Bool if is_refutable => self.random.bool().to_string().into(),
            Head::Integer(integer) if is_refutable => self.integer_pattern(integer).into(),
            Head::Array | Head::Slice => self.elements_pattern(ty, context),
            _ if variants.len() == 1 || (is_refutable && !variants.is_empty()) => {
                let variant = &variants[self.random.below(variants.len() as u32) as usize];
                variant.spell(variant.types.iter().map(|ty| self.subpattern(ty, context)).collect())
            }
            _ => self.bind(ty, context).unwrap_or("_".to_owned()).into(),
        }
    }

    fn integer_pattern(&mut self, integer: Integer) -> String {
        let (first, second) = (self.integer(integer), self.integer(integer));
        let (low, high) = (first.min(second), first.max(second));
        match self.random.below(6) {
            0 => format!("(..={high})"),
            1 => format!("({high}..)"),
            2 if low < high => format!("{low}..{high}"),
            2 | 3 => format!("{low}..={high}"),
            _ => first.to_string(),
        }
    }

    fn elements_pattern(&mut self, ty: &Type, context: &mut Context) -> Node {
        let element = &ty.arguments[0];
        let length = ty.arguments.get(1).and_then(Type::length);
        let count = 1 + self.random.below(length.unwrap_or(3));
        let mut parts: Vec<_> = (0..count).map(|_| self.subpattern(element, context)).collect();
        let rest = match length {
            Some(length) if length > count + 1 => {
                let ty = Head::Array.of([element.clone(), Head::Length(length - count).into()]);
                Some(self.bind(&ty, context).map_or("..".to_owned(), |name| name + " @ .."))
            }
            Some(length) => (length > count).then(|| "..".to_owned()),
            None => self.chance(70).then(|| "..".to_owned()),
        };
        if let Some(rest) = rest {
            parts.insert(self.random.below(count + 1) as usize, rest.into());
        }
        Node::from("[").then(list(parts)).then("]")
    }

    fn bind(&mut self, ty: &Type, context: &mut Context) -> Option<String> {
        let bindings = context.bindings.as_mut()?;
        let (ty, is_mutable) = match context.mode {
            Some(access) => (Head::Reference(access).of([ty.clone()]), false),
            None if ty.is_value() => (ty.clone(), self.random.bool()),
            None => return None,
        };
        let name = self.variable_name();
        bindings.push(Binding { name: name.clone(), ty, is_mutable });
        Some(if is_mutable { format!("mut {name}") } else { name })
    }
}
