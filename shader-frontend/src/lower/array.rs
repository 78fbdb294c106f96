//! Arrays as values: building them, and copying them between layouts.

use std::rc::Rc;

use shader_ir::{self as ir, Op, TypeId};

use super::{Flow, Layout, Length, Lowerer, Part, Place, Value};
use crate::error::Result;
use crate::limits;
use crate::types::{Head, Type};

/// Up to this length an array is copied element by element, which lets unused elements be dropped.
const MAXIMUM_UNROLLED_LENGTH: u32 = 16;

/// The longest array that is built in one instruction, which has to fit into 65,535 words.
const MAXIMUM_BUILT_LENGTH: u32 = 4096;

/// The IR type and the layout that hold a value outside buffers.
pub(crate) struct Flattening {
    /// The type.
    pub ty: TypeId,
    /// How the value lies in it.
    pub layout: Rc<Layout>,
}

impl Lowerer<'_> {
    /// How values like `example` lie in memory. `None` if they hold references, or nothing at all.
    pub fn flattening(&mut self, example: &Value) -> Option<Flattening> {
        let mut members = Vec::new();
        let part = self.flatten(example, &mut members).filter(|_| !members.is_empty())?;
        let ty = match example {
            Value::Fields(_) => self.module.intern_type(ir::Type::Struct {
                name: String::new(),
                members,
                block: false,
            }),
            _ => members[0].ty,
        };
        Some(Flattening { ty, layout: part.layout })
    }

    /// An element that only wraps a scalar or a vector is that, so that a cooperative matrix can be in an array of them.
    fn element_flattening(&mut self, example: &Value) -> Option<Flattening> {
        let whole = self.flattening(example)?;
        Some(match self.module.ty(whole.ty) {
            ir::Type::Struct { members, .. }
                if members.len() == 1 && members[0].ty.is_primitive() =>
            {
                Flattening { ty: members[0].ty, layout: whole.layout.without_struct() }
            }
            _ => whole,
        })
    }

    fn flatten(&self, example: &Value, members: &mut Vec<ir::Member>) -> Option<Part> {
        let (value, layout) = match example {
            Value::Reference(_) => return None,
            Value::Fields(fields) => {
                let parts = fields
                    .iter()
                    .map(|field| self.flatten(field, members))
                    .collect::<Option<_>>()?;
                return Some(Part { steps: Vec::new(), layout: Rc::new(Layout::Fields(parts)) });
            }
            Value::Plain(value) => (value, Rc::new(Layout::Leaf(self.ir_type(*value)))),
            Value::Array(value, layout) => (value, layout.clone()),
        };
        members.push(ir::Member { name: String::new(), ty: self.ir_type(*value), offset: None });
        Some(Part { steps: vec![ir::Step::Member(members.len() as u32 - 1)], layout })
    }

    /// An array of `length` elements like `example`, all zero if they are plain data.
    pub(super) fn blank_array(&mut self, example: &Value, length: u32) -> Result<Value> {
        let Some(element) = self.element_flattening(example).filter(|_| length > 0) else {
            limits::REFERENCE_ELEMENTS.check(length as usize)?;
            limits::TYPE_PARTS.check(example.size() * length as usize)?;
            return Ok(Value::fields(vec![example.clone(); length as usize]));
        };
        let ty =
            self.module.intern_type(ir::Type::Array { element: element.ty, length, stride: None });
        limits::ARRAY_ELEMENTS.check(leaf_count(&self.module, ty))?;
        let layout = Layout::Array {
            element: element.layout,
            length: Length::Fixed(length),
            whole: Some(ty),
        };
        Ok(Value::Array(self.module.zero(ty), Rc::new(layout)))
    }

    /// The array of `elements`.
    pub fn array(&mut self, elements: Vec<Value>) -> Flow<Value> {
        let Some(first) = elements.first() else { return Ok(Value::unit()) };
        let Value::Array(zero, layout) = self.blank_array(first, elements.len() as u32)? else {
            return Ok(Value::fields(elements));
        };
        let ty = self.ir_type(zero);
        let element_type = self.module.part_type(ty, 0).unwrap_or(ty);
        let pack = |element: &Value| match element {
            Value::Plain(value) | Value::Array(value, _) => *value,
            wrapper if element_type.is_primitive() => wrapper.leaves()[0],
            fields => self.operation(Op::Construct, &fields.leaves(), element_type),
        };
        let packed: Vec<_> = elements.iter().map(pack).collect();
        Ok(Value::Array(self.operation(Op::Construct, &packed, ty), layout))
    }

    /// `[element; length]`.
    pub(super) fn repeat(&mut self, element: Value, length: u32) -> Flow<Value> {
        let blank = self.blank_array(&element, length)?;
        let leaves = element.leaves();
        if !matches!(blank, Value::Array(..))
            || leaves.iter().all(|leaf| *leaf == self.module.zero(self.ir_type(*leaf)))
        {
            return Ok(blank);
        }
        let is_constant = leaves.iter().all(|leaf| leaf.is_constant());
        if length <= if is_constant { MAXIMUM_BUILT_LENGTH } else { MAXIMUM_UNROLLED_LENGTH } {
            return self.array(vec![element; length as usize]);
        }
        self.filled(&blank, length, &mut |_, _| Ok(element.clone()))
    }

    /// An array like `blank` whose elements `element` computes, in a loop.
    fn filled(
        &mut self,
        blank: &Value,
        length: u32,
        element: &mut dyn FnMut(&mut Self, ir::Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let array = self.allocate(blank);
        self.for_each_index(length, &mut |this, index| {
            let (value, place) = (element(this, index)?, this.element_unchecked(&array, index)?);
            this.store(&place, &value)
        })?;
        self.load(&array)
    }

    /// What a reference to a `ty` leads to. An array that is cut out of a longer one gets its length back from its
    /// type, since a call or a branch makes that a run-time value.
    pub(super) fn referent_of(&mut self, reference: &Value, ty: &Type) -> Flow<Place> {
        let place = reference.referent()?;
        let (Head::Array, Some(length)) = (ty.head(), ty.length()) else {
            return Ok(place.clone());
        };
        let length = self.module.u32(length);
        self.map_options(place, &mut |_, option| match option.clone() {
            Place::Window { base, start, .. } => Ok(Place::Window { base, start, length }),
            whole => Ok(whole),
        })
    }

    fn load_element(&mut self, array: &Place, index: ir::Value) -> Flow<Value> {
        let element = self.element_unchecked(array, index)?;
        self.load(&element)
    }

    /// Loads an array that cannot be loaded in one piece.
    pub(super) fn load_elements(&mut self, array: &Place, length: u32) -> Flow<Value> {
        let mut elements = Vec::new();
        for index in 0..length {
            let index = self.module.u32(index);
            let element = self.load_element(array, index)?;
            if length > MAXIMUM_UNROLLED_LENGTH && !element.holds_references() {
                let blank = self.blank_array(&element, length)?;
                return self
                    .filled(&blank, length, &mut |this, index| this.load_element(array, index));
            }
            elements.push(element);
        }
        self.array(elements)
    }

    /// Stores an array or a vector that cannot be stored in one piece.
    pub(super) fn store_elements(&mut self, target: &Place, value: &Value) -> Flow<()> {
        let length = match value {
            Value::Plain(whole) | Value::Array(whole, _) => {
                self.module.part_count(self.ir_type(*whole)).unwrap_or(0)
            }
            spread => spread.parts().len() as u32,
        };
        let source = self.freeze(value.clone())?;
        self.for_each_index(length, &mut |this, index| {
            let (value, place) =
                (this.load_element(&source, index)?, this.element_unchecked(target, index)?);
            this.store(&place, &value)
        })
    }

    fn for_each_index(
        &mut self,
        length: u32,
        build: &mut dyn FnMut(&mut Self, ir::Value) -> Flow<()>,
    ) -> Flow<()> {
        if length <= MAXIMUM_UNROLLED_LENGTH {
            return (0..length).try_for_each(|index| {
                let index = self.module.u32(index);
                build(self, index)
            });
        }
        let end = self.module.u32(length);
        self.count_up_to(end, build)
    }

    /// A loop that runs `build`'s instructions for each number below `end`.
    pub(super) fn count_up_to(
        &mut self,
        end: ir::Value,
        build: &mut dyn FnMut(&mut Self, ir::Value) -> Flow<()>,
    ) -> Flow<()> {
        let (counter, label) = (self.builder.variable(TypeId::U32), self.builder.label());
        let [zero, one] = [0, 1].map(|number| self.module.u32(number));
        self.builder.store(counter, zero);
        let body = self.loop_body(|this| {
            let index = this.builder.load(&this.module, counter);
            let is_inside = this.compare(Op::Less, index, end);
            this.unless(is_inside, |this| this.exit(label))?;
            build(this, index)?;
            let next = this.combine(Op::Add, index, one);
            this.builder.store(counter, next);
            Ok(())
        })?;
        self.builder.push(ir::Kind::Loop { label, body });
        Ok(())
    }
}

/// How many scalars and vectors a value of this type holds.
fn leaf_count(module: &ir::Module, ty: TypeId) -> usize {
    match module.ty(ty) {
        ir::Type::Array { element, length, .. } => {
            leaf_count(module, *element).saturating_mul(*length as usize)
        }
        ir::Type::Struct { members, .. } => {
            members.iter().map(|member| leaf_count(module, member.ty)).sum()
        }
        _ => 1,
    }
}
