//! Building, rebuilding, testing, linting and documenting a project.

use std::fs;

use shader::interface::{Requirements, Target};

use crate::project::{Project, Style};
use crate::support::spirv_val;

const RUN: &str = "run --bin app-binary";

const PATHS: &[u32] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 805];
const INCLUDES: &[u32] = &[22, 44, 4, 55, 33, 12];

/// What the binary reports.
const RESULTS: &[(&str, &[u32])] = &[
    ("in_binary", &[100, 200, 300]),
    ("in_library", &[2, 3]),
    ("in_closure", &[9]),
    ("paths", PATHS),
    ("exported_paths", PATHS),
    ("in_spaced_folder", &[9]),
    ("in_linked_file", &[14]),
    ("includes", INCLUDES),
    ("exported_includes", INCLUDES),
    ("in_generated_file", &[22]),
    ("after_edits", &[100, 200, 300, 278]),
    ("spelling", &[2, 3, 4, 5, 6, 43, 7, 9]),
    ("été", &[8]),
    ("match", &[7, 4, 1]),
    ("edition_2018", &[2, 2, 10, 6, 33, 2]),
    ("edition_2024", &[2, 2, 10, 6, 33, 2, 0, 0, 0, 0, 1, 2, 1, 12, 5]),
    ("stamped_by_old", &[6]),
    ("through_reexport", &[7, 5]),
];

#[test]
fn any_folder_and_any_way_of_saving_give_the_same_right_modules() {
    let plain = {
        let project = Project::new("project", Style::Unchanged);
        project.run(project.cargo(RUN))
    };
    plain.check(RESULTS);
    assert_eq!(plain.modules().len(), RESULTS.len());

    let project = Project::new("projet d'été 2", Style::Windows);
    for prefix in ["$PWD", "old"] {
        let remapping = format!(r#"exec "$@" --remap-path-prefix "{prefix}=/elsewhere""#);
        // Cargo does not notice a change to the wrapper, but does notice a file that is saved again.
        project.edit("old/src/lib.rs", "A library", "A library");
        let other = project.run(project.cargo_with_wrapper(RUN, &remapping));
        assert_eq!(plain.modules(), other.modules());
    }
}

#[test]
fn editing_only_a_helper_changes_the_module() {
    let project = Project::new("project", Style::Unchanged);
    project.run(project.cargo(RUN));
    let edits = [
        ("app/src/edited.rs", "100", "101", [101, 200, 300]),
        ("app/src/includes/edited.rs", "200", "201", [101, 201, 300]),
        ("old/src/lib.rs", "300", "301", [101, 201, 301]),
    ];
    for (file, old, new, [first, second, third]) in edits {
        project.edit(file, old, new);
        project.run(project.cargo(RUN)).check(&[
            ("after_edits", &[first, second, third, 278]),
            ("in_binary", &[first, second, third]),
        ]);
    }
}

#[test]
fn one_variable_turns_debug_mode_on_and_off_for_a_whole_build() {
    let project = Project::new("project", Style::Unchanged);
    let build = |value| {
        let mut command = project.cargo(RUN);
        command.env("SHADER_DEBUG", value);
        project.run(command)
    };
    let holds = |module: &[u32], text: &str| {
        String::from_utf8_lossy(shader::bytemuck::cast_slice(module)).contains(text)
    };
    let (debugged, plain) = (build("1"), build("0"));
    for (name, module) in debugged.modules() {
        assert!(holds(module, "DebugInfo") && !holds(plain.modules()[name], "DebugInfo"), "{name}");
        let verdict = spirv_val(module, &Requirements::new(Target::Vulkan1_2));
        assert_eq!(verdict.unwrap_or(Ok(())), Ok(()), "{name}");
    }
    // The source of another crate is there too.
    assert!(holds(debugged.modules()["in_binary"], "A library"));
}

#[test]
fn entry_points_stand_in_tests_examples_and_doctests() {
    let project = Project::new("project", Style::Unchanged);
    project.run(project.cargo("test --workspace")).check(&[
        ("in_test_module", &[1, 3]),
        ("in_test_function", &[8]),
        ("in_integration_test", &[12]),
        ("in_example", &[100]),
        ("in_merged_doctest", &[301]),
        ("in_standalone_doctest", &[100]),
        ("in_old_doctest", &[325]),
    ]);
}

#[test]
fn generated_code_passes_the_strictest_lints() {
    let project = Project::new("project", Style::Unchanged);
    // `cargo clippy` would check all dependencies anew, where this takes them as they were built.
    let lint = r#"exec clippy-driver "$@""#;
    project.run(project.cargo_with_wrapper("build --package strict", lint));
}

#[test]
fn generated_code_is_documented() {
    let project = Project::new("project", Style::Unchanged);
    project.run(project.cargo("doc --no-deps --package strict"));
    let page = project.folder.join("../../doc/strict/fill/struct.Bindings.html");
    assert!(fs::read_to_string(page).unwrap().contains("What is bound to <code>colors</code>"));
}

#[test]
fn what_cannot_be_included_is_refused() {
    let project = Project::new("project", Style::Unchanged);
    let bytes = "pub fn first_byte() -> u8 { include_bytes!(\"lib.rs\")[0] } pub fn edited";
    project.edit("old/src/lib.rs", "pub fn edited", bytes);
    let source = project.folder.join("game/src");
    fs::write(source.join("game.rs"), "1").unwrap();
    fs::write(source.join("true.rs"), "fn drop(_: u8) -> u8 { 1 }").unwrap();
    let entry = |name: &str, value: &str| {
        format!(
            "#[old::prelude::shader(compute(threads(1)))]
            pub fn {name}(#[shader(storage_buffer)] out: &mut u32) {{ *out = {value} as u32 }}"
        )
    };
    let text = [
        entry("bytes", "old::first_byte()"),
        entry("expression", r#"include!(concat!(module_path!(), ".rs"))"#),
        format!(
            r#"pub mod inner {{ include!(concat!(true, ".rs")); {} }}"#,
            entry("item", "drop(0)")
        ),
    ];
    fs::write(source.join("lib.rs"), text.concat()).unwrap();
    let output = project.cargo("build --package game").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    for message in [
        "`export!` does not hand on included bytes",
        "the file that this includes cannot be worked out for a shader",
        "`drop` may be defined by `include!`",
    ] {
        assert!(errors.contains(message), "{message}:\n{errors}");
    }
}
