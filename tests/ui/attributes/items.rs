use shader::prelude::*;

#[shader]
enum Choice {
    Only,
}

#[shader(vertex)]
struct WithArguments {
    #[shader(postion)]
    position: Vec4,
}

#[shader(compute)]
mod with_arguments {}

#[shader]
fn helper(#[shader(flat)] _cell: u32) {}

#[shader(vertex)]
fn generic<T>() {}

#[shader(vertex)]
async fn asynchronous() {}

impl Choice {
    #[shader(vertex)]
    fn method(&self) {}
}

mod inner {
    shader::export!();
}

shader::export!(inner);

fn main() {}
