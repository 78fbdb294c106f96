//! Fills the holes of a template, which is Rust with directives between backticks.
//!
//! | Directive | Gives |
//! |---|---|
//! | `T` | An expression whose type is evident without its context |
//! | `~T` | An expression that may take its type from the context |
//! | `#I` | An expression, or a literal without a suffix |
//! | `literal I`, `type T` | A literal without a suffix; the name of a type |
//! | `new T`, `constant T`, `call X` | A constructor; the path to a new constant; a call of a new function |
//! | `ref T`, `mut T` | A place that stays borrowed to the end of the form |
//! | `set T` | A place to assign to |
//! | `read T` | A value that may be borrowed implicitly |
//! | `block`, `body T` | Statements in braces, without and with a value |
//! | `closure T`, `move T` | The body of a closure, whose captures stay borrowed unless it is `move` |
//! | `guard` | A condition that changes no variable |
//! | `exit` | A `break`, `continue` or `return` |
//! | `fallible` | Nothing, and only where `?` works on an `Option` |
//! | `case p T`, `guarded p T`, `binding p T` | A pattern named `p`: refutable, for a guard, or irrefutable |
//! | `x`, `'a` | A new variable's name or a label, the same throughout the template |
//! | `one a b c` | One of the words |
//! | `path 2 name` | An expression for a function of that module |
//!
//! A hole sees the template's own names only if it lists them after `with`: `x: T`, `mut x: T`, the pattern `p`,
//! `loop 'a`, `loop 'a: T` and `block 'a: T`.

use std::collections::HashMap;

use super::Generator;
use super::patterns::Refutability;
use super::places::Purpose;
use super::scope::{Binding, Target};
use super::types::{Access, Bindings, Head, Type};
use crate::tree::Node;

/// What has been chosen for one use of a template.
#[derive(Default)]
struct Choices<'a> {
    types: Bindings,
    names: HashMap<&'a str, String>,
    patterns: HashMap<&'a str, Vec<Binding>>,
}

impl Generator {
    /// Fills a template, unless something that it needs is not at hand. The caller ends the loans.
    pub(super) fn fill(&mut self, template: &str, types: Bindings) -> Option<Node> {
        let mut choices = Choices { types, ..Choices::default() };
        let mark = self.scope.mark();
        let mut parts = template.split('`').enumerate();
        let filled = parts.try_fold(Node::default(), |node, (position, part)| match position % 2 {
            0 => Some(node.then(part)),
            _ => Some(node.then(self.hole(part, &mut choices)?)),
        });
        self.scope.leave(mark);
        filled
    }

    fn hole<'a>(&mut self, hole: &'a str, choices: &mut Choices<'a>) -> Option<Node> {
        let Some((directive, visible)) = hole.split_once(" with ") else {
            return self.directive(hole, choices);
        };
        let mark = self.scope.mark();
        visible.split(", ").for_each(|entry| self.reveal(entry, choices));
        let filled = self.directive(directive, choices);
        self.scope.leave(mark);
        filled
    }

    fn reveal(&mut self, entry: &str, choices: &mut Choices) {
        let (subject, ty) = match entry.split_once(": ") {
            Some((subject, ty)) => (subject, Some(self.resolve(ty, choices))),
            None => (entry, None),
        };
        let (keyword, slot) = subject.split_once(' ').unwrap_or(("", subject));
        let name = || choices.names[slot].clone();
        match (keyword, ty) {
            ("loop", value) => self.scope.targets.push(Target::Loop { label: name(), value }),
            ("block", Some(value)) => {
                self.scope.targets.push(Target::Block { label: name(), value })
            }
            (_, Some(ty)) => {
                self.declare(Binding { name: name(), ty, is_mutable: keyword == "mut" })
            }
            (_, None) => {
                choices.patterns[slot].iter().for_each(|bound| self.declare(bound.clone()))
            }
        }
    }

    fn directive<'a>(&mut self, directive: &'a str, choices: &mut Choices<'a>) -> Option<Node> {
        let words: Vec<_> = directive.split(' ').collect();
        let mut place =
            |ty, access, purpose| self.place(&Type::parse(ty), &mut choices.types, access, purpose);
        match words[..] {
            ["ref", ty] => place(ty, Access::Read, Purpose::Borrow),
            ["mut", ty] => place(ty, Access::Write, Purpose::Borrow),
            ["set", ty] => place(ty, Access::Write, Purpose::Use),
            ["one", ref options @ ..] => Some(self.random.pick(options).into()),
            ["path", module, name] => Some(self.function_named(module.parse().ok()?, name).into()),
            ["block"] => Some(self.block(None)),
            ["guard"] => Some(self.guard()),
            ["exit"] => self.exit(),
            ["fallible"] => (self.scope.result.as_ref()?.head == Head::Option).then(Node::default),
            [kind @ ("case" | "guarded" | "binding"), slot, ty] => {
                let refutability = match kind {
                    "case" => Refutability::Refutable,
                    "guarded" => Refutability::Guarded,
                    _ => Refutability::Irrefutable,
                };
                let ty = self.resolve(ty, choices);
                let (pattern, bindings) = self.pattern(&ty, refutability);
                choices.patterns.insert(slot, bindings);
                Some(pattern)
            }
            [keyword, ty] => {
                let ty = self.resolve(ty, choices);
                self.typed_directive(keyword, &ty)
            }
            [slot] if slot.starts_with('\'') => {
                self.scope.targets.push(Target::Barrier);
                Some(choices.names.entry(slot).or_insert_with(|| self.fresh("'l")).clone().into())
            }
            [slot] if matches!(slot.as_bytes(), [b'a'..=b'z']) => Some(
                choices.names.entry(slot).or_insert_with(|| self.variable_name()).clone().into(),
            ),
            _ => {
                let ty = directive.trim_start_matches(['~', '#']);
                let sigil = &directive[..directive.len() - ty.len()];
                let ty = self.resolve(ty, choices);
                self.typed_directive(sigil, &ty)
            }
        }
    }

    fn typed_directive(&mut self, keyword: &str, ty: &Type) -> Option<Node> {
        match (keyword, ty.head) {
            ("literal", Head::Integer(integer)) => Some(self.bare_literal(integer, ty)),
            ("#", Head::Integer(integer)) if self.chance(35) => {
                Some(self.bare_literal(integer, ty))
            }
            ("" | "#", _) => self.expression(ty),
            ("~", _) => self.inferred(ty),
            ("type", _) => Some(ty.to_string().into()),
            ("new", _) => Some(self.construct(ty, Self::value)),
            ("constant", _) => self.constant(ty),
            ("call", _) => self.call_new_function(ty),
            ("read", _) => Some(self.borrowable(ty)),
            ("body", _) => Some(self.block(Some(ty))),
            ("closure", _) => Some(self.borrowing_closure(ty)),
            ("move", _) => Some(self.moving_closure(ty)),
            _ => panic!("`{keyword}` is no directive for {ty}"),
        }
    }

    /// The type that a template's text stands for. Variables that are still free are chosen now.
    fn resolve(&mut self, text: &str, choices: &mut Choices) -> Type {
        let pattern = Type::parse(text).substitute(&choices.types);
        self.bind_free(&pattern, &mut choices.types);
        pattern.substitute(&choices.types)
    }

    fn bind_free(&mut self, pattern: &Type, types: &mut Bindings) {
        if let Head::Variable(letter) = pattern.head
            && types.iter().all(|(known, _)| *known != letter)
        {
            types.push((letter, self.type_of_class(letter)));
        }
        pattern.arguments.iter().for_each(|argument| self.bind_free(argument, types));
    }
}
