//! Compares the GPU time and the size of shaders with those of their twins, and checks the results of all.
//!
//! Names of kernels as arguments run only those. `--quick` takes tiny sizes, as a software device always does.
//! `--twins DIRECTORY` keeps the compiled twins there and uses those that it finds, so that the benchmark can be
//! carried to a machine without their compilers.

mod contest;
mod data;
mod kernels;
mod output;
mod side;
mod table;

#[path = "../../examples/kernels"]
#[allow(dead_code, reason = "the benchmark records the dispatches itself")]
mod example {
    pub mod matrix_product;
    pub mod prefix_sum;
    pub mod saxpy;
    pub mod sum;
    pub mod workgroup;
}

// The shaders of two examples, which name their modules from the crate's root.
#[path = "../../examples/path_tracer/scene.rs"]
mod balls;
#[path = "../../examples/raymarch/camera.rs"]
mod camera;
#[path = "../../examples/raymarch/frame.rs"]
mod frame;
#[path = "../../examples/raymarch/light.rs"]
mod light;
#[path = "../../examples/path_tracer/material.rs"]
mod material;
#[path = "../../examples/raymarch/scene.rs"]
mod scene;
#[path = "../../examples/raymarch/shapes.rs"]
mod shapes;
#[path = "../../examples/path_tracer/trace.rs"]
mod trace;

use shader::ash::vk::PhysicalDeviceType;
use shader::runtime::Device;

use contest::Bench;
use table::Table;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let device = Device::new()?;
    let is_given = |name: &str| std::env::args().any(|argument| argument == name);
    let twins = std::env::args().skip_while(|argument| argument != "--twins").nth(1);
    let is_quick =
        is_given("--quick") || device.properties().device_type == PhysicalDeviceType::CPU;
    let mut table = Table::start(device.name());
    let bench = Bench { device, twins: twins.map(Into::into), is_quick };

    let wants_all = !kernels::ALL.iter().any(|(name, _)| is_given(name));
    for (name, set_up) in kernels::ALL.iter().filter(|(name, _)| wants_all || is_given(name)) {
        table.add(name, set_up(&bench).and_then(|contest| bench.run(contest)));
    }
    table.finish()
}
