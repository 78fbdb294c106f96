pub const VALUE: u32 = 5;
