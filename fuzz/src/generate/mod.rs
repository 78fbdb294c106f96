//! Writes a well-typed program that ends, from a seed.
//!
//! An expression of a wanted type is made by choosing one of the `forms` that give it and filling the holes of its
//! `template`, until the fuel runs out. `scope` keeps the result borrow-correct.

mod bodies;
mod data;
mod forms;
mod functions;
mod leaves;
mod modules;
mod patterns;
mod places;
mod scope;
#[allow(unused, reason = "generated programs use it, and this has it checked")]
mod support;
mod template;
mod types;

use self::data::Variant;
use self::forms::Form;
use self::modules::{Modules, ROOT};
use self::places::Purpose;
use self::scope::{Binding, Scope};
use self::types::{Access, Head, Integer, Type};
use crate::random::Random;
use crate::tree::{Node, Role};

/// The source of the module `support`, which every program imports from its crate's root.
pub const SUPPORT: &str = include_str!("support.rs");

/// How deeply forms may nest in one function.
const MOST_DEPTH: u32 = 6;

/// How many forms are tried for one hole, since a form may need something that is not at hand.
const ATTEMPTS: u32 = 5;

/// The program of a seed. It is a module whose function `run` suits `support::observe`.
pub fn program(seed: u64) -> Node {
    let mut generator = Generator {
        random: Random::new(seed),
        palette: Vec::new(),
        definitions: Vec::new(),
        modules: Modules::default(),
        forms: Vec::new(),
        scope: Scope::default(),
        fuel: 0,
        depth: 0,
        names: 0,
        functions: 0,
        operators: 0,
    };
    generator.choose_palette();
    let run = generator.run_function();
    Node::from("use crate::support::*;\n").then(run).then(generator.modules.take_source(ROOT))
}

struct Generator {
    random: Random,
    /// The types that the program mostly uses.
    palette: Vec<Type>,
    /// The variants of each struct and enum.
    definitions: Vec<Vec<Variant>>,
    modules: Modules,
    /// The calls of what the program has defined so far.
    forms: Vec<Form>,
    scope: Scope,
    /// How many more forms the current statement or function may use.
    fuel: u32,
    /// How many forms are around the current point.
    depth: u32,
    names: u32,
    functions: u32,
    operators: usize,
}

fn role_of(ty: &Type) -> Role {
    match ty.head {
        Head::Statement => Role::Statement,
        _ => Role::Expression { ty: ty.to_string(), simplest: ty.simplest() },
    }
}

impl Generator {
    fn run_function(&mut self) -> Node {
        let result = Type::parse(self.random.pick(&["u32", "Option<u32>"]));
        self.scope.result = Some(result.clone());
        for (name, ty) in [("input", "Ref<Array<u32,4>>"), ("memory", "Mut<Array<u32,3>>")] {
            self.declare(Binding { name: name.to_owned(), ty: Type::parse(ty), is_mutable: false });
        }
        self.declare(functions::trace_parameter());
        let mut function = Node::from(format!(
            "pub fn run(input: &[u32; 4], memory: &mut [u32; 3], trace: &mut Trace) -> {result} {{\n"
        ));
        for ty in self.palette.clone() {
            let name = self.fresh("v");
            function.push(self.input_variable(&name, &ty));
            self.declare(Binding { name, ty, is_mutable: true });
        }
        self.fuel = 4;
        function.push(self.noted_arithmetic());
        for _ in 0..2 + self.random.below(2) {
            self.fuel = 3 + self.random.below(9);
            function.push(self.statement());
        }
        self.fuel = 3;
        let value = self.value(&result);
        let notes = self.note_variables(0, 100);
        function.then("let result = ").then(value).then(";\n").then(notes).then("result\n}\n")
    }

    fn input_variable(&mut self, name: &str, ty: &Type) -> Node {
        let start = Node::from(format!("let mut {name} = "));
        start.then(self.input_value(ty)).then(";\n").with_role(Role::Statement)
    }

