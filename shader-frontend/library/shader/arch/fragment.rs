//! Operations of fragment shaders.

#[intrinsic(fragment_kill)]
pub fn kill() -> !;

#[intrinsic(fragment_demote)]
pub fn demote_to_helper_invocation();

#[intrinsic(fragment_is_helper)]
pub fn is_helper_invocation() -> bool;

pub trait Derivative {
    #[op(DerivativeX)]
    fn dfdx(self) -> Self;
    #[op(DerivativeXFine)]
    fn dfdx_fine(self) -> Self;
    #[op(DerivativeXCoarse)]
    fn dfdx_coarse(self) -> Self;
    #[op(DerivativeY)]
    fn dfdy(self) -> Self;
    #[op(DerivativeYFine)]
    fn dfdy_fine(self) -> Self;
    #[op(DerivativeYCoarse)]
    fn dfdy_coarse(self) -> Self;
    #[op(DerivativeWidth)]
    fn fwidth(self) -> Self;
    #[op(DerivativeWidthFine)]
    fn fwidth_fine(self) -> Self;
    #[op(DerivativeWidthCoarse)]
    fn fwidth_coarse(self) -> Self;
}

impl Derivative for f32 {}
impl<const N: usize, const SIMD: bool> Derivative for Vector<f32, N, SIMD> {}
