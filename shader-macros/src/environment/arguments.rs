//! Reads rustc's command line, which is the only place that tells a macro about its crate.

use std::path::PathBuf;

use shader_frontend::api::{Cfg, CfgSet, Edition};

use super::Dependency;

/// What the command line says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub crate_name: Option<String>,
    pub root_file: Option<PathBuf>,
    pub edition: Option<Edition>,
    pub cfg: CfgSet,
    pub is_test: bool,
    /// Each `--remap-path-prefix`: a folder, and what it is shown as.
    pub remapped: Vec<(PathBuf, PathBuf)>,
    pub dependencies: Vec<Dependency>,
    /// The arguments that decide which options rustc sets by itself.
    pub target_flags: Vec<String>,
}

impl Arguments {
    /// Reads the arguments after the program's name.
    pub fn parse(arguments: impl Iterator<Item = String>) -> Self {
        let mut parsed = Self::default();
        let mut arguments = arguments.flat_map(expand_file);
        while let Some(argument) = arguments.next() {
            let (option, attached) = match argument.split_once('=') {
                _ if argument.starts_with("-C") && argument.len() > 2 => {
                    ("-C", Some(&argument[2..]))
                }
                Some((option, value)) if option.starts_with("--") => (option, Some(value)),
                _ => (argument.as_str(), None),
            };
            let mut value =
                || attached.map(str::to_owned).or_else(|| arguments.next()).unwrap_or_default();
            match option {
                "--crate-name" => parsed.crate_name = Some(value()),
                "--edition" => parsed.edition = value().parse().ok().map(Edition::from_year),
                "--cfg" => drop(parsed.cfg.insert(parse_cfg(&value()))),
                "--test" => parsed.is_test = true,
                "--extern" => parsed.dependencies.push(Dependency::parse(&value())),
                "--target" => parsed.target_flags.push(format!("--target={}", value())),
                "-C" | "--codegen" => parsed.target_flags.push(format!("-C{}", value())),
                "-O" => parsed.target_flags.push("-Copt-level=3".to_owned()),
                "-o" | "--out-dir" | "-L" => drop(value()),
                "--remap-path-prefix" => parsed
                    .remapped
                    .extend(value().rsplit_once('=').map(|(from, to)| (from.into(), to.into()))),
                _ if option.ends_with(".rs") && !option.starts_with('-') => {
                    parsed.root_file.get_or_insert_with(|| option.into());
                }
                _ => {}
            }
        }
        parsed
    }

    /// Whether rustc sets `debug_assertions`.
    pub fn has_debug_assertions(&self) -> bool {
        let last = |name: &str| {
            let mut flags = self.target_flags.iter().rev().map(|flag| flag.replace('_', "-"));
            flags.find_map(|flag| Some(flag.strip_prefix(name)?.trim_start_matches('=').to_owned()))
        };
        match last("-Cdebug-assertions") {
            Some(value) => !matches!(value.as_str(), "n" | "no" | "off" | "false"),
            None => last("-Copt-level").is_none_or(|level| level == "0"),
        }
    }
}

/// `@path` stands for the lines of that file.
fn expand_file(argument: String) -> Vec<String> {
    match argument.strip_prefix('@').and_then(|path| std::fs::read_to_string(path).ok()) {
        Some(text) => text.lines().map(str::to_owned).collect(),
        None => vec![argument],
    }
}

/// Reads `name` or `name="value"`.
pub fn parse_cfg(text: &str) -> Cfg {
    match text.split_once('=') {
        Some((name, value)) => Cfg::new(name.trim(), Some(value.trim().trim_matches('"'))),
        None => Cfg::new(text.trim(), None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Arguments {
        Arguments::parse(line.split(' ').map(str::to_owned))
    }

    #[test]
    fn reads_what_cargo_passes() {
        let arguments = parse(
            "--crate-name game --edition=2021 --out-dir out.rs src/main.rs --cfg feature=\"a=b\" --test \
             --extern priv:gpu=deps/libshader-0f3a.rmeta --extern proc_macro",
        );
        assert_eq!(arguments.crate_name.as_deref(), Some("game"));
        assert_eq!(
            (arguments.root_file, arguments.edition),
            (Some("src/main.rs".into()), Some(Edition::E2021))
        );
        assert_eq!(arguments.cfg, [Cfg::new("feature", Some("a=b"))].into());
        assert!(arguments.is_test);
        let names: Vec<_> =
            arguments.dependencies.iter().map(|other| (&*other.name, &*other.crate_name)).collect();
        assert_eq!(names, [("gpu", "shader"), ("proc_macro", "proc_macro")]);
    }

    #[test]
    fn debug_assertions_follow_the_optimization_level_unless_given() {
        let lines = [
            "a.rs",
            "-C opt-level=3",
            "-O -Cdebug-assertions",
            "-Cdebug-assertions=on -C debug_assertions=no",
        ];
        assert_eq!(
            lines.map(|line| parse(line).has_debug_assertions()),
            [true, false, true, false]
        );
    }
}
