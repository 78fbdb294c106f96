//! A fragment shader that lights a wall of bumps, from smooth to rough and from paint to metal, with the GGX model.

use core::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use path_tracer_math::Random;
use shader::float::vec4_to_u8x4_unorm;
use shader::interface::Entry;
use shader::prelude::*;
use shader::runtime::{DrawState, Geometry, Targets, format::Rgba8, shape::D2};

use crate::Result;
use crate::contest::{Bench, Contest, Job, Work};
use crate::data::Data;
use crate::output::{Agreement, Output};

const EYE: Vec3 = vec3(0.5, 0.5, 1.5);
const ALBEDO: Vec3 = vec3(0.9, 0.45, 0.2);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    position: Vec4,
    color: Vec4,
}

struct Surface {
    point: Vec3,
    normal: Vec3,
    roughness: f32,
    metalness: f32,
}

/// One triangle that covers the picture.
#[shader(vertex)]
fn cover(#[shader(vertex_index)] index: u32, #[shader(position)] clip: &mut Vec4) {
    *clip = vec4((index & 1) as f32 * 4.0 - 1.0, (index & 2) as f32 * 2.0 - 1.0, 0.0, 1.0);
}

both_ways!(
    #[shader(fragment)]
    pub fn pbr(
        #[shader(frag_coord)] pixel: Vec4,
        #[shader(push_constant)] size: &Vec2,
        #[shader(storage_buffer)] lights: &[Light],
    ) -> Vec4 {
        let surface = Surface::at(pixel.xy() / *size);
        let view = (EYE - surface.point).normalize();
        let radiance: Vec3 = lights.iter().map(|light| surface.reflect(light, view)).sum();
        (radiance / (radiance + 1.0)).powf(1.0 / 2.2).extend(1.0)
    }
);

impl Surface {
    fn at(place: Vec2) -> Self {
        Self {
            point: place.extend(0.0),
            normal: ((place * 8.0).fract() - 0.5).extend(0.6).normalize(),
            roughness: 0.2 + 0.7 * place.x,
            metalness: place.y,
        }
    }

    /// What it sends towards `view` of one light.
    fn reflect(&self, light: &Light, view: Vec3) -> Vec3 {
        let offset = light.position.xyz() - self.point;
        let incoming = offset.normalize();
        let halfway = (incoming + view).normalize();
        let lit = self.normal.dot(incoming).max(0.0);
        let seen = self.normal.dot(view).max(0.0);
        let aligned = self.normal.dot(halfway).max(0.0);

        let spread = self.roughness.powi(4);
        let distribution = spread / (PI * (aligned * aligned * (spread - 1.0) + 1.0).powi(2));
        let k = (self.roughness + 1.0).powi(2) / 8.0;
        let visibility = 0.25 / ((lit * (1.0 - k) + k) * (seen * (1.0 - k) + k));
        let head_on = Vec3::splat(0.04).lerp(ALBEDO, self.metalness);
        let fresnel = head_on + (1.0 - head_on) * (1.0 - halfway.dot(view)).max(0.0).powi(5);
        let diffuse = (1.0 - fresnel) * (1.0 - self.metalness) * ALBEDO / PI;
        let specular = fresnel * (distribution * visibility);
        (diffuse + specular) * light.color.xyz() * (lit / offset.length_squared())
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let size = bench.choose(uvec2(3840, 2160), uvec2(64, 40));
    let data = Data::new(64, 1, |random| Light {
        position: random.in_square().extend(0.3 + random.fraction()).extend(1.0),
        color: (random.direction().abs() * 0.1).extend(1.0),
    });
    let (device, lights) = (bench.device.clone(), data.upload(&bench.device)?);
    let mut picture = device.texture::<D2, Rgba8>([size.x, size.y])?;
    let (targets, extent) = (Targets::from(&mut picture), size.as_vec2());
    let drawing = move |fragment: Entry| -> Result<Job> {
        // SAFETY: every side has the interface of `pbr`, and reads only the lights that there are.
        let pipeline = unsafe {
            device.graphics_pipeline_from_entries::<(cover::Shader, pbr::Shader)>(
                &[cover::ENTRY, fragment],
                DrawState::default(),
            )
        }?;
        let (targets, lights) = (targets.clone(), lights.clone());
        Ok(Box::new(move |commands| {
            let bindings = (cover::Bindings {}, pbr::Bindings { size: &extent, lights: &lights });
            Ok(commands.draw(&pipeline, &targets, &Geometry::generated(3), bindings)?)
        }))
    };
    Ok(Contest {
        size: format!("{} × {}, {} lights", size.x, size.y, data.count),
        work: Work::Draw(Box::new(variants!(pbr)), Box::new(drawing)),
        output: Output::Picture(picture, size.element_product() as usize),
        expected: Box::new(move |index| {
            let center = super::position(index, size).as_vec2() + 0.5;
            vec4_to_u8x4_unorm(pbr(vec4(center.x, center.y, 0.0, 1.0), &extent, &data.period))
        }),
        agreement: Agreement::Pixels,
    })
}
