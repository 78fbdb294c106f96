local + { const ONE: u32 = 1; ONE }
