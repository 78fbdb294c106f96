//! Indexing and slicing, under the bounds policy.
//!
//! An index is clamped, so that the address is always safe. A read then needs no branch, which matters in inner loops.
//! The place remembers whether the index was in range, for writes, and whether the array has any element, for reads.
//! An `unchecked` entry point has none of this.

use std::rc::Rc;

use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Layout, Length, Lowerer, Memory, Place, Stop, Value};
use crate::error::Error;
use crate::types::Type;

fn not_an_array() -> Stop {
    Error::internal("an index into what is no array").into()
}

impl Lowerer<'_> {
    /// Whether indices are taken to be in range. Code that may run on after a panic cannot promise that.
    pub fn trusts_indices(&self) -> bool {
        self.semantics.is_unchecked && !self.checks_everything
    }

    /// The number of elements of an array or a slice, or of lanes of a vector.
    pub fn length(&mut self, array: &Place) -> Flow<ir::Value> {
        let count = match array {
            Place::Window { length, .. } => return Ok(*length),
            Place::Choice { .. } | Place::Nowhere => {
                return Ok(self
                    .for_each_option(array, &mut |this, option| {
                        this.length(option).map(Value::Plain)
                    })?
                    .plain()?);
            }
            Place::Frozen(Value::Plain(whole) | Value::Array(whole, _)) => {
                self.module.part_count(self.ir_type(*whole))
            }
            Place::Frozen(Value::Fields(elements)) => Some(elements.len() as u32),
            Place::Fields(elements) => Some(elements.len() as u32),
            Place::Memory(memory) => match &*memory.layout {
                Layout::Array { length: Length::Fixed(length), .. } => Some(*length),
                Layout::Array { length: Length::OfBuffer, .. } => {
                    return Ok(self.builder.array_length(memory.address.clone()));
                }
                Layout::Array { length: Length::Unbounded, .. } => Some(u32::MAX),
                Layout::Leaf(vector) => Some(vector.lanes()),
                Layout::Fields(parts) | Layout::Split(parts, _) => Some(parts.len() as u32),
                _ => None,
            },
            _ => None,
        };
        Ok(self.module.u32(count.ok_or_else(not_an_array)?))
    }

    /// The element of type `ty` at any index.
    pub(super) fn element(&mut self, array: &Place, index: ir::Value, ty: &Type) -> Flow<Place> {
        self.map_options(array, &mut |this, array| {
            if let Place::Memory(memory) = array
                && let Layout::Array { length: Length::OfPipeline(length), .. } = *memory.layout
            {
                return this.descriptor(memory, length, index);
            }
            let (length, zero) = (this.length(array)?, this.module.u32(0));
            let base_length =
                if let Place::Window { base, .. } = array { this.length(base)? } else { length };
            if length == zero || base_length == zero {
                let nothing = this.zero(ty)?;
                return this.variable(&nothing);
            }
            // Where both are constants the guard folds away, or else keeps the module valid.
            if this.trusts_indices() && !(index.is_constant() && length.is_constant()) {
                return this.element_unchecked(array, index);
            }
            let clamped = this.combine(Op::ClampIndex, index, length);
            let (in_range, exists) =
                (this.compare(Op::Less, index, length), this.compare(Op::NotEqual, length, zero));
            let element = this.element_unchecked(array, clamped)?;
            Ok(this.guarded(element, in_range, exists))
        })
    }

    /// An element of a `RuntimeArray`, which is never empty.
    fn descriptor(
        &mut self,
        array: &Memory,
        length: ir::SpecializationId,
        index: ir::Value,
    ) -> Flow<Place> {
        let place = Place::Memory(array.clone());
        if let (ir::Root::Global(global), Some(constant)) =
            (array.address.root, self.module.bits(index))
        {
            self.constant_descriptor_indices.push((global, constant as u32));
            return self.element_unchecked(&place, index);
        }
        if self.trusts_indices() {
            return self.element_unchecked(&place, index);
        }
        let length = self.builder.specialization(&self.module, length);
        let (clamped, in_range) =
            (self.combine(Op::ClampIndex, index, length), self.compare(Op::Less, index, length));
        let element = self.element_unchecked(&place, clamped)?;
        Ok(self.guarded(element, in_range, ir::Value::TRUE))
    }

    fn guarded(&mut self, place: Place, in_range: ir::Value, exists: ir::Value) -> Place {
        let mut each = |places: &[Place]| {
            Rc::new(
                places.iter().map(|place| self.guarded(place.clone(), in_range, exists)).collect(),
            )
        };
        match place {
            Place::Memory(memory) => {
                let (in_range, exists) =
                    (self.both(memory.in_range, in_range), self.both(memory.exists, exists));
                Place::Memory(Memory { in_range, exists, ..memory })
            }
            Place::Fields(fields) => Place::Fields(each(&fields)),
            Place::Choice { selector, options } => {
                Place::Choice { selector, options: each(&options) }
            }
            place => place,
        }
    }

    fn both(&mut self, earlier: Option<ir::Value>, guard: ir::Value) -> Option<ir::Value> {
        Some(earlier.map_or(guard, |earlier| self.combine(Op::And, earlier, guard)))
            .filter(|both| *both != ir::Value::TRUE)
    }

    /// The element at an index that is known to be in range.
    pub fn element_unchecked(&mut self, array: &Place, index: ir::Value) -> Flow<Place> {
        match array {
            Place::Choice { .. } | Place::Nowhere => {
                self.map_options(array, &mut |this, option| this.element_unchecked(option, index))
            }
            Place::Window { base, start, .. } => {
                let index = self.combine(Op::Add, *start, index);
                self.element_unchecked(base, index)
            }
            Place::Frozen(Value::Plain(vector)) => {
                let lane = self.ir_type(*vector).lane().ok_or_else(not_an_array)?;
                Ok(Place::Frozen(Value::Plain(self.operation(
                    Op::Extract,
                    &[*vector, index],
                    lane.into(),
                ))))
            }
            Place::Frozen(value @ Value::Array(..)) => {
                let array = self.freeze(value.clone())?;
                self.element_unchecked(&array, index)
            }
            Place::Memory(memory) => match &*memory.layout {
                Layout::Array { length: Length::Fixed(length), .. }
                    if self.module.bits(index).is_some_and(|index| index >= (*length).into()) =>
                {
                    Ok(Place::Nowhere)
                }
                Layout::Array { element, .. } => Ok(Place::Memory(Memory {
                    address: memory.address.index(index),
                    layout: element.clone(),
                    ..*memory
                })),
                Layout::Leaf(vector) => {
                    let layout =
                        Rc::new(Layout::Leaf(vector.lane().ok_or_else(not_an_array)?.into()));
                    Ok(Place::Memory(Memory {
                        address: memory.address.index(index),
                        layout,
                        ..*memory
                    }))
                }
                _ => self.separate_element(array, index),
            },
            _ => self.separate_element(array, index),
        }
    }

    /// An element of an array whose elements are not next to each other in the IR.
    fn separate_element(&mut self, array: &Place, index: ir::Value) -> Flow<Place> {
        let length = self.length(array)?;
        let count = self.module.bits(length).ok_or_else(not_an_array)? as usize;
        let options = (0..count).map(|number| self.field(array, number)).collect::<Flow<_>>()?;
        self.choice(index, options)
    }

    /// The storage class of memory that is not a function's own.
    pub fn class_of(&self, memory: &Memory) -> Option<StorageClass> {
        Some(self.module.class(memory.address.root))
            .filter(|class| *class != StorageClass::Function)
    }

    /// The elements from `start` up to `end`, or as many of them as there are.
    pub(super) fn subslice(
        &mut self,
        array: &Place,
        mut start: ir::Value,
        mut end: ir::Value,
    ) -> Flow<Place> {
        if !self.trusts_indices() {
            let length = self.length(array)?;
            end = self.combine(Op::Min, end, length);
            start = self.combine(Op::Min, start, end);
        }
        let length = self.operation(Op::Subtract, &[end, start], TypeId::U32);
        self.subslice_unchecked(array, start, length)
    }

    /// `length` elements from `start`, all of which are known to exist.
    pub(super) fn subslice_unchecked(
        &mut self,
        array: &Place,
        start: ir::Value,
        length: ir::Value,
    ) -> Flow<Place> {
        self.map_options(array, &mut |this, array| {
            let mut start = start;
            if !this.trusts_indices() {
                // An empty slice may start at the end, where a clamped read of it must not land.
                let available = this.length(array)?;
                start = this.combine(Op::ClampIndex, start, available);
            }
            Ok(match array {
                Place::Window { base, start: outer, .. } => Place::Window {
                    base: base.clone(),
                    start: this.combine(Op::Add, *outer, start),
                    length,
                },
                Place::Frozen(value) => {
                    Place::Window { base: Rc::new(this.freeze(value.clone())?), start, length }
                }
                base => Place::Window { base: Rc::new(base.clone()), start, length },
            })
        })
    }
}
