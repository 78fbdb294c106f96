//! Plain descriptions of what a compiled shader takes and needs.
//!
//! The compiler fills these in and `#[shader]` prints them as constants. They name no graphics
//! API's types, so that any host can read them.

#![no_std]

mod descriptor;
mod entry;
mod format;
mod image;
mod matrix;
mod message;
mod primitive;
mod ray;
mod recipe;
mod requirements;
mod scalar;
mod stage;

pub use descriptor::{Descriptor, DescriptorCount, DescriptorKind};
pub use entry::{Entry, Interface, PushConstants, SpecConstant, Varying};
pub use format::Format;
pub use image::{Access, Dimension, ImageType};
pub use matrix::{MatrixNeed, MatrixProduct, MatrixType, MatrixUse};
pub use message::{
    Alignment, Channel, Count, Fields, Location, Look, Message, Messages, Notation, Piece, Shape,
    Style, log,
};
pub use primitive::{Primitive, Primitives, Rate};
pub use ray::{RayClass, RayData};
pub use recipe::{CrateRecipe, LibraryRecipe, Recipe};
pub use requirements::{Extension, Feature, Limit, Property, Requirements};
pub use scalar::Scalar;
pub use stage::{Stage, Target};
