//! Evaluates the numbers in attributes.

use quote::quote;
use syn::parse::{Parse, Parser};

use super::{Declarer, Parameter};
use crate::attribute::Spanned;
use crate::error::{Error, Result};
use crate::resolve::DefinitionId;
use crate::source::Span;
use crate::syntax::Converter;
use crate::types::{Instance, ScalarType, Type};

impl Declarer<'_> {
    pub(super) fn threads(
        &self,
        threads: &Spanned<Vec<syn::Expr>>,
        origin: &Span,
    ) -> Result<[u32; 3]> {
        let mut size = [1; 3];
        for (axis, written) in size.iter_mut().zip(threads.iter()) {
            *axis = self.number(written, self.function, origin)?;
        }
        match size.iter().try_fold(1_u32, |product, axis| product.checked_mul(*axis)) {
            Some(1..) => Ok(size),
            _ => Err(Error::new(
                &origin.token(threads.span()),
                "a workgroup needs at least one invocation, and fewer than 2^32",
            )
            .help("give each axis a size such as 1, 8 or 64")),
        }
    }

    /// The value of a constant expression of any integer type in an attribute of an item in `scope`.
    pub(super) fn number(
        &self,
        written: &syn::Expr,
        scope: DefinitionId,
        origin: &Span,
    ) -> Result<u32> {
        let span = origin.token(syn::spanned::Spanned::span(written));
        let number = match written {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(literal), .. }) => {
                literal.base10_parse().unwrap_or(-1)
            }
            _ => {
                let widened = syn::Expr::parse
                    .parse2(quote!((#written) as i64))
                    .map_err(|error| origin.syntax_error(error))?;
                let constant = self.attribute_constant(
                    &widened,
                    scope,
                    origin,
                    &Type::scalar(ScalarType::I64),
                )?;
                self.session.evaluate_number(&constant).map_err(|error| error.via(&span))?
            }
        };
        number.try_into().map_err(|_| {
            Error::new(&span, "this number is out of range").help("use one from 0 to `u32::MAX`")
        })
    }

    /// An optional number in an attribute of a parameter.
    pub(super) fn setting(
        &self,
        parameter: &Parameter,
        written: &Option<Spanned<syn::Expr>>,
    ) -> Result<Option<u32>> {
        written
            .as_ref()
            .map(|written| self.number(written, self.function, &parameter.span))
            .transpose()
    }

    pub(super) fn attribute_constant(
        &self,
        written: &syn::Expr,
        scope: DefinitionId,
        origin: &Span,
        ty: &Type,
    ) -> Result<Instance> {
        let definition =
            Converter::new(self.session, scope, origin.clone()).anonymous_constant(written)?;
        self.session.expect_type(definition, ty.clone());
        Ok(Instance { definition, arguments: Vec::new() })
    }
}
