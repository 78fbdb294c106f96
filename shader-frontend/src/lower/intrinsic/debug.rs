//! Printing, and reading a clock.

use shader_ir::spirv::Scope;
use shader_ir::{Command, CommandOp, Kind, Scalar, TypeId};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Lowerer, Place, Value};

impl Lowerer<'_> {
    pub(super) fn debug_intrinsic(&mut self, call: &Call<'_>) -> Result<Value> {
        let command = match (call.name, call.arguments) {
            ("debug_print", [format, values]) => {
                let Place::Text(format) = format.referent()? else { return Err(call.unknown()) };
                Command::new(CommandOp::Print(format.to_string().leak()), values.leaves())
            }
            ("debug_clock", [scope]) => {
                let number = self
                    .module
                    .bits(scope.plain()?)
                    .and_then(|number| Scope::from_u32(number as u32));
                if !matches!(number, Some(Scope::Subgroup | Scope::Device)) {
                    return Err(Error::unplaced("only a subgroup and a device have a clock")
                        .help("pass `{ Scope::Subgroup as u32 }` or `{ Scope::Device as u32 }`"));
                }
                let result = Some(self.builder.register(TypeId::vector(Scalar::U32, 2)));
                Command { result, ..Command::new(CommandOp::ReadClock, vec![scope.plain()?]) }
            }
            _ => return Err(call.unknown()),
        };
        let result = command.result.map_or_else(Value::unit, |result| Value::Plain(result.into()));
        self.builder.push(Kind::Command(Box::new(command)));
        Ok(result)
    }
}
