//! Hands entry points to the test that built them.

/// Runs each entry point on the CPU, and writes a file with its results and its module.
#[macro_export]
macro_rules! report {
    ($($($entry:ident)::+),* $(,)?) => {$(
        $crate::write($($entry)::+::ENTRY_POINT, $($entry)::+, $($entry)::+::SPIRV);
    )*};
}

/// Writes the words of sixteen results and then those of the module, into the folder that `REPORTS` names.
pub fn write(name: &std::ffi::CStr, on_cpu: fn(&mut [u32]), module: &[u32]) {
    let mut words = vec![0; 16];
    on_cpu(&mut words);
    words.extend(module);
    let folder = std::path::PathBuf::from(std::env::var_os("REPORTS").unwrap());
    std::fs::write(folder.join(name.to_str().unwrap()), bytemuck::cast_slice(&words)).unwrap();
}
