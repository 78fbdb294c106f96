//! Runs the sides of one kernel in turns, on the same buffers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bytemuck::NoUninit;
use shader::interface::Entry;
use shader::runtime::{Commands, Device, Resource, UntypedBindings};

use crate::Result;
use crate::output::{Agreement, Output};
use crate::side::{Side, Variants, size_without_names};

/// How long the device runs a kernel before anything counts, to bring its clocks up.
const WARM_UP: Duration = Duration::from_millis(400);
/// A multiple of the number of sides, so that each has every position equally often.
const ROUNDS: usize = 25;

pub struct Bench {
    pub device: Device,
    pub twins: Option<PathBuf>,
    pub is_quick: bool,
}

/// A kernel with its data.
pub struct Contest {
    pub size: String,
    pub work: Work,
    pub output: Output,
    /// The word at an index of the output after one run, worked out on the CPU.
    pub expected: Box<dyn Fn(usize) -> u32>,
    pub agreement: Agreement,
}

/// What a device lacks for a kernel, which is then left out.
#[derive(Debug)]
pub struct Unsuitable(pub &'static str);

impl std::fmt::Display for Unsuitable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "the device has no {}", self.0)
    }
}

impl std::error::Error for Unsuitable {}

/// What one run consists of.
pub enum Work {
    Dispatches(Vec<Dispatch>),
    /// A fragment shader, and how to draw with any module that has its interface.
    Draw(Box<Variants>, Box<dyn Fn(Entry) -> Result<Job>>),
}

/// Records one run of one side.
pub type Job = Box<dyn Fn(&mut Commands) -> Result>;

#[derive(Clone)]
pub struct Dispatch {
    shader: Variants,
    groups: [u32; 3],
    bindings: UntypedBindings,
}

/// What came of a contest. A side whose compiler is not installed is left out.
pub struct Outcome {
    pub size: String,
    pub scores: BTreeMap<Side, Score>,
    pub faults: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Score {
    pub time: Duration,
    pub bytes: usize,
}

/// A side that is ready to run.
struct Runner {
    side: Side,
    job: Job,
    bytes: usize,
}

impl Dispatch {
    /// `buffers` are in the order of the shader's parameters.
    pub fn new<const N: usize>(shader: Variants, groups: [u32; 3], buffers: [Resource; N]) -> Self {
        let descriptors = shader.default.interface.descriptors.iter().zip(buffers);
        let bindings = descriptors.fold(UntypedBindings::default(), |bindings, (slot, buffer)| {
            bindings.bind(slot.parameter, buffer)
        });
        Self { shader, groups, bindings }
    }

    pub fn push_constants(self, value: &impl NoUninit) -> Self {
        Self { bindings: self.bindings.push_constants(value), ..self }
    }
}

impl From<Dispatch> for Work {
    fn from(dispatch: Dispatch) -> Self {
        Self::Dispatches(vec![dispatch])
    }
}

impl Bench {
    /// The first, or the second in a quick run.
    pub fn choose<T>(&self, full: T, quick: T) -> T {
        if self.is_quick { quick } else { full }
    }

    pub fn run(&self, mut contest: Contest) -> Result<Outcome> {
        let indices = contest.output.sample_indices();
        let expected: Vec<_> = indices.iter().map(|&index| (contest.expected)(index)).collect();
        let mut references = vec![("the CPU", expected)];
        let (mut runners, mut faults) = (Vec::new(), Vec::new());
        for side in Side::ALL {
            let mut enter = || -> Result {
                let Some(runner) = self.prepare(side, &contest.work)? else { return Ok(()) };
                let found = contest.output.after(&self.device, &runner.job, &indices)?;
                for (name, reference) in &references {
                    let verdict = contest.agreement.check(&indices, &found, reference);
                    verdict.map_err(|difference| format!("differs from {name}: {difference}"))?;
                }
                references.push((side.name(), found));
                runners.push(runner);
                Ok(())
            };
            faults.extend(enter().err().map(|error| format!("{}: {error}", side.name())));
        }

        let start = Instant::now();
        while !self.is_quick && start.elapsed() < WARM_UP {
            self.medians(&runners, 1)?;
        }
        let times = self.medians(&runners, self.choose(ROUNDS, 1))?;
        let scores = runners.iter().zip(times);
        let scores =
            scores.map(|(&Runner { side, bytes, .. }, time)| (side, Score { time, bytes }));
        Ok(Outcome { size: contest.size, scores: scores.collect(), faults })
    }

    fn prepare(&self, side: Side, work: &Work) -> Result<Option<Runner>> {
        let shaders: BTreeMap<_, _> = match work {
            Work::Dispatches(all) => all.iter().map(|one| (one.shader.name, &one.shader)).collect(),
            Work::Draw(shader, _) => [(shader.name, &**shader)].into(),
        };
        let mut entries = BTreeMap::new();
        for (name, shader) in shaders {
            let Some(entry) = side.entry(shader, self.twins.as_deref())? else { return Ok(None) };
            entries.insert(name, entry);
        }
        let job = match work {
            Work::Dispatches(dispatches) => self.dispatching(dispatches.clone(), &entries)?,
            Work::Draw(shader, drawing) => drawing(entries[shader.name])?,
        };
        let bytes = entries.values().map(|entry| size_without_names(entry.spirv)).sum();
        Ok(Some(Runner { side, job, bytes }))
    }

    fn dispatching(
        &self,
        dispatches: Vec<Dispatch>,
        entries: &BTreeMap<&'static str, Entry>,
    ) -> Result<Job> {
        let mut pipelines = BTreeMap::new();
        for (&name, entry) in entries {
            // SAFETY: every side has the default's interface, and no index leaves the buffers of a contest.
            pipelines.insert(name, unsafe { self.device.untyped_compute_pipeline(entry) }?);
        }
        Ok(Box::new(move |commands| {
            for Dispatch { shader, groups, bindings } in &dispatches {
                commands.dispatch(&pipelines[shader.name], *groups, bindings)?;
            }
            Ok(())
        }))
    }

    /// The median time of each runner, from one submission in which each round starts with the next one.
    fn medians(&self, runners: &[Runner], rounds: usize) -> Result<Vec<Duration>> {
        let count = runners.len();
        let turns = (0..rounds * count).map(|turn| (turn + turn / count) % count);
        let mut commands = self.device.commands()?;
        commands.timestamp()?;
        for runner in turns.clone() {
            (runners[runner].job)(&mut commands)?;
            commands.timestamp()?;
        }
        let mut times = vec![Vec::new(); count];
        for (runner, &time) in turns.zip(commands.run()?.intervals()) {
            times[runner].push(time);
        }
        Ok(times.iter_mut().map(|times| *times.select_nth_unstable(rounds / 2).1).collect())
    }
}
