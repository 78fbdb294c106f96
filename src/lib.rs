//! Write Vulkan shaders as ordinary Rust functions, on stable Rust.
