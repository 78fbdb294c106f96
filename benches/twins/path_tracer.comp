// The shader of examples/path_tracer. A distance of HORIZON stands for no hit.
#version 460
struct Node { vec3 low; uint index; vec3 high; uint count; };
struct Ball { vec3 center; float radius; vec4 values; uint kind; };
struct Ray { vec3 origin; vec3 direction; };
layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Frame { uvec2 size; uint samples; };
layout(binding = 0) readonly buffer Nodes { Node nodes[]; };
layout(binding = 1) readonly buffer Balls { Ball balls[]; };
layout(binding = 2) buffer Pixels { uint pixels[]; };

const float HORIZON = 200.0;
const float CLEARANCE = 0.01;
const vec3 EYE = vec3(0.0, 2.6, 9.5);
const vec3 TARGET = vec3(0.0, 0.6, 0.0);
const uint NO_BALL = 0xffffffffu;

uint bits(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint mixed = (state >> ((state >> 28) + 4) ^ state) * 277803737u;
    return mixed >> 22 ^ mixed;
}

float fraction(inout uint state) { return float(bits(state) >> 8) / 16777216.0; }

vec3 any_direction(inout uint state) {
    float height = 2.0 * fraction(state) - 1.0, angle = 6.28318531 * (fraction(state) - 0.5);
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height);
}

vec3 at(Ray ray, float along) { return ray.origin + ray.direction * along; }

float to_sphere(Ray ray, vec3 center, float radius) {
    float nearest = dot(center - ray.origin, ray.direction);
    vec3 miss = at(ray, nearest) - center;
    float squared = radius * radius - dot(miss, miss);
    if (squared < 0.0) return HORIZON;
    float half_chord = sqrt(squared);
    if (nearest - half_chord > CLEARANCE) return nearest - half_chord;
    return nearest + half_chord > CLEARANCE ? nearest + half_chord : HORIZON;
}

float to_ground(Ray ray) {
    float along = -ray.origin.y / ray.direction.y;
    return ray.direction.y < 0.0 && along > CLEARANCE ? min(along, HORIZON) : HORIZON;
}

bool enters_box(Ray ray, Node node, float limit) {
    vec3 low = (node.low - ray.origin) / ray.direction, high = (node.high - ray.origin) / ray.direction;
    vec3 entry = min(low, high), leave = max(low, high);
    return max(max(max(entry.x, entry.y), entry.z), 0.0) <= min(min(min(leave.x, leave.y), leave.z), limit);
}

uint nearest_ball(Ray ray, inout float limit) {
    uint nearest = NO_BALL, next = 0;
    while (next < nodes.length()) {
        Node node = nodes[next++];
        if (enters_box(ray, node, limit)) {
            for (uint ball = node.index; ball < node.index + node.count; ball++) {
                float along = to_sphere(ray, balls[ball].center, balls[ball].radius);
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

vec3 through_glass(vec3 incoming, vec3 outward, float index, inout uint state) {
    bool enters = dot(incoming, outward) < 0.0;
    vec3 normal = enters ? outward : -outward;
    float root = (1.0 - index) / (1.0 + index), head_on = root * root, grazing = 1.0 + dot(incoming, normal);
    float reflectance = head_on + (1.0 - head_on) * (grazing * grazing) * (grazing * grazing) * grazing;
    vec3 refracted = refract(incoming, normal, enters ? 1.0 / index : index);
    return fraction(state) < reflectance || dot(refracted, refracted) == 0.0 ? reflect(incoming, normal) : refracted;
}

vec3 sky(vec3 direction) { return mix(vec3(0.95, 0.8, 0.65), vec3(0.3, 0.45, 0.85), sqrt(max(direction.y, 0.0))); }

vec3 follow(Ray ray, inout uint state) {
    vec3 passed = vec3(1.0);
    for (int bounce = 0; bounce < 8; bounce++) {
        float along = to_ground(ray);
        uint ball = nearest_ball(ray, along);
        if (along >= HORIZON) return passed * sky(ray.direction);
        vec3 point = at(ray, along), normal = vec3(0.0, 1.0, 0.0), direction;
        uint kind = 0;
        vec4 values;
        if (ball == NO_BALL) {
            values = vec4(((int(floor(point.x)) + int(floor(point.z))) & 1) != 0 ? 0.35 : 0.6);
        } else {
            normal = normalize(point - balls[ball].center);
            kind = balls[ball].kind;
            values = balls[ball].values;
        }
        switch (kind) {
            case 0: direction = normal + any_direction(state); break;
            case 1: direction = reflect(ray.direction, normal) + values.w * any_direction(state); break;
            case 2: direction = through_glass(ray.direction, normal, values.w, state); break;
            default: return passed * values.xyz;
        }
        passed *= values.xyz;
        ray = Ray(point, dot(direction, direction) > 0.0 ? normalize(direction) : normal);
    }
    return vec3(0.0);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    uint seed = pixel.y * size.x + pixel.x, state = bits(seed);
    vec3 back = normalize(EYE - TARGET), right = normalize(cross(vec3(0.0, 1.0, 0.0), back)), light = vec3(0.0);
    for (uint path = 0; path < samples; path++) {
        float x = fraction(state), y = fraction(state);
        vec2 on_screen = (vec2(pixel) + vec2(x, y) - vec2(size) / 2.0) / float(size.y);
        vec3 seen = normalize(vec3(on_screen.x, -on_screen.y, -1.8));
        light += follow(Ray(EYE, right * seen.x + cross(back, right) * seen.y + back * seen.z), state);
    }
    pixels[pixel.y * size.x + pixel.x] = packUnorm4x8(vec4(pow(light / float(samples), vec3(1.0 / 2.2)), 1.0));
}
