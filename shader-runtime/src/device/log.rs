//! The log that a device's shaders in `debug` mode write to.
//!
//! Its address is part of their pipelines, so all submissions share it. Each clears it first and copies it out last,
//! and the barriers around every command keep the next submission waiting until then.

use std::sync::{Arc, Mutex, Weak};

use ash::vk;
use gpu_allocator::MemoryLocation;
use shader_interface::{Entry, log};

use super::Commands;
use super::context::{Context, lock};
use super::memory::{BufferObject, BufferRange};
use crate::Result;
use crate::debug::Output;

/// The bytes for prints, unless the device was opened with another number.
const USUAL_ROOM: u64 = 1 << 20;

/// A device's log, which exists as long as a pipeline uses it.
pub(super) struct SharedLog {
    size: u64,
    buffer: Mutex<Weak<BufferObject>>,
}

impl SharedLog {
    /// One with this many bytes for prints.
    pub(super) fn new(room: Option<u64>) -> Self {
        let size = log::LEAST_SIZE.saturating_add(room.unwrap_or(USUAL_ROOM));
        Self { size: size.min(log::GREATEST_SIZE).next_multiple_of(4), buffer: Mutex::default() }
    }
}

/// The device's log, if one of these entry points has something to say.
pub(super) fn log_for(context: &Arc<Context>, entries: &[Entry]) -> Result<Option<BufferRange>> {
    if !entries.iter().any(uses_log) {
        return Ok(None);
    }
    let (mut shared, size) = (lock(&context.log.buffer), context.log.size);
    let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
    let create = || BufferObject::new(context, size, usage, MemoryLocation::GpuOnly);
    let buffer = shared.upgrade().map_or_else(create, Ok)?;
    *shared = Arc::downgrade(&buffer);
    Ok(Some(BufferRange::start_of(buffer, size)))
}

fn uses_log(entry: &Entry) -> bool {
    !entry.interface.messages.table.is_empty()
}

/// One submission's use of the log.
pub(super) struct Logging {
    log: BufferRange,
    copy: BufferRange,
    entries: Vec<Entry>,
}

impl Commands {
    /// Prepares for a command whose stages write to `log`.
    pub(super) fn begin_logging(&mut self, log: &BufferRange, entries: &[Entry]) -> Result<()> {
        let mut logging = match self.logging.take() {
            Some(logging) => logging,
            None => {
                let copy = BufferObject::staging(&self.context, log.size)?;
                let (device, commands) = self.next(());
                // SAFETY: the buffer is recording, outside a render pass, and a log is longer than this.
                unsafe { device.cmd_fill_buffer(commands, log.handle(), 0, log::CLEARED_SIZE, 0) };
                let copy = BufferRange::start_of(copy, log.size);
                Logging { log: log.clone(), copy, entries: Vec::new() }
            }
        };
        for entry in entries {
            let identity = |entry: &Entry| entry.interface.messages.identity;
            if !logging.entries.iter().any(|known| identity(known) == identity(entry)) {
                logging.entries.push(*entry);
            }
        }
        self.logging = Some(logging);
        Ok(())
    }

    /// Copies the log out, as the last command.
    pub(super) fn end_logging(&mut self) {
        let Some(Logging { log, copy, .. }) = &self.logging else { return };
        let (from, to, all) =
            (log.handle(), copy.handle(), vk::BufferCopy::default().size(log.size));
        let (device, commands) = self.next(());
        // SAFETY: the buffer is recording, outside a render pass, and both buffers have this size.
        unsafe { device.cmd_copy_buffer(commands, from, to, &[all]) };
    }

    /// What the shaders have said.
    ///
    /// # Safety
    ///
    /// The commands have been submitted, and have finished.
    pub(super) unsafe fn read_log(&self) -> Result<Output> {
        let Some(Logging { copy, entries, .. }) = &self.logging else {
            return Ok(Output::default());
        };
        // SAFETY: the caller's contract, and any bits are a `u32`.
        Output::read(&unsafe { copy.unstaged() }?, entries)
    }
}
