//! What lowering computes with: values, places, and the layout of memory.

use std::rc::Rc;

use shader_ir::{self as ir, TypeId};

use super::cell::CellId;
use crate::error::{Error, Result};

/// A Rust value. Two values of one type have the same tree, apart from what their references lead to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// A scalar, a vector or a cooperative matrix.
    Plain(ir::Value),
    /// An array of plain data, with its [`Layout::Array`].
    Array(ir::Value, Rc<Layout>),
    /// The fields of a struct, a tuple or a closure; the elements of an array that is empty or holds references; or
    /// an enum's `i32` discriminant, followed by the fields of each of its variants.
    Fields(Rc<Vec<Value>>),
    /// A reference, or the handle of an image or a sampler.
    Reference(Rc<Place>),
}

/// Somewhere that holds a [`Value`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// An immutable variable or a temporary, which needs no memory.
    Frozen(Value),
    /// Memory of the IR.
    Memory(Memory),
    /// A variable that was split into its fields.
    Fields(Rc<Vec<Place>>),
    /// A variable that holds a reference.
    Cell(CellId),
    /// A part of an array. `start` is a valid index of `base` unless that is empty.
    Window { base: Rc<Place>, start: ir::Value, length: ir::Value },
    /// The option whose number `selector` is, or else the last one. No option is a choice itself.
    Choice { selector: ir::Value, options: Rc<Vec<Place>> },
    /// A string literal.
    Text(Rc<str>),
    /// What a reference in an inactive variant leads to. Code that uses it never runs.
    Nowhere,
}

/// An address, with what makes an access to it count. It is safe to read, except in an empty slice behind a pointer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    /// Where it is. Every index is clamped.
    pub address: ir::Address,
    /// What is there.
    pub layout: Rc<Layout>,
    /// False if an index was out of range, so that a write is dropped. `None` is always true.
    pub in_range: Option<ir::Value>,
    /// False if an indexed array is empty, so that a read gives zero. `None` is always true.
    pub exists: Option<ir::Value>,
}

/// How a Rust value lies in memory of the IR. Nested structs are flattened into the nearest IR struct.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// A scalar, a vector or a cooperative matrix.
    Leaf(TypeId),
    /// An enum's discriminant, stored as this type.
    Tag(TypeId),
    /// An image or a sampler.
    Handle,
    /// What is a [`Value::Fields`] when loaded.
    Fields(Vec<Part>),
    /// An array. It can be loaded and stored in one piece if it has a `whole` type, which buffers do not.
    Array { element: Rc<Layout>, length: Length, whole: Option<TypeId> },
    /// A vector, or with `None` an array, that Vulkan's alignment rules turn into separate members.
    Split(Vec<Part>, Option<TypeId>),
    /// A [`Part`] that has a global of its own, in which it lies at the same path as the whole.
    Apart(ir::GlobalId, Rc<Layout>),
}

impl Layout {
    /// This layout of a struct with a single member, for memory that holds the bare member instead.
    pub fn without_struct(self: &Rc<Self>) -> Rc<Self> {
        let unwrap = |part: &Part| match part.steps.split_first() {
            Some((_, within)) => Part { steps: within.to_vec(), layout: part.layout.clone() },
            None => Part { steps: Vec::new(), layout: part.layout.without_struct() },
        };
        match &**self {
            Self::Fields(parts) => Rc::new(Self::Fields(parts.iter().map(unwrap).collect())),
            Self::Split(parts, ty) => Rc::new(Self::Split(parts.iter().map(unwrap).collect(), *ty)),
            _ => self.clone(),
        }
    }

    /// The type of the scalar or vector that this is, alone or in wrappers that take no step to reach it.
    pub fn bare_leaf(&self) -> Option<TypeId> {
        match self {
            Self::Leaf(ty) => Some(*ty),
            Self::Fields(parts) if parts.len() == 1 && parts[0].steps.is_empty() => {
                parts[0].layout.bare_leaf()
            }
            _ => None,
        }
    }
}

/// A field, a lane or an element of a [`Layout`].
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// The way to it from the address of the whole.
    pub steps: Vec<ir::Step>,
    /// What is there.
    pub layout: Rc<Layout>,
}

/// How many elements an array in memory has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(u32),
    /// As many as fit into the bound range of its buffer.
    OfBuffer,
    /// Any number, behind a device pointer. Only a [`Place::Window`] leads to such an array.
    Unbounded,
    /// As many descriptors as the host chose, which it tells in this specialization constant.
    OfPipeline(ir::SpecializationId),
}

/// Replaces the parts of a [`Value`] that exist at run time, and so leaves its shape.
pub(super) trait Mapper {
    /// Replaces a run-time value.
    fn leaf(&mut self, leaf: ir::Value) -> ir::Value;

    /// Replaces the variable that an address starts from.
    fn variable(&mut self, variable: ir::Variable) -> ir::Root {
        ir::Root::Variable(variable)
    }

    /// Notes a variable that holds a reference.
    fn cell(&mut self) {}
}

impl<F: FnMut(ir::Value) -> ir::Value> Mapper for F {
    fn leaf(&mut self, leaf: ir::Value) -> ir::Value {
        self(leaf)
    }
}

