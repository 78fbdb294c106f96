//! The library items that the compiler itself refers to.

macro_rules! known_items {
    ($($name:ident)*) => {
        /// A trait or a type of the library, by its name there.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(crate) enum Known {
            $($name,)*
        }

        impl Known {
            /// How many there are.
            pub const COUNT: usize = [$(Self::$name),*].len();

            /// Its name in the library.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The one called `name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

known_items! {
    Add Sub Mul Div Rem BitAnd BitOr BitXor Shl Shr Neg Not
    AddAssign SubAssign MulAssign DivAssign RemAssign BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign
    PartialEq Eq PartialOrd Ord Clone Copy Default Sized Send Sync Drop
    Deref DerefMut Index IndexMut Fn FnMut FnOnce From
    Scalar Number Integer SignedInteger UnsignedInteger Float Signed
    Option Result Ordering Range RangeInclusive RangeFrom RangeTo RangeToInclusive RangeFull
    Vector MaybeUninit PhantomData TypedBuffer RuntimeArray DevicePtr DeviceSlice CooperativeMatrix
}

impl Known {
    /// Whether it is one of the types that `..` builds.
    pub fn is_range(self) -> bool {
        matches!(
            self,
            Self::Range
                | Self::RangeInclusive
                | Self::RangeFrom
                | Self::RangeTo
                | Self::RangeToInclusive
                | Self::RangeFull
        )
    }
}
