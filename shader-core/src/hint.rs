//! Hints for the driver's compiler. They never change a result, and do nothing on the CPU.

/// Asks the driver to unroll the `for`, `while` or `loop` that this call is written in, like GLSL's `[[unroll]]`.
///
/// A short loop that always runs a constant number of times gets this hint by itself. A loop that counts to a
/// constant more than 4,096 steps from zero or from its start never gets it, since some drivers would run out of memory.
///
/// ```
/// let mut sum = 0;
/// for step in 0..64 {
///     shader_core::hint::unroll();
///     sum += step;
/// }
/// assert_eq!(sum, 2016);
/// ```
#[inline(always)]
pub const fn unroll() {}

/// Asks the driver to keep the loop that this call is written in a loop, like GLSL's `[[dont_unroll]]`.
#[inline(always)]
pub const fn no_unroll() {}
