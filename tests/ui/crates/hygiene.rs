test_generator::entry_with_body! {
    *result = 1;
}

fn main() {}
