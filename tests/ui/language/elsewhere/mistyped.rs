pub fn brightness(level: u32) -> f32 {
    level
}
