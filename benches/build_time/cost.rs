//! The time and the memory that a command takes. This needs Unix.

use std::process::Command;
use std::time::Instant;
use std::{fmt, io, mem, ops};

use crate::Result;

/// What a process and its children took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Milliseconds on the clock.
    pub wall: f64,
    /// Milliseconds on all processors, which other work on the machine changes far less.
    pub cpu: f64,
    /// The peak memory of the largest process.
    pub megabytes: f64,
}

impl Cost {
    /// Runs a command, which must succeed.
    pub fn of(command: &mut Command) -> Result<Self> {
        let start = Instant::now();
        let child =
            command.spawn().map_err(|error| format!("{command:?} did not start: {error}"))?;
        // SAFETY: `rusage` holds only integers.
        let (mut status, mut usage) = (0, unsafe { mem::zeroed::<libc::rusage>() });
        // SAFETY: both pointers are to locals, and nothing else waits for this child.
        if unsafe { libc::wait4(child.id().try_into()?, &mut status, 0, &mut usage) } < 0 {
            return Err(io::Error::last_os_error().into());
        }
        if status != 0 {
            return Err(format!("{command:?} failed").into());
        }
        let milliseconds =
            |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
        let memory_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        Ok(Self {
            wall: start.elapsed().as_secs_f64() * 1e3,
            cpu: milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
            megabytes: usage.ru_maxrss as f64 * memory_unit / 1e6,
        })
    }

    fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        Self {
            wall: operation(self.wall, other.wall),
            cpu: operation(self.cpu, other.cpu),
            megabytes: operation(self.megabytes, other.megabytes),
        }
    }
}

/// The least that each command of a round took, since other work on the machine only ever adds to it.
pub fn least<const COUNT: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[Cost; COUNT]>,
) -> Result<[Cost; COUNT]> {
    let mut least = round()?;
    for _ in 1..rounds {
        for (least, cost) in least.iter_mut().zip(round()?) {
            *least = least.combine(cost, f64::min);
        }
    }
    Ok(least)
}

impl ops::Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, f64::sub)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cpu {
            ..1e3 => write!(formatter, "{:.0} ms (CPU {:.0})", self.wall, self.cpu),
            _ => write!(formatter, "{:.1} s (CPU {:.1})", self.wall / 1e3, self.cpu / 1e3),
        }
    }
}
