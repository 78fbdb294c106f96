//! What shader code can call, written in the Rust that the compiler accepts.
//!
//! The modules mirror the public paths of the real crates, and a mirrored item means what the real one's documentation
//! says. Only helpers and departures are documented here. Bodies are templates, checked once their generic arguments
//! are known, so they carry only the bounds that choose an impl or guide the caller's inference.
//!
//! - A name that its module does not define is looked up among the public items of the whole library, and every trait
//!   of the library is in scope. A user's traits and inherent methods never are.
//! - A type must not get an inherent member that the real one lacks, since that would hide a user's extension trait.
//!   `#[unsupported_members(..)]` on an `impl` or a trait lists the real members that are missing, for the same reason.
//!   `#[changes_lanes]` on an `impl` hides those of its casts that would keep the lane type.
//! - `#[op(Name)]` on a function without a body applies that operation of the IR, and `#[intrinsic(name)]` leaves it to
//!   the compiler. `#[unsupported = "fix"]` refuses an item by name.
//! - Operators wrap and indices are clamped, also in `debug` mode. When checked code calls a function there, one that is
//!   `#[checked]` is checked too, and one with `#[precondition(name)]` first runs that function of `core::checks`.
//! - Functions are inlined unless they are `#[inline(never)]`.
//! - The compiler supplies the operators, comparisons, `Clone` and `Default` of scalars, vectors, tuples and arrays,
//!   the derives, the classes in `core::intrinsics`, and the members of a trait that is marked `#[swizzles]`.

pub mod core;
pub mod glam;
pub mod half;
pub mod ported;
pub mod shader;
