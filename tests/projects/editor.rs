//! What an editor makes of entry points.

use serde_json::Value;

use crate::language_server::LanguageServer;
use crate::project::{Project, Style};
use crate::support;

/// The macro knows rust-analyzer by the name of its program, so rustc under that name gets the same expansion.
#[test]
fn the_expansion_for_an_editor_has_no_errors_of_type() {
    let project = Project::new("project", Style::Unchanged);
    // An editor does not compile the shader, and so does not mind this.
    project.edit("old/src/lib.rs", "    300", "    vec![300][0]");
    let disguise = r#"exec -a rust-analyzer "$("$1" --print sysroot)/bin/rustc" "${@:2}""#;
    let mut build =
        project.cargo_with_wrapper("build --package old --message-format json", disguise);
    let output = String::from_utf8(build.output().unwrap().stdout).unwrap();
    let messages = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let errors: Vec<_> = messages
        .filter(|message| message["message"]["level"] == "error")
        .map(|message| message["message"]["code"]["code"].clone())
        .collect();
    // Only the constant has no value, which keeps any real build from passing with this expansion.
    assert_eq!(errors, ["E0080"], "{output}");
}

#[test]
fn rust_analyzer_finds_no_false_errors_and_completes_fields() {
    if !LanguageServer::is_installed() {
        return support::skip("it needs `rustup component add rust-analyzer rust-src`");
    }
    let project = Project::new("in-editor", Style::Unchanged);
    let mut server = LanguageServer::start(&project);
    let files = [
        "strict/src/lib.rs",
        "old/src/lib.rs",
        "game/src/lib.rs",
        "app/src/lib.rs",
        "app/src/editions.rs",
        "app/src/names/mod/mod.rs",
        "app/src/bin/main.rs",
    ];
    let found = files.map(|file| (file, server.diagnostics(file)));
    assert!(found.iter().all(|(_, errors)| errors.is_empty()), "{found:#?}");

    let cases: [(_, _, &[_]); 6] = [
        ("strict", "fn f() { fill::Bindings { | }; }", &["settings", "scale", "colors"]),
        ("strict", "fn f() { fill::Specialization { | }; }", &["width"]),
        ("strict", "fn f() { fill::|; }", &["SPIRV", "ENTRY_POINT", "Shader"]),
        ("strict", "#[shader(fragment)] fn f(#[shader(uniform)] s: &Settings) { s.| }", &["color"]),
        ("old", "fn f() { edition_2018::Bindings { | }; }", &["out"]),
        ("old", "fn f() { edition_2018::INTERFACE.| }", &["descriptors"]),
    ];
    for (package, typed, expected) in cases {
        let offered = server.completions(&format!("{package}/src/lib.rs"), typed);
        let is_offered = |name: &&str| offered.iter().any(|other| other == name);
        assert!(expected.iter().all(is_offered), "`{typed}` offers {offered:?}");
    }

    project.edit("strict/src/lib.rs", "Corner { position }", "Corner {}");
    assert_eq!(server.diagnostics("strict/src/lib.rs").len(), 1, "a true error is found");
}
