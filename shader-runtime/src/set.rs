//! Descriptor sets that are declared once, as types, and shared by many pipelines.

use std::marker::PhantomData;

use shader_core::image::format::Format;
use shader_core::image::shape::{Addressed, Shape};
use shader_core::image::usage::{ReadOnly, ReadWrite, Usage, WriteOnly};
use shader_core::image::{Image, SampledImage};
use shader_core::ray_tracing::AccelerationStructure;
use shader_core::{RuntimeArray, Sampler};
use shader_interface::{DescriptorCount, DescriptorKind};

use crate::binding::{BufferClass, ElementOf, class};
use crate::check::{Message, each};

/// Declares a descriptor set as a struct with a [`Slot`] for each binding.
///
/// A buffer is a [`Uniform`], a [`Storage`] or a [`StorageMut`], each of which may be [`Dynamic`].
/// Images and samplers have the types that shaders give them. Any of these may be in an array or
/// a `RuntimeArray`. The set is visible to every stage.
///
/// ```
/// # use glam::Mat4;
/// # use shader_core::{image::{Image2d, SampledImage}, RuntimeArray};
/// use shader_runtime::descriptor_set;
/// use shader_runtime::set::Uniform;
///
/// descriptor_set! {
///     /// What every draw of a frame shares.
///     pub struct Frame: 0 {
///         0 => camera: Uniform<Mat4>,
///         1 => textures: RuntimeArray<SampledImage<Image2d>>,
///     }
/// }
/// ```
///
/// `Frame` belongs to a [`Device`](crate::Device), and `Frame<vk::DescriptorSet>` wraps a handle
/// that the caller owns.
#[macro_export]
macro_rules! descriptor_set {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident: $number:tt {
            $($(#[$field_attribute:meta])* $binding:expr => $field:ident: $slot:ty),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name<Handle = $crate::SetHandle> {
            $(
                $(#[$field_attribute])*
                #[doc = ::core::concat!("\n\nBinding ", ::core::stringify!($binding), ".")]
                pub $field: $crate::set::Slot<$slot, { $number }, { $binding }, Handle>,
            )+
        }

        impl<Handle: ::core::clone::Clone> $crate::set::DescriptorSet for $name<Handle> {
            type Handle = Handle;
            const NAME: &'static str = ::core::stringify!($name);
            const NUMBER: u32 = $number;
            const DECLARATIONS: &'static [$crate::set::Declaration] = $crate::set::Declaration::distinct(&[
                $($crate::set::Declaration::of::<$slot>(::core::stringify!($field), $binding)),+
            ]);

            fn from_handle(handle: Handle) -> Self {
                Self { $($field: $crate::set::Slot::new(::core::clone::Clone::clone(&handle))),+ }
            }

            fn handle(&self) -> &Handle {
                [$(self.$field.handle()),+][0]
            }
        }

        const _: &[$crate::set::Declaration] = <$name as $crate::set::DescriptorSet>::DECLARATIONS;
    };
}

/// A struct that [`descriptor_set!`] declared.
pub trait DescriptorSet {
    /// What identifies one instance of the set.
    type Handle;
    /// The type's name, for messages.
    const NAME: &'static str;
    /// The `descriptor_set` at which shaders find it.
    const NUMBER: u32;
    /// Its bindings.
    const DECLARATIONS: &'static [Declaration];

    /// Gives typed slots to an instance that has this set's layout.
    fn from_handle(handle: Self::Handle) -> Self;

    /// The instance.
    fn handle(&self) -> &Self::Handle;
}

/// One binding of a declared set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub(crate) name: &'static str,
    pub(crate) binding: u32,
    pub(crate) kind: DescriptorKind,
    pub(crate) count: DescriptorCount,
    pub(crate) dynamic: bool,
}

impl Declaration {
    /// Describes a binding of the type `D`.
    pub const fn of<D: Declared>(name: &'static str, binding: u32) -> Self {
        Self { name, binding, kind: D::KIND, count: D::COUNT, dynamic: D::DYNAMIC }
    }

    /// Returns its argument.
    ///
    /// # Panics
    ///
    /// If two of the declarations have the same binding.
    #[track_caller]
    pub const fn distinct(declarations: &[Self]) -> &[Self] {
        let mut remaining = declarations;
        while let [first, later @ ..] = remaining {
            each!(second in later => {
                if first.binding == second.binding {
                    let both = Message::new("").name(first.name).text(" and ").name(second.name);
                    both.text(" are both at binding ").number(first.binding).text(": move one of them").raise();
                }
            });
            remaining = later;
        }
        declarations
    }
}

/// The binding `BINDING` of one instance `H` of the set `SET`, declared as a `D`.
///
/// Write resources to it, and give it as the field of a `Bindings` to say that the parameter comes
/// from this set.
pub struct Slot<D, const SET: u32, const BINDING: u32, H> {
    pub(crate) handle: H,
    declared: PhantomData<fn() -> D>,
}

impl<D, const SET: u32, const BINDING: u32, H> Slot<D, SET, BINDING, H> {
    #[doc(hidden)]
    pub fn new(handle: H) -> Self {
        Self { handle, declared: PhantomData }
    }

    /// The instance of the set.
    pub fn handle(&self) -> &H {
        &self.handle
    }
}

