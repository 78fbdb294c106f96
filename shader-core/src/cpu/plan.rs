//! What is known about a run before it starts.

use shader_interface::{Entry, SpecConstant};
use std::vec::Vec;

use super::grid::Grid;

/// An entry point, and the grid that it runs over.
pub struct Plan {
    pub entry: Entry,
    pub grid: Grid,
    /// Whether several invocations of a group can be under way at once.
    pub overlaps: bool,
    /// The name of a `&mut` buffer of which each invocation has its own copy.
    pub copied: Option<&'static str>,
    /// The position of the parameter that is being bound.
    pub position: u32,
    /// The specialization constants that no parameter has taken yet, with their values as the defaults.
    pub constants: Vec<SpecConstant>,
}

impl Plan {
    pub fn new(entry: Entry, grid: Grid, constants: Vec<SpecConstant>) -> Self {
        let overlaps = grid.lanes() > 1 && opcodes(entry.spirv).any(involves_others);
        Self { entry, grid, overlaps, copied: None, position: 0, constants }
    }

    /// The name of the descriptor that is being bound.
    pub fn descriptor_name(&self) -> &'static str {
        let mut descriptors = self.entry.interface.descriptors.iter();
        descriptors.find(|it| it.parameter == self.position).map_or("a buffer", |it| it.name)
    }

    /// The name of some descriptor that the shader can write to.
    pub fn writable(&self) -> Option<&'static str> {
        self.entry.interface.descriptors.iter().find(|it| it.writable).map(|it| it.name)
    }
}

/// The opcode of each instruction. Reading them here spares every entry point's build a description of its own.
fn opcodes(module: &[u32]) -> impl Iterator<Item = u16> {
    const HEADER: usize = 5;
    let mut next = HEADER;
    core::iter::from_fn(move || {
        let word = *module.get(next)?;
        next += (word >> 16).max(1) as usize;
        Some(word as u16)
    })
}

fn involves_others(opcode: u16) -> bool {
    const IMPLICIT_LEVEL: [u16; 5] = [87, 89, 91, 93, 105];
    const DERIVATIVES: core::ops::RangeInclusive<u16> = 207..=215;
    const CONTROL_BARRIER: u16 = 224;
    const SUBGROUP: core::ops::RangeInclusive<u16> = 333..=366;
    // Every invocation stores the whole matrix, so none may load what another has stored.
    const COOPERATIVE_MATRIX_STORE: u16 = 4458;
    IMPLICIT_LEVEL.contains(&opcode)
        || DERIVATIVES.contains(&opcode)
        || SUBGROUP.contains(&opcode)
        || [CONTROL_BARRIER, COOPERATIVE_MATRIX_STORE].contains(&opcode)
}
