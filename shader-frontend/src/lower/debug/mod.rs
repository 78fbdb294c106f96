//! What `debug` adds to an entry point: the checks of a debug build, and messages for the host.
//!
//! A message is a few calls of the library's `shader/log.rs`, so the IR and its passes see nothing new.

mod checks;
mod log;
mod shape;
mod source;
mod values;

use rustc_hash::FxHashMap;
use shader_interface::{Channel, Location, Message, Piece};
use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Lowerer, Place, Stop, Value};
use crate::api::EntrySource;
use crate::error::{Error, Result};
use crate::infer::Meaning;
use crate::location::Locator;
use crate::resolve::DefinitionId;
use crate::syntax::{self, MessageArgument, Purpose};
use crate::types::Type;
pub(crate) use log::Log;
use source::Scopes;
use values::Sink;

/// What an invocation does once a check of `debug` has failed and been reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AfterFailure {
    /// It panics.
    Panic,
    /// It goes on as it would without `debug`, for a shader whose barriers a further panic could make it miss.
    RunOn,
}

/// The state of `debug` mode.
pub(crate) struct Debugging<'entry> {
    /// What the messages are written to.
    pub log: Log,
    after_failure: AfterFailure,
    locator: Locator<'entry>,
    scopes: Scopes,
    /// Each message, with its index.
    messages: FxHashMap<MessageKey, u32>,
    table: Vec<Message>,
}

/// A [`Message`] before it is leaked.
type MessageKey = (Channel, Location, Vec<Piece>, Vec<shader_interface::Shape>, Vec<&'static str>);

impl<'entry> Debugging<'entry> {
    /// The state for the entry point `function`, which has no message yet.
    pub fn new(
        function: DefinitionId,
        entry: &'entry EntrySource,
        log: Log,
        after_failure: AfterFailure,
    ) -> Self {
        let (locator, messages) = (Locator::new(entry), FxHashMap::default());
        Self {
            log,
            after_failure,
            locator,
            scopes: Scopes::new(function),
            messages,
            table: Vec::new(),
        }
    }

    /// Takes the messages, by their indices.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.table)
    }

    fn index_of(&mut self, key: MessageKey) -> u32 {
        *self.messages.entry(key).or_insert_with_key(|key| {
            let (channel, location, pieces, arguments, texts) = key.clone();
            let (pieces, arguments, texts) = (pieces.leak(), arguments.leak(), texts.leak());
            self.table.push(Message { channel, location, pieces, arguments, texts });
            self.table.len() as u32 - 1
        })
    }
}

/// A value of a message.
enum Shown {
    /// It has this type, and is at this place.
    At(Type, Place),
    /// A shader cannot compute it, and it is written like this.
    Unknown(String),
}

