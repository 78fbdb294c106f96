//! Functions, methods, operators and traits. Each is written when a call is wanted, and then becomes a form.
//!
//! A body can only call what was finished before it, so nothing recurses.

use std::mem;

use super::Generator;
use super::forms::Form;
use super::modules::ROOT;
use super::scope::{Binding, Scope};
use super::types::{Access, Bindings, Head, Type};
use crate::tree::Node;

/// How many functions, methods, operators and traits a program may ask for.
const MOST_DEFINITIONS: u32 = 4;

/// The operators that a program may implement, each at most once.
const OPERATORS: [(&str, &str); 2] = [("Add", "+"), ("Shl", "<<")];

/// The letters under which a form knows the types of a function's parameters.
const PARAMETER_LETTERS: [char; 5] = ['A', 'B', 'C', 'D', 'E'];

/// The body of a function that has nothing special to do. `R` is its result.
const PLAIN_BODY: &str = "`body R`";

/// The parameters and the result of a function.
#[derive(Clone)]
struct Signature {
    parameters: Vec<Binding>,
    result: Type,
}

impl Signature {
    /// This signature with a first parameter before the others.
    fn with_first(&self, name: &str, ty: Type) -> Self {
        let first = Binding { name: name.to_owned(), is_mutable: ty.is_value(), ty };
        let parameters = [first].into_iter().chain(self.parameters.iter().cloned()).collect();
        Self { parameters, result: self.result.clone() }
    }

    /// The parameters in parentheses, and the result. Only a function with a body may say `mut`.
    fn spell(&self, has_body: bool) -> String {
        let spell_type = |ty: &Type| match self.result.borrows() {
            true => ty.to_string().replace('&', "&'a "),
            false => ty.to_string(),
        };
        let spell = |Binding { name, ty, is_mutable }: &Binding| {
            let keyword = if *is_mutable && has_body { "mut " } else { "" };
            match (name.as_str(), ty.head) {
                ("self", Head::Reference(Access::Read)) => "&self".to_owned(),
                ("self", Head::Reference(Access::Write)) => "&mut self".to_owned(),
                ("self", _) => format!("{keyword}self"),
                _ => format!("{keyword}{name}: {}", spell_type(ty)),
            }
        };
        let parameters: Vec<_> = self.parameters.iter().map(spell).collect();
        format!("({}) -> {}", parameters.join(", "), spell_type(&self.result))
    }

    /// The form that calls this function. `start` ends where the argument at position `first` begins.
    fn call(&self, start: &str, first: usize) -> Form {
        let types = self.parameters.iter().map(|parameter| parameter.ty.clone());
        let bindings: Bindings = PARAMETER_LETTERS.into_iter().zip(types).collect();
        let holes = bindings[first..].iter().map(|(letter, _)| format!("`~{letter}`"));
        let template = format!("{start}{})", holes.collect::<Vec<_>>().join(", "));
        Form { weight: 12, result: self.result.clone(), template, bindings }
    }

    /// The form that calls this method on a receiver.
    fn method_call(&self, name: &str) -> Form {
        let receiver = &self.parameters[0].ty;
        let hole = if receiver.head == Head::Reference(Access::Write) { "mut" } else { "read" };
        let mut form = self.call(&format!("`{hole} A`.{name}("), 1);
        if receiver.borrows() {
            form.bindings[0].1 = receiver.arguments[0].clone();
        }
        form
    }

    /// The form that calls a function whose first parameter has the generic type, with `argument` for that.
    fn generic_call(&self, path: &str, argument: &Type) -> Form {
        let separator = if self.parameters.len() > 1 { ", " } else { "" };
        let mut form = self.call(&format!("{path}(`A`{separator}"), 1);
        let parameter = &self.parameters[0].ty;
        for ty in form.bindings.iter_mut().map(|(_, ty)| ty).chain([&mut form.result]) {
            *ty = ty.replace(parameter, argument);
        }
        form
    }
}

/// `ty`, or a reference to it.
fn passed(ty: &Type, access: Option<Access>) -> Type {
    access.map_or(ty.clone(), |access| Head::Reference(access).of([ty.clone()]))
}

