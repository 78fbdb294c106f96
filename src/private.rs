//! What generated code calls. Nothing here is part of the public interface.

use shader_core::{DevicePtr, DeviceSlice, RuntimeArray, TypedBuffer};

use crate::interface::{Entry, Interface, Messages, Primitives, Requirements, Stage, Target};

/// Keeps generated code that needs the `ash` feature. A procedural macro cannot see this crate's features.
#[cfg(feature = "ash")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_ash {
    ($($tokens:tt)*) => { $($tokens)* };
}

/// Drops generated code that needs the `ash` feature.
#[cfg(not(feature = "ash"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_ash {
    ($($tokens:tt)*) => {};
}

/// Answers in the place of a crate that does not call `export!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __not_exported {
    ([$($resume:tt)*] $($state:tt)*) => { $($resume)*! { $($state)* } };
}

/// Turns a byte string, which rustc handles far faster than a list of numbers, into little-endian words.
pub const fn words<const COUNT: usize>(bytes: &[u8]) -> [u32; COUNT] {
    /// Spares rustc the calls inside `read_unaligned`, which it would prepare anew for each `COUNT`.
    #[repr(C, packed)]
    struct Unaligned<T>(T);

    assert!(bytes.len() == COUNT * 4);
    // SAFETY: `bytes` has the array's size, any bytes are a valid `u32`, and the read needs no alignment.
    let mut words = unsafe { (*(bytes.as_ptr() as *const Unaligned<[u32; COUNT]>)).0 };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < COUNT {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}

/// Fails the build if rustc disagrees with something that the shader's compiler worked out.
#[track_caller]
pub const fn confirm(holds: bool, otherwise: &str) {
    assert!(holds, "{}", otherwise);
}

/// Like [`confirm`], for two numbers. An operator in generated code costs rustc more than a call.
#[track_caller]
pub const fn confirm_equal(actual: usize, expected: usize, otherwise: &str) {
    confirm(actual == expected, otherwise);
}

/// Like [`confirm`], for a type's size and alignment.
#[track_caller]
pub const fn confirm_layout<T>(size: usize, alignment: usize, otherwise: &str) {
    confirm(size_of::<T>() == size && align_of::<T>() == alignment, otherwise);
}

/// Fails the build with the message of a shader that did not compile.
#[track_caller]
pub const fn refuse(message: &str) -> usize {
    panic!("{}", message)
}

/// Fails the build as soon as rustc makes code for `never_built::<false>`.
pub fn never_built<const IS_COMPILED: bool>() {
    const { confirm(IS_COMPILED, "a shader did not compile, and this rustc did not show why") }
}

/// Supplies the fields that a generated interface leaves out.
pub const EMPTY_INTERFACE: Interface = Interface {
    stage: Stage::Compute,
    workgroup_size: None,
    primitives: Primitives::NONE,
    descriptors: &[],
    push_constants: None,
    inputs: &[],
    outputs: &[],
    ray_data: &[],
    spec_constants: &[],
    matrices: &[],
    messages: Messages::NONE,
};

/// Stands for a shader that did not compile while rustc checks the rest of the crate. It is never part of a program.
pub const PLACEHOLDER: Entry = Entry {
    name: c"",
    spirv: &[0],
    interface: Interface { workgroup_size: Some([1; 3]), ..EMPTY_INTERFACE },
    requirements: Requirements::new(Target::Vulkan1_2),
};

/// Whether `module_path!()` is `expected` after the crate's name. Each part of `expected` starts with `::`.
pub const fn is_module(actual: &str, expected: &str) -> bool {
    let (mut actual, mut expected) = (actual.as_bytes(), expected.as_bytes());
    while let [first, rest @ ..] = actual
        && *first != b':'
    {
        actual = rest;
    }
    loop {
        match (actual, expected) {
            ([b'r', b'#', rest @ ..], _) => actual = rest,
            (_, [b'r', b'#', rest @ ..]) => expected = rest,
            ([left, actual_rest @ ..], [right, expected_rest @ ..]) if *left == *right => {
                (actual, expected) = (actual_rest, expected_rest);
            }
            _ => return actual.is_empty() && expected.is_empty(),
        }
    }
}

/// Implemented by this crate's `Vec3` alone.
#[diagnostic::on_unimplemented(
    message = "this shader uses a `glam` that is not the one which `shader` was built with",
    label = "this entry point reaches the other `glam`",
    note = "use `shader::glam`, or depend on the version that `cargo tree --package shader-core` shows"
)]
pub trait OurGlam {}

impl OurGlam for glam::Vec3 {}

/// Compiles only if `T` comes from this crate's glam.
pub const fn confirm_glam<T: OurGlam>() {}

/// Stands where a type has no inherent member of some name.
pub struct Absent;

/// Implemented by [`Absent`] alone.
#[diagnostic::on_unimplemented(
    message = "this shader calls a trait's method, but this version of Rust has an inherent one of that name",
    label = "the CPU would call `{Self}`",
    note = "rename the trait's method, or call it as `Trait::name(..)`"
)]
pub trait NotInherent {}

impl NotInherent for Absent {}

/// Compiles only if it is given [`Absent`].
pub const fn confirm_absent<T: NotInherent>(_: &T) {}

/// Names what a parameter's type wraps, since aliases can hide that from a macro.
pub trait Wrapper {
    /// The wrapped type.
    type Inner: ?Sized;
}

impl<T: ?Sized> Wrapper for &T {
    type Inner = T;
}

impl<T: ?Sized> Wrapper for &mut T {
    type Inner = T;
}

impl<T: ?Sized> Wrapper for TypedBuffer<T> {
    type Inner = T;
}

impl<T> Wrapper for RuntimeArray<T> {
    type Inner = T;
}

impl<T, const LENGTH: usize> Wrapper for [T; LENGTH] {
    type Inner = T;
}

impl<T> Wrapper for [T] {
    type Inner = T;
}

impl<T> Wrapper for DevicePtr<T> {
    type Inner = T;
}

impl<T> Wrapper for DeviceSlice<T> {
    type Inner = T;
}

/// A step of a way for [`has_layout`].
pub fn inner<W: Wrapper + ?Sized>(_: &W) -> &W::Inner {
    unreachable!("only the type of a way is used")
}

/// Whether the type that a way leads to has this size and alignment.
pub const fn has_layout<S: ?Sized, T>(_way: fn(&S) -> &T, size: usize, alignment: usize) -> bool {
    size_of::<T>() == size && align_of::<T>() == alignment
}