    /// A calculation that is sure to run and to matter, since elsewhere many are skipped or overwritten.
    fn noted_arithmetic(&mut self) -> Node {
        const TEMPLATE: &str =
            "note((`I` `one + - * ^` `I`, `J` `one >> << >>` `I`), trace);\nnote(`bool`, trace);\n";
        let statement = self.fill(TEMPLATE, Vec::new()).expect("plain data has leaves");
        statement.with_role(Role::Statement)
    }

    /// An expression of plain data, which can always be made.
    fn value(&mut self, ty: &Type) -> Node {
        self.expression(ty).expect("plain data has leaves")
    }

    /// An expression whose type is evident, or a statement.
    fn expression(&mut self, ty: &Type) -> Option<Node> {
        let stops = if ty.is_value() { 10 + 8 * self.depth } else { 0 };
        let nests = self.fuel > 0 && self.depth < MOST_DEPTH && !self.chance(stops);
        let nested = nests.then(|| {
            self.fuel -= 1;
            self.choose_form(ty, |this| {
                let tables = forms::NESTING.iter().chain(forms::FINAL.iter());
                tables.chain(&this.forms).chain(&this.scope.forms).collect()
            })
        });
        let node = match nested.flatten() {
            Some(node) => node,
            None if ty.is_value() => self.leaf(ty),
            None => self.choose_form(ty, |_| forms::FINAL.iter().collect())?,
        };
        let end = if ty.head == Head::Statement { "\n" } else { "" };
        Some(node.then(end).with_role(role_of(ty)))
    }

    /// An expression for a context that expects this type.
    fn inferred(&mut self, ty: &Type) -> Option<Node> {
        let is_inferred = self.depth <= MOST_DEPTH && self.chance(25);
        let inferred =
            is_inferred.then(|| self.choose_form(ty, |_| forms::INFERRED.iter().collect()));
        inferred.flatten().map(|node| node.with_role(role_of(ty))).or_else(|| self.expression(ty))
    }

    fn bare_literal(&mut self, integer: Integer, ty: &Type) -> Node {
        Node::from(self.integer(integer).to_string()).with_role(role_of(ty))
    }

    /// A place that is now borrowed, or a value that is no place.
    fn borrowable(&mut self, ty: &Type) -> Node {
        let place =
            self.chance(60).then(|| self.place(ty, &mut Vec::new(), Access::Read, Purpose::Borrow));
        place.flatten().unwrap_or_else(|| {
            Node::from("{ ").then(self.value(ty)).then(" }").with_role(role_of(ty))
        })
    }

    fn choose_form(&mut self, ty: &Type, forms: fn(&Self) -> Vec<&Form>) -> Option<Node> {
        let mut fitting = forms(self);
        fitting.retain(|form| form.result.matches(ty, &mut Vec::new()));
        let mut fitting: Vec<Form> = fitting.into_iter().cloned().collect();
        for _ in 0..ATTEMPTS {
            let mut draw = self.random.below(fitting.iter().map(|form| form.weight).sum());
            let position = fitting.iter().position(|form| {
                let is_drawn = draw < form.weight;
                draw = draw.saturating_sub(form.weight);
                is_drawn
            })?;
            if let Some(node) = self.apply(&fitting.swap_remove(position), ty) {
                return Some(node);
            }
        }
        None
    }

    /// Fills a form so that it gives this type.
    fn apply(&mut self, form: &Form, ty: &Type) -> Option<Node> {
        let mut bindings = form.bindings.clone();
        form.result.matches(ty, &mut bindings);
        let mark = self.scope.mark();
        self.depth += 1;
        let node = self.fill(&form.template, bindings);
        self.depth -= 1;
        if node.is_none() || !ty.borrows() {
            self.scope.repay(mark);
        }
        node
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.below(100) < percent
    }

    fn choose<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.random.pick(choices))
    }

    /// A name that the program has not used yet.
    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }
}