impl<'session> Lowerer<'session> {
    fn debugging(&mut self) -> Result<&mut Debugging<'session>> {
        self.debugging.as_deref_mut().ok_or_else(|| Error::internal("a message without a log"))
    }

    /// Ends the invocation.
    pub(super) fn panic<T>(&mut self) -> Flow<T> {
        self.has_panic = true;
        self.builder.push(ir::Kind::Panic);
        Err(Stop::Diverged)
    }

    /// Lowers a call of `panic!`, `println!` or the like.
    pub(super) fn message(&mut self, message: &syntax::Message) -> Flow<Value> {
        // A constant has no log.
        if self.semantics.is_debug {
            let arguments = message.arguments.iter().map(|argument| self.shown(argument));
            let arguments = arguments.collect::<Flow<Vec<_>>>()?;
            match message.purpose {
                Purpose::Write(channel) => self.report(channel, &message.pieces, &arguments)?,
                Purpose::FailCheck => self.fail_check(&message.pieces, &arguments)?,
            }
        }
        match message.purpose {
            Purpose::Write(Channel::Panic) => self.panic(),
            _ => Ok(Value::unit()),
        }
    }

    fn shown(&mut self, argument: &MessageArgument) -> Flow<Shown> {
        let unknown = || Shown::Unknown(argument.spelling.clone());
        let is_inferred = |id: &_| !matches!(self.facts(*id).meaning, Meaning::Hole);
        let Some(id) = argument.reference.filter(is_inferred) else { return Ok(unknown()) };
        let attempt = self.block(|this| Ok((this.type_of(id)?, this.value(id)?)));
        let (code, value) = match attempt {
            Err(error) if argument.is_needed || error.details().is_limit => {
                return Err(error.into());
            }
            Err(_) => return Ok(unknown()),
            Ok(lowered) => lowered,
        };
        self.builder.append(code);
        let (ty, reference) = value.ok_or(Stop::Diverged)?;
        Ok(Shown::At(ty, Place::Frozen(reference)))
    }

    /// Reports that a check has failed, and stops the invocation where that is safe.
    fn fail_check(&mut self, pieces: &[Piece], arguments: &[Shown]) -> Flow<()> {
        self.report(Channel::Panic, pieces, arguments)?;
        if self.debugging()?.after_failure == AfterFailure::RunOn {
            return Ok(());
        }
        // A helper runs on made-up inputs and cannot report, so its neighbours would lose their derivatives in silence.
        let is_helper = self.is_helper_invocation()?;
        let stops = self.operation(Op::Not, &[is_helper], TypeId::BOOL);
        // The code after a check is lowered whatever the check comes to, so that its barriers stay.
        let (panic, _) = self.block(Self::panic::<()>)?;
        self.builder.branch(stops, panic, Vec::new());
        Ok(())
    }

    /// Writes a record to the log.
    fn report(&mut self, channel: Channel, pieces: &[Piece], arguments: &[Shown]) -> Flow<()> {
        let shapes = arguments.iter().map(|argument| match argument {
            Shown::At(ty, _) => self.shape(ty),
            Shown::Unknown(spelling) => Ok(shape::unknown(spelling)),
        });
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        // The texts are known only once the values have been walked.
        let mut sink = Sink::log();
        let (values, _) = self.block(|this| this.send_all(arguments, &shapes, &mut sink))?;
        let length =
            (channel != Channel::Panic).then(|| self.word_count(arguments, &shapes)).transpose()?;
        let location = self.caller_location()?;
        let key = (channel, location, pieces.to_vec(), shapes, sink.texts);
        let index = self.debugging()?.index_of(key);
        let index = Value::Plain(self.module.u32(index));
        match length.map(Value::Plain) {
            Some(length) => self.call_library("begin_print", Vec::new(), vec![index, length])?,
            None => self.call_library("begin_panic", Vec::new(), vec![index])?,
        };
        self.builder.append(values);
        Ok(())
    }

    /// What `Location::caller()` would give, if every function of the library were `#[track_caller]`.
    fn caller_location(&mut self) -> Result<Location> {
        let passes_on = |frame: &&super::Frame| {
            frame.is_library || !frame.is_closure && self.tracks_caller(frame.instance.definition)
        };
        let outermost = self.frames.iter().rev().take_while(passes_on).last();
        let origin = outermost.and_then(|frame| frame.call).unwrap_or(self.builder.origin);
        let entry =
            || Some(self.session.definition(self.frames.first()?.instance.definition).span());
        let span = self.origins.span(origin).cloned().or_else(entry);
        let span = span.ok_or_else(|| Error::internal("a message outside of a function"))?;
        Ok(self.debugging()?.locator.locate(&span))
    }

    /// Whether a function is `#[track_caller]`, itself or in its trait, and that matters.
    pub(super) fn tracks_caller(&self, function: DefinitionId) -> bool {
        let session = self.session;
        let is_marked = |id| session.attributes(id).get("track_caller").is_some();
        let declared = || {
            let members = session.members(session.implemented_trait(session.container(function)?)?);
            let name = session.definition(function).name();
            members.iter().copied().find(|member| session.definition(*member).name() == name)
        };
        session.is_debug && (is_marked(function) || declared().is_some_and(is_marked))
    }
}
