//! Measures what one entry point adds to `cargo check` in a crate with the default profile, beside the time that
//! glslang takes for its twin.
//!
//! The same source is checked with and without its `#[shader]` attributes, in turns, after the kind of edit that
//! leaves the rest of rustc's incremental state in place.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ROUNDS: usize = 21;

/// Each shader's name, its directory and its modules.
const SHADERS: &[(&str, &str, &[&str])] = &[
    ("saxpy", "benches/shaders", &["saxpy"]),
    ("matrix_product", "benches/shaders", &["matrix_product"]),
    ("iterators", "benches/shaders", &["iterators"]),
    ("raymarch", "examples/raymarch", &["camera", "frame", "light", "scene", "shapes"]),
];

fn main() -> Result {
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build_time");
    println!(
        "| Shader | Lines | Plain Rust | With `#[shader]` | Added | glslang | Ratio |\n|---|---|---|---|---|---|---|"
    );
    for &(name, directory, modules) in SHADERS {
        let read = |module| fs::read_to_string(format!("{ROOT}/{directory}/{module}.rs"));
        let sources: Vec<_> = modules.iter().map(read).collect::<std::io::Result<_>>()?;
        let plain: Vec<_> = sources.iter().map(|source| without_attributes(source)).collect();
        let crates = [workspace.join(format!("{name}_plain")), workspace.join(name)];
        create(&crates[0], modules, &plain)?;
        create(&crates[1], modules, &sources)?;

        let mut glslang = Command::new("glslang");
        glslang.args([
            "--quiet",
            "--target-env",
            "vulkan1.2",
            &format!("{ROOT}/benches/twins/{name}.comp"),
            "-o",
        ]);
        glslang.arg(workspace.join("twin.spv"));
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            times[0].push(check(&crates[0], &workspace)?);
            times[1].push(check(&crates[1], &workspace)?);
            times[2].push(milliseconds(&mut glslang)?);
        }
        // Other work on the machine only ever adds time, and the first round builds the dependencies.
        let [plain, with, twin] =
            times.map(|times| times.into_iter().fold(f64::INFINITY, f64::min));
        let (lines, added) = (sources.concat().lines().count(), with - plain);
        println!(
            "| {name} | {lines} | {plain:.0} ms | {with:.0} ms | {added:.0} ms | {twin:.0} ms | {:.2} |",
            added / twin
        );
    }
    Ok(())
}

fn without_attributes(source: &str) -> String {
    let mut parts = source.split("#[shader(");
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.filter_map(|part| Some(part.split_once(")]")?.1))).collect()
}

fn create(directory: &Path, modules: &[&str], sources: &[String]) -> Result {
    let name = directory.file_name().ok_or("a crate has a name")?.to_string_lossy();
    fs::create_dir_all(directory.join("src"))?;
    let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n");
    fs::write(
        directory.join("Cargo.toml"),
        format!("{package}\n[dependencies]\nshader = {{ path = {ROOT:?} }}\n"),
    )?;
    fs::copy(format!("{ROOT}/Cargo.lock"), directory.join("Cargo.lock"))?;
    let root: Vec<_> = modules.iter().map(|module| format!("pub mod {module};\n")).collect();
    fs::write(directory.join("src/lib.rs"), root.concat())?;
    for (module, source) in modules.iter().zip(sources) {
        fs::write(directory.join(format!("src/{module}.rs")), source)?;
    }
    Ok(())
}

fn check(directory: &Path, workspace: &Path) -> Result<f64> {
    let root = directory.join("src/lib.rs");
    fs::write(&root, fs::read_to_string(&root)? + "// An edit.\n")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["check", "--quiet", "--offline", "--target-dir"])
        .arg(workspace.join("target"))
        .current_dir(directory);
    milliseconds(&mut cargo)
}

fn milliseconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.status().map_err(|error| format!("{command:?} did not start: {error}"))?;
    if status.success() {
        Ok(start.elapsed().as_secs_f64() * 1e3)
    } else {
        Err(format!("{command:?} failed").into())
    }
}
