//! The thread that waits for saves, and compiles what they touch.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use shader_interface::{Entry, Interface, Recipe};

use crate::compile::{Accepted, Builder, Inputs};
use crate::render::print;
use crate::sources::{Changes, Sources};
use crate::subscription::Group;

/// Only address space, until the front end's recursion uses it.
const STACK_SIZE: usize = 256 << 20;
/// How long the events of one save are gathered.
const GATHERING: Duration = Duration::from_millis(2);
/// How long errors are held back. A file that is missing or cut short may be in the middle of a save.
const DOUBT: Duration = Duration::from_millis(100);

enum Message {
    Watch(&'static Group),
    Event(notify::Event),
}

/// Has the thread keep a group up to date.
pub(crate) fn watch(group: &'static Group) {
    static SERVICE: LazyLock<Result<Sender<Message>, String>> = LazyLock::new(start);
    let is_absent =
        |recipe: &Recipe| !Path::new(recipe.home.folder).join(recipe.home.root_file).exists();
    let watched = match group.stages.iter().find(|(_, recipe)| is_absent(recipe)) {
        Some((_, recipe)) => Err(format!("its source is no longer in `{}`", recipe.home.folder)),
        None => SERVICE.clone().and_then(|service| {
            service
                .send(Message::Watch(group))
                .map_err(|_| "the watching thread has stopped".to_owned())
        }),
    };
    if let Err(cause) = watched {
        let warning =
            format!("warning: {} will not be reloaded: {cause}", names(group.stages.iter()));
        print(&warning);
        group.state().error = Some(warning);
    }
}

fn start() -> Result<Sender<Message>, String> {
    let (sender, messages) = mpsc::channel();
    let events = sender.clone();
    let forward = move |event: notify::Result<notify::Event>| {
        // Events may have been lost with an error.
        let event = event
            .unwrap_or_else(|_| notify::Event::default().set_flag(notify::event::Flag::Rescan));
        let _ = events.send(Message::Event(event));
    };
    let watcher = notify::recommended_watcher(forward)
        .map_err(|cause| format!("files cannot be watched: {cause}"))?;
    let run = move || {
        let sources = Rc::new(RefCell::new(Sources::new(watcher)));
        Service { messages, builder: Builder::new(sources.clone()), sources, jobs: Vec::new() }
            .run();
    };
    let spawned =
        thread::Builder::new().name("shader reload".to_owned()).stack_size(STACK_SIZE).spawn(run);
    spawned.map(|_| sender).map_err(|cause| format!("the watching thread did not start: {cause}"))
}

/// A group, and what the thread knows about it.
struct Job {
    group: &'static Group,
    /// What it was last compiled from.
    inputs: Inputs,
    /// The digests of the words that were last handed out.
    digests: Vec<u64>,
    is_stale: bool,
    /// The errors that are still to be printed.
    errors: Vec<String>,
}

struct Service {
    messages: Receiver<Message>,
    sources: Rc<RefCell<Sources>>,
    builder: Builder,
    /// A save may touch any in its crate, so the likeliest come first: that whose entry point is just above the edit,
    /// and then those that changed last.
    jobs: Vec<Job>,
}

impl Service {
    fn run(mut self) {
        loop {
            if let Some(index) = self.jobs.iter().position(|job| job.is_stale) {
                self.compile(index);
            } else if self.jobs.iter().all(|job| job.errors.is_empty()) {
                self.wait(Duration::from_secs(3600));
            } else if !self.wait(DOUBT) {
                self.print_errors();
            }
        }
    }

    /// Waits at most so long for a new group or a changed file, and says whether one came.
    fn wait(&mut self, longest: Duration) -> bool {
        let end = Instant::now() + longest;
        while let Ok(message) =
            self.messages.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            let may_have_changed = self.receive(message);
            if may_have_changed {
                thread::sleep(GATHERING);
            }
            self.catch_up(may_have_changed);
            if self.jobs.iter().any(|job| job.is_stale) {
                return true;
            }
        }
        false
    }

    /// Says whether a file may have changed.
    fn receive(&mut self, message: Message) -> bool {
        match message {
            Message::Event(event) => return self.sources.borrow_mut().note(&event),
            Message::Watch(group) => self.jobs.push(Job {
                group,
                inputs: Inputs::default(),
                digests: group.stages.iter().map(|(_, recipe)| recipe.digest).collect(),
                is_stale: true,
                errors: Vec::new(),
            }),
        }
        false
    }

