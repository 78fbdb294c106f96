pub fn from_helper() -> u32 {
    200
}

pub fn green() -> f32 {
    0.2
}
