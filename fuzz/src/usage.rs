//! The CPU time and the memory that this process has used, as Linux reports them.

use std::fs;
use std::time::Duration;

use crate::Result;

/// The CPU time of the calling thread.
pub fn thread_time() -> Result<Duration> {
    // The kernel brings the figure up to date only when it schedules.
    std::thread::sleep(Duration::from_micros(1));
    let statistics = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(statistics.split(' ').next().unwrap_or_default().parse()?))
}

/// The CPU time of all threads, in steps of 10 ms.
pub fn process_time() -> Result<Duration> {
    let statistics = fs::read_to_string("/proc/self/stat")?;
    let after_name = statistics.rsplit(") ").next().unwrap_or_default();
    let ticks = after_name.split(' ').skip(11).take(2).map(str::parse::<u64>);
    Ok(Duration::from_millis(10 * ticks.sum::<std::result::Result<u64, _>>()?))
}

/// The most memory that was ever resident, in MiB.
pub fn peak_mebibytes() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? >> 10)
}
