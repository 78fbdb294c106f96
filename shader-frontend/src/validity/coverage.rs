//! Decides whether some patterns together match every value, by splitting the values of one column at a time.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::limits;

/// The problem is as hard as satisfiability, so the search has to end somewhere.
const MAXIMUM_STEPS: usize = 100_000;

/// The values that a pattern matches.
#[derive(Clone)]
pub(super) enum Cover {
    Everything,
    /// Those of any of these.
    Either(Vec<Cover>),
    /// A tuple, a struct or a variant. `all` has the number and the count of fields of each variant of the type.
    Variant {
        number: usize,
        fields: Vec<Cover>,
        all: Rc<[(usize, usize)]>,
    },
    /// Some of `all` the integers of a type.
    Numbers {
        matched: RangeInclusive<i128>,
        all: RangeInclusive<i128>,
    },
    /// The elements before a `..`, those after it if there is one, and the length if the type has one.
    Elements {
        before: Vec<Cover>,
        after: Option<Vec<Cover>>,
        length: Option<usize>,
    },
}

/// Values of one column that no pattern in it tells apart, except by their parts.
#[derive(Clone, Copy)]
struct Class {
    /// A variant's number, the first of some integers, or a length.
    key: i128,
    parts: usize,
}

/// The patterns for the columns that are left, the next one last.
type Row<'a> = Vec<&'a Cover>;

/// Whether each value is matched by one of `covers`.
pub(super) fn covers_everything(covers: &[Cover]) -> Result<bool> {
    is_complete(covers.iter().map(|cover| vec![cover]).collect(), &mut 0)
}

fn is_complete(mut pending: Vec<Row<'_>>, steps: &mut usize) -> Result<bool> {
    let _level = limits::descend()?;
    *steps += 1;
    if *steps > MAXIMUM_STEPS {
        return Err(Error::unplaced("a `match` has too many cases to check")
            .help("end it with an arm for `_`"));
    }
    let mut rows = Vec::new();
    while let Some(row) = pending.pop() {
        match row.split_last() {
            _ if row.iter().all(|cover| matches!(cover, Cover::Everything)) => return Ok(true),
            Some((Cover::Either(cases), rest)) => {
                pending.extend(cases.iter().map(|case| [rest, &[case]].concat()))
            }
            _ => rows.push(row),
        }
    }
    if rows.is_empty() {
        return Ok(false);
    }
    let column: Vec<_> = rows.iter().filter_map(|row| row.last().copied()).collect();
    for class in classes(&column) {
        if !is_complete(rows.iter().filter_map(|row| narrow(row, class)).collect(), steps)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn classes(column: &[&Cover]) -> Vec<Class> {
    match column.iter().find(|cover| !matches!(cover, Cover::Everything)) {
        Some(Cover::Variant { all, .. }) => {
            all.iter().map(|&(number, parts)| Class { key: number as i128, parts }).collect()
        }
        Some(Cover::Numbers { all, .. }) => {
            let mut starts = BTreeSet::from([*all.start()]);
            for cover in column {
                if let Cover::Numbers { matched, .. } = cover {
                    starts.extend([*matched.start(), matched.end() + 1]);
                }
            }
            starts.range(all.clone()).map(|&key| Class { key, parts: 0 }).collect()
        }
        Some(Cover::Elements { length, .. }) => {
            // No pattern tells a longer list from one of this length.
            let (mut front, mut back) = (0, 0);
            for cover in column {
                if let Cover::Elements { before, after, .. } = cover {
                    (front, back) =
                        (front.max(before.len()), back.max(after.as_ref().map_or(0, Vec::len)));
                }
            }
            let long = front + back + 1;
            let lengths = length.map_or(0..=long, |length| length.min(long)..=length.min(long));
            lengths.map(|parts| Class { key: parts as i128, parts }).collect()
        }
        _ => vec![Class { key: 0, parts: 0 }],
    }
}

/// The row with its next pattern replaced by those for the parts of `class`, unless it matches none of that.
fn narrow<'a>(row: &Row<'a>, Class { key, parts }: Class) -> Option<Row<'a>> {
    let (next, rest) = row.split_last()?;
    let (before, after): (&[Cover], &[Cover]) = match next {
        Cover::Everything => (&[], &[]),
        Cover::Variant { number, fields, .. } if *number as i128 == key => (fields, &[]),
        Cover::Numbers { matched, .. } if matched.contains(&key) => (&[], &[]),
        Cover::Elements { before, after: None, .. } if before.len() == parts => (before, &[]),
        Cover::Elements { before, after: Some(after), .. } => (before, after),
        _ => return None,
    };
    let between =
        std::iter::repeat_n(&Cover::Everything, parts.checked_sub(before.len() + after.len())?);
    Some(rest.iter().copied().chain(before).chain(between).chain(after).collect())
}
