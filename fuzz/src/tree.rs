//! Source text as a tree, whose nodes know what may take their place.

/// A part of a program.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What it is to the text around it.
    pub role: Role,
    pieces: Vec<Piece>,
}

/// What a [`Node`] is to the text around it. A node can stand in for another of the same role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Text that only makes sense where it is.
    #[default]
    Fixed,
    /// An item, which may be left out if nothing names it.
    Item,
    /// A statement, which may be left out if nothing names its variables.
    Statement,
    /// An expression.
    Expression {
        /// The name of its type.
        ty: String,
        /// An expression of that type that needs nothing from its surroundings, if there is one.
        simplest: Option<String>,
    },
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Child(Node),
}

impl<T: Into<String>> From<T> for Node {
    fn from(text: T) -> Self {
        Self { role: Role::Fixed, pieces: vec![Piece::Text(text.into())] }
    }
}

impl Node {
    /// Adds text or a child at the end.
    pub fn push(&mut self, next: impl Into<Self>) {
        let next = next.into();
        if next.role != Role::Fixed {
            return self.pieces.push(Piece::Child(next));
        }
        for piece in next.pieces {
            match (self.pieces.last_mut(), piece) {
                (_, Piece::Text(text)) if text.is_empty() => {}
                (Some(Piece::Text(last)), Piece::Text(text)) => last.push_str(&text),
                (_, piece) => self.pieces.push(piece),
            }
        }
    }

    /// This node with `next` at its end.
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.push(next);
        self
    }

    /// This node in another role.
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// The nodes directly below this one.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Child(child) => Some(child),
            Piece::Text(_) => None,
        })
    }

    /// The node that is reached by taking these children in turn.
    pub fn descendant_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        let Some((&first, rest)) = path.split_first() else { return Some(self) };
        let mut children = self.pieces.iter_mut().filter_map(|piece| match piece {
            Piece::Child(child) => Some(child),
            Piece::Text(_) => None,
        });
        children.nth(first)?.descendant_mut(rest)
    }

    /// The source, with parentheses around the operands that need them.
    pub fn text(&self) -> String {
        let mut whole = String::new();
        for (position, piece) in self.pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => whole.push_str(text),
                Piece::Child(child) => {
                    let text = child.text();
                    let is_operand = matches!(child.role, Role::Expression { .. })
                        && !self.delimits(position, &whole);
                    if is_operand && !binds_tightly(&text) {
                        whole.extend(["(", &text, ")"]);
                    } else {
                        whole.push_str(&text);
                    }
                }
            }
        }
        whole
    }

    /// Whether any expression can stand bare as the piece at `position`, after the text `before`.
    fn delimits(&self, position: usize, before: &str) -> bool {
        let opens = ["(", "[", ",", " =", "=>", "{", "}", ";", ":"];
        match self.pieces.get(position + 1) {
            Some(Piece::Text(after)) => {
                after.trim_start().starts_with([')', ']', '}', ',', ';'])
                    && opens.iter().any(|open| before.trim_end().ends_with(open))
            }
            _ => self.pieces.len() == 1,
        }
    }
}

/// Whether an expression is a path, a literal or a chain of calls, fields and indices.
fn binds_tightly(expression: &str) -> bool {
    let mut depth = 0;
    let mut previous = b' ';
    expression.bytes().all(|byte| {
        depth += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
        let is_range = std::mem::replace(&mut previous, byte) == b'.' && byte == b'.';
        depth > 0 || !(is_range || matches!(byte, b' ' | b'-' | b'*' | b'&' | b'!' | b'{' | b'|'))
    })
}
