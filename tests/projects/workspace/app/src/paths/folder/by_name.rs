pub const VALUE: u32 = 4;
