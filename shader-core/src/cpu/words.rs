//! Makes the value of a builtin or of a specialization constant, whichever type the function takes it as.

use glam::{IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec4};

use super::source::{BuiltinValues, FromBuiltins};

/// A type that is made of 32-bit words.
pub trait FromWords: Copy + Sync {
    fn from_words(next: &mut dyn FnMut() -> u32) -> Self;
}

macro_rules! from_words {
    ($($type:ty: |$next:ident| $value:expr;)*) => {$(
        impl FromWords for $type {
            fn from_words($next: &mut dyn FnMut() -> u32) -> Self {
                $value
            }
        }
    )*};
    ($($vector:ty),*) => {
        from_words!($($vector: |next| Self::from_array(FromWords::from_words(next));)*);
    };
}

from_words! {
    bool: |next| next() != 0;
    u32: |next| next();
    i32: |next| next().cast_signed();
    f32: |next| Self::from_bits(next());
}

from_words!(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec4);

impl<T: FromWords, const N: usize> FromWords for [T; N] {
    fn from_words(next: &mut dyn FnMut() -> u32) -> Self {
        core::array::from_fn(|_| T::from_words(next))
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromWords> FromBuiltins for T {
    fn from_builtins(name: &str, values: BuiltinValues<'_>) -> Self {
        let mut words = values(name).to_array().into_iter();
        T::from_words(&mut || words.next().unwrap_or(0))
    }
}
