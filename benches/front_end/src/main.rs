//! Times the way from text to SPIR-V in a warm process: the front end on a shader, and naga on its twin in WGSL.

use std::hint::black_box;
use std::time::Instant;

use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shader_frontend::Compiler;
use shader_frontend::api::{CrateEnvironment, EntrySource, Outcome, Request, SourceLocation};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TWINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../build_time/twins");
const ROUNDS: usize = 200;

fn main() -> Result {
    let request = request()?;
    let mut kept = Compiler::new();
    let mut least = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        let times = [
            milliseconds(with_naga)?,
            milliseconds(|| compile(&mut Compiler::new(), &request))?,
            milliseconds(|| compile(&mut kept, &request))?,
        ];
        least = std::array::from_fn(|index| least[index].min(times[index]));
    }
    println!("| Compiler | Time | Ratio |\n|---|---|---|");
    let names = ["naga", "a new `Compiler`", "a `Compiler` that has parsed and inferred the helpers"];
    for (name, time) in names.iter().zip(least) {
        println!("| {name} | {time:.2} ms | {:.2} |", time / least[0]);
    }
    Ok(())
}

/// What the macro would ask for, if the shader's file were a crate's root.
fn request() -> Result<Request> {
    let file = format!("{TWINS}/lighting.rs");
    let text = std::fs::read_to_string(&file)?;
    let start = text.find("#[shader(fragment)]\npub fn ").ok_or("the entry point has moved")?;
    let (line, column) = (text[..start].lines().count() + 2, "pub fn ".len() + 1);
    let location = Some(SourceLocation { file: file.clone().into(), line, column });
    let entry = EntrySource { location, ..EntrySource::new(&text[start..]) };
    Ok(Request::new(CrateEnvironment::new("lighting", Some(file.into())), entry))
}

fn compile(compiler: &mut Compiler, request: &Request) -> Result<Vec<u32>> {
    match compiler.compile(request) {
        Outcome::Compiled(compiled) => Ok(compiled.words),
        other => Err(format!("{other:?}").into()),
    }
}

fn with_naga() -> Result<Vec<u32>> {
    let text = std::fs::read_to_string(format!("{TWINS}/lighting.wgsl"))?;
    let module = naga::front::wgsl::parse_str(&text)?;
    let types = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    Ok(spv::write_vec(&module, &types, &spv::Options::default(), None)?)
}

fn milliseconds(work: impl FnOnce() -> Result<Vec<u32>>) -> Result<f64> {
    let start = Instant::now();
    black_box(work()?);
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
