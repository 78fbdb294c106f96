//! A test edits these helpers, and nothing else.

pub fn helper() -> u32 {
    100
}

pub fn included() -> u32 {
    include!("includes/edited.rs")
}
