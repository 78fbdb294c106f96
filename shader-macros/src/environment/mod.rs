//! The crate that this compiler process is building.

mod arguments;
mod dependency;
mod manifest;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use shader_frontend::api::{Cfg, CfgSet, CrateEnvironment, Edition};

use crate::export::dependencies_module;
use crate::export::holds_shader_code;
pub use arguments::parse_cfg;
pub use dependency::{Dependency, EXPORT_TRACE};

/// The program that runs the macro, and the crate that it was given.
pub struct Host {
    /// Whether this is rust-analyzer, which names no crate and does not expand again when a helper changes.
    pub is_editor: bool,
    pub dependencies: Vec<Dependency>,
    /// The crate, without those options of its target that the arguments do not show.
    environment: CrateEnvironment,
    target_flags: Vec<String>,
    /// Each `--remap-path-prefix`: a folder, and what it is shown as.
    remapped: Vec<(PathBuf, PathBuf)>,
    /// All the options, once something has asked about the target.
    complete_cfg: OnceLock<CfgSet>,
}

pub static HOST: LazyLock<Host> = LazyLock::new(Host::detect);

impl Host {
    fn detect() -> Self {
        let mut command_line =
            std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
        let program = command_line.next().unwrap_or_default();
        let program = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
        let arguments = arguments::Arguments::parse(command_line);
        let implied = [
            ("debug_assertions", arguments.has_debug_assertions()),
            ("clippy", program == "clippy-driver"),
            ("doc", program == "rustdoc"),
            (if program == "rustdoc" { "doctest" } else { "test" }, arguments.is_test),
        ];
        let mut cfg = arguments.cfg;
        cfg.extend(
            implied.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| Cfg::new(name, None)),
        );
        let spirv_std_names = Dependency::spirv_std_names(&arguments.dependencies);
        let exporting = arguments.dependencies.iter().filter(|dependency| {
            dependency.exports() || !spirv_std_names.is_empty() && holds_shader_code(dependency)
        });
        let environment = CrateEnvironment {
            name: arguments.crate_name.unwrap_or_else(|| "rust_out".to_owned()),
            root_file: arguments.root_file,
            edition: arguments.edition.unwrap_or(Edition::E2015),
            cfg,
            extern_crates: arguments
                .dependencies
                .iter()
                .map(|dependency| dependency.name.clone())
                .collect(),
            shader_names: shader_names(&arguments.dependencies),
            exporting_crates: exporting.map(|dependency| dependency.name.clone()).collect(),
            spirv_std_names,
        };
        Self {
            is_editor: program.contains("analyzer") || program.contains("proc-macro-srv"),
            dependencies: arguments.dependencies,
            environment,
            target_flags: arguments.target_flags,
            remapped: arguments.remapped,
            complete_cfg: OnceLock::new(),
        }
    }

    /// The crate, with all its options if [`Host::learn_target`] has been called.
    pub fn environment(&self) -> CrateEnvironment {
        let cfg = self.complete_cfg.get().unwrap_or(&self.environment.cfg).clone();
        CrateEnvironment { cfg, ..self.environment.clone() }
    }

    /// Whether an option is set, as a shader sees it.
    pub fn is_set(&self, option: &Cfg) -> bool {
        if let Some(is_set) = option.on_spirv_target().filter(|_| self.environment.is_ported()) {
            return is_set;
        }
        if describes_target(option) {
            self.learn_target();
        }
        self.complete_cfg.get().unwrap_or(&self.environment.cfg).contains(option)
    }

    /// Asks rustc for the target's options, and says whether they are news.
    ///
    /// That takes as long as compiling a shader, so it waits until a shader turns out to depend on them.
    pub fn learn_target(&self) -> bool {
        let is_news = self.complete_cfg.get().is_none();
        self.complete_cfg.get_or_init(|| {
            let printed = self.print_cfg().unwrap_or_default();
            printed.lines().map(parse_cfg).chain(self.environment.cfg.iter().cloned()).collect()
        });
        is_news
    }

    fn print_cfg(&self) -> Option<String> {
        // rustdoc and clippy are installed beside their rustc.
        let rustc = std::env::current_exe()
            .ok()?
            .with_file_name(format!("rustc{}", std::env::consts::EXE_SUFFIX));
        let output =
            Command::new(rustc).arg("--print=cfg").args(&self.target_flags).output().ok()?;
        String::from_utf8(output.stdout).ok()
    }

    /// The path to `shader-spirv-std`, under whatever name this crate knows it.
    pub fn spirv_std_path(&self) -> TokenStream {
        let name = crate_identifier(
            self.environment.spirv_std_names.first().map_or("spirv_std", String::as_str),
        );
        quote!(::#name)
    }

    /// The path to the `shader` crate: under whatever name this crate knows it, or else through a library that
    /// exports its source, and so has it.
    pub fn shader_path(&self) -> TokenStream {
        if self.environment.shader_names.is_empty() && self.environment.is_ported() {
            let spirv_std = self.spirv_std_path();
            return quote!(#spirv_std::__generated);
        }
        // One process of the editor serves all crates, and sets the variables anew for each expansion.
        let name = match self.is_editor {
            true => std::env::var_os("CARGO_MANIFEST_DIR")
                .and_then(|folder| manifest::renamed_shader(Path::new(&folder))),
            false => self.environment.shader_names.first().cloned(),
        };
        let is_exporting =
            |other: &&Dependency| self.environment.exporting_crates.contains(&other.name);
        match (name, self.dependencies.iter().find(is_exporting)) {
            (None, Some(Dependency { name, crate_name, .. })) => {
                let (library, module) = (crate_identifier(name), dependencies_module(crate_name));
                quote!(::#library::#module::__shader)
            }
            (name, _) => {
                let name = crate_identifier(name.as_deref().unwrap_or("shader"));
                quote!(::#name)
            }
        }
    }

    /// The dependency in whose source a token was written.
    pub fn dependency_with(&self, token: proc_macro::Span) -> Option<&Dependency> {
        // A library that was built with remapped paths has forgotten the real ones.
        let shown = PathBuf::from(token.file());
        let unmapped = self
            .remapped
            .iter()
            .filter_map(|(folder, shown_as)| Some(folder.join(shown.strip_prefix(shown_as).ok()?)));
        let mut files = token.local_file().into_iter().chain(unmapped).chain([shown.clone()]);
        let file = files.find_map(|file| file.canonicalize().ok())?;
        self.dependencies.iter().find(|other| other.has_source(&file))
    }
}

/// Whether only [`Host::learn_target`] can tell if this option is set.
pub fn describes_target(option: &Cfg) -> bool {
    option.is_assumed() && option.name != "debug_assertions"
}

/// A crate's name as a token, which is raw if the name is a keyword.
pub fn crate_identifier(name: &str) -> Ident {
    match shader_frontend::macro_rules::is_keyword(name) || name == "gen" {
        true => Ident::new_raw(name, Span::call_site()),
        false => Ident::new(name, Span::call_site()),
    }
}

fn shader_names(dependencies: &[Dependency]) -> Vec<String> {
    let candidates = dependencies.iter().filter(|dependency| dependency.crate_name == "shader");
    let mut names: Vec<_> = candidates.map(|dependency| dependency.name.clone()).collect();
    // A package that is itself called `shader` has to rename this one, and its tests see both.
    if names.len() > 1 {
        names.retain(|name| name != "shader");
    }
    names
}
