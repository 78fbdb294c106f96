//! Rust's types, and the types of items.

mod data;
mod display;
mod items;
mod read;
mod scalar;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(crate) use data::LANE_NAMES;
pub(crate) use items::ItemTypes;
pub(crate) use read::Reader;
pub(crate) use scalar::ScalarType;

use crate::limits;
use crate::resolve::DefinitionId;
use crate::syntax::{ExpressionId, Mutability};

/// A type, or a constant as a generic argument: a head applied to arguments. Lifetimes are left out.
#[derive(Clone)]
pub(crate) struct Type(Rc<Node>);

struct Node {
    head: Head,
    arguments: Vec<Type>,
    /// What is found anywhere inside, so that most walks end at once.
    contents: u8,
    /// How many heads it has when written out.
    size: usize,
    /// How many levels it has.
    depth: usize,
}

const HAS_VARIABLES: u8 = 1;
const HAS_PARAMETERS: u8 = 2;
const HAS_ALIASES: u8 = 4;

/// The outermost part of a [`Type`]. Each variant says what its arguments are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Head {
    Scalar(ScalarType),
    /// `str`, of which only literals exist, to be passed to `expect` and dropped.
    Text,
    Never,
    /// The elements.
    Tuple,
    /// The referent.
    Reference(Mutability),
    /// The element and the length.
    Array,
    /// The element.
    Slice,
    /// The lane type, the number of lanes, and whether it is one of glam's 16-byte SIMD types.
    Vector,
    /// A struct or an enum, with its generic arguments.
    Data(DefinitionId),
    /// A function item, with its generic arguments.
    Function(DefinitionId),
    /// The function that builds a tuple struct or a variant, with the generic arguments of its type.
    Constructor(DefinitionId, usize),
    /// The generic arguments of the item around it, then a tuple of its parameters, then its result.
    Closure(DefinitionId, ExpressionId),
    /// A generic parameter, counting from the first of the enclosing `impl` or trait.
    Parameter(usize),
    /// An associated type, with the arguments of its trait and then its own.
    Projection(DefinitionId),
    /// An `impl Trait` result of a function, with that function's generic arguments.
    Opaque(DefinitionId, usize),
    /// A const argument; `true` is 1.
    Number(i128),
    /// An inference variable.
    Variable(usize),
}

impl Head {
    /// The primitive type called `name`.
    pub fn primitive(name: &str) -> Option<Self> {
        if name == "str" { Some(Self::Text) } else { ScalarType::named(name).map(Self::Scalar) }
    }
}

impl Type {
    /// Applies a head to arguments. No type gets past the limits, so every walk over one is bounded.
    pub fn new(head: Head, arguments: Vec<Type>) -> Self {
        let mut contents = match head {
            Head::Variable(_) => HAS_VARIABLES,
            Head::Parameter(_) => HAS_PARAMETERS,
            Head::Projection(_) | Head::Opaque(..) => HAS_ALIASES,
            _ => 0,
        };
        let (mut rest, mut size, mut depth) = (arguments.as_slice(), 1, 1);
        while let [argument, tail @ ..] = rest {
            contents |= argument.0.contents;
            size += argument.0.size;
            if argument.0.depth >= depth {
                depth = argument.0.depth + 1;
            }
            rest = tail;
        }
        let node = Node { head, arguments, contents, size, depth };
        if size > limits::TYPE_PARTS.value || depth > limits::TYPE_DEPTH.value {
            return Self::cut_short(node);
        }
        Self(Rc::new(node))
    }

    /// Ends the compilation, and gives a small type that has to serve until that is noticed.
    fn cut_short(node: Node) -> Self {
        if node.depth > limits::TYPE_DEPTH.value {
            limits::TYPE_DEPTH.pass()
        } else {
            limits::TYPE_PARTS.pass()
        };
        let arguments = vec![Self::plain(Head::Never); node.arguments.len()];
        Self(Rc::new(Node { arguments, size: 1, depth: 1, ..node }))
    }

    /// A type without arguments.
    pub fn plain(head: Head) -> Self {
        Self::new(head, Vec::new())
    }

    /// `()`.
    pub fn unit() -> Self {
        Self::plain(Head::Tuple)
    }

    /// A scalar type.
    pub fn scalar(scalar: ScalarType) -> Self {
        Self::plain(Head::Scalar(scalar))
    }

    /// `bool`.
    pub fn boolean() -> Self {
        Self::scalar(ScalarType::Bool)
    }

    /// A reference to this type.
    pub fn reference(&self, mutability: Mutability) -> Self {
        Self::new(Head::Reference(mutability), vec![self.clone()])
    }

    /// The outermost part.
    #[inline(always)]
    pub fn head(&self) -> Head {
        self.0.head
    }

    /// What the head is applied to.
    #[inline(always)]
    pub fn arguments(&self) -> &[Type] {
        self.0.arguments.as_slice()
    }

