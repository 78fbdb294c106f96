//! The little that is needed of a `Cargo.toml`, which is not worth a TOML parser in every user's build.

use std::path::Path;

/// The `key = value` lines of a manifest, each key with the name of its table before it.
pub struct Manifest(Vec<(String, String)>);

impl Manifest {
    /// The manifests in the folders above `file`, nearest first.
    pub fn above(file: &Path) -> impl Iterator<Item = Self> {
        let read = |folder: &Path| std::fs::read_to_string(folder.join("Cargo.toml")).ok();
        file.ancestors().skip(1).filter_map(read).map(|text| Self::parse(&text))
    }

    fn parse(text: &str) -> Self {
        let (mut table, mut entries) = ("", Vec::new());
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            if let Some(header) = line.strip_prefix('[') {
                table = header.rsplit_once(']').map_or(header, |(name, _)| name.trim());
            } else if let Some((key, value)) = line.split_once('=') {
                entries.push((format!("{table}.{}", key.trim()), value.trim().to_owned()));
            }
        }
        Self(entries)
    }

    /// The year of the edition under `table`, if it is written out there.
    pub fn edition(&self, table: &str) -> Option<u32> {
        let (_, value) = self.0.iter().find(|(key, _)| *key == format!("{table}.edition"))?;
        value.split(['"', '\'']).nth(1)?.parse().ok()
    }

    /// Whether the package takes its edition from its workspace.
    pub fn inherits_edition(&self) -> bool {
        self.0.iter().any(|(key, value)| {
            key == "package.edition.workspace"
                || key == "package.edition" && value.contains("workspace")
        })
    }

    /// Whether the package has any feature.
    pub fn has_features(&self) -> bool {
        let is_optional = |text: &str| text.contains("optional");
        self.0.iter().any(|(key, value)| {
            key.starts_with("features.") || is_optional(key) || is_optional(value)
        })
    }

    /// The names of the dependencies as code spells them, each with whether that line renames a package.
    pub fn dependencies(&self) -> impl Iterator<Item = (String, bool)> {
        self.0.iter().filter_map(|(key, value)| {
            let (table, rest) = key.split_once("dependencies.")?;
            let name = rest.split('.').next()?.trim_matches('"').replace('-', "_");
            let is_renamed = rest.ends_with(".package") || value.contains("package");
            (!table.ends_with('-')).then_some((name, is_renamed))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_way_to_write_a_dependency() {
        let manifest = Manifest::parse(
            "[package]\nedition.workspace = true\n[dependencies]\nspirv-std.workspace = true\n# old = \"1\"\n\
             noise = { package = \"other\" }\n[dev-dependencies]\npng = \"1\"\n\
             [target.'cfg(target_arch = \"spirv\")'.dependencies.libm]\nversion = \"0.2\"",
        );
        let found: Vec<_> = manifest.dependencies().collect();
        assert_eq!(
            found,
            [("spirv_std".into(), false), ("noise".into(), true), ("libm".into(), false)]
        );
        assert!(manifest.inherits_edition() && !manifest.has_features());
    }
}
