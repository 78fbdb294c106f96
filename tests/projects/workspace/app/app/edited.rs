pub const VALUE: u32 = 9;
