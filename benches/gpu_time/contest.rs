//! Runs one shader and its twin in turns, on the same buffers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use shader::interface::Entry;
use shader::runtime::{Device, UntypedBindings};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How long the device runs before anything counts, to bring its clocks up.
const WARM_UP: Duration = Duration::from_secs(1);
const ROUNDS: usize = 31;

pub struct Bench {
    pub device: Device,
    pub twins: Option<PathBuf>,
}

/// A compute shader whose descriptors are its inputs and then its output.
pub struct Contest<'a> {
    pub name: &'a str,
    pub size: String,
    pub entry: Entry,
    pub groups: [u32; 3],
    pub push_constants: &'a [u32],
    pub inputs: &'a [&'a [f32]],
    /// What the output holds at the start.
    pub output: &'a [f32],
    /// Checks the output after one dispatch.
    pub is_right: &'a dyn Fn(&[u32]) -> bool,
}

impl Bench {
    pub fn run(&self, contest: Contest<'_>) -> Result {
        let Contest { name, entry, groups, .. } = contest;
        let twin = Entry { name: c"main", spirv: self.twin(name)?.leak(), ..entry };
        // SAFETY: the twin is valid and has the same interface, and no index of either leaves these buffers.
        let pipelines = unsafe {
            [
                self.device.untyped_compute_pipeline(&entry)?,
                self.device.untyped_compute_pipeline(&twin)?,
            ]
        };

        let mut output = self.device.buffer(contest.output)?;
        let inputs: Vec<_> = contest
            .inputs
            .iter()
            .map(|input| self.device.buffer(input))
            .collect::<std::result::Result<_, _>>()?;
        let mut push_constants = [0; 32];
        push_constants[..contest.push_constants.len()].copy_from_slice(contest.push_constants);
        let buffers = entry.interface.descriptors.iter().zip(inputs.iter().chain([&output]));
        let bindings = buffers.fold(
            UntypedBindings::default().push_constants(&push_constants),
            |bindings, (descriptor, buffer)| bindings.bind(descriptor.parameter, buffer),
        );

        for (pipeline, language) in pipelines.iter().zip(["Rust", "GLSL"]) {
            output.write(contest.output)?;
            pipeline.dispatch(groups, &bindings)?;
            if !(contest.is_right)(&output.cast::<u32>()?.read()?) {
                return Err(format!("the {language} version of {name} gives wrong results").into());
            }
        }

        // Each goes first in every other round.
        let turns = || (0..ROUNDS).flat_map(|round| [round % 2, 1 - round % 2]);
        let start = Instant::now();
        let timings = loop {
            let is_warm = start.elapsed() >= WARM_UP;
            let mut commands = self.device.commands()?;
            commands.timestamp()?;
            for side in turns() {
                commands.dispatch(&pipelines[side], groups, &bindings)?;
                commands.timestamp()?;
            }
            let timings = commands.run()?;
            if is_warm {
                break timings;
            }
        };
        let [rust, glsl] = [0, 1].map(|wanted| {
            let own = turns().zip(timings.intervals()).filter(|&(side, _)| side == wanted);
            let mut times: Vec<_> = own.map(|(_, time)| time).collect();
            times.sort_unstable();
            times[ROUNDS / 2].as_secs_f64() * 1e3
        });
        println!(
            "| {name} | {} | {rust:.3} ms | {glsl:.3} ms | {:.3} |",
            contest.size,
            rust / glsl
        );
        Ok(())
    }

    fn twin(&self, name: &str) -> Result<Vec<u32>> {
        let directory = self.twins.as_deref().unwrap_or(Path::new(env!("CARGO_TARGET_TMPDIR")));
        let compiled = directory.join(format!("{name}.spv"));
        if self.twins.is_none() || !compiled.exists() {
            std::fs::create_dir_all(directory)?;
            let source = format!("{}/benches/twins/{name}.comp", env!("CARGO_MANIFEST_DIR"));
            let mut glslang = Command::new("glslang");
            glslang.args(["--quiet", "--target-env", "vulkan1.2", &source, "-o"]).arg(&compiled);
            if !glslang
                .status()
                .map_err(|error| format!("glslang must be installed: {error}"))?
                .success()
            {
                return Err(format!("glslang did not compile {source}").into());
            }
        }
        Ok(shader::ash::util::read_spv(&mut std::fs::File::open(compiled)?)?)
    }
}
