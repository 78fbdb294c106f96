//! Panics and prints in a draw.

use shader::prelude::*;
use shader::runtime::debug::Invocation;
use shader::runtime::format::R32f;
use shader::runtime::shape::D2;
use shader::runtime::{Error, Geometry, Texture};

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
