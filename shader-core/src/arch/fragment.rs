//! Operations of fragment shaders: derivatives, and throwing a fragment away.

use core::ops::Sub;

use glam::{Vec2, Vec3, Vec3A, Vec4};

use crate::cpu::call::{Among, Call, Exchange};
use crate::cpu::current;
use crate::sealed::Sealed;

/// Throws the fragment away and ends the invocation. Its neighbours' later derivatives are undefined.
#[track_caller]
pub fn kill() -> ! {
    current::kill()
}

/// Throws the fragment away, but goes on running so that its neighbours' derivatives stay right.
#[track_caller]
pub fn demote_to_helper_invocation() {
    current::demote();
}

/// Whether this invocation runs only for its neighbours' derivatives, from the start or since a demotion.
#[track_caller]
pub fn is_helper_invocation() -> bool {
    current::is_helper()
}

/// The changes of a value towards the right and downwards.
pub(crate) struct Slopes<T> {
    pub x: T,
    pub y: T,
}

/// Whose differences a derivative takes.
#[derive(Clone, Copy)]
pub(crate) enum Grain {
    /// Those of the fragment's own row and column.
    Fine,
    /// Those of the quad's first row and column.
    Coarse,
}

/// The slopes of `value` in this quad. Where a fragment is missing, the other row or column serves, or else zero.
#[track_caller]
pub(crate) fn slopes<T>(operation: &'static str, value: T, grain: Grain) -> Slopes<T>
where
    T: Copy + Default + Send + Sub<Output = T> + 'static,
{
    let quad: Exchange<T> = current::exchange(Call::here(operation, Among::Quad), value);
    let lane = match grain {
        Grain::Fine => quad.lane,
        Grain::Coarse => 0,
    };
    let slope = |axis: usize| {
        let from = |lane: usize| Some(quad.of(lane | axis)? - quad.of(lane & !axis)?);
        from(lane).or_else(|| from(lane ^ 3)).unwrap_or_default()
    };
    Slopes { x: slope(1), y: slope(2) }
}

macro_rules! derivatives {
    ([$($type:ty),*] $methods:tt) => {
        derivatives!(@declare $methods);
        $(derivatives!(@define $type $methods);)*
    };
    (@declare { $($name:ident: $what:literal, $grain:ident, |$slopes:ident| $value:expr;)* }) => {
        /// How a value changes from one fragment to the next.
        #[diagnostic::on_unimplemented(
            message = "`{Self}` has no derivatives; only `f32` and its vectors do"
        )]
        pub trait Derivative: Sealed + Sized {
            $(
                #[doc = $what]
                #[track_caller]
                fn $name(self) -> Self;
            )*
        }
    };
    (@define $type:ty { $($name:ident: $what:literal, $grain:ident, |$slopes:ident| $value:expr;)* }) => {
        impl Derivative for $type {
            $(
                #[inline]
                fn $name(self) -> Self {
                    let $slopes = slopes(stringify!($name), self, Grain::$grain);
                    $value
                }
            )*
        }
    };
}

derivatives!([f32, Vec2, Vec3, Vec3A, Vec4] {
    dfdx: "The change towards the right.", Fine, |slopes| slopes.x;
    dfdx_fine: "The change towards the right, in this fragment's own row.", Fine, |slopes| slopes.x;
    dfdx_coarse: "The change towards the right, which a 2 × 2 quad of fragments may share.",
        Coarse, |slopes| slopes.x;
    dfdy: "The change downwards.", Fine, |slopes| slopes.y;
    dfdy_fine: "The change downwards, in this fragment's own column.", Fine, |slopes| slopes.y;
    dfdy_coarse: "The change downwards, which a 2 × 2 quad of fragments may share.", Coarse, |slopes| slopes.y;
    fwidth: "`dfdx().abs() + dfdy().abs()`.", Fine, |slopes| slopes.x.abs() + slopes.y.abs();
    fwidth_fine: "`dfdx_fine().abs() + dfdy_fine().abs()`.", Fine, |slopes| slopes.x.abs() + slopes.y.abs();
    fwidth_coarse: "`dfdx_coarse().abs() + dfdy_coarse().abs()`.",
        Coarse, |slopes| slopes.x.abs() + slopes.y.abs();
});
