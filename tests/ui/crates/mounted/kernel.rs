#[shader::shader(compute(threads(1)))]
pub fn run(#[shader(storage_buffer)] result: &mut u32) {
    *result = super::AMOUNT;
}
