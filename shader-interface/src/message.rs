//! What a shader in `debug` mode can say, and the log that it says it in.
//!
//! The shader writes only numbers. The text around them stays on the host, in the table that this module describes.

use crate::Scalar;

/// The layout of a log: a buffer of words that a shader finds through its specialization constants.
///
/// It starts with four counters, which the host sets to zero. The first panic has a place of its own after them, so
/// that printing cannot crowd it out, and the printed records follow one another from there.
///
/// A record is the [`Messages::identity`], the index of its [`Message`], its own length in words, three words that
/// name the invocation, and then the words of each argument's [`Shape`].
pub mod log {
    /// The ids of the `u32` constants for the lower and the upper half of the log's device address.
    pub const ADDRESS_IDS: [u32; 2] = [0xfffc, 0xfffd];
    /// The id of the `u32` constant for the log's length in words. While it is not set, nothing is written.
    pub const LENGTH_ID: u32 = 0xfffe;

    /// The word that counts the invocations which have panicked.
    pub const PANICS: usize = 0;
    /// The word that counts the printed records in the log.
    pub const KEPT: usize = 1;
    /// The word that counts the printed records which did not fit.
    pub const DROPPED: usize = 2;
    /// Where the record of the first panic starts. The word before it is the shaders' own.
    pub const FIRST_PANIC: usize = 4;
    /// The words of a record before its arguments.
    pub const RECORD_HEADER: usize = 6;
    /// The most words in a record. The arguments of a longer one are cut off.
    pub const LONGEST_RECORD: usize = 4096;
    /// Where the first printed record starts.
    pub const FIRST_PRINT: usize = FIRST_PANIC + LONGEST_RECORD;

    /// The bytes at the start that the host sets to zero before the shaders run.
    pub const CLEARED_SIZE: u64 = 4 * FIRST_PANIC as u64;
    /// The bytes of a log that has room for a panic and for no print.
    pub const LEAST_SIZE: u64 = 4 * FIRST_PRINT as u64;
    /// The most bytes of a log that shaders use, which leaves their counter room to run past its end.
    pub const GREATEST_SIZE: u64 = 1 << 30;
}

/// The panics and the prints of an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Messages {
    /// Tells its records from those of the other entry points that write to the same log.
    pub identity: u32,
    /// Each message, by its index in a record. It is empty without `debug`.
    pub table: &'static [Message],
}

impl Messages {
    /// Those of an entry point that writes to no log.
    pub const NONE: Self = Self { identity: 0, table: &[] };
}

/// One place in the source that panics or prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    /// Where its text goes.
    pub channel: Channel,
    /// Where it stands.
    pub location: Location,
    /// Its text.
    pub pieces: &'static [Piece],
    /// The values that a record of it holds.
    pub arguments: &'static [Shape],
    /// The strings that a [`Shape::Text`] chooses from.
    pub texts: &'static [&'static str],
}

/// Where the text of a [`Message`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Into an error.
    Panic,
    /// Where `print!` writes.
    Stdout,
    /// Where `eprint!` and `dbg!` write.
    Stderr,
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file, as `file!()` names it.
    pub file: &'static str,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
}

impl core::fmt::Display for Location {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A part of a format string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// These characters.
    Text(&'static str),
    /// The message's own [`Location`].
    Location,
    /// The argument with this index.
    Placeholder(usize, Style),
}

/// What follows the `:` in a format string's `{..}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// The trait that formats the value.
    pub notation: Notation,
    /// What pads it to its width.
    pub fill: char,
    /// `<`, `^` or `>`.
    pub alignment: Option<Alignment>,
    /// `+`.
    pub has_sign: bool,
    /// `#`.
    pub is_alternate: bool,
    /// `0`.
    pub pads_with_zeros: bool,
    /// The least number of characters.
    pub width: Option<Count>,
    /// What follows the `.`.
    pub precision: Option<Count>,
}

impl Style {
    /// `{}`.
    pub const PLAIN: Self = Self {
        notation: Notation::Display,
        fill: ' ',
        alignment: None,
        has_sign: false,
        is_alternate: false,
        pads_with_zeros: false,
        width: None,
        precision: None,
    };
}

/// A formatting trait of `core::fmt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants are named after the traits")]
pub enum Notation {
    Display,
    Debug,
    /// `{:x?}`.
    LowerHexDebug,
    /// `{:X?}`.
    UpperHexDebug,
    LowerHex,
    UpperHex,
    Octal,
    Binary,
    LowerExp,
    UpperExp,
    Pointer,
}

/// Where a value goes within its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants are those of `core::fmt::Alignment`")]
pub enum Alignment {
    Left,
    Center,
    Right,
}

/// A width or a precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// This number.
    Fixed(u16),
    /// The value of the argument with this index.
    FromArgument(usize),
}

/// The type of an argument, and with that the words that a record has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One word, or for 64 bits the lower and then the upper. A narrow number is first converted to 32 bits.
    Scalar(Scalar),
    /// A string: one word, which is an index into [`Message::texts`].
    Text,
    /// An array or a slice: one word for its length, and then each element.
    List(&'static Shape),
    /// A struct, a tuple or a vector: each field.
    Struct(Fields),
    /// One word for the discriminant, and then the fields of the variant that has it.
    Enum(&'static [(i32, Fields)]),
    /// What the shader cannot hand over, as it is described here. It has no words.
    Unknown(&'static str),
}

/// A struct or a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fields {
    /// Its name, which is empty for a tuple.
    pub name: &'static str,
    /// How Rust prints it.
    pub look: Look,
    /// Each field with its name, which is empty where the fields are printed without names.
    pub fields: &'static [(&'static str, Shape)],
}

/// How Rust prints some [`Fields`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// As `#[derive(Debug)]` does.
    Derived,
    /// As its only field.
    Transparent,
    /// As one of glam's types of numbers.
    Glam,
    /// As one of glam's vectors of `bool`s.
    Mask,
    /// As a range, whose operator is the name, between the fields `start` and `end`.
    Range,
}
