//! The module tree, and the ways to name an item in it.

use super::Generator;
use crate::tree::{Node, Role};

/// The module that holds the types and traits, which all others import by globs.
pub const ROOT: usize = 0;

/// The path of each module from the root. A module comes after its parent.
const PATHS: [&[&str]; 4] = [&[], &["outer"], &["outer", "inner"], &["other"]];

/// The items of each module.
#[derive(Default)]
pub struct Modules([Module; PATHS.len()]);

#[derive(Default)]
struct Module {
    items: Node,
    names: u32,
}

impl Modules {
    /// The source of a module, with those inside it.
    pub fn take_source(&mut self, module: usize) -> Node {
        let mut source = std::mem::take(&mut self.0[module].items);
        for (child, path) in PATHS.iter().enumerate() {
            if let Some((name, parent)) = path.split_last()
                && parent == PATHS[module]
            {
                let start = Node::from(format!("pub mod {name} {{\nuse super::*;\n"));
                source.push(start.then(self.take_source(child)).then("}\n").with_role(Role::Item));
            }
        }
        source
    }
}

impl Generator {
    /// Any module.
    pub(super) fn some_module(&mut self) -> usize {
        self.random.below(PATHS.len() as u32) as usize
    }

    /// A name that is new in this module. Other modules use it too, so that it hides what a glob brings.
    pub(super) fn item_name(&mut self, module: usize, stem: &str) -> String {
        let count = &mut self.modules.0[module].names;
        *count += 1;
        format!("{stem}{count}")
    }

    /// Adds an item to a module.
    pub(super) fn add_item(&mut self, module: usize, item: Node) {
        self.modules.0[module].items.push(item.then("\n").with_role(Role::Item));
    }

    /// An expression for a function of `module`: a path, or a block that imports it by a glob.
    pub(super) fn function_named(&mut self, module: usize, name: &str) -> String {
        if self.chance(15) {
            return format!("({{ use crate::{}*; {name} }})", way_down(module));
        }
        self.path_to(module, name)
    }

    /// A path to an item of `module`, from the current one. It may add imports.
    pub(super) fn path_to(&mut self, module: usize, name: &str) -> String {
        let here = self.scope.module;
        let down = way_down(module);
        match self.random.below(8) {
            0..=4 if module == here => name.to_owned(),
            0 | 1 => format!("self::{}{down}{name}", "super::".repeat(PATHS[here].len())),
            2 | 3 => {
                let (alias, host) = (self.fresh("alias"), self.some_module());
                self.add_item(host, format!("pub use crate::{down}{{{name} as {alias}}};").into());
                self.path_to(host, &alias)
            }
            4 if module != ROOT => {
                let alias = self.fresh("module");
                self.add_item(here, format!("use crate::{down}{{self as {alias}}};").into());
                format!("{alias}::{name}")
            }
            _ => format!("crate::{down}{name}"),
        }
    }
}

/// The start of a path from the root into a module.
fn way_down(module: usize) -> String {
    PATHS[module].iter().map(|segment| format!("{segment}::")).collect()
}
