//! Expansions, compared as text. Marks are written `#` here.

use super::{MARK, MacroRules, Origin, restore_groups};
use crate::api::Edition;

fn lex(text: &str) -> proc_macro2::TokenStream {
    text.parse().expect("the test's text is made of tokens")
}

fn expand(rules: &str, input: &str) -> Result<String, String> {
    let expansion = MacroRules::parse(lex(rules))
        .and_then(|rules| rules.expand(restore_groups(lex(input)), 1, "root"));
    expansion
        .map(|expansion| expansion.text.trim_end().to_owned())
        .map_err(|error| error.to_string())
}

#[track_caller]
fn check(rules: &str, input: &str, expected: &str) {
    assert_eq!(expand(rules, input).map(|text| text.replace(MARK, "#")).as_deref(), Ok(expected));
}

#[track_caller]
fn check_error(rules: &str, input: &str, expected: &str) {
    let message = expand(rules, input).expect_err("the call is wrong");
    assert!(message.contains(expected), "{message}");
}

#[test]
fn names_from_the_definition_are_marked() {
    check("($x:ident) => { let y = $x + $crate::Z; }", "y", "let y#1 = y + root :: Z#1 ;");
    check("($l:lifetime) => { 'a: loop { break $l } }", "'a", "'a#1 : loop { break 'a }");
    check("() => { &'static Self; _ }", "", "& 'static Self ; _");
    check(
        "($m:meta) => { #[cfg(a)] #[$m] struct S; }",
        "bǁ7(c)",
        "# [ cfg ( a ) ] # [ b ( c ) ] struct S#1 ;",
    );
    check("(go) => { xǁ4 }", "goǁ9", "x#4#1");
}

#[test]
fn fragments_reach_as_far_as_rustc_takes_them() {
    let pair = |kind| format!("($a:{kind}, $b:{kind}) => {{ $b $a }}");
    check(
        &pair("expr"),
        "|a, b| a, f::<A, B>(1)",
        "#expr ( f :: < A , B > ( 1 ) ) #expr ( | a , b | a )",
    );
    check(&pair("ty"), "A<B, C>, &'a [u8]", "#ty ( & 'a [ u8 ] ) #ty ( A < B , C > )");
    check(&pair("pat"), "1 | 2, S { x, .. }", "#pat ( S { x , .. } ) #pat ( 1 | 2 )");
    check(&pair("literal"), "-1.5, true", "#literal ( true ) #literal ( - 1.5 )");
    check(&pair("path"), "a::b<T>, c", "#path ( c ) #path ( a :: b < T > )");
    check(&pair("vis"), ", pub(crate)", "pub ( crate )");
    check(&pair("tt"), "<<=, 'a", "'a <<=");
    check(&pair("block"), "{ 1 }, {}", "{ } { 1 }");
    check(
        "($($i:item)*) => { $([$i])* }",
        "use a::{b}; fn f() {}",
        "[ use a :: { b } ; ] [ fn f ( ) { } ]",
    );
    check("(<$t:ty>) => { $t }", "<A<B>>", "#ty ( A < B > )");
}

#[test]
fn statements_get_the_semicolons_that_they_need() {
    check("($($s:stmt);*) => { $($s)* }", "let a = 1; m!(a); a", "let a = 1 ; m ! ( a ) ; a");
    check("($($s:stmt);*) => { { $($s;)* } }", "let a = 1; a += 1", "{ let a = 1 ; a += 1 ; }");
    check(
        "($s:stmt) => { $s }",
        "let Some(a) = b else { return }",
        "let Some ( a ) = b else { return } ;",
    );
    check("($s:stmt) => { m!($s) }", "fn f() {}", "m#1 ! ( fn f ( ) { } )");
}

