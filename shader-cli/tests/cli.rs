//! Runs `cargo shader` on this very file, whose constants say what it should find.

use std::path::Path;
use std::process::Command;

use shader::prelude::*;

#[shader(compute(threads(8, 4)), capabilities(Int64), entry_point_name = "main")]
fn scale(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] factor: &u64,
    #[shader(spec_constant(id = 3, default = -2))] shift: i32,
    #[shader(storage_buffer, descriptor_set = 1, binding = 2)] values: &mut [u64],
) {
    values[id.x as usize] *= factor >> shift;
}

mod sky {
    use shader::prelude::*;

    #[shader(fragment)]
    pub fn scale(uv: Vec2, picture: &SampledImage<Image!(2D, type=f32, sampled)>) -> Vec4 {
        picture.sample(uv * 2.0)
    }
}

/// What it prints if it succeeds, and otherwise its errors.
fn cargo_shader(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-shader"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["shader", "--offline"]);
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// One test, because runs on one crate share the folder of its report.
#[test]
fn entry_points_are_listed_written_and_printed() {
    // With this feature, the macro's dependencies are the very ones that the workspace's tests have built.
    let has_validator = Command::new("spirv-val").arg("--version").output().is_ok();
    let features: &[_] = if has_validator { &["--features", "shader/validate"] } else { &[] };
    let run =
        |arguments: &[&str]| cargo_shader(&[arguments, features, &["--test", "cli"]].concat());
    let listing = run(&["list"]).unwrap();
    let expected = format!(
        "cli::scale
    compute \"main\", threads(8, 4, 1), {} bytes
    set 1, binding 2: values, storage buffer, elements of 8 bytes, written
    push constant bytes 0..8: factor
    specialization constant 3: shift, i32, -2 by default
    needs vulkan1.2, shaderInt64
cli::sky::scale
    fragment \"scale\", {} bytes
    input at location 0: uv, 2 × f32
    output at location 0: output, 4 × f32
    set 0, binding 0: picture, combined image and sampler, 2D, f32
    needs vulkan1.2",
        size_of_val(scale::SPIRV),
        size_of_val(sky::scale::SPIRV),
    );
    let lines = listing.lines().filter(|line| !line.is_empty() && !line.starts_with("    reaches"));
    assert_eq!(lines.collect::<Vec<_>>().join("\n"), expected);
    assert!(listing.contains("maxComputeWorkGroupInvocations 32"), "{listing}");

    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("modules {}", std::process::id()));
    run(&["build", "--out-dir", folder.to_str().unwrap()]).unwrap();
    for (file, words) in [("cli.scale.spv", scale::SPIRV), ("cli.sky.scale.spv", sky::scale::SPIRV)]
    {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        assert_eq!(std::fs::read(folder.join(file)).unwrap(), bytes, "{file}");
    }
    std::fs::remove_dir_all(folder).unwrap();

    assert!(run(&["ir", "sky::scale"]).unwrap().contains("image Sample"));
    assert!(run(&["disassemble", "cli::scale"]).unwrap().contains("OpCapability Int64"));
    let ambiguous = run(&["ir", "scale"]).unwrap_err();
    assert!(
        ambiguous.ends_with("entry points:\n    cli::scale\n    cli::sky::scale\n"),
        "{ambiguous}"
    );
    assert!(
        run(&["ir", "scales"]).unwrap_err().contains("there is no entry point `scales`, only:")
    );
}

#[test]
fn a_wrong_command_line_is_explained() {
    for (arguments, words) in [
        (&["compile"][..], "`compile` is no command"),
        (&["list", "--fast"], "`--fast` is not understood"),
        (&["list", "-p", "nothing"], "the workspace has no package `nothing`"),
        (&["list", "--example", "nothing"], "the package has no example `nothing`"),
        (&["list", "--lib"], "the package has no library"),
        (&["list", "--manifest-path", "nowhere/Cargo.toml"], "Cargo failed"),
    ] {
        let message = cargo_shader(arguments).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert!(cargo_shader(&["--help"]).unwrap().starts_with("usage: cargo shader"));
}
