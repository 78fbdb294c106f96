//! What the tables name. Their shaders start with this text.

pub use core::cmp::{self, Ordering, Reverse};
pub use core::mem::{self, MaybeUninit};
pub use core::num::{NonZero, Wrapping};
pub use core::ops::ControlFlow;
pub use core::{array, hint, iter};

pub use shader::glam::{FloatExt, camera};
pub use shader::half::f16;
pub use shader::prelude::*;
pub use shader::{float, glsl};

/// A number that depends on each item and on their order.
pub fn digest(items: impl IntoIterator<Item = u32>) -> u32 {
    let mut total = 1u32;
    for item in items {
        total = total.wrapping_mul(31).wrapping_add(item);
    }
    total
}

/// A copy of `value` after `change`, and what `change` gave.
pub fn changed<T, R>(mut value: T, change: impl FnOnce(&mut T) -> R) -> (T, R) {
    let result = change(&mut value);
    (value, result)
}

/// A copy of `value` after `change`.
pub fn after<T>(value: T, change: impl FnOnce(&mut T)) -> T {
    changed(value, change).0
}

/// Each order of Euler angles.
pub const ORDERS: [EulerRot; 24] = {
    use EulerRot::*;
    [
        ZYX, ZXY, YXZ, YZX, XYZ, XZY, ZYZ, ZXZ, YXY, YZY, XYX, XZX, ZYXEx, ZXYEx, YXZEx, YZXEx,
        XYZEx, XZYEx, ZYZEx, ZXZEx, YXYEx, YZYEx, XYXEx, XZXEx,
    ]
};

/// The sum of the numbers below 6, unless `wanted` is among them.
pub fn search(wanted: u32) -> ControlFlow<u32, u32> {
    (0..6).try_fold(0, |total, x| {
        if x == wanted { ControlFlow::Break(x) } else { ControlFlow::Continue(total + x) }
    })
}
