//! The attributes of an entry point's parameters, and of the fields of its input and output structs.

use proc_macro2::Span;
use shader_interface::{Rate, RayClass, Stage};
use shader_ir::{Interpolation, Sampling};
use syn::{Attribute, Error, Expr, Result};

use super::argument::{Argument, refusal, try_all};
use super::{BUILTINS, Builtin, Spanned, dialects};

/// What the attributes of one parameter or field say. Each span is that of the argument's name.
#[derive(Clone, Default)]
pub struct ParameterAttributes {
    /// What it is. `None` for a plain input or output, an image or a sampler.
    pub role: Option<Spanned<Role>>,
    /// `descriptor_set = N`.
    pub descriptor_set: Option<Spanned<Expr>>,
    /// `binding = N`.
    pub binding: Option<Spanned<Expr>>,
    /// `input_attachment_index = N`.
    pub input_attachment_index: Option<Spanned<Expr>>,
    /// `offset = N`: the byte at which a push constant starts.
    pub offset: Option<Spanned<Expr>>,
    /// `location = N`.
    pub location: Option<Spanned<Expr>>,
    /// `index = N`: the source of dual-source blending.
    pub index: Option<Spanned<Expr>>,
    /// `flat` or `noperspective`.
    pub interpolation: Option<Spanned<Interpolation>>,
    /// `centroid` or `sample`.
    pub sampling: Option<Spanned<Sampling>>,
    /// `patch` or `per_primitive_ext`.
    pub rate: Option<Spanned<Rate>>,
    /// `invariant`.
    pub invariant: Option<Spanned<()>>,
}

/// What an attribute makes of a parameter.
#[derive(Clone)]
pub enum Role {
    /// A builtin input or output.
    Builtin(&'static Builtin),
    /// A reference to memory of this class.
    Storage(Storage),
    /// A specialization constant.
    SpecConstant(Box<SpecConstant>),
}

/// The storage classes that an attribute can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// `uniform`.
    Uniform,
    /// `storage_buffer`.
    StorageBuffer,
    /// `push_constant`.
    PushConstant,
    /// `workgroup`.
    Workgroup,
    /// `task_payload_workgroup_ext`.
    TaskPayload,
    /// One of the classes of the ray-tracing stages.
    Ray(RayClass),
}

/// `spec_constant(id = N, default = V)`.
#[derive(Clone)]
pub struct SpecConstant {
    /// Its `constantID`, a `u32`.
    pub id: Spanned<Expr>,
    /// A value of the parameter's type. Without one, the default is zero.
    pub default: Option<Spanned<Expr>>,
}

impl Storage {
    fn all() -> impl Iterator<Item = Self> {
        let general = [
            Self::Uniform,
            Self::StorageBuffer,
            Self::PushConstant,
            Self::Workgroup,
            Self::TaskPayload,
        ];
        general.into_iter().chain(RayClass::ALL.map(Self::Ray))
    }

    /// The class as an attribute spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::StorageBuffer => "storage_buffer",
            Self::PushConstant => "push_constant",
            Self::Workgroup => "workgroup",
            Self::TaskPayload => "task_payload_workgroup_ext",
            Self::Ray(class) => class.name(),
        }
    }
}

impl Role {
    /// The role as an attribute spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Builtin(builtin) => builtin.name,
            Self::Storage(storage) => storage.name(),
            Self::SpecConstant(_) => "spec_constant",
        }
    }
}

const QUALIFIERS: &str = "spec_constant descriptor_set binding input_attachment_index offset location index flat \
    noperspective centroid sample invariant patch per_primitive_ext";

