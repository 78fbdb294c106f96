//! Push constants and workgroup memory, and what all memory that is shared with the host has in common.

use std::rc::Rc;

use shader_interface::PushConstants;
use shader_ir as ir;
use shader_ir::spirv::StorageClass;

use super::{Declarer, Parameter};
use crate::api::{LayoutFact, LayoutSubject};
use crate::attribute::Passing;
use crate::error::{Error, Result};
use crate::layout::{Block, HostKind, HostType, Rules};
use crate::lower::{Layout, Place};
use crate::types::Type;

impl Declarer<'_> {
    /// The host's layout of what a parameter holds, which rustc is then made to confirm.
    pub(super) fn shared_type(
        &mut self,
        parameter: &Parameter,
        ty: &Type,
        subject: LayoutSubject,
    ) -> Result<HostType> {
        if self.session.is_survey {
            let mut mistakes = self.session.layout_mistakes(ty);
            mistakes.reach(0, &parameter.span);
            self.lowerer.mistakes.include(&mistakes);
        }
        let host = self.session.host_type(ty, true)?;
        let (checked, in_slice) = if let HostKind::Array(element, None) = &host.kind {
            (&**element, true)
        } else {
            (&host, false)
        };
        // rustc has no constant size or offsets for a struct that ends in a slice.
        let viewer = checked.slice_stride().is_none().then_some(self.function);
        self.session.check_offsets_are_known(checked, viewer)?;
        if viewer.is_some() {
            self.layouts.push(LayoutFact {
                parameter: parameter.number,
                subject: LayoutSubject { in_slice, ..subject },
                size: checked.size,
                alignment: checked.alignment,
                fields: self.session.visible_offsets(checked, self.function),
            });
        }
        Ok(host)
    }

    /// Refuses slices, atomics and `Shared`, which only a storage buffer can hold.
    pub(super) fn check_fixed_and_read_only(
        &self,
        memory: &str,
        ty: &Type,
        host: &HostType,
    ) -> Result<()> {
        let (problem, fix) = match (host.slice_stride(), self.session.changes_when_shared(ty)?) {
            (Some(_), _) => {
                ("has no fixed size", "use an array of fixed length, or a `storage_buffer`")
            }
            (None, true) => ("can be written through a `&`", "use a `storage_buffer`"),
            (None, false) => return Ok(()),
        };
        Err(Error::unplaced(format!(
            "`{}` {problem}, so it cannot be in {memory}",
            self.session.display(ty)
        ))
        .help(fix))
    }

    pub(super) fn push_constant(&mut self, parameter: &Parameter) -> Result<Place> {
        if let Some(other) = self.push_constants {
            return Err(Error::unplaced(format!(
                "an entry point has one push constant, and `{}` is it",
                other.name
            ))
            .help("put both into one struct"));
        }
        let host = self.shared_type(parameter, &parameter.ty, LayoutSubject::default())?;
        self.check_fixed_and_read_only("push constants", &parameter.ty, &host)?;
        let offset = self.setting(parameter, &parameter.attributes.offset)?.unwrap_or(0);
        let alignment = host.widest_scalar().max(4);
        if offset % alignment != 0 || offset > u32::from(u16::MAX) {
            return Err(Error::unplaced(format!(
                "push constants of this type cannot start at byte {offset}"
            ))
            .help(format!("use a small multiple of {alignment}")));
        }
        let block =
            Block::new(&mut self.lowerer.module, parameter.name, &host, offset, Rules::Storage)?;
        self.push_constants = Some(PushConstants {
            name: parameter.name,
            offset,
            size: host.size.next_multiple_of(4),
        });
        let root = self
            .global(
                parameter.name,
                StorageClass::PushConstant,
                block.ty,
                ir::Decorations::default(),
            )
            .into();
        Ok(Place::memory(ir::Address { path: block.contents.steps, ..root }, block.contents.layout))
    }

    pub(super) fn workgroup(&mut self, parameter: &Parameter) -> Result<Place> {
        let name = self.session.display(&parameter.ty);
        if parameter.passing == Passing::Shared
            && !self.session.changes_when_shared(&parameter.ty)?
        {
            return Err(Error::unplaced(format!(
                "nothing could ever write to workgroup memory of type `&{name}`"
            ))
            .help("take it as `&mut`, or use `Shared` or atomics inside it"));
        }
        let (global, layout) =
            self.plain_memory(parameter, StorageClass::Workgroup, "workgroup memory")?;
        Ok(Place::memory(global, layout))
    }

    /// A global that the host never sees, and whose layout is therefore the compiler's. `what` names its class.
    pub(super) fn plain_memory(
        &mut self,
        parameter: &Parameter,
        class: StorageClass,
        what: &str,
    ) -> Result<(ir::GlobalId, Rc<Layout>)> {
        let example = self.lowerer.zero(&parameter.ty).ok();
        let memory = example.and_then(|example| self.lowerer.flattening(&example));
        let memory = memory.ok_or_else(|| {
            Error::unplaced(format!("`{}` cannot be {what}", self.session.display(&parameter.ty)))
                .help("use plain data of a fixed size, such as `[f32; 64]`")
        })?;
        if self.lowerer.module.holds_matrices(memory.ty) {
            return Err(Error::unplaced(format!("a cooperative matrix cannot be in {what}"))
                .help("keep its numbers in an array, and use `load` and `store`"));
        }
        let global = self.global(parameter.name, class, memory.ty, ir::Decorations::default());
        Ok((global, memory.layout))
    }
}