    /// The referent, the element or the lane type.
    pub fn inner(&self) -> &Type {
        &self.arguments()[0]
    }

    /// What a reference refers to; any other type is returned as it is.
    pub fn peeled(&self) -> &Type {
        if matches!(self.head(), Head::Reference(_)) { self.inner() } else { self }
    }

    /// The scalar, or the type of a vector's lanes.
    pub fn lane(&self) -> Option<ScalarType> {
        match self.head() {
            Head::Scalar(scalar) => Some(scalar),
            Head::Vector => self.inner().lane(),
            _ => None,
        }
    }

    /// Whether it is anything but a slice or `str`.
    pub fn is_sized(&self) -> bool {
        !matches!(self.head(), Head::Slice | Head::Text)
    }

    /// The value of a const argument.
    pub fn number(&self) -> Option<i128> {
        if let Head::Number(number) = self.head() { Some(number) } else { None }
    }

    /// The length of an array, or the number of a vector's lanes, if it is known.
    pub fn length(&self) -> Option<u32> {
        match self.head() {
            Head::Array | Head::Vector => self.arguments()[1].number()?.try_into().ok(),
            _ => None,
        }
    }

    /// Whether an inference variable is found anywhere inside.
    #[inline(always)]
    pub fn has_variables(&self) -> bool {
        self.0.contents & HAS_VARIABLES != 0
    }

    /// Whether a generic parameter is found anywhere inside.
    #[inline(always)]
    pub fn has_parameters(&self) -> bool {
        self.0.contents & HAS_PARAMETERS != 0
    }

    /// Whether an associated type or an `impl Trait` result is found anywhere inside.
    #[inline(always)]
    pub fn has_aliases(&self) -> bool {
        self.0.contents & HAS_ALIASES != 0
    }

    /// Whether `test` holds for this type or for any type inside it.
    pub fn any(&self, test: &mut dyn FnMut(&Type) -> bool) -> bool {
        test(self) || self.arguments().iter().any(|argument| argument.any(test))
    }

    /// The same head, applied to what `change` makes of each argument.
    pub fn map(&self, change: &mut dyn FnMut(&Type) -> Type) -> Type {
        let mut changed = Vec::with_capacity(self.arguments().len());
        let mut rest = self.arguments();
        while let [argument, tail @ ..] = rest {
            changed.push(change(argument));
            rest = tail;
        }
        Type::new(self.head(), changed)
    }

    /// This type with each generic parameter replaced by its argument.
    pub fn substitute(&self, arguments: &[Type]) -> Type {
        match self.head() {
            _ if !self.has_parameters() => self.clone(),
            Head::Parameter(index) if index < arguments.len() => arguments[index].clone(),
            _ => self.map(&mut |argument| argument.substitute(arguments)),
        }
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.head() == other.head() && self.arguments() == other.arguments())
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.head().hash(state);
        self.arguments().iter().for_each(|argument| argument.hash(state));
    }
}

/// Each of `types` with its generic parameters replaced.
pub(crate) fn substitute_all(types: &[Type], arguments: &[Type]) -> Vec<Type> {
    let mut substituted = Vec::with_capacity(types.len());
    for ty in types {
        substituted.push(ty.substitute(arguments));
    }
    substituted
}

/// A function or a constant with all of its generic arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    /// The item.
    pub definition: DefinitionId,
    /// Those of its `impl` or trait, then its own.
    pub arguments: Vec<Type>,
}

/// A trait with its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TraitReference {
    /// The trait.
    pub definition: DefinitionId,
    /// The implementing type, then the trait's own arguments.
    pub arguments: Vec<Type>,
}

/// Something that a bound states.
#[derive(Clone, PartialEq)]
pub(crate) enum Predicate {
    /// A type implements a trait.
    Implements(TraitReference),
    /// An associated type is some other type.
    Equals(Type, Type),
}

impl Predicate {
    /// The trait that it says is implemented.
    pub fn as_trait(&self) -> Option<&TraitReference> {
        if let Self::Implements(reference) = self { Some(reference) } else { None }
    }

    /// The predicate about what `change` makes of each type. An associated type stays one.
    pub fn map(&self, change: &mut dyn FnMut(&Type) -> Type) -> Self {
        match self {
            Self::Implements(reference) => Self::Implements(TraitReference {
                definition: reference.definition,
                arguments: reference.arguments.iter().map(change).collect(),
            }),
            Self::Equals(projection, value) => Self::Equals(projection.map(change), change(value)),
        }
    }

    /// This predicate with each generic parameter replaced by its argument.
    pub fn substitute(&self, arguments: &[Type]) -> Self {
        self.map(&mut |ty| ty.substitute(arguments))
    }

    /// The implementing type, then the trait's own arguments.
    pub fn arguments(&self) -> &[Type] {
        match self {
            Self::Implements(reference) => &reference.arguments,
            Self::Equals(projection, _) => projection.arguments(),
        }
    }
}
