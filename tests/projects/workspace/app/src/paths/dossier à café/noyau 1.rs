pub mod sibling;

#[shader::shader(compute(threads(1)))]
pub fn in_spaced_folder(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = sibling::VALUE + super::twin::VALUE;
}
