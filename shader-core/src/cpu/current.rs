//! The invocation that this thread is running, as the operations in a shader see it.

use std::any::TypeId;
use std::boxed::Box;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::string::String;
use std::sync::Arc;
use std::{format, thread};

use super::call::{Among, Call, Exchange};
use super::grid::Invocation;
use super::group::Arrival;
pub use super::registry::texels;
use super::schedule::{Scheduler, lock};

#[derive(Clone)]
struct Current {
    scheduler: Arc<Scheduler>,
    invocation: Invocation,
    is_helper: bool,
}

std::thread_local! {
    static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) };
}

/// What unwinds an invocation that the CPU cannot run faithfully. It holds the cause and the fix.
pub struct Refusal(pub String);

/// What unwinds a fragment that is killed.
struct Killed;

/// Ends the run with this message, which the dispatcher reports.
pub fn refuse(message: String) -> ! {
    resume_unwind(Box::new(Refusal(message)))
}

/// Runs `body` as this invocation, and catches its panic.
pub fn enter(
    scheduler: &Arc<Scheduler>,
    invocation: Invocation,
    body: &(dyn Fn(&Invocation) + Sync),
) -> thread::Result<()> {
    let is_helper = invocation.is_outside();
    let outer = CURRENT.replace(Some(Current { scheduler: scheduler.clone(), invocation, is_helper }));
    let result = catch_unwind(AssertUnwindSafe(|| body(&invocation)));
    CURRENT.set(outer);
    result
}

/// What `shader` returns, unless its fragment is thrown away.
pub fn unless_discarded<R>(shader: impl FnOnce() -> R) -> Option<R> {
    match catch_unwind(AssertUnwindSafe(shader)) {
        Ok(result) => {
            let is_helper = CURRENT.with_borrow(|current| current.as_ref().is_some_and(|it| it.is_helper));
            (!is_helper).then_some(result)
        }
        Err(payload) if payload.is::<Killed>() => None,
        Err(payload) => resume_unwind(payload),
    }
}

#[track_caller]
fn current(operation: &str) -> Current {
    let Some(current) = CURRENT.with_borrow(Clone::clone) else {
        panic!(
            "`{operation}` needs the invocations around this one, which a plain call does not have\n\
             help: run the entry point with `shader::cpu::dispatch` or `shader::cpu::draw`"
        )
    };
    current
}

#[track_caller]
fn current_fragment(operation: &str) -> Current {
    let current = CURRENT.with_borrow(Clone::clone);
    let Some(current) = current.filter(|current| current.invocation.grid.pixels.is_some()) else {
        panic!(
            "`{operation}` needs a fragment and its neighbours\n\
             help: run the entry point with `shader::cpu::draw`"
        )
    };
    current
}

/// Waits until the others have come to this call.
#[track_caller]
pub fn wait(call: Call) {
    let Current { scheduler, invocation, .. } = current(call.operation);
    scheduler.meet(&invocation, Arrival { call, kind: TypeId::of::<()>() }, Box::new(()));
}

/// Waits until the subgroup has come to this call, and gives the value that each invocation brought.
#[track_caller]
pub fn exchange<T: Copy + Send + 'static>(call: Call, value: T) -> Exchange<T> {
    let Current { scheduler, invocation, .. } = match call.among {
        Among::Quad => current_fragment(call.operation),
        _ => current(call.operation),
    };
    let arrival = Arrival { call, kind: TypeId::of::<T>() };
    let brought = scheduler.meet(&invocation, arrival, Box::new(value));
    let values = lock(&brought).iter().map(|value| value.as_ref()?.downcast_ref().copied()).collect();
    Exchange { lane: invocation.subgroup_lane() as usize, values }
}

/// The invocation's place in its subgroup, and the size of that.
#[track_caller]
pub fn subgroup_seat(operation: &str) -> (u32, u32) {
    let invocation = current(operation).invocation;
    (invocation.subgroup_lane(), invocation.grid.subgroup_size)
}

/// Refuses an operation by which invocations see each other's writes, if each has its own copy of a buffer.
pub fn share_buffers(operation: &str, fix: &str) {
    let copied = CURRENT.with_borrow(|current| current.as_ref()?.scheduler.plan.copied);
    if let Some(name) = copied {
        refuse(format!(
            "`{operation}` lets invocations see each other's writes to `{name}`, \
             and on the CPU nothing may change memory behind a `&mut`\n\
             help: take `{name}` by `&`, and {fix}"
        ));
    }
}

/// The pixel of this fragment.
#[track_caller]
pub fn pixel(operation: &str) -> glam::UVec2 {
    current_fragment(operation).invocation.global_id().truncate()
}

#[track_caller]
pub fn kill() -> ! {
    current_fragment("kill");
    resume_unwind(Box::new(Killed))
}

#[track_caller]
pub fn demote() {
    let current = current_fragment("demote_to_helper_invocation");
    if let Some(name) = current.scheduler.plan.writable() {
        refuse(format!(
            "a demoted fragment goes on running, and the CPU cannot drop its writes to `{name}`\n\
             help: use `kill`, after the last derivative"
        ));
    }
    CURRENT.set(Some(Current { is_helper: true, ..current }));
}

#[track_caller]
pub fn is_helper() -> bool {
    current_fragment("is_helper_invocation").is_helper
}
