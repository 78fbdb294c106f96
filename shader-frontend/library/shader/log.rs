//! Writes the records of `debug` mode, in the layout that `shader::interface::log` describes. The compiler calls these.

const PANICS: usize = 0;
const KEPT: usize = 1;
const DROPPED: usize = 2;
/// How many words the printed records have asked for.
const CLAIMED: usize = 3;
const FIRST_PANIC: u32 = 4;
const RECORD_HEADER: u32 = 6;
const LONGEST_RECORD: u32 = 4096;
const FIRST_PRINT: u32 = FIRST_PANIC + LONGEST_RECORD;
const RELAXED: u32 = 0;

/// What an invocation keeps for itself.
struct LogWriter {
    /// The next word of its record.
    position: u32,
    /// The end of that record, or 0 if there is no room for one.
    end: u32,
    /// What it does after a panic is no part of the program, and is not reported.
    has_panicked: bool,
}

/// The halves of the log's address, and its length.
#[intrinsic(log_buffer)]
fn buffer() -> UVec3;
#[intrinsic(log_identity)]
fn identity() -> u32;
#[intrinsic(log_invocation)]
fn invocation() -> UVec3;
#[intrinsic(log_writer)]
fn writer() -> &mut LogWriter;
#[intrinsic(pointer_elements)]
fn elements<T>(address: UVec2, length: usize) -> &mut [T];

fn word(index: usize) -> &mut u32 {
    element_unchecked_mut(elements::<u32>(buffer().xy(), buffer().z as usize), index)
}

fn add_to(counter: usize, amount: u32) -> u32 {
    add_atomically(&*word(counter), RELAXED, amount)
}

/// Ends the last record, and tells whether another may follow.
fn may_begin() -> bool {
    writer().end = 0;
    (buffer().z >= FIRST_PRINT) & !writer().has_panicked
}

fn begin_record(start: u32, message: u32, length: u32) {
    let (at, invocation) = (start as usize, invocation());
    *word(at) = identity();
    *word(at + 1) = message;
    *word(at + 2) = length;
    *word(at + 3) = invocation.x;
    *word(at + 4) = invocation.y;
    *word(at + 5) = invocation.z;
    writer().position = start + RECORD_HEADER;
    writer().end = start + length;
}

/// Counts a panic, and begins its record if it is the first.
#[inline(never)]
pub fn begin_panic(message: u32) {
    if may_begin() && add_to(PANICS, 1) == 0 {
        begin_record(FIRST_PANIC, message, LONGEST_RECORD);
    }
    writer().has_panicked = true;
}

/// Begins a record with room for `words`, or counts it as dropped.
#[inline(never)]
pub fn begin_print(message: u32, words: u32) {
    if !may_begin() {
        return;
    }
    let length = RECORD_HEADER + op_min(words, LONGEST_RECORD - RECORD_HEADER);
    let (room, offset) = (buffer().z - FIRST_PRINT, add_to(CLAIMED, length));
    if offset + length <= room {
        add_to(KEPT, 1);
        begin_record(FIRST_PRINT + offset, message, length);
    } else {
        add_to(DROPPED, 1);
        // The count would otherwise wrap, and hand out the start of the log again.
        let _: u32 = min_atomically(&*word(CLAIMED), RELAXED, room);
    }
}

/// Adds a word to the record, if it has room.
#[inline(never)]
pub fn log_word(value: u32) {
    let position = writer().position;
    if position < writer().end {
        *word(position as usize) = value;
        writer().position = position + 1;
    }
}
