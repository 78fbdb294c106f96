#![cfg_attr(target_arch = "spirv", no_std)]

#[cfg(target_arch = "spirv")]
use spirv_std::num_traits::Float;

pub trait Ripple {
    fn ripple(self) -> Self;
}

impl Ripple for f32 {
    fn ripple(self) -> Self {
        test_ported_steps::whole(self.sqrt())
    }
}

pub fn target() -> u32 {
    if cfg!(target_arch = "spirv") {
        1
    } else {
        2
    }
}
