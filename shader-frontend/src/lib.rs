//! Compiles an entry point written in Rust to SPIR-V.
//!
//! Text goes in and plain data comes out: see [`Compiler`]. The phases, each of which knows only those before it:
//! `outline` finds items, `syntax` parses and desugars them, `resolve` finds what names mean, `types`, `traits` and
//! `infer` work out types, and `entry`, `layout` and `lower` build the IR. All but the last three run on demand.

pub mod api;
pub mod attribute;
pub mod capabilities;
mod compiler;
pub mod disk;
mod entry;
mod error;
mod file;
pub mod image_macro;
mod infer;
mod known;
mod layout;
mod limits;
mod location;
mod lower;
pub mod macro_rules;
mod memo;
mod outline;
pub mod printf_macro;
mod report;
mod resolve;
mod session;
mod shortcut;
mod source;
mod survey;
mod symbol;
mod syntax;
mod traits;
mod types;
mod validity;

pub use compiler::Compiler;
pub use resolve::{collect_export, unbalanced_text};
pub use shortcut::forget_texts;
