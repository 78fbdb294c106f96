// The scene of examples/raymarch, function for function.
import ray;

static const float HORIZON = 60.0;
static const float CEILING = 2.1;
static const float3 HAZE = float3(1.25, 0.95, 0.72);
static const float3 ZENITH = float3(0.1, 0.27, 0.7);

// A vector with the alignment of a float, as the host lays it out.
struct Packed {
    float x, y, z;

    property float3 xyz { get { return float3(x, y, z); } }
}

struct Frame {
    uint2 size;
    uint rays;
    Packed eye;
    Packed target;
    float focal_length;
    Packed sun_direction;
    Packed sun_color;
}

[vk::push_constant] ConstantBuffer<Frame> frame;
[vk::binding(0)] RWStructuredBuffer<uint> pixels;

enum Thing { Floor, Mirror, Ring, Block, Marble }

struct Nearest {
    float gap;
    Thing thing;
}

struct Material {
    float3 color;
    float mirror;
}

float sphere(float3 point, float3 center, float radius) { return distance(point, center) - radius; }

float ring(float3 point, float3 center, float3 axis, float radius, float thickness) {
    let offset = point - center;
    let along = dot(offset, axis);
    return length(float2(length(offset - axis * along) - radius, along)) - thickness;
}

float block(float3 point, float3 center, float3 half_size, float rounding) {
    let beyond = abs(point - center) - half_size + rounding;
    return length(max(beyond, 0.0)) + min(max(max(beyond.x, beyond.y), beyond.z), 0.0) - rounding;
}

float melt(float first, float second, float reach) {
    let overlap = max(1.0 - abs(first - second) / reach, 0.0);
    return min(first, second) - overlap * overlap * reach / 4.0;
}

Nearest nearer(Nearest known, float gap, Thing thing) { return gap < known.gap ? Nearest(gap, thing) : known; }

Nearest nearest(float3 point) {
    var found = Nearest(point.y, Thing.Floor);
    found = nearer(found, sphere(point, float3(0.0, 1.0, -0.4), 1.0), Thing.Mirror);
    found = nearer(found, ring(point, float3(2.15, 0.85, 0.3), float3(0.6, 0.0, 0.8), 0.62, 0.23), Thing.Ring);
    let box = block(point, float3(-2.1, 0.5, 0.3), float3(0.6, 0.5, 0.6), 0.12);
    found = nearer(found, melt(box, sphere(point, float3(-2.1, 1.33, 0.3), 0.36), 0.35), Thing.Block);
    return nearer(found, sphere(point, float3(0.35, 0.32, 1.75), 0.32), Thing.Marble);
}

float3 tiles(float2 point) {
    let waves = abs(frac(point * 0.5 + 0.25) - 0.5) * 4.0 - 1.0;
    let sides = clamp(waves * (400.0 / (8.0 + dot(point, point))), -1.0, 1.0);
    return lerp(float3(0.2, 0.19, 0.19), float3(0.56, 0.5, 0.43), 0.5 + 0.5 * sides.x * sides.y);
}

Material material(Thing thing, float3 point) {
    switch (thing) {
        case Thing.Floor: return Material(tiles(point.xz), 0.03);
        case Thing.Mirror: return Material(float3(0.1, 0.11, 0.13), 0.75);
        case Thing.Ring: return Material(float3(0.9, 0.16, 0.03), 0.04);
        case Thing.Block: return Material(float3(0.02, 0.33, 0.4), 0.04);
        default: return Material(float3(0.95, 0.6, 0.05), 0.06);
    }
}

float march(Ray ray) {
    let end = min(ray.direction.y < 0.0 ? -ray.origin.y / ray.direction.y : HORIZON, HORIZON);
    var along = 0.0;
    for (int count = 0; count < 96; count++) {
        let gap = nearest(ray.at(along)).gap;
        if (gap < 0.0005 * (1.0 + along)) return along;
        along += gap;
        if (along > end) break;
    }
    return end;
}

