//! Hints for the driver's compiler.

#[intrinsic(hint_unroll)]
pub fn unroll();

#[intrinsic(hint_no_unroll)]
pub fn no_unroll();