#[test]
fn repetitions_nest_and_may_be_empty() {
    let table = "($($k:ident: [$($v:tt),*]);* $(;)?) => { $($($k $v)+*)* }";
    check_error(table, "a: [1] b", "no rule");
    let table = "($p:ident $($k:ident: [$($v:tt),*]);* $(;)?) => { $({ $($p $k $v),* })* }";
    check(table, "p a: [1, 2]; b: []; c: [3];", "{ p a 1 , p a 2 } { } { p c 3 }");
    check("($a:ident $(= $b:tt)?) => { $a $(+ $b)? }", "a", "a");
    check("($($a:tt)+) => { some }; () => { none }", "", "none#1");
}

#[test]
fn a_matched_fragment_is_opaque() {
    let rules = "(1) => { token }; ($t:ty) => { 1 }; ($i:ident) => { 2 }; ($l:literal) => { 3 }; ($e:expr) => { $e }";
    check(rules, "1", "token#1");
    check(rules, "ǁexpr ( 1 )", "3");
    check(rules, "ǁexpr ( x )", "#expr ( x )");
    check(rules, "ǁty ( x )", "1");
    check("($t:tt) => { $t }", "ǁexpr ( 1 + 2 )", "#expr ( 1 + 2 )");
}

#[test]
fn restored_groups_keep_their_precedence() {
    let expression = syn::parse2(restore_groups(lex("ǁexpr ( 1 + 2 ) * 3")));
    assert!(matches!(
        expression,
        Ok(syn::Expr::Binary(syn::ExprBinary { op: syn::BinOp::Mul(_), .. }))
    ));
    let pattern = restore_groups(lex("x @ ǁpat ( 1 | 2 )"));
    assert!(matches!(
        syn::parse::Parser::parse2(syn::Pat::parse_multi, pattern),
        Ok(syn::Pat::Ident(_))
    ));
}

#[test]
fn the_edition_decides_what_a_pattern_is() {
    let rules = MacroRules::parse(lex("($p:pat) => { 1 }; ($($t:tt)*) => { 2 }")).unwrap();
    let choice =
        |edition| rules.clone().in_edition(edition).expand(lex("a | b"), 1, "crate").unwrap().text;
    assert_eq!([choice(Edition::E2018), choice(Edition::E2021)], ["2 ", "1 "]);
}

#[test]
fn a_macro_can_define_a_macro() {
    let inner = expand("($n:literal) => { ($x:expr) => { #[a($x)] $x + $n } }", "5").unwrap();
    check(&inner, "y", "# [ a ( #expr ( y ) ) ] #expr ( y ) + #literal ( 5 )");
}

#[test]
fn tokens_know_where_they_came_from() {
    let expansion = MacroRules::parse(lex("($a:tt) => { x + $a }"))
        .unwrap()
        .expand(lex("  y"), 1, "crate")
        .unwrap();
    let tokens: Vec<_> =
        expansion.tokens.iter().map(|(at, span, from)| (*at, span.start().column, *from)).collect();
    assert_eq!(
        tokens,
        [
            (0, 13, Origin::FromDefinition),
            (5, 15, Origin::FromDefinition),
            (7, 2, Origin::FromInput)
        ]
    );
}

#[test]
fn bad_macros_are_errors_and_never_hang() {
    check_error("(a) { }", "a", "have the form");
    check_error("($a:word) => { }", "a", "not a kind of fragment");
    check_error("($($a:tt)) => { }", "a", "a repetition ends in");
    check_error("($()*) => { }", "a", "can match nothing");
    check_error("($($v:vis)*) => { }", "a", "can match nothing");
    check_error("($($a:tt)* ;) => { }", "a ;", "several ways");
    check_error("($($a:tt)*) => { $a }", "a", "still repeating");
    check_error("($a:tt) => { $($a)* }", "a", "nothing in this repetition");
    check_error(
        "($($a:ident)* ; $($b:ident)*) => { $($a $b)* }",
        "a ; b c",
        "repeats 1 times, and another 2",
    );
    let many = format!("({}) {}", "a ".repeat(1000), "b ".repeat(500));
    check_error("($a:tt $($b:tt)*) => { $($a $b)* }", &many, "more than 400000 tokens");
}
