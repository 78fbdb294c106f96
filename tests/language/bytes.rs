//! `transmute`, and the functions of `core::ptr` on references.

#![allow(
    unnecessary_transmutes,
    clippy::missing_transmute_annotations,
    reason = "`transmute` is what is tested"
)]

use core::mem::{ManuallyDrop, MaybeUninit, transmute};
use core::ptr;

use shader::prelude::*;

use crate::support::Random;

fn words() -> Vec<[u32; 4]> {
    Random::new(3).vec(64, |random| [(); 4].map(|()| random.edgy_u32()))
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Mixed {
    bytes: [u8; 2],
    short: i16,
    word: MaybeUninit<u32>,
    long: u64,
}

#[derive(Clone, Copy)]
#[repr(u32)]
enum Kind {
    Low = 2,
    High,
}

#[test]
fn transmute_keeps_the_hosts_bytes() {
    fn reinterpret(words: [u32; 4]) -> [u32; 12] {
        // SAFETY: no type here has padding, and the flag and the discriminant are valid.
        unsafe {
            let mixed: Mixed = transmute(words);
            let swapped: UVec4 =
                transmute(Mixed { bytes: [mixed.bytes[1], 7], short: -2, ..mixed });
            let straddling: [[u16; 3]; 2] = transmute([words[0], words[1], words[2]]);
            let floats: Vec2 = transmute([0x3fc0_0000 | words[0] & 0xff, 0x4000_0000_u32]);
            let kind: Kind = transmute(2 + words[1] % 2);
            let flags: [bool; 4] = transmute(words[2] & 0x0101_0101);
            [
                mixed.short as u32,
                mixed.word.assume_init(),
                (mixed.long >> 20) as u32,
                swapped.x,
                swapped.w,
                straddling[1][0].into(),
                transmute(floats.x * floats.y),
                matches!(kind, Kind::High).into(),
                transmute([Kind::Low, Kind::High][words[3] as usize % 2]),
                flags[2].into(),
                transmute([flags[3], true, false, flags[0]]),
                transmute::<_, [i32; 2]>(mixed.long)[1] as u32,
            ]
        }
    }
    assert_same!(reinterpret, [u32; 4] => [u32; 12], words());
}

#[test]
fn references_serve_as_pointers() {
    fn shuffle([mut a, mut b, mut c, d]: [u32; 4]) -> [u32; 4] {
        let mut kept = ManuallyDrop::new(d);
        // SAFETY: each pointer comes from a reference, and leads to one value.
        unsafe {
            ptr::swap(&mut a, &mut b);
            ptr::copy(&a, &mut c, d as usize % 2);
            *kept ^= ptr::replace(&mut a, ptr::read(&c) / 3);
            ptr::write(&mut b, *kept / 5);
            ptr::copy_nonoverlapping(&(b ^ c), &mut c, 1);
        }
        [a, b, c, ManuallyDrop::into_inner(kept)]
    }
    assert_same!(shuffle, [u32; 4] => [u32; 4], words());
}
