//! Writes types for messages, as a user would.

use super::{Head, ScalarType, Type};
use crate::resolve::Namespace;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::syntax::Mutability;

/// glam's names for the types that the library defines once for several precisions.
const GLAM_ALIASES: [&str; 16] = [
    "Mat2",
    "Mat3",
    "Mat3A",
    "Mat4",
    "Quat",
    "Affine2",
    "Affine3",
    "Affine3A",
    "DMat2",
    "DMat3",
    "DMat4",
    "DQuat",
    "DAffine2",
    "DAffine3",
    "AtomicU32",
    "AtomicI32",
];

impl Session {
    /// A type as Rust writes it.
    pub fn display(&self, ty: &Type) -> String {
        let list = || {
            ty.arguments()
                .iter()
                .map(|argument| self.display(argument))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let name = |id| self.definition(id).name();
        match ty.head() {
            Head::Scalar(scalar) => scalar.name().to_owned(),
            Head::Text => "str".to_owned(),
            Head::Never => "!".to_owned(),
            Head::Tuple if ty.arguments().len() == 1 => format!("({},)", list()),
            Head::Tuple => format!("({})", list()),
            Head::Reference(Mutability::Shared) => format!("&{}", list()),
            Head::Reference(Mutability::Mutable) => format!("&mut {}", list()),
            Head::Array => {
                format!("[{}; {}]", self.display(ty.inner()), self.display(&ty.arguments()[1]))
            }
            Head::Slice => format!("[{}]", list()),
            Head::Vector => vector_name(ty),
            Head::Data(id) if ty.arguments().is_empty() => name(id).to_string(),
            Head::Data(id) => self
                .glam_alias(ty)
                .map_or_else(|| format!("{}<{}>", name(id), list()), str::to_owned),
            Head::Function(id) | Head::Constructor(id, _) => format!("fn {}", name(id)),
            Head::Closure(..) => "{closure}".to_owned(),
            Head::Projection(id) => format!("{}::{}", self.display(ty.inner()), name(id)),
            Head::Opaque(..) => "impl Trait".to_owned(),
            Head::Number(number) => number.to_string(),
            Head::Parameter(_) | Head::Variable(_) => "_".to_owned(),
        }
    }

    /// The name of a type in glam, if it is one of that crate's.
    pub fn glam_name(&self, ty: &Type) -> Option<String> {
        match ty.head() {
            Head::Vector => Some(vector_name(ty)),
            _ => self.glam_alias(ty).filter(|name| !name.starts_with("Atomic")).map(str::to_owned),
        }
    }

    fn glam_alias(&self, ty: &Type) -> Option<&'static str> {
        GLAM_ALIASES.into_iter().find(|name| {
            let alias = self.library_item(Symbol::new(name), Namespace::Type);
            alias
                .and_then(|alias| self.concrete(&*self.type_of(alias).ok()?).ok())
                .is_some_and(|aliased| aliased == *ty)
        })
    }
}

fn vector_name(ty: &Type) -> String {
    let prefix = match ty.lane() {
        None | Some(ScalarType::F32) => String::new(),
        Some(ScalarType::F64) => "D".to_owned(),
        Some(ScalarType::Bool) => "B".to_owned(),
        Some(ScalarType::I32) => "I".to_owned(),
        Some(ScalarType::U32) => "U".to_owned(),
        Some(other) => other.name().to_uppercase(),
    };
    let lanes = ty.length().unwrap_or_default();
    let is_aligned = ty.arguments()[2].number() == Some(1) && !(prefix.is_empty() && lanes == 4);
    format!("{prefix}Vec{lanes}{}", if is_aligned { "A" } else { "" })
}
