//! Hot reload: the program in `live/` runs under the validation layer while its files are edited.

use std::fs;
use std::io::Write;
use std::time::{Duration, Instant};

use crate::project::{Project, Style};
use crate::running::Running;
use crate::support::gpu_with_all_features;

const SHADERS: &str = "src/shaders.rs";
const HELPERS: &str = "src/helpers/mod.rs";
const DEBUGGED: &str = "src/debugged.rs";
const LIBRARY: &str = "tools/src/inner.rs";

const AS_BUILT: &str = "[100, 200, 300, 8]";
const RELOADED: &str = "reloaded `shaders::count`";

/// A fresh copy of the program, which has created its pipelines.
fn start() -> Option<(Project, Running)> {
    gpu_with_all_features(&[])?;
    let project = Project::copy_of("live", "live program", Style::Unchanged);
    Running::build(&project);
    let mut program = Running::start();
    assert_eq!(program.ask("count"), AS_BUILT);
    Some((project, program))
}

/// Saves an edit in one step, so that the program sees nothing in between however busy the machine is.
fn save(project: &Project, file: &str, old: &str, new: &str) {
    let (draft, file) = (format!("{file}~"), project.folder.join(file));
    fs::copy(&file, project.folder.join(&draft)).unwrap();
    project.edit(&draft, old, new);
    fs::rename(project.folder.join(draft), file).unwrap();
}

/// Waits until `count` has been reloaded with this result. It may be refused first, in the middle of a save.
#[track_caller]
fn await_count(program: &mut Running, expected: &str) {
    while program.verdict() != RELOADED {}
    assert_eq!(program.ask("count"), expected);
}

#[test]
fn pipelines_follow_edits_wherever_the_code_is() {
    let Some((project, mut program)) = start() else { return };
    assert_eq!(program.ask("watch"), "news: false, as built: true, error: false");
    assert_eq!(program.ask("record"), "1");
    let edits = [
        (SHADERS, "= 100", "= 101", "[101, 200, 300, 8]"),
        (HELPERS, "200", "201", "[101, 201, 300, 8]"),
        (
            LIBRARY,
            "300",
            r#"if cfg!(feature = "doubled") { 600 } else { 300 }"#,
            "[101, 201, 600, 8]",
        ),
        (SHADERS, "count(\n", "count(\n#[shader(num_workgroups)] groups: UVec3,\n", ""),
        (SHADERS, "= 101", "= groups.x", "[1, 201, 600, 8]"),
    ];
    for (file, old, new, expected) in edits {
        save(&project, file, old, new);
        if !expected.is_empty() {
            await_count(&mut program, expected);
            program.ask("record");
        }
    }
    assert_eq!(program.ask("watch"), "news: true, as built: false, error: false");
    assert_eq!(program.ask("watch"), "news: false, as built: false, error: false");
    assert_eq!(program.ask("submit"), AS_BUILT, "a recorded command keeps its pipeline");
    assert_eq!(program.ask("submit"), "[101, 200, 300, 8]");

    assert_eq!(program.ask("stamp"), "40");
    save(&project, SHADERS, "2 + 2", "2 + 3");
    assert_eq!(program.verdict(), "reloaded `shaders::stamped`");
    assert_eq!(program.ask("stamp"), "50");

    assert_eq!(program.ask("draw"), "[102, 51, 0, 255]");
    save(&project, HELPERS, "0.2", "0.8");
    assert_eq!(program.verdict(), "reloaded `shaders::paint`");
    save(&project, SHADERS, "0.4", "0.6");
    assert_eq!(program.verdict(), "reloaded `shaders::cover`");
    assert_eq!(program.ask("draw"), "[153, 204, 0, 255]");
    program.finish();

    let mut program = Running::start();
    let mut verdicts = [(); 3].map(|()| program.verdict());
    verdicts.sort();
    assert_eq!(
        verdicts,
        [RELOADED, "reloaded `shaders::cover`, `shaders::paint`", "reloaded `shaders::stamped`"]
    );
    assert_eq!(program.ask("count"), "[1, 201, 600, 8]", "edits since the build count");
}

