#[shader::shader(compute(threads(1)))]
fn in_example(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = app::edited::helper();
}

#[test]
fn report() {
    report::report!(in_example);
}

fn main() {}
