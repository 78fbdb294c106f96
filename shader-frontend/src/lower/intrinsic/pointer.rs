//! References to the memory at a device address, which is laid out as a storage buffer is.

use std::rc::Rc;

use shader_interface::SpecConstant;
use shader_ir as ir;

use super::Call;
use crate::error::{Error, Result};
use crate::layout::{Block, HostKind, HostType, Rules};
use crate::lower::{Layout, Length, Lowerer, Place, Value};
use crate::types::Type;

impl Lowerer<'_> {
    pub(super) fn pointer_intrinsic(&mut self, call: &Call<'_>) -> Result<Value> {
        if call.name == "pointer_masks_reads" {
            return Ok(self.masks_reads());
        }
        let ty = &call.instance.arguments[0];
        let (name, host) = (self.session.display(ty), self.pointee(ty)?);
        let place = match (call.name, call.arguments) {
            ("pointer_target", [address]) => {
                let (address, layout) = self.at_address(address, &format!("*{name}"), &host)?;
                Place::memory(address, layout)
            }
            ("pointer_elements", [address, length]) => {
                let (alignment, kind) = (host.alignment, HostKind::Array(Box::new(host), None));
                let slice = HostType { size: 0, alignment, kind };
                let (address, layout) = self.at_address(address, &format!("*[{name}]"), &slice)?;
                let Layout::Array { element, .. } = &*layout else { return Err(call.unknown()) };
                let (element, whole) = (element.clone(), None);
                let all = Layout::Array { element, length: Length::Unbounded, whole };
                let base = Rc::new(Place::memory(address, Rc::new(all)));
                Place::Window { base, start: self.module.u32(0), length: length.plain()? }
            }
            _ => return Err(call.unknown()),
        };
        Ok(Value::reference(place))
    }

    fn masks_reads(&mut self) -> Value {
        let constant = *self.masks_reads.get_or_insert_with(|| {
            self.module.add_specialization(ir::Specialization {
                name: "masks_reads".to_owned(),
                id: SpecConstant::MASKS_READS_ID,
                default: ir::Value::FALSE,
            })
        });
        Value::Plain(self.builder.specialization(&self.module, constant))
    }

    /// The host's layout of a type that a pointer leads to.
    fn pointee(&mut self, ty: &Type) -> Result<HostType> {
        let host = self.session.host_type(ty, true)?;
        self.session.check_offsets_are_known(&host, None)?;
        if host.size == 0 {
            let name = self.session.display(ty);
            return Err(Error::unplaced(format!("`{name}` has no bytes for a pointer to lead to"))
                .help("`cast` the pointer to the type that lies there"));
        }
        self.pointees.insert(ty.clone());
        Ok(host)
    }

    /// Where a value lies that starts at a device address. No parameter can be called `name`.
    fn at_address(
        &mut self,
        address: &Value,
        name: &str,
        host: &HostType,
    ) -> Result<(ir::Address, Rc<Layout>)> {
        let Block { ty, contents } = Block::new(&mut self.module, name, host, 0, Rules::Storage)?;
        let pointer =
            ir::Pointer { address: address.plain()?, pointee: ty, alignment: host.alignment };
        Ok((
            ir::Address { root: ir::Root::Pointer(pointer), path: contents.steps },
            contents.layout,
        ))
    }
}
