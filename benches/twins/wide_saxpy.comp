#version 460
layout(local_size_x = 256) in;
layout(push_constant) uniform Push { float a; };
layout(binding = 0) readonly buffer X { vec4 x[]; };
layout(binding = 1) buffer Y { vec4 y[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < y.length()) y[index] += a * x[index];
}
