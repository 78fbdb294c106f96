//! Places an entry point that a `macro_rules!` wrote, among the modules and blocks of the expansion.

use std::rc::Rc;

use super::bodies::{groups, is_block};
use super::locate::{Place, place_of};
use super::{CrateId, Definition, DefinitionId};
use crate::error::{Error, Result};
use crate::limits;
use crate::macro_rules::MARK;
use crate::outline::{Item, ItemKind};
use crate::session::Session;
use crate::source::{Snippet, SourceKind};

type Definitions = Vec<Rc<Definition>>;

impl Session {
    /// Finds the entry among what a macro call made, which may have put it in a module or a block of its own.
    pub(super) fn places_in_call(
        &self,
        call: &Definition,
        item: &Item,
        text: &Snippet,
    ) -> Result<Vec<Place>> {
        let Some(scope) = call.parent else { return Ok(Vec::new()) };
        let mut made = self.items_of(scope);
        made.retain(|made| made.position == call.position);
        let mut made = self.with_inner_items(made, false);
        if !made.iter().any(|made| is_twin(made, item, text)) {
            made.retain(|made| made.parent == Some(scope));
            made = self.with_inner_items(made, true);
        }
        let has_local_names = made.iter().any(|made| {
            binds_a_name(made)
                && made
                    .parent
                    .is_some_and(|parent| parent != scope && self.kind(parent) == ItemKind::Block)
        });
        made.retain(|made| is_namesake(made, item));
        match made.is_empty() {
            // Something that cannot be expanded wrote the entry point, and it may stand beside those names.
            true if has_local_names => Ok(Vec::new()),
            true => Ok(vec![(scope, call.position)]),
            false => self.distinct_places(made, item, text),
        }
    }

    /// Finds the entry among what macros made in any module. A call whose arguments do not end up in the entry point
    /// leaves no other trace.
    pub(super) fn places_in_any_call(&self, item: &Item, text: &Snippet) -> Result<Vec<Place>> {
        let is_stamped = |made: &&Rc<Definition>| {
            made.owner == CrateId::LOCAL
                && matches!(made.source.kind, SourceKind::Expansion { .. })
                && made.parent.is_some_and(|parent| self.kind(parent) == ItemKind::Module)
        };
        let mut made: Definitions =
            self.definitions.borrow().iter().filter(is_stamped).cloned().collect();
        if !made.iter().any(|made| is_twin(made, item, text)) {
            let code = made.iter().filter(|made| made.item.kind != ItemKind::Module);
            let inner = self.with_inner_items(code.cloned().collect(), true);
            made.extend(inner.into_iter().filter(|made| is_twin(made, item, text)));
        }
        made.retain(|made| is_namesake(made, item));
        self.distinct_places(made, item, text)
    }

    fn items_of(&self, scope: DefinitionId) -> Definitions {
        let all = self.scope(scope).map(|scope| scope.contents.borrow().all.clone());
        all.unwrap_or_default().into_iter().map(|id| self.definition(id)).collect()
    }

    /// These items and all that are inside them. Listing the blocks takes long, and is seldom needed.
    fn with_inner_items(&self, mut pending: Definitions, enters_blocks: bool) -> Definitions {
        let mut all = Vec::new();
        while let Some(made) = pending.pop() {
            match made.item.kind {
                ItemKind::Module => pending.extend(self.items_of(made.id)),
                _ if enters_blocks => self.add_items_in_code(&made, &mut pending),
                _ => {}
            }
            all.push(made);
        }
        all
    }

    /// Adds the items of the blocks in the code of `holder`.
    fn add_items_in_code(&self, holder: &Definition, found: &mut Definitions) {
        match holder.item.kind {
            ItemKind::Function | ItemKind::Constant | ItemKind::Static => {
                let code = holder.snippet(holder.item.header.start..holder.item.end);
                self.add_items_in_groups(holder.id, &code, &[], found);
            }
            ItemKind::Impl | ItemKind::Trait => {
                for &member in self.members(holder.id).iter() {
                    self.add_items_in_code(&self.definition(member), found);
                }
            }
            ItemKind::MacroCall => {
                if let Some(expansion) = holder.caches().expansion.get() {
                    self.add_items_in_groups(holder.id, expansion, &expansion.items(), found);
                }
            }
            _ => {}
        }
    }

    /// Adds the items of the blocks in `text`. The blocks of its own `items` have their own turn.
    fn add_items_in_groups(
        &self,
        parent: DefinitionId,
        text: &Snippet,
        items: &[Item],
        found: &mut Definitions,
    ) {
        if self.ancestors(parent).nth(limits::MODULES.value).is_some() {
            return;
        }
        for (group, _) in groups(text) {
            if items.iter().any(|item| (item.attributes.start..item.end).contains(&group.start)) {
                continue;
            }
            let inside = text.at(group.inside());
            if is_block(group) {
                let block = self.cached_block(parent, &inside);
                found.extend(self.items_of(block));
                self.add_items_in_groups(block, &inside, &inside.items(), found);
            } else {
                self.add_items_in_groups(parent, &inside, &[], found);
            }
        }
    }

    /// Where those of `namesakes` stand that read like the entry point. No two are in one module.
    fn distinct_places(
        &self,
        mut namesakes: Definitions,
        item: &Item,
        text: &Snippet,
    ) -> Result<Vec<Place>> {
        if namesakes.len() > 1 && namesakes.iter().any(|made| is_twin(made, item, text)) {
            namesakes.retain(|made| is_twin(made, item, text));
        }
        let mut places: Vec<Place> = Vec::new();
        for place in namesakes.iter().filter_map(|made| self.outermost_equal_place(made)) {
            if places.contains(&place) {
                continue;
            }
            if places.iter().any(|earlier| self.module_of(earlier.0) == self.module_of(place.0)) {
                return Err(Error::unplaced(
                    "a macro makes several entry points of this name in one module",
                )
                .help("give them different names"));
            }
            places.push(place);
        }
        Ok(places)
    }

    /// The place of `entry`, outside the blocks that declare nothing else: every name means the same there.
    fn outermost_equal_place(&self, entry: &Definition) -> Option<Place> {
        let declares_more = |block| {
            self.items_of(block).iter().any(|other| other.id != entry.id && binds_a_name(other))
        };
        let mut places = self.ancestors(entry.id).filter_map(|id| place_of(&self.definition(id)));
        places.find(|&(scope, _)| match self.kind(scope) {
            ItemKind::Block => declares_more(scope),
            kind => kind == ItemKind::Module,
        })
    }
}

fn is_namesake(made: &Definition, item: &Item) -> bool {
    made.item.kind == ItemKind::Function && made.item.digest == item.digest
}

fn binds_a_name(made: &Definition) -> bool {
    !matches!(made.item.kind, ItemKind::MacroCall | ItemKind::Impl)
}

/// Whether `made` reads like the entry point `item`, whose source is `text`.
fn is_twin(made: &Definition, item: &Item, text: &Snippet) -> bool {
    is_namesake(made, item)
        && words(&made.snippet(made.item.header.start..made.item.end))
            == words(&text.at(item.header.start..item.end))
}

/// The names and numbers of a text, without what macro expansion added to them.
fn words(text: &Snippet) -> Vec<String> {
    let words = text.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words
        .filter_map(|word| word.split(MARK).next())
        .filter(|word| !word.is_empty())
        .map(|word| if word.starts_with("__crate") { "crate" } else { word })
        .map(str::to_owned)
        .collect()
}
