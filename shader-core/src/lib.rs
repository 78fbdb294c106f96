//! The buffers, images and intrinsics that shader code names.
