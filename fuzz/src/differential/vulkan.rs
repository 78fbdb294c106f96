//! Has the shader compiler compile programs, and runs them on Vulkan.

use std::mem;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use shader::interface::Entry;
use shader::runtime::{self, Device, UntypedBindings};
use shader_frontend::Compiler;
use shader_frontend::api::Compiled;
use tempfile::TempDir;

use super::outputs::{Words, words_of};
use super::{Failure, INPUTS, Mode, Outputs, digest, package};
use crate::{Result, compile};

const ENTRY: &str = "\
#[shader(compute(threads(32)), capabilities(auto))]
fn main(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] inputs: &[[u32; 4]; 32],
    #[shader(storage_buffer)] outputs: &mut [[u32; 4]; 32],
) {
    observe(run, &inputs[index as usize], &mut outputs[index as usize]);
}
";

/// What became of one program.
pub type Found<T> = std::result::Result<T, Failure>;

/// A device, with whichever of spirv-val and the validation layer are installed.
pub struct Vulkan {
    device: Device,
    folder: TempDir,
    messages: Arc<Mutex<Vec<String>>>,
    has_layer: bool,
    has_validator: bool,
    /// How it compiles programs.
    pub mode: Mode,
}

impl Vulkan {
    /// Opens the default device.
    pub fn new(mode: Mode) -> Result<Self> {
        let messages = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&messages);
        let validated = Device::builder().validate(move |message| {
            sink.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
        });
        let (device, has_layer) = match validated.open() {
            Err(runtime::Error::NoValidationLayer) => (Device::new()?, false),
            opened => (opened?, true),
        };
        let has_validator = Command::new("spirv-val").arg("--version").output().is_ok();
        Ok(Self { device, folder: TempDir::new()?, messages, has_layer, has_validator, mode })
    }

    /// The device's name.
    pub fn name(&self) -> &str {
        self.device.name()
    }

    /// The checks that are not installed.
    pub fn missing_checks(&self) -> Vec<&'static str> {
        let checks = [(self.has_validator, "spirv-val"), (self.has_layer, "the validation layer")];
        checks.into_iter().filter(|(is_installed, _)| !is_installed).map(|(_, name)| name).collect()
    }

    /// What each program gives for the [`INPUTS`]. Call it on a [`compile::compiler_thread`].
    pub fn run(&self, programs: &[String]) -> Result<Vec<Found<Outputs>>> {
        Ok(self.compile(programs)?.into_iter().map(|module| self.execute(module?)).collect())
    }

    /// Compiles the programs as the entry points of one crate.
    pub fn compile(&self, programs: &[String]) -> Result<Vec<Found<Compiled>>> {
        let folder = self.folder.path();
        let root = package::write_root(folder, 0..programs.len(), "")?;
        let mut requests = Vec::new();
        for (position, program) in programs.iter().enumerate() {
            let source = package::module_source(position, program);
            let mut request =
                compile::write_crate(&package::module_file(folder, position), &source, ENTRY)?;
            request.environment.root_file = Some(root.clone());
            request.wants_debug = self.mode == Mode::Debug;
            requests.push(request);
        }
        let mut compiler = Compiler::new();
        let compile = |request| compile::compile(&mut compiler, request).map_err(Failure::NoModule);
        Ok(requests.iter().map(compile).collect())
    }

    /// Validates a module and runs it.
    pub fn execute(
        &self,
        Compiled { words, interface, requirements, .. }: Compiled,
    ) -> Found<Outputs> {
        if self.has_validator {
            compile::validate(&words, &requirements).map_err(Failure::Invalid)?;
        }
        let outputs =
            self.dispatch(&Entry { name: c"main", spirv: words.leak(), interface, requirements });
        let messages =
            mem::take(&mut *self.messages.lock().unwrap_or_else(PoisonError::into_inner));
        match outputs {
            Err(error) => Err(Failure::Device(error.to_string())),
            Ok(_) if !messages.is_empty() => Err(Failure::Device(messages.join("\n"))),
            Ok(outputs) => Ok(Outputs(outputs.into_iter().map(Some).collect())),
        }
    }

    fn dispatch(&self, entry: &Entry) -> Result<Vec<Words>> {
        // SAFETY: the module is the compiler's, for an entry point in safe Rust, and has passed spirv-val if that is
        // installed. Finding out whether the compiler deserves this trust is the purpose of the run.
        let pipeline = unsafe { self.device.untyped_compute_pipeline(entry) }?;
        let run = |inputs: &[Words]| {
            let inputs = self.device.buffer(inputs)?;
            let outputs = self.device.zeroed_buffer::<Words>(inputs.len())?;
            let bindings = UntypedBindings::default().bind(1, &inputs).bind(2, &outputs);
            pipeline.dispatch([1, 1, 1], &bindings)?;
            outputs.read()
        };
        // A dispatch reports one panic, so each input gets a dispatch of its own.
        let alone = |input: &Words| match run(&vec![*input; INPUTS.len()]) {
            Err(runtime::Error::Panic(panic)) => Ok(words_of(digest::of_message(&panic.message))),
            outputs => outputs.map(|outputs| outputs[0]),
        };
        Ok(match self.mode {
            Mode::Release => run(&INPUTS),
            Mode::Debug => INPUTS.iter().map(alone).collect(),
        }?)
    }
}
