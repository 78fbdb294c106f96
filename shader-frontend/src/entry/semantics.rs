//! Applies an entry point's options for floats and indices.

use shader_ir as ir;

use super::Declarer;
use crate::attribute::SemanticAttributes;
use crate::error::{Error, Result};
use crate::source::Span;

impl Declarer<'_> {
    /// `origin` is the text of the attributes.
    pub(super) fn adopt_semantics(
        &mut self,
        attributes: &SemanticAttributes,
        origin: &Span,
    ) -> Result<()> {
        let mut controls = Vec::new();
        for (mode, width) in &attributes.controls {
            let width = width.as_ref().map(|width| self.float_width(width, origin)).transpose()?;
            controls.push(ir::FloatControl { mode: *mode, width });
        }
        self.lowerer.semantics = attributes.lowering;
        self.lowerer.module.floats =
            ir::FloatRules { forbids_contraction: attributes.forbids_contraction, controls };
        Ok(())
    }

    fn float_width(&self, written: &syn::Expr, origin: &Span) -> Result<u32> {
        match self.number(written, self.function, origin)? {
            width @ (16 | 32 | 64) => Ok(width),
            width => Err(Error::new(
                &origin.token(syn::spanned::Spanned::span(written)),
                format!("there is no float of {width} bits"),
            )
            .help("write 16, 32 or 64, or the mode alone for every width")),
        }
    }
}
