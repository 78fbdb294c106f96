pub const VALUE: u32 = 6;
