//! Drawing several views at once.

use shader::prelude::*;
use shader::runtime::format::Rgba32f;
use shader::runtime::shape::D2Array;
use shader::runtime::{DrawState, Geometry};

use crate::scene::{WIDTH, around, refused, show};
use crate::support::assert_all_close;

#[shader(vertex, capabilities(MultiView))]
fn shift(
    #[shader(vertex_index)] corner: u32,
    #[shader(view_index)] view: u32,
    #[shader(position)] position: &mut Vec4,
) -> f32 {
    *position = around(view + 1, corner);
    view as f32 + 10.0
}

#[shader(fragment, capabilities(MultiView))]
fn tell(value: f32, #[shader(view_index)] view: u32) -> Vec4 {
    vec4(value, view as f32, 0.0, 1.0)
}

#[test]
fn each_layer_is_drawn_with_its_own_index() {
    let gpu = gpu!(shift, tell);
    let state = DrawState::default().multiview(true);
    let pipeline = gpu.graphics_pipeline_with((shift::Shader, tell::Shader), state).unwrap();
    let mut views = gpu.texture::<D2Array, Rgba32f>([WIDTH, 1, 3]).unwrap();
    pipeline
        .draw(&mut views, &Geometry::generated(3), (shift::Bindings {}, tell::Bindings {}))
        .unwrap();
    let mut expected = [[0.0; 4]; 3 * WIDTH as usize];
    for view in 0..3 {
        expected[view * WIDTH as usize + view + 1] = [view as f32 + 10.0, view as f32, 0.0, 1.0];
    }
    assert_all_close(&views.read().unwrap(), &expected, 1e-4);

    let mut too_many = gpu.texture::<D2Array, Rgba32f>([WIDTH, 1, 33]).unwrap();
    let bindings = (shift::Bindings {}, tell::Bindings {});
    refused(pipeline.draw(&mut too_many, &Geometry::generated(3), bindings), "the views of a draw");
}

#[shader(vertex, capabilities(ShaderLayer))]
fn layered(#[shader(position)] position: &mut Vec4, #[shader(layer)] layer: &mut u32) -> Vec4 {
    (*position, *layer) = (Vec4::W, 1);
    Vec4::ONE
}

#[test]
fn a_view_cannot_choose_its_layer() {
    let gpu = gpu!(layered, show);
    let state = DrawState::default().multiview(true);
    refused(gpu.graphics_pipeline_with((layered::Shader, show::Shader), state), "writes `layer`");
}
