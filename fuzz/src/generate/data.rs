//! Chooses the types of a program, and defines its structs and enums.

use super::Generator;
use super::modules::ROOT;
use super::types::{Access, Head, Integer, Type};
use crate::tree::Node;

/// The parameter of a generic struct or enum.
const PARAMETER: Head = Head::Parameter("P");

/// A struct, a tuple, or one variant of an enum.
#[derive(Clone)]
pub struct Variant {
    /// What a pattern or an expression starts with.
    pub path: String,
    pub has_named_fields: bool,
    pub types: Vec<Type>,
}

impl Variant {
    fn positional(path: &str, types: &[Type]) -> Self {
        Self { path: path.to_owned(), has_named_fields: false, types: types.to_vec() }
    }

    /// The names and types of the fields.
    pub fn fields(&self) -> impl Iterator<Item = (String, &Type)> {
        let prefix = if self.has_named_fields { "field" } else { "" };
        self.types.iter().enumerate().map(move |(number, ty)| (format!("{prefix}{number}"), ty))
    }

    /// A pattern, an expression or a declaration, with one of `contents` for each field.
    pub fn spell(&self, contents: Vec<Node>) -> Node {
        if self.has_named_fields {
            let fields = self.fields().zip(contents);
            let fields = fields.map(|((name, _), content)| Node::from(name + ": ").then(content));
            Node::from(format!("{} {{ ", self.path)).then(list(fields)).then(" }")
        } else if contents.is_empty() {
            self.path.clone().into()
        } else {
            Node::from(format!("{}(", self.path)).then(list(contents)).then(")")
        }
    }
}

/// The nodes, with commas between them.
pub fn list(nodes: impl IntoIterator<Item = Node>) -> Node {
    let mut whole = Node::default();
    for (position, node) in nodes.into_iter().enumerate() {
        whole = whole.then(if position == 0 { "" } else { ", " }).then(node);
    }
    whole
}

impl Generator {
    /// Chooses the few types that most of the program uses, so that its variables meet each other.
    pub(super) fn choose_palette(&mut self) {
        self.palette = vec![Type::parse("u32"), Type::parse("i32")];
        let integer = self.new_integer();
        self.palette.push(integer);
        for _ in 0..2 + self.random.below(3) {
            let ty = self.new_type();
            self.palette.push(ty);
        }
    }

    fn new_integer(&mut self) -> Type {
        let bits = self.random.pick(&[8, 8, 16, 32, 64]);
        Head::Integer(Integer { signed: self.random.bool(), bits }).into()
    }

    fn new_type(&mut self) -> Type {
        match self.random.below(14) {
            0 => Head::Bool.into(),
            1 => Head::Float.into(),
            2 => self.new_integer(),
            3 | 4 => Head::Vector.of([self.type_of_class('W'), self.type_of_class('L')]),
            5..=7 => Head::Array.of([self.small_type(), self.type_of_class('L')]),
            8 => Head::Tuple.of([self.small_type(), self.small_type()]),
            9 => Head::Option.of([self.small_type()]),
            _ => self.define_type(),
        }
    }

    /// A type of the palette that is small enough to be a part of another.
    fn small_type(&mut self) -> Type {
        let ty = self.palette[self.random.below(self.palette.len() as u32) as usize].clone();
        if self.scalars_in(&ty) <= 4 { ty } else { self.type_of_class('I') }
    }

    fn scalars_in(&self, ty: &Type) -> u32 {
        if let (Head::Array | Head::Vector, [element, length]) = (ty.head, &ty.arguments[..]) {
            return self.scalars_in(element) * length.length().unwrap_or(1);
        }
        let variants = self.variants(ty);
        let fields = variants.iter().flat_map(|variant| &variant.types);
        fields.map(|field| self.scalars_in(field)).sum::<u32>().max(1)
    }

    /// Some type that the variable `letter` of a form may stand for: by choice, one that is at hand.
    pub(super) fn type_of_class(&mut self, letter: char) -> Type {
        if letter == 'L' {
            return Head::Length(2 + self.random.below(3)).into();
        }
        if matches!(letter, 'I' | 'J') && self.chance(8) {
            return self.new_integer();
        }
        let at_hand =
            self.scope.usable(Access::Read).flat_map(|at| &self.scope.variables[at].parts);
        let types = at_hand.map(|part| &part.ty).chain(&self.palette).chain(&self.scope.parameter);
        let types: Vec<_> = types.filter(|ty| ty.is_of_class(letter)).collect();
        self.random.pick(&types).clone()
    }

