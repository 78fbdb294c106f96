//! Discarding a fragment.

use shader_ir::{Kind, TypeId};

use super::Call;
use crate::lower::{Flow, Lowerer, Stop, Value};

impl Lowerer<'_> {
    pub(super) fn fragment_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        match call.name {
            "fragment_kill" => {
                self.builder.push(Kind::Kill);
                Err(Stop::Diverged)
            }
            "fragment_demote" => {
                self.builder.push(Kind::Demote);
                self.note_demotion();
                Ok(Value::unit())
            }
            "fragment_is_helper" => {
                let result = self.builder.register(TypeId::BOOL);
                self.builder.push(Kind::IsHelperInvocation { result });
                Ok(Value::Plain(result.into()))
            }
            _ => Err(call.unknown().into()),
        }
    }
}
