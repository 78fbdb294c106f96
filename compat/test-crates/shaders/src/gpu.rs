pub fn side(area: f32) -> f32 {
    libm::sqrtf(area)
}