impl ParameterAttributes {
    /// Reads the shader attributes among `attributes`, and checks that they agree with each other.
    pub fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut parsed = Self::default();
        try_all(&Argument::of_attributes(attributes)?, |argument| parsed.add(argument))?;
        parsed.check_conflicts()?;
        Ok(parsed)
    }

    /// The builtin that it names.
    pub fn builtin(&self) -> Option<&'static Builtin> {
        if let Some(Role::Builtin(builtin)) = self.role.as_deref() { Some(builtin) } else { None }
    }

    /// What an input or an output has one value for in a stage, unless it is a builtin of the invocation.
    pub fn rate(&self, stage: Stage) -> Option<Rate> {
        match self.builtin() {
            Some(builtin) => builtin.rate(stage),
            None => Some(self.rate.as_deref().copied().unwrap_or_default()),
        }
    }

    /// The storage class that it names.
    pub fn storage(&self) -> Option<Storage> {
        if let Some(Role::Storage(storage)) = self.role.as_deref() { Some(*storage) } else { None }
    }

    fn add(&mut self, argument: &Argument) -> Result<()> {
        match argument.name.as_str() {
            "descriptor_set" => argument.set(&mut self.descriptor_set, argument.value("0")?),
            "binding" => argument.set(&mut self.binding, argument.value("0")?),
            "input_attachment_index" => {
                argument.set(&mut self.input_attachment_index, argument.value("0")?)
            }
            "offset" => argument.set(&mut self.offset, argument.value("16")?),
            "location" => argument.set(&mut self.location, argument.value("0")?),
            "index" => argument.set(&mut self.index, argument.value("1")?),
            "flat" => argument.set(&mut self.interpolation, argument.flag(Interpolation::Flat)?),
            "noperspective" => {
                argument.set(&mut self.interpolation, argument.flag(Interpolation::NoPerspective)?)
            }
            "centroid" => argument.set(&mut self.sampling, argument.flag(Sampling::Centroid)?),
            "sample" => argument.set(&mut self.sampling, argument.flag(Sampling::Sample)?),
            "patch" => argument.set(&mut self.rate, argument.flag(Rate::Patch)?),
            "per_primitive_ext" => argument.set(&mut self.rate, argument.flag(Rate::Primitive)?),
            "invariant" => argument.set(&mut self.invariant, argument.flag(())?),
            name => match self.role.replace(role(argument)?) {
                None => Ok(()),
                Some(earlier) => Err(argument.refuse(
                    format!("this cannot be both `{}` and `{name}`", earlier.name()),
                    "keep one",
                )),
            },
        }
    }

    /// The first argument that places a descriptor.
    pub(super) fn descriptor_argument(&self) -> Option<(&'static str, Span)> {
        named("descriptor_set", &self.descriptor_set)
            .or(named("binding", &self.binding))
            .or(named("input_attachment_index", &self.input_attachment_index))
    }

    /// The first argument that says how a value is interpolated.
    pub(super) fn interpolation_argument(&self) -> Option<(&'static str, Span)> {
        let is_flat = self.interpolation.as_deref() == Some(&Interpolation::Flat);
        let is_centroid = self.sampling.as_deref() == Some(&Sampling::Centroid);
        named(if is_flat { "flat" } else { "noperspective" }, &self.interpolation)
            .or(named(if is_centroid { "centroid" } else { "sample" }, &self.sampling))
    }

    /// The first argument that only inputs and outputs take.
    pub(super) fn varying_argument(&self) -> Option<(&'static str, Span)> {
        self.location_argument()
            .or(self.interpolation_argument())
            .or(named("invariant", &self.invariant))
            .or(self.rate_argument())
    }

    pub(super) fn rate_argument(&self) -> Option<(&'static str, Span)> {
        let is_patch = self.rate.as_deref() == Some(&Rate::Patch);
        named(if is_patch { "patch" } else { "per_primitive_ext" }, &self.rate)
    }

    fn location_argument(&self) -> Option<(&'static str, Span)> {
        named("location", &self.location).or(named("index", &self.index))
    }

    fn check_conflicts(&self) -> Result<()> {
        if let Some(offset) =
            self.offset.as_ref().filter(|_| self.storage() != Some(Storage::PushConstant))
        {
            return Err(refusal(
                offset.span(),
                "only a `push_constant` has an `offset`",
                "remove it",
            ));
        }
        let (name, misplaced) = match self.role.as_deref() {
            None => match self.descriptor_argument() {
                Some((name, _)) => (name, self.varying_argument()),
                None => return Ok(()),
            },
            Some(Role::Builtin(builtin)) => {
                (builtin.name, self.descriptor_argument().or(self.location_argument()))
            }
            Some(Role::Storage(class @ (Storage::Uniform | Storage::StorageBuffer))) => (
                class.name(),
                self.varying_argument()
                    .or(named("input_attachment_index", &self.input_attachment_index)),
            ),
            Some(role) => (role.name(), self.descriptor_argument().or(self.varying_argument())),
        };
        match misplaced {
            Some((other, span)) => {
                Err(refusal(span, format!("`{other}` does not go with `{name}`"), "remove one"))
            }
            None => Ok(()),
        }
    }
}

