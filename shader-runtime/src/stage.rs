//! Entry points as types, alone and combined into pipelines.

use ash::vk;
use shader_interface::{Entry, Recipe, SpecConstant};

use crate::raw::SpecializationData;

/// An entry point. `#[shader]` implements this for the unit struct `name::Shader`.
///
/// # Safety
///
/// [`ENTRY`](Self::ENTRY) holds valid SPIR-V, and describes it truly.
pub unsafe trait Shader {
    /// The compiled entry point.
    const ENTRY: Entry;

    /// How it was built, with the feature `hot-reload`.
    #[doc(hidden)]
    const RECIPE: Option<&'static Recipe> = None;
}

/// An entry point of the compute stage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a compute shader",
    note = "a compute pipeline takes an entry point marked `#[shader(compute(threads(..)))]`"
)]
pub trait ComputeShader: Shader {}

/// An entry point of the vertex stage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a vertex shader",
    note = "vertices are drawn by a pipeline whose first stage is marked `#[shader(vertex)]`"
)]
pub trait VertexShader: Shader {}

/// An entry point of the fragment stage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a fragment shader",
    note = "the last stage of a graphics pipeline is an entry point marked `#[shader(fragment)]`"
)]
pub trait FragmentShader: Shader {}

/// An entry point of the task or the mesh stage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a task or mesh shader",
    note = "a pipeline that starts with a vertex shader draws with `draw`"
)]
pub trait MeshShader: Shader {}

/// The stages of one pipeline: a `name::Shader`, or a tuple of them in the order in which they run.
pub trait Stages {
    /// The one that is listed first.
    type First: Shader;

    /// The entry point of each stage.
    const ENTRIES: &'static [Entry];
}

impl<S: Shader> Stages for S {
    type First = S;

    const ENTRIES: &'static [Entry] = &[S::ENTRY];
}

/// Calls a macro with the parts of each tuple of stages: a shader's type, another type, and the position.
macro_rules! for_each_tuple {
    ($define:ident) => {
        for_each_tuple!($define: [S0 T0 0] S1 T1 1 S2 T2 2 S3 T3 3 S4 T4 4 S5 T5 5 S6 T6 6 S7 T7 7);
    };
    ($define:ident: [$($done:tt)*]) => {};
    ($define:ident: [$($done:tt)*] $shader:ident $other:ident $position:tt $($rest:tt)*) => {
        $define!($($done)* $shader $other $position);
        for_each_tuple!($define: [$($done)* $shader $other $position] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

macro_rules! tuple_of_stages {
    ($($shader:ident $_other:ident $position:tt)*) => {
        impl<$($shader: Shader),*> Stages for ($($shader,)*) {
            type First = S0;

            const ENTRIES: &'static [Entry] = &[$($shader::ENTRY),*];
        }

        impl<$($shader: Specialized),*> SpecializedStages for ($($shader,)*) {
            type Stages = ($($shader::Shader,)*);

            fn constants(&self) -> Vec<SpecializationData> {
                vec![$(SpecializationData::new(&self.$position)),*]
            }
        }
    };
}
for_each_tuple!(tuple_of_stages);

/// An entry point with values for its specialization constants: a `name::Specialization`, or a
/// `name::Shader`, which leaves them at their defaults.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name an entry point",
    note = "pass `name::Shader` or `name::Specialization {{ .. }}`, where `name` is the `#[shader]` function"
)]
pub trait Specialized {
    /// The entry point.
    type Shader: Shader;

    /// Appends the bits of every constant in the order of the interface, or of none.
    fn append_constants(&self, bits: &mut SpecBits);
}

#[diagnostic::do_not_recommend]
impl<S: Shader> Specialized for S {
    type Shader = S;

    fn append_constants(&self, _: &mut SpecBits) {}
}

/// A tuple with a `name::Shader` or a `name::Specialization` for each stage of a pipeline.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the stages of a pipeline",
    note = "pass a tuple with the `name::Shader` of each stage, in the order in which they run"
)]
pub trait SpecializedStages {
    /// The entry points.
    type Stages: Stages;

    /// The specialization constants of each.
    fn constants(&self) -> Vec<SpecializationData>;
}

/// The bits of specialization constants. Generated code may be in a crate that cannot name `Vec`.
#[doc(hidden)]
pub type SpecBits = Vec<u32>;

/// A type that a specialization constant can have.
#[doc(hidden)]
pub trait SpecValue: Copy {
    /// Appends the value's bits.
    fn append(self, bits: &mut SpecBits);

    /// Takes the default value from the front of `constants`.
    fn take_default(constants: &mut &[SpecConstant]) -> Self;
}

macro_rules! spec_values {
    ($($scalar:ty: $to_bits:expr, $from_bits:expr;)*) => {$(
        impl SpecValue for $scalar {
            fn append(self, bits: &mut SpecBits) {
                bits.push($to_bits(self));
            }

            fn take_default(constants: &mut &[SpecConstant]) -> Self {
                $from_bits(constants.split_off_first().map_or(0, |constant| constant.default_bits))
            }
        }
    )*};
}

spec_values! {
    u32: u32::from, u32::from;
    i32: i32::cast_unsigned, u32::cast_signed;
    f32: f32::to_bits, f32::from_bits;
    bool: vk::Bool32::from, |bits| bits != vk::FALSE;
}

impl<T: SpecValue, const N: usize> SpecValue for [T; N] {
    fn append(self, bits: &mut SpecBits) {
        self.into_iter().for_each(|value| value.append(bits));
    }

    fn take_default(constants: &mut &[SpecConstant]) -> Self {
        std::array::from_fn(|_| T::take_default(constants))
    }
}

/// Names the type of the specialization constant at this position of an entry point's signature,
/// which may be known only in the scope of the function.
#[doc(hidden)]
pub trait SpecParameter<const POSITION: u32> {
    /// The parameter's type.
    type Type;
}
