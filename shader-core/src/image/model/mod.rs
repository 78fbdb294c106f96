//! What images and samplers do on the CPU, as the Vulkan specification's chapter on image operations defines it.

mod channels;
mod cube;
mod encoding;
mod filter;
mod lookup;
mod texels;

pub use channels::{Channels, Numbers};
#[cfg(feature = "std")]
pub use encoding::Encoding;
pub use lookup::{Level, Lookup, Sampling};
pub use texels::{Place, Texels};
