const PI = 3.14159265;

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    intensity: f32,
}

struct Scene {
    eye: vec3f,
    exposure: f32,
    ambient: vec3f,
    fog: f32,
    albedo: vec3f,
    roughness: f32,
    emissive: vec3f,
    metallic: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage> lights: array<Light>;

fn distribution(alignment: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let squared = alpha * alpha;
    let spread = alignment * alignment * (squared - 1.0) + 1.0;
    return squared / (PI * spread * spread);
}

fn masking(cosine: f32, roughness: f32) -> f32 {
    let slope = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return cosine / (cosine * (1.0 - slope) + slope);
}

fn fresnel(cosine: f32, head_on: vec3f) -> vec3f {
    let grazing = clamp(1.0 - cosine, 0.0, 1.0);
    let squared = grazing * grazing;
    return head_on + (vec3(1.0) - head_on) * (squared * squared * grazing);
}

fn falloff(gap: f32, range: f32) -> f32 {
    let ratio = gap / range;
    let window = clamp(1.0 - ratio * ratio * ratio * ratio, 0.0, 1.0);
    return window * window / (gap * gap + 0.01);
}

fn reflected(normal: vec3f, view: vec3f, towards: vec3f) -> vec3f {
    let halfway = normalize(view + towards);
    let lit = max(dot(normal, towards), 0.0);
    let seen = max(dot(normal, view), 0.001);
    let head_on = mix(vec3(0.04), scene.albedo, scene.metallic);
    let mirrored = fresnel(max(dot(halfway, view), 0.0), head_on);
    let facets = distribution(max(dot(normal, halfway), 0.0), scene.roughness);
    let unmasked = masking(lit, scene.roughness) * masking(seen, scene.roughness);
    let specular = mirrored * (facets * unmasked / (4.0 * lit * seen + 0.001));
    let diffuse = (vec3(1.0) - mirrored) * scene.albedo * ((1.0 - scene.metallic) / PI);
    return (diffuse + specular) * lit;
}

fn tone_map(color: vec3f) -> vec3f {
    let numerator = color * (color * 2.51 + 0.03);
    let denominator = color * (color * 2.43 + 0.59) + 0.14;
    return clamp(numerator / denominator, vec3(0.0), vec3(1.0));
}

@fragment
fn lighting(@location(0) position: vec3f, @location(1) rough_normal: vec3f) -> @location(0) vec4f {
    let normal = normalize(rough_normal);
    let depth = length(scene.eye - position);
    let view = (scene.eye - position) / depth;
    var sum = scene.ambient * scene.albedo + scene.emissive;
    for (var index = 0u; index < arrayLength(&lights); index++) {
        let light = lights[index];
        let offset = light.position - position;
        let gap = length(offset);
        if gap < light.range {
            let radiance = light.color * (light.intensity * falloff(gap, light.range));
            sum += reflected(normal, view, offset / gap) * radiance;
        }
    }
    let clear = exp(-scene.fog * depth);
    return vec4(tone_map(mix(scene.ambient, sum, clear) * scene.exposure), 1.0);
}
