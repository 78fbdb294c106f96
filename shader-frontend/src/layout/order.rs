//! The order of the fields of a struct without a `repr`, which rust-gpu shaders may share with the host.
//!
//! Rust promises no order, and rustc's is foreseeable. A struct that it leaves as written is taken as it is. One that
//! it may reorder is accepted only where rustc can be made to confirm each offset.

use std::cmp::Reverse;

use super::host::HostField;
use super::{HostKind, HostType};
use crate::error::{Error, Result};
use crate::resolve::DefinitionId;
use crate::session::Session;

/// The numbers of `fields` in the order in which rustc lays them out.
pub(super) fn of_rustc(fields: &[HostField]) -> Vec<usize> {
    let mut order: Vec<_> = (0..fields.len()).collect();
    // A field counts as aligned to the greatest power of two in its size, and an unsized one stays last.
    order.sort_by_key(|number| {
        let ty = &fields[*number].ty;
        (ty.slice_stride().is_some(), Reverse(ty.size.max(ty.alignment).trailing_zeros()))
    });
    order
}

/// Whether rustc may move a field, given the order that is foreseen. It also moves those that have unused values.
pub(super) fn is_in_doubt(fields: &[HostField], order: &[usize]) -> bool {
    !order.is_sorted() || fields.len() > 1 && fields.iter().any(|field| holds_enum(&field.ty))
}

fn holds_enum(ty: &HostType) -> bool {
    match &ty.kind {
        HostKind::Lanes(..) => false,
        HostKind::Enum(..) => true,
        HostKind::Struct(fields, _) => fields.iter().any(|field| holds_enum(&field.ty)),
        HostKind::Array(element, _) => holds_enum(element),
    }
}

impl Session {
    /// Refuses a type with an offset that is in doubt, unless code in `viewer` can name that field for rustc.
    pub fn check_offsets_are_known(
        &self,
        ty: &HostType,
        viewer: Option<DefinitionId>,
    ) -> Result<()> {
        match &ty.kind {
            HostKind::Lanes(..) | HostKind::Enum(..) => Ok(()),
            HostKind::Array(element, _) => self.check_offsets_are_known(element, None),
            HostKind::Struct(fields, _) => fields.iter().try_for_each(|field| {
                let viewer = viewer.filter(|viewer| self.can_name(field, *viewer));
                match (field.doubtful_in, viewer) {
                    (Some(holder), None) => {
                        let holder = self.definition(holder);
                        let message =
                            format!("rustc may reorder the fields of `{}`", holder.name());
                        Err(Error::new(&holder.span(), message).help("add `#[repr(C)]` to it"))
                    }
                    _ => self.check_offsets_are_known(&field.ty, viewer),
                }
            }),
        }
    }
}