float3 normal_at(float3 point) {
    static const float3 CORNERS[4] = {float3(1, 1, 1), float3(1, -1, -1), float3(-1, 1, -1), float3(-1, -1, 1)};
    var sum = float3(0.0);
    for (int corner = 0; corner < 4; corner++) sum += CORNERS[corner] * nearest(point + CORNERS[corner] * 0.002).gap;
    return normalize(sum);
}

float openness(float3 point, float3 normal) {
    var crowding = 0.0;
    for (int count = 1; count <= 4; count++) {
        let reach = 0.15 * float(count);
        crowding += max(1.0 - nearest(point + normal * reach).gap / reach, 0.0);
    }
    return max(1.0 - 0.25 * crowding, 0.0);
}

float visibility(float3 point) {
    let ray = Ray(point, frame.sun_direction.xyz);
    float visible = 1.0, along = 0.02;
    while (visible > 0.01 && ray.at(along).y < CEILING + 0.5) {
        let clearance = nearest(ray.at(along)).gap;
        visible = min(visible, 12.0 * clearance / along);
        along += clamp(clearance, 0.02, 0.3);
    }
    visible = max(visible, 0.0);
    return visible * visible * (3.0 - 2.0 * visible);
}

float3 sky(float3 direction) {
    let glow = pow(max(dot(direction, frame.sun_direction.xyz), 0.0), 32.0);
    return lerp(ZENITH, HAZE, exp(-11.0 * max(direction.y, 0.0))) + frame.sun_color.xyz * glow * 0.15;
}

float3 shade(Ray bounced, float3 normal, float3 color) {
    let facing = dot(normal, frame.sun_direction.xyz);
    let sunlight = facing > 0.0 ? frame.sun_color.xyz * visibility(bounced.origin) : float3(0.0);
    let highlight = pow(max(dot(bounced.direction, frame.sun_direction.xyz), 0.0), 96.0);
    let skylight = lerp(float3(0.3, 0.24, 0.18), float3(0.3, 0.42, 0.65), 0.5 + 0.5 * normal.y);
    return color * (sunlight * facing + skylight * openness(bounced.origin, normal)) + sunlight * highlight * 0.5;
}

float3 trace(Ray ray) {
    var light = float3(0.0);
    var share = 1.0;
    for (int bounce = 0; bounce < 3; bounce++) {
        let along = march(ray);
        if (along >= HORIZON) return light + sky(ray.direction) * share;
        let point = ray.at(along);
        let normal = normal_at(point);
        let surface = material(nearest(point).thing, point);
        let grazing = pow(saturate(1.0 + dot(ray.direction, normal)), 5.0);
        let mirrored = surface.mirror + (1.0 - surface.mirror) * grazing * 0.5;
        let clear = exp(-0.0022 * along * along);

        ray = Ray(point + normal * 0.02, reflect(ray.direction, normal));
        light += lerp(HAZE, shade(ray, normal, surface.color * (1.0 - mirrored)), clear) * share;
        share *= mirrored * clear;
    }
    return light;
}

Ray camera_ray(float2 point) {
    let forward = normalize(frame.target.xyz - frame.eye.xyz);
    let right = normalize(cross(forward, float3(0.0, 1.0, 0.0)));
    let up = cross(right, forward);
    return Ray(frame.eye.xyz, normalize(forward * frame.focal_length + right * point.x + up * point.y));
}

float3 expose(float3 light) { return pow(1.0 - exp(-1.3 * max(light, 0.0)), 1.0 / 1.7); }

[shader("compute"), numthreads(8, 8, 1)]
void main(uint2 pixel: SV_DispatchThreadID) {
    let size = frame.size;
    let rays = frame.rays;
    if (any(pixel >= size)) return;
    var sum = float3(0.0);
    for (uint ray = 0; ray < rays * rays; ray++) {
        let within = (float2(ray % rays, ray / rays) + 0.5) / float(rays);
        let point = (2.0 * (float2(pixel) + within) - float2(size)) / float(size.y);
        sum += expose(trace(camera_ray(float2(point.x, -point.y))));
    }
    let bytes = uint3(sum / float(rays * rays) * 255.0 + 0.5);
    pixels[pixel.y * size.x + pixel.x] = bytes.x | bytes.y << 8 | bytes.z << 16 | 255u << 24;
}
