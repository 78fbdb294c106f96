//! Runs a compute shader over a grid, or a fragment shader over an image.

use std::sync::Mutex;
use std::vec::Vec;

use glam::{UVec2, Vec2};
use shader_interface::{Entry, Scalar, SpecConstant};

use super::function::{Function, List, Signature};
use super::grid::{Grid, Invocation};
use super::plan::Plan;
use super::source::{Bindings, Compute, Fragment};
use super::supply::{Source, Supplies};
use super::{current, schedule};

/// Runs a compute shader's `function` for every invocation of a grid of workgroups.
///
/// The fields of `bindings` take ordinary data: a value for push constants, `&data` for a `&` parameter, and
/// `&mut data` for a `&mut` parameter, or for one that holds `Shared` or atomics.
///
/// # Panics
///
/// If an invocation does, with its ids before the message. Also if a barrier is not reached by its whole workgroup,
/// and where the CPU cannot do what a GPU would.
#[track_caller]
pub fn dispatch<F, B, A, S, R>(function: F, groups: [u32; 3], bindings: B)
where
    F: Signature<A> + Function<S::Passing, R>,
    B: Bindings<Compute, Sources: Source<A, Supply = S>>,
    S: Supplies<Inputs = ()>,
{
    Runner::new().dispatch(function, groups, bindings);
}

/// Runs a fragment shader's `function` for every pixel of an image, in quads.
///
/// `inputs` is called with the centre of a pixel, and gives the parameters that are neither builtins nor resources:
/// `()`, one value or a tuple. The result has the outputs of each pixel in the same form, row by row, and `None`
/// where the fragment was thrown away.
///
/// # Panics
///
/// If a fragment does, with its pixel before the message, and where the CPU cannot do what a GPU would.
#[track_caller]
pub fn draw<F, B, A, S, R, O>(
    function: F,
    size: [u32; 2],
    bindings: B,
    inputs: impl Fn(Vec2) -> <S::Inputs as List>::Flat + Sync,
) -> Vec<Option<O>>
where
    F: Signature<A> + Function<S::Passing, R>,
    B: Bindings<Fragment, Sources: Source<A, Supply = S>>,
    S: Supplies<Inputs: List, Outputs<R>: List<Flat = O>>,
    O: Send,
{
    Runner::new().draw(function, size, bindings, inputs)
}

