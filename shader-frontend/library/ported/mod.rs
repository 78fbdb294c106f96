//! The crates that rust-gpu shaders use. They are read only once a crate depends on one of them.
//!
//! Their items come last in the library's flat namespace, and their traits are not in scope for the library.

pub mod libm;
pub mod num_traits;
pub mod spirv_std;
