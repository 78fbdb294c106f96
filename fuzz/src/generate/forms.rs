//! The constructs that programs are made of, as tables in `forms/`.
//!
//! A form is a line with a weight, the type that it gives, and a [template](super::template). An indented line
//! continues it. In types, `T` and `U` stand for any plain data, `O` for data that is `PartialOrd`, `I` and `J` for
//! integers, `S` for signed and `N` for unsigned ones, `W` for those of 32 bits, `L` for a length, and `X` for data or
//! a reference. A form must be well typed and must end whatever fills its holes, and should seldom panic.

use std::sync::LazyLock;

use super::types::{Bindings, Type};

/// One way to write an expression or a statement.
#[derive(Clone)]
pub struct Form {
    pub weight: u32,
    pub result: Type,
    pub template: String,
    /// The types of a generated function's signature, under letters that name no class.
    pub bindings: Bindings,
}

/// The forms that may hold others of their own kind.
pub static NESTING: LazyLock<Vec<Form>> = LazyLock::new(|| {
    parse(&[
        include_str!("forms/numbers.txt"),
        include_str!("forms/data.txt"),
        include_str!("forms/control.txt"),
        include_str!("forms/references.txt"),
        include_str!("forms/iterators.txt"),
    ])
});

/// The forms at which generation can stop, for the types that have no literals.
pub static FINAL: LazyLock<Vec<Form>> = LazyLock::new(|| parse(&[include_str!("forms/final.txt")]));

/// The forms that leave their type to the context.
pub static INFERRED: LazyLock<Vec<Form>> =
    LazyLock::new(|| parse(&[include_str!("forms/inferred.txt")]));

fn parse(tables: &[&str]) -> Vec<Form> {
    let mut forms: Vec<Form> = Vec::new();
    let lines = tables.iter().flat_map(|table| table.lines());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(form) = forms.last_mut().filter(|_| line.starts_with(' ')) {
            form.template.extend([" ", line.trim_start()]);
            continue;
        }
        let (weight, rest) = line.split_once(' ').expect("a form starts with its weight");
        let (result, template) = rest.trim_start().split_once(' ').expect("a form has a type");
        forms.push(Form {
            weight: weight.parse().expect("a weight is a number"),
            result: Type::parse(result),
            template: template.trim_start().to_owned(),
            bindings: Vec::new(),
        });
    }
    forms
}
