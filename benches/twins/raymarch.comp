// The scene of examples/raymarch, function for function.
#version 460
layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Frame { uvec2 size; uint rays; float camera[7]; float sun[6]; };
layout(binding = 0) buffer Pixels { uint pixels[]; };

#define EYE vec3(camera[0], camera[1], camera[2])
#define TARGET vec3(camera[3], camera[4], camera[5])
#define FOCAL_LENGTH camera[6]
#define SUN_DIRECTION vec3(sun[0], sun[1], sun[2])
#define SUN_COLOR vec3(sun[3], sun[4], sun[5])

const float HORIZON = 60.0;
const float CEILING = 2.1;
const vec3 HAZE = vec3(1.25, 0.95, 0.72);
const vec3 ZENITH = vec3(0.1, 0.27, 0.7);

struct Ray { vec3 origin; vec3 direction; };
struct Nearest { float gap; uint thing; };
struct Material { vec3 color; float mirror; };

vec3 at(Ray ray, float along) { return ray.origin + ray.direction * along; }

float sphere(vec3 point, vec3 center, float radius) { return distance(point, center) - radius; }

float ring(vec3 point, vec3 center, vec3 axis, float radius, float thickness) {
    vec3 offset = point - center;
    float along = dot(offset, axis);
    return length(vec2(length(offset - axis * along) - radius, along)) - thickness;
}

float block(vec3 point, vec3 center, vec3 half_size, float rounding) {
    vec3 beyond = abs(point - center) - half_size + rounding;
    return length(max(beyond, 0.0)) + min(max(max(beyond.x, beyond.y), beyond.z), 0.0) - rounding;
}

float melt(float first, float second, float reach) {
    float overlap = max(1.0 - abs(first - second) / reach, 0.0);
    return min(first, second) - overlap * overlap * reach / 4.0;
}

Nearest nearer(Nearest known, float gap, uint thing) { return gap < known.gap ? Nearest(gap, thing) : known; }

Nearest nearest(vec3 point) {
    Nearest found = Nearest(point.y, 0);
    found = nearer(found, sphere(point, vec3(0.0, 1.0, -0.4), 1.0), 1);
    found = nearer(found, ring(point, vec3(2.15, 0.85, 0.3), vec3(0.6, 0.0, 0.8), 0.62, 0.23), 2);
    float box = block(point, vec3(-2.1, 0.5, 0.3), vec3(0.6, 0.5, 0.6), 0.12);
    found = nearer(found, melt(box, sphere(point, vec3(-2.1, 1.33, 0.3), 0.36), 0.35), 3);
    return nearer(found, sphere(point, vec3(0.35, 0.32, 1.75), 0.32), 4);
}

vec3 tiles(vec2 point) {
    vec2 waves = abs(fract(point * 0.5 + 0.25) - 0.5) * 4.0 - 1.0;
    vec2 sides = clamp(waves * (400.0 / (8.0 + dot(point, point))), -1.0, 1.0);
    return mix(vec3(0.2, 0.19, 0.19), vec3(0.56, 0.5, 0.43), 0.5 + 0.5 * sides.x * sides.y);
}

Material material(uint thing, vec3 point) {
    switch (thing) {
        case 0: return Material(tiles(point.xz), 0.03);
        case 1: return Material(vec3(0.1, 0.11, 0.13), 0.75);
        case 2: return Material(vec3(0.9, 0.16, 0.03), 0.04);
        case 3: return Material(vec3(0.02, 0.33, 0.4), 0.04);
        default: return Material(vec3(0.95, 0.6, 0.05), 0.06);
    }
}

float march(Ray ray) {
    float end = min(ray.direction.y < 0.0 ? -ray.origin.y / ray.direction.y : HORIZON, HORIZON);
    float along = 0.0;
    for (int count = 0; count < 96; count++) {
        float gap = nearest(at(ray, along)).gap;
        if (gap < 0.0005 * (1.0 + along)) return along;
        along += gap;
        if (along > end) break;
    }
    return end;
}

