const AMOUNT: u32 = 1;

#[path = "mounted/kernel.rs"]
mod first;
#[path = "mounted/kernel.rs"]
mod second;

fn main() {}
