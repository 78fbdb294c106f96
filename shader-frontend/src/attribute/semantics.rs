//! The options of an entry point that change what its floats and its indices mean.

use shader_ir::spirv::ExecutionMode;
use syn::{Expr, Result};

use super::argument::Argument;

/// What the library's float functions promise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Floats {
    /// Rust's function, for finite values.
    #[default]
    Finite,
    /// `strict_floats`: Rust's function, also for NaN, the infinities and the sign of zero.
    Strict,
    /// `fast_math`: whatever the instruction of that name does.
    Fast,
}

/// What decides how code is lowered, beside the code itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Semantics {
    /// What floats promise.
    pub floats: Floats,
    /// Whether every index is taken to be in range.
    pub is_unchecked: bool,
    /// Whether there are the checks of a debug build, and a log for messages.
    pub is_debug: bool,
}

/// What an entry point's attributes say about floats and indices.
#[derive(Clone, Default)]
pub struct SemanticAttributes {
    /// How its code is lowered.
    pub lowering: Semantics,
    /// Whether it says `debug`.
    pub wants_debug: bool,
    /// Whether the driver must not fuse or rearrange float operations.
    pub forbids_contraction: bool,
    /// Its float-control modes, each for one width or for all.
    pub controls: Vec<(ExecutionMode, Option<Expr>)>,
    written: Vec<String>,
}

const FLAGS: [&str; 5] = ["strict_floats", "fast_math", "unchecked", "debug", "contraction_off"];

const CONTROLS: [(&str, ExecutionMode); 5] = [
    ("signed_zero_inf_nan_preserve", ExecutionMode::SignedZeroInfNanPreserve),
    ("denorm_preserve", ExecutionMode::DenormPreserve),
    ("denorm_flush_to_zero", ExecutionMode::DenormFlushToZero),
    ("rounding_mode_rte", ExecutionMode::RoundingModeRTE),
    ("rounding_mode_rtz", ExecutionMode::RoundingModeRTZ),
];

/// Pairs that exclude each other, with the fix. Not every device can treat two widths differently.
const CONTRADICTIONS: [([&str; 2], &str); 3] = [
    (["strict_floats", "fast_math"], "keep one, or neither for Rust's meaning on finite values"),
    (["denorm_preserve", "denorm_flush_to_zero"], "keep one, also for floats of different widths"),
    (["rounding_mode_rte", "rounding_mode_rtz"], "keep one, also for floats of different widths"),
];

impl SemanticAttributes {
    /// The names that [`Self::add`] takes.
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        FLAGS.into_iter().chain(CONTROLS.map(|(name, _)| name))
    }

    /// Takes note of an argument that has one of the [`Self::names`].
    pub(super) fn add(&mut self, argument: &Argument) -> Result<()> {
        let name = argument.name.as_str();
        self.check_contradictions(argument)?;
        self.written.push(name.to_owned());
        if let Some(&(_, mode)) = CONTROLS.iter().find(|(known, _)| *known == name) {
            let is_bare = argument.flag(()).is_ok();
            let width = if is_bare { None } else { Some(argument.value("32")?.into_inner()) };
            self.controls.push((mode, width));
            return Ok(());
        }
        argument.flag(())?;
        match name {
            "strict_floats" => {
                self.lowering.floats = Floats::Strict;
                self.forbids_contraction = true;
                self.controls.push((ExecutionMode::SignedZeroInfNanPreserve, None));
            }
            "fast_math" => self.lowering.floats = Floats::Fast,
            "unchecked" => self.lowering.is_unchecked = true,
            "debug" => self.wants_debug = true,
            _ => self.forbids_contraction = true,
        }
        Ok(())
    }

    fn check_contradictions(&self, argument: &Argument) -> Result<()> {
        let name = argument.name.as_str();
        for (pair, fix) in CONTRADICTIONS.iter().filter(|(pair, _)| pair.contains(&name)) {
            let other = pair[usize::from(pair[0] == name)];
            if self.written.iter().any(|earlier| earlier == other) {
                return Err(argument.refuse(format!("`{name}` contradicts `{other}`"), fix));
            }
        }
        Ok(())
    }
}