vec3 normal_at(vec3 point) {
    const vec3 corners[4] = {vec3(1, 1, 1), vec3(1, -1, -1), vec3(-1, 1, -1), vec3(-1, -1, 1)};
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        sum += corners[corner] * nearest(point + corners[corner] * 0.002).gap;
    }
    return normalize(sum);
}

float openness(vec3 point, vec3 normal) {
    float crowding = 0.0;
    for (int count = 1; count <= 4; count++) {
        float reach = 0.15 * float(count);
        crowding += max(1.0 - nearest(point + normal * reach).gap / reach, 0.0);
    }
    return max(1.0 - 0.25 * crowding, 0.0);
}

float visibility(vec3 point) {
    Ray ray = Ray(point, SUN_DIRECTION);
    float visible = 1.0, along = 0.02;
    while (visible > 0.01 && at(ray, along).y < CEILING + 0.5) {
        float clearance = nearest(at(ray, along)).gap;
        visible = min(visible, 12.0 * clearance / along);
        along += clamp(clearance, 0.02, 0.3);
    }
    visible = max(visible, 0.0);
    return visible * visible * (3.0 - 2.0 * visible);
}

vec3 sky(vec3 direction) {
    float glow = pow(max(dot(direction, SUN_DIRECTION), 0.0), 32.0);
    return mix(ZENITH, HAZE, exp(-11.0 * max(direction.y, 0.0))) + SUN_COLOR * glow * 0.15;
}

vec3 shade(Ray bounced, vec3 normal, vec3 color) {
    float facing = dot(normal, SUN_DIRECTION);
    vec3 sunlight = facing > 0.0 ? SUN_COLOR * visibility(bounced.origin) : vec3(0.0);
    float highlight = pow(max(dot(bounced.direction, SUN_DIRECTION), 0.0), 96.0);
    vec3 skylight = mix(vec3(0.3, 0.24, 0.18), vec3(0.3, 0.42, 0.65), 0.5 + 0.5 * normal.y);
    return color * (sunlight * facing + skylight * openness(bounced.origin, normal)) + sunlight * highlight * 0.5;
}

vec3 trace(Ray ray) {
    vec3 light = vec3(0.0);
    float share = 1.0;
    for (int bounce = 0; bounce < 3; bounce++) {
        float along = march(ray);
        if (along >= HORIZON) return light + sky(ray.direction) * share;
        vec3 point = at(ray, along);
        vec3 normal = normal_at(point);
        Material surface = material(nearest(point).thing, point);
        float grazing = pow(clamp(1.0 + dot(ray.direction, normal), 0.0, 1.0), 5.0);
        float mirrored = surface.mirror + (1.0 - surface.mirror) * grazing * 0.5;
        float clear = exp(-0.0022 * along * along);

        ray = Ray(point + normal * 0.02, reflect(ray.direction, normal));
        light += mix(HAZE, shade(ray, normal, surface.color * (1.0 - mirrored)), clear) * share;
        share *= mirrored * clear;
    }
    return light;
}

Ray camera_ray(vec2 point) {
    vec3 forward = normalize(TARGET - EYE);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    return Ray(EYE, normalize(forward * FOCAL_LENGTH + right * point.x + cross(right, forward) * point.y));
}

vec3 expose(vec3 light) { return pow(1.0 - exp(-1.3 * max(light, 0.0)), vec3(1.0 / 1.7)); }

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    vec3 sum = vec3(0.0);
    for (uint ray = 0; ray < rays * rays; ray++) {
        vec2 within = (vec2(ray % rays, ray / rays) + 0.5) / float(rays);
        vec2 point = (2.0 * (vec2(pixel) + within) - vec2(size)) / float(size.y);
        sum += expose(trace(camera_ray(vec2(point.x, -point.y))));
    }
    uvec3 bytes = uvec3(sum / float(rays * rays) * 255.0 + 0.5);
    pixels[pixel.y * size.x + pixel.x] = bytes.x | bytes.y << 8 | bytes.z << 16 | 255u << 24;
}
