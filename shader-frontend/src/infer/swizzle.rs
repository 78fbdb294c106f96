//! Declares glam's swizzles when they are first named, since there are hundreds of them.

use crate::resolve::{DefinitionId, Namespace};
use crate::session::Session;
use crate::symbol::Symbol;

/// The lanes that a name such as `xzy` or `with_xy` mentions, if it is a swizzle's.
pub(crate) fn swizzle_lanes(name: &str) -> Option<Vec<u32>> {
    let letters = name.strip_prefix("with_").unwrap_or(name).as_bytes();
    let lane =
        |letter: &u8| b"xyzw".iter().position(|known| known == letter).map(|lane| lane as u32);
    if matches!(letters, [b'w'..=b'z', _, ..]) && letters.len() <= 4 {
        letters.iter().map(lane).collect()
    } else {
        None
    }
}

/// Adds the swizzle called `name` to each trait that has it, unless the `known` members show that this was done.
pub(super) fn define_missing(
    session: &Session,
    name: Symbol,
    known: &[DefinitionId],
) -> Vec<DefinitionId> {
    let Some(lanes) = swizzle_lanes(name.as_str()) else { return Vec::new() };
    let declare = |size: usize| {
        let container =
            session.library_item(Symbol::new(&format!("Vec{size}Swizzles")), Namespace::Type)?;
        if lanes.iter().any(|lane| *lane as usize >= size)
            || known.iter().any(|member| session.container(*member) == Some(container))
        {
            return None;
        }
        let part = if lanes.len() == size {
            "Self".to_owned()
        } else {
            format!("Self::Vec{}", lanes.len())
        };
        let signature = match name.as_str().starts_with("with_") {
            true if lanes.len() >= size => return None,
            true => format!("(self, part: {part}) -> Self"),
            false => format!("(self) -> {part}"),
        };
        session
            .add_library_member(container, format!("#[intrinsic(swizzle)] fn {name}{signature};"))
    };
    (2..=4).filter_map(declare).collect()
}
