#!/usr/bin/env -S cargo run --bin app-binary # it's "not Rust {
//! Reports the entry points of every library.

use report::report;
use shader::prelude::*;

#[shader(compute(threads(1)))]
fn in_binary(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = app::edited::helper();
    out[1] = app::edited::included();
    out[2] = old::edited();
}

struct Host;

impl Host {
    fn method(&self) {
        let closure = || {
            fn helper() -> u32 {
                9
            }

            #[shader(compute(threads(1)))]
            fn in_closure(#[shader(storage_buffer)] out: &mut [u32]) {
                out[0] = helper();
            }

            report!(in_closure);
        };
        closure();
    }
}

/// The library's layouts once more, through its export.
#[shader(compute(threads(1)))]
fn exported_paths(#[shader(storage_buffer)] out: &mut [u32]) {
    app::paths::paths(out);
}

#[shader(compute(threads(1)))]
fn exported_includes(#[shader(storage_buffer)] out: &mut [u32]) {
    app::includes::includes(out);
}

fn main() {
    use app::{editions, includes, names, paths};

    Host.method();
    report!(in_binary, exported_paths, exported_includes, app::in_library);
    report!(editions::edition_2024, editions::stamped_by_old);
    report!(includes::includes, includes::in_generated_file, includes::after_edits);
    report!(names::spelling, names::été, names::r#mod::r#match);
    report!(paths::paths, paths::spaced::in_spaced_folder, paths::linked::in_linked_file);
    report!(old::edition_2018, game::through_reexport);
    strict::check_constants();
}
