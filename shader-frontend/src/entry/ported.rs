//! The parameters that are accepted under `#[spirv]` alone.

use super::{Declarer, Parameter};
use crate::attribute::Direction;
use crate::error::Error;
use crate::lower::{Flow, Value};
use crate::types::{Head, Type};

impl Declarer<'_> {
    /// Reads an array of a geometry shader that is longer than its primitive, which rust-gpu does not check.
    ///
    /// Only the primitive's vertices are declared, and the other elements are zero. Gives `None` for any other array.
    pub(super) fn overlong_input(&mut self, parameter: &Parameter) -> Flow<Option<Value>> {
        let Parameter { name, span, ty, attributes, .. } = parameter;
        let length =
            ty.length().filter(|_| self.is_ported && ty.head() == Head::Array).unwrap_or(0);
        let due = self.primitives.taken.map(|taken| taken.vertices());
        let Some(due) = due.filter(|due| *due < length) else { return Ok(None) };
        let cause =
            format!("`{name}` has {length} elements, and the input primitive calls for {due}");
        self.warnings.push(
            Error::new(span, cause).help("change one of the two; until then the others are zero"),
        );
        let shorter =
            Type::new(Head::Array, vec![ty.inner().clone(), Type::plain(Head::Number(due.into()))]);
        let shorter = Parameter {
            ty: shorter,
            span: span.clone(),
            attributes: attributes.clone(),
            ..*parameter
        };
        let vertices = self.arrayed(Direction::Input, &shorter)?;
        let padded = self.lowerer.zero(ty)?;
        let padded = self.lowerer.variable(&padded)?;
        for index in 0..due {
            let index = self.lowerer.module.u32(index);
            let from = self.lowerer.element_unchecked(&vertices, index)?;
            let (vertex, to) =
                (self.lowerer.load(&from)?, self.lowerer.element_unchecked(&padded, index)?);
            self.lowerer.store(&to, &vertex)?;
        }
        self.lowerer.load(&padded).map(Some)
    }
}
