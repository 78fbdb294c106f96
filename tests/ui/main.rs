//! Mistakes, and the exact messages that they get. Each folder beside this file is one area.
//!
//! `TRYBUILD=overwrite` records new messages, and `cargo test --test ui -- mistakes trybuild=NAME` runs some cases.
//! Every case must fail: one that has to pass would make trybuild build and link them all, instead of checking.

mod invalid_rust;
mod unchecked_edits;

#[test]
fn mistakes_get_their_messages() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
