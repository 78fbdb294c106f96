//! A metallic-roughness surface under point lights, with fog and tone mapping.

use core::f32::consts::PI;

use shader::prelude::*;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Light {
    pub position: Vec3,
    pub range: f32,
    pub color: Vec3,
    pub intensity: f32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Scene {
    pub eye: Vec3,
    pub exposure: f32,
    pub ambient: Vec3,
    pub fog: f32,
    pub albedo: Vec3,
    pub roughness: f32,
    pub emissive: Vec3,
    pub metallic: f32,
}

fn distribution(alignment: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let squared = alpha * alpha;
    let spread = alignment * alignment * (squared - 1.0) + 1.0;
    squared / (PI * spread * spread)
}

fn masking(cosine: f32, roughness: f32) -> f32 {
    let slope = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    cosine / (cosine * (1.0 - slope) + slope)
}

fn fresnel(cosine: f32, head_on: Vec3) -> Vec3 {
    let grazing = (1.0 - cosine).clamp(0.0, 1.0);
    let squared = grazing * grazing;
    head_on + (Vec3::ONE - head_on) * (squared * squared * grazing)
}

fn falloff(distance: f32, range: f32) -> f32 {
    let ratio = distance / range;
    let window = (1.0 - ratio * ratio * ratio * ratio).clamp(0.0, 1.0);
    window * window / (distance * distance + 0.01)
}

fn reflected(scene: &Scene, normal: Vec3, view: Vec3, towards: Vec3) -> Vec3 {
    let halfway = (view + towards).normalize();
    let lit = normal.dot(towards).max(0.0);
    let seen = normal.dot(view).max(0.001);
    let head_on = Vec3::splat(0.04).lerp(scene.albedo, scene.metallic);
    let mirrored = fresnel(halfway.dot(view).max(0.0), head_on);
    let facets = distribution(normal.dot(halfway).max(0.0), scene.roughness);
    let unmasked = masking(lit, scene.roughness) * masking(seen, scene.roughness);
    let specular = mirrored * (facets * unmasked / (4.0 * lit * seen + 0.001));
    let diffuse = (Vec3::ONE - mirrored) * scene.albedo * ((1.0 - scene.metallic) / PI);
    (diffuse + specular) * lit
}

fn tone_map(color: Vec3) -> Vec3 {
    let numerator = color * (color * 2.51 + 0.03);
    let denominator = color * (color * 2.43 + 0.59) + 0.14;
    (numerator / denominator).clamp(Vec3::ZERO, Vec3::ONE)
}

#[shader(fragment)]
pub fn lighting(
    position: Vec3,
    normal: Vec3,
    #[shader(uniform)] scene: &Scene,
    #[shader(storage_buffer)] lights: &[Light],
    color: &mut Vec4,
) {
    let normal = normal.normalize();
    let depth = (scene.eye - position).length();
    let view = (scene.eye - position) / depth;
    let mut sum = scene.ambient * scene.albedo + scene.emissive;
    for light in lights {
        let offset = light.position - position;
        let distance = offset.length();
        if distance < light.range {
            let radiance = light.color * (light.intensity * falloff(distance, light.range));
            sum += reflected(scene, normal, view, offset / distance) * radiance;
        }
    }
    let clear = (-scene.fog * depth).exp();
    *color = tone_map(scene.ambient.lerp(sum, clear) * scene.exposure).extend(1.0);
}
