//! The types of generated programs, and the patterns over them that forms are written in.

use std::fmt;

/// A type, or a pattern for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub head: Head,
    pub arguments: Vec<Type>,
}

/// A type without its arguments. Forms write each as `Head<Argument,Argument>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Bool,
    Integer(Integer),
    /// An `f32` that is a multiple of a quarter and at most 256 in size, so that arithmetic on it is exact.
    Float,
    /// A glam vector, with an element type and a length.
    Vector,
    /// An array, with an element type and a length.
    Array,
    Tuple,
    Option,
    /// The struct or enum with this number.
    Named(usize),
    /// A generic parameter, or `Self`, inside the item that declares it.
    Parameter(&'static str),
    /// The length of an array or vector.
    Length(u32),
    /// A `usize` below a length. There is no other `usize`, since its width differs on the GPU.
    Index,
    Slice,
    Reference(Access),
    /// Any iterator over an item type.
    Iterator,
    /// An iterator that also knows its length and runs backwards.
    Sequence,
    /// An `FnMut` from one type to another.
    Closure,
    /// The hash of what a program has noted so far.
    Trace,
    /// Not a type: what the forms of statements give.
    Statement,
    /// Stands for any type of the class that the letter names.
    Variable(char),
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub signed: bool,
    pub bits: u32,
}

/// What is done with a place, or what a reference allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
}

/// What the variables of a form stand for.
pub type Bindings = Vec<(char, Type)>;

impl From<Head> for Type {
    fn from(head: Head) -> Self {
        Self { head, arguments: Vec::new() }
    }
}

impl Head {
    /// The type with these arguments.
    pub fn of(self, arguments: impl Into<Vec<Type>>) -> Type {
        Type { head: self, arguments: arguments.into() }
    }

    fn parse(name: &str) -> Self {
        match name {
            "bool" => Self::Bool,
            "f32" => Self::Float,
            "Vector" => Self::Vector,
            "Array" => Self::Array,
            "Tuple" => Self::Tuple,
            "Option" => Self::Option,
            "Index" => Self::Index,
            "Slice" => Self::Slice,
            "Ref" => Self::Reference(Access::Read),
            "Mut" => Self::Reference(Access::Write),
            "Iter" => Self::Iterator,
            "Seq" => Self::Sequence,
            "Fn" => Self::Closure,
            "Trace" => Self::Trace,
            "Do" => Self::Statement,
            _ => match name.as_bytes() {
                [digit @ b'0'..=b'9'] => Self::Length(u32::from(digit - b'0')),
                [letter @ b'A'..=b'Z'] => Self::Variable(char::from(*letter)),
                _ => Self::Integer(Integer {
                    signed: name.starts_with('i'),
                    bits: name[1..].parse().unwrap_or_else(|_| panic!("`{name}` is no type")),
                }),
            },
        }
    }
}

impl Type {
    /// Reads the notation of forms.
    pub fn parse(mut text: &str) -> Self {
        Self::parse_start(&mut text)
    }

    fn parse_start(text: &mut &str) -> Self {
        let (name, rest) = text.split_at(text.find(['<', ',', '>']).unwrap_or(text.len()));
        let mut parsed = Self::from(Head::parse(name));
        *text = rest;
        if text.starts_with('<') {
            while !text.starts_with('>') {
                *text = &text[1..];
                parsed.arguments.push(Self::parse_start(text));
            }
            *text = &text[1..];
        }
        parsed
    }

    /// Whether this is plain data, which is `Copy`, `Default`, `PartialEq` and `Digest`.
    pub fn is_value(&self) -> bool {
        use Head::{Array, Bool, Float, Integer, Named, Option, Parameter, Tuple, Vector};
        matches!(self.head, Bool | Integer(_) | Float | Vector | Named(_) | Parameter(_))
            || (matches!(self.head, Array | Tuple | Option)
                && self.arguments.iter().all(|part| part.is_value() || part.length().is_some()))
    }

    /// Whether a value of this type keeps alive the loans that were taken to make it.
    pub fn borrows(&self) -> bool {
        matches!(self.head, Head::Reference(_) | Head::Iterator | Head::Sequence | Head::Closure)
            || (self.head == Head::Option && self.arguments[0].borrows())
    }

    /// Whether any head in this type passes the test.
    pub fn mentions(&self, test: fn(Head) -> bool) -> bool {
        test(self.head) || self.arguments.iter().any(|argument| argument.mentions(test))
    }