    /// Takes the messages that are waiting, and marks the jobs whose files have changed.
    fn catch_up(&mut self, mut may_have_changed: bool) {
        while let Ok(message) = self.messages.try_recv() {
            may_have_changed |= self.receive(message);
        }
        let changes =
            if may_have_changed { self.sources.borrow_mut().refresh() } else { Changes::new() };
        if changes.is_empty() {
            return;
        }
        self.builder.forget(&changes);
        for job in &mut self.jobs {
            job.is_stale |= changes.keys().any(|file| job.inputs.files.contains(file));
        }
        let distances = self
            .jobs
            .iter()
            .enumerate()
            .filter_map(|(index, job)| Some((job.lines_to(&changes)?, index)));
        if let Some((_, nearest)) = distances.min() {
            self.jobs[..=nearest].rotate_right(1);
        }
    }

    fn compile(&mut self, index: usize) {
        let job = &mut self.jobs[index];
        (job.is_stale, job.inputs, job.errors) = (false, Inputs::default(), Vec::new());
        let mut stages = Vec::new();
        for (built, recipe) in &job.group.stages {
            match self.builder.compile(built, recipe, &mut job.inputs) {
                Ok(stage) => stages.push(stage),
                Err(errors) => job.errors.extend(errors),
            }
        }
        // What was read may have been half of a save.
        self.catch_up(false);
        let job = &mut self.jobs[index];
        if !job.is_stale && job.errors.is_empty() && job.publish(stages) {
            self.jobs[..=index].rotate_right(1);
        }
    }

    /// Prints each error once, however many pipelines it stops.
    fn print_errors(&mut self) {
        let (mut printed, mut stopped) = (Vec::new(), Vec::new());
        for job in self.jobs.iter_mut().filter(|job| !job.errors.is_empty()) {
            job.group.state().error = Some(job.errors.join("\n\n"));
            stopped.extend(&job.group.stages);
            for error in std::mem::take(&mut job.errors) {
                let place = |error: &str| String::from_iter(error.lines().take(2));
                if !printed.contains(&place(&error)) {
                    print(&format!("{error}\n"));
                    printed.push(place(&error));
                }
            }
        }
        print(&format!("not reloaded: {}", names(stopped.into_iter())));
    }
}

impl Job {
    /// How far below the name of one of its entry points the nearest change is.
    fn lines_to(&self, changes: &Changes) -> Option<usize> {
        self.inputs
            .places
            .iter()
            .filter_map(|(file, line)| changes.get(file)?.checked_sub(*line))
            .min()
    }

    /// Hands out the stages that differ from the last ones, and says whether there were any.
    fn publish(&mut self, stages: Vec<Accepted>) -> bool {
        let (mut state, mut changed, mut lines) = (self.group.state(), Vec::new(), Vec::new());
        for (index, Accepted { compiled, warnings }) in stages.into_iter().enumerate() {
            let (stage @ (built, _), digest) = (&self.group.stages[index], compiled.digest());
            if std::mem::replace(&mut self.digests[index], digest) != digest {
                // An entry point is plain data that anything may have copied, so its words are never freed.
                let interface =
                    Interface { messages: compiled.interface.messages, ..built.interface };
                state.entries[index] = Entry { spirv: compiled.words.leak(), interface, ..*built };
                changed.push(stage);
                lines.extend(warnings.into_iter().map(|warning| warning + "\n"));
            }
        }
        let (had_error, is_changed) = (state.error.take().is_some(), !changed.is_empty());
        state.version += u64::from(is_changed);
        drop(state);
        if is_changed {
            lines.push(format!("reloaded {}", names(changed.into_iter())));
        } else if had_error {
            lines.push(format!("up to date again: {}", names(self.group.stages.iter())));
        }
        lines.iter().for_each(|line| print(line));
        is_changed
    }
}

fn names<'a>(stages: impl Iterator<Item = &'a (Entry, &'static Recipe)>) -> String {
    let names: BTreeSet<_> =
        stages.map(|(_, recipe)| format!("`{}`", recipe.path.join("::"))).collect();
    Vec::from_iter(names).join(", ")
}
