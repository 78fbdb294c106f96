include!("inner/modules.rs");