    /// Whether this type can be named outside a generic item.
    pub fn is_concrete(&self) -> bool {
        !self.mentions(|head| matches!(head, Head::Parameter(_)))
    }

    /// The number that a [`Head::Length`] holds.
    pub fn length(&self) -> Option<u32> {
        if let Head::Length(length) = self.head { Some(length) } else { None }
    }

    /// Whether the variable `letter` may stand for this type.
    pub fn is_of_class(&self, letter: char) -> bool {
        match (letter, self.head) {
            ('I' | 'J', Head::Integer(_)) | ('L', Head::Length(2..=4)) => true,
            ('S', Head::Integer(integer)) => integer.signed,
            ('N', Head::Integer(integer)) => !integer.signed,
            ('W', Head::Integer(integer)) => integer.bits == 32,
            ('T' | 'U', _) => self.is_value(),
            ('O', _) => {
                self.is_value()
                    && !self.mentions(|head| matches!(head, Head::Vector | Head::Parameter(_)))
            }
            ('X', head) => self.is_value() || matches!(head, Head::Reference(_)),
            _ => false,
        }
    }

    /// Whether `ty` is an instance of this pattern. Binds the variables that are still free, even if it is not.
    pub fn matches(&self, ty: &Self, bindings: &mut Bindings) -> bool {
        let Head::Variable(letter) = self.head else {
            return self.head == ty.head
                && self.arguments.len() == ty.arguments.len()
                && self.arguments.iter().zip(&ty.arguments).all(|(a, b)| a.matches(b, bindings));
        };
        if let Some((_, bound)) = bindings.iter().find(|(known, _)| *known == letter) {
            return bound.clone().matches(ty, bindings);
        }
        let fits = ty.is_of_class(letter);
        if fits {
            bindings.push((letter, ty.clone()));
        }
        fits
    }

    /// This pattern with its bound variables replaced.
    pub fn substitute(&self, bindings: &Bindings) -> Self {
        match bindings.iter().find(|(letter, _)| self.head == Head::Variable(*letter)) {
            Some((_, bound)) => bound.substitute(bindings),
            None => self.map_arguments(|argument| argument.substitute(bindings)),
        }
    }

    /// This type with `from` replaced by `to` wherever it occurs.
    pub fn replace(&self, from: &Self, to: &Self) -> Self {
        if self == from { to.clone() } else { self.map_arguments(|part| part.replace(from, to)) }
    }

    fn map_arguments(&self, map: impl Fn(&Self) -> Self) -> Self {
        Self { head: self.head, arguments: self.arguments.iter().map(map).collect() }
    }

    /// An expression of this type that needs nothing from its surroundings.
    pub fn simplest(&self) -> Option<String> {
        match self.head {
            Head::Bool => Some("false".to_owned()),
            Head::Integer(_) | Head::Float | Head::Index => Some(format!("0_{self}")),
            _ => self.is_value().then(|| format!("<{self}>::default()")),
        }
    }
}

/// The type as Rust spells it.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.arguments.iter().map(Self::to_string).collect();
        let text = match self.head {
            Head::Bool => "bool".to_owned(),
            Head::Integer(Integer { signed: true, bits }) => format!("i{bits}"),
            Head::Integer(Integer { signed: false, bits }) => format!("u{bits}"),
            Head::Float => "f32".to_owned(),
            Head::Vector => format!("{}Vec{}", parts[0][..1].to_uppercase(), parts[1]),
            Head::Array => format!("[{}; {}]", parts[0], parts[1]),
            Head::Tuple => format!("({})", parts.join(", ")),
            Head::Option => format!("Option<{}>", parts[0]),
            Head::Named(number) if parts.is_empty() => format!("Data{number}"),
            Head::Named(number) => format!("Data{number}::<{}>", parts[0]),
            Head::Parameter(name) => name.to_owned(),
            Head::Length(length) => length.to_string(),
            Head::Index => "usize".to_owned(),
            Head::Slice => format!("[{}]", parts[0]),
            Head::Reference(Access::Read) => format!("&{}", parts[0]),
            Head::Reference(Access::Write) => format!("&mut {}", parts[0]),
            Head::Iterator | Head::Sequence => format!("impl Iterator<Item = {}>", parts[0]),
            Head::Closure => format!("impl FnMut({}) -> {}", parts[0], parts[1]),
            Head::Trace => "Trace".to_owned(),
            Head::Statement => "()".to_owned(),
            Head::Variable(letter) => letter.to_string(),
        };
        formatter.write_str(&text)
    }
}
