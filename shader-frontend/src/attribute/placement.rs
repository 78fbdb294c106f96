//! Whether attributes fit the stage, and the way in which the value is passed.
//!
//! An alias can hide a reference, so these checks wait until the front end has resolved the type.

use proc_macro2::Span;
use shader_interface::{Rate, Stage};
use shader_ir::a_shader_of;
use shader_ir::spirv::BuiltIn;
use syn::Result;

use super::argument::refusal;
use super::ray::check_class;
use super::{Builtin, Direction, ParameterAttributes, Role, Spanned, Storage};

/// What a parameter's type says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// `T`.
    Value,
    /// `&T`.
    Shared,
    /// `&mut T`.
    Mutable,
    /// A reference to an image, a sampler or an array of them.
    Handle,
}

impl ParameterAttributes {
    /// Checks a parameter. Errors that no argument causes are reported at `span`.
    pub fn check_parameter(&self, stage: Stage, passing: Passing, span: Span) -> Result<()> {
        let direction =
            if passing == Passing::Mutable { Direction::Output } else { Direction::Input };
        if let Some(index) =
            self.input_attachment_index.as_ref().filter(|_| stage != Stage::Fragment)
        {
            let cause = "only a fragment shader has input attachments";
            return Err(refusal(index.span(), cause, "use a sampled image"));
        }
        match (&self.role, passing) {
            (Some(role), _) => check_role(role, stage, passing)
                .and_then(|()| self.check_qualifiers(stage, direction)),
            (None, Passing::Handle) => match self.varying_argument() {
                Some((name, span)) => Err(refusal(
                    span,
                    format!("an image or a sampler has no `{name}`"),
                    "remove it",
                )),
                None => Ok(()),
            },
            (None, Passing::Shared) => Err(refusal(
                span,
                "this reference does not say what memory it refers to",
                "add `#[shader(uniform)]`, `#[shader(storage_buffer)]` or `#[shader(push_constant)]`; \
                 an input is taken by value",
            )),
            (None, _) => match self.descriptor_argument() {
                Some((name, span)) => Err(refusal(
                    span,
                    format!(
                        "`{name}` places a buffer, an image or a sampler, and this is {}",
                        describe(direction)
                    ),
                    "for a buffer, add `uniform` or `storage_buffer`; take any of them by reference",
                )),
                None => self.check_qualifiers(stage, direction),
            },
        }
    }

    /// Adapts a field's attributes to one use of its struct, so that one struct can serve two stages.
    ///
    /// Qualifiers that mean nothing in this use are dropped, and a fragment shader reads `position` as `frag_coord`.
    /// Gives `None` for `point_size` in a fragment shader's input, which is no variable there and reads as zero.
    pub fn for_field(mut self, stage: Stage, direction: Direction) -> Result<Option<Self>> {
        if let Some(role) = self.role.as_ref().filter(|_| self.builtin().is_none()) {
            return Err(not_for_fields(role.name(), role.span()));
        }
        if let Some((name, span)) = self.descriptor_argument() {
            return Err(not_for_fields(name, span));
        }
        if !is_interpolated(stage, direction) {
            (self.interpolation, self.sampling) = (None, None);
        }
        self.invariant =
            self.invariant.filter(|_| direction == Direction::Output && stage != Stage::Fragment);
        if let Some(role) = self.role.as_deref_mut()
            && let Role::Builtin(builtin) = role
            && (stage, direction) == (Stage::Fragment, Direction::Input)
        {
            match builtin.spirv {
                BuiltIn::Position => *builtin = Builtin::named("frag_coord").unwrap_or(builtin),
                BuiltIn::PointSize => return Ok(None),
                _ => {}
            }
        }
        if let (Some(role), Some(builtin)) = (&self.role, self.builtin()) {
            check_builtin(builtin, stage, direction, role.span())?;
        }
        self.check_qualifiers(stage, direction)?;
        Ok(Some(self))
    }

    fn check_qualifiers(&self, stage: Stage, direction: Direction) -> Result<()> {
        if let Some((name, span)) =
            self.interpolation_argument().filter(|_| !is_interpolated(stage, direction))
        {
            let fix =
                "remove it; it belongs on a vertex shader's output or a fragment shader's input";
            let cause = format!(
                "`{name}` means nothing on {} of a {} shader",
                describe(direction),
                stage.name()
            );
            return Err(refusal(span, cause, fix));
        }
        if let (Some(rate), Some((name, span))) = (&self.rate, self.rate_argument()) {
            let (writer, reader) = match **rate {
                Rate::Patch => (Stage::TessellationControl, Stage::TessellationEvaluation),
                _ => (Stage::Mesh, Stage::Fragment),
            };
            if ![(writer, Direction::Output), (reader, Direction::Input)]
                .contains(&(stage, direction))
            {
                let (writer, reader) = (a_shader_of(&[writer]), a_shader_of(&[reader]));
                let cause = format!("`{name}` marks an output of {writer} or an input of {reader}");
                return Err(refusal(span, cause, "remove it"));
            }
        }
        if let Some(index) = self
            .index
            .as_ref()
            .filter(|_| (stage, direction) != (Stage::Fragment, Direction::Output))
        {
            let cause = "`index` picks a source of dual-source blending, which only a fragment shader's output is";
            return Err(refusal(index.span(), cause, "remove it, or write `location`"));
        }
        if let Some(invariant) = self.invariant.as_ref().filter(|_| direction == Direction::Input) {
            return Err(refusal(
                invariant.span(),
                "only an output can be `invariant`",
                "mark the output instead",
            ));
        }
        Ok(())
    }
}

