//! Matches a call's tokens against one pattern, following every reading at once as rustc does.

use std::borrow::Cow;
use std::ops::Range;

use proc_macro2::Span;

use super::pattern::{Pattern, Step};
use super::token::Token;
use crate::api::Edition;

/// Far above what any real pattern needs for one token. A repetition that can match nothing gets here.
const STEPS_PER_TOKEN: usize = 10_000;

/// A successful match.
pub(super) struct Matched<'a> {
    /// The input, with operators split where a fragment ended inside one.
    pub input: Cow<'a, [Token]>,
    /// What each variable of the pattern stands for.
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub(super) enum Binding {
    Tokens(Range<usize>),
    Repeated(Vec<Binding>),
}

/// One reading of the input so far.
#[derive(Clone, Copy)]
struct Reading {
    step: usize,
    last_event: Option<usize>,
}

/// Readings share their histories, so each event names the one before it.
struct Event {
    previous: Option<usize>,
    variables: Range<usize>,
    depth: usize,
    binding: Binding,
}

/// The readings that can go on at one token.
#[derive(Default)]
struct Survivors {
    after_token: Vec<Reading>,
    before_fragment: Vec<(Reading, usize)>,
    finished: Vec<Reading>,
}

struct Matcher<'a> {
    pattern: &'a Pattern,
    edition: Edition,
    events: Vec<Event>,
}

/// Gives `None` if the next rule should be tried, and an error where rustc would stop too.
pub(super) fn run<'a>(
    pattern: &Pattern,
    input: &'a [Token],
    edition: Edition,
) -> syn::Result<Option<Matched<'a>>> {
    let mut matcher = Matcher { pattern, edition, events: Vec::new() };
    let mut input = Cow::Borrowed(input);
    let mut readings = vec![Reading { step: 0, last_event: None }];
    let mut position = 0;
    let mut idle_rounds = 0;
    loop {
        let span =
            input.get(position).or(input.last()).map_or_else(Span::call_site, |token| token.span);
        let survivors =
            matcher.advance(readings, &input[position..]).filter(|_| idle_rounds < STEPS_PER_TOKEN);
        let Some(Survivors { after_token, before_fragment, finished }) = survivors else {
            return Err(syn::Error::new(
                span,
                "this macro has a repetition that can match nothing",
            ));
        };
        readings = match (&after_token[..], &before_fragment[..], &finished[..]) {
            ([], [], []) => return Ok(None),
            ([], [], [reading]) => {
                return Ok(Some(Matched { input, bindings: matcher.bindings(*reading) }));
            }
            (_, [], []) => {
                position += 1;
                after_token
            }
            ([], [(reading, variable)], []) => {
                let end = matcher.find_fragment_end(*variable, &mut input, position)?;
                let depth = pattern.variables[*variable].depth;
                let reading = matcher.record(
                    *reading,
                    *variable..*variable + 1,
                    depth,
                    Binding::Tokens(position..end),
                );
                idle_rounds = if end == position { idle_rounds + 1 } else { 0 };
                position = end;
                vec![reading]
            }
            _ => {
                return Err(syn::Error::new(
                    span,
                    "this macro's rule can read these arguments in several ways",
                ));
            }
        };
    }
}

impl Matcher<'_> {
    /// Walks every reading up to its next token or fragment. Gives `None` if that never ends.
    fn advance(&mut self, mut readings: Vec<Reading>, input: &[Token]) -> Option<Survivors> {
        let mut survivors = Survivors::default();
        for _ in 0..STEPS_PER_TOKEN {
            let Some(reading) = readings.pop() else { return Some(survivors) };
            let next = Reading { step: reading.step + 1, ..reading };
            match self.pattern.steps.get(reading.step) {
                None if input.is_empty() => survivors.finished.push(reading),
                Some(Step::Token(token))
                    if input.first().is_some_and(|first| token.accepts(first)) =>
                {
                    survivors.after_token.push(next);
                }
                Some(&Step::Variable(variable))
                    if self.pattern.variables[variable]
                        .kind
                        .in_edition(self.edition)
                        .may_begin(input) =>
                {
                    survivors.before_fragment.push((reading, variable));
                }
                Some(Step::Enter { variables, depth, skip_to }) => {
                    let entered = self.record(
                        reading,
                        variables.clone(),
                        *depth,
                        Binding::Repeated(Vec::new()),
                    );
                    readings.push(entered);
                    readings.extend(skip_to.map(|step| Reading { step, ..entered }));
                }
                Some(&Step::Fork(step)) => readings.extend([next, Reading { step, ..reading }]),
                Some(&Step::Jump(step)) => readings.push(Reading { step, ..reading }),
                None | Some(Step::Token(_) | Step::Variable(_)) => {}
            }
        }
        None
    }

    fn find_fragment_end(
        &self,
        variable: usize,
        input: &mut Cow<[Token]>,
        start: usize,
    ) -> syn::Result<usize> {
        let extent = self.pattern.variables[variable]
            .kind
            .in_edition(self.edition)
            .extent(&input[start..])?;
        let end = start + extent.tokens;
        if extent.characters == 0 {
            return Ok(end);
        }
        let input = input.to_mut();
        let remainder = input[end].text.split_off(extent.characters);
        input.insert(end + 1, Token::punctuation(&remainder, input[end].span));
        Ok(end + 1)
    }

    /// Adds an event to a reading, and moves it on by one step.
    fn record(
        &mut self,
        reading: Reading,
        variables: Range<usize>,
        depth: usize,
        binding: Binding,
    ) -> Reading {
        self.events.push(Event { previous: reading.last_event, variables, depth, binding });
        Reading { step: reading.step + 1, last_event: Some(self.events.len() - 1) }
    }

    fn bindings(&self, reading: Reading) -> Vec<Binding> {
        let history: Vec<_> =
            std::iter::successors(reading.last_event, |&event| self.events[event].previous)
                .collect();
        let mut bindings = vec![Binding::Tokens(0..0); self.pattern.variables.len()];
        for event in history.into_iter().rev().map(|event| &self.events[event]) {
            for variable in event.variables.clone() {
                bindings[variable].push(event.depth, event.binding.clone());
            }
        }
        bindings
    }
}

impl Binding {
    /// Appends to the newest repetition `depth` levels down, or replaces the whole at depth 0.
    fn push(&mut self, depth: usize, binding: Self) {
        match (self, depth) {
            (Self::Repeated(rounds), 1) => rounds.push(binding),
            (Self::Repeated(rounds), 2..) => {
                if let Some(newest) = rounds.last_mut() {
                    newest.push(depth - 1, binding);
                }
            }
            (whole, _) => *whole = binding,
        }
    }
}
