//! Loads, stores, and making places for values.

use std::rc::Rc;

use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Layout, Length, Lowerer, Memory, Part, Place, Stop, Value};
use crate::error::Error;

impl Lowerer<'_> {
    /// Reads a place.
    pub fn load(&mut self, place: &Place) -> Flow<Value> {
        match place {
            Place::Frozen(value) => Ok(value.clone()),
            Place::Memory(memory) => match (memory.address.root, memory.exists) {
                (ir::Root::Pointer(_), Some(exists)) => self.load_if(exists, memory),
                _ => self.load_memory(memory),
            },
            Place::Fields(fields) => {
                fields.iter().map(|field| self.load(field)).collect::<Flow<_>>().map(Value::fields)
            }
            Place::Cell(cell) => Ok(Value::reference(self.read_cell(*cell))),
            Place::Choice { .. } => self.for_each_option(place, &mut Self::load),
            Place::Window { length, .. } => {
                let length = self
                    .module
                    .bits(*length)
                    .ok_or_else(|| Error::internal("a slice as a value"))?;
                self.load_elements(place, length as u32)
            }
            Place::Text(_) => {
                Err(Error::unplaced("text cannot be used in a shader").help("use numbers").into())
            }
            Place::Nowhere => Err(Stop::Diverged),
        }
    }

    /// Gives zero without a read unless the memory `exists`, since the pointer of an empty slice may lead nowhere.
    fn load_if(&mut self, exists: ir::Value, memory: &Memory) -> Flow<Value> {
        let (reads, value) =
            self.block(|this| this.load_memory(&Memory { exists: None, ..memory.clone() }))?;
        let value = value.ok_or(Stop::Diverged)?;
        let zero = value.map(&mut |leaf| self.module.zero(self.ir_type(leaf)));
        let result = self.variable(&zero)?;
        self.when(exists, |this| {
            this.builder.append(reads);
            this.store(&result, &value)
        })?;
        self.load(&result)
    }

    fn load_memory(&mut self, memory: &Memory) -> Flow<Value> {
        let load_parts = |this: &mut Self, parts: &[Part]| {
            parts.iter().map(|part| this.load_memory(&memory.part(part))).collect::<Flow<Vec<_>>>()
        };
        Ok(match &*memory.layout {
            Layout::Leaf(ty) => match memory.exists {
                // Only a branch can choose between cooperative matrices.
                Some(exists) if !ty.is_primitive() => self.load_if(exists, memory)?,
                _ => Value::Plain(self.load_leaf(memory, *ty)),
            },
            Layout::Tag(ty) => {
                let stored = self.load_leaf(memory, *ty);
                Value::Plain(self.operation(Op::Convert, &[stored], TypeId::I32))
            }
            Layout::Handle => Value::reference(Place::Memory(memory.clone())),
            Layout::Fields(parts) => Value::fields(load_parts(self, parts)?),
            Layout::Split(parts, Some(vector)) => {
                let lanes = Value::fields(load_parts(self, parts)?).leaves();
                Value::Plain(self.operation(Op::Construct, &lanes, *vector))
            }
            Layout::Split(parts, None) => {
                let elements = load_parts(self, parts)?;
                self.array(elements)?
            }
            Layout::Array { whole: Some(_), .. } if memory.exists.is_none() => Value::Array(
                self.builder.load(&self.module, memory.address.clone()),
                memory.layout.clone(),
            ),
            Layout::Array { length: Length::Fixed(length), .. } => {
                self.load_elements(&Place::Memory(memory.clone()), *length)?
            }
            Layout::Apart(..) => return Err(Error::internal("a part outside of its whole").into()),
            Layout::Array { .. } => return Err(Error::internal("a slice as a value").into()),
        })
    }

    fn load_leaf(&mut self, memory: &Memory, ty: TypeId) -> ir::Value {
        let loaded = self.builder.load(&self.module, memory.address.clone());
        let Some(exists) = memory.exists else { return loaded };
        let zero = self.module.zero(ty);
        self.select(exists, loaded, zero)
    }

    /// Writes a place.
    pub fn store(&mut self, place: &Place, value: &Value) -> Flow<()> {
        match place {
            Place::Memory(memory @ Memory { in_range: Some(in_range), .. }) => self
                .when(*in_range, |this| {
                    this.store_memory(&Memory { in_range: None, ..memory.clone() }, value)
                }),
            Place::Memory(memory) => self.store_memory(memory, value),
            Place::Fields(fields) => std::iter::zip(fields.iter(), value.parts())
                .try_for_each(|(field, part)| self.store(field, part)),
            Place::Cell(cell) => self.write_cell(*cell, value.referent()?),
            Place::Choice { .. } => self
                .for_each_option(place, &mut |this, option| {
                    this.store(option, value).map(|()| Value::unit())
                })
                .map(drop),
            Place::Window { .. } => self.store_elements(place, value),
            Place::Nowhere => Err(Stop::Diverged),
            Place::Frozen(_) | Place::Text(_) => {
                Err(Error::unplaced("this writes to something that is not `mut`").into())
            }
        }
    }

    fn store_memory(&mut self, memory: &Memory, value: &Value) -> Flow<()> {
        match (&*memory.layout, value) {
            (Layout::Leaf(_), Value::Plain(value))
            | (Layout::Array { whole: Some(_), .. }, Value::Array(value, _)) => {
                self.builder.store(memory.address.clone(), *value);
            }
            (Layout::Tag(ty), Value::Plain(tag)) => {
                let stored = self.operation(Op::Convert, &[*tag], *ty);
                self.builder.store(memory.address.clone(), stored);
            }
            (Layout::Fields(parts), Value::Fields(fields)) => {
                for (part, field) in std::iter::zip(parts, fields.iter()) {
                    self.store_memory(&memory.part(part), field)?;
                }
            }
            (Layout::Split(..) | Layout::Array { .. }, _) => {
                self.store_elements(&Place::Memory(memory.clone()), value)?
            }
            _ => {
                let error = Error::unplaced("a descriptor or a ray query cannot be overwritten");
                return Err(error.help("choose between references to them instead").into());
            }
        }
        Ok(())
    }

    /// A new mutable place that can hold values of the type of `example`, and holds nothing yet.
    pub fn allocate(&mut self, example: &Value) -> Place {
        match example {
            Value::Plain(value) => {
                let ty = self.ir_type(*value);
                Place::memory(self.builder.variable(ty), Rc::new(Layout::Leaf(ty)))
            }
            Value::Array(value, layout) => {
                Place::memory(self.builder.variable(self.ir_type(*value)), layout.clone())
            }
            Value::Fields(fields) => {
                Place::Fields(Rc::new(fields.iter().map(|field| self.allocate(field)).collect()))
            }
            Value::Reference(_) => Place::Cell(self.new_cell()),
        }
    }

    /// A new mutable place that holds `value`.
    pub fn variable(&mut self, value: &Value) -> Flow<Place> {
        let place = self.allocate(value);
        self.store(&place, value).map(|()| place)
    }

    /// An immutable place that holds `value`. Only its arrays take memory, because indexing needs that.
    pub fn freeze(&mut self, value: Value) -> Flow<Place> {
        match &value {
            Value::Array(table, layout) if table.is_constant() => {
                Ok(Place::memory(self.table(*table), layout.clone()))
            }
            Value::Array(..) => self.variable(&value),
            Value::Fields(fields) if value.any(|part| matches!(part, Value::Array(..))) => {
                Ok(Place::Fields(Rc::new(
                    fields.iter().map(|field| self.freeze(field.clone())).collect::<Flow<_>>()?,
                )))
            }
            _ => Ok(Place::Frozen(value)),
        }
    }

    /// The global that holds a constant.
    pub(super) fn table(&mut self, constant: ir::Value) -> ir::GlobalId {
        let (ty, origin) = (self.ir_type(constant), self.builder.origin);
        let global = || ir::Global {
            initializer: Some(constant),
            ..ir::Global::new("", StorageClass::Private, ty, origin)
        };
        *self.tables.entry(constant).or_insert_with(|| self.module.add_global(global()))
    }

    /// A reference to a place.
    pub fn borrow(&mut self, place: Place) -> Flow<Value> {
        match place {
            Place::Frozen(value) => self.freeze(value).map(Value::reference),
            place => Ok(Value::reference(place)),
        }
    }

    /// A field of a struct or a tuple, a lane of a vector, or a part of an enum as [`Value::Fields`] counts them.
    pub fn field(&mut self, place: &Place, index: usize) -> Flow<Place> {
        let missing = || Stop::from(Error::internal("a field that does not exist"));
        Ok(match place {
            Place::Frozen(Value::Plain(vector)) => Place::Frozen(Value::Plain(
                self.builder.extract(&mut self.module, *vector, index as u32),
            )),
            Place::Frozen(value) => {
                Place::Frozen(value.parts().get(index).ok_or_else(missing)?.clone())
            }
            Place::Fields(fields) => fields.get(index).ok_or_else(missing)?.clone(),
            Place::Memory(memory) => match &*memory.layout {
                Layout::Fields(parts) | Layout::Split(parts, _) => {
                    Place::Memory(memory.part(parts.get(index).ok_or_else(missing)?))
                }
                _ => {
                    let lane = self.module.u32(index as u32);
                    self.element_unchecked(place, lane)?
                }
            },
            Place::Choice { .. } => {
                self.map_options(place, &mut |this, option| this.field(option, index))?
            }
            Place::Nowhere => Place::Nowhere,
            Place::Cell(_) | Place::Window { .. } | Place::Text(_) => return Err(missing()),
        })
    }

    /// Runs `build` on a place, or if that is a choice on whichever option is chosen at run time.
    pub fn for_each_option(
        &mut self,
        place: &Place,
        build: &mut dyn FnMut(&mut Self, &Place) -> Flow<Value>,
    ) -> Flow<Value> {
        match place {
            Place::Choice { selector, options } => self.dispatch(*selector, 0, options, build),
            Place::Nowhere => Err(Stop::Diverged),
            place => build(self, place),
        }
    }

    /// Halves the options at each step, so that the nesting stays shallow.
    fn dispatch(
        &mut self,
        selector: ir::Value,
        first: usize,
        options: &[Place],
        build: &mut dyn FnMut(&mut Self, &Place) -> Flow<Value>,
    ) -> Flow<Value> {
        if let [only] = options {
            return self.for_each_option(only, build);
        }
        let (lower, upper) = options.split_at(options.len() / 2);
        let middle = self.module.u32((first + lower.len()) as u32);
        let is_lower = self.compare(Op::Less, selector, middle);
        self.choose(is_lower, &mut |this, is_lower| match is_lower {
            true => this.dispatch(selector, first, lower, build),
            false => this.dispatch(selector, first + lower.len(), upper, build),
        })
    }

    /// The place that `project` makes of a place, or of each option of a choice. It may only compute, not access.
    pub(super) fn map_options(
        &mut self,
        place: &Place,
        project: &mut dyn FnMut(&mut Self, &Place) -> Flow<Place>,
    ) -> Flow<Place> {
        match place {
            Place::Choice { selector, options } => {
                let options = options
                    .iter()
                    .map(|option| self.map_options(option, project))
                    .collect::<Flow<Vec<_>>>()?;
                self.choice(*selector, options)
            }
            Place::Nowhere => Ok(Place::Nowhere),
            place => project(self, place),
        }
    }

    /// The place that is one of `options`.
    pub(super) fn choice(&mut self, selector: ir::Value, mut options: Vec<Place>) -> Flow<Place> {
        let Some(last) = options.len().checked_sub(1) else { return Ok(Place::Nowhere) };
        if let Some(chosen) = self.module.bits(selector).or((last == 0).then_some(0)) {
            return Ok(options.swap_remove(last.min(chosen as usize)));
        }
        let is_nested = options.iter().any(|option| matches!(option, Place::Choice { .. }));
        let choice = Place::Choice { selector, options: Rc::new(options) };
        if !is_nested {
            return Ok(choice);
        }
        let cell = self.new_cell();
        self.write_cell(cell, &choice)?;
        Ok(self.read_cell(cell))
    }
}
