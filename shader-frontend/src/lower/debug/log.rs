//! The globals through which the library reaches the log.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::rc::Rc;

use rustc_hash::FxHasher;
use shader_interface::{Message, Messages, log};
use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, Op, Scalar, TypeId};

use crate::error::{Error, Result};
use crate::lower::{Layout, Lowerer, Place, Value};

/// What the code that writes records needs. The module keeps none of it unless there is such code.
pub(crate) struct Log {
    /// The builtins whose lanes name an invocation.
    pub invocation: Vec<ir::GlobalId>,
    /// In a fragment shader, the builtin that says whether the invocation began as a helper.
    pub helper: Option<ir::GlobalId>,
    /// The halves of the address, and the length.
    buffer: [ir::SpecializationId; 3],
    /// A constant whose value is known only once every message is.
    identity: ir::GlobalId,
    /// The fields of the library's `LogWriter`.
    writer: [ir::GlobalId; 3],
    was_demoted: ir::GlobalId,
}

impl Log {
    /// Declares the globals in `module`.
    pub fn new(module: &mut ir::Module) -> Self {
        let ([low, high], default) = (log::ADDRESS_IDS, module.u32(0));
        let buffer = [("log.low", low), ("log.high", high), ("log.len", log::LENGTH_ID)];
        let buffer = buffer.map(|(name, id)| {
            module.add_specialization(ir::Specialization { name: name.to_owned(), id, default })
        });
        let mut private = |name: &str, ty| {
            let global = ir::Global::new(name, StorageClass::Private, ty, ir::Origin::default());
            let initializer = Some(module.zero(ty));
            module.add_global(ir::Global { initializer, ..global })
        };
        Self {
            invocation: Vec::new(),
            helper: None,
            buffer,
            identity: private("log.identity", TypeId::U32),
            writer: [
                private("log.position", TypeId::U32),
                private("log.end", TypeId::U32),
                private("log.has_panicked", TypeId::BOOL),
            ],
            was_demoted: private("log.was_demoted", TypeId::BOOL),
        }
    }
}

impl Lowerer<'_> {
    /// The messages of the entry point that is called `name`, once all of it has been lowered.
    pub fn finish_messages(&mut self, name: &str) -> Messages {
        let Some(debugging) = &mut self.debugging else { return Messages::NONE };
        let table: &[Message] = debugging.take_messages().leak();
        let hash = BuildHasherDefault::<FxHasher>::default().hash_one((name, table));
        let identity = (hash >> 32 ^ hash) as u32;
        let constant = self.module.u32(identity);
        self.module.global_mut(debugging.log.identity).initializer = Some(constant);
        Messages { identity, table }
    }

    /// The intrinsics whose names start with `log_`.
    pub(in crate::lower) fn log_intrinsic(&mut self, name: &str) -> Result<Value> {
        let log = &self.debugging()?.log;
        let (buffer, identity, writer) = (log.buffer, log.identity, log.writer);
        Ok(Value::Plain(match name {
            "log_buffer" => {
                let lanes = buffer.map(|id| self.builder.specialization(&self.module, id));
                self.operation(Op::Construct, &lanes, TypeId::vector(Scalar::U32, 3))
            }
            "log_identity" => self.builder.load(&self.module, identity),
            "log_invocation" => self.invocation()?,
            "log_writer" => {
                let field =
                    |id| Place::memory(id, Rc::new(Layout::Leaf(self.module.global(id).ty)));
                return Ok(Value::reference(Place::Fields(Rc::new(writer.map(field).into()))));
            }
            _ => return Err(Error::internal(&format!("the unknown intrinsic `{name}`"))),
        }))
    }

    /// The first three lanes of the invocation's builtins, as `u32`s.
    fn invocation(&mut self) -> Result<ir::Value> {
        let mut lanes = Vec::new();
        for global in self.debugging()?.log.invocation.clone() {
            let value = self.builder.load(&self.module, global);
            let count = self.ir_type(value).lanes();
            let words = self.operation(Op::Convert, &[value], TypeId::vector(Scalar::U32, count));
            lanes.extend(if count == 1 { vec![words] } else { self.parts_of(words) });
        }
        lanes.resize(3, self.module.u32(0));
        Ok(self.operation(Op::Construct, &lanes, TypeId::vector(Scalar::U32, 3)))
    }

    /// Whether the invocation runs only for the derivatives of its neighbours. This needs no capability.
    pub(super) fn is_helper_invocation(&mut self) -> Result<ir::Value> {
        let log = &self.debugging()?.log;
        let (Some(helper), was_demoted) = (log.helper, log.was_demoted) else {
            return Ok(ir::Value::FALSE);
        };
        let [began, became] = [helper, was_demoted].map(|id| self.builder.load(&self.module, id));
        Ok(self.combine(Op::Or, began, became))
    }

    /// Notes that the invocation is a helper from here on.
    pub(in crate::lower) fn note_demotion(&mut self) {
        if let Some(debugging) = &self.debugging {
            self.builder.store(debugging.log.was_demoted, ir::Value::TRUE);
        }
    }
}
