//! The changes that make a mutant. Each keeps the delimiters balanced, since rustc hands a macro nothing else.

use std::collections::HashMap;
use std::ops::Range;

use super::corpus::Program;
use super::token::{Kind, PRIMITIVES, Token, phrase, tree};
use crate::random::Random;

const LITERALS: &str = "0 1 2 3 4 5 16 17 31 32 33 64 255 256 1025 4097 65533 65536 2147483647 2147483648 \
    4294967295 4294967296 18446744073709551615 170141183460469231731687303715884105727 \
    340282366920938463463374607431768211456 0u8 1i8 1u16 1i64 1u64 1usize 1u128 1f32 1f16 0.0 0.5 1e39 1e999 \
    1.0f64 0x1p b'a' 'a' b\"ab\" b\"\" \"\" \"a\\0b\" c\"a\" true false";

const PREFIXES: &str = "& &mut && * - ! mut ref move const unsafe pub return break .. || dyn impl";
const SUFFIXES: &str = "? .0 .1 .x .w .xy() () [0] [9] [..] [1..] .. .len() .clone() .into() .unwrap() \
    .iter() ::<u32> ::<2> <u32> ::default()";

/// Makes mutants of the programs of a corpus.
pub struct Mutator {
    corpus: Vec<Vec<Program>>,
    /// Each token of the corpus, by the token before it and its own kind.
    followers: HashMap<(String, Kind), Vec<Token>>,
}

impl Mutator {
    /// A mutator for these programs, which are grouped by file.
    pub fn new(corpus: Vec<Vec<Program>>) -> Self {
        let mut followers = HashMap::<_, Vec<_>>::new();
        for program in corpus.iter().flatten() {
            for pair in program.items.windows(2).chain(program.entry.windows(2)) {
                let alike = followers.entry((pair[0].text.clone(), pair[1].kind)).or_default();
                alike.push(pair[1].clone());
            }
        }
        Self { corpus, followers }
    }

    /// The mutant that a seed stands for.
    pub fn mutant(&self, seed: u64) -> Program {
        let random = &mut Random::new(seed);
        let mut program = self.any_program(random).clone();
        let context = [program.items.as_slice(), &program.entry].concat();
        for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3]) {
            let is_in_entry = random.below(context.len() as u32) as usize >= program.items.len();
            let tokens = if is_in_entry { &mut program.entry } else { &mut program.items };
            let mut edits =
                std::iter::repeat_with(|| self.edit(tokens, &context, random)).take(100);
            if let Some((range, replacement)) = edits.find_map(|edit| edit) {
                tokens.splice(range, replacement);
            }
        }
        program
    }

    /// Each file is as likely as any other, so that long tables do not crowd out the rest.
    fn any_program(&self, random: &mut Random) -> &Program {
        let file = choose(&self.corpus, random).expect("the corpus has files");
        choose(file, random).expect("each file has programs")
    }

    /// Some tokens and what replaces them, unless the change that was drawn does not suit the place that was drawn.
    fn edit(
        &self,
        tokens: &[Token],
        context: &[Token],
        random: &mut Random,
    ) -> Option<(Range<usize>, Vec<Token>)> {
        let start = random.below(tokens.len() as u32) as usize;
        let (token, before) = (tokens.get(start)?, tokens.get(start.checked_sub(1)?)?);
        let (own, whole) = (tree(tokens, start), phrase(tokens, start));
        let is_word = !matches!(token.kind, Kind::Open | Kind::Close | Kind::Separator);
        let starts_phrase = matches!(before.kind, Kind::Open | Kind::Separator);
        let starts_operand = starts_phrase || before.kind == Kind::Operator;
        let terminated = whole.start..tree(tokens, whole.end).end;
        let (range, replacement) = match random.below(24) {
            0 => (own, Vec::new()),
            1 => (start..start, tokens[own].to_vec()),
            2 => swap(tokens, own.clone(), tree(tokens, own.end)),
            3 => {
                (own, context[tree(context, random.below(context.len() as u32) as usize)].to_vec())
            }
            4..=6 if is_word => {
                let alike: Vec<_> =
                    context.iter().filter(|other| other.kind == token.kind).collect();
                (own, vec![Token::clone(choose(&alike, random)?)])
            }
            7..=9 if is_word => {
                let alike = self.followers.get(&(before.text.clone(), token.kind))?;
                (own, vec![choose(alike, random)?.clone()])
            }
            10..=12 if token.kind == Kind::Literal => (own, one_of(LITERALS, random)),
            10..=12 if token.kind == Kind::Primitive => {
                (own, vec![Token::new(random.pick(PRIMITIVES))])
            }
            13 if starts_phrase => (terminated, Vec::new()),
            14 if starts_phrase => (start..start, tokens[terminated].to_vec()),
            15 if starts_phrase => swap(tokens, whole, phrase(tokens, terminated.end)),
            16..=18 => (whole, phrase_after(before, context, random)?),
            19 => (whole, phrase_after(before, &self.any_program(random).entry, random)?),
            20 if starts_operand => (start..start, one_of(PREFIXES, random)),
            21 if token.kind != Kind::Operator => (own.end..own.end, one_of(SUFFIXES, random)),
            22 if token.kind == Kind::Open => {
                (own.clone(), tokens[start + 1..own.end - 1].to_vec())
            }
            23 if starts_operand => {
                let [open, close] =
                    random.pick(&[["(", ")"], ["[", "]"], ["{", "}"]]).map(Token::new);
                (whole.clone(), [&[open], &tokens[whole], &[close]].concat())
            }
            _ => return None,
        };
        let is_same = tokens[range.clone()].iter().map(text).eq(replacement.iter().map(text));
        (!is_same).then_some((range, replacement))
    }
}

fn text(token: &Token) -> &str {
    &token.text
}

fn choose<'a, T>(choices: &'a [T], random: &mut Random) -> Option<&'a T> {
    choices.get(random.below(choices.len() as u32) as usize)
}

/// The tokens of one of the texts that spaces separate in `choices`.
fn one_of(choices: &str, random: &mut Random) -> Vec<Token> {
    let choices: Vec<_> = choices.split_whitespace().collect();
    super::token::flatten(random.pick(&choices).parse().expect("each choice is made of tokens"))
}

/// Exchanges two ranges, and leaves what is between them.
fn swap(tokens: &[Token], first: Range<usize>, second: Range<usize>) -> (Range<usize>, Vec<Token>) {
    let (range, between) = (first.start..second.end, &tokens[first.end..second.start]);
    (range, [&tokens[second], between, &tokens[first]].concat())
}

/// A phrase of `source` that follows a token like `before`.
fn phrase_after(before: &Token, source: &[Token], random: &mut Random) -> Option<Vec<Token>> {
    let starts: Vec<_> =
        (1..source.len()).filter(|at| source[at - 1].text == before.text).collect();
    Some(source[phrase(source, *choose(&starts, random)?)].to_vec())
}
