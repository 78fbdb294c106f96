/// Stands in the module that includes this file.
fn included() -> u32 {
    shadowed() + 40
}
