//! Refusals that depend on a crate's dependencies or on rustc's flags, which a compile-fail case cannot set.

use std::fs;
use std::process::Command;

use crate::project::{Project, Style};

/// A workspace whose package `game` has this source, and depends on `shader` and on a `glam` of its own.
fn game(source: &str) -> Project {
    let project = Project::new("project", Style::Unchanged);
    let glam = project.folder.join("glam");
    fs::create_dir_all(glam.join("src")).unwrap();
    fs::write(glam.join("Cargo.toml"), "[package]\nname = \"other-glam\"\nedition = \"2021\"")
        .unwrap();
    fs::write(glam.join("src/lib.rs"), "pub struct Vec3 { pub x: f32 }").unwrap();
    let dependencies =
        "shader.workspace = true\nglam = { package = \"other-glam\", path = \"../glam\" }";
    project.edit("game/Cargo.toml", "old.workspace = true", dependencies);
    fs::write(project.folder.join("game/src/lib.rs"), source).unwrap();
    project
}

#[track_caller]
fn check_fails(mut command: Command, message: &str) {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && text.contains(message), "{text}");
}

#[test]
fn another_glam_is_refused() {
    let project = game("#[shader::shader(fragment)] pub fn shade(at: glam::Vec3) -> f32 { at.x }");
    let message = "this shader uses a `glam` that is not the one which `shader` was built with";
    check_fails(project.cargo("build --package game"), message);
}

#[test]
fn an_error_that_waits_for_rustc_is_no_lint_that_can_be_allowed() {
    let project = game(
        "#[shader::shader(fragment)]
        pub fn shade() -> f32 {
            use shader::bytemuck::Zeroable;
            f32::zeroed()
        }",
    );
    let as_a_dependency = r#"exec "$@" --cap-lints allow"#;
    let message = "`f32` has no `zeroed` that a shader can use";
    check_fails(project.cargo_with_wrapper("build --package game", as_a_dependency), message);
}

#[test]
fn a_check_that_waits_for_the_build_shows_the_call_that_fails_it() {
    let project = game(
        "use shader::{prelude::*, runtime::*};
        #[shader(vertex)] fn place(at: Vec4, #[shader(position)] clip: &mut Vec4) { *clip = at }
        #[shader(fragment)] fn paint(color: Vec4) -> Vec4 { color }
        #[shader(ray_generation)] fn camera() {}
        pub fn run(device: &Device, targets: Targets) -> Result<()> {
            let pipeline = device.graphics_pipeline(place::Shader, paint::Shader)?;
            pipeline.draw(targets, &Geometry::generated(3), (place::Bindings {}, paint::Bindings {}))?;
            device.ray_pipeline((camera::Shader, camera::Shader)).map(drop)
        }",
    );
    let output = project.cargo("build --package game").output().unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert_eq!(text.matches("error[E0080]").count(), 3, "{text}");
    for line in 6..=8 {
        assert!(text.contains(&format!("game/src/lib.rs:{line}:")), "{text}");
    }
}
