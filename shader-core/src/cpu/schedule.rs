//! Runs invocations one at a time, in an order that never varies.
//!
//! An invocation that waits keeps its thread, which hands the turn to another. A shader that never waits runs wholly
//! on the thread that started it.

use std::any::Any;
use std::boxed::Box;
use std::panic::resume_unwind;
use std::string::String;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, Thread, ThreadId};
use std::vec::Vec;
use std::{eprintln, format};

use super::current::{self, Refusal};
use super::grid::Invocation;
use super::group::{Arrival, Brought, Group, Step, Value, Waiting};
use super::plan::Plan;

/// Runs one invocation from start to end.
type Body<'a> = &'a (dyn Fn(&Invocation) + Sync);

/// What the threads of one run share.
pub struct Scheduler {
    pub plan: Plan,
    state: Mutex<State>,
}

struct State {
    group: Group,
    /// The one thread that may run, until the run is over.
    turn: Option<ThreadId>,
    threads: Vec<Thread>,
    /// The threads on which no invocation waits.
    idle: Vec<Thread>,
    /// Why there can be no more threads.
    shortage: Option<std::io::Error>,
    failure: Option<Failure>,
}

enum Failure {
    Refused(String),
    Panicked(Invocation, Box<dyn Any + Send>),
}

/// What unwinds an invocation that was waiting when the run failed.
struct Abandoned;

/// Locks a mutex whatever has panicked, since a failed run is reported in any case.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `body` for every invocation of the plan's grid, and panics if one does.
#[track_caller]
pub fn run(plan: Plan, body: Body<'_>) {
    let Some(first) = plan.grid.first_group() else { return };
    let state = State {
        group: Group::new(&plan, first),
        turn: Some(thread::current().id()),
        threads: [thread::current()].into(),
        idle: Vec::new(),
        shortage: None,
        failure: None,
    };
    let scheduler = Arc::new(Scheduler { plan, state: Mutex::new(state) });
    thread::scope(|scope| scheduler.work(scope, body));
    let failure = lock(&scheduler.state).failure.take();
    if let Some(failure) = failure {
        failure.report(&scheduler.plan.entry.name.to_string_lossy());
    }
}

impl Scheduler {
    /// Starts invocations on this thread whenever it has the turn, until the run is over.
    fn work<'s>(self: &'s Arc<Self>, scope: &'s Scope<'s, '_>, body: Body<'s>) {
        while let Some(mut state) = self.await_turn() {
            match state.next_step(&self.plan) {
                None => {}
                Some(Step::Resume(thread, _)) => {
                    let thread = thread.clone();
                    state.idle.push(thread::current());
                    hand_over(state, &thread);
                }
                Some(&Step::Start(invocation)) => {
                    state.group.steps.pop_front();
                    self.keep_a_spare(&mut state, scope, body);
                    drop(state);
                    if let Err(payload) = current::enter(self, invocation, body) {
                        lock(&self.state).end(Some(Failure::new(invocation, payload)));
                    }
                }
            }
        }
    }

    /// Makes sure of a thread that can take over if the next invocation waits, where `scope` is out of reach.
    fn keep_a_spare<'s>(self: &'s Arc<Self>, state: &mut State, scope: &'s Scope<'s, '_>, body: Body<'s>) {
        if state.idle.is_empty() && state.shortage.is_none() && !state.group.steps.is_empty() {
            let name = self.plan.entry.name.to_string_lossy().into_owned();
            match thread::Builder::new().name(name).spawn_scoped(scope, move || self.work(scope, body)) {
                Ok(handle) => {
                    state.threads.push(handle.thread().clone());
                    state.idle.push(handle.thread().clone());
                }
                Err(error) => state.shortage = Some(error),
            }
        }
    }

    /// Lets others run until this invocation's call is complete.
    pub fn meet(&self, invocation: &Invocation, arrival: Arrival, value: Value) -> Brought {
        let mut state = lock(&self.state);
        if state.turn.is_some() {
            let waiting = Waiting { arrival, value, thread: thread::current() };
            state.group.waiting[invocation.lane as usize] = Some(waiting);
        }
        match state.next_thread(&self.plan) {
            Some(next) => hand_over(state, &next),
            None => drop(state),
        }
        match self.await_turn().and_then(|mut state| state.group.steps.pop_front()) {
            Some(Step::Resume(_, brought)) => brought,
            _ => resume_unwind(Box::new(Abandoned)),
        }
    }

    /// The state once this thread has the turn, or `None` once the run is over.
    fn await_turn(&self) -> Option<MutexGuard<'_, State>> {
        let own = thread::current().id();
        loop {
            let state = lock(&self.state);
            if state.turn? == own {
                return Some(state);
            }
            drop(state);
            thread::park();
        }
    }
}

fn hand_over(mut state: MutexGuard<'_, State>, thread: &Thread) {
    state.turn = Some(thread.id());
    drop(state);
    thread.unpark();
}

impl State {
    /// The next step, in this group or the following one. Without one, the run is over.
    fn next_step(&mut self, plan: &Plan) -> Option<&Step> {
        self.turn?;
        if self.group.steps.is_empty()
            && let Err(message) = self.group.release(plan)
        {
            self.end(Some(Failure::Refused(message)));
            return None;
        }
        if self.group.steps.is_empty() {
            match plan.grid.group_after(self.group.id) {
                Some(next) => self.group = Group::new(plan, next),
                None => self.end(None),
            }
        }
        self.group.steps.front()
    }

    /// The thread for the next step, when this one cannot start an invocation.
    fn next_thread(&mut self, plan: &Plan) -> Option<Thread> {
        if let Step::Resume(thread, _) = self.next_step(plan)? {
            return Some(thread.clone());
        }
        let spare = self.idle.pop();
        if spare.is_none() {
            let cause = self.shortage.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
            self.end(Some(Failure::Refused(format!(
                "each invocation that waits needs a thread, and the system gives no more{cause}\n\
                 help: use a smaller workgroup"
            ))));
        }
        spare
    }

    /// Ends the run, unless it is over already.
    fn end(&mut self, failure: Option<Failure>) {
        if self.turn.take().is_some() {
            self.failure = failure;
            self.threads.iter().for_each(Thread::unpark);
        }
    }
}

impl Failure {
    fn new(invocation: Invocation, payload: Box<dyn Any + Send>) -> Self {
        match payload.downcast::<Refusal>() {
            Ok(refusal) => Self::Refused(refusal.0),
            Err(payload) => Self::Panicked(invocation, payload),
        }
    }

    #[track_caller]
    fn report(self, name: &str) -> ! {
        let (invocation, payload) = match self {
            Self::Refused(message) => panic!("`{name}` cannot run on the CPU: {message}"),
            Self::Panicked(invocation, payload) => (invocation, payload),
        };
        let text = payload.downcast_ref::<String>().map(String::as_str);
        if let Some(message) = text.or(payload.downcast_ref::<&str>().copied()) {
            panic!("`{name}` panicked in {invocation}: {message}");
        }
        eprintln!("`{name}` panicked in {invocation}");
        resume_unwind(payload)
    }
}
