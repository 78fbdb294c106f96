//! Where the compiler cannot be sure that it sees the program that rustc sees, it refuses.

use shader::prelude::*;

mod defaults {
    pub const SCALE: f32 = 1.0;
}

mod hidden_by_a_macro {
    #[allow(unused_imports)]
    use super::defaults::*;

    thread_local!(static SCALE: f32 = 2.0);

    #[shader::shader(fragment)]
    fn glob_name() -> u32 {
        size_of_val(&SCALE) as u32
    }
}

mod constant_from_elsewhere {
    use std::io::ErrorKind::*;

    fn classify(kind: Option<std::io::ErrorKind>) -> u32 {
        matches!(kind, Some(NotFound)) as u32
    }

    #[shader::shader(fragment)]
    fn pattern_name() -> u32 {
        match None {
            Some(NotFound) => 1,
            other => classify(other),
        }
    }
}

#[shader(fragment)]
fn foreign_macro() -> u32 {
    line!()
}

#[shader(fragment)]
fn host_crate(x: f32) -> u32 {
    bytemuck::cast(x)
}

#[derive(Hash)]
struct Key(u32);

struct Sum(u64);

impl std::hash::Hasher for Sum {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }
}

#[shader(fragment)]
fn derived_elsewhere() {
    use std::hash::Hash;
    Key(1).hash(&mut Sum(0));
}

fn main() {}
