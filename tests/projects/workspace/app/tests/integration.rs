mod common;

#[shader::shader(compute(threads(1)))]
fn in_integration_test(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = common::VALUE;
}

#[test]
fn report() {
    report::report!(in_integration_test);
}
