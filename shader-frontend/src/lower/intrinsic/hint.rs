//! Hints for the driver's compiler.

use shader_ir::Unrolling;

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Lowerer, Value};

impl Lowerer<'_> {
    pub(super) fn hint_intrinsic(&mut self, call: &Call<'_>) -> Result<Value> {
        let unrolling = match call.name {
            "hint_unroll" => Unrolling::Always,
            "hint_no_unroll" => Unrolling::Never,
            _ => return Err(call.unknown()),
        };
        let innermost = self.frame().labels.iter().rfind(|(.., next)| next.is_some());
        let Some(&(_, join, _)) = innermost else {
            return Err(Error::unplaced("this hint is for a loop, and is not written in one")
                .help("move it into the body of a `for`, `while` or `loop`, outside any closure"));
        };
        let label = self.label_of(join);
        self.builder.hint_unrolling(label, unrolling);
        Ok(Value::unit())
    }
}
