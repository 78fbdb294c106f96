//! Expressions with an operator between or before their operands.

use syn::{BinOp, Expr, Token};

use super::expression::Place;
use super::reader::Reader;

/// How tightly an operator binds, the loosest first.
#[derive(Clone, Copy)]
pub(super) enum Precedence {
    None,
    Assignment,
    Range,
    Or,
    And,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
}

impl Precedence {
    fn of(operator: &[u8]) -> Self {
        match operator {
            b"as" => Self::Cast,
            b"*" | b"/" | b"%" => Self::Product,
            b"+" | b"-" => Self::Sum,
            b"<<" | b">>" => Self::Shift,
            b"&" => Self::BitAnd,
            b"^" => Self::BitXor,
            b"|" => Self::BitOr,
            b"==" | b"!=" | b"<" | b"<=" | b">" | b">=" => Self::Comparison,
            b"&&" => Self::And,
            b"||" => Self::Or,
            b".." | b"..=" => Self::Range,
            [.., b'='] => Self::Assignment,
            _ => Self::None,
        }
    }

    fn exceeds(self, other: Self) -> bool {
        self as u8 > other as u8
    }
}

impl Reader<'_> {
    /// An expression whose outermost operators bind tighter than `limit`.
    pub(super) fn operation(&mut self, limit: Precedence, place: Place) -> Option<Expr> {
        if matches!(self.next.bytes, b".." | b"..=") && Precedence::Range.exceeds(limit) {
            return self.range(None, place);
        }
        let mut left = self.prefixed(place)?;
        loop {
            let precedence = Precedence::of(self.next.bytes);
            if !precedence.exceeds(limit) {
                return Some(left);
            }
            let (attrs, operand) = (Vec::new(), Box::new(left));
            left = match precedence {
                Precedence::Range => return self.range(Some(operand), place),
                Precedence::Cast => Expr::Cast(syn::ExprCast {
                    attrs,
                    expr: operand,
                    as_token: Token![as](self.take()?),
                    ty: Box::new(self.ty()?),
                }),
                Precedence::Assignment if self.is_at(b"=") => Expr::Assign(syn::ExprAssign {
                    attrs,
                    left: operand,
                    eq_token: Token![=](self.take()?),
                    right: self.right_operand(precedence, place)?,
                }),
                _ => Expr::Binary(syn::ExprBinary {
                    attrs,
                    left: operand,
                    op: self.binary_operator()?,
                    right: self.right_operand(precedence, place)?,
                }),
            };
        }
    }

    fn right_operand(&mut self, operator: Precedence, place: Place) -> Option<Box<Expr>> {
        let limit = if let Precedence::Assignment = operator { Precedence::None } else { operator };
        let operand = self.operation(limit, place)?;
        match (operator, Precedence::of(self.next.bytes)) {
            // Comparisons do not chain.
            (Precedence::Comparison, Precedence::Comparison) => None,
            _ => Some(Box::new(operand)),
        }
    }

    fn binary_operator(&mut self) -> Option<BinOp> {
        macro_rules! operators {
            ($($text:literal $variant:ident $token:tt,)*) => {
                match self.next.bytes {
                    $($text => self.take_operator::<{ $text.len() }>().map(Token![$token]).map(BinOp::$variant),)*
                    _ => None,
                }
            };
        }
        operators! {
            b"+" Add +, b"-" Sub -, b"*" Mul *, b"/" Div /, b"%" Rem %,
            b"^" BitXor ^, b"&" BitAnd &, b"|" BitOr |, b"<<" Shl <<, b">>" Shr >>,
            b"+=" AddAssign +=, b"-=" SubAssign -=, b"*=" MulAssign *=, b"/=" DivAssign /=, b"%=" RemAssign %=,
            b"^=" BitXorAssign ^=, b"&=" BitAndAssign &=, b"|=" BitOrAssign |=,
            b"<<=" ShlAssign <<=, b">>=" ShrAssign >>=,
            b"==" Eq ==, b"!=" Ne !=, b"<" Lt <, b"<=" Le <=, b">" Gt >, b">=" Ge >=,
            b"&&" And &&, b"||" Or ||,
        }
    }

    fn range(&mut self, start: Option<Box<Expr>>, place: Place) -> Option<Expr> {
        let limits = match self.eat_pair(b"..") {
            Some(spans) => syn::RangeLimits::HalfOpen(Token![..](spans)),
            None => syn::RangeLimits::Closed(Token![..=](self.take_operator::<3>()?)),
        };
        let is_open = matches!(limits, syn::RangeLimits::HalfOpen(_))
            && (self.ends_expression() || matches!(place, Place::Condition) && self.is_at(b"{"));
        let end = if is_open { None } else { Some(self.right_operand(Precedence::Range, place)?) };
        // A range is no operand.
        let Precedence::None = Precedence::of(self.next.bytes) else { return None };
        Some(Expr::Range(syn::ExprRange { attrs: Vec::new(), start, limits, end }))
    }

    fn prefixed(&mut self, place: Place) -> Option<Expr> {
        let op = match self.next.bytes {
            b"-" => syn::UnOp::Neg(Token![-](self.take()?)),
            b"!" => syn::UnOp::Not(Token![!](self.take()?)),
            b"*" => syn::UnOp::Deref(Token![*](self.take()?)),
            b"&" | b"&&" => {
                return Some(Expr::Reference(syn::ExprReference {
                    attrs: Vec::new(),
                    and_token: Token![&](self.take_bytes(1)?),
                    mutability: self.mutability(),
                    expr: Box::new(self.prefixed(place)?),
                }));
            }
            _ => return self.operand(place),
        };
        let expr = Box::new(self.prefixed(place)?);
        Some(Expr::Unary(syn::ExprUnary { attrs: Vec::new(), op, expr }))
    }
}
