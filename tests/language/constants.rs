//! Constants, `const fn` and statics, evaluated at compile time.

use shader::prelude::*;

const fn crc_table<const N: usize>() -> [u32; N] {
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        let (mut value, mut bit) = (index as u32, 0);
        while bit < 8 {
            value = if value & 1 == 1 { 0xedb8_8320 ^ (value >> 1) } else { value >> 1 };
            bit += 1;
        }
        table[index] = value;
        index += 1;
    }
    table
}

#[test]
fn a_const_fn_builds_a_table() {
    const SIZE: usize = 1 << 8;
    static TABLE: [u32; SIZE] = crc_table();
    const SHORT: &[u32] = &crc_table::<{ SIZE / 64 }>();
    fn run(n: u32) -> [u32; 3] {
        [TABLE[n as usize * 4], SHORT[n as usize % SHORT.len()], crc_table::<2>()[n as usize % 2]]
    }
    check!(run => [u32; 3]);
}

#[test]
fn constants_hold_structs_vectors_and_references() {
    #[derive(Clone, Copy, PartialEq)]
    struct Light {
        direction: Vec3,
        power: Option<u32>,
    }
    impl Light {
        const fn new(height: f32) -> Self {
            Self {
                direction: vec3(0.5, height * 2.0, core::f32::consts::PI),
                power: if height > 1.0 { Some(9) } else { None },
            }
        }
    }
    const LIGHTS: [Light; 2] = [Light::new(0.25), Light::new(7.0 % 4.0)];
    const FAVOURITE: &Light = &LIGHTS[1];
    const ROWS: [&[u32]; 2] = [&[1, 2, 3], &[4]];
    const ORIGIN: UVec2 = UVec2::new(1, 0);
    fn run(n: u32) -> [f32; 4] {
        let light = LIGHTS[n as usize % 2];
        let mut copy = LIGHTS;
        copy[0].direction.x = n as f32;
        let row = ROWS[n as usize % 2];
        let matched = match uvec2(n, 0) {
            ORIGIN => 1.0,
            _ => const { 2.0 * 3.0 },
        };
        [
            light.direction.y + light.power.unwrap_or(1) as f32,
            (light == *FAVOURITE) as u32 as f32 + matched,
            copy[0].direction.x + LIGHTS[0].direction.x,
            row[row.len() - 1] as f32,
        ]
    }
    check!(run => [f32; 4]);
}

#[test]
fn sizes_are_the_hosts() {
    #[repr(C)]
    struct Vertex(Vec3, u8, Vec4);
    const WORDS: usize = size_of::<Vertex>() / size_of::<u32>();
    fn run(n: u32) -> [u32; 3] {
        [
            [n; WORDS].len() as u32,
            core::mem::align_of::<Vertex>() as u32,
            size_of::<[Mat3; 2]>() as u32 + n,
        ]
    }
    check!(run => [u32; 3]);
}

#[test]
fn a_panic_that_a_constant_avoids_is_not_in_the_shader() {
    const fn logarithm(mut value: u32) -> u32 {
        assert!(value.is_power_of_two());
        let mut count = 0;
        while value > 1 {
            (value, count) = (value / 2, count + 1);
        }
        count
    }
    const SHIFT: u32 = logarithm(1024);
    fn run(n: u32) -> u32 {
        n << SHIFT
    }
    check!(run);
}

#[test]
fn a_byte_string_is_an_array() {
    const WORD: &[u8] = b"shader\xff";
    const DIGITS: [u8; 3] = *b"012";
    fn run(n: u32) -> u32 {
        u32::from(WORD[n as usize % WORD.len()]) + u32::from(DIGITS[n as usize % 3] - b'0')
    }
    check!(run);
}