#[test]
fn any_way_of_saving_is_seen() {
    let Some((project, mut program)) = start() else { return };
    let (file, folder) = (project.folder.join(HELPERS), project.folder.join("src/helpers"));
    let original = fs::read_to_string(&file).unwrap();
    let ways: [&dyn Fn(&str); 7] = [
        &|text| {
            let mut file = fs::File::create(&file).unwrap();
            for half in [&text[..20], &text[20..]] {
                std::thread::sleep(Duration::from_millis(30));
                file.write_all(half.as_bytes()).unwrap();
            }
        },
        &|text| {
            fs::rename(&file, file.with_extension("backup")).unwrap();
            fs::write(&file, text).unwrap();
        },
        &|text| fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(),
        &|text| {
            fs::remove_dir_all(&folder).unwrap();
            std::thread::sleep(Duration::from_millis(30));
            fs::create_dir(&folder).unwrap();
            fs::write(&file, text).unwrap();
        },
        &|text| {
            fs::write(project.folder.join("tools/elsewhere.rs"), text).unwrap();
            fs::remove_file(&file).unwrap();
            std::os::unix::fs::symlink("../../tools/elsewhere.rs", &file).unwrap();
        },
        &|text| fs::write(project.folder.join("tools/elsewhere.rs"), text).unwrap(),
        &|text| {
            fs::write(folder.with_extension("rs"), text).unwrap();
            fs::remove_dir_all(&folder).unwrap();
        },
    ];
    for (number, way) in (201..).zip(ways) {
        way(&original.replace("200", &number.to_string()));
        await_count(&mut program, &format!("[100, {number}, 300, 8]"));
    }
}

#[test]
fn a_broken_edit_is_explained_and_the_old_pipeline_stays() {
    let Some((project, mut program)) = start() else { return };
    save(&project, HELPERS, "200", "2.5_f32");
    let expected = "\
error: mismatched types: expected `u32`, found `f32`
 --> src/helpers/mod.rs:2:5
  |
2 |     2.5_f32
  |     ^^^^^^^
  = note: reached from src/shaders.rs:27:14
  = help: `cargo check` says more; if it finds nothing, this is a bug in the `shader` crate

not reloaded: `shaders::count`";
    assert_eq!(program.verdict(), expected);
    assert_eq!(program.ask("count"), AS_BUILT);
    assert_eq!(program.ask("watch"), "news: false, as built: true, error: true");
    save(&project, HELPERS, "2.5_f32", "200");
    assert_eq!(program.verdict(), "up to date again: `shaders::count`");
    assert_eq!(program.ask("watch"), "news: false, as built: true, error: false");

    let mistakes = [
        (SHADERS, "= 100;", "= 100", "expected `;`\n  --> src/shaders.rs:27:5"),
        (
            SHADERS,
            "= 100",
            "= hundred",
            "`hundred` is not available in a shader\n  --> src/shaders.rs:26:14",
        ),
        (
            SHADERS,
            "out[0] = 100",
            "settings.first = 100",
            "behind a `&` reference\n  --> src/shaders.rs:26:14",
        ),
        (
            SHADERS,
            "Mode::Keep => ",
            "Mode::Keep if false => ",
            "every value of `Mode`\n  --> src/shaders.rs:29:14",
        ),
        (SHADERS, "= 100", "= 100_u32.mni(1)", "for a misspelling or a wrong type, `cargo check`"),
        (SHADERS, "push_constant", "pushed_constant", "--> src/shaders.rs:22:14"),
        (LIBRARY, "300", "true", "found `bool`\n --> tools/src/inner.rs:2:5\n  |\n2 |     true"),
        (
            LIBRARY,
            "300",
            "(300 +",
            "an unmatched delimiter, or a token that is not Rust\n --> tools/src/inner.rs:3:1",
        ),
        (SHADERS, "fn count", "fn renamed", "the source has no entry point `shaders::count`"),
    ];
    check_refusals(&project, &mut program, &mistakes);
    save(&project, SHADERS, "= 100", "= 101");
    await_count(&mut program, "[101, 200, 300, 8]");
    program.finish();
}

#[test]
fn a_changed_interface_needs_a_rebuild() {
    let Some((project, mut program)) = start() else { return };
    let layout =
        "rebuild needed for `shaders::count`: the type or the layout of `settings` has changed";
    let changes = [
        (SHADERS, "first: u32,\n    pub second", "second: u32,\n    pub first", layout),
        (SHADERS, "Add,\n    Keep", "Keep,\n    Add", layout),
        (SHADERS, "pub mode: Mode,", "pub mode: Mode, more: f32,", layout),
        (
            SHADERS,
            "unix, shader(storage_buffer",
            "unix, shader(storage_buffer, binding = 3",
            "its bindings have changed: `out` is not as it was built",
        ),
        (SHADERS, "(1)))]\npub fn count", "(2)))]\npub fn count", "its workgroup size has changed"),
        (
            SHADERS,
            "(1)))]\npub fn count",
            "(1)), capabilities(Float64))]\npub fn count",
            "it needs more of the device: `shaderFloat64`",
        ),
        (
            SHADERS,
            "paint(red: f32",
            "paint(red: f32, _blue: f32",
            "`shaders::paint`: its inputs have changed: `_blue` is new",
        ),
        (
            SHADERS,
            "&mut Vec4)",
            "&mut Vec4, _more: &mut f32)",
            "`shaders::cover`: its outputs have changed",
        ),
        (
            SHADERS,
            "&mut Vec4)",
            "&mut Vec4, #[shader(point_size)] _size: &mut f32)",
            "the set of its builtin outputs has changed",
        ),
    ];
    check_refusals(&project, &mut program, &changes);
    program.finish();
}

