//! Finds the `impl` blocks inside functions and constants. They count everywhere, whether a shader gets there or not.

use super::{Definition, DefinitionId};
use crate::outline::attributes::Attributes;
use crate::outline::scanner::{Scanner, Token, TokenKind};
use crate::outline::{Item, ItemKind};
use crate::session::Session;
use crate::source::Snippet;

/// Whether an item is worth [`Session::visit_bodies`].
pub(super) fn may_hold_impls(definition: &Definition) -> bool {
    use ItemKind::{Constant, Function, Impl, Static, Trait};
    let item = &definition.item;
    (item.mentions_impl && matches!(item.kind, Function | Constant | Static | Impl | Trait)
        || is_unnamed_constant(definition))
        && !definition.is_library()
}

/// A `const _` exists only to hold items, which macro calls may write.
fn is_unnamed_constant(Definition { item, source, .. }: &Definition) -> bool {
    matches!(item.kind, ItemKind::Constant) && &source.text[item.name.clone()] == "_"
}

impl Session {
    /// Lists the items of the blocks in `holder`, if one of them is an `impl` that concerns other code.
    pub(super) fn visit_bodies(&self, holder: &Definition) {
        let text = holder.snippet(holder.item.header.start..holder.item.end);
        if matches!(holder.item.kind, ItemKind::Impl | ItemKind::Trait) {
            let members = self.members(holder.id);
            let members = members.iter().map(|member| self.definition(*member));
            members
                .filter(|member| may_hold_impls(member))
                .for_each(|member| self.visit_bodies(&member));
        } else if is_unnamed_constant(holder) {
            let mut blocks = groups(&text).filter(|(group, _)| is_block(*group));
            blocks
                .next()
                .into_iter()
                .for_each(|(group, _)| self.visit_group(holder.id, &text, group));
        } else if has_outer_impl(&text, &[]) {
            self.visit_groups(holder.id, &text, &[]);
        }
    }

    /// Visits the groups of `text` that lead to an `impl`. Those of `items` have their own turn.
    fn visit_groups(&self, scope: DefinitionId, text: &Snippet, items: &[Item]) {
        let (owner, mut is_enabled) = (self.definition(scope).owner, true);
        let options = |name: &str, value: Option<&str>| self.option_is_set(owner, name, value);
        let (source, mut previous_end) = (&*text.source.text, text.range.start);
        for (group, mentions_impl) in groups(text) {
            let before = &source[previous_end..group.start];
            previous_end = group.end;
            is_enabled |= before.contains(';');
            if before.ends_with('#') {
                let attribute = group.start - 1..group.end;
                is_enabled &= Attributes::outer(source, attribute, &options).enabled(&options);
            }
            let is_in_item = |item: &Item| (item.header.start..item.end).contains(&group.start);
            if mentions_impl && is_enabled && !items.iter().any(is_in_item) {
                self.visit_group(scope, text, group);
            }
            is_enabled |= is_block(group);
        }
    }

    fn visit_group(&self, scope: DefinitionId, text: &Snippet, group: Token) {
        let inside = text.at(group.inside());
        if is_block(group) {
            self.visit_groups(self.cached_block(scope, &inside), &inside, &inside.items());
        } else {
            self.visit_groups(scope, &inside, &[]);
        }
    }
}

/// Whether a group has braces.
pub(super) fn is_block(group: Token) -> bool {
    group.kind == TokenKind::Group(b'{')
}

/// The delimited groups of `text`, each with whether it may hold the word `impl`.
pub(super) fn groups(text: &Snippet) -> impl Iterator<Item = (Token, bool)> {
    let mut scanner = Scanner::new(&text.source.text, text.range.clone());
    let next = move || {
        let token = scanner.take();
        (token.kind != TokenKind::End).then(|| (token, scanner.passed_impl_after(token.start)))
    };
    std::iter::from_fn(next).filter(|(token, _)| matches!(token.kind, TokenKind::Group(_)))
}

/// Whether `text` holds an `impl` whose type and trait both come from outside. Most are for a test's own types.
fn has_outer_impl(text: &Snippet, local_names: &[&str]) -> bool {
    let source = &*text.source.text;
    groups(text).filter(|(_, mentions_impl)| *mentions_impl).any(|(group, _)| {
        let inside = text.at(group.inside());
        let items = if is_block(group) { inside.items() } else { Default::default() };
        let types = items.iter().filter(|item| {
            matches!(item.kind, ItemKind::Struct | ItemKind::Enum | ItemKind::Trait)
        });
        let local_names: Vec<_> = types
            .map(|item| &source[item.name.clone()])
            .chain(local_names.iter().copied())
            .collect();
        let is_local = |name: &std::ops::Range<usize>| {
            local_names.contains(&&source[name.clone()])
                && !source[..name.start].trim_end().ends_with(':')
        };
        let is_outer = |item: &Item| match item.kind {
            ItemKind::Impl => {
                !is_local(&item.name) && !item.trait_name.as_ref().is_some_and(is_local)
            }
            ItemKind::Macro => item.mentions_impl,
            _ => false,
        };
        items.iter().any(is_outer) || has_outer_impl(&inside, &local_names)
    })
}
