//! The attributes of entry points and helpers.

use proc_macro2::Span;
use shader_interface::{Stage, Target};
use shader_ir::spirv::Capability;
use syn::{Attribute, Error, Expr, Ident, Result};

use super::argument::{Argument, is_ported, refusal, try_all, unknown_name, without_groups};
use super::dialects;
use super::semantics::SemanticAttributes;
use super::{Modes, Spanned};

/// All the `#[shader(..)]` attributes of one function.
#[derive(Clone)]
pub enum FunctionAttributes {
    /// They name a stage.
    Entry(Box<EntryAttributes>),
    /// They do not, or there are none.
    Helper(HelperAttributes),
}

/// What an entry point's attributes say.
#[derive(Clone)]
pub struct EntryAttributes {
    /// The stage that it runs in.
    pub stage: Spanned<Stage>,
    /// Its workgroup size and its execution modes.
    pub modes: Modes,
    /// The capabilities that it may use.
    pub capabilities: Capabilities,
    /// The capabilities that it says it needs, as a helper would.
    pub needs: Vec<Spanned<Capability>>,
    /// The Vulkan version to compile for.
    pub target: Target,
    /// The generated module's name, if it is not the function's.
    pub module: Option<Ident>,
    /// The entry point's name in SPIR-V, if it is not the function's.
    pub entry_point_name: Option<String>,
    /// The checks that it switches off.
    pub allowed: Allowed,
    /// Whether it is under `#[spirv]`, and so gets rust-gpu's looser rules where they do no harm.
    pub is_ported: bool,
    /// What its floats and indices mean.
    pub semantics: SemanticAttributes,
}

/// What a helper's attributes say.
#[derive(Clone, Default)]
pub struct HelperAttributes {
    /// The capabilities that each entry point which reaches it must declare.
    pub needs: Vec<Spanned<Capability>>,
}

/// An entry point's `capabilities(..)`.
#[derive(Clone)]
pub enum Capabilities {
    /// These and no others. Empty if there is no `capabilities(..)`.
    Declared(Vec<Spanned<Capability>>),
    /// Whatever it needs.
    Auto,
}

/// An entry point's `allow(..)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    /// A declared capability need not be used.
    pub unused_capabilities: bool,
    /// A barrier may stand where the compiler thinks that invocations diverge.
    pub divergent_barriers: bool,
}

const OPTIONS: [&str; 6] =
    ["capabilities", "needs_capability", "target", "module", "entry_point_name", "allow"];

const OTHER_OPTIONS: &str = "derivative_group_quads_nv \
    pixel_interlock_ordered_ext pixel_interlock_unordered_ext sample_interlock_ordered_ext \
    sample_interlock_unordered_ext shading_rate_interlock_ordered_ext shading_rate_interlock_unordered_ext xfb";

impl FunctionAttributes {
    /// Reads the shader attributes among a function's `attributes`, and reports all that is wrong with them.
    pub fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut draft = Draft { is_ported: is_ported(attributes), ..Draft::default() };
        draft.add_all(&Argument::of_attributes(attributes)?)?;
        draft.finish()
    }
}

#[derive(Default)]
struct Draft {
    stage: Option<Spanned<Stage>>,
    modes: Modes,
    declared: Vec<Spanned<Capability>>,
    auto: Option<Span>,
    needs: Vec<Spanned<Capability>>,
    target: Option<Target>,
    module: Option<Ident>,
    entry_point_name: Option<String>,
    allowed: Allowed,
    is_ported: bool,
    semantics: SemanticAttributes,
    /// The first argument that only an entry point takes.
    entry_only: Option<Spanned<String>>,
}

impl Draft {
    fn add_all(&mut self, arguments: &[Argument]) -> Result<()> {
        try_all(arguments, |argument| self.add(argument)).map(drop)
    }

