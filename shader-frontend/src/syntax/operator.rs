//! Operators, and the traits behind them.

use crate::known::Known;

/// Whether a reference or a variable allows writing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Mutability {
    Shared,
    Mutable,
}

impl Mutability {
    /// The mutability that an optional `mut` token spells.
    pub fn of(token: &Option<syn::Token![mut]>) -> Self {
        if token.is_some() { Self::Mutable } else { Self::Shared }
    }
}

/// `-` or `!`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnaryOperator {
    Negate,
    Not,
}

impl UnaryOperator {
    /// The trait that overloads it, and that trait's method.
    pub fn method(self) -> (Known, &'static str) {
        match self {
            Self::Negate => (Known::Neg, "neg"),
            Self::Not => (Known::Not, "not"),
        }
    }
}

/// A binary operator that evaluates both operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOperator {
    /// The operators that have an assigning form.
    pub const ARITHMETIC: [Self; 10] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::And,
        Self::Or,
        Self::Xor,
        Self::ShiftLeft,
        Self::ShiftRight,
    ];

    /// The operators that give a `bool`.
    pub const COMPARISONS: [Self; 6] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessEqual,
        Self::Greater,
        Self::GreaterEqual,
    ];

    /// The trait that overloads it, and that trait's method.
    pub fn method(self) -> (Known, &'static str) {
        match self {
            Self::Add => (Known::Add, "add"),
            Self::Subtract => (Known::Sub, "sub"),
            Self::Multiply => (Known::Mul, "mul"),
            Self::Divide => (Known::Div, "div"),
            Self::Remainder => (Known::Rem, "rem"),
            Self::And => (Known::BitAnd, "bitand"),
            Self::Or => (Known::BitOr, "bitor"),
            Self::Xor => (Known::BitXor, "bitxor"),
            Self::ShiftLeft => (Known::Shl, "shl"),
            Self::ShiftRight => (Known::Shr, "shr"),
            Self::Equal => (Known::PartialEq, "eq"),
            Self::NotEqual => (Known::PartialEq, "ne"),
            Self::Less => (Known::PartialOrd, "lt"),
            Self::LessEqual => (Known::PartialOrd, "le"),
            Self::Greater => (Known::PartialOrd, "gt"),
            Self::GreaterEqual => (Known::PartialOrd, "ge"),
        }
    }

    /// The trait that overloads its assigning form, and that trait's method. A comparison has only its own.
    pub fn assigning_method(self) -> (Known, &'static str) {
        match self {
            Self::Add => (Known::AddAssign, "add_assign"),
            Self::Subtract => (Known::SubAssign, "sub_assign"),
            Self::Multiply => (Known::MulAssign, "mul_assign"),
            Self::Divide => (Known::DivAssign, "div_assign"),
            Self::Remainder => (Known::RemAssign, "rem_assign"),
            Self::And => (Known::BitAndAssign, "bitand_assign"),
            Self::Or => (Known::BitOrAssign, "bitor_assign"),
            Self::Xor => (Known::BitXorAssign, "bitxor_assign"),
            Self::ShiftLeft => (Known::ShlAssign, "shl_assign"),
            Self::ShiftRight => (Known::ShrAssign, "shr_assign"),
            _ => self.method(),
        }
    }

    /// Whether it gives a `bool` and takes its operands by reference.
    pub fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8
    }

    /// Whether it is `<<` or `>>`, whose operands may differ in type.
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }
}

/// What one of syn's binary operators is to us.
pub(super) enum OperatorForm {
    Plain(BinaryOperator),
    Assigning(BinaryOperator),
    LazyAnd,
    LazyOr,
}

/// Classifies one of syn's binary operators, and gives its first character's position.
pub(super) fn classify(operator: &syn::BinOp) -> Option<(OperatorForm, proc_macro2::Span)> {
    use BinaryOperator as Operator;
    use OperatorForm::{Assigning, Plain};
    use syn::BinOp;
    Some(match operator {
        BinOp::Add(token) => (Plain(Operator::Add), token.spans[0]),
        BinOp::Sub(token) => (Plain(Operator::Subtract), token.spans[0]),
        BinOp::Mul(token) => (Plain(Operator::Multiply), token.spans[0]),
        BinOp::Div(token) => (Plain(Operator::Divide), token.spans[0]),
        BinOp::Rem(token) => (Plain(Operator::Remainder), token.spans[0]),
        BinOp::BitAnd(token) => (Plain(Operator::And), token.spans[0]),
        BinOp::BitOr(token) => (Plain(Operator::Or), token.spans[0]),
        BinOp::BitXor(token) => (Plain(Operator::Xor), token.spans[0]),
        BinOp::Shl(token) => (Plain(Operator::ShiftLeft), token.spans[0]),
        BinOp::Shr(token) => (Plain(Operator::ShiftRight), token.spans[0]),
        BinOp::Eq(token) => (Plain(Operator::Equal), token.spans[0]),
        BinOp::Ne(token) => (Plain(Operator::NotEqual), token.spans[0]),
        BinOp::Lt(token) => (Plain(Operator::Less), token.spans[0]),
        BinOp::Le(token) => (Plain(Operator::LessEqual), token.spans[0]),
        BinOp::Gt(token) => (Plain(Operator::Greater), token.spans[0]),
        BinOp::Ge(token) => (Plain(Operator::GreaterEqual), token.spans[0]),
        BinOp::AddAssign(token) => (Assigning(Operator::Add), token.spans[0]),
        BinOp::SubAssign(token) => (Assigning(Operator::Subtract), token.spans[0]),
        BinOp::MulAssign(token) => (Assigning(Operator::Multiply), token.spans[0]),
        BinOp::DivAssign(token) => (Assigning(Operator::Divide), token.spans[0]),
        BinOp::RemAssign(token) => (Assigning(Operator::Remainder), token.spans[0]),
        BinOp::BitAndAssign(token) => (Assigning(Operator::And), token.spans[0]),
        BinOp::BitOrAssign(token) => (Assigning(Operator::Or), token.spans[0]),
        BinOp::BitXorAssign(token) => (Assigning(Operator::Xor), token.spans[0]),
        BinOp::ShlAssign(token) => (Assigning(Operator::ShiftLeft), token.spans[0]),
        BinOp::ShrAssign(token) => (Assigning(Operator::ShiftRight), token.spans[0]),
        BinOp::And(token) => (OperatorForm::LazyAnd, token.spans[0]),
        BinOp::Or(token) => (OperatorForm::LazyOr, token.spans[0]),
        _ => return None,
    })
}
