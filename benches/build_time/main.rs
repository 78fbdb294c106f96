//! Measures what shaders add to a user's build, in crates with the default profile.
//!
//! An argument chooses one table by its name. `clean` takes minutes, and so runs only when it is named.

mod clean;
mod cost;
mod generated;
mod package;

use std::env;
use std::process::Command;

use cost::Cost;
use package::{Module, Package, Pair, WORKSPACE};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A shader that is written by hand, in Rust and in GLSL.
struct Twins {
    name: &'static str,
    folder: &'static str,
    modules: &'static [&'static str],
    glsl: &'static str,
}

impl Twins {
    fn read(&self) -> Result<Vec<Module>> {
        self.modules.iter().map(|module| Module::read(self.folder, module)).collect()
    }
}

const TWINS: &[Twins] = &[
    Twins {
        name: "saxpy",
        folder: "benches/shaders",
        modules: &["saxpy"],
        glsl: "benches/twins/saxpy.comp",
    },
    Twins {
        name: "iterators",
        folder: "benches/shaders",
        modules: &["iterators"],
        glsl: "benches/twins/iterators.comp",
    },
    Twins {
        name: "lighting",
        folder: "benches/build_time/twins",
        modules: &["lighting"],
        glsl: "benches/build_time/twins/lighting.frag",
    },
    Twins {
        name: "raymarch",
        folder: "examples/raymarch",
        modules: &["camera", "frame", "light", "scene", "shapes"],
        glsl: "benches/twins/raymarch.comp",
    },
];

fn main() -> Result {
    match env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        None => [first, size, many, tools].iter().try_for_each(|table| table()),
        Some("first") => first(),
        Some("size") => size(),
        Some("many") => many(),
        Some("tools") => tools(),
        Some("clean") => clean::compare(),
        Some(other) => {
            Err(format!("`{other}` is not `first`, `size`, `many`, `tools` or `clean`").into())
        }
    }
}

/// A crate's first entry point, beside glslang as a process on its twin.
fn first() -> Result {
    print_heading(&[
        "Shader",
        "Lines",
        "Plain Rust",
        "Added",
        "glslang",
        "Ratio",
        "Ratio of CPU time",
    ]);
    for twins @ Twins { name, glsl, .. } in TWINS {
        let pair = Pair::create(name, &twins.read()?)?;
        let mut glslang = Command::new("glslang");
        glslang.args(["--quiet", "--target-env", "vulkan1.2", &format!("{ROOT}/{glsl}")]);
        glslang.args(["-o", &format!("{WORKSPACE}/twin.spv")]);
        let [plain, with, twin] = cost::least(41, || {
            Ok([pair.plain.check_edited()?, pair.with.check_edited()?, Cost::of(&mut glslang)?])
        })?;
        let added = with - plain;
        let (wall, cpu) = (added.wall / twin.wall, added.cpu / twin.cpu);
        println!("| {name} | {} | {plain} | {added} | {twin} | {wall:.2} | {cpu:.2} |", pair.lines);
    }
    Ok(())
}

/// One entry point that reaches ten times as much code in each row.
fn size() -> Result {
    print_heading(&["Lines reached", "Plain Rust", "Added", "CPU time against the row above"]);
    let mut before = None;
    for (helpers, rounds) in [(10, 11), (100, 5), (1_000, 2)] {
        let pair =
            Pair::create(&format!("size_{helpers}"), &generated::modules(helpers, 1, helpers))?;
        let [plain, with] =
            cost::least(rounds, || Ok([pair.plain.check_edited()?, pair.with.check_edited()?]))?;
        let added = with - plain;
        let growth = before.replace(added.cpu).map(|before| format!("{:.1}", added.cpu / before));
        println!("| {} | {plain} | {added} | {} |", pair.lines, growth.unwrap_or_default());
    }
    Ok(())
}

/// 300 entry points, each of which reaches 100 lines of a library of 5,000.
fn many() -> Result {
    print_heading(&["300 entry points", "Plain Rust", "Added", "Added memory"]);
    let pair = Pair::create("many", &generated::modules(500, 300, 10))?;
    let afresh = cost::least(2, || Ok([pair.plain.check_afresh()?, pair.with.check_afresh()?]))?;
    let edited = cost::least(2, || Ok([pair.plain.check_edited()?, pair.with.check_edited()?]))?;
    for (name, [plain, with]) in [("first check", afresh), ("after an edit", edited)] {
        let added = with - plain;
        println!("| {name} | {plain} | {added} | {:.0} MB |", added.megabytes);
    }
    Ok(())
}

/// What each feature that runs SPIRV-Tools adds to an entry point.
fn tools() -> Result {
    print_heading(&["Shader", "`validate` adds", "`optimize` adds"]);
    for twins @ Twins { name, .. } in TWINS {
        let modules = twins.read()?;
        let with =
            |feature| Package::with_features(&format!("{name}_{feature}"), &modules, &[feature]);
        let (default, validate, optimize) =
            (Package::create(name, &modules)?, with("validate")?, with("optimize")?);
        let [default, validate, optimize] = cost::least(11, || {
            Ok([default.check_edited()?, validate.check_edited()?, optimize.check_edited()?])
        })?;
        println!("| {name} | {} | {} |", validate - default, optimize - default);
    }
    Ok(())
}

fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}