#[test]
fn a_shader_in_debug_mode_reports_its_new_messages_and_lines() {
    let Some((project, mut program)) = start() else { return };
    let answer = program.ask("check");
    assert!(answer.contains("src/debugged.rs:7:5") && answer.contains("only 4 words"), "{answer}");
    save(
        &project,
        DEBUGGED,
        r#"assert!(out.len() > 4, "only"#,
        "\n\n  assert!(out.len() > 9, \"just",
    );
    assert_eq!(program.verdict(), "reloaded `debugged::checked`");
    let answer = program.ask("check");
    assert!(answer.contains("src/debugged.rs:9:3") && answer.contains("just 4 words"), "{answer}");
    save(&project, DEBUGGED, "  assert!(out.len() > 9,", "println!(");
    assert_eq!(program.verdict(), "reloaded `debugged::checked`");
    assert_eq!(program.ask("check"), "just 4 words");
}

/// Makes each edit, finds some text in its error, sees that the old pipelines run, and takes it back.
fn check_refusals(project: &Project, program: &mut Running, edits: &[(&str, &str, &str, &str)]) {
    for (file, old, new, expected) in edits {
        save(project, file, old, new);
        let verdict = program.verdict();
        assert!(
            verdict.starts_with("error: ") && verdict.contains(expected),
            "`{new}`:\n{verdict}"
        );
        assert_eq!([program.ask("count"), program.ask("draw")], [AS_BUILT, "[102, 51, 0, 255]"]);
        save(project, file, new, old);
        assert!(program.verdict().starts_with("up to date again"));
    }
}

/// The repository's own doctests are built without the feature.
#[test]
fn the_examples_in_the_manual_compile() {
    let project = Project::copy_of("live", "live program", Style::Unchanged);
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/hot-reload.md");
    project.edit(
        "tools/src/lib.rs",
        "pub mod",
        &format!("#[doc = include_str!({page:?})]\npub mod"),
    );
    let output = project.cargo("test --doc --package live-tools").output().unwrap();
    let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    assert!(text.contains("test result: ok. 2 passed"), "{text}");
}

/// Takes the place of the program's `main.rs`, with the files of the example `raymarch` beside it.
const RAYMARCH: &str = r#"
    #![allow(dead_code)]
    mod camera; mod frame; mod light; mod scene; mod shapes;

    fn main() -> shader::runtime::Result<()> {
        let device = shader::runtime::Device::new()?;
        let pipeline = device.compute_pipeline(frame::render::Shader)?;
        let (frame, mut pixels) = (&unsafe { std::mem::zeroed() }, device.zeroed_buffer::<u32>(1)?);
        for _ in std::io::stdin().lines() {
            pipeline.dispatch([1; 3], frame::render::Bindings { frame, pixels: &mut pixels })?;
            println!();
        }
        Ok(())
    }
"#;

#[test]
#[ignore = "a measurement, whose figures `docs/hot-reload.md` has"]
fn time_from_save_to_swap() {
    let Some((project, program)) = start() else { return };
    measure("count", &project, program, HELPERS, "200");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/raymarch");
    for file in fs::read_dir(example).unwrap().map(Result::unwrap) {
        fs::write(
            project.folder.join("src").join(file.file_name()),
            fs::read(file.path()).unwrap(),
        )
        .unwrap();
    }
    fs::write(project.folder.join("src/main.rs"), RAYMARCH).unwrap();
    Running::build(&project);
    measure("raymarch", &project, Running::start(), "src/light.rs", "0.27");
}

/// Appends other digits to a number in a file again and again, with the clock running from before each write.
fn measure(request: &str, project: &Project, mut program: Running, file: &str, number: &str) {
    let file = project.folder.join(file);
    let original = fs::read_to_string(&file).unwrap();
    let (mut swapped, mut ran) = (Vec::new(), Vec::new());
    program.ask(request);
    // A driver may have the shaders of an earlier run in its cache.
    for digits in (0..41).map(|round| 100 * (std::process::id() % 1000) + round) {
        std::thread::sleep(Duration::from_millis(300));
        let (text, start) =
            (original.replacen(number, &format!("{number}{digits}"), 1), Instant::now());
        fs::write(&file, text).unwrap();
        assert!(program.verdict().starts_with("reloaded"));
        swapped.push(start.elapsed());
        program.ask(request);
        ran.push(start.elapsed());
    }
    for (what, mut times) in [("new words", swapped), ("first result", ran)] {
        times.sort();
        println!("{request}, {what}: median {:.0?}, slowest {:.0?}", times[20], times[40]);
    }
}
