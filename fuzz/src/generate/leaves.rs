//! The expressions at which generation stops: variables, literals and constants.

use super::Generator;
use super::data::list;
use super::places::Purpose;
use super::types::{Access, Head, Integer, Type};
use crate::tree::Node;

impl Generator {
    /// A value that uses no further form.
    pub(super) fn leaf(&mut self, ty: &Type) -> Node {
        if self.chance(85) {
            let copy = |this: &mut Self, pattern: &Type| {
                this.place(pattern, &mut Vec::new(), Access::Read, Purpose::Use)
            };
            if let Some(place) = copy(self, ty) {
                return Node::default().then(place);
            }
            let conversion = match ty.head {
                Head::Integer(_) => Some(format!(" as {ty}")),
                Head::Float => Some(" as i8 as f32".to_owned()),
                Head::Bool => Some(format!(" & {} == 0", 1 << self.random.below(3))),
                _ => None,
            };
            if let Some(conversion) = conversion
                && let Some(integer) = copy(self, &Head::Variable('I').into())
            {
                return Node::default().then(integer).then(conversion);
            }
        }
        self.construct(ty, Self::value)
    }

    /// A value that is made from the bits of `input`, so that no compiler can fold it.
    pub(super) fn input_value(&mut self, ty: &Type) -> Node {
        let [word, other] = [(); 2].map(|()| format!("input[{}]", self.random.below(4)));
        let value = match ty.head {
            Head::Integer(Integer { bits: 64, .. }) => {
                format!("{word} as i32 as {ty} * {other} as {ty}").into()
            }
            Head::Integer(_) => format!("{word} as {ty}").into(),
            Head::Float => format!("{word} as i8 as f32 * 0.25").into(),
            Head::Bool => format!("{word} & 1 == 0").into(),
            _ if self.variants(ty).len() > 1 => {
                let [first, second] = [(); 2].map(|()| self.construct(ty, Self::input_value));
                let start = Node::from(format!("if {word} & 1 == 0 {{ "));
                start.then(first).then(" } else { ").then(second).then(" }")
            }
            _ => self.construct(ty, Self::input_value),
        };
        value.with_role(super::role_of(ty))
    }

    /// Builds a value from the parts that `part` gives, or writes a literal if it has none.
    pub(super) fn construct(&mut self, ty: &Type, part: fn(&mut Self, &Type) -> Node) -> Node {
        match (ty.head, &ty.arguments[..]) {
            (Head::Bool, _) => self.random.bool().to_string().into(),
            (Head::Integer(integer), _) => format!("{}_{ty}", self.integer(integer)).into(),
            (Head::Float, _) => format!("{:?}_f32", self.random.i32(-40..40) as f32 / 4.0).into(),
            (Head::Array | Head::Vector, [element, length]) => {
                let count = length.length().expect("it is a length");
                let elements = list((0..count).map(|_| part(self, element)));
                match ty.head {
                    Head::Array => Node::from("[").then(elements).then("]"),
                    _ => Node::from(format!("{ty}::new(")).then(elements).then(")"),
                }
            }
            (Head::Parameter(name), _) => format!("{name}::default()").into(),
            _ => {
                let variants = self.variants(ty);
                // The later of two draws, since the first variant has no fields.
                let count = variants.len() as u32;
                let variant =
                    &variants[self.random.below(count).max(self.random.below(count)) as usize];
                if variant.path == "None" {
                    return format!("None::<{}>", ty.arguments[0]).into();
                }
                variant.spell(variant.types.iter().map(|field| part(self, field)).collect())
            }
        }
    }

    /// A number of this type: mostly small, and often at an edge.
    pub(super) fn integer(&mut self, Integer { signed, bits }: Integer) -> i128 {
        let raw = match self.random.below(10) {
            0..=4 => i128::from(self.random.below(6)),
            5 => i128::from(self.random.i32(-9..40)),
            6 => (1 << self.random.below(bits)) - i128::from(self.random.below(2)),
            7 => self.random.pick(&[0, 1 << (bits - 1)]) + i128::from(self.random.i32(-2..2)),
            _ => i128::from(self.random.u64()),
        };
        let unused = 128 - bits;
        if signed { raw << unused >> unused } else { raw & ((1 << bits) - 1) }
    }

    /// The path to a new constant or static.
    pub(super) fn constant(&mut self, ty: &Type) -> Option<Node> {
        if !ty.is_concrete() {
            return None;
        }
        let module = self.some_module();
        let name = self.item_name(module, "ITEM");
        let keyword = self.random.pick(&["const", "const", "static"]);
        let start = Node::from(format!("pub {keyword} {name}: {ty} = "));
        let item = start.then(self.constant_value(ty)).then(";");
        self.add_item(module, item);
        Some(self.path_to(module, &name).into())
    }

    /// An expression that rustc can evaluate.
    pub(super) fn constant_value(&mut self, ty: &Type) -> Node {
        let literal = self.construct(ty, Self::constant_value);
        let value = match ty.head {
            Head::Integer(_) if self.chance(15) => {
                let rounds = self.random.below(5);
                Node::from("scramble(").then(literal).then(format!(" as u64, {rounds}) as {ty}"))
            }
            _ => literal,
        };
        value.with_role(super::role_of(ty))
    }
}
