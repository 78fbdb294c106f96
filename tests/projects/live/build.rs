//! Generates a file, so that a shader depends on a variable that is set only while the crate builds.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    std::fs::write(folder.join("generated.rs"), "7").unwrap();
}
