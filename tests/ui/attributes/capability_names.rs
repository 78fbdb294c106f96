use shader::prelude::*;

#[shader(fragment, capabilities(DerivativeControll, int64, Teleportation))]
fn misspelt() {}

#[shader(fragment, capabilities(auto, Int64))]
fn auto_in_a_list() {}

#[shader(fragment, capabilities(auto))]
#[shader(capabilities(Int64))]
fn auto_beside_a_list() {}

#[shader(capabilities(Int64))]
fn declared_on_a_helper() {}

#[shader(needs_capability = "Flaot64")]
fn misspelt_need() {}

fn main() {}