impl Value {
    /// A value made of `fields`.
    pub fn fields(fields: Vec<Value>) -> Self {
        Self::Fields(Rc::new(fields))
    }

    /// `()`, and any other value without contents.
    pub fn unit() -> Self {
        Self::fields(Vec::new())
    }

    /// A reference to `place`.
    pub fn reference(place: Place) -> Self {
        Self::Reference(Rc::new(place))
    }

    /// The scalar or the vector that this is.
    pub fn plain(&self) -> Result<ir::Value> {
        if let Self::Plain(value) = self {
            Ok(*value)
        } else {
            Err(Error::internal("a value that is not a number"))
        }
    }

    /// The fields that this is made of.
    pub fn parts(&self) -> &[Value] {
        if let Self::Fields(fields) = self { fields } else { &[] }
    }

    /// What this reference or handle leads to.
    pub fn referent(&self) -> Result<&Place> {
        if let Self::Reference(place) = self {
            Ok(place)
        } else {
            Err(Error::internal("a value that is not a reference"))
        }
    }

    /// Whether `test` holds for this value or for one of its fields, however deep.
    pub fn any(&self, test: fn(&Value) -> bool) -> bool {
        test(self) || self.parts().iter().any(|field| field.any(test))
    }

    /// Whether a reference or a handle is part of it.
    pub fn holds_references(&self) -> bool {
        self.any(|part| matches!(part, Self::Reference(_)))
    }

    /// Its run-time values, in order.
    pub fn leaves(&self) -> Vec<ir::Value> {
        let mut leaves = Vec::new();
        self.map(&mut |leaf| {
            leaves.push(leaf);
            leaf
        });
        leaves
    }

    /// The value of the same shape that has these run-time values.
    pub fn with_leaves(&self, leaves: impl IntoIterator<Item = ir::Value>) -> Self {
        let mut leaves = leaves.into_iter();
        self.map(&mut |old| leaves.next().unwrap_or(old))
    }

    pub(super) fn map(&self, mapper: &mut dyn Mapper) -> Self {
        match self {
            Self::Plain(value) => Self::Plain(mapper.leaf(*value)),
            Self::Array(value, layout) => Self::Array(mapper.leaf(*value), layout.clone()),
            Self::Fields(fields) => {
                Self::fields(fields.iter().map(|field| field.map(mapper)).collect())
            }
            Self::Reference(place) => Self::reference(place.map(mapper)),
        }
    }
}

impl Place {
    /// Memory that is always in range.
    pub fn memory(address: impl Into<ir::Address>, layout: Rc<Layout>) -> Self {
        Self::Memory(Memory { address: address.into(), layout, in_range: None, exists: None })
    }

    pub(super) fn map(&self, mapper: &mut dyn Mapper) -> Self {
        let each = |places: &[Place], mapper: &mut dyn Mapper| {
            Rc::new(places.iter().map(|place| place.map(mapper)).collect())
        };
        match self {
            Self::Frozen(value) => Self::Frozen(value.map(mapper)),
            Self::Memory(memory) => Self::Memory(memory.map(mapper)),
            Self::Fields(fields) => Self::Fields(each(fields, mapper)),
            Self::Window { base, start, length } => Self::Window {
                base: Rc::new(base.map(mapper)),
                start: mapper.leaf(*start),
                length: mapper.leaf(*length),
            },
            Self::Choice { selector, options } => {
                Self::Choice { selector: mapper.leaf(*selector), options: each(options, mapper) }
            }
            Self::Cell(_) => {
                mapper.cell();
                self.clone()
            }
            Self::Text(_) | Self::Nowhere => self.clone(),
        }
    }
}

impl Memory {
    /// A field, a lane or an element that is at a fixed position.
    pub fn part(&self, part: &Part) -> Self {
        let (root, layout) = match &*part.layout {
            Layout::Apart(global, layout) => (ir::Root::Global(*global), layout.clone()),
            _ => (self.address.root, part.layout.clone()),
        };
        let path = [self.address.path.as_slice(), &part.steps].concat();
        Self { address: ir::Address { root, path }, layout, ..*self }
    }

    fn map(&self, mapper: &mut dyn Mapper) -> Self {
        let mut address = self.address.clone();
        // A constant index into an array of descriptors has to stay one, or the shader needs a further capability.
        // A `bool` is no index: it marks the place of one in a shape.
        let keeps_first = match (address.root, address.path.first()) {
            (ir::Root::Global(_), Some(ir::Step::Index(index))) => {
                index.is_constant() && index.as_bool().is_none()
            }
            _ => false,
        };
        for step in &mut address.path[usize::from(keeps_first)..] {
            if let ir::Step::Index(index) = step {
                *index = mapper.leaf(*index);
            }
        }
        match &mut address.root {
            ir::Root::Variable(variable) => address.root = mapper.variable(*variable),
            ir::Root::Pointer(pointer) => pointer.address = mapper.leaf(pointer.address),
            ir::Root::Global(_) => {}
        }
        let (in_range, exists) = (
            self.in_range.map(|guard| mapper.leaf(guard)),
            self.exists.map(|guard| mapper.leaf(guard)),
        );
        Self { address, layout: self.layout.clone(), in_range, exists }
    }
}
