//! Prepares an entry point for `debug` mode.

use shader_interface::Stage;
use shader_ir::spirv::BuiltIn;
use shader_ir::{Scalar, TypeId};

use super::Declarer;
use crate::api::EntrySource;
use crate::attribute::FunctionAttributes;
use crate::lower::{AfterFailure, Debugging, Log};
use crate::outline;
use crate::source::{Snippet, SourceKind};

/// How to compile an entry point in `debug` mode.
#[derive(Clone, Copy)]
pub(crate) struct DebugMode<'entry> {
    /// The entry point, with the places of its tokens.
    pub source: &'entry EntrySource,
    /// What a failed check leads to.
    pub after_failure: AfterFailure,
}

/// Whether the text of an entry point has `debug` among its attributes.
pub(crate) fn says_debug(text: &str) -> bool {
    // Parsing is slow, so only the attributes are parsed, and only if they have the word.
    let items = text.contains("debug").then(|| outline::skim(text, 0..text.len()));
    let Some([item, ..]) = items.as_deref() else { return false };
    let written = &text[..item.attributes.end];
    let parsed = written.contains("debug").then(|| {
        let snippet = Snippet::whole(written.to_owned(), SourceKind::Entry);
        FunctionAttributes::parse(&snippet.parse(syn::Attribute::parse_outer).ok()?.0).ok()
    });
    matches!(parsed.flatten(), Some(FunctionAttributes::Entry(entry)) if entry.semantics.wants_debug)
}

/// The builtins that name an invocation in the log, each with the name and the type that it gets if no parameter has it.
fn invocation_builtins(stage: Stage) -> Vec<(BuiltIn, &'static str, TypeId)> {
    let (word, words) = (TypeId::U32, TypeId::vector(Scalar::U32, 3));
    let primitive = (BuiltIn::PrimitiveId, "primitive_id", word);
    match stage {
        Stage::Vertex => vec![
            (BuiltIn::VertexIndex, "vertex_index", word),
            (BuiltIn::InstanceIndex, "instance_index", word),
        ],
        Stage::TessellationControl | Stage::Geometry => {
            vec![primitive, (BuiltIn::InvocationId, "invocation_id", word)]
        }
        Stage::TessellationEvaluation => vec![primitive],
        Stage::Fragment => vec![(BuiltIn::FragCoord, "frag_coord", TypeId::vector(Scalar::F32, 4))],
        _ if stage.traces() => vec![(BuiltIn::LaunchIdKHR, "launch_id", words)],
        _ => vec![(BuiltIn::GlobalInvocationId, "global_invocation_id", words)],
    }
}

impl<'session> Declarer<'session> {
    /// Turns the checks and the messages on. The parameters have been declared, so that their builtins are shared.
    pub(super) fn start_debugging(&mut self, mode: DebugMode<'session>) {
        let mut log = Log::new(&mut self.lowerer.module);
        for (builtin, name, ty) in invocation_builtins(self.stage) {
            log.invocation.push(self.builtin_input(builtin, name, ty));
        }
        log.helper = (self.stage == Stage::Fragment).then(|| {
            self.builtin_input(BuiltIn::HelperInvocation, "helper_invocation", TypeId::BOOL)
        });
        self.lowerer.debugging =
            Some(Box::new(Debugging::new(self.function, mode.source, log, mode.after_failure)));
        self.lowerer.semantics.is_debug = true;
        self.lowerer.semantics.is_unchecked = false;
        self.lowerer.module.takes_any_capability = true;
    }
}
