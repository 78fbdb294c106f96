//! Blocks, statements and control flow.

use syn::{Expr, Stmt, Token, token};

use super::expression::Place;
use super::lexer::Kind;
use super::operator::Precedence;
use super::reader::Reader;

impl Reader<'_> {
    /// A block without items or attributes.
    pub(super) fn block(&mut self) -> Option<syn::Block> {
        let start = self.open(b"{")?;
        let mut stmts = Vec::new();
        while !self.is_at(b"}") {
            stmts.push(if self.is_at(b"let") { self.local()? } else { self.statement()? });
        }
        Some(syn::Block { brace_token: token::Brace(self.close(start, b"}")?), stmts })
    }

    pub(super) fn block_expression(&mut self, label: Option<syn::Label>) -> Option<Expr> {
        Some(Expr::Block(syn::ExprBlock { attrs: Vec::new(), label, block: self.block()? }))
    }

    fn local(&mut self) -> Option<Stmt> {
        Some(Stmt::Local(syn::Local {
            attrs: Vec::new(),
            let_token: Token![let](self.take()?),
            modifiers: Default::default(),
            pat: self.annotated_pattern()?,
            init: if self.is_at(b"=") { Some(self.initializer()?) } else { None },
            semi_token: Token![;](self.eat(b";")?),
        }))
    }

    fn initializer(&mut self) -> Option<syn::LocalInit> {
        let (eq_token, start) = (Token![=](self.take()?), self.next.start);
        let expr = Box::new(self.expression()?);
        let diverge = match self.next.bytes {
            // No brace may come just before this `else`.
            b"else" if self.text_since(start).contains('}') => return None,
            b"else" => Some((Token![else](self.take()?), Box::new(self.block_expression(None)?))),
            _ => None,
        };
        Some(syn::LocalInit { eq_token, expr, diverge })
    }

    fn statement(&mut self) -> Option<Stmt> {
        Some(match self.terminated(b";")? {
            (Expr::Macro(syn::ExprMacro { attrs, mac }), Some(semicolon)) => {
                Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token: Some(Token![;](semicolon)) })
            }
            (expression, semicolon) => Stmt::Expr(expression, semicolon.map(Token![;])),
        })
    }

    /// A statement or the value of an arm, and its `terminator`. One that starts like a block ends with that block.
    fn terminated(&mut self, terminator: &[u8]) -> Option<(Expr, Option<proc_macro2::Span>)> {
        let is_like_block = matches!(
            (self.next.kind, self.next.bytes),
            (Kind::Lifetime, _)
                | (_, b"{" | b"if" | b"match" | b"unsafe" | b"for" | b"while" | b"loop")
        );
        let expression =
            if is_like_block { self.control(Place::Free)? } else { self.expression()? };
        let span = self.eat(terminator);
        let has_ended = is_like_block || self.is_at(b"}") || span.is_some();
        has_ended.then_some((expression, span))
    }

    /// An expression that starts with a keyword, a label or a brace.
    pub(super) fn control(&mut self, place: Place) -> Option<Expr> {
        let attrs = Vec::new();
        Some(match (self.next.bytes, place) {
            (b"if", _) => self.branch()?,
            (b"match", _) => self.selection()?,
            (b"unsafe", _) => Expr::Unsafe(syn::ExprUnsafe {
                attrs,
                unsafe_token: Token![unsafe](self.take()?),
                block: self.block()?,
            }),
            (b"let", Place::Condition) => Expr::Let(syn::ExprLet {
                attrs,
                let_token: Token![let](self.take()?),
                pat: Box::new(self.pattern()?),
                eq_token: Token![=](self.eat(b"=")?),
                expr: Box::new(self.operation(Precedence::And, place)?),
            }),
            (b"return", Place::Free) => Expr::Return(syn::ExprReturn {
                attrs,
                return_token: Token![return](self.take()?),
                expr: self.optional_value()?,
            }),
            (b"break", Place::Free) => Expr::Break(syn::ExprBreak {
                attrs,
                break_token: Token![break](self.take()?),
                label: self.lifetime(),
                expr: self.optional_value()?,
            }),
            (b"continue", Place::Free) => Expr::Continue(syn::ExprContinue {
                attrs,
                continue_token: Token![continue](self.take()?),
                label: self.lifetime(),
            }),
            _ => self.labelled()?,
        })
    }

    fn optional_value(&mut self) -> Option<Option<Box<Expr>>> {
        Some(if self.ends_expression() { None } else { Some(Box::new(self.expression()?)) })
    }

    fn condition(&mut self) -> Option<Box<Expr>> {
        self.operation(Precedence::None, Place::Condition).map(Box::new)
    }

    /// A loop or a block, with or without a label.
    fn labelled(&mut self) -> Option<Expr> {
        let label = match self.lifetime() {
            Some(name) => Some(syn::Label { name, colon_token: Token![:](self.eat(b":")?) }),
            None => None,
        };
        let attrs = Vec::new();
        Some(match self.next.bytes {
            b"for" => Expr::ForLoop(syn::ExprForLoop {
                attrs,
                label,
                for_token: Token![for](self.take()?),
                pat: Box::new(self.pattern()?),
                in_token: Token![in](self.eat(b"in")?),
                expr: self.condition()?,
                body: self.block()?,
            }),
            b"while" => Expr::While(syn::ExprWhile {
                attrs,
                label,
                while_token: Token![while](self.take()?),
                cond: self.condition()?,
                body: self.block()?,
            }),
            b"loop" => Expr::Loop(syn::ExprLoop {
                attrs,
                label,
                loop_token: Token![loop](self.take()?),
                body: self.block()?,
            }),
            _ => self.block_expression(label)?,
        })
    }

    fn branch(&mut self) -> Option<Expr> {
        let if_token = Token![if](self.take()?);
        let (cond, then_branch) = (self.condition()?, self.block()?);
        let else_branch = match self.eat(b"else").map(Token![else]) {
            Some(keyword) if self.is_at(b"if") => Some((keyword, Box::new(self.branch()?))),
            Some(keyword) => Some((keyword, Box::new(self.block_expression(None)?))),
            None => None,
        };
        Some(Expr::If(syn::ExprIf { attrs: Vec::new(), if_token, cond, then_branch, else_branch }))
    }

    fn selection(&mut self) -> Option<Expr> {
        let (match_token, expr) = (Token![match](self.take()?), self.condition()?);
        let (start, mut arms) = (self.open(b"{")?, Vec::new());
        while !self.is_at(b"}") {
            arms.push(self.arm()?);
        }
        let brace_token = token::Brace(self.close(start, b"}")?);
        Some(Expr::Match(syn::ExprMatch {
            attrs: Vec::new(),
            match_token,
            expr,
            brace_token,
            arms,
        }))
    }

    fn arm(&mut self) -> Option<syn::Arm> {
        let mut pat = self.pattern()?;
        if let Some(keyword) = self.eat(b"if") {
            pat = syn::Pat::Guard(syn::PatGuard {
                attrs: Vec::new(),
                pat: Box::new(pat),
                if_token: Token![if](keyword),
                guard: Box::new(self.expression()?),
            });
        }
        let fat_arrow_token = Token![=>](self.eat_pair(b"=>")?);
        let (body, comma) = self.terminated(b",")?;
        let (body, comma) = (Box::new(body), comma.map(Token![,]));
        Some(syn::Arm { attrs: Vec::new(), pat, fat_arrow_token, body, comma })
    }
}
