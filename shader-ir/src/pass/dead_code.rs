//! Removes what no effect depends on: values, stores to variables, whole variables, branches and pure calls.

use std::mem::take;

use crate::analysis::Effects;
use crate::{Address, Argument, Block, Function, Instruction, Kind, Root, Value, Variable};

/// Tells whether a store was removed.
pub(super) fn run(function: &mut Function, effects: &Effects) -> bool {
    let mut liveness = Liveness {
        function,
        effects,
        nodes: Vec::with_capacity(function.registers.len()),
        definitions: vec![None; function.registers.len()],
        variables: vec![Stores::default(); function.variables.len()],
        straight_line: 1,
        pending: Vec::new(),
    };
    liveness.collect(&function.body, None);
    liveness.propagate();
    let nodes = liveness.nodes;
    let removes_a_store =
        nodes.iter().any(|node| !node.is_live && matches!(node.kind, Kind::Store { .. }));
    let is_live: Vec<_> = nodes.iter().map(|node| node.is_live).collect();
    if is_live.contains(&false) {
        sweep(&mut function.body, &is_live, &mut 0);
    }
    removes_a_store
}

/// An instruction, numbered in the order of [`Instruction::walk`].
struct Node<'a> {
    kind: &'a Kind,
    parent: Option<usize>,
    /// For a store to a variable, the one before it.
    previous_store: Option<usize>,
    is_live: bool,
}

#[derive(Clone, Copy, Default)]
struct Stores {
    /// The last store that is not yet known to be live.
    last: Option<usize>,
    /// The stretch of straight-line code with that store, or 0 if the variable has been read since.
    unread_in: u32,
}

struct Liveness<'a> {
    function: &'a Function,
    effects: &'a Effects,
    nodes: Vec<Node<'a>>,
    definitions: Vec<Option<usize>>,
    variables: Vec<Stores>,
    straight_line: u32,
    pending: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn collect(&mut self, block: &'a [Instruction], parent: Option<usize>) {
        self.straight_line += 1;
        for Instruction { kind, .. } in block {
            let node = self.nodes.len();
            self.nodes.push(Node { kind, parent, previous_store: None, is_live: false });
            match kind {
                Kind::Operation(result) => self.definitions[result.index()] = Some(node),
                Kind::Store {
                    address: Address { root: Root::Variable(variable), path }, ..
                } => {
                    self.add_store(node, *variable, path.is_empty());
                    if self.function.variables[variable.index()].shown_from.is_some() {
                        self.pending.push(node);
                    }
                }
                Kind::Load { result, address } => {
                    self.definitions[result.index()] = Some(node);
                    if let Root::Variable(variable) = address.root {
                        self.variables[variable.index()].unread_in = 0;
                    }
                }
                Kind::If { then, otherwise, .. } => {
                    self.collect(then, Some(node));
                    self.collect(otherwise, Some(node));
                }
                Kind::Scope { body, .. } | Kind::Loop { body, .. } => {
                    self.collect(body, Some(node))
                }
                _ => {
                    self.straight_line += 1;
                    kind.results()
                        .iter()
                        .for_each(|result| self.definitions[result.index()] = Some(node));
                    if kind.is_jump() || self.effects.is_observable(kind) {
                        self.pending.push(node);
                    }
                }
            }
            if let Kind::Loop { .. } = kind {
                self.pending.push(node);
            }
        }
        self.straight_line += 1;
    }

    fn add_store(&mut self, node: usize, variable: Variable, is_whole: bool) {
        let Stores { last, unread_in } = self.variables[variable.index()];
        self.nodes[node].previous_store = match last {
            Some(overwritten) if is_whole && unread_in == self.straight_line => {
                self.nodes[overwritten].previous_store
            }
            last => last,
        };
        self.variables[variable.index()] =
            Stores { last: Some(node), unread_in: self.straight_line };
    }

    fn propagate(&mut self) {
        for parameter in &self.function.parameters {
            if let crate::Parameter::Pointer(variable) = parameter {
                self.read(*variable);
            }
        }
        while let Some(index) = self.pending.pop() {
            let node = &mut self.nodes[index];
            if node.is_live {
                continue;
            }
            node.is_live = true;
            let kind = node.kind;
            if let Some(parent) = node.parent {
                self.keep(parent);
            }
            self.function.each_use(kind, &mut |value| {
                if let Value::Register(register) = value
                    && let Some(definition) = self.definitions[register.index()]
                {
                    self.keep(definition);
                }
            });
            match kind {
                Kind::Load { address: Address { root: Root::Variable(variable), .. }, .. } => {
                    self.read(*variable)
                }
                Kind::Call { arguments, .. } => {
                    for argument in arguments {
                        if let Argument::Pointer(variable) = argument {
                            self.read(*variable);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn keep(&mut self, node: usize) {
        if !self.nodes[node].is_live {
            self.pending.push(node);
        }
    }

    fn read(&mut self, variable: Variable) {
        let mut store = self.variables[variable.index()].last.take();
        while let Some(node) = store {
            self.pending.push(node);
            store = self.nodes[node].previous_store;
        }
    }
}

fn sweep(block: &mut Block, is_live: &[bool], next: &mut usize) {
    let old = take(block);
    block.reserve(old.len());
    for mut instruction in old {
        let keep = is_live[*next];
        *next += 1;
        instruction.kind.each_block_mut(&mut |nested| sweep(nested, is_live, next));
        if keep {
            block.push(instruction);
        }
    }
}
