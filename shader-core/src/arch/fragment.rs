//! Operations of fragment shaders: derivatives, and throwing a fragment away.

use glam::{Vec2, Vec3, Vec3A, Vec4};

use crate::gpu_only;
use crate::sealed::Sealed;

/// Throws the fragment away and ends the invocation. Its neighbours' later derivatives are undefined.
#[track_caller]
pub fn kill() -> ! {
    gpu_only("kill")
}

/// Throws the fragment away, but goes on running so that its neighbours' derivatives stay right.
#[track_caller]
pub fn demote_to_helper_invocation() {
    gpu_only("demote_to_helper_invocation")
}

/// Whether this invocation runs only for its neighbours' derivatives, from the start or since a demotion.
#[track_caller]
pub fn is_helper_invocation() -> bool {
    gpu_only("is_helper_invocation")
}

macro_rules! derivatives {
    ($($name:ident: $what:literal;)*) => {$(
        #[doc = $what]
        #[track_caller]
        fn $name(self) -> Self {
            gpu_only(stringify!($name))
        }
    )*};
}

/// How a value changes from one fragment to the next.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no derivatives; only `f32` and its vectors do"
)]
pub trait Derivative: Sealed + Sized {
    derivatives! {
        dfdx: "The change towards the right.";
        dfdx_fine: "The change towards the right, in this fragment's own row.";
        dfdx_coarse: "The change towards the right, which a 2 × 2 quad of fragments may share.";
        dfdy: "The change downwards.";
        dfdy_fine: "The change downwards, in this fragment's own column.";
        dfdy_coarse: "The change downwards, which a 2 × 2 quad of fragments may share.";
        fwidth: "`dfdx().abs() + dfdy().abs()`.";
        fwidth_fine: "`dfdx_fine().abs() + dfdy_fine().abs()`.";
        fwidth_coarse: "`dfdx_coarse().abs() + dfdy_coarse().abs()`.";
    }
}

impl Derivative for f32 {}
impl Derivative for Vec2 {}
impl Derivative for Vec3 {}
impl Derivative for Vec3A {}
impl Derivative for Vec4 {}
