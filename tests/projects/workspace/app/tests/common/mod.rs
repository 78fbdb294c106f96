pub const VALUE: u32 = 12;
