//! Moves particles in a compute shader and draws them from the same buffer, all in one submission.

mod common;

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;
use shader::runtime::vertex::PerInstance;
use shader::runtime::{
    Blend, Device, DrawState, Geometry, Topology, format::Rgba8, shape::D2, vertex_fields,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Particle {
    center: Vec2,
    velocity: Vec2,
}

vertex_fields!(Particle { center, velocity });

impl Particle {
    /// Falls towards the middle for a moment.
    fn advance(&mut self, seconds: f32) {
        let softened = self.center.length_squared() + 0.02;
        self.velocity -= self.center * (0.1 * seconds / (softened * softened.sqrt()));
        self.center += self.velocity * seconds;
    }
}

#[shader(compute(threads(64)))]
fn advance(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] seconds: &f32,
    #[shader(storage_buffer)] particles: &mut [Particle],
) {
    if let Some(particle) = particles.get_mut(id.x as usize) {
        particle.advance(*seconds);
    }
}

/// Makes a small square of each particle.
#[shader(vertex)]
fn square(
    #[shader(vertex_index)] vertex: u32,
    center: Vec2,
    velocity: Vec2,
    #[shader(position)] clip: &mut Vec4,
    corner: &mut Vec2,
    tint: &mut Vec3,
) {
    *corner = uvec2(vertex % 2, vertex / 2).as_vec2() * 2.0 - 1.0;
    *clip = (center + *corner * 0.012).extend(0.0).extend(1.0);
    *tint = vec3(0.1, 0.2, 0.6)
        .lerp(vec3(0.6, 0.3, 0.08), (velocity.length() * 4.0 - 1.4).clamp(0.0, 1.0));
}

#[shader(fragment)]
fn glow(corner: Vec2, tint: Vec3) -> Vec4 {
    (tint * (1.0 - corner.length()).max(0.0)).extend(0.0)
}

const COUNT: u32 = 8000;
const STEPS: u32 = 100;
const STEP_SECONDS: f32 = 0.03;
const SIZE: u32 = 512;

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let start: Vec<Particle> = (0..COUNT).map(on_an_arm).collect();
    let device = Device::new()?;
    let mut particles = device.buffer(&start)?;
    let mut picture = device.texture::<D2, Rgba8>([SIZE, SIZE])?;
    let physics = device.compute_pipeline(advance::Shader)?;
    let state = DrawState::default().topology(Topology::TriangleStrip).blend(Blend::Add);
    let sparks = device.graphics_pipeline_with((square::Shader, glow::Shader), state)?;

    // Each command sees what those before it wrote, with no barrier to write by hand.
    let mut commands = device.commands()?;
    commands.timestamp()?;
    for _ in 0..STEPS {
        let bindings = advance::Bindings { seconds: STEP_SECONDS, particles: &mut particles };
        commands.dispatch(&physics, physics.groups_for([COUNT, 1, 1]), bindings)?;
    }
    commands.clear(&mut picture, [0.0, 0.0, 0.02, 1.0])?;
    let squares = Geometry::new(PerInstance(&particles)).vertices(4);
    commands.draw(&sparks, &mut picture, &squares, (square::Bindings {}, glow::Bindings {}))?;
    commands.timestamp()?;
    let time = commands.run()?.total();

    let pixels = picture.read()?;
    arguments.save([SIZE, SIZE], &pixels)?;
    for (mut expected, found) in start.into_iter().zip(particles.read()?) {
        (0..STEPS).for_each(|_| expected.advance(STEP_SECONDS));
        assert!(
            found.center.abs_diff_eq(expected.center, 1e-3),
            "{} is not {}",
            found.center,
            expected.center
        );
        let pixel = ((found.center + 1.0) / 2.0 * SIZE as f32).as_uvec2();
        let [red, _, blue, _] = pixels[(pixel.y * SIZE + pixel.x) as usize];
        assert!(red.max(blue) > 40, "nothing is drawn at {pixel}");
    }
    println!(
        "{}: {COUNT} particles are drawn where the CPU puts them, after {time:.1?}",
        device.name()
    );
    Ok(())
}

/// A particle on one of two straight arms, in a nearly round orbit.
fn on_an_arm(index: u32) -> Particle {
    let scatter = |key: u32| (index * index).wrapping_mul(key) as f32 / u32::MAX as f32;
    let radius = 0.08 + 0.8 * (index as f32 / COUNT as f32).powf(1.3);
    let angle = (index % 2) as f32 * std::f32::consts::PI
        + (scatter(0x9e37_79b9) + scatter(0x85eb_ca6b) - 1.0) * 0.9;
    let outwards = Vec2::from_angle(angle);
    let speed = radius * (0.1 / (radius * radius + 0.02).powf(1.5)).sqrt();
    Particle { center: outwards * radius, velocity: outwards.perp() * speed }
}