impl Generator {
    /// Defines something that gives this type, and calls it.
    pub(super) fn call_new_function(&mut self, result: &Type) -> Option<Node> {
        if self.functions >= MOST_DEFINITIONS || (result.borrows() && !result.is_concrete()) {
            return None;
        }
        self.functions += 1;
        let named = self.palette.iter().filter(|ty| matches!(ty.head, Head::Named(_)));
        let owner = named.cloned().next_back();
        let form = match (self.random.below(10), owner) {
            _ if result.borrows() => self.define_projection(result),
            _ if !result.is_concrete() => self.define_generic(),
            (0 | 1, _) => self.define_generic(),
            (2 | 3, _) => self.define_trait(result),
            (4 | 5, Some(owner)) => self.define_method(&owner, result),
            (6, Some(owner)) if self.operators < OPERATORS.len() => {
                self.define_operator(&owner, result)
            }
            _ => self.define_function(result),
        }?;
        self.forms.push(form.clone());
        self.apply(&form, result)
    }

    fn define_function(&mut self, result: &Type) -> Option<Form> {
        let signature = self.signature(result, None);
        let path = self.add_function("", &signature, Scope::default(), PLAIN_BODY)?;
        Some(signature.call(&format!("{path}("), 0))
    }

    /// A function that returns a reference into one of its arguments.
    fn define_projection(&mut self, result: &Type) -> Option<Form> {
        let holder = Head::Array.of([result.arguments[0].clone(), self.type_of_class('L')]);
        let other = if self.random.bool() { result.arguments[0].clone() } else { holder };
        let types = [result.clone(), result.head.of([other]), self.concrete_type()];
        let parameters = types.map(|ty| self.parameter(ty)).into();
        let signature = Signature { parameters, result: result.clone() };
        let scope = Scope { references_escape: true, ..Scope::default() };
        let path = self.add_function("<'a>", &signature, scope, "{\n`Do``R`\n}")?;
        Some(signature.call(&format!("{path}("), 0))
    }

    fn define_generic(&mut self) -> Option<Form> {
        let parameter = Type::from(Head::Parameter("P"));
        let signature = self.signature(&parameter, Some(&parameter));
        let signature = signature.with_first("first", parameter.clone());
        let scope = Scope { parameter: Some(parameter), ..Scope::default() };
        let path = self.add_function("<P: Value>", &signature, scope, PLAIN_BODY)?;
        Some(signature.generic_call(&path, &Head::Variable('T').into()))
    }

    fn define_method(&mut self, owner: &Type, result: &Type) -> Option<Form> {
        let access = self.random.pick(&[None, Some(Access::Read), Some(Access::Write)]);
        let signature = self.signature(result, None).with_first("self", passed(owner, access));
        let name = self.fresh("method");
        self.add_impl(&format!("impl {owner} {{"), &format!("pub fn {name}"), &signature)?;
        Some(signature.method_call(&name))
    }

    fn define_operator(&mut self, owner: &Type, result: &Type) -> Option<Form> {
        let (name, symbol) = OPERATORS[self.operators];
        self.operators += 1;
        let right = self.concrete_type();
        let header =
            format!("impl core::ops::{name}<{right}> for {owner} {{\ntype Output = {result};");
        let signature =
            Signature { parameters: vec![self.parameter(right)], result: result.clone() };
        let signature = signature.with_first("self", owner.clone());
        self.add_impl(&header, &format!("fn {}", name.to_lowercase()), &signature)?;
        let template = format!("`A` {symbol} `B`");
        Some(Form { template, ..signature.call("", 0) })
    }

    /// A trait with a constant, a required and a provided method, its impls, and a function that it bounds.
    fn define_trait(&mut self, result: &Type) -> Option<Form> {
        let [name, required, provided] =
            ["Trait", "required", "provided"].map(|stem| self.fresh(stem));
        let access = self.random.pick(&[None, Some(Access::Read), Some(Access::Write)]);
        let rest = self.signature(result, None);
        let method_of = |owner: &Type| rest.with_first("self", passed(owner, access));
        let scope_of = |parameter: &Type, method: &str| {
            let mut call = method_of(parameter).method_call(method);
            call.weight = 400;
            let template = format!("{parameter}::{}", name.to_uppercase());
            let constant =
                Form { weight: 40, result: Type::parse("u32"), template, bindings: Vec::new() };
            Scope {
                parameter: Some(parameter.clone()),
                forms: vec![call, constant],
                ..Scope::default()
            }
        };

        let this = Type::from(Head::Parameter("Self"));
        let default = self.function(&method_of(&this), scope_of(&this, &required), PLAIN_BODY)?;
        let start = format!(
            "pub trait {name}: Value {{\nconst {}: u32 = 7;\nfn {required}{};\nfn {provided}",
            name.to_uppercase(),
            method_of(&this).spell(false)
        );
        self.add_item(ROOT, Node::from(start).then(default).then("\n}"));

        let mut owners = vec![self.concrete_type(), self.concrete_type()];
        owners.dedup();
        for owner in &owners {
            let constant =
                format!("\nconst {}: u32 = {};", name.to_uppercase(), self.random.below(9));
            let constant = if self.random.bool() { &constant } else { "" };
            let header = format!("impl {name} for {owner} {{{constant}");
            self.add_impl(&header, &format!("fn {required}"), &method_of(owner))?;
            if matches!(owner.head, Head::Named(_)) && self.random.bool() {
                // Which of two methods of one name is meant depends on their receivers, and on generics.
                let access = self.random.pick(&[None, Some(Access::Read)]);
                let rival = rest.with_first("self", passed(owner, access));
                self.add_impl(&format!("impl {owner} {{"), &format!("pub fn {required}"), &rival)?;
            }
            let method = self.random.pick(&[&required, &provided]);
            self.forms.push(method_of(owner).method_call(method));
        }

        let parameter = Type::from(Head::Parameter("P"));
        let signature = rest.with_first("first", parameter.clone());
        let scope = scope_of(&parameter, self.random.pick(&[&required, &provided]));
        let path = self.add_function(&format!("<P: {name}>"), &signature, scope, PLAIN_BODY)?;
        Some(signature.generic_call(&path, &owners[0]))
    }

