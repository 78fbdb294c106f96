//! Hand-built and random IR, through the passes and the writer.

mod device;
mod evaluation;
mod operations;
mod passes;
mod program;
mod random;
mod support;
mod uniformity;