    /// The ways to build or match a tuple, an `Option`, a struct or an enum. Other types have none.
    pub(super) fn variants(&self, ty: &Type) -> Vec<Variant> {
        match ty.head {
            Head::Tuple => vec![Variant::positional("", &ty.arguments)],
            Head::Option => {
                vec![Variant::positional("None", &[]), Variant::positional("Some", &ty.arguments)]
            }
            Head::Named(number) => {
                let mut variants = self.definitions[number].clone();
                for variant in &mut variants {
                    variant.path = format!("{ty}{}", variant.path);
                    for (field, argument) in variant.types.iter_mut().zip(&ty.arguments) {
                        *field = field.replace(&PARAMETER.into(), argument);
                    }
                }
                variants
            }
            _ => Vec::new(),
        }
    }

    /// Defines a struct or an enum, and gives an instance of it.
    fn define_type(&mut self) -> Type {
        let mut variants = if self.random.bool() {
            vec![self.new_variant(String::new(), 1..4)]
        } else {
            let fields = if self.chance(25) { 0..1 } else { 0..3 };
            let others = 1..2 + self.random.below(3);
            let others = others.map(|at| self.new_variant(format!("::Case{at}"), fields.clone()));
            [Variant::positional("::Case0", &[])].into_iter().chain(others).collect()
        };
        let mut arguments = Vec::new();
        let last = variants.last_mut().and_then(|variant| variant.types.first_mut());
        if let Some(field) = last.filter(|_| self.chance(30)) {
            arguments.push(std::mem::replace(field, PARAMETER.into()));
        }
        let name = format!("Data{}", self.definitions.len());
        let is_generic = !arguments.is_empty();
        self.add_item(ROOT, declaration(&name, is_generic, &variants).into());
        let module = self.some_module();
        self.add_item(module, digest_impl(&name, is_generic, &variants).into());
        self.definitions.push(variants);
        Head::Named(self.definitions.len() - 1).of(arguments)
    }

    fn new_variant(&mut self, path: String, fields: std::ops::Range<i32>) -> Variant {
        // Every definition derives `PartialOrd`, which vectors lack.
        let types = (0..self.random.i32(fields)).map(|_| match self.small_type() {
            ty if ty.is_of_class('O') => ty,
            _ => Head::Bool.into(),
        });
        let types: Vec<_> = types.collect();
        Variant { path, has_named_fields: !types.is_empty() && self.chance(60), types }
    }
}

fn declaration(name: &str, is_generic: bool, variants: &[Variant]) -> String {
    let spell = |variant: &Variant| {
        let types = variant.types.iter().map(|ty| ty.to_string().into());
        variant.spell(types.collect()).text().trim_start_matches("::").to_owned()
    };
    let generics = if is_generic { "<P>" } else { "" };
    let item = match variants {
        [only] if only.has_named_fields => format!("struct {name}{generics}{}", spell(only)),
        [only] => format!("struct {name}{generics}{};", spell(only)),
        _ => {
            let cases: Vec<_> = variants.iter().map(spell).collect();
            format!("enum {name}{generics} {{ #[default] {} }}", cases.join(", "))
        }
    };
    format!("#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]\npub {item}")
}

fn digest_impl(name: &str, is_generic: bool, variants: &[Variant]) -> String {
    let arm = |(number, variant): (usize, &Variant)| {
        let names = (0..variant.types.len()).map(|field| format!("part{field}"));
        let pattern = variant.spell(names.clone().map(Node::from).collect()).text();
        let digest = names.fold(number.to_string(), |sum, name| format!("mix({sum}, {name})"));
        format!("Self{pattern} => {digest}")
    };
    let arms = variants.iter().enumerate().map(arm).collect::<Vec<_>>().join(", ");
    let (bound, argument) = if is_generic { ("<P: Digest>", "<P>") } else { ("", "") };
    let method = format!("fn digest(self) -> u32 {{ match self {{ {arms} }} }}");
    format!("impl{bound} Digest for {name}{argument} {{ {method} }}")
}
