//! Decides once for each function what a call of it becomes.

use std::rc::Rc;

use shader_ir::Op;
use shader_ir::spirv::Capability;
use syn::parse::Parser;

use super::Lowerer;
use crate::attribute::FunctionAttributes;
use crate::error::{Error, Result};
use crate::known::Known;
use crate::limits;
use crate::resolve::DefinitionId;
use crate::symbol::Symbol;
use crate::traits::Callee;
use crate::types::{Head, Instance, Type};

/// A user's function of up to this many expressions is inlined, since a call would be about as long.
const MAXIMUM_INLINED_EXPRESSIONS: usize = 12;

/// What a call of one function becomes.
pub(super) struct Plan {
    /// The function, after traits are resolved.
    pub instance: Instance,
    /// Its result type.
    pub result: Type,
    /// Where its code comes from.
    pub code: Code,
}

/// Where the code of a function comes from.
pub(super) enum Code {
    /// One operation of the IR.
    Operation(Op),
    /// The intrinsic with this name.
    Intrinsic(String),
    /// This method of a trait that the compiler implements.
    BuiltIn(Known, Symbol),
    /// Its body, which needs these capabilities.
    Body(Inlining, Vec<Capability>),
}

/// Whether a body is lowered at each call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inlining {
    /// It is the library's, or gives something that a function of the IR cannot.
    Always,
    /// It is small, so it is inlined unless too many around it are. That keeps the growth bounded.
    Preferred,
    /// Only where that lets a variant of its result be matched without building it.
    ForVariants,
    Never,
}

impl Lowerer<'_> {
    pub(super) fn plan(&mut self, used: &Instance) -> Result<Rc<Plan>> {
        if let Some(plan) = self.plans.get(used) {
            return Ok(plan.clone());
        }
        limits::INSTANCES.check(self.plans.len() + 1)?;
        let result = self.session.concrete(
            &self.session.signature(used.definition)?.result.substitute(&used.arguments),
        )?;
        let plan = match self.session.callee(used)? {
            Callee::BuiltIn(known, name) => {
                Plan { instance: used.clone(), result, code: Code::BuiltIn(known, name) }
            }
            Callee::Item(instance) => {
                Plan { code: self.code(instance.definition, &result)?, instance, result }
            }
        };
        Ok(self.plans.entry(used.clone()).or_insert(Rc::new(plan)).clone())
    }

    fn code(&mut self, function: DefinitionId, result: &Type) -> Result<Code> {
        self.session.check_usable(function)?;
        let (attributes, is_library) =
            (self.session.attributes(function), self.session.is_library(function));
        if let Some(name) = attributes.get("op").filter(|_| is_library) {
            return Op::from_name(name)
                .map(Code::Operation)
                .ok_or_else(|| Error::internal("an unknown operation"));
        }
        if let Some(name) = attributes.get("intrinsic").filter(|_| is_library) {
            return Ok(Code::Intrinsic(name.to_owned()));
        }
        let inlining = match attributes.get("inline") {
            hint if is_library && hint != Some("never") => Inlining::Always,
            _ if result.head() == Head::Never || self.zero(result)?.holds_references() => {
                Inlining::Always
            }
            _ if self.tracks_caller(function) => Inlining::Always,
            Some("never") => Inlining::Never,
            Some("always") => Inlining::Preferred,
            _ if self.session.body(function)?.expressions.len() <= MAXIMUM_INLINED_EXPRESSIONS => {
                Inlining::Preferred
            }
            _ if self.session.definition(function).name().as_str() == "next" => {
                Inlining::ForVariants
            }
            _ => Inlining::Never,
        };
        Ok(Code::Body(inlining, self.stated_needs(function)?))
    }

    /// The capabilities in a helper's `#[shader(needs_capability(..))]`.
    fn stated_needs(&self, function: DefinitionId) -> Result<Vec<Capability>> {
        let attributes = self.session.attributes(function);
        let ours = attributes.all().iter().filter(|attribute| {
            matches!(attribute.path.rsplit("::").next(), Some("shader" | "spirv"))
        });
        let text: String =
            ours.map(|attribute| format!("#[shader({})]", attribute.arguments)).collect();
        // An entry point's attributes have been checked, so only this word makes them worth parsing again.
        let is_entry = self.frames.is_empty();
        if text.is_empty() || is_entry && !text.contains("needs_capability") {
            return Ok(Vec::new());
        }
        let tokens = text.parse().map(crate::macro_rules::restore_groups).map_err(syn::Error::from);
        let needs = match tokens
            .and_then(|tokens| syn::Attribute::parse_outer.parse2(tokens))
            .and_then(|written| FunctionAttributes::parse(&written))
        {
            Ok(FunctionAttributes::Entry(entry)) => entry.needs,
            Ok(FunctionAttributes::Helper(helper)) => helper.needs,
            Err(error) => {
                return Err(Error::new(
                    &self.session.definition(function).span(),
                    error.to_string(),
                ));
            }
        };
        Ok(needs.iter().map(|need| **need).collect())
    }
}
