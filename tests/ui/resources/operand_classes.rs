use shader::arch::atomic_i_add;
use shader::prelude::*;

fn main() {
    subgroup_i_add(Vec2::ONE);
    subgroup_f_add(1u32);
    subgroup_s_min(1u32);
    subgroup_u_max(-1i32);
    subgroup_logical_and(1u32);
    subgroup_f_add(Mat2::IDENTITY);
    atomic_i_add::<u16, 1, 0>(&mut 1, 1);
}
