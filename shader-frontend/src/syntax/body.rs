//! The expressions and patterns of one function or constant.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

use super::{BinaryOperator, Message, Mutability, Path, TypeSyntax, UnaryOperator};
use crate::source::Span;
use crate::survey::Mistakes;
use crate::symbol::Symbol;
use crate::types::ScalarType;

/// An expression of a [`Body`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub(crate) struct ExpressionId(pub usize);

/// A pattern of a [`Body`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PatternId(pub usize);

/// A variable of a [`Body`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LocalId(pub usize);

/// A loop or a labelled block of a [`Body`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LabelId(pub usize);

/// The code of a function or a constant, with that of its closures.
#[derive(Default)]
pub(crate) struct Body {
    /// Every expression, operands before the operations on them.
    pub expressions: Vec<Expression>,
    /// Every pattern.
    pub patterns: Vec<Pattern>,
    /// Every variable.
    pub locals: Vec<Local>,
    /// The function's parameters.
    pub parameters: Vec<PatternId>,
    /// The whole.
    pub root: ExpressionId,
    /// In a `debug` session, the first token of each expression that Rust reports a panic at the start of.
    pub starts: FxHashMap<ExpressionId, Span>,
    /// What a survey made holes of.
    pub mistakes: Mistakes,
}

/// A variable.
pub(crate) struct Local {
    /// Its name.
    pub name: Symbol,
    /// Whether it is declared `mut`.
    pub mutability: Mutability,
}

/// An expression and the token that stands for it in messages.
pub(crate) struct Expression {
    /// What it does.
    pub kind: ExpressionKind,
    /// Its operator, name or keyword.
    pub span: Span,
}

/// The forms of expression that are left after desugaring. They mean what Rust's do.
pub(crate) enum ExpressionKind {
    Literal(Literal),
    Local(LocalId),
    Path(Path),
    Call {
        callee: ExpressionId,
        arguments: Vec<ExpressionId>,
    },
    MethodCall {
        receiver: ExpressionId,
        method: Path,
        arguments: Vec<ExpressionId>,
    },
    Field {
        base: ExpressionId,
        name: Symbol,
    },
    Index {
        base: ExpressionId,
        index: ExpressionId,
    },
    Dereference(ExpressionId),
    Borrow(Mutability, ExpressionId),
    Unary(UnaryOperator, ExpressionId),
    Binary(BinaryOperator, ExpressionId, ExpressionId),
    And(ExpressionId, ExpressionId),
    Or(ExpressionId, ExpressionId),
    Assign {
        place: ExpressionId,
        value: ExpressionId,
    },
    CompoundAssign {
        operator: BinaryOperator,
        place: ExpressionId,
        value: ExpressionId,
    },
    Cast(ExpressionId, TypeSyntax),
    Tuple(Vec<ExpressionId>),
    Array(Vec<ExpressionId>),
    Repeat {
        element: ExpressionId,
        length: TypeSyntax,
    },
    Struct {
        path: Path,
        fields: Vec<(Symbol, ExpressionId)>,
        rest: Option<ExpressionId>,
    },
    Block {
        statements: Vec<Statement>,
        tail: Option<ExpressionId>,
    },
    Labelled {
        label: LabelId,
        block: ExpressionId,
    },
    If {
        condition: ExpressionId,
        then: ExpressionId,
        otherwise: Option<ExpressionId>,
    },
    Let {
        pattern: PatternId,
        scrutinee: ExpressionId,
    },
    Match {
        scrutinee: ExpressionId,
        arms: Vec<Arm>,
    },
    Loop {
        label: LabelId,
        body: ExpressionId,
    },
    Break {
        label: LabelId,
        value: Option<ExpressionId>,
    },
    Continue(LabelId),
    Return(Option<ExpressionId>),
    Closure(Closure),
    Try(ExpressionId),
    Constant(ExpressionId),
    Panic,
    /// In a `debug` session, a panic or a print with its text.
    Message(Box<Message>),
    /// In a survey, what could not be converted.
    Hole,
}

