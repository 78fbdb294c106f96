//! What the entry points of a project say about themselves, through its crate `report`.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fs;
use std::path::Path;

use shader::interface::Entry;
use shader::prelude::*;
use shader::runtime::UntypedBindings;

use crate::support::gpu;

/// How many results an entry point has room for.
const RESULTS: usize = 16;

/// Has the interface of every entry point that is reported.
#[shader(compute(threads(1)))]
fn model(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = 0;
}

/// The entry points of one run, by name.
pub struct Reports(BTreeMap<String, Report>);

struct Report {
    on_cpu: Vec<u32>,
    module: &'static [u32],
}

impl Reports {
    /// Reads the files of a folder.
    pub fn read(folder: &Path) -> Self {
        let read = |file: fs::DirEntry| {
            let bytes = fs::read(file.path()).unwrap();
            let words = bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word));
            let (on_cpu, module) = Vec::from_iter(words).leak().split_at(RESULTS);
            (file.file_name().into_string().unwrap(), Report { on_cpu: on_cpu.to_vec(), module })
        };
        Self(fs::read_dir(folder).unwrap().map(|file| read(file.unwrap())).collect())
    }

    /// The module of each entry point.
    pub fn modules(&self) -> BTreeMap<&str, &[u32]> {
        self.0.iter().map(|(name, report)| (name.as_str(), report.module)).collect()
    }

    /// Checks that each of these entry points starts its results like this, both on the CPU and on Vulkan.
    #[track_caller]
    pub fn check(&self, expected: &[(&str, &[u32])]) {
        for (name, start) in expected {
            let report = self.0.get(*name).unwrap_or_else(|| panic!("`{name}` was not reported"));
            let mut results = start.to_vec();
            results.resize(RESULTS, 0);
            assert_eq!(report.on_cpu, results, "`{name}` on the CPU");
            if let Some(on_gpu) = run(name, report.module) {
                assert_eq!(on_gpu, results, "`{name}` on Vulkan");
            }
        }
    }
}

fn run(name: &str, spirv: &'static [u32]) -> Option<Vec<u32>> {
    let name = Box::leak(CString::new(name).unwrap().into_boxed_c_str());
    let entry = Entry { name, spirv, ..model::ENTRY };
    let gpu = gpu(&[entry])?;
    let results = gpu.zeroed_buffer::<u32>(RESULTS).unwrap();
    // SAFETY: the module came from the compiler, has passed spirv-val, and has the model's parameters.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(&entry) }.unwrap();
    let mut commands = gpu.commands().unwrap();
    commands.dispatch(&pipeline, [1; 3], &UntypedBindings::default().bind(0, &results)).unwrap();
    commands.run().unwrap();
    Some(results.read().unwrap())
}
