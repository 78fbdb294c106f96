//! An index out of range and a division by zero, where the CPU would panic and a shader goes on.

use shader::prelude::*;

use crate::support::map;

#[test]
fn a_read_out_of_range_gives_an_element_and_a_write_is_dropped() {
    fn stray(index: u32) -> [u32; 4] {
        let (index, mut values, mut lanes) = (index as usize, [[1, 2], [3, 4]], uvec2(5, 6));
        values[index][0] = 100;
        values[0][index] += 100;
        lanes[index] = 100;
        let window = &mut values[1][..1];
        window[index - 1] = 100;
        [
            values[0][0] + values[0][1] + values[1][0] + values[1][1],
            lanes.x + lanes.y,
            values[1][index],
            lanes[index],
        ]
    }
    kernel!(on_gpu, stray, u32 => [u32; 4]);
    let Some(found) = map::<u32, [u32; 4]>(&on_gpu::ENTRY, &[2, 1000, u32::MAX]) else { return };
    for [sum, lane_sum, element, lane] in found {
        assert_eq!([sum, lane_sum], [10, 11]);
        assert!([3, 4].contains(&element) && [5, 6].contains(&lane));
    }
}

#[test]
fn a_read_of_an_empty_slice_gives_zero() {
    fn first_after(skipped: u32) -> u32 {
        let values = [7, 8, 9];
        values[skipped as usize..][0]
    }
    kernel!(on_gpu, first_after, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[0, 2, 3, 50]) else { return };
    assert_eq!(found, [7, 9, 0, 0]);
}

#[test]
fn dividing_by_zero_goes_on() {
    fn divide([a, b]: [i32; 2]) -> [i32; 2] {
        [(a / b) ^ (a % b) ^ (a as u32 / b as u32) as i32, 77]
    }
    kernel!(on_gpu, divide, [i32; 2] => [i32; 2]);
    let Some(found) = map::<_, [i32; 2]>(&on_gpu::ENTRY, &[[5, 0], [i32::MIN, -1]]) else { return };
    assert_eq!([found[0][1], found[1][1]], [77, 77]);
}
