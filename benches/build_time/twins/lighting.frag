#version 460

const float PI = 3.14159265;

struct Light {
    vec3 position;
    float range;
    vec3 color;
    float intensity;
};

struct Scene {
    vec3 eye;
    float exposure;
    vec3 ambient;
    float fog;
    vec3 albedo;
    float roughness;
    vec3 emissive;
    float metallic;
};

layout(binding = 0) uniform Uniforms { Scene scene; };
layout(binding = 1) readonly buffer Lights { Light lights[]; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 rough_normal;
layout(location = 0) out vec4 color;

float distribution(float alignment, float roughness) {
    float alpha = roughness * roughness;
    float squared = alpha * alpha;
    float spread = alignment * alignment * (squared - 1.0) + 1.0;
    return squared / (PI * spread * spread);
}

float masking(float cosine, float roughness) {
    float slope = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return cosine / (cosine * (1.0 - slope) + slope);
}

vec3 fresnel(float cosine, vec3 head_on) {
    float grazing = clamp(1.0 - cosine, 0.0, 1.0);
    float squared = grazing * grazing;
    return head_on + (vec3(1.0) - head_on) * (squared * squared * grazing);
}

float falloff(float gap, float range) {
    float ratio = gap / range;
    float window = clamp(1.0 - ratio * ratio * ratio * ratio, 0.0, 1.0);
    return window * window / (gap * gap + 0.01);
}

vec3 reflected(vec3 normal, vec3 view, vec3 towards) {
    vec3 halfway = normalize(view + towards);
    float lit = max(dot(normal, towards), 0.0);
    float seen = max(dot(normal, view), 0.001);
    vec3 head_on = mix(vec3(0.04), scene.albedo, scene.metallic);
    vec3 mirrored = fresnel(max(dot(halfway, view), 0.0), head_on);
    float facets = distribution(max(dot(normal, halfway), 0.0), scene.roughness);
    float unmasked = masking(lit, scene.roughness) * masking(seen, scene.roughness);
    vec3 specular = mirrored * (facets * unmasked / (4.0 * lit * seen + 0.001));
    vec3 diffuse = (vec3(1.0) - mirrored) * scene.albedo * ((1.0 - scene.metallic) / PI);
    return (diffuse + specular) * lit;
}

vec3 tone_map(vec3 color) {
    vec3 numerator = color * (color * 2.51 + 0.03);
    vec3 denominator = color * (color * 2.43 + 0.59) + 0.14;
    return clamp(numerator / denominator, vec3(0.0), vec3(1.0));
}

void main() {
    vec3 normal = normalize(rough_normal);
    float depth = length(scene.eye - position);
    vec3 view = (scene.eye - position) / depth;
    vec3 sum = scene.ambient * scene.albedo + scene.emissive;
    for (int index = 0; index < lights.length(); index++) {
        Light light = lights[index];
        vec3 offset = light.position - position;
        float gap = length(offset);
        if (gap < light.range) {
            vec3 radiance = light.color * (light.intensity * falloff(gap, light.range));
            sum += reflected(normal, view, offset / gap) * radiance;
        }
    }
    float clear = exp(-scene.fog * depth);
    color = vec4(tone_map(mix(scene.ambient, sum, clear) * scene.exposure), 1.0);
}
