//! A Gaussian blur of 9 × 9 pixels, along rows and then along columns of a tile in workgroup memory.

use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

const SIDE: usize = 16;
const WEIGHTS: [f32; 9] = [0.028, 0.066, 0.124, 0.18, 0.204, 0.18, 0.124, 0.066, 0.028];
const RADIUS: usize = WEIGHTS.len() / 2;
/// The side of a tile with the border that it depends on.
const WIDE: usize = SIDE + 2 * RADIUS;

both_ways!(
    #[shader(compute(threads(SIDE, SIDE)))]
    pub fn blur(
        #[shader(workgroup_id)] group: UVec3,
        #[shader(local_invocation_id)] id: UVec3,
        #[shader(push_constant)] size: &UVec2,
        #[shader(workgroup)] tile: &mut [[Vec4; WIDE]; WIDE],
        #[shader(workgroup)] rows: &mut [[Vec4; SIDE]; WIDE],
        #[shader(storage_buffer)] picture: &[Vec4],
        #[shader(storage_buffer)] blurred: &mut [Vec4],
    ) {
        let (x, y, corner) = (id.x as usize, id.y as usize, group.xy() * SIDE as u32);
        for index in (y * SIDE + x..WIDE * WIDE).step_by(SIDE * SIDE) {
            let (column, row) = (index % WIDE, index / WIDE);
            tile[row][column] = picture[source(corner, column, row, *size)];
        }
        workgroup_memory_barrier_with_group_sync();
        for row in (y..WIDE).step_by(SIDE) {
            rows[row][x] = weigh(|tap| tile[row][x + tap]);
        }
        workgroup_memory_barrier_with_group_sync();
        let pixel = corner + id.xy();
        if pixel.cmplt(*size).all() {
            blurred[(pixel.y * size.x + pixel.x) as usize] = weigh(|tap| rows[y + tap][x]);
        }
    }
);

/// The index of a pixel, counted from the start of the border around `corner`. The picture's edge repeats.
fn source(corner: UVec2, column: usize, row: usize, size: UVec2) -> usize {
    let pixel = corner.as_ivec2() + ivec2(column as i32, row as i32) - RADIUS as i32;
    let inside = pixel.clamp(IVec2::ZERO, size.as_ivec2() - 1).as_uvec2();
    (inside.y * size.x + inside.x) as usize
}

fn weigh(color_at: impl Fn(usize) -> Vec4) -> Vec4 {
    WEIGHTS.iter().enumerate().map(|(tap, &weight)| color_at(tap) * weight).sum()
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let size = bench.choose(uvec2(7680, 4320), uvec2(40, 27));
    let data = Data::fractions(4 * size.element_product(), 1);
    let (picture, blurred) = (data.upload(&bench.device)?, bench.device.zeroed_buffer(data.count)?);
    let groups = size.map(|length| length.div_ceil(SIDE as u32)).extend(1).into();
    let dispatch = Dispatch::new(variants!(blur), groups, [(&picture).into(), (&blurred).into()]);
    Ok(Contest {
        size: format!("{} × {}", size.x, size.y),
        work: dispatch.push_constants(&size).into(),
        output: Output::Zeroed(blurred),
        expected: Box::new(move |index| {
            let pixel = super::position(index / 4, size);
            let channel = |column, row| data.at(4 * source(pixel, column, row, size) + index % 4);
            weigh(|row| weigh(|column| Vec4::splat(channel(column, row)))).x.to_bits()
        }),
        agreement: Agreement::Floats(1e-5),
    })
}
