//! Task and mesh shaders.

use shader::prelude::*;
use shader::runtime::{DrawState, Topology};

use crate::scene::{around, refused, row, show};
use crate::support::assert_all_close;

#[shader]
#[derive(Clone, Copy)]
struct Corner {
    #[shader(position)]
    position: Vec4,
    height: f32,
}

#[shader]
#[derive(Clone, Copy)]
struct Face {
    #[shader(primitive_triangle_indices_ext)]
    corners: UVec3,
    #[shader(cull_primitive_ext)]
    is_hidden: bool,
    #[shader(primitive_id)]
    id: u32,
    tint: Vec2,
}

#[shader(mesh_ext(
    threads(4),
    output_vertices = 12,
    output_primitives_ext = 4,
    output_triangles_ext
))]
fn teeth(
    #[shader(local_invocation_index)] tooth: u32,
    #[shader(push_constant)] count: &u32,
    #[shader(workgroup)] squares: &mut [f32; 4],
    corners: &mut [Corner; 12],
    #[shader(per_primitive_ext)] faces: &mut [Face; 4],
) {
    set_mesh_outputs_ext(3 * *count, *count);
    squares[tooth as usize] = (tooth * tooth) as f32;
    workgroup_memory_barrier_with_group_sync();
    if tooth < *count {
        for (number, corner) in (0..).zip(&mut corners[3 * tooth as usize..][..3]) {
            *corner = Corner { position: around(tooth, number), height: (number / 2) as f32 };
        }
        faces[tooth as usize] = Face {
            corners: uvec3(0, 1, 2) + 3 * tooth,
            is_hidden: tooth == 1,
            id: tooth + 100,
            tint: vec2(squares[3 - tooth as usize], 7.0),
        };
    }
}

#[shader(fragment, capabilities(MeshShadingEXT))]
fn shade(
    height: f32,
    #[shader(per_primitive_ext)] tint: Vec2,
    #[shader(primitive_id)] id: u32,
) -> Vec4 {
    vec4(height, tint.x, tint.y, id as f32)
}

#[test]
fn a_mesh_has_values_for_each_vertex_and_each_primitive() {
    let gpu = gpu!(teeth, shade);
    let pipeline =
        gpu.graphics_pipeline_with((teeth::Shader, shade::Shader), DrawState::default()).unwrap();
    let all = [[0.5, 9.0, 7.0, 100.0], [0.0; 4], [0.5, 1.0, 7.0, 102.0], [0.5, 0.0, 7.0, 103.0]];
    for count in [3, 4, 1000] {
        let mut target = row(&gpu);
        pipeline
            .draw_meshes(&mut target, [1; 3], (teeth::Bindings { count }, shade::Bindings {}))
            .unwrap();
        let expected =
            [0, 1, 2, 3].map(|tooth| if tooth < count { all[tooth as usize] } else { [0.0; 4] });
        assert_all_close(&target.read().unwrap(), &expected, 1e-3);
    }
}

struct Chosen {
    pixels: [u32; 4],
    shade: f32,
}

#[shader(task_ext(threads(4)))]
fn choose(
    #[shader(local_invocation_index)] pixel: u32,
    #[shader(push_constant)] wanted: &u32,
    #[shader(workgroup)] count: &AtomicU32,
    #[shader(task_payload_workgroup_ext)] chosen: &mut Chosen,
) {
    if *wanted == 0 {
        return;
    }
    assert!(*wanted < 32);
    if pixel == 0 {
        count.store(0, Ordering::Relaxed);
        chosen.shade = 0.25;
    }
    workgroup_memory_barrier_with_group_sync();
    assert!(pixel != 3 || *wanted < 16);
    if *wanted >> pixel & 1 == 1 {
        chosen.pixels[count.fetch_add(1, Ordering::Relaxed) as usize] = pixel;
    }
    workgroup_memory_barrier_with_group_sync();
    launch_if_any(count.load(Ordering::Relaxed), chosen);
    chosen.shade = 100.0;
}

#[inline(never)]
fn launch_if_any(count: u32, chosen: &mut Chosen) {
    if count > 0 {
        emit_mesh_tasks_ext_payload(count, 1, 1, chosen)
    }
}

#[shader(mesh_ext(
    threads(1),
    output_vertices = 3,
    output_primitives_ext = 1,
    output_triangles_ext
))]
fn fill(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(task_payload_workgroup_ext)] chosen: &Chosen,
    #[shader(position)] positions: &mut [Vec4; 3],
    #[shader(primitive_triangle_indices_ext)] triangles: &mut [UVec3; 1],
    colors: &mut [Vec4; 3],
) {
    let pixel = chosen.pixels[group.x as usize];
    set_mesh_outputs_ext(3, 1);
    *positions = [0, 1, 2].map(|corner| around(pixel, corner));
    colors.fill(Vec4::splat(pixel as f32 + chosen.shade));
    triangles[0] = uvec3(0, 1, 2);
}

#[test]
fn a_task_chooses_the_meshes_and_hands_them_its_payload() {
    let gpu = gpu!(choose, fill, show);
    let stages = (choose::Shader, fill::Shader, show::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    // In the last two cases one invocation panics and the others go on without it, and then all panic.
    for (wanted, drawn) in
        [(0b1010, 0b1010), (0b1111, 0b1111), (0, 0), (0b1_1101, 0b0101), (0b10_0001, 0)]
    {
        let mut target = row(&gpu);
        let bindings = (choose::Bindings { wanted }, fill::Bindings {}, show::Bindings {});
        pipeline.draw_meshes(&mut target, [1; 3], bindings).unwrap();
        let expected =
            [0, 1, 2, 3].map(|pixel| [(drawn >> pixel & 1) as f32 * (pixel as f32 + 0.25); 4]);
        assert_all_close(&target.read().unwrap(), &expected, 1e-4);
    }
}

#[test]
fn a_draw_of_meshes_has_no_topology_and_a_limited_grid() {
    let gpu = gpu!(teeth, shade);
    let build = |state| gpu.graphics_pipeline_with((teeth::Shader, shade::Shader), state);
    refused(build(DrawState::default().topology(Topology::Lines)), "leave the topology out");
    let bindings = (teeth::Bindings { count: 1 }, shade::Bindings {});
    let pipeline = build(DrawState::default()).unwrap();
    refused(
        pipeline.draw_meshes(&mut row(&gpu), [60_000; 3], bindings),
        "the workgroups of a draw",
    );
}
