#version 460
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 1) buffer Accelerations { vec4 accelerations[]; };
shared vec4 tile[256];

vec3 pull(vec4 body, vec3 position) {
    vec3 offset = body.xyz - position;
    float nearness = inversesqrt(dot(offset, offset) + 0.01);
    return offset * (body.w * nearness * nearness * nearness);
}

void main() {
    uint index = gl_LocalInvocationIndex, chunks = uint(bodies.length()) / 256;
    vec3 position = bodies[gl_GlobalInvocationID.x].xyz, acceleration = vec3(0.0);
    for (uint chunk = 0; chunk < chunks; chunk++) {
        tile[index] = bodies[chunk * 256 + index];
        barrier();
        for (uint body = 0; body < 256; body++) acceleration += pull(tile[body], position);
        barrier();
    }
    accelerations[gl_GlobalInvocationID.x] = vec4(acceleration, 0.0);
}
