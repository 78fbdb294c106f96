// The shader of examples/path_tracer. A distance of HORIZON stands for no hit.
import ray;

static const float HORIZON = 200.0;
static const float CLEARANCE = 0.01;
static const float3 EYE = float3(0.0, 2.6, 9.5);
static const float3 TARGET = float3(0.0, 0.6, 0.0);
static const uint NO_BALL = uint.maxValue;

enum Kind : uint { Matte, Metal, Glass, Lamp }

struct Node {
    float3 low;
    uint index;
    float3 high;
    uint count;
}

struct Ball {
    float3 center;
    float radius;
    float4 values;
    Kind kind;
}

[vk::binding(0)] StructuredBuffer<Node> nodes;
[vk::binding(1)] StructuredBuffer<Ball> balls;
[vk::binding(2)] RWStructuredBuffer<uint> pixels;

struct Random {
    uint state;

    [mutating]
    uint bits() {
        state = state * 747796405u + 2891336453u;
        let mixed = (state >> ((state >> 28) + 4) ^ state) * 277803737u;
        return mixed >> 22 ^ mixed;
    }

    [mutating]
    float fraction() { return float(bits() >> 8) / 16777216.0; }

    [mutating]
    float3 direction() {
        let height = 2.0 * fraction() - 1.0;
        let angle = 2.0 * float.getPi() * (fraction() - 0.5);
        return float3(float2(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height);
    }
}

float to_sphere(Ray ray, float3 center, float radius) {
    let nearest = dot(center - ray.origin, ray.direction);
    let miss = ray.at(nearest) - center;
    let squared = radius * radius - dot(miss, miss);
    if (squared < 0.0) return HORIZON;
    let half_chord = sqrt(squared);
    if (nearest - half_chord > CLEARANCE) return nearest - half_chord;
    return nearest + half_chord > CLEARANCE ? nearest + half_chord : HORIZON;
}

float to_ground(Ray ray) {
    let along = -ray.origin.y / ray.direction.y;
    return ray.direction.y < 0.0 && along > CLEARANCE ? min(along, HORIZON) : HORIZON;
}

bool enters_box(Ray ray, Node node, float limit) {
    float3 low = (node.low - ray.origin) / ray.direction, high = (node.high - ray.origin) / ray.direction;
    float3 entry = min(low, high), leave = max(low, high);
    return max(max(max(entry.x, entry.y), entry.z), 0.0) <= min(min(min(leave.x, leave.y), leave.z), limit);
}

uint nearest_ball(Ray ray, inout float limit) {
    uint nearest = NO_BALL, next = 0;
    while (next < uint(nodes.getCount())) {
        let node = nodes[next++];
        if (enters_box(ray, node, limit)) {
            for (uint ball = node.index; ball < node.index + node.count; ball++) {
                let along = to_sphere(ray, balls[ball].center, balls[ball].radius);
                if (along < limit) {
                    nearest = ball;
                    limit = along;
                }
            }
        } else if (node.count == 0) {
            next = node.index;
        }
    }
    return nearest;
}

float3 through_glass(float3 incoming, float3 outward, float index, inout Random random) {
    let enters = dot(incoming, outward) < 0.0;
    let normal = enters ? outward : -outward;
    float root = (1.0 - index) / (1.0 + index), head_on = root * root, grazing = 1.0 + dot(incoming, normal);
    let reflectance = head_on + (1.0 - head_on) * (grazing * grazing) * (grazing * grazing) * grazing;
    let refracted = refract(incoming, normal, enters ? 1.0 / index : index);
    return random.fraction() < reflectance || dot(refracted, refracted) == 0.0 ? reflect(incoming, normal) : refracted;
}

float3 sky(float3 direction) {
    return lerp(float3(0.95, 0.8, 0.65), float3(0.3, 0.45, 0.85), sqrt(max(direction.y, 0.0)));
}

float3 follow(Ray ray, inout Random random) {
    var passed = float3(1.0);
    for (int bounce = 0; bounce < 8; bounce++) {
        var along = to_ground(ray);
        let ball = nearest_ball(ray, along);
        if (along >= HORIZON) return passed * sky(ray.direction);
        float3 point = ray.at(along), normal = float3(0.0, 1.0, 0.0), direction;
        var kind = Kind.Matte;
        float4 values;
        if (ball == NO_BALL) {
            values = float4(((int(floor(point.x)) + int(floor(point.z))) & 1) != 0 ? 0.35 : 0.6);
        } else {
            normal = normalize(point - balls[ball].center);
            kind = balls[ball].kind;
            values = balls[ball].values;
        }
        switch (kind) {
            case Kind.Matte: direction = normal + random.direction(); break;
            case Kind.Metal: direction = reflect(ray.direction, normal) + values.w * random.direction(); break;
            case Kind.Glass: direction = through_glass(ray.direction, normal, values.w, random); break;
            default: return passed * values.xyz;
        }
        passed *= values.xyz;
        ray = Ray(point, dot(direction, direction) > 0.0 ? normalize(direction) : normal);
    }
    return float3(0.0);
}

[shader("compute"), numthreads(8, 8, 1)]
void main(uint2 pixel: SV_DispatchThreadID, uniform uint2 size, uniform uint samples) {
    if (any(pixel >= size)) return;
    var seed = Random(pixel.y * size.x + pixel.x);
    var random = Random(seed.bits());
    float3 back = normalize(EYE - TARGET), right = normalize(cross(float3(0.0, 1.0, 0.0), back));
    var light = float3(0.0);
    for (uint path = 0; path < samples; path++) {
        float x = random.fraction(), y = random.fraction();
        let on_screen = (float2(pixel) + float2(x, y) - float2(size) / 2.0) / float(size.y);
        let seen = normalize(float3(on_screen.x, -on_screen.y, -1.8));
        light += follow(Ray(EYE, right * seen.x + cross(back, right) * seen.y + back * seen.z), random);
    }
    pixels[pixel.y * size.x + pixel.x] = packUnorm4x8(float4(pow(light / float(samples), 1.0 / 2.2), 1.0));
}
