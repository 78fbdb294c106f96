//! Variables that hold a reference.
//!
//! A cell lists each shape of place that is ever stored into it, with a variable for each index of that shape, and
//! one more that says which shape it holds now. Nearly every cell has one shape, and then costs only its indices.

use std::rc::Rc;

use shader_ir::{self as ir, TypeId};

use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};

/// How often a loop is lowered before its cells have to have met all their shapes.
const MAXIMUM_ROUNDS: usize = 16;

/// A cell of a [`Lowerer`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CellId(usize);

/// All cells.
#[derive(Default)]
pub(super) struct Cells {
    all: Vec<Cell>,
    /// The oldest cell that got a new shape after it had been read, since the innermost loop began.
    oldest_outgrown: Option<usize>,
}

struct Cell {
    selector: ir::Variable,
    shapes: Vec<(Place, Vec<ir::Variable>)>,
    was_read: bool,
}

impl Lowerer<'_> {
    pub(super) fn new_cell(&mut self) -> CellId {
        self.cells.all.push(Cell {
            selector: self.builder.variable(TypeId::U32),
            shapes: Vec::new(),
            was_read: false,
        });
        CellId(self.cells.all.len() - 1)
    }

    pub(super) fn write_cell(&mut self, id: CellId, place: &Place) -> Flow<()> {
        if matches!(place, Place::Nowhere) {
            return Ok(());
        }
        if let Place::Choice { .. } = place {
            return self
                .for_each_option(place, &mut |this, option| {
                    this.write_cell(id, option).map(|()| Value::unit())
                })
                .map(drop);
        }
        let mut leaves = Vec::new();
        let shape = place.map(&mut |leaf| {
            leaves.push(leaf);
            ir::Value::FALSE
        });
        let (cell, builder) = (&mut self.cells.all[id.0], &mut self.builder);
        let number =
            cell.shapes.iter().position(|(known, _)| *known == shape).unwrap_or(cell.shapes.len());
        if number == cell.shapes.len() {
            let variables = leaves
                .iter()
                .map(|leaf| builder.variable(builder.type_of(&self.module, *leaf)))
                .collect();
            cell.shapes.push((shape, variables));
            if cell.was_read {
                self.cells.oldest_outgrown =
                    Some(self.cells.oldest_outgrown.map_or(id.0, |oldest| oldest.min(id.0)));
            }
        }
        builder.store(cell.selector, self.module.u32(number as u32));
        for (variable, leaf) in std::iter::zip(&cell.shapes[number].1, leaves) {
            builder.store(*variable, leaf);
        }
        Ok(())
    }

    pub(super) fn read_cell(&mut self, id: CellId) -> Place {
        let (cell, builder, module) = (&mut self.cells.all[id.0], &mut self.builder, &self.module);
        cell.was_read = true;
        let read = |(shape, variables): &(Place, Vec<ir::Variable>)| {
            let mut variables = variables.iter();
            shape.map(&mut |leaf| {
                variables.next().map_or(leaf, |variable| builder.load(module, *variable))
            })
        };
        let mut options: Vec<_> = cell.shapes.iter().map(read).collect();
        if options.len() > 1 {
            return Place::Choice {
                selector: builder.load(module, cell.selector),
                options: Rc::new(options),
            };
        }
        options.pop().unwrap_or(Place::Nowhere)
    }

    /// Lowers the body of a loop. If it gives an outer cell a new shape, an earlier read of that cell missed what a
    /// later round may hold, so the body is lowered again.
    pub(super) fn loop_body(
        &mut self,
        mut build: impl FnMut(&mut Self) -> Flow<()>,
    ) -> Result<ir::Block> {
        let (outer_count, mut outgrown) = (self.cells.all.len(), self.cells.oldest_outgrown.take());
        for _ in 0..MAXIMUM_ROUNDS {
            let (block, _) = self.block(&mut build)?;
            match self.cells.oldest_outgrown.take().filter(|oldest| *oldest < outer_count) {
                Some(oldest) => {
                    outgrown = Some(outgrown.map_or(oldest, |earlier| earlier.min(oldest)))
                }
                None => {
                    self.cells.oldest_outgrown = outgrown;
                    return Ok(block);
                }
            }
        }
        Err(Error::unplaced("a reference in this loop leads to something new on each round")
            .help("keep an index or a value from round to round instead"))
    }
}
