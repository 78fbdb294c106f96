//! Makes a failing program smaller while it goes on failing.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::vulkan::Found;
use super::{Cpu, Failure, Outputs};
use crate::Result;
use crate::tree::{Node, Role};

/// How many edits are tried with one run of rustc, whose start costs more than a small program does.
const EDITS_AT_ONCE: usize = 10;

/// What is tested: it compiles programs and runs them.
type Subject<'a> = &'a dyn Fn(&[String]) -> Result<Vec<Found<Outputs>>>;

/// Puts a shorter node in the place of another.
struct Edit {
    path: Vec<usize>,
    replacement: Node,
    /// The text before and after, which identifies the edit while other parts of the program change.
    change: (String, String),
}

/// Shrinks a program that fails when `subject` runs it. Gives the small program, and how that fails.
///
/// An edit may leave the program ill-formed. It is then dropped, since rustc must accept whatever is kept.
pub fn shrink(
    program: Node,
    failure: Failure,
    cpu: &Cpu,
    subject: Subject,
) -> Result<(Node, Failure)> {
    let mut shrinker = Shrinker { program, failure, cpu, subject };
    // An edit that did not work may do so after others, as when the last use of a variable has gone.
    while shrinker.try_every_edit()? {}
    Ok((shrinker.program, shrinker.failure))
}

struct Shrinker<'a> {
    program: Node,
    failure: Failure,
    cpu: &'a Cpu,
    subject: Subject<'a>,
}

impl Shrinker<'_> {
    /// Tries the edits that save most first, and says whether any was kept.
    fn try_every_edit(&mut self) -> Result<bool> {
        let mut useless = HashSet::new();
        let mut has_shrunk = false;
        loop {
            let mut edits = Vec::new();
            collect_edits(&self.program, &mut Vec::new(), &mut edits);
            edits.retain(|edit| !useless.contains(&edit.change));
            edits.sort_by_key(|edit| Reverse(edit.change.0.len() - edit.change.1.len()));
            edits.truncate(EDITS_AT_ONCE);
            if edits.is_empty() {
                return Ok(has_shrunk);
            }
            let candidates: Vec<_> = edits.iter().map(|edit| self.edited(&[edit])).collect();
            let mut useful = Vec::new();
            for (edit, failure) in edits.iter().zip(self.failures(&candidates)?) {
                match failure {
                    Some(failure) => useful.push((edit, failure)),
                    None => _ = useless.insert(edit.change.clone()),
                }
            }
            has_shrunk |= !useful.is_empty();
            self.keep(&useful)?;
        }
    }

    /// Makes all the edits if the program then still fails, and otherwise the first.
    fn keep(&mut self, useful: &[(&Edit, Failure)]) -> Result<()> {
        if useful.len() > 1 {
            let combined = [self.edited(&useful.iter().map(|(edit, _)| *edit).collect::<Vec<_>>())];
            if let Some(failure) = self.failures(&combined)?.remove(0) {
                [self.program] = combined;
                self.failure = failure;
                return Ok(());
            }
        }
        if let Some((edit, failure)) = useful.first() {
            (self.program, self.failure) = (self.edited(&[edit]), failure.clone());
        }
        Ok(())
    }

    /// The program after these edits. Where two overlap, the earlier one counts.
    fn edited(&self, edits: &[&Edit]) -> Node {
        let mut program = self.program.clone();
        for (position, edit) in edits.iter().enumerate() {
            let overlaps = |other: &&Edit| {
                other.path.starts_with(&edit.path) || edit.path.starts_with(&other.path)
            };
            if !edits[..position].iter().any(overlaps) {
                *program.descendant_mut(&edit.path).expect("the path is this program's") =
                    edit.replacement.clone();
            }
        }
        program
    }

    /// How each candidate fails, if it does so as the program does.
    fn failures(&self, candidates: &[Node]) -> Result<Vec<Option<Failure>>> {
        let (mut sources, mut results) = (Vec::new(), Vec::new());
        let texts: Vec<_> = candidates.iter().map(Node::text).collect();
        for (position, found) in (self.subject)(&texts)?.into_iter().enumerate() {
            let is_promising = match &found {
                Ok(_) => matches!(self.failure, Failure::Differs(_)),
                Err(failure) => failure.resembles(&self.failure),
            };
            if is_promising {
                sources.push(texts[position].clone());
                results.push((position, found));
            }
        }
        let mut failures = vec![None; candidates.len()];
        for ((position, found), expected) in results.into_iter().zip(self.cpu.run(&sources)?) {
            failures[position] = expected.ok().and_then(|expected| Failure::of(found, &expected));
        }
        Ok(failures)
    }
}

fn collect_edits(node: &Node, path: &mut Vec<usize>, edits: &mut Vec<Edit>) {
    let simplest = match &node.role {
        Role::Fixed => None,
        Role::Item | Role::Statement => Some(""),
        Role::Expression { simplest, .. } => simplest.as_deref(),
    };
    let mut replacements: Vec<_> =
        simplest.map(|text| Node::from(text).with_role(node.role.clone())).into_iter().collect();
    if node.role != Role::Item {
        collect_stand_ins(node, &node.role, &mut replacements);
    }
    let before = node.text();
    for replacement in replacements {
        let after = replacement.text();
        if after.len() < before.len() {
            edits.push(Edit { path: path.clone(), replacement, change: (before.clone(), after) });
        }
    }
    for (position, child) in node.children().enumerate() {
        path.push(position);
        collect_edits(child, path, edits);
        path.pop();
    }
}

/// Finds the nearest nodes below `node` that have this role.
fn collect_stand_ins(node: &Node, role: &Role, found: &mut Vec<Node>) {
    for child in node.children() {
        if child.role == *role {
            found.push(child.clone());
        } else {
            collect_stand_ins(child, role, found);
        }
    }
}
