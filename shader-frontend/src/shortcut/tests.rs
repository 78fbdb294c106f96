//! Compares the shortcut with syn, on this repository's code and on damaged copies of it.
//!
//! Trees are compared as syn prints them, which shows each token's span, and adds parentheses to a wrongly nested one.

use std::fs;
use std::ops::Range;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser;

use super::lexer::{Kind, token_after};
use super::*;
use crate::outline::{ItemKind, skim};

/// Checks a text against syn, and says whether the shortcut took it.
type Comparison = fn(&str) -> bool;

fn compare<Tree: ToTokens>(form: &Form<Tree>, text: &str) -> bool {
    let text = format!("{text}{}", form.ending);
    let Some(quick) = form.shortcut(&text) else { return false };
    let general = form.general.parse_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
    assert_eq!(describe(quick.to_token_stream()), describe(general.to_token_stream()), "{text}");
    true
}

fn describe(tokens: TokenStream) -> Vec<(String, Range<usize>)> {
    let mut described = Vec::new();
    for tree in tokens {
        let range = tree.span().byte_range();
        match tree {
            TokenTree::Group(group) => {
                described.push((format!("{:?}", group.delimiter()), range));
                described.extend(describe(group.stream()));
            }
            TokenTree::Punct(punct) => {
                described.push((format!("{punct}{:?}", punct.spacing()), range))
            }
            other => described.push((other.to_string(), range)),
        }
    }
    described
}

/// Every header and body in the Rust files under a folder of the repository.
fn samples(folder: &Path) -> Vec<(Comparison, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() && !path.ends_with("target") {
            found.extend(samples(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap().replace("///", "// ");
            add_items(&text, 0..text.len(), &mut found);
        }
    }
    found
}

fn add_items(text: &str, range: Range<usize>, found: &mut Vec<(Comparison, String)>) {
    for item in skim(text, range) {
        let mut add =
            |comparison: Comparison, range| found.push((comparison, String::from(&text[range])));
        match item.kind {
            ItemKind::Function => {
                add(|text| compare(&SIGNATURE, text), item.header);
                if let Some(body) = &item.body {
                    add(|text| compare(&BODY, text), body.start - 1..body.end + 1);
                }
            }
            ItemKind::Struct | ItemKind::Enum => {
                add(|text| compare(&DATA, text), item.header.start..item.end);
            }
            ItemKind::Trait => add(|text| compare(&TRAIT, text), item.header),
            ItemKind::Impl => add(|text| compare(&IMPL, text), item.header),
            ItemKind::Alias => add(|text| compare(&ALIAS, text), item.header),
            ItemKind::Constant => add(|text| compare(&CONSTANT, text), item.header),
            _ => {}
        }
        if let (ItemKind::Module | ItemKind::Impl | ItemKind::Trait, Some(body)) =
            (item.kind, item.body)
        {
            add_items(text, body, found);
        }
    }
}

#[test]
fn real_code_takes_the_shortcut_to_the_same_tree() {
    for (folder, least_percentage) in [("shader-frontend/library", 98), ("examples", 90)] {
        let samples = samples(folder.as_ref());
        let taken = samples.iter().filter(|(compare, text)| compare(text)).count();
        assert!(taken * 100 > samples.len() * least_percentage, "{taken} of {}", samples.len());
    }
}

#[test]
fn damaged_code_gives_the_same_tree_or_is_left_to_syn() {
    const INSERTIONS: &str = "< > << >> <- = == .. ..= ... :: : ; , . ? ! & && | || - * + # @ ' \" _ ( ) () [] {} 0 1. \
                              1e 0.1 'a 'a' 'a: r#a b as let mut return break else move if impl dyn const self";
    let insertions: Vec<_> = INSERTIONS.split(' ').chain([" "; 10]).collect();
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut taken = 0;
    for (compare, text) in samples("shader-frontend/library".as_ref()) {
        let tokens = token_ranges(&text);
        for _ in 0..4 {
            let Range { start, end } = tokens[below(tokens.len())];
            let (before, after) = (&text[..start], &text[[start, end][below(2)]..]);
            let (insertion, gap) = (insertions[below(insertions.len())], ["", " "][below(2)]);
            taken += usize::from(compare(&format!("{before}{insertion}{gap}{after}")));
        }
    }
    assert!(taken > 1_000, "{taken}");
}

fn token_ranges(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut token) = (Vec::new(), token_after(text, 0));
    while !matches!(token.kind, Kind::End) {
        let end = token.start + token.bytes.len();
        ranges.push(token.start..end);
        token = token_after(text, end);
    }
    ranges
}

#[test]
fn code_with_two_possible_readings_gets_syns() {
    for statements in [
        "a - b - c; a = b = c; a += b -= c; a || b && c == d | e ^ f & g << h + i * -j as k",
        "if a { b } *c; { a } - 1; match a {} [b]; loop {} (a); unsafe { a } & b",
        "let a = if b { c } else { d } * e; let f = { g } - 1; let h = match i {}.j;",
        "for a in 0.. {} for a in b..c {} while let A { b } = (C { d }) && e < f {}",
        "a.0.1.b(1., 1.0.c(), 1.d(), 1..2, 1e-3, 1.5E+3_f32, 1usize-1, 0x1e-3)",
        "a::<B<C<D>>>(e >> f); let g: H<I>= j; let k: L<<M as N>::O> = <P>::q; &&r && &s",
        "|a| |b, c: D| a | b || c; move || a = b; (a); (a,); (); [a; b]; [a, b]; ..a; ..=a + b",
        "match a { B | C if d => {} &&(e, ..) => f, G(ref mut h) => { i }, [_, j] => return }",
        "'a: loop { break 'a 'b'; continue 'a; break -1 } a!(b => c::d<-1>, \"/\"); e![]; f != g",
    ] {
        assert!(compare(&BODY, &format!("{{ {statements} }}")), "{statements}");
    }
}
