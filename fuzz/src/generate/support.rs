//! What every generated program can use. It is compiled with them, by rustc and by the shader compiler.

pub use core::cmp::Ordering;
pub use core::num::Wrapping;
use core::ops::{AddAssign, Deref, DerefMut, Index, IndexMut};
pub use core::{array, iter, mem};

pub use shader::glam::{IVec2, IVec3, IVec4, UVec2, UVec3, UVec4};
pub use shader::glam::{Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};

/// Runs a program, and leaves in `output` what it wrote to memory and a hash of all else that it did.
pub fn observe<T: Digest>(
    run: impl Fn(&[u32; 4], &mut [u32; 3], &mut Trace) -> T,
    input: &[u32; 4],
    output: &mut [u32; 4],
) {
    let [hash, memory @ ..] = output;
    *memory = [input[1], input[2] >> 28, 3];
    let mut trace = Trace(1);
    let result = run(input, memory, &mut trace);
    *hash = mix(trace.0, result);
}

/// A hash of the values that were noted, in their order.
pub struct Trace(u32);

/// Adds a value to the trace, and gives it back.
pub fn note<T: Digest>(value: T, trace: &mut Trace) -> T {
    trace.0 = mix(trace.0, value);
    value
}

/// Adds a value to a hash.
pub fn mix(hash: u32, value: impl Digest) -> u32 {
    hash.wrapping_mul(0x0100_0193).wrapping_add(value.digest())
}

/// Data that can be hashed.
pub trait Digest: Copy {
    fn digest(self) -> u32;
}

/// What all generated data is.
pub trait Value: Digest + Default + PartialEq {}

impl<T: Digest + Default + PartialEq> Value for T {}

macro_rules! digest {
    ($($ty:ty),+ => |$value:ident| $body:expr) => {$(
        impl Digest for $ty {
            fn digest(self) -> u32 {
                let $value = self;
                $body
            }
        }
    )+};
}

digest!(u32 => |value| value);
digest!(bool, u8, i8, u16, i16, i32 => |value| value as u32);
digest!(u64, i64 => |value| mix((value >> 32) as u32, value as u32));
digest!(f32 => |value| (value * 4.0) as i32 as u32);
digest!(UVec2, IVec2 => |value| (value.x, value.y).digest());
digest!(UVec3, IVec3 => |value| (value.xy(), value.z).digest());
digest!(UVec4, IVec4 => |value| (value.xy(), value.zw()).digest());

impl<T: Digest, U: Digest> Digest for (T, U) {
    fn digest(self) -> u32 {
        mix(self.0.digest(), self.1)
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(self) -> u32 {
        if let Some(value) = self { mix(1, value) } else { 0 }
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn digest(self) -> u32 {
        // Without a loop, which would cost a driver more time than the rest of many a program.
        let start = mix(self[0].digest(), self[1]);
        match N {
            2 => start,
            3 => mix(start, self[N - 1]),
            _ => mix(mix(start, self[N - 2]), self[N - 1]),
        }
    }
}

/// Work for the evaluator of constants.
pub const fn scramble(mut state: u64, mut rounds: u32) -> u64 {
    while rounds > 0 {
        state = state.rotate_left(rounds * 7).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (state / 3);
        rounds -= 1;
    }
    state
}

/// One of two values, which may be references.
pub fn either<T>(condition: bool, first: T, second: T) -> T {
    if condition { first } else { second }
}

/// Calls a closure twice.
pub fn twice<T>(mut function: impl FnMut(T) -> T, value: T) -> T {
    let once = function(value);
    function(once)
}

/// A closure that calls one and then the other.
pub fn compose<T, U, V>(
    mut first: impl FnMut(T) -> U,
    mut second: impl FnMut(U) -> V,
) -> impl FnMut(T) -> V {
    move |value| second(first(value))
}

/// A value that is not `Copy`, behind `Deref`.
pub struct Owned<T>(pub T);

impl<T> From<T> for Owned<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Owned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// A slice whose indices wrap around. `+=` writes at a position that moves on.
pub struct Ring<'a, T> {
    pub items: &'a mut [T],
    pub position: u32,
}

impl<T> Index<u32> for Ring<'_, T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.items[index as usize % self.items.len()]
    }
}

impl<T> IndexMut<u32> for Ring<'_, T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize % self.items.len()]
    }
}

impl<T> AddAssign<T> for Ring<'_, T> {
    fn add_assign(&mut self, value: T) {
        let position = self.position;
        self[position] = value;
        self.position = position.wrapping_add(1);
    }
}

/// An iterator that goes on after its first `None`.
pub struct Stutter(pub u32);

impl Iterator for Stutter {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.wrapping_add(1);
        (self.0 & 3 != 0).then_some(self.0)
    }
}

/// Something with a first part.
pub trait Split {
    type Part: Value;
    const PARTS: u32;

    fn part(&mut self) -> &mut Self::Part;

    fn take_part(&mut self) -> Self::Part {
        mem::take(self.part())
    }
}

impl<T: Value, U> Split for (T, U) {
    type Part = T;
    const PARTS: u32 = 2;

    fn part(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Value, const N: usize> Split for [T; N] {
    type Part = T;
    const PARTS: u32 = N as u32;

    fn part(&mut self) -> &mut T {
        &mut self[0]
    }

    fn take_part(&mut self) -> T {
        mem::take(&mut self[N - 1])
    }
}

/// A hash of the first part, which is taken out.
pub fn drain<S: Split>(whole: &mut S) -> u32 {
    mix(S::PARTS, whole.take_part())
}

/// Evaluates its arguments from right to left, and gives the first. Its variable has a name that programs use too.
macro_rules! backwards {
    ($only:expr) => {
        $only
    };
    ($first:expr, $($rest:expr),+) => {{
        let v1 = backwards!($($rest),+);
        either(true, $first, v1)
    }};
}
