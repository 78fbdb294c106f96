//! What shaders in `debug` mode have said: their prints, and the first panic.

mod number;
mod text;
mod value;

use std::fmt;

use shader_interface::{Channel, Entry, Location, Stage, log};

use crate::{Error, Result};

/// All that was written to one log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// What was printed. The prints of one invocation are in its order, and those of several are mixed.
    pub prints: Vec<Print>,
    /// How many prints did not fit into the log.
    pub dropped: u32,
    /// The first panic.
    pub panic: Option<Panic>,
}

/// What one call of `println!`, `dbg!` or the like wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Print {
    /// The text, with its line break.
    pub text: String,
    /// [`Channel::Stdout`] or [`Channel::Stderr`].
    pub channel: Channel,
    /// Where the call stands.
    pub location: Location,
    /// The name of the entry point.
    pub entry_point: String,
    /// The invocation that made the call.
    pub invocation: Invocation,
}

/// A panic in a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panic {
    /// What Rust says on the CPU.
    pub message: String,
    /// Where it happened. For a panic in `core` or glam, that is the call that led there.
    pub location: Location,
    /// The name of the entry point.
    pub entry_point: String,
    /// The invocation that panicked first.
    pub invocation: Invocation,
    /// How many invocations panicked, here or anywhere else.
    pub count: u32,
}

/// One run of an entry point, by the builtins that its stage has for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Invocation {
    /// The `global_invocation_id` of a compute, task or mesh shader.
    Global([u32; 3]),
    /// A vertex of a draw.
    Vertex {
        /// Its `vertex_index`.
        index: u32,
        /// Its `instance_index`.
        instance: u32,
    },
    /// A patch of a tessellation shader, or a primitive of a geometry shader.
    Primitive {
        /// Its `primitive_id`.
        id: u32,
        /// The `invocation_id`, which is 0 in an evaluation shader.
        invocation: u32,
    },
    /// The whole part of a fragment's `frag_coord`.
    Pixel([u32; 2]),
    /// The `launch_id` of a ray-tracing shader.
    Launch([u32; 3]),
}

impl Invocation {
    fn new(stage: Stage, [x, y, z]: [u32; 3]) -> Self {
        match stage {
            Stage::Vertex => Self::Vertex { index: x, instance: y },
            Stage::TessellationControl | Stage::TessellationEvaluation | Stage::Geometry => {
                Self::Primitive { id: x, invocation: y }
            }
            Stage::Fragment => Self::Pixel([x, y]),
            _ if stage.traces() => Self::Launch([x, y, z]),
            _ => Self::Global([x, y, z]),
        }
    }
}

impl Output {
    /// Reads the words of a log that shaders of these entry points have finished writing.
    ///
    /// It fails if the words are no such log, as when an entry point that wrote to it is left out.
    pub fn read(words: &[u32], entries: &[Entry]) -> Result<Self> {
        let mut printed = words.get(log::FIRST_PRINT..).ok_or_else(unreadable)?;
        let print = |_| take_record(&mut printed, entries).ok_or_else(unreadable);
        let prints = (0..words[log::KEPT]).map(print).collect::<Result<_>>()?;
        let panic = match words[log::PANICS] {
            0 => None,
            count => {
                let record = take_record(&mut &words[log::FIRST_PANIC..], entries);
                let Print { text, location, entry_point, invocation, .. } =
                    record.ok_or_else(unreadable)?;
                Some(Panic { message: text, location, entry_point, invocation, count })
            }
        };
        Ok(Self { prints, dropped: words[log::DROPPED], panic })
    }

    /// The text of `print!` and `println!`.
    pub fn stdout(&self) -> String {
        self.text_of(Channel::Stdout)
    }

    /// The text of `eprint!`, `eprintln!` and `dbg!`.
    pub fn stderr(&self) -> String {
        self.text_of(Channel::Stderr)
    }

    fn text_of(&self, channel: Channel) -> String {
        let prints = self.prints.iter().filter(|print| print.channel == channel);
        prints.map(|print| print.text.as_str()).collect()
    }

    /// Prints what the shaders printed, where a test captures it, and gives their panic as an [`Error::Panic`].
    pub fn report(self) -> Result<()> {
        for Print { text, channel, .. } in &self.prints {
            if *channel == Channel::Stdout { print!("{text}") } else { eprint!("{text}") }
        }
        if self.dropped > 0 {
            eprintln!(
                "the shaders' log is full, and {} of {} prints were dropped: print less, or use a larger log",
                self.dropped,
                self.prints.len() as u64 + u64::from(self.dropped)
            );
        }
        self.panic.map_or(Ok(()), |panic| Err(Error::Panic(Box::new(panic))))
    }
}

fn unreadable() -> Error {
    Error::Mismatch(
        "this is not a log of these entry points: pass all of its words and every entry point that writes to it, \
         and clear it before they run"
            .to_owned(),
    )
}

/// Reads the record at the start of `words`, and moves them past it.
fn take_record(words: &mut &[u32], entries: &[Entry]) -> Option<Print> {
    let &[identity, index, length, x, y, z] = words.first_chunk::<{ log::RECORD_HEADER }>()?;
    let arguments = words.split_off(..length as usize)?.get(log::RECORD_HEADER..)?;
    let entry = entries.iter().find(|entry| entry.interface.messages.identity == identity)?;
    let message = entry.interface.messages.table.get(index as usize)?;
    Some(Print {
        text: text::of_message(message, &value::read_all(message, arguments)),
        channel: message.channel,
        location: message.location,
        entry_point: entry.name.to_string_lossy().into_owned(),
        invocation: Invocation::new(entry.interface.stage, [x, y, z]),
    })
}

impl fmt::Display for Invocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global(id) => write!(out, "invocation {id:?}"),
            Self::Vertex { index, instance } => {
                write!(out, "vertex {index} of instance {instance}")
            }
            Self::Primitive { id, invocation } => {
                write!(out, "invocation {invocation} of primitive {id}")
            }
            Self::Pixel(position) => write!(out, "pixel {position:?}"),
            Self::Launch(id) => write!(out, "launch {id:?}"),
        }
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, location, entry_point, invocation, count } = self;
        write!(out, "shader `{entry_point}`, {invocation}, panicked at {location}:\n{message}")?;
        if *count > 1 {
            write!(out, "\nnote: this was the first of {count} invocations that panicked")?;
        }
        Ok(())
    }
}

impl std::error::Error for Panic {}
