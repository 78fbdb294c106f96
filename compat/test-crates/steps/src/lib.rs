#![no_std]

pub fn whole(x: f32) -> f32 {
    x as i32 as f32
}
