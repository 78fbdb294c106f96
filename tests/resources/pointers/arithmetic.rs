//! Computing with addresses, without following them.

use shader::prelude::*;

use crate::support::Random;

const LAST: DevicePtr<Vec3> = DevicePtr::from_words(UVec2::MAX).sub(2);

fn moved([low, high, count]: [u32; 3]) -> [UVec2; 9] {
    let pointer = DevicePtr::<Vec3>::from_words(uvec2(low, high));
    let (unsigned, signed) = (count as usize, count as i32 as isize);
    let slice = DeviceSlice::from_raw_parts(pointer, unsigned);
    let tests = [
        pointer.is_null(),
        pointer == pointer.add(unsigned),
        pointer != DevicePtr::default(),
        slice == DeviceSlice::default(),
        slice.is_empty(),
    ];
    [
        pointer.add(unsigned).to_words(),
        pointer.sub(unsigned).to_words(),
        pointer.offset(signed).to_words(),
        pointer.byte_add(unsigned).to_words(),
        pointer.byte_sub(unsigned).to_words(),
        pointer.byte_offset(signed).to_words(),
        slice.as_ptr().cast::<Mat4>().add(slice.len()).to_words(),
        if count & 1 == 0 { LAST } else { DevicePtr::null() }.to_words(),
        uvec2(tests.iter().fold(0, |bits, test| bits * 2 + *test as u32), 0),
    ]
}

#[test]
fn arithmetic_carries_between_the_words() {
    let edges = [0, 1, 12, 1 << 31, u32::MAX];
    let mut inputs: Vec<_> =
        (0..125).map(|at| [at % 5, at / 5 % 5, at / 25].map(|edge| edges[edge])).collect();
    inputs.extend(Random::new(8).vec(64, |random| [random.u32(), random.u32(), random.u32()]));
    assert_same!(moved, [u32; 3] => [UVec2; 9], inputs);
}

fn through_a_number(address: u64) -> u64 {
    DevicePtr::<u32>::from_address(address).add(3).address()
}

#[test]
fn an_address_converts_to_and_from_a_number() {
    assert_eq!(through_a_number(0x7_ffff_fffc), 0x8_0000_0008);
    assert_same!(through_a_number, u64 => u64, [0, 0x7_ffff_fffc, u64::MAX]);
}
