pub const VALUE: u32 = 55;