/// Declares a uniform buffer that holds a `T`.
pub struct Uniform<T>(PhantomData<T>);
/// Declares a storage buffer that holds a `T`, which shaders take by `&`.
pub struct Storage<T: ?Sized>(PhantomData<T>);
/// Declares a storage buffer that holds a `T`, which shaders may take by `&mut`.
pub struct StorageMut<T: ?Sized>(PhantomData<T>);
/// Declares that the buffer `B` is given an offset each time that the set is bound.
pub struct Dynamic<B>(PhantomData<B>);

/// A type that a binding of a set can be declared as.
#[diagnostic::on_unimplemented(
    message = "a binding cannot be declared as `{Self}`",
    note = "a buffer is a `Uniform<T>`, a `Storage<T>` or a `StorageMut<T>`; images and samplers are as in shaders"
)]
pub trait Declared {
    /// The [`class`] of what is written to one descriptor of it.
    type Class;
    /// The parameter type that what is written to one descriptor of it must fit.
    type Element: ?Sized;
    /// What it binds.
    const KIND: DescriptorKind;
    /// How many it binds.
    const COUNT: DescriptorCount = DescriptorCount::One;
    /// Whether it takes a dynamic offset.
    const DYNAMIC: bool = false;
}

/// A declaration of one descriptor that can be repeated in an array.
pub trait Single: Declared {}

/// A binding declared as `Self` can serve a parameter of the class `C` that refers to a `T`.
#[diagnostic::on_unimplemented(
    message = "a binding declared as `{Self}` cannot serve a parameter of type `{T}`",
    label = "the shader takes `{T}` here, in the class `{C}`"
)]
pub trait Serves<C, T: ?Sized> {}

macro_rules! singles {
    ($([$($generics:tt)*] $declared:ty: $class:ident, $element:ty, $kind:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Declared for $declared {
            type Class = class::$class;
            type Element = $element;
            const KIND: DescriptorKind = $kind;
        }

        impl<$($generics)*> Single for $declared {}
    )*};
}

singles! {
    [T] Uniform<T>: Uniform, T, DescriptorKind::UniformBuffer;
    [T: ?Sized] Storage<T>: Storage, T, DescriptorKind::StorageBuffer;
    [T: ?Sized] StorageMut<T>: StorageMut, T, DescriptorKind::StorageBuffer;
    [] Sampler: Handle, Self, DescriptorKind::Sampler;
    [] AccelerationStructure: Handle, Self, DescriptorKind::AccelerationStructure;
    [S: Addressed, F: Format, U: Usage] Image<S, F, U>: Handle, Self, DescriptorKind::Image(Self::TYPE);
    [S: Shape, F: Format, U: Usage] SampledImage<Image<S, F, U>>:
        Handle, Self, DescriptorKind::CombinedImageSampler(Image::<S, F, U>::TYPE);
}

macro_rules! wrappers {
    ($([$($generics:tt)*] $declared:ty: $($constant:ident: $type:ty = $value:expr)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Declared for $declared {
            type Class = D::Class;
            type Element = D::Element;
            const KIND: DescriptorKind = D::KIND;
            $(const $constant: $type = $value;)?
        }
    )*};
}

wrappers! {
    [D: Single<Class: BufferClass>] Dynamic<D>: DYNAMIC: bool = true;
    [D: Single] RuntimeArray<D>: COUNT: DescriptorCount = DescriptorCount::Runtime;
    [D: Single, const N: usize] [D; N]: COUNT: DescriptorCount = DescriptorCount::Fixed(N as u32);
}

macro_rules! serves {
    ($([$($generics:tt)*] $declared:ty => $class:ty, $parameter:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Serves<$class, $parameter> for $declared {}
    )*};
}

serves! {
    [A: ElementOf<T>, T] Uniform<A> => class::Uniform, T;
    [A: ElementOf<T> + ?Sized, T: ?Sized] Storage<A> => class::Storage, T;
    [A: ElementOf<T> + ?Sized, T: ?Sized] StorageMut<A> => class::Storage, T;
    [A: ElementOf<T> + ?Sized, T: ?Sized] StorageMut<A> => class::StorageMut, T;
    [D: Serves<C, T>, C, T: ?Sized] Dynamic<D> => C, T;
    [D: Serves<C, E>, C, E] RuntimeArray<D> => C, RuntimeArray<E>;
    [D: Serves<C, E>, C, E, const N: usize] [D; N] => C, RuntimeArray<E>;
    [D: Serves<C, E>, C, E, const N: usize] [D; N] => C, [E; N];
    [] Sampler => class::Handle, Sampler;
    [] AccelerationStructure => class::Handle, AccelerationStructure;
    [S, F, U] Image<S, F, U> => class::Handle, Image<S, F, U>;
    [S, F] Image<S, F, ReadWrite> => class::Handle, Image<S, F, ReadOnly>;
    [S, F] Image<S, F, ReadWrite> => class::Handle, Image<S, F, WriteOnly>;
    [I] SampledImage<I> => class::Handle, SampledImage<I>;
    [I] SampledImage<I> => class::Handle, Sampler;
    [S, F, U] SampledImage<Image<S, F, U>> => class::Handle, Image<S, F, U>;
}
