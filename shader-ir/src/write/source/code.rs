//! Marks the code of a function with its lines, its scopes and its variables.

use rustc_hash::FxHashSet;

use super::{IS_LOCAL, Info};
use crate::spirv::{Op as Code, Word};
use crate::write::function::Body;
use crate::{Address, Instruction, Kind, Origin, Position, Root, Site, Variable};

/// What has been said about the function that is being written.
#[derive(Default)]
pub(in crate::write) struct Cursor {
    /// The function, and the call that it is inlined into.
    scope: Option<(Word, Option<Word>)>,
    position: Option<Position>,
    declared: FxHashSet<Variable>,
}

impl Cursor {
    /// A scope and a line hold only to the end of their block.
    pub fn forget_place(&mut self) {
        (self.scope, self.position) = (None, None);
    }
}

impl Body<'_, '_> {
    /// Says which function of the source this is.
    pub(in crate::write) fn mark_definition(&mut self) {
        let Some(index) = self.definition() else { return };
        let described = self.writer.source_function(index, Some(self.id));
        self.move_to((described, None), self.writer.map().functions[index].position);
        self.mark(Info::FunctionDefinition, &[described, self.writer.functions[self.id.index()]]);
    }

    /// Says where the instruction that comes next is from, and declares a variable at its first store.
    pub(in crate::write) fn mark_source(&mut self, Instruction { kind, origin }: &Instruction) {
        if let Kind::Store { address: Address { root: Root::Variable(variable), .. }, .. } = *kind
            && let Some(declaration) = self.function.variables[variable.index()].shown_from
            // A pass may have cleared the variable at the start of the function.
            && *origin >= declaration
            && let Some(site) = self.writer.map().site(declaration)
            && self.cursor.declared.insert(variable)
            && self.writer.can_describe(self.function.variables[variable.index()].ty)
        {
            self.mark_variable(variable, site);
        }
        if let Some(site) = self.writer.map().site(*origin) {
            let scope = self.scope_of(site);
            self.move_to(scope, site.position);
        }
    }

    fn mark(&mut self, info: Info, arguments: &[Word]) {
        let (void, operands) = self.writer.info_parts(info, arguments);
        self.emit_as(Code::ExtInst, void, operands);
    }

    fn definition(&self) -> Option<usize> {
        let definitions = &self.writer.module.source.as_ref()?.definitions;
        definitions.iter().find(|(id, _)| *id == self.id).map(|(_, index)| *index)
    }

    fn scope_of(&mut self, site: Site) -> (Word, Option<Word>) {
        let call = self.inlined_at(site.call);
        let is_own = call.is_none() && self.definition() == Some(site.function);
        (self.writer.source_function(site.function, is_own.then_some(self.id)), call)
    }

    fn inlined_at(&mut self, call: Origin) -> Option<Word> {
        if let Some(&id) = self.writer.declared().calls.get(&call) {
            return Some(id);
        }
        let site = self.writer.map().site(call)?;
        let (function, outer) = self.scope_of(site);
        let arguments = [self.writer.u32(site.position.line), function];
        let id = self.writer.info(Info::InlinedAt, &[&arguments, outer.as_slice()].concat());
        self.writer.declared().calls.insert(call, id);
        Some(id)
    }

    fn move_to(&mut self, scope: (Word, Option<Word>), position: Position) {
        if self.cursor.scope.replace(scope) != Some(scope) {
            self.mark(Info::Scope, &[&[scope.0], scope.1.as_slice()].concat());
        }
        if self.cursor.position.replace(position) != Some(position) {
            let [file, line, column] = self.writer.position(position);
            self.mark(Info::Line, &[file, line, line, column, column]);
        }
    }

    fn mark_variable(&mut self, variable: Variable, site: Site) {
        let (data, scope) = (&self.function.variables[variable.index()], self.scope_of(site));
        self.move_to(scope, site.position);
        let writer = &mut *self.writer;
        let name = writer.source_name(data.name.as_deref().unwrap_or_default());
        let (ty, flags) = (writer.source_type(data.ty), writer.u32(IS_LOCAL));
        let [file, line, column] = writer.position(site.position);
        let local =
            writer.info(Info::LocalVariable, &[name, ty, file, line, column, scope.0, flags]);
        let itself = writer.shared_info(Info::Expression, &[]);
        let memory = self.variable(variable);
        self.mark(Info::Declare, &[local, memory, itself]);
    }
}