    fn add(&mut self, argument: &Argument) -> Result<()> {
        let name = argument.name.as_str();
        if name != "needs_capability" && self.entry_only.is_none() {
            self.entry_only = Some(argument.with(name.to_owned()));
        }
        if let Some(&stage) = Stage::ALL.iter().find(|stage| stage.name() == name) {
            if self.stage.replace(argument.with(stage)).is_some() {
                return Err(argument
                    .refuse("an entry point has one stage", "write one function for each stage"));
            }
            return self.add_all(&argument.arguments()?);
        }
        if let Some(added) = self.modes.add(argument) {
            return added;
        }
        match name {
            "capabilities" => self.add_capabilities(argument),
            "needs_capability" => capabilities(argument).map(|needs| self.needs.extend(needs)),
            "target" => argument.set(&mut self.target, target(argument)?),
            "module" => argument.set(&mut self.module, module(argument)?),
            "entry_point_name" => {
                argument.set(&mut self.entry_point_name, entry_point_name(argument)?)
            }
            "allow" => argument.arguments()?.iter().try_for_each(|check| self.allow(check)),
            _ if SemanticAttributes::names().any(|known| known == name) => {
                self.semantics.add(argument)
            }
            _ => Err(unknown_argument(argument)),
        }
    }

    fn add_capabilities(&mut self, argument: &Argument) -> Result<()> {
        match &argument.arguments()?[..] {
            [only] if only.name == "auto" => self.auto = Some(only.span),
            _ => self.declared.extend(capabilities(argument)?),
        }
        Ok(())
    }

    fn allow(&mut self, check: &Argument) -> Result<()> {
        let allowed = match check.name.as_str() {
            "unused_capabilities" => &mut self.allowed.unused_capabilities,
            "divergent_barriers" => &mut self.allowed.divergent_barriers,
            _ => {
                let fix = "those are `unused_capabilities` and `divergent_barriers`";
                return Err(check.unknown(
                    "a check to allow",
                    ["unused_capabilities", "divergent_barriers"],
                    fix,
                ));
            }
        };
        *allowed = *check.flag(true)?;
        Ok(())
    }

    fn finish(self) -> Result<FunctionAttributes> {
        let Some(stage) = self.stage else {
            return match self.entry_only {
                None => Ok(FunctionAttributes::Helper(HelperAttributes { needs: self.needs })),
                Some(name) => Err(stageless(&name)),
            };
        };
        let modes = self.modes.finish(stage)?;
        if self.target == Some(Target::Vulkan1_1)
            && (matches!(*stage, Stage::Task | Stage::Mesh) || stage.traces())
        {
            let cause = format!("{} needs Vulkan 1.2", shader_ir::a_shader_of(&[*stage]));
            return Err(refusal(stage.span(), cause, "remove `target`"));
        }
        let capabilities = match self.auto {
            None if self.is_ported && self.declared.is_empty() => Capabilities::Auto,
            None => Capabilities::Declared(self.declared),
            Some(_) if self.declared.is_empty() => Capabilities::Auto,
            Some(span) => return Err(auto_among_names(span)),
        };
        let Self { needs, module, entry_point_name, allowed, .. } = self;
        let target = self.target.unwrap_or_default();
        let entry = EntryAttributes {
            stage,
            modes,
            capabilities,
            needs,
            target,
            module,
            entry_point_name,
            allowed,
            is_ported: self.is_ported,
            semantics: self.semantics,
        };
        Ok(FunctionAttributes::Entry(Box::new(entry)))
    }
}

fn stageless(name: &Spanned<String>) -> Error {
    let fix = match name.as_str() {
        "capabilities" => {
            "add a stage, such as `fragment`; a helper states a need with `needs_capability(..)`"
        }
        _ => "add `vertex`, `fragment` or `compute(threads(..))`",
    };
    refusal(
        name.span(),
        format!("`{}` belongs on an entry point, and this function has no stage", **name),
        fix,
    )
}

