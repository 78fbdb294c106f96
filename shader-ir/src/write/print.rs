//! Messages for the validation layer.

use super::encode::Operand;
use super::function::Body;
use crate::Value;
use crate::spirv::Op as Code;

/// The only instruction of `NonSemantic.DebugPrintf`.
const DEBUG_PRINTF: u32 = 1;

impl Body<'_, '_> {
    pub(super) fn print(&mut self, format: &str, values: &[Value]) {
        let set =
            self.writer.printf.unwrap_or_else(|| self.writer.import("NonSemantic.DebugPrintf"));
        self.writer.printf = Some(set);
        let text = self.writer.string(format);
        let mut operands =
            vec![Operand::IdRef(set), Operand::LiteralBit32(DEBUG_PRINTF), Operand::IdRef(text)];
        operands.append(&mut self.values(values));
        let void = self.writer.tuple(&[]);
        self.emit_as(Code::ExtInst, void, operands);
    }
}
