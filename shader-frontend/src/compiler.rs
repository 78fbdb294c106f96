//! The way from a [`Request`] to an [`Outcome`].

use shader_interface::{Feature, Interface, Messages, Stage};
use shader_ir::Module;
use shader_ir::spirv::BuiltIn;

use crate::api::{Certainty, Compiled, CrateEnvironment, Diagnostic, Facts, Outcome, Request};
use crate::capabilities::{self, Lowered};
use crate::entry::{self, DebugMode, Entry};
use crate::error::Error;
use crate::limits;
use crate::lower::AfterFailure;
use crate::report;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::{Snippet, SourceKind};
use crate::survey::Mistakes;
use crate::symbol::Symbol;

/// Compiles entry points, and keeps what it read and inferred for the next one of the same crate.
///
/// Files are read once, so a caller that outlives an edit makes a new compiler. It recurses over the source, and so
/// wants a large stack; inside a procedural macro it also needs `proc_macro2`'s fallback mode.
#[derive(Default)]
pub struct Compiler {
    /// One for ordinary entry points and one for `debug` mode, in which the same body reads differently.
    sessions: [Option<Session>; 2],
}

impl Compiler {
    /// A compiler that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles one entry point.
    pub fn compile(&mut self, request: &Request) -> Outcome {
        let is_debug = request.wants_debug || entry::says_debug(&request.entry.text);
        let session = self.take_session(request, is_debug);
        let outcome =
            with_entry(&session, request, |session, entry| conclude(session, request, entry));
        // Whatever was looked up while a crate's source was missing, or past a limit, may be wrong.
        let is_reliable = !matches!(outcome, Outcome::NeedsCrate(_)) && !limits::is_passed();
        self.sessions[usize::from(is_debug)] = is_reliable.then_some(session);
        outcome
    }

    /// Compiles the entry point that has this [`item_path`](Facts::item_path) in the crate's files, and puts it in
    /// `request`, so that the positions in messages can be found there.
    pub fn compile_from_disk(&mut self, request: &mut Request, path: &[String]) -> Outcome {
        let mut is_debug = request.wants_debug;
        // The names in what a macro wrote hold only in the session that expanded it, and the text says which that is.
        loop {
            let session = self.take_session(request, is_debug);
            session.begin(request);
            match session.entry_on_disk(path) {
                Ok(entry) => request.entry = entry,
                Err(error) => return conclude(&session, request, Err(error)),
            }
            self.sessions[usize::from(is_debug)] = Some(session);
            if is_debug || !entry::says_debug(&request.entry.text) {
                return self.compile(request);
            }
            is_debug = true;
        }
    }

    /// Whether `name` already means a module, a crate or a type where the entry point stands.
    pub fn names_a_type(&mut self, request: &Request, name: &str) -> bool {
        let session = self.take_session(request, false);
        let is_taken = with_entry(&session, request, |session, entry| {
            entry.is_ok_and(|entry| session.names_a_type(entry, Symbol::new(name)))
        });
        let is_reliable = session.wanted_crate.take().is_none() && !limits::is_passed();
        self.sessions[0] = is_reliable.then_some(session);
        is_taken
    }

    fn take_session(&mut self, request: &Request, is_debug: bool) -> Session {
        let kept = self.sessions[usize::from(is_debug)].take();
        let kept = kept.filter(|session| session.environment == request.environment);
        let mut session = kept.unwrap_or_else(|| Session::new(request.environment.clone()));
        session.is_debug = is_debug;
        session
    }
}

impl Session {
    fn begin(&self, request: &Request) {
        self.exports
            .borrow_mut()
            .extend(request.exports.iter().map(|(path, answer)| (path.clone(), answer.clone())));
        self.purpose.set(request.purpose);
        limits::reset();
    }
}

/// Places the entry point in its crate, or else in a session of its own, and runs `work` on it.
fn with_entry<T>(
    session: &Session,
    request: &Request,
    work: impl FnOnce(&Session, Result<DefinitionId, Error>) -> T,
) -> T {
    let text = Snippet::whole(request.entry.text.clone(), SourceKind::Entry);
    session.begin(request);
    if let Some(located) = session.locate_entry(&request.entry, &text).transpose() {
        return work(session, located);
    }
    let mut detached =
        Session::new(CrateEnvironment { root_file: None, ..request.environment.clone() });
    (detached.is_survey, detached.is_debug) = (session.is_survey, session.is_debug);
    detached.begin(request);
    work(&detached, detached.place_detached_entry(&request.entry, &text))
}