/// A literal, with the type that its suffix gives.
pub(crate) enum Literal {
    Bool(bool),
    Integer(i128, Option<ScalarType>),
    /// The digits are kept, since rounding to `f64` first would round twice.
    Float(String, Option<ScalarType>),
    Text(String),
}

/// A statement of a block.
pub(crate) enum Statement {
    Let {
        pattern: PatternId,
        annotation: Option<TypeSyntax>,
        value: Option<ExpressionId>,
        otherwise: Option<ExpressionId>,
    },
    Expression(ExpressionId),
}

/// An arm of a `match`.
pub(crate) struct Arm {
    /// What it matches.
    pub pattern: PatternId,
    /// Its `if`.
    pub guard: Option<ExpressionId>,
    /// Its value.
    pub body: ExpressionId,
}

/// A closure expression.
pub(crate) struct Closure {
    /// Its parameters, with the types that are written.
    pub parameters: Vec<(PatternId, Option<TypeSyntax>)>,
    /// Its result type, if written.
    pub result: Option<TypeSyntax>,
    /// Its value.
    pub body: ExpressionId,
    /// Whether it is a `move` closure.
    pub moves: bool,
    /// The outer variables that it names.
    pub captures: Vec<LocalId>,
    /// The numbers of the expressions inside it.
    pub expressions: Range<usize>,
}

/// A pattern and the token that stands for it in messages.
pub(crate) struct Pattern {
    /// What it matches.
    pub kind: PatternKind,
    /// Its first or its most telling token.
    pub span: Span,
}

/// The forms of pattern. They mean what Rust's do.
pub(crate) enum PatternKind {
    Wildcard,
    Binding {
        local: LocalId,
        by_reference: Option<Mutability>,
        inner: Option<PatternId>,
    },
    /// A literal, a constant, a unit struct or a unit variant.
    Constant(ExpressionId),
    Range {
        start: Option<ExpressionId>,
        end: Option<ExpressionId>,
        inclusive: bool,
    },
    Reference(PatternId),
    /// A tuple, or with a path a tuple struct or variant. `rest` is how many elements precede the `..`.
    Tuple {
        path: Option<Path>,
        elements: Vec<PatternId>,
        rest: Option<usize>,
    },
    Struct {
        path: Path,
        fields: Vec<(Symbol, PatternId)>,
    },
    Slice {
        before: Vec<PatternId>,
        rest: Option<PatternId>,
        after: Vec<PatternId>,
    },
    Or(Vec<PatternId>),
}

impl PatternKind {
    /// The patterns directly inside this one.
    pub fn children(&self) -> Vec<PatternId> {
        match self {
            Self::Wildcard | Self::Constant(_) | Self::Range { .. } => Vec::new(),
            Self::Binding { inner, .. } => inner.iter().copied().collect(),
            Self::Reference(inner) => vec![*inner],
            Self::Tuple { elements, .. } | Self::Or(elements) => elements.clone(),
            Self::Struct { fields, .. } => fields.iter().map(|(_, pattern)| *pattern).collect(),
            Self::Slice { before, rest, after } => {
                before.iter().chain(rest).chain(after).copied().collect()
            }
        }
    }
}

impl Body {
    /// The position that the code of an expression is attributed to.
    pub fn origin(&self, id: ExpressionId) -> &Span {
        let start = if self.starts.is_empty() { None } else { self.starts.get(&id) };
        start.unwrap_or(&self[id].span)
    }

    /// Whether `test` holds for `pattern` or for any pattern inside it.
    pub fn any_pattern(&self, pattern: PatternId, test: &dyn Fn(PatternId) -> bool) -> bool {
        test(pattern)
            || self[pattern].kind.children().into_iter().any(|child| self.any_pattern(child, test))
    }
}

impl Index<ExpressionId> for Body {
    type Output = Expression;

    fn index(&self, id: ExpressionId) -> &Expression {
        &self.expressions.as_slice()[id.0]
    }
}

impl Index<PatternId> for Body {
    type Output = Pattern;

    fn index(&self, id: PatternId) -> &Pattern {
        &self.patterns.as_slice()[id.0]
    }
}