    fn concrete_type(&mut self) -> Type {
        self.palette[self.random.below(self.palette.len() as u32) as usize].clone()
    }

    fn parameter(&mut self, ty: Type) -> Binding {
        let is_mutable = !matches!(ty.head, Head::Reference(_));
        Binding { name: self.fresh("v"), ty, is_mutable }
    }

    /// A few parameters that the current point is likely to have arguments for.
    fn signature(&mut self, result: &Type, generic: Option<&Type>) -> Signature {
        let mut parameters = Vec::new();
        for _ in 0..1 + self.random.below(2) {
            let ty = match (generic, self.type_of_class('T')) {
                (Some(generic), _) if self.random.bool() => generic.clone(),
                (_, ty) if ty.is_concrete() => ty,
                _ => self.concrete_type(),
            };
            let ty = match self.random.below(12) {
                0..=2 => passed(&ty, Some(Access::Write)),
                3 => passed(&ty, Some(Access::Read)),
                4 => passed(&Head::Slice.of([ty]), Some(Access::Read)),
                5 => Type::parse("Mut<Slice<u32>>"),
                6 => Head::Closure.of([self.concrete_type(), ty]),
                _ => ty,
            };
            parameters.push(self.parameter(ty));
        }
        let variables = &self.scope.variables;
        if self.scope.usable(Access::Write).any(|at| variables[at].is_trace()) && self.chance(60) {
            parameters.push(trace_parameter());
        }
        Signature { parameters, result: result.clone() }
    }

    /// Adds a function to some module, and gives the directive that names it.
    fn add_function(
        &mut self,
        generics: &str,
        signature: &Signature,
        scope: Scope,
        body: &str,
    ) -> Option<String> {
        let module = self.some_module();
        let function = self.function(signature, Scope { module, ..scope }, body)?;
        let name = self.item_name(module, "function");
        self.add_item(module, Node::from(format!("pub fn {name}{generics}")).then(function));
        Some(format!("`path {module} {name}`"))
    }

    fn add_impl(&mut self, header: &str, method: &str, signature: &Signature) -> Option<()> {
        let module = self.some_module();
        let function =
            self.function(signature, Scope { module, ..Scope::default() }, PLAIN_BODY)?;
        self.add_item(module, Node::from(format!("{header}\n{method}")).then(function).then("\n}"));
        Some(())
    }

    /// A function from its parameters on.
    fn function(&mut self, signature: &Signature, scope: Scope, body: &str) -> Option<Node> {
        let result = signature.result.is_value().then(|| signature.result.clone());
        let caller = mem::replace(&mut self.scope, Scope { result, ..scope });
        let budget = (mem::replace(&mut self.fuel, 4), mem::replace(&mut self.depth, 1));
        signature.parameters.iter().for_each(|parameter| self.declare(parameter.clone()));
        let body = self.fill(body, vec![('R', signature.result.clone())]);
        (self.fuel, self.depth) = budget;
        self.scope = caller;
        Some(Node::from(signature.spell(true) + " ").then(body?))
    }
}

/// The parameter through which a function adds to the trace.
pub fn trace_parameter() -> Binding {
    Binding { name: "trace".to_owned(), ty: Type::parse("Mut<Trace>"), is_mutable: false }
}