fn is_interpolated(stage: Stage, direction: Direction) -> bool {
    let is_at_an_end = matches!(
        (stage, direction),
        (Stage::Vertex, Direction::Input) | (Stage::Fragment, Direction::Output)
    );
    stage.draws() && !is_at_an_end
}

fn describe(direction: Direction) -> &'static str {
    match direction {
        Direction::Input => "an input",
        Direction::Output => "an output",
    }
}

fn not_for_fields(name: &str, span: Span) -> syn::Error {
    let cause = format!("`{name}` cannot mark a field: a struct bundles only inputs or outputs");
    refusal(span, cause, "make this a parameter of its own")
}

fn check_role(role: &Spanned<Role>, stage: Stage, passing: Passing) -> Result<()> {
    let (cause, fix) = match (&**role, passing) {
        (_, Passing::Handle) => {
            ("does not go on an image or a sampler", "remove it: the type says what this is")
        }
        (Role::Storage(Storage::Ray(class)), _) => {
            return check_class(*class, stage, passing, role.span());
        }
        (Role::Builtin(_), Passing::Shared) => {
            ("is not taken by `&`", "take an input as `T`, an output as `&mut T`")
        }
        (Role::Builtin(builtin), Passing::Value) => {
            return check_builtin(builtin, stage, Direction::Input, role.span());
        }
        (Role::Builtin(builtin), _) => {
            return check_builtin(builtin, stage, Direction::Output, role.span());
        }
        (Role::SpecConstant(_), Passing::Shared | Passing::Mutable) => {
            ("is taken by value", "remove the `&`")
        }
        (Role::Storage(Storage::Workgroup), _) if !stage.has_workgroups() => (
            "memory exists only in a compute, task_ext or mesh_ext shader",
            "use a local variable or a `storage_buffer`",
        ),
        (Role::Storage(Storage::TaskPayload), _) if !matches!(stage, Stage::Task | Stage::Mesh) => {
            ("memory exists only in a task_ext or mesh_ext shader", "use a `storage_buffer`")
        }
        (Role::Storage(Storage::TaskPayload), Passing::Mutable) if stage == Stage::Mesh => {
            ("memory is read-only in a mesh_ext shader", "write `&T`")
        }
        (Role::Storage(Storage::Workgroup), Passing::Value) => {
            ("memory is taken by reference", "write `&mut T`")
        }
        (Role::Storage(_), Passing::Value) => ("memory is taken by reference", "write `&T`"),
        (Role::Storage(Storage::Uniform | Storage::PushConstant), Passing::Mutable) => (
            "memory is read-only",
            "write `&T`, or use a `storage_buffer` for what the shader writes",
        ),
        _ => return Ok(()),
    };
    Err(refusal(role.span(), format!("`{}` {cause}", role.name()), fix))
}

fn check_builtin(builtin: &Builtin, stage: Stage, direction: Direction, span: Span) -> Result<()> {
    if builtin.stages(direction).contains(&stage) {
        return Ok(());
    }
    let directions = [Direction::Input, Direction::Output].into_iter();
    let uses = directions.filter(|&direction| !builtin.stages(direction).is_empty());
    let describe_use = |direction| {
        format!("{} of {}", describe(direction), a_shader_of(builtin.stages(direction)))
    };
    let uses_here: Vec<_> =
        uses.clone().filter(|&other| builtin.stages(other).contains(&stage)).collect();
    let cause = match uses_here[..] {
        [other] => {
            format!("`{}` is {} of {}", builtin.name, describe(other), a_shader_of(&[stage]))
        }
        _ if builtin.input_of.len() + builtin.output_of.len() > 3 => {
            format!("{} has no `{}`", a_shader_of(&[stage]), builtin.name)
        }
        _ => format!(
            "`{}` is {}",
            builtin.name,
            uses.map(describe_use).collect::<Vec<_>>().join(", and ")
        ),
    };
    let fix = match (!uses_here.is_empty(), direction) {
        (true, Direction::Input) => "take it as `&mut`".to_owned(),
        (true, Direction::Output) => "take it by value".to_owned(),
        _ if builtin.spirv == BuiltIn::Position && stage == Stage::Fragment => {
            "use `frag_coord`".to_owned()
        }
        _ if builtin.spirv == BuiltIn::InstanceId && stage == Stage::Vertex => {
            "use `instance_index`".to_owned()
        }
        _ => format!("remove it from this {} shader", stage.name()),
    };
    Err(refusal(span, cause, fix))
}
