//! Crates of any size, in which no two functions are the same.

use crate::package::Module;

/// A library of `helpers` functions of ten lines, and `entries` entry points that call `calls` of them each.
pub fn modules(helpers: usize, entries: usize, calls: usize) -> [Module; 2] {
    let library: String = (0..helpers).map(helper).collect();
    let called = |entry| (0..calls).map(move |call| (entry + call * helpers / calls) % helpers);
    let entries: String = (0..entries).map(|number| entry(number, called(number))).collect();
    [("library", library), ("entries", entries)].map(|(name, items)| Module {
        name: name.to_owned(),
        text: format!("use shader::prelude::*;\n{items}"),
    })
}

fn helper(number: usize) -> String {
    format!(
        "
pub fn helper_{number}(point: Vec3, scale: f32) -> Vec3 {{
    let mut sum = point * {number}.5;
    for step in 0..4 {{
        let moved = sum + Vec3::splat(step as f32 * scale);
        let weight = moved.dot(point).abs().min({number}.25);
        sum += if weight > 0.5 {{ moved.normalize() * weight }} else {{ moved.cross(point) }};
    }}
    vec3(sum.x.sin(), sum.y.max(scale), sum.z)
}}
"
    )
}

fn entry(number: usize, called: impl Iterator<Item = usize>) -> String {
    let calls = called
        .map(|helper| format!("    point = crate::library::helper_{helper}(point, *scale);\n"));
    let calls: String = calls.collect();
    format!(
        "
#[shader(compute(threads(64)))]
pub fn entry_{number}(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] scale: &f32,
    #[shader(storage_buffer)] points: &mut [Vec4],
) {{
    let mut point = points[id.x as usize].truncate();
{calls}    points[id.x as usize] = point.extend({number}.0);
}}
"
    )
}
