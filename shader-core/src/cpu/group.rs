//! Decides which invocation of a group runs next, and which of them meet at a call.

use std::any::{Any, TypeId};
use std::boxed::Box;
use std::collections::VecDeque;
use std::ops::Range;
use std::string::String;
use std::sync::{Arc, Mutex};
use std::thread::Thread;
use std::vec::Vec;
use std::{format, mem, vec};

use glam::UVec3;

use super::call::{Among, Call};
use super::grid::Invocation;
use super::plan::Plan;

/// What an invocation brings to a call.
pub type Value = Box<dyn Any + Send>;

/// What each invocation of a subgroup brought, if it takes part.
pub type Brought = Arc<Mutex<Vec<Option<Value>>>>;

/// A call, with the type of its value, since one place in a generic function may be several calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival {
    pub call: Call,
    pub kind: TypeId,
}

/// An invocation that has stopped at a call.
pub struct Waiting {
    pub arrival: Arrival,
    pub value: Value,
    pub thread: Thread,
}

/// What is to happen next.
pub enum Step {
    Start(Invocation),
    /// The invocation that waits on this thread goes on.
    Resume(Thread, Brought),
}

/// The invocations of one workgroup or quad.
pub struct Group {
    pub id: UVec3,
    pub steps: VecDeque<Step>,
    /// One for each invocation. When no step is left, those that do not wait have returned.
    pub waiting: Vec<Option<Waiting>>,
    /// For each subgroup, its operations since the last barrier.
    histories: Vec<History>,
}

/// Shows when the order of a subgroup's operations is in doubt.
///
/// A GPU knows the branches and loops that lead to a call, and the CPU only its place in the source. Where a subgroup
/// is split between calls, the earlier one goes first, which is right for branches. A loop or a helper that is called
/// twice may make it wrong, and either shows as the same call being made again.
#[derive(Clone, Default)]
struct History {
    made: Vec<Arrival>,
    /// Those that went ahead of another call, each with that other.
    preferred: Vec<(Arrival, Call)>,
}

impl Group {
    pub fn new(plan: &Plan, id: UVec3) -> Self {
        let (grid, lanes) = (plan.grid, plan.grid.lanes());
        let invocations = (0..lanes).map(|lane| Invocation { grid, group: id, lane });
        let needed = invocations.filter(|invocation| plan.overlaps || !invocation.is_outside());
        Self {
            id,
            steps: needed.map(Step::Start).collect(),
            waiting: (0..lanes).map(|_| None).collect(),
            histories: vec![History::default(); lanes.div_ceil(grid.subgroup_size) as usize],
        }
    }

    /// Adds steps for invocations that wait, once no other can run. It adds none if all have returned.
    pub fn release(&mut self, plan: &Plan) -> Result<(), String> {
        let size = plan.grid.subgroup_size as usize;
        for subgroup in 0..self.histories.len() {
            let lanes = subgroup * size..self.waiting.len().min((subgroup + 1) * size);
            if let Some(first) = self.first_call(subgroup, lanes.clone())? {
                self.resume(lanes, first);
            }
        }
        if self.steps.is_empty() { self.pass_barrier(plan) } else { Ok(()) }
    }

    /// The operation that a subgroup makes next, if any of its invocations waits at one.
    fn first_call(&mut self, subgroup: usize, lanes: Range<usize>) -> Result<Option<Arrival>, String> {
        let arrivals = self.waiting[lanes].iter().flatten().map(|waiting| waiting.arrival);
        let mut arrivals = arrivals.filter(|arrival| arrival.call.among != Among::Workgroup);
        let Some(first) = arrivals.clone().min_by_key(|arrival| arrival.call.location) else {
            return Ok(None);
        };
        if first.call.among == Among::Subgroup {
            let other = arrivals.find(|arrival| *arrival != first);
            self.histories[subgroup].add(first, other.map(|arrival| arrival.call))?;
        }
        Ok(Some(first))
    }

    fn pass_barrier(&mut self, plan: &Plan) -> Result<(), String> {
        let call_of = |lane: usize| self.waiting[lane].as_ref().map(|waiting| waiting.arrival);
        let mut lanes = 0..self.waiting.len();
        let Some((lane, barrier)) = lanes.clone().find_map(|lane| Some((lane, call_of(lane)?))) else {
            return Ok(());
        };
        if let Some(absent) = lanes.find(|other| call_of(*other) != Some(barrier)) {
            let name = |lane| Invocation { grid: plan.grid, group: self.id, lane: lane as u32 };
            let instead = match call_of(absent) {
                Some(other) => format!("waits in {}", other.call),
                None => "has returned".into(),
            };
            return Err(format!(
                "{} waits in {}, but {} {instead}\n\
                 help: make every invocation of the workgroup reach the same barrier",
                name(lane),
                barrier.call,
                name(absent),
            ));
        }
        self.histories.fill(History::default());
        self.resume(0..self.waiting.len(), barrier);
        Ok(())
    }

    /// Lets those of `lanes` go on that wait at this call.
    fn resume(&mut self, lanes: Range<usize>, arrival: Arrival) {
        let (brought, mut values) = (Brought::default(), Vec::new());
        for lane in &mut self.waiting[lanes] {
            values.push(lane.take_if(|waiting| waiting.arrival == arrival).map(|waiting| {
                self.steps.push_back(Step::Resume(waiting.thread, brought.clone()));
                waiting.value
            }));
        }
        mem::swap(&mut *super::schedule::lock(&brought), &mut values);
    }
}

impl History {
    /// Notes that `first` is made, while other invocations may wait at `other`.
    fn add(&mut self, first: Arrival, other: Option<Call>) -> Result<(), String> {
        if !self.made.contains(&first) {
            self.made.push(first);
            self.preferred.extend(other.map(|other| (first, other)));
            return Ok(());
        }
        let earlier = self.preferred.iter().find(|(arrival, _)| *arrival == first);
        match other.or(earlier.map(|(_, other)| *other)) {
            None => Ok(()),
            Some(other) => Err(format!(
                "a subgroup is split between {} and {other}, and makes the former more than once, \
                 so the CPU cannot tell which invocations take part together\n\
                 help: let the whole subgroup make both calls, with a neutral value where there is nothing to add",
                first.call,
            )),
        }
    }
}
