//! The compilers and options that compete, and the modules that each makes.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use shader::interface::{Entry, Stage};
use shader_ir::spirv::Op;

use crate::Result;

/// One Rust shader, compiled twice. Its twin is the file of this name in `benches/twins`.
#[derive(Clone, Copy)]
pub struct Variants {
    pub name: &'static str,
    pub default: Entry,
    pub fast: Entry,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Rust,
    /// With `fast_math` and `unchecked`.
    FastRust,
    Glslang,
    /// glslang's module after `spirv-opt -O`.
    Optimized,
    Slang,
}

impl Side {
    pub const ALL: [Self; 5] =
        [Self::Rust, Self::FastRust, Self::Glslang, Self::Optimized, Self::Slang];
    pub const TWINS: [Self; 3] = [Self::Glslang, Self::Optimized, Self::Slang];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::FastRust => "Fast",
            Self::Glslang => "glslang",
            Self::Optimized => "spirv-opt",
            Self::Slang => "Slang",
        }
    }

    /// This side's module, or `None` if it is not in `kept` and either its source or its compiler is missing.
    pub fn entry(self, shader: &Variants, kept: Option<&Path>) -> Result<Option<Entry>> {
        let directory = kept.unwrap_or(Path::new(env!("CARGO_TARGET_TMPDIR")));
        std::fs::create_dir_all(directory)?;
        let path_of = |side: Self| directory.join(format!("{}.{}.spv", shader.name, side.name()));
        let twins = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/twins");
        let glsl = twins.join(shader.name).with_extension(match shader.default.interface.stage {
            Stage::Fragment => "frag",
            _ => "comp",
        });
        let slang = twins.join("slang").join(shader.name).with_extension("slang");
        let (program, input, options): (_, _, &[&str]) = match self {
            Self::Rust => return keep(shader.default, &path_of(self)),
            Self::FastRust => return keep(shader.fast, &path_of(self)),
            Self::Glslang => ("glslang", glsl, &["--quiet", "--target-env", "vulkan1.2"]),
            Self::Optimized => ("spirv-opt", path_of(Self::Glslang), &["-O"]),
            Self::Slang => ("slangc", slang, &["-O0", "-entry", "main"]),
        };
        let compiled = path_of(self);
        if kept.is_none() || !compiled.exists() {
            if !input.exists() {
                return Ok(None);
            }
            match Command::new(program).arg(&input).args(options).arg("-o").arg(&compiled).status()
            {
                Ok(status) if status.success() => {}
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                _ => return Err(format!("{program} did not compile {}", input.display()).into()),
            }
        }
        let words = shader::ash::util::read_spv(&mut std::fs::File::open(compiled)?)?;
        Ok(Some(Entry { name: c"main", spirv: words.leak(), ..shader.default }))
    }
}

/// Leaves a copy of a module beside its twins, for whoever wants to compare them.
fn keep(entry: Entry, path: &Path) -> Result<Option<Entry>> {
    std::fs::write(path, bytemuck::cast_slice(entry.spirv))?;
    Ok(Some(entry))
}

/// The bytes of a module without the instructions that only name things.
pub fn size_without_names(module: &[u32]) -> usize {
    const HEADER_WORDS: usize = 5;
    const NAMING: [Op; 6] = [
        Op::Name,
        Op::MemberName,
        Op::Source,
        Op::SourceExtension,
        Op::String,
        Op::ModuleProcessed,
    ];
    let (mut position, mut words) = (HEADER_WORDS, HEADER_WORDS);
    while let Some(&first) = module.get(position) {
        let length = (first >> 16).max(1) as usize;
        if !NAMING.iter().any(|&op| op as u32 == first & 0xffff) {
            words += length;
        }
        position += length;
    }
    words * size_of::<u32>()
}
