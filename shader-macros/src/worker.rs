//! The thread that runs the front end.
//!
//! It lives as long as the compiler process, so that what one entry point parsed serves the next. It also has the
//! deep stack that recursive descent needs, which rustc's own thread may lack.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::thread;

use shader_frontend::Compiler;
use shader_frontend::api::Diagnostic;

const THREAD_NAME: &str = "shader compiler";
/// Only address space, until it is used.
const STACK_SIZE: usize = 256 << 20;

type Job = Box<dyn FnOnce(&mut Option<Compiler>) + Send>;

static WORKER: LazyLock<std::io::Result<Sender<Job>>> = LazyLock::new(start);

thread_local! {
    /// What the last panic on this thread said, and where.
    static PANIC_REPORT: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `task` on the worker and waits for it. The error is a message for the user.
pub fn run<T: Send + 'static>(
    task: impl FnOnce(&mut Compiler) -> T + Send + 'static,
) -> Result<T, String> {
    let jobs = WORKER
        .as_ref()
        .map_err(|error| format!("could not start the shader compiler's thread: {error}"))?;
    let (reply, result) = mpsc::channel();
    let job = move |compiler: &mut Option<Compiler>| {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            // A panic drops the compiler, whose caches may then be half updated.
            let mut taken = compiler.take().unwrap_or_default();
            let value = task(&mut taken);
            *compiler = Some(taken);
            value
        }));
        // The receiver waits for exactly this message, so it is still there.
        let _ = reply.send(outcome.map_err(|_| PANIC_REPORT.take()));
    };
    let _fallback = FallbackTokens::enter();
    let outcome = jobs.send(Box::new(job)).ok().and_then(|()| result.recv().ok());
    outcome
        .unwrap_or_else(|| Err("its thread has stopped".to_owned()))
        .map_err(|report| internal_error(&report))
}

/// The message for a failure that no shader should be able to cause.
pub fn internal_error(report: &str) -> String {
    Diagnostic::internal(report).message
}

fn start() -> std::io::Result<Sender<Job>> {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match thread::current().name() {
        Some(THREAD_NAME) => PANIC_REPORT.set(panic.to_string().replace('\n', " ")),
        _ => previous_hook(panic),
    }));
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::Builder::new().name(THREAD_NAME.to_owned()).stack_size(STACK_SIZE).spawn(
        move || {
            let mut compiler = None;
            jobs.into_iter().for_each(|job| job(&mut compiler));
        },
    )?;
    Ok(sender)
}

/// While this lives, proc_macro2 uses its own tokens in the whole process: rustc's exist only on rustc's thread.
struct FallbackTokens;

impl FallbackTokens {
    fn enter() -> Self {
        proc_macro2::fallback::force();
        Self
    }
}

impl Drop for FallbackTokens {
    fn drop(&mut self) {
        proc_macro2::fallback::unforce();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_message_and_the_next_shader_still_compiles() {
        let message = run::<()>(|_| panic!("first line\nsecond line")).unwrap_err();
        let (cause, help) = message.split_once('\n').unwrap();
        assert!(cause.starts_with("the shader compiler failed: panicked at "), "{cause}");
        assert!(
            cause.contains("worker.rs") && cause.ends_with("first line second line"),
            "{cause}"
        );
        assert!(
            help.starts_with("help: this is a bug in the `shader` crate") && !help.contains('\n'),
            "{help}"
        );
        assert_eq!(run(|_| 7), Ok(7));
    }
}