fn auto_among_names(span: Span) -> Error {
    refusal(
        span,
        "`auto` takes whatever is needed, so it stands alone",
        "remove `auto`, or the other capabilities",
    )
}

fn unknown_argument(argument: &Argument) -> Error {
    let name = argument.name.as_str();
    let is_among = |names: &str| names.split(' ').any(|other| other == name);
    if is_among("task_nv mesh_nv output_primitives_nv output_lines_nv output_triangles_nv") {
        argument.refuse(
            format!("`{name}` belongs to NVIDIA's own mesh shaders, which are not supported"),
            format!("write `{}`", name.replace("_nv", "_ext")),
        )
    } else if is_among(OTHER_OPTIONS) {
        argument.refuse(format!("`{name}` is not supported"), "remove it")
    } else if is_among("origin_lower_left pixel_center_integer") {
        argument.refuse(
            format!("Vulkan does not allow `{name}`"),
            "remove it, and adjust `frag_coord` in the shader",
        )
    } else if name.starts_with("local_size") {
        argument
            .refuse(format!("`{name}` is spelled `threads` here"), "write `compute(threads(8, 8))`")
    } else {
        let stages = Stage::ALL.iter().map(|stage| stage.name());
        let known = stages.chain(OPTIONS).chain(SemanticAttributes::names()).chain(Modes::names());
        let fix = "an entry point starts with `vertex`, `fragment` or `compute(threads(..))`";
        dialects::translate(dialects::OF_FUNCTIONS, argument).unwrap_or_else(|| {
            argument.unknown("a stage, an execution mode or an option", known, fix)
        })
    }
}

fn capabilities(argument: &Argument) -> Result<Vec<Spanned<Capability>>> {
    let names = match argument.has_value() {
        true => vec![argument.text("\"Int64\"")?],
        false => argument
            .arguments()?
            .iter()
            .map(|name| name.flag(name.name.clone()))
            .collect::<Result<_>>()?,
    };
    try_all(&names, capability)
}

fn capability(name: &Spanned<String>) -> Result<Spanned<Capability>> {
    /// Above the number of every capability in the SPIR-V grammar.
    const CAPABILITY_NUMBERS: u32 = 8192;
    match name.parse() {
        Ok(capability) => Ok(Spanned::new(capability, name.span())),
        Err(()) if **name == "auto" => Err(auto_among_names(name.span())),
        Err(()) => {
            let all = (0..CAPABILITY_NUMBERS).filter_map(Capability::from_u32);
            let known: Vec<_> = all.map(|capability| format!("{capability:?}")).collect();
            let fix = "capabilities have their SPIR-V names; leave it out, and the compiler names what is needed";
            Err(unknown_name(
                name,
                name.span(),
                "a capability",
                known.iter().map(String::as_str),
                fix,
            ))
        }
    }
}

fn target(argument: &Argument) -> Result<Target> {
    let name = argument.text("\"vulkan1.3\"")?;
    Target::ALL.iter().copied().find(|target| target.name() == *name).ok_or_else(|| {
        let known: Vec<_> =
            Target::ALL.iter().map(|target| format!("\"{}\"", target.name())).collect();
        refusal(
            name.span(),
            format!("\"{}\" is not a target", *name),
            format!("write one of {}", known.join(", ")),
        )
    })
}

fn module(argument: &Argument) -> Result<Ident> {
    match without_groups(&*argument.value("name")?) {
        Expr::Path(path) => {
            syn::parse2(quote::ToTokens::to_token_stream(path.path.require_ident()?))
        }
        _ => Err(argument.refuse("`module` takes a plain name", "write `module = name`, unquoted")),
    }
}

fn entry_point_name(argument: &Argument) -> Result<String> {
    let name = argument.text("\"main\"")?;
    if name.is_empty() || name.contains('\0') {
        return Err(refusal(
            name.span(),
            "an entry point's name cannot be empty or hold a NUL",
            "write \"main\"",
        ));
    }
    Ok(name.into_inner())
}
