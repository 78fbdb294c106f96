//! Checks that compare one interface with another, at compile time.
//!
//! Creating a pipeline or a layout makes these checks by itself. Being generic, those calls report
//! a mismatch in `cargo build` but not in `cargo check`. A constant reports it in both:
//! `const _: () = check::stages(&[main_vs::ENTRY, main_fs::ENTRY]);`.

mod message;
mod pipeline;
mod primitive;
mod ray;
mod set;
mod vertex;

use shader_interface::{DescriptorCount, DescriptorKind};

pub(crate) use message::Message;
pub use pipeline::stages;
pub use primitive::draw;
pub use ray::ray_stages;
pub use set::descriptor_set;
pub(crate) use set::slot_place;
pub(crate) use vertex::attribute_for;
pub use vertex::vertex_input;

/// Whether one resource can serve as both kinds. Access and depth are each shader's own affair.
pub(crate) const fn same_kind(left: DescriptorKind, right: DescriptorKind) -> bool {
    let same_image = match (left.image(), right.image()) {
        (Some(left), Some(right)) => {
            let (left_format, right_format) = (left.format as u32, right.format as u32);
            left.dimension as u32 == right.dimension as u32
                && left.arrayed == right.arrayed
                && left.multisampled == right.multisampled
                && left.texel as u32 == right.texel as u32
                && (left_format == right_format || left_format == 0 || right_format == 0)
        }
        _ => true,
    };
    same_image && left.vk_descriptor_type() == right.vk_descriptor_type()
}

const fn same_count(left: DescriptorCount, right: DescriptorCount) -> bool {
    use DescriptorCount::{Fixed, One, Runtime};
    match (left, right) {
        (One, One) | (Runtime, Runtime) => true,
        (Fixed(left), Fixed(right)) => left == right,
        _ => false,
    }
}

const fn same_bytes(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([left_first, left_rest @ ..], [right_first, right_rest @ ..]) = (left, right) {
        if *left_first != *right_first {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// A name without its leading underscores, which only say that it is unused.
const fn without_underscores(mut name: &[u8]) -> &[u8] {
    while let [b'_', rest @ ..] | [b'r', b'#', rest @ ..] = name {
        name = rest;
    }
    name
}

const fn same_name(left: &[u8], right: &[u8]) -> bool {
    same_bytes(without_underscores(left), without_underscores(right))
}

/// `for`, which constants do not have.
macro_rules! each {
    ($item:ident in $slice:expr => $body:block) => {{
        let mut remaining: &[_] = $slice;
        while let [$item, rest @ ..] = remaining {
            remaining = rest;
            $body
        }
    }};
}
pub(crate) use each;
