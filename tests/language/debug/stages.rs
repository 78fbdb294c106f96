//! Panics and prints in the stages other than compute.

use shader::prelude::*;
use shader::runtime::debug::Invocation;
use shader::runtime::format::R32f;
use shader::runtime::shape::D2;
use shader::runtime::{DrawState, Error, Geometry, Texture};

#[shader(vertex, debug)]
fn cover(#[shader(vertex_index)] index: u32, #[shader(position)] position: &mut Vec4) {
    let corners = [vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)];
    *position = corners[index as usize].extend(0.0).extend(1.0);
}

#[shader(fragment, debug)]
fn look_up(#[shader(frag_coord)] pixel: Vec4, #[shader(storage_buffer)] table: &[f32]) -> f32 {
    let value = table[pixel.x as usize + 3 * pixel.y as usize];
    println!("{value}");
    value + pixel.x.dfdx()
}

#[test]
fn a_draw_names_the_vertex_or_the_pixel() {
    let gpu = gpu!(cover, look_up);
    let pipeline = gpu.graphics_pipeline(cover::Shader, look_up::Shader).unwrap();
    let mut target: Texture<D2, R32f> = gpu.texture([3, 1]).unwrap();
    let mut draw = |vertices, table: &[f32]| {
        let (table, mut commands) = (gpu.buffer(table).unwrap(), gpu.commands().unwrap());
        let bindings = (cover::Bindings {}, look_up::Bindings { table: &table });
        commands.draw(&pipeline, &mut target, &Geometry::generated(vertices), bindings).unwrap();
        commands.output().unwrap()
    };

    let panic = draw(2 * 3, &[1.0; 3]).panic.unwrap();
    assert!(matches!(panic.invocation, Invocation::Vertex { index: 3..6, instance: 0 }), "{panic}");
    assert_eq!(panic.entry_point, "cover");

    let Err(Error::Panic(panic)) = draw(3, &[1.0; 2]).report() else { panic!("it did not panic") };
    assert_eq!(
        (&*panic.entry_point, panic.invocation, panic.count),
        ("look_up", Invocation::Pixel([2, 0]), 1)
    );

    // The helpers beside and below the target index past the table. They say nothing, and still give derivatives.
    let output = draw(3, &[10.0, 20.0, 30.0]);
    let mut prints =
        Vec::from_iter(output.prints.iter().map(|print| (print.invocation, print.text.trim())));
    prints.sort_unstable();
    assert_eq!(
        prints,
        [(0, "10"), (1, "20"), (2, "30")].map(|(x, text)| (Invocation::Pixel([x, 0]), text))
    );
    assert_eq!(output.panic, None);
    assert_eq!(target.read().unwrap(), [11.0, 21.0, 31.0]);
}

#[test]
fn a_ray_tracing_pipeline_names_the_launch() {
    #[shader(ray_generation, debug)]
    fn camera(#[shader(launch_id)] id: UVec3) {
        assert_ne!(id.xy(), uvec2(2, 1));
    }
    let gpu = gpu!(camera);
    let result =
        gpu.ray_pipeline(camera::Shader).unwrap().trace_rays([4, 2, 1], camera::Bindings {});
    let Err(Error::Panic(panic)) = result else { panic!("{result:?}") };
    assert_eq!((panic.invocation, panic.count), (Invocation::Launch([2, 1, 0]), 1));
}

#[test]
fn a_geometry_shader_names_the_primitive_and_the_invocation() {
    #[shader(
        geometry(triangles, output_triangle_strip, output_vertices = 3, invocations = 2),
        debug
    )]
    fn split(#[shader(invocation_id)] invocation: u32) {
        assert!(invocation == 0);
    }
    #[shader(fragment)]
    fn white() -> f32 {
        1.0
    }
    let gpu = gpu!(cover, split, white);
    let stages = (cover::Shader, split::Shader, white::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    let mut target: Texture<D2, R32f> = gpu.texture([1, 1]).unwrap();
    let bindings = (cover::Bindings {}, split::Bindings {}, white::Bindings {});
    let result = pipeline.draw(&mut target, &Geometry::generated(3), bindings);
    let Err(Error::Panic(panic)) = result else { panic!("{result:?}") };
    assert_eq!(panic.invocation, Invocation::Primitive { id: 0, invocation: 1 });
}