fn named<T>(name: &'static str, argument: &Option<Spanned<T>>) -> Option<(&'static str, Span)> {
    argument.as_ref().map(|argument| (name, argument.span()))
}

fn role(argument: &Argument) -> Result<Spanned<Role>> {
    let name = argument.name.as_str();
    if let Some(storage) = Storage::all().find(|storage| storage.name() == name) {
        argument.flag(Role::Storage(storage))
    } else if let Some(builtin) = Builtin::named(name) {
        argument.flag(Role::Builtin(builtin))
    } else if name == "spec_constant" {
        Ok(argument.with(Role::SpecConstant(Box::new(spec_constant(argument)?))))
    } else {
        Err(unknown_argument(argument))
    }
}

fn spec_constant(argument: &Argument) -> Result<SpecConstant> {
    const FIX: &str = "write `spec_constant(id = 0, default = 64)`";
    let (mut id, mut default) = (None, None);
    for part in argument.arguments()? {
        match part.name.as_str() {
            "id" => part.set(&mut id, part.value("0")?)?,
            "default" => part.set(&mut default, part.value("64")?)?,
            _ => {
                return Err(part.unknown("an argument of `spec_constant`", ["id", "default"], FIX));
            }
        }
    }
    let id = id.ok_or_else(|| argument.refuse("a specialization constant needs an `id`", FIX))?;
    Ok(SpecConstant { id, default })
}

fn unknown_argument(argument: &Argument) -> Error {
    const CLASSES: &str =
        "the classes are `uniform`, `storage_buffer`, `push_constant` and `workgroup`";
    let name = argument.name.as_str();
    let (cause, fix) = match name {
        "input" => {
            ("is not spelled out", "remove it: a parameter that is taken by value is an input")
        }
        "output" => (
            "is not spelled out",
            "remove it: a `&mut` parameter is an output, and so is the result",
        ),
        "uniform_constant" | "image" => {
            ("is not spelled out", "remove it: images and samplers need no class")
        }
        "private" | "function" => {
            ("is no class for a parameter", "declare a local variable with `let mut` instead")
        }
        "generic" | "cross_workgroup" | "atomic_counter" => {
            ("is not a storage class in Vulkan", CLASSES)
        }
        "physical_storage_buffer" => {
            ("is no class for a parameter", "put a `DevicePtr<T>` into push constants or a buffer")
        }
        "vertex_id" => ("is not a builtin in Vulkan", "use `vertex_index`"),
        "set" | "group" => ("has another name here", "write `descriptor_set`"),
        "buffer" | "storage" => ("has another name here", "write `storage_buffer`"),
        "shared" => ("has another name here", "write `workgroup`"),
        "smooth" => ("is the default", "remove it"),
        _ => {
            let known = Storage::all().map(Storage::name).chain(QUALIFIERS.split(' '));
            let known = known.chain(BUILTINS.iter().map(|builtin| builtin.name));
            let fix = "the manual's page on entry points lists them all";
            return dialects::translate(dialects::OF_PARAMETERS, argument).unwrap_or_else(|| {
                argument.unknown("a builtin, a storage class or a qualifier", known, fix)
            });
        }
    };
    argument.refuse(format!("`{name}` {cause}"), fix)
}
