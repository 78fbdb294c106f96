pub mod child;

#[shader::shader(compute(threads(1)))]
pub fn in_linked_file(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = child::VALUE + super::twin::VALUE;
}