/// The messages for these errors and for the others that a [survey](crate::survey) finds, in the order of the source.
fn with_other_mistakes(
    session: &Session,
    request: &Request,
    mut errors: Vec<Error>,
) -> Vec<Diagnostic> {
    let is_certain = |error: &Error| error.details().certainty == Certainty::Certain;
    let is_final = session.wanted_crate.borrow().is_some()
        || errors.iter().any(|error| error.details().is_limit);
    if errors.iter().any(is_certain) && !is_final {
        let mut mistakes = Mistakes::default();
        errors.into_iter().chain(survey(request)).for_each(|error| mistakes.add(error));
        errors = mistakes.into_errors();
    }
    let mut diagnostics: Vec<_> = errors.iter().map(report::diagnostic).collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.position.start);
    diagnostics
}

fn survey(request: &Request) -> Vec<Error> {
    let mut session = Session::new(request.environment.clone());
    session.is_survey = true;
    with_entry(&session, request, |session, entry| {
        let errors =
            entry.ok().and_then(|entry| limits::overrule(entry::lower(session, entry, None)).err());
        errors.filter(|_| session.wanted_crate.borrow().is_none()).unwrap_or_default()
    })
}

fn conclude(session: &Session, request: &Request, entry: Result<DefinitionId, Error>) -> Outcome {
    let compiled = entry
        .map_err(|error| vec![report::diagnostic(&error)])
        .and_then(|entry| compile(session, request, entry));
    match (compiled, session.wanted_crate.take()) {
        (_, Some(path)) => Outcome::NeedsCrate(path),
        (Ok(compiled), None) => Outcome::Compiled(Box::new(compiled)),
        (Err(diagnostics), None) => {
            session.hoped_crate.take().map_or(Outcome::Failed(diagnostics), Outcome::NeedsCrate)
        }
    }
}

fn compile(
    session: &Session,
    request: &Request,
    function: DefinitionId,
) -> Result<Compiled, Vec<Diagnostic>> {
    let attempt = |after_failure| {
        let debug = session.is_debug.then_some(DebugMode { source: &request.entry, after_failure });
        compile_in_mode(session, request, function, debug)
    };
    match attempt(AfterFailure::Panic)? {
        // The checks are no part of the program, so they must not be what makes an invocation miss a barrier.
        Verdict { may_miss_barrier: true, .. } if session.is_debug => {
            limits::reset();
            attempt(AfterFailure::RunOn)?.result
        }
        verdict => verdict.result,
    }
}

/// What the IR makes of an entry point that has been lowered.
struct Verdict {
    result: Result<Compiled, Vec<Diagnostic>>,
    may_miss_barrier: bool,
}

fn compile_in_mode(
    session: &Session,
    request: &Request,
    function: DefinitionId,
    debug: Option<DebugMode<'_>>,
) -> Result<Verdict, Vec<Diagnostic>> {
    let lowered = limits::overrule(entry::lower(session, function, debug))
        .map_err(|errors| with_other_mistakes(session, request, errors));
    let Entry {
        module,
        function: built,
        origins,
        origin,
        attributes,
        counts,
        interface,
        layouts,
        pointees,
        warnings,
    } = lowered?;
    let mut warnings: Vec<_> = warnings.iter().map(report::diagnostic).collect();
    warnings.extend(result_is_no_position(&module, &interface));
    let name = attributes
        .entry_point_name
        .clone()
        .unwrap_or_else(|| session.definition(function).name().to_string());
    let lowered = Lowered {
        module,
        function: built,
        name: name.clone(),
        workgroup_size: interface.workgroup_size,
        counts,
        origin,
        attributes: &attributes,
    };
    let finished =
        capabilities::compile(lowered, request.wants_ir_text, &origins.of_entry(&request.entry));
    let may_miss_barrier =
        finished.as_ref().map_or(true, |finished| finished.has_divergent_barrier);
    let result = finished.map(|finished| Compiled {
        name,
        words: finished.words,
        interface: Interface {
            matrices: finished.matrices.leak(),
            // The passes may have dropped every check, and with them the way to the log.
            messages: match finished.requirements.needs_feature(Feature::BufferDeviceAddress) {
                true => interface.messages,
                false => Messages::NONE,
            },
            ..interface
        },
        requirements: finished.requirements,
        ir_text: finished.ir_text,
        warnings: [warnings, finished.warnings].concat(),
        facts: Facts { layouts, pointees, ..session.facts.borrow().clone() },
    });
    Ok(Verdict { result, may_miss_barrier })
}

/// Warns of a vertex shader that seems to return its position, and so would draw nothing.
fn result_is_no_position(module: &Module, interface: &Interface) -> Option<Diagnostic> {
    let is_doubtful = interface.stage == Stage::Vertex
        && interface.outputs.iter().any(|output| output.name == "output" && output.components == 4)
        && !module.has_builtin(BuiltIn::Position);
    let message = "this vertex shader writes no position, since its result is an ordinary output: \
                   write the position to a parameter `#[shader(position)] position: &mut Vec4`; \
                   if a later stage writes it, make this output a `&mut` parameter";
    is_doubtful.then(|| Diagnostic {
        message: message.to_owned(),
        position: 0..0,
        cause: None,
        certainty: Certainty::Certain,
    })
}
