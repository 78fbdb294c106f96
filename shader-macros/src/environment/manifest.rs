//! Finds what a package calls `shader`, for an editor, which shows a macro no arguments.

use std::path::Path;

/// The name that the package in `folder` gives the `shader` crate, if it renames it.
pub fn renamed_shader(folder: &Path) -> Option<String> {
    let read = |folder: &Path| std::fs::read_to_string(folder.join("Cargo.toml")).ok();
    let own = read(folder)?;
    let is_dependency = |name: &String| entries(&own).any(|(key, _)| key.contains(name));
    // The rename may be inherited from the workspace.
    let mut names = folder.ancestors().filter_map(read).flat_map(|manifest| renames(&manifest));
    names.find(is_dependency).map(|name| name.replace('-', "_"))
}

/// The dependencies that have `package = "shader"`, as a key of their own or in an inline table.
fn renames(manifest: &str) -> Vec<String> {
    let renamed = entries(manifest).filter_map(|(mut key, value)| {
        let is_own_key = key.last()? == "package" && value == "shader";
        key.truncate(key.len() - usize::from(is_own_key));
        let is_inline = value.split(['{', ',', '}']).any(|pair| pair == "package=shader");
        key.pop().filter(|_| is_own_key || is_inline)
    });
    renamed.collect()
}

/// Each `key = value` line among the dependencies, with its whole dotted key, and without spaces and quotes.
///
/// A parser for all of TOML would add seconds to every user's build, for the sake of an editor.
fn entries(manifest: &str) -> impl Iterator<Item = (Vec<String>, String)> {
    let mut table = String::new();
    manifest.lines().filter_map(move |line| {
        let line = line.split('#').next()?.replace([' ', '\t', '"', '\''], "");
        if let Some(header) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            table = header.to_owned();
        }
        let (key, value) = line.split_once('=')?;
        let key = format!("{table}.{key}");
        let (_, key) = key.split_once("dependencies.")?;
        Some((key.split('.').map(str::to_owned).collect(), value.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_found_however_it_is_written() {
        let manifest = r#"
            [dependencies]
            inline = { version = "0.1", package = "shader" } # package = "other"
            other = { package = "shader-core" }
            dotted.package = 'shader'
            [target.'cfg(unix)'.dev-dependencies.in-table]
            package = "shader"
            [package.metadata.tool]
            package = "shader"
        "#;
        assert_eq!(renames(manifest), ["inline", "dotted", "in-table"]);
    }
}
