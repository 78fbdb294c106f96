//! Times the way from text to SPIR-V in a warm process: the front end on a shader, and naga on its twin in WGSL.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shader_frontend::Compiler;
use shader_frontend::api::{CrateEnvironment, EntrySource, Outcome, Request, SourceLocation};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TWINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../build_time/twins");
const ROUNDS: usize = 200;
/// Each compiler runs several times in a row, so that the CPU's caches are warm for it too.
const ROUNDS_IN_A_TURN: usize = 10;

fn main() -> Result {
    let folder = std::env::temp_dir().join(format!("shader-front-end-{}", std::process::id()));
    let copies = crate_of_copies(&folder)?;
    let own_file = Path::new(TWINS).join("lighting.rs");
    let alone = request(&own_file, &own_file)?;
    let (mut warm, mut kept) = (Compiler::new(), Compiler::new());
    let mut least = [f64::INFINITY; 4];
    for turn in copies.chunks(ROUNDS_IN_A_TURN) {
        let times = [
            best(turn, |_| with_naga())?,
            best(turn, |_| compile(&mut Compiler::new(), &alone))?,
            best(turn, |copy| compile(&mut warm, copy))?,
            best(turn, |_| compile(&mut kept, &alone))?,
        ];
        least = std::array::from_fn(|index| least[index].min(times[index]));
    }
    std::fs::remove_dir_all(folder)?;
    println!("| Compiler | Time | Ratio |\n|---|---|---|");
    let names = [
        "naga",
        "A new `Compiler`",
        "One that has compiled other shaders, and parses and infers this one anew",
        "One that has compiled this file before, and knows its helpers",
    ];
    for (name, time) in names.iter().zip(least) {
        println!("| {name} | {time:.2} ms | {:.2} |", time / least[0]);
    }
    Ok(())
}

/// Writes a crate with one copy of the shader's file for each round.
fn crate_of_copies(folder: &Path) -> Result<Vec<Request>> {
    std::fs::create_dir_all(folder)?;
    let root = folder.join("lib.rs");
    std::fs::write(
        &root,
        String::from_iter((0..ROUNDS).map(|copy| format!("mod copy_{copy};\n"))),
    )?;
    let copy = |copy| {
        let file = folder.join(format!("copy_{copy}.rs"));
        std::fs::copy(format!("{TWINS}/lighting.rs"), &file)?;
        request(&root, &file)
    };
    (0..ROUNDS).map(copy).collect()
}

/// What the macro would ask for.
fn request(root: &Path, file: &Path) -> Result<Request> {
    let text = std::fs::read_to_string(file)?;
    let start = text.find("#[shader(fragment)]\npub fn ").ok_or("the entry point has moved")?;
    let (line, column) = (text[..start].lines().count() + 2, "pub fn ".len() + 1);
    let location = Some(SourceLocation { file: file.into(), line, column });
    let entry = EntrySource { location, ..EntrySource::new(&text[start..]) };
    Ok(Request::new(CrateEnvironment::new("lighting", Some(root.into())), entry))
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
    let types =
        Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    Ok(spv::write_vec(&module, &types, &spv::Options::default(), None)?)
}

/// The least time of one round for each request, in milliseconds.
fn best(requests: &[Request], mut work: impl FnMut(&Request) -> Result<Vec<u32>>) -> Result<f64> {
    requests.iter().try_fold(f64::INFINITY, |least, request| {
        let start = Instant::now();
        black_box(work(request)?);
        Ok(least.min(start.elapsed().as_secs_f64() * 1e3))
    })
}
