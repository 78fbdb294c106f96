//! How surfaces answer light.

use path_tracer_math::Random;
use shader::prelude::*;

/// What a surface is made of.
#[derive(Clone, Copy)]
pub enum Material {
    Matte(Vec3),
    Metal { tint: Vec3, roughness: f32 },
    Glass { refractive_index: f32 },
    Lamp(Vec3),
}

/// What becomes of a path at a surface.
pub enum Answer {
    Bounce { direction: Vec3, filter: Vec3 },
    Light(Vec3),
}

impl Material {
    /// The material as two numbers for a buffer, which cannot hold an enum with data.
    pub fn encode(self) -> (u32, Vec4) {
        match self {
            Self::Matte(color) => (0, color.extend(0.0)),
            Self::Metal { tint, roughness } => (1, tint.extend(roughness)),
            Self::Glass { refractive_index } => (2, Vec3::ONE.extend(refractive_index)),
            Self::Lamp(light) => (3, light.extend(0.0)),
        }
    }

    /// The inverse of [`encode`](Self::encode).
    pub fn decode(kind: u32, values: Vec4) -> Self {
        match kind {
            0 => Self::Matte(values.xyz()),
            1 => Self::Metal { tint: values.xyz(), roughness: values.w },
            2 => Self::Glass { refractive_index: values.w },
            _ => Self::Lamp(values.xyz()),
        }
    }

    /// Follows a path that arrives along `incoming` at a point whose outward normal is `normal`.
    pub fn answer(self, incoming: Vec3, normal: Vec3, random: &mut impl Random) -> Answer {
        let (direction, filter) = match self {
            Self::Lamp(light) => return Answer::Light(light),
            Self::Matte(color) => (normal + random.direction(), color),
            Self::Metal { tint, roughness } => {
                (incoming.reflect(normal) + roughness * random.direction(), tint)
            }
            Self::Glass { refractive_index } => {
                (through_glass(incoming, normal, refractive_index, random), Vec3::ONE)
            }
        };
        Answer::Bounce { direction: direction.normalize_or(normal), filter }
    }
}

/// Reflects or refracts, with the odds of Schlick's approximation.
fn through_glass<R: Random>(incoming: Vec3, normal: Vec3, index: f32, random: &mut R) -> Vec3 {
    let (normal, ratio) =
        if incoming.dot(normal) < 0.0 { (normal, index.recip()) } else { (-normal, index) };
    let head_on = ((1.0 - index) / (1.0 + index)).powi(2);
    let reflectance = head_on + (1.0 - head_on) * (1.0 + incoming.dot(normal)).powi(5);
    let refracted = incoming.refract(normal, ratio);
    if random.fraction() < reflectance || refracted == Vec3::ZERO {
        incoming.reflect(normal)
    } else {
        refracted
    }
}
