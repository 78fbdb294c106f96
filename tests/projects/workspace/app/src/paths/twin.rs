pub const VALUE: u32 = 8;
