//! How the number types relate to each other.

/// The integer types of one width.
pub trait Signedness {
    type Signed;
    type Unsigned;
    type Bytes;
}

pub type SignedOf<T> = <T as Signedness>::Signed;
pub type UnsignedOf<T> = <T as Signedness>::Unsigned;
pub type BytesOf<T> = <T as Signedness>::Bytes;

impl Signedness for i8 {
    type Signed = i8;
    type Unsigned = u8;
    type Bytes = [u8; 1];
}

impl Signedness for u8 {
    type Signed = i8;
    type Unsigned = u8;
    type Bytes = [u8; 1];
}

impl Signedness for i16 {
    type Signed = i16;
    type Unsigned = u16;
    type Bytes = [u8; 2];
}

impl Signedness for u16 {
    type Signed = i16;
    type Unsigned = u16;
    type Bytes = [u8; 2];
}

impl Signedness for i32 {
    type Signed = i32;
    type Unsigned = u32;
    type Bytes = [u8; 4];
}

impl Signedness for u32 {
    type Signed = i32;
    type Unsigned = u32;
    type Bytes = [u8; 4];
}

impl Signedness for i64 {
    type Signed = i64;
    type Unsigned = u64;
    type Bytes = [u8; 8];
}

impl Signedness for u64 {
    type Signed = i64;
    type Unsigned = u64;
    type Bytes = [u8; 8];
}

impl Signedness for isize {
    type Signed = isize;
    type Unsigned = usize;
    type Bytes = [u8; 4];
}

impl Signedness for usize {
    type Signed = isize;
    type Unsigned = usize;
    type Bytes = [u8; 4];
}

/// Every value of `Self` is also a value of `T`.
pub trait Widens<T> {}

impl Widens<u16> for u8 {}
impl Widens<u32> for u8 {}
impl Widens<u64> for u8 {}
impl Widens<usize> for u8 {}
impl Widens<i16> for u8 {}
impl Widens<i32> for u8 {}
impl Widens<i64> for u8 {}
impl Widens<isize> for u8 {}
impl Widens<f32> for u8 {}
impl Widens<f64> for u8 {}
impl Widens<u32> for u16 {}
impl Widens<u64> for u16 {}
impl Widens<usize> for u16 {}
impl Widens<i32> for u16 {}
impl Widens<i64> for u16 {}
impl Widens<f32> for u16 {}
impl Widens<f64> for u16 {}
impl Widens<u64> for u32 {}
impl Widens<i64> for u32 {}
impl Widens<f64> for u32 {}
impl Widens<i16> for i8 {}
impl Widens<i32> for i8 {}
impl Widens<i64> for i8 {}
impl Widens<isize> for i8 {}
impl Widens<f32> for i8 {}
impl Widens<f64> for i8 {}
impl Widens<i32> for i16 {}
impl Widens<i64> for i16 {}
impl Widens<isize> for i16 {}
impl Widens<f32> for i16 {}
impl Widens<f64> for i16 {}
impl Widens<i64> for i32 {}
impl Widens<f64> for i32 {}
impl Widens<f64> for f32 {}