/// [`dispatch`] and [`draw`], with the choices that a device and a pipeline would make.
#[derive(Clone, Debug)]
#[must_use]
pub struct Runner {
    subgroup_size: u32,
    /// The id, the type and the bits of each specialization constant that is set.
    constants: Vec<(u32, Scalar, u32)>,
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner {
    /// Has subgroups of 32, and leaves each specialization constant at its default.
    pub const fn new() -> Self {
        Self { subgroup_size: 32, constants: Vec::new() }
    }

    /// Chooses the size of a compute shader's subgroups.
    ///
    /// # Panics
    ///
    /// Unless it is a power of two up to 128.
    #[track_caller]
    pub fn subgroup_size(self, size: u32) -> Self {
        assert!(
            size.is_power_of_two() && size <= 128,
            "the size of a subgroup is a power of two up to 128, not {size}"
        );
        Self { subgroup_size: size, ..self }
    }

    /// Sets the specialization constant with this `id`, to a `u32`, an `i32`, an `f32` or a `bool`.
    pub fn constant<T: ConstantValue>(mut self, id: u32, value: T) -> Self {
        self.constants.push((id, T::SCALAR, value.bits()));
        self
    }

    /// See [`dispatch`].
    #[track_caller]
    pub fn dispatch<F, B, A, S, R>(&self, function: F, groups: [u32; 3], bindings: B)
    where
        F: Signature<A> + Function<S::Passing, R>,
        B: Bindings<Compute, Sources: Source<A, Supply = S>>,
        S: Supplies<Inputs = ()>,
    {
        let (entry, sources) = bindings.into_sources();
        let mut plan = self.plan_dispatch(entry, groups);
        let supplies = sources.bind(&mut plan);
        schedule::run(plan, &|invocation| _ = invoke(&function, &supplies, invocation, ()));
    }

    /// See [`draw`].
    #[track_caller]
    pub fn draw<F, B, A, S, R, O>(
        &self,
        function: F,
        size: [u32; 2],
        bindings: B,
        inputs: impl Fn(Vec2) -> <S::Inputs as List>::Flat + Sync,
    ) -> Vec<Option<O>>
    where
        F: Signature<A> + Function<S::Passing, R>,
        B: Bindings<Fragment, Sources: Source<A, Supply = S>>,
        S: Supplies<Inputs: List, Outputs<R>: List<Flat = O>>,
        O: Send,
    {
        let (entry, sources) = bindings.into_sources();
        let mut plan = self.plan_draw(entry, size.into());
        let supplies = sources.bind(&mut plan);
        let [width, height] = size.map(|side| side as usize);
        let pixels = Mutex::new((0..width * height).map(|_| None).collect::<Vec<_>>());
        schedule::run(plan, &|invocation| {
            let pixel = invocation.global_id().truncate();
            let inputs = List::from_flat(inputs(pixel.as_vec2() + 0.5));
            if let Some(outputs) = invoke(&function, &supplies, invocation, inputs) {
                let index = pixel.y as usize * width + pixel.x as usize;
                schedule::lock(&pixels)[index] = Some(outputs.flatten());
            }
        });
        core::mem::take(&mut schedule::lock(&pixels))
    }

    #[track_caller]
    fn plan_dispatch(&self, entry: Entry, groups: [u32; 3]) -> Plan {
        let size = entry.interface.workgroup_size.unwrap_or([1; 3]).into();
        let grid = Grid { groups: groups.into(), size, subgroup_size: self.subgroup_size, pixels: None };
        Plan::new(entry, grid, self.constants_of(&entry))
    }

    #[track_caller]
    fn plan_draw(&self, entry: Entry, size: UVec2) -> Plan {
        let plan = Plan::new(entry, Grid::of_quads(size), self.constants_of(&entry));
        if let Some(name) = plan.writable().filter(|_| plan.overlaps && size % 2 != UVec2::ZERO) {
            panic!(
                "`{}` cannot run on the CPU: an image of {size} pixels has helper invocations beyond its edge, \
                 and the CPU cannot drop their writes to `{name}`\n\
                 help: draw an even width and height",
                entry.name.to_string_lossy()
            );
        }
        plan
    }

    /// The entry point's specialization constants, with the chosen values as their defaults.
    #[track_caller]
    fn constants_of(&self, entry: &Entry) -> Vec<SpecConstant> {
        let mut constants = entry.interface.spec_constants.to_vec();
        for &(id, scalar, bits) in &self.constants {
            let Some(constant) = constants.iter_mut().find(|constant| constant.id == id) else {
                panic!("`{}` has no specialization constant with the id {id}", entry.name.to_string_lossy())
            };
            assert!(
                constant.scalar == scalar,
                "the specialization constant `{}` has the type `{}`, and was given a value of the type `{}`",
                constant.name,
                constant.scalar.name(),
                scalar.name(),
            );
            constant.default_bits = bits;
        }
        constants
    }
}

/// Runs one invocation. It has no outputs if it is thrown away.
fn invoke<S: Supplies, R>(
    function: &impl Function<S::Passing, R>,
    supplies: &S,
    invocation: &Invocation,
    inputs: S::Inputs,
) -> Option<S::Outputs<R>> {
    let mut loans = supplies.lend(invocation, inputs);
    let result = current::unless_discarded(|| function.run(S::arguments(&mut loans)));
    supplies.take_back(loans, result)
}

/// The types of specialization constants.
pub trait ConstantValue {
    const SCALAR: Scalar;

    fn bits(self) -> u32;
}

macro_rules! constant_values {
    ($($type:ty: $scalar:ident, $bits:path;)*) => {$(
        impl ConstantValue for $type {
            const SCALAR: Scalar = Scalar::$scalar;

            fn bits(self) -> u32 {
                $bits(self)
            }
        }
    )*};
}

constant_values! {
    u32: U32, u32::from;
    i32: I32, i32::cast_unsigned;
    f32: F32, f32::to_bits;
    bool: Bool, u32::from;
}
